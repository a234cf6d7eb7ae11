//! A run on screen, and where its commands come from: the player, or a replay.
//!
//! The session holds the run and says what state it is in. Its parts do the rest: the `Stage` shows it,
//! the `Recorder` saves it, the `Race` plays its ghost, and the `Standing` compares it with other runs.

use super::{
    Services,
    card_guard::CardGuard,
    opening::Opening,
    race::Race,
    recorder::Recorder,
    records::Challenge,
    screens::{Screens, Situation},
    stage::{Moment, Stage},
    standing::{self, Standing},
    viewer::Viewer,
};
use crate::{
    input::Bindings,
    kit::prelude::*,
    render::GhostFigure,
    saves::{Purpose, Record},
    sim::{Ghost, Run, State},
};

pub enum Source {
    Player(Box<Recorder>),
    Replay(Box<Viewer>),
}

pub struct Session {
    pub run: Run,
    pub game: &'static GameDefinition,
    pub source: Source,
    pub purpose: Purpose,
    pub race: Option<Race>,
    /// Plays in the player's place.
    pub bot: Option<Box<dyn Bot>>,
    pub standing: Standing,
    pub screens: Screens,
    pub poster: Poster,
    pub skins: Vec<String>,
    pub bindings: Bindings,
    pub clock: Clock,
    pub is_paused: bool,
    pub is_at_title: bool,
    /// Whether any of the run was played at a lowered speed.
    pub is_slowed: bool,
    /// What was chosen on a card, until a tick uses it.
    pub choice: u8,
    /// Seconds for which the ticks are still held back, once the run is no longer paused.
    pub count_in: f32,
    stage: Stage,
    guard: CardGuard,
    /// The run's tick when it came on screen.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    first_tick: u64,
}

impl Session {
    pub fn new(opening: Opening, mut screens: Screens, services: &mut Services) -> Result<Self> {
        let mut run = opening.run;
        let stage = Stage::new(&mut run)?;
        if services.has_no_launcher() {
            screens.hud.show_buttons(Action::Exit, false);
            screens.pause.show_buttons(Action::Exit, false);
        }
        screens.begin_run();

        let poster = run.scene.graph.only::<Poster>();
        let mut session = Self {
            game: GameDefinition::named(run.registry, run.game())?,
            source: opening.source,
            purpose: opening.purpose,
            race: opening.race,
            bot: None,
            standing: Standing::default(),
            screens,
            poster: poster.cloned().unwrap_or_default(),
            skins: stage.view(&run).skins(),
            bindings: Bindings::default(),
            clock: Clock::default(),
            is_paused: false,
            is_at_title: false,
            is_slowed: opening.is_slowed,
            choice: 0,
            count_in: 0.0,
            stage,
            guard: CardGuard::default(),
            first_tick: run.ticks(),
            run,
        };
        session.rebind(services);
        session.show_tick(services);
        if opening.is_held {
            session.hold(services);
        }
        Ok(session)
    }

    /// Pauses a run that has just come on screen. It will count in before it moves.
    pub fn hold(&mut self, services: &Services) {
        if !self.is_replay() && !self.shows_card() {
            self.count_in = services.launcher.count_in_seconds;
        }
        self.clock = Clock::at_rest();
        self.screens.pause.drop_focus();
        self.is_paused = true;
    }

    pub fn phase(&self) -> Phase {
        if self.is_at_title {
            Phase::Menu
        } else if self.is_paused {
            Phase::Paused
        } else {
            self.run.progress().phase
        }
    }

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

    pub fn result(&self) -> Best {
        Best::of_run(&self.run, self.is_slowed)
    }

    /// The run so far, for another player to beat.
    pub fn challenge(&self) -> Option<Challenge> {
        Some(Challenge {
            replay: self.recorder()?.replay.sealed(&self.run, self.is_slowed),
            score: self.run.progress().score,
            day: self.purpose.day,
        })
    }

    pub fn ghost(&self) -> Option<&Ghost> {
        let race = self.race.as_ref()?;
        (!race.is_catching_up()).then_some(&race.ghost)
    }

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

    pub fn is_seeking(&self) -> bool {
        matches!(&self.source, Source::Replay(viewer) if viewer.target.is_some())
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.source, Source::Replay(..))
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

    /// Whether a card that came up in play is too new to have been seen.
    pub fn is_card_new(&self) -> bool {
        matches!(self.phase(), Phase::Choosing | Phase::Over)
            && !self.is_replay()
            && self.guard.is_waiting()
    }

    /// Whether such a card ignores a choice. Each try makes it wait afresh.
    pub fn is_guarded(&mut self) -> bool {
        let is_guarded = self.is_card_new();
        if is_guarded {
            self.guard.after_early_choice(*self.poster.input_guard);
        }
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
        !self.is_paused && (self.wants_tick() || !self.guard.has_settled())
    }

    /// An index into the skins. One that the game does not have means its first.
    pub fn skin(&self, services: &Services) -> usize {
        let chosen = services.saves.profile.skin.trim();
        let is_chosen = |skin: &String| skin.eq_ignore_ascii_case(chosen);
        self.skins.iter().position(is_chosen).unwrap_or(0)
    }

    pub fn ghost_figure(&self, color: Color) -> Option<GhostFigure> {
        let (offset, turn) = self.ghost()?.pose(self.blend());
        Some(GhostFigure {
            node: self.stage.view(&self.run).figure(&self.run.scene.graph),
            offset: to_world(offset, 0.0),
            turn,
            color,
        })
    }

    /// How far the frame is between the last two ticks.
    fn blend(&self) -> f32 {
        if self.wants_tick() || self.is_paused {
            self.clock.blend()
        } else {
            1.0
        }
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
            Source::Player(recorder) => {
                let by_hand = command.choosing(std::mem::take(&mut self.choice));
                let command = match &mut self.bot {
                    Some(bot) => bot.command(&self.run.scene.graph),
                    None => by_hand,
                };
                self.run.tick(command);
                recorder.record(command, &self.run);
            }
            Source::Replay(viewer) => {
                if !viewer.playback.step(&mut self.run)? {
                    return Ok(false);
                }
            }
        }

        self.guard.after_tick(*self.poster.input_guard);
        if self.shows_card() {
            self.screens.hud.drop_focus();
        }
        Ok(true)
    }

    pub fn pass_time(&mut self, dt: f32, is_moving: bool) {
        self.guard.pass_time(dt, is_moving);
    }

    fn moment(&mut self, dt: f32, services: &Services) -> Moment {
        self.standing = Standing::of(self, &services.saves.history);
        Moment {
            dt,
            blend: self.blend(),
            skin: self.skin(services),
            standing: self.standing,
        }
    }

    /// Lets the view react to the last tick.
    pub fn show_tick(&mut self, services: &mut Services) {
        let moment = self.moment(0.0, services);
        let hud = &mut self.screens.hud;
        self.stage.after_tick(&mut self.run, hud, moment, services);
    }

    /// Brings the scene and the HUD up to date for a frame.
    pub fn update(&mut self, dt: f32, services: &mut Services) {
        let moment = self.moment(dt, services);
        let mut phase = self.run.progress().phase;
        if self.is_at_title {
            phase = Phase::Menu;
        }
        let situation = Situation {
            phase,
            kind: (!self.is_replay()).then_some(self.purpose.shown_kind()),
            has_best: self.standing.has_best(self.run.is_over()),
            is_paused: self.is_paused,
            is_slowed: self.is_slowed,
        };
        self.screens.show_common_widgets(situation, services);
        if self.shows_card() {
            let verdict = standing::verdict(self, services);
            let phase = self.phase();
            self.screens.show_verdict(&verdict, phase, services);
        }

        let hud = &mut self.screens.hud;
        self.stage.frame(&mut self.run, hud, moment, services);

        if self.shows_card() && !self.is_replay() && !self.is_paused {
            let first_choices = [Action::Choose, Action::Resume, Action::Restart];
            self.screens
                .hud
                .update_with_focus(&services.viewport, &first_choices);
        } else {
            self.screens.hud.update(&services.viewport);
        }
    }

    pub fn update_pause_card(&mut self, way_back: Option<&Record>, services: &Services) {
        self.screens.offer_way_back(way_back, &self.poster);
        let card = &mut self.screens.pause;
        let view = self.stage.view(&self.run);
        view.fill_pause_card(&self.run.scene.graph, card);
        card.update_with_focus(&services.viewport, &[Action::Resume]);
    }
}
