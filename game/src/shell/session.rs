//! A run on screen: its clock, its show, and where its commands come from.

use super::{Comfort, Poster, Show, Stage};
use crate::{
    audio::Mixer,
    data::{lent::Lent, library::Library, types::TYPES},
    prelude::*,
    run::{Bot, Clock, Command, Phase, Playback, Replay, Run, State},
    saves::{Best, SavedRun},
    ui::Screen,
};

/// A card's backdrop moves for this long after the card appears. Then nothing is drawn anew.
const SETTLING_SECONDS: f32 = 3.0;

/// Whether a run counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Ranked,
    Practice,
    /// Begun with a seed, a wave or changed fields.
    Custom,
}

pub enum Source {
    Player(Replay),
    /// With its speed, as a multiple of real time.
    Replay(Playback, u32),
}

/// A game's two screens. They outlast a restart.
pub struct Screens {
    pub hud: Screen,
    pub pause: Screen,
}

impl Screens {
    pub fn load(library: &Library, run: &Run) -> Result<Self> {
        let load = |name| Screen::load(library, &run.cabinet.file(name));
        Ok(Self { hud: load("hud.ui")?, pause: load("pause.ui")? })
    }
}

/// The shell's part of a `Stage`.
pub struct Venue<'a> {
    pub mixer: &'a mut Mixer,
    pub comfort: &'a mut Comfort,
    pub size: Vec2,
    pub skin: usize,
    pub best: Best,
}

pub struct Session {
    pub run: Run,
    pub source: Source,
    pub screens: Screens,
    pub standing: Standing,
    pub poster: Poster,
    pub skins: Vec<String>,
    pub clock: Clock,
    pub is_paused: bool,
    pub is_at_title: bool,
    pub is_slowed: bool,
    /// The level-up card taken, until a tick uses it.
    pub choice: u8,
    /// Seconds for which the card on screen has been up, and for which it still ignores choices.
    pub card_age: f32,
    pub guard: f32,
    /// The start of the current wave, and the tick up to which replays have been stored.
    pub checkpoint: Option<SavedRun>,
    pub banked_tick: u64,
    /// Plays in the player's place.
    pub bot: Option<Box<dyn Bot>>,
    show: Lent,
}

impl Session {
    pub fn new(mut run: Run, source: Source, mut screens: Screens, standing: Standing) -> Result<Self> {
        let mut show = Lent::find(&mut run.scene.graph, |script| TYPES.as_show(script).is_some())
            .context("the scene has no show script")?;
        let skins = show.with(&mut run.scene, |script, _| TYPES.as_show(script).map(|show| show.skins()));
        screens.hud.drop_focus();
        Ok(Self {
            poster: run.scene.graph.only::<Poster>().cloned().unwrap_or_default(),
            skins: skins.unwrap_or_default(),
            clock: Clock::default(),
            is_paused: false,
            is_at_title: false,
            is_slowed: matches!(&source, Source::Replay(playback, _) if playback.is_slowed()),
            choice: 0,
            card_age: 0.0,
            guard: 0.0,
            checkpoint: None,
            banked_tick: run.ticks(),
            bot: None,
            run,
            source,
            screens,
            standing,
            show,
        })
    }

    pub fn phase(&self) -> Phase {
        match (self.is_at_title, self.is_paused) {
            (true, _) => Phase::Menu,
            (_, true) => Phase::Paused,
            _ => self.run.progress().phase,
        }
    }

    pub fn state(&self) -> State {
        State { phase: self.phase(), ..self.run.state() }
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.source, Source::Replay(..))
    }

    /// Whether the game is waiting for the player to press a button on a card.
    pub fn shows_card(&self) -> bool {
        !matches!(self.phase(), Phase::Playing | Phase::Between)
    }

    pub fn wants_tick(&self) -> bool {
        match self.phase() {
            Phase::Playing | Phase::Between => true,
            Phase::Choosing => self.choice > 0 || self.is_replay() || self.bot.is_some(),
            _ => false,
        }
    }

    pub fn is_moving(&self) -> bool {
        !self.is_paused && (self.wants_tick() || self.card_age < SETTLING_SECONDS)
    }

    /// Plays one tick, and says whether there was one. A replay ignores `command`.
    pub fn tick(&mut self, command: Command) -> Result<bool> {
        match &mut self.source {
            Source::Player(recording) => {
                let by_hand = command.choosing(std::mem::take(&mut self.choice));
                let command = self.bot.as_mut().map_or(by_hand, |bot| bot.command(&self.run.scene.graph));
                self.run.tick(command);
                recording.record(command, &self.run);
            }
            Source::Replay(playback, _) => {
                if !playback.step(&mut self.run)? {
                    return Ok(false);
                }
            }
        }
        (self.card_age, self.guard) = (0.0, *self.poster.input_guard);
        if self.shows_card() {
            self.screens.hud.drop_focus();
        }
        Ok(true)
    }

    pub fn perform<R>(
        &mut self,
        venue: Venue,
        dt: f32,
        act: impl FnOnce(&mut dyn Show, &mut Stage) -> R,
    ) -> Option<R> {
        let Venue { mixer, comfort, size, skin, best } = venue;
        let blend = if self.wants_tick() || self.is_paused { self.clock.blend() } else { 1.0 };
        let hud = &mut self.screens.hud;
        self.show.with(&mut self.run.scene, |script, scene| {
            let mut stage =
                Stage { graph: &mut scene.graph, hud, mixer, comfort, dt, blend, size, skin, best };
            Some(act(TYPES.as_show(script)?, &mut stage))
        })
    }
}
