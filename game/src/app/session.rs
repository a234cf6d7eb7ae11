//! A run on screen: its clock, its view, its two screens, and where its commands come from.

use super::{
    ScriptRunner, Services,
    recording::Recording,
    screens::{Screens, Situation},
    script_errors::ScriptErrors,
    viewer::Viewer,
};
use crate::{
    assets::ScriptSlot,
    input::Bindings,
    kit::prelude::*,
    render::GhostFigure,
    saves::{Best, RunKind, SavedRun},
    sim::{Day, Ghost, Run, State},
};

/// A card's backdrop moves for this long after the card appears. Then nothing is drawn anew.
const SETTLING_SECONDS: f32 = 3.0;

pub enum Source {
    Player(Box<Recording>),
    Replay(Box<Viewer>),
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
    /// The tick up to which replays have been stored.
    pub saved_tick: u64,
    pub began_on: Day,
    /// Seconds for which the ticks are still held back, once the run is no longer paused.
    pub count_in: f32,
    pub ghost: Option<Ghost>,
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
            [&screens.hud, &screens.pause]
                .iter()
                .for_each(|screen| screen.show_buttons(Action::Exit, false));
        }
        screens.hud.drop_focus();
        let mut session = Self {
            game: GameDefinition::named(run.registry, run.game())?,
            poster: run
                .scene
                .graph
                .only::<Poster>()
                .cloned()
                .unwrap_or_default(),
            skins: view.get(&run.scene.graph).skins(),
            bindings: Bindings::default(),
            clock: Clock::default(),
            is_paused: false,
            is_at_title: false,
            is_slowed: false,
            choice: 0,
            card_age: 0.0,
            guard: 0.0,
            began_on: Day::today(),
            count_in: 0.0,
            ghost: None,
            saved_tick: run.ticks(),
            bot: None,
            script_errors: ScriptErrors::watch(&mut run.scene.graph),
            run,
            source,
            screens,
            kind,
            view,
        };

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
        let state = State {
            phase: self.phase(),
            ..self.run.state()
        };
        self.ghost
            .iter()
            .fold(state, |state, ghost| ghost.beside(state))
    }

    pub fn viewer(&mut self) -> Option<(&mut Viewer, &Run)> {
        match &mut self.source {
            Source::Replay(viewer) => Some((viewer, &self.run)),
            Source::Player(_) => None,
        }
    }

    pub fn recording(&self) -> Option<&Recording> {
        match &self.source {
            Source::Player(recording) => Some(recording),
            Source::Replay(_) => None,
        }
    }

    /// Whether a replay is being read, or is on its way to another tick.
    pub fn is_busy(&self) -> bool {
        matches!(&self.source, Source::Replay(viewer) if viewer.is_busy())
    }

    pub fn is_seeking(&self) -> bool {
        matches!(&self.source, Source::Replay(viewer) if viewer.target.is_some())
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
        matches!(self.phase(), Phase::Choosing | Phase::Over)
            && !self.is_replay()
            && self.guard > 0.0
    }

    /// Whether such a card ignores a choice. Each try makes it wait afresh.
    pub fn is_guarded(&mut self) -> bool {
        let is_guarded = self.is_card_new();
        self.guard = if is_guarded {
            *self.poster.input_guard
        } else {
            self.guard
        };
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
        Best {
            score,
            wave,
            seconds: whole_seconds(self.run.ticks()),
            slowed: self.is_slowed,
        }
    }

    /// A ranked run is the best as soon as it has beaten the stored one. No other ever is.
    fn best(&self, services: &Services) -> Best {
        let (stored, own) = (services.saves.profile.best(&self.run.level), self.result());
        if self.kind == RunKind::Ranked && own.score > 0 && own.beats(stored) {
            own
        } else {
            stored
        }
    }

    pub fn ghost_figure(&self, color: Color) -> Option<GhostFigure> {
        let (graph, (offset, turn)) = (
            &self.run.scene.graph,
            self.ghost.as_ref()?.pose(self.blend()),
        );
        Some(GhostFigure {
            node: self.view.get(graph).figure(graph),
            offset: to_world(offset, 0.0),
            turn,
            color,
        })
    }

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
            Source::Player(recording) => {
                let by_hand = command.choosing(std::mem::take(&mut self.choice));
                let command = self
                    .bot
                    .as_mut()
                    .map_or(by_hand, |bot| bot.command(&self.run.scene.graph));
                self.run.tick(command);
                recording.replay.record(command, &self.run);
            }
            Source::Replay(viewer) => {
                if !viewer.playback.step(&mut self.run)? {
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
        let (blend, skin, best) = (self.blend(), self.skin(services), self.best(services));
        let is_new_best = best.score > services.saves.profile.best(&self.run.level).score;
        let (
            Services {
                mixer,
                feedback,
                viewport,
                saves,
                ..
            },
            hud,
        ) = (services, &mut self.screens.hud);
        let found = saves.profile.found(self.run.game());
        self.view
            .with(&mut self.run.scene, |view, Scene { graph, .. }| {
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
                        is_new_best,
                        found,
                    },
                )
            })
    }

    /// Brings the scene and the HUD up to date for a frame.
    pub fn update(&mut self, dt: f32, scripts: &mut ScriptRunner, services: &mut Services) {
        let situation = Situation {
            level: &self.run.level,
            phase: if self.is_at_title {
                Phase::Menu
            } else {
                self.run.progress().phase
            },
            kind: (!self.is_replay()).then_some(self.kind),
            is_paused: self.is_paused,
            is_slowed: self.is_slowed,
        };
        self.screens.show_common_widgets(situation, services);
        let time_scale = self.with_view(services, dt, |view, context| {
            view.frame(context);
            view.time_scale()
        });
        scripts.update(&mut self.run.scene, dt * time_scale);
        services.mixer.follow(&self.run.scene.graph);
        for (node, error) in self.script_errors.take(&self.run.scene.graph) {
            services
                .notices
                .show_about(|texts| &texts.script_failed, &node, error);
        }
        if self.shows_card() && !self.is_replay() && !self.is_paused {
            self.screens.hud.update_with_focus(
                &services.viewport,
                &[Action::Choose, Action::Resume, Action::Restart],
            );
        } else {
            self.screens.hud.update(&services.viewport);
        }
    }

    pub fn update_pause_card(&mut self, way_back: Option<&SavedRun>, services: &Services) {
        self.screens.offer_way_back(way_back);
        self.view
            .get(&self.run.scene.graph)
            .fill_pause_card(&self.run.scene.graph, &mut self.screens.pause);
        self.screens
            .pause
            .update_with_focus(&services.viewport, &[Action::Resume]);
    }
}
