//! A run on screen, and what state it is in: at its title, in play, paused, or behind a card.
//!
//! The session only holds things and answers questions about them. `stepping.rs` plays its ticks,
//! `presenting.rs` shows it, `autosave.rs` saves it, and `runs/` makes and replaces it.

use super::{
    card_guard::CardGuard, ending, race::Race, recorder::Recorder, screens::Screens, stage::Stage,
    standing::Standing, viewer::Viewer,
};
use crate::{
    input::Keymaps,
    kit::prelude::*,
    saves::{Party, Purpose},
    sim::{Bots, Ghost, Run, State},
};

/// A room's run that has not moved for this long is no longer drawn anew.
const ROOM_AT_REST_SECONDS: f32 = 0.5;

/// Where a session's commands come from.
pub enum Source {
    /// People and bots, whose commands are recorded.
    Player(Box<Recorder>),
    Replay(Box<Viewer>),
}

pub struct Session {
    pub run: Run,
    pub game: &'static GameDefinition,
    pub source: Source,
    pub purpose: Purpose,
    pub race: Option<Race>,
    /// Plays every seat, in the place of whoever sits there.
    pub autopilot: Option<Bots>,
    /// The bots that play beside people, or against them.
    pub partners: Bots,
    /// The seats that are to be taken from the next tick on.
    pub seated: SeatSet,
    pub standing: Standing,
    pub screens: Screens,
    pub poster: Poster,
    pub skins: Vec<String>,
    pub keymaps: Keymaps,
    pub clock: Clock,
    pub is_paused: bool,
    pub is_at_title: bool,
    /// Whether any of the run was played at a lowered speed.
    pub is_slowed: bool,
    /// Whether it is a room's. Its run is then a prediction, and goes on while this machine is paused.
    pub is_shared: bool,
    /// Seconds since a room last moved its run.
    pub(super) quiet_for: f32,
    /// The number of what was chosen on a card, until a tick uses it. It is 0 for nothing.
    pub choice: u8,
    /// Seconds for which the ticks are still held back, once the run is no longer paused.
    pub count_in: f32,
    pub(super) stage: Stage,
    pub(super) guard: CardGuard,
    /// The run's tick when it came on screen.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    first_tick: u64,
}

impl Session {
    pub fn new(mut run: Run, source: Source, purpose: Purpose, screens: Screens) -> Result<Self> {
        let stage = Stage::new(&mut run)?;
        let poster = run.scene.graph.only::<Poster>();
        Ok(Self {
            game: GameDefinition::named(run.registry, run.game())?,
            source,
            purpose,
            race: None,
            autopilot: None,
            partners: Bots::default(),
            seated: run.seats().taken(),
            standing: Standing::default(),
            screens,
            poster: poster.cloned().unwrap_or_default(),
            skins: stage.view(&run).skins(),
            keymaps: Keymaps::default(),
            clock: Clock::default(),
            is_paused: false,
            is_at_title: false,
            is_slowed: false,
            is_shared: false,
            quiet_for: 0.0,
            choice: 0,
            count_in: 0.0,
            stage,
            guard: CardGuard::default(),
            first_tick: run.ticks(),
            run,
        })
    }

    /// Pauses a run that has just come on screen. It will count in for this long before it moves.
    pub fn hold(&mut self, count_in_seconds: f32) {
        if !self.is_replay() && !self.shows_card() && !self.is_shared {
            self.count_in = count_in_seconds;
        }
        self.clock = Clock::at_rest();
        self.screens.pause.drop_focus();
        self.is_paused = true;
    }

    /// The rules' phase, unless the title screen or the pause card is in front.
    pub fn phase(&self) -> Phase {
        if self.is_at_title {
            Phase::Menu
        } else if self.is_paused {
            Phase::Paused
        } else {
            self.run.progress().phase
        }
    }

    /// The run's state, with the session's own phase and its ghost.
    pub fn state(&self) -> State {
        let state = State {
            phase: self.phase(),
            ..self.run.state()
        };
        match self.ghost() {
            Some(ghost) => ghost.beside(state),
            None => state,
        }
    }

    /// How well the run has gone so far.
    pub fn result(&self) -> Best {
        Best::of_run(&self.run, self.is_slowed)
    }

    /// Who has played it so far.
    pub fn party(&self) -> Party {
        match self.recorder() {
            Some(recorder) => recorder.party(),
            None => Party::of(&self.run, false),
        }
    }

    /// The ghost of a race, once it has caught up with the run.
    pub fn ghost(&self) -> Option<&Ghost> {
        let race = self.race.as_ref()?;
        if race.is_catching_up() {
            return None;
        }
        Some(&race.ghost)
    }

    /// In a replay, its viewer and the run that is on screen.
    pub fn viewer(&mut self) -> Option<(&mut Viewer, &Run)> {
        match &mut self.source {
            Source::Replay(viewer) => Some((viewer, &self.run)),
            Source::Player(_) => None,
        }
    }

    pub fn recorder(&self) -> Option<&Recorder> {
        match &self.source {
            Source::Player(recorder) => Some(recorder),
            Source::Replay(_) => None,
        }
    }

    /// Whether a replay or a ghost is being read, which takes a part of each frame.
    pub fn is_busy(&self) -> bool {
        match &self.source {
            Source::Replay(viewer) => viewer.is_busy(),
            Source::Player(_) => self.race.as_ref().is_some_and(Race::is_busy),
        }
    }

    /// Whether it is a replay on its way to another tick.
    pub fn is_seeking(&self) -> bool {
        matches!(&self.source, Source::Replay(viewer) if viewer.target.is_some())
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.source, Source::Replay(..))
    }

    /// Whether people are at the controls, rather than a replay or the autopilot.
    pub fn is_by_people(&self) -> bool {
        !self.is_replay() && self.autopilot.is_none()
    }

    /// The seat whose turn it is to choose a card.
    pub fn chooser(&self) -> Seat {
        let named = self.run.rules().chooser();
        named.unwrap_or(self.run.seats().first())
    }

    /// Whether it has ticked since it came on screen.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn has_played(&self) -> bool {
        self.run.ticks() != self.first_tick
    }

    /// Whether the game is waiting for the player to press a button on a card.
    pub fn shows_card(&self) -> bool {
        !matches!(self.phase(), Phase::Playing | Phase::Between)
    }

    /// Whether the arcade's own end card stands in the HUD's place.
    pub fn shows_ending(&self) -> bool {
        (self.is_replay() || !self.is_paused) && ending::applies(self)
    }

    /// The HUD, or the end card that stands in its place.
    pub fn main_screen(&self) -> &Screen {
        if self.shows_ending() {
            &self.screens.ending
        } else {
            &self.screens.hud
        }
    }

    pub fn main_screen_mut(&mut self) -> &mut Screen {
        if self.shows_ending() {
            &mut self.screens.ending
        } else {
            &mut self.screens.hud
        }
    }

    /// The screens of the run that show, from back to front.
    pub fn shown_screens(&self, has_pause_card: bool) -> Vec<&UserInterface> {
        let mut shown = vec![&self.main_screen().ui];
        if self.screens.players.is_shown {
            shown.push(&self.screens.players.screen.ui);
        }
        if self.is_paused && !self.is_replay() && has_pause_card {
            shown.push(&self.screens.pause.ui);
        }
        if self.screens.logic.is_shown {
            shown.push(&self.screens.logic.screen.ui);
        }
        if self.screens.prompts.is_shown {
            shown.push(&self.screens.prompts.screen.ui);
        }
        shown
    }

    /// Whether a card that came up in play is too new to have been seen.
    pub fn is_card_new(&self) -> bool {
        matches!(self.phase(), Phase::Choosing | Phase::Over)
            && !self.is_replay()
            && self.guard.is_waiting()
    }

    /// Tries a choice on such a card, and says whether it came too soon. If so, the card waits afresh.
    pub fn refuses_choice(&mut self) -> bool {
        let is_too_soon = self.is_card_new();
        if is_too_soon {
            self.guard.after_early_choice(*self.poster.input_guard);
        }
        is_too_soon
    }

    /// Whether the run should tick as time passes.
    pub fn wants_tick(&self) -> bool {
        match self.phase() {
            Phase::Playing | Phase::Between => true,
            Phase::Choosing => self.is_shared || !self.waits_for_choice(),
            _ => false,
        }
    }

    /// Whether cards are on offer to a bot that plays beside people.
    pub fn is_partner_choosing(&self) -> bool {
        self.phase() == Phase::Choosing && self.partners.seats().has(self.chooser())
    }

    /// Whether cards on offer are a person's, who has yet to choose. Joining and leaving take a tick even then.
    fn waits_for_choice(&self) -> bool {
        let is_persons_turn = self.is_by_people() && !self.is_partner_choosing();
        is_persons_turn && self.choice == 0 && self.seated == self.run.seats().taken()
    }

    /// Whether the picture changes from frame to frame.
    pub fn is_moving(&self) -> bool {
        if self.is_shared {
            let is_settling = !self.is_paused && !self.guard.has_settled();
            return self.quiet_for < ROOM_AT_REST_SECONDS || is_settling;
        }
        !self.is_paused && (self.wants_tick() || !self.guard.has_settled())
    }

    /// The index of the skin with this name. A name that the game does not have means its first.
    pub fn skin(&self, name: &str) -> usize {
        let is_chosen = |skin: &String| skin.eq_ignore_ascii_case(name.trim());
        self.skins.iter().position(is_chosen).unwrap_or(0)
    }
}
