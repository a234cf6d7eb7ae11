//! A run on screen: its clock, its view, its two screens, and where its commands come from.

use super::{ScriptRunner, Services, script_errors::ScriptErrors};
use crate::{
    assets::ScriptSlot,
    input::Bindings,
    kit::prelude::*,
    saves::{Best, SavedRun},
    sim::{Checkpoint, Playback, Replay, Run, State},
};

/// A card's backdrop moves for this long after the card appears. Then nothing is drawn anew.
const SETTLING_SECONDS: f32 = 3.0;

/// Only a ranked run reaches the saves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunKind {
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
    pub fn load(library: &Library, game: &Ruleset) -> Result<Self> {
        let load = |name| Screen::load(library, &game.file(name));
        Ok(Self { hud: load("hud.ui")?, pause: load("pause.ui")? })
    }
}

pub struct Session {
    pub run: Run,
    pub game: &'static GameDefinition,
    pub source: Source,
    pub screens: Screens,
    pub kind: RunKind,
    pub poster: Poster,
    pub skins: Vec<String>,
    pub bindings: Bindings,
    pub clock: Clock,
    pub is_paused: bool,
    pub is_at_title: bool,
    pub is_slowed: bool,
    /// What was chosen at a level-up, until a tick uses it.
    pub choice: u8,
    /// Seconds for which the card on screen has been up, and for which it still ignores choices.
    card_age: f32,
    guard: f32,
    /// The start of the current wave, and the tick up to which replays have been stored.
    pub checkpoint: Option<SavedRun>,
    pub saved_tick: u64,
    /// Plays in the player's place.
    pub bot: Option<Box<dyn Bot>>,
    view: ScriptSlot<dyn View>,
    script_errors: ScriptErrors,
}

impl Session {
    pub fn new(
        mut run: Run,
        source: Source,
        mut screens: Screens,
        kind: RunKind,
        services: &mut Services,
    ) -> Result<Self> {
        let view = ScriptSlot::<dyn View>::find(run.registry, &run.scene.graph)
            .context("the scene has no view script")?;
        if services.has_no_launcher() {
            [&screens.hud, &screens.pause].iter().for_each(|screen| screen.show_buttons(Action::Exit, false));
        }
        screens.hud.drop_focus();
        let mut session = Self {
            game: GameDefinition::named(run.registry, run.game())?,
            poster: run.scene.graph.only::<Poster>().cloned().unwrap_or_default(),
            skins: view.get(&run.scene.graph).skins(),
            bindings: Bindings::default(),
            clock: Clock::default(),
            is_paused: false,
            is_at_title: false,
            is_slowed: matches!(&source, Source::Replay(playback, _) if playback.is_slowed()),
            choice: 0,
            card_age: 0.0,
            guard: 0.0,
            checkpoint: None,
            saved_tick: run.ticks(),
            bot: None,
            script_errors: ScriptErrors::watch(&mut run.scene.graph),
            run,
            source,
            screens,
            kind,
            view,
        };
        session.note_checkpoint();
        session.rebind(services);
        session.with_view(services, 0.0, |view, context| view.after_tick(context));
        Ok(session)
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

    /// Whether a card that came up in play is too new to have been seen.
    pub fn is_card_new(&self) -> bool {
        matches!(self.phase(), Phase::Choosing | Phase::Over) && !self.is_replay() && self.guard > 0.0
    }

    /// Whether such a card ignores a choice. Each try makes it wait afresh.
    pub fn is_guarded(&mut self) -> bool {
        let is_guarded = self.is_card_new();
        self.guard = if is_guarded { *self.poster.input_guard } else { self.guard };
        is_guarded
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

    /// An index into the skins. One that the game does not have means its first.
    pub fn skin(&self, services: &Services) -> usize {
        self.skins
            .iter()
            .position(|skin| skin.eq_ignore_ascii_case(services.saves.profile.skin.trim()))
            .unwrap_or(0)
    }

    pub fn result(&self) -> Best {
        let Progress { score, wave, .. } = self.run.progress();
        Best { score, wave, seconds: (self.run.ticks() as f32 * TICK_SECONDS) as u64, slowed: self.is_slowed }
    }

    /// Call on the tick that a wave starts, or the run ends.
    pub fn note_checkpoint(&mut self) {
        self.checkpoint = self.run.rules().checkpoint().map(|rules| SavedRun {
            game: self.run.game().into(),
            level: self.run.setup.level.clone(),
            seed: self.run.setup.seed,
            wave: self.run.progress().wave,
            slowed: self.is_slowed,
            checkpoint: Checkpoint { tick: self.run.ticks() as u32, rules },
        });
    }

    /// Brings the bindings and the help texts up to date with the profile and the device.
    pub fn rebind(&mut self, services: &Services) {
        self.bindings = services.bindings(self.game);
        let names = &services.launcher.names;
        let touch_help = names.touch_help().filter(|_| services.viewport.is_touch);
        for (blank, keys) in names.help(&self.bindings).into_iter().chain(touch_help) {
            self.screens.hud.set(&blank, &keys);
            self.screens.pause.set(&blank, &keys);
        }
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

    pub fn pass_time(&mut self, dt: f32, is_moving: bool) {
        self.card_age += if is_moving { dt } else { 0.0 };
        self.guard -= dt;
    }

    pub fn with_view<R>(
        &mut self,
        services: &mut Services,
        dt: f32,
        work: impl FnOnce(&mut dyn View, &mut ViewContext) -> R,
    ) -> R {
        let blend = if self.wants_tick() || self.is_paused { self.clock.blend() } else { 1.0 };
        let (skin, best) = (self.skin(services), services.saves.profile.best(&self.run.level));
        let (Services { mixer, feedback, viewport, saves, .. }, hud) = (services, &mut self.screens.hud);
        let found = saves.profile.found(self.run.game());
        self.view.with(&mut self.run.scene, |view, Scene { graph, .. }| {
            work(
                view,
                &mut ViewContext {
                    graph,
                    hud,
                    mixer,
                    feedback,
                    dt,
                    blend,
                    size: viewport.size,
                    skin,
                    best,
                    found,
                },
            )
        })
    }

    /// Brings the scene and the HUD up to date for a frame.
    pub fn update(&mut self, dt: f32, scripts: &mut ScriptRunner, services: &mut Services) {
        self.show_common_widgets(services);
        let time_scale = self.with_view(services, dt, |view, context| {
            view.frame(context);
            view.time_scale()
        });
        scripts.update(&mut self.run.scene, dt * time_scale);
        services.mixer.follow(&self.run.scene.graph);
        for (node, error) in self.script_errors.take(&self.run.scene.graph) {
            services.notices.show_about(|texts| &texts.script_failed, &node, error);
        }
        if self.shows_card() && !self.is_replay() && !self.is_paused {
            self.screens
                .hud
                .update_with_focus(&services.viewport, &[Action::Choose, Action::Resume, Action::Restart]);
        } else {
            self.screens.hud.update(&services.viewport);
        }
    }

    /// `way_back` is the wave that undoing a restart leads to.
    pub fn update_pause_card(&mut self, way_back: Option<u32>, services: &Services) {
        let card = &mut self.screens.pause;
        card.show(&card.links::<PauseLinks>().undo_restart, way_back.is_some());
        card.set("wave", way_back.unwrap_or(0));
        self.view.get(&self.run.scene.graph).fill_pause_card(&self.run.scene.graph, card);
        card.update_with_focus(&services.viewport, &[Action::Resume]);
    }

    fn show_common_widgets(&mut self, services: &Services) {
        let phase = if self.is_at_title { Phase::Menu } else { self.run.progress().phase };
        let (is_played, links) = (!self.is_replay(), self.screens.hud.links::<CommonHud>());
        let (is_touched, is_in_play) = (services.viewport.is_touch, is_played && !self.shows_card());
        for (widgets, is_shown) in [
            (&links.title, phase == Phase::Menu),
            (&links.in_play, phase != Phase::Menu),
            (&links.choosing, phase == Phase::Choosing && !self.is_paused),
            (&links.over, phase == Phase::Over && !self.is_paused),
            (&links.playing, matches!(phase, Phase::Playing | Phase::Between)),
            (&links.best, services.saves.profile.best(&self.run.level).score > 0),
            (&links.not_in_replay, is_played),
            (&links.key_help, is_played && !is_touched),
            (&links.touch, is_in_play && is_touched),
            (&links.pause_button, is_in_play && (is_touched || services.is_pointing)),
            (&links.audio_hint, services.mixer.is_waiting()),
            (&links.practice, self.kind == RunKind::Practice),
            (&links.slowed, self.is_slowed),
        ] {
            self.screens.hud.show(widgets, is_shown);
        }
        self.screens.hud.fit(&services.viewport);
        self.screens.hud.set("audio", services.launcher.audio(services.mixer.status()));
    }
}
