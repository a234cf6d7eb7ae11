//! Which run is on screen: starting one, continuing one, pausing it and leaving it.
//!
//! Each way in makes an `Opening` first, and only then saves and replaces the run on screen. So an
//! opening that fails costs the player nothing.

use std::time::Duration;

use super::{
    Launch, Services,
    autosave::Autosave,
    opening::Opening,
    race::Race,
    screens::Screens,
    session::{Session, Source},
    stepping,
    tracer::Tracer,
    viewer::{Handover, Viewer},
    way_back,
};
use crate::{
    input::Controls,
    prelude::*,
    saves::{Purpose, Record, RunKind, transfer},
    sim::{Level, Replay, Run, Tape, ticks},
};

/// How long a ghost may take to get ready before the first frame. The rest is done between frames.
const GHOST_HEAD_START: Duration = Duration::from_millis(150);

pub struct RunManager {
    pub session: Option<Session>,
    /// What the next new run is to be. It also holds the ghost of the race on screen.
    pub launch: Launch,
    /// Whether a run has started, paused, resumed or been left, until the arcade has followed.
    pub has_switched: bool,
    pub autosave: Autosave,
}

impl RunManager {
    pub fn new(mut launch: Launch) -> Self {
        Self {
            session: None,
            autosave: Autosave::new(launch.record.take()),
            launch,
            has_switched: false,
        }
    }

    /// The session, unless it is a replay.
    pub fn played(&self) -> Option<&Session> {
        self.session.as_ref().filter(|session| !session.is_replay())
    }

    /// Starts a new run at once.
    pub fn play(&mut self, level: &Level, services: &mut Services) -> Result<()> {
        self.follow_the_date(services);
        let purpose = self.launch.purpose(services.saves.today());
        self.start_over(level, None, purpose, services)
    }

    /// Starts a new run, behind the game's title screen if it has one.
    pub fn play_from_title(&mut self, level: &Level, services: &mut Services) -> Result<()> {
        self.play(level, services)?;
        if let Some(session) = &mut self.session {
            session.is_at_title = session.screens.has_title();
        }
        Ok(())
    }

    /// What pressing a level's card does.
    pub fn continue_or_play(&mut self, level: &Level, services: &mut Services) -> Result<()> {
        if self.continue_saved(level, services) {
            return Ok(());
        }
        self.play_from_title(level, services)
    }

    /// Goes into the run that the launch asks for. A challenge or a daily run waits for the player, who
    /// may never have seen the game.
    pub fn enter(&mut self, level: &Level, services: &mut Services) -> Result<()> {
        if self.continue_saved(level, services) {
            return Ok(());
        }
        self.play(level, services)?;
        if self.launch.beat.is_some() || self.launch.daily.is_some() {
            self.wait_for_player(services);
        }
        Ok(())
    }

    /// Holds a new run behind its title screen. Where there is none, or that screen would offer other
    /// characters than the run's own, it is held behind the pause card.
    fn wait_for_player(&mut self, services: &Services) {
        let Some(session) = &mut self.session else {
            return;
        };
        if session.bot.is_some() {
            return;
        }
        let exhibits = services.exhibits(&session.run.level);
        let offers_characters = exhibits.iter().any(|exhibit| exhibit.is_character);
        if session.screens.has_title() && !offers_characters {
            session.is_at_title = true;
        } else {
            session.hold(services);
        }
    }

    /// Changes the character who waits behind the title screen. One that is locked cannot be chosen.
    pub fn choose_character(&mut self, row: usize, services: &mut Services) -> Result<()> {
        let Some(session) = self.played().filter(|session| session.is_at_title) else {
            return Ok(());
        };
        let level = session.run.level.clone();
        let game = level.game.id;
        let exhibits = services.exhibits(&level);
        let character = exhibits.into_iter().filter(|it| it.is_character).nth(row);
        let Some(character) =
            character.filter(|character| character.is_open(services.saves.history.found(game)))
        else {
            return Ok(());
        };

        // With another character it would no longer be that race, or that day's run.
        if matches!(session.purpose.kind, RunKind::Race | RunKind::Daily) {
            self.launch.forget_run();
        }
        self.launch.character = None;
        self.launch.daily = None;
        self.launch.has_picked_character = true;
        services.saves.change_profile(move |profile| {
            profile
                .characters
                .insert(game.into(), character.key().into());
        });
        self.play_from_title(&level, services)
    }

    /// Opens the unfinished run that answers the launch, paused, and says whether there was one to open.
    pub fn continue_saved(&mut self, level: &Level, services: &mut Services) -> bool {
        let wanted = self.launch.purpose(services.saves.today());
        if wanted.kind == RunKind::Practice || self.launch.is_experiment() {
            return false;
        }

        services.saves.refresh();
        let seed = self.launch.seed.filter(|_| wanted.kind == RunKind::Race);
        match services.saves.history.latest_try(level, &wanted, seed) {
            Some(record) => self.reopen(&record.clone(), services),
            None => false,
        }
    }

    /// Continues a run from the history, and says whether it opened. If not, the player is told why.
    pub fn reopen(&mut self, record: &Record, services: &mut Services) -> bool {
        self.save(services);
        let (record, file) = match latest_file(&record.id, services) {
            Ok(latest) => latest,
            Err(error) => {
                services.notices.show(|texts| &texts.action_failed, error);
                return false;
            }
        };

        let Err(error) = self.open_record(&record, &file, services) else {
            return true;
        };
        // A fault in the data is no fault of the save.
        match check_level_of(&record, &services.library) {
            Ok(()) => services.saves.report_unusable(record.file_name(), error),
            Err(fault) => services.notices.show(|texts| &texts.action_failed, fault),
        }
        false
    }

    fn open_record(&mut self, record: &Record, file: &[u8], services: &mut Services) -> Result<()> {
        let (replay, attachments) = Tape::read(file)?;
        let replay = replay.converted(&services.library)?;
        let setup = replay.setup();
        let mut ghost = None;
        if !attachments.ghost.is_empty() {
            ghost = Some(Replay::decode(attachments.ghost)?);
        }
        let opening = Opening::continued(record, replay, attachments.snapshot, &services.library)?;

        self.launch.follow_record(record.purpose, setup, ghost);
        self.open(opening, services)
    }

    pub fn practise(&mut self, level: &Level, wave: u32, services: &mut Services) -> Result<()> {
        let purpose = Purpose::of_kind(RunKind::Practice);
        self.start_over(level, Some(wave), purpose, services)
    }

    /// Starts the run on screen again, for the same purpose.
    pub fn restart(&mut self, services: &mut Services) -> Result<()> {
        let Some(session) = self.played() else {
            return Ok(());
        };
        let level = session.run.level.clone();
        let setup = &session.run.setup;

        match session.purpose.kind {
            RunKind::Race | RunKind::Daily => self.play(&level, services),
            RunKind::Ranked => {
                let purpose = Purpose {
                    rewound: false,
                    ..session.purpose
                };
                self.start_over(&level, Some(1), purpose, services)
            }
            RunKind::Practice | RunKind::Unknown => {
                // `--wave` alone, and a designer's save, set only where the first run begins.
                let is_first_only = setup.resume.is_some()
                    || (self.launch.wave.is_some() && !self.launch.is_equipped());
                let wave = if is_first_only { 1 } else { setup.wave };
                self.practise(&level, wave, services)
            }
        }
    }

    /// A player who began today's run, and goes on past midnight, gets the new day's run next.
    fn follow_the_date(&mut self, services: &Services) {
        let today = services.saves.today();
        let is_outdated = self.played().is_some_and(|session| {
            let purpose = session.purpose;
            purpose.on_its_day && purpose.day == self.launch.daily && purpose.day != Some(today)
        });
        if is_outdated {
            self.launch.forget_run();
            self.launch.daily = Some(today);
        }
    }

    /// Goes back to the run that the pause card offers. The one on screen is set aside in its turn.
    pub fn undo_restart(&mut self, services: &mut Services) {
        let Some(session) = self.played() else {
            return;
        };
        let Some(record) = way_back::find(session, &services.saves.history).cloned() else {
            return;
        };

        let left = self.save_for_return(services);
        if self.reopen(&record, services) {
            for id in &left {
                services.saves.set_aside(id, true);
            }
            services.saves.set_aside(&record.id, false);
        }
    }

    pub fn watch(&mut self, replay: Replay, services: &mut Services) -> Result<()> {
        let (run, playback) = replay.open(&services.library)?;
        let opening = match self.launch.take_over.take() {
            Some(tick) => Opening::handed_over(run, playback, tick, None, Handover::practice())?,
            None => {
                let viewer = Viewer::new(&run, playback);
                Opening::watched(run, viewer.into())
            }
        };
        self.open(opening, services)?;
        self.launch.forget_run();
        Ok(())
    }

    /// Starts a race against a replay, whose final `score` may be known.
    pub fn race(
        &mut self,
        ghost: Replay,
        score: Option<u64>,
        services: &mut Services,
    ) -> Result<()> {
        self.launch.forget_run();
        self.launch.ghost = Some(ghost.converted(&services.library)?);
        self.launch.beat = score;
        self.launch.follow_ghost();

        let outcome = self.launch.opening(&services.library).and_then(|level| {
            let level = level.context("the replay names no game")?;
            self.play(&level, services)
        });
        match outcome {
            Ok(()) => self.wait_for_player(services),
            Err(_) => self.launch.forget_run(),
        }
        outcome
    }

    /// Hands the player the replay where it is, or the last seconds of one that has ended.
    pub fn take_over(&mut self, services: &Services) {
        let Some((viewer, run)) = self.session.as_mut().and_then(Session::viewer) else {
            return;
        };
        let mut ticks_back = 0;
        if run.is_over() {
            ticks_back = ticks(services.launcher.rewind_seconds);
        }
        viewer.step(run, -i64::from(ticks_back));
        viewer.handover.get_or_insert_with(Handover::practice);
    }

    pub fn rewind(&mut self, services: &mut Services) -> Result<()> {
        let Some(session) = self.played() else {
            return Ok(());
        };
        let ticks_back = ticks(services.launcher.rewind_seconds);
        let opening = Opening::rewound(session, ticks_back, &services.library)?;
        self.open(opening, services)
    }

    pub fn leave(&mut self, services: &mut Services) {
        self.save(services);
        if self.session.take().is_some() {
            self.launch.forget_run();
        }
        self.has_switched = true;
        services.load_sounds(None);
    }

    /// Takes up new data, and goes on at the same wave. If that fails, the old data stays.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn reload(&mut self, library: Library, services: &mut Services) -> Result<()> {
        let Some(old) = self.played() else {
            return services.reload(library);
        };
        let was_paused = old.is_paused;
        let was_at_title = old.is_at_title;
        let mut opening = Opening::reloaded(old, &self.launch.sets, &library)?;
        let screens = Screens::load(&library, opening.run.level.game)?;
        services.reload(library)?;

        if let Source::Player(recorder) = &mut opening.source {
            recorder.replaces = self.save_for_return(services);
        }
        services.load_sounds(Some(&opening.run.scene.graph));
        let session = self.install(opening, screens, services)?;
        session.is_paused = was_paused;
        session.is_at_title = was_at_title;
        Ok(())
    }

    pub fn set_paused(&mut self, is_paused: bool, services: &mut Services) {
        let Some(session) = &mut self.session else {
            return;
        };
        session.is_paused = is_paused;
        session.is_at_title = false;
        session.screens.pause.drop_focus();
        self.has_switched = true;

        if is_paused {
            // A closed tab gives no notice, but it loses the focus first.
            self.save(services);
        } else if let Some((viewer, run)) = session.viewer()
            && run.ticks() == *viewer.playback.span().end()
        {
            viewer.seek(0);
        }
    }

    pub fn choose(&mut self, choice: u8) {
        if let Some(session) = &mut self.session {
            session.choice = choice;
        }
    }

    pub fn save(&mut self, services: &mut Services) {
        if let Some(session) = &mut self.session {
            self.autosave.save(session, services);
        }
    }

    /// Lets a replay read ahead, and takes it to its target. Says whether it has jumped.
    pub fn seek(&mut self, services: &mut Services) -> Result<bool> {
        let Some((viewer, _)) = self.session.as_mut().and_then(Session::viewer) else {
            return Ok(false);
        };
        let Some(run) = viewer.work()? else {
            return Ok(false);
        };
        let Some(Session {
            source: Source::Replay(mut viewer),
            screens,
            is_paused,
            ..
        }) = self.session.take()
        else {
            return Ok(false);
        };

        services.jukebox.stop_effects();
        let opening = match viewer.handover.take() {
            Some(handover) => {
                self.has_switched = true;
                Opening::taken_over(run, &viewer.playback, handover)?
            }
            None => Opening {
                is_held: is_paused,
                ..Opening::watched(run, viewer)
            },
        };
        self.install(opening, screens, services)?;
        Ok(true)
    }

    /// Plays the ticks that fall due in `dt` seconds, and returns the game time that has passed.
    pub fn step(
        &mut self,
        dt: f32,
        controls: &mut Controls,
        tracer: &mut Tracer,
        services: &mut Services,
    ) -> f32 {
        match &mut self.session {
            Some(session) => {
                stepping::step(session, dt, controls, &mut self.autosave, tracer, services)
            }
            None => 0.0,
        }
    }

    pub fn restart_beaten_bot(&mut self, services: &mut Services) -> Result<()> {
        let Some(session) = self.played() else {
            return Ok(());
        };
        if session.bot.is_some() && session.run.is_over() && !session.is_moving() {
            let level = session.run.level.clone();
            self.play(&level, services)?;
        }
        Ok(())
    }

    /// Brings the scene and the game's screens up to date for a frame.
    pub fn update(&mut self, game_dt: f32, services: &mut Services) {
        let Some(session) = &mut self.session else {
            return;
        };
        session.update(game_dt, services);
        if session.is_paused && !session.is_replay() {
            let way_back = way_back::find(session, &services.saves.history);
            session.update_pause_card(way_back, services);
        }
    }

    /// Saves the run in play, and gives the ids of the records that stand for it. For a run that was not
    /// worth keeping, those are the ones that it was itself begun in place of.
    fn save_for_return(&mut self, services: &mut Services) -> Vec<String> {
        self.save(services);
        let Some(recorder) = self.played().and_then(Session::recorder) else {
            return Vec::new();
        };
        match recorder.record_id() {
            Some(id) => vec![id.into()],
            None => recorder.replaces.clone(),
        }
    }

    /// Starts a new run. The one that it replaces stays in the history.
    fn start_over(
        &mut self,
        level: &Level,
        wave: Option<u32>,
        purpose: Purpose,
        services: &mut Services,
    ) -> Result<()> {
        // Saving first makes what the last run has unlocked count in this one.
        let mut replaces = self.save_for_return(services);
        let history = &services.saves.history;
        replaces.retain(|id| history.get(id).is_some_and(|record| record.is_of(level)));
        if purpose.is_ranked() {
            replaces.extend(history.current(level).map(|record| record.id.clone()));
        }

        let mut setup = self.launch.players_setup(level, purpose.kind, services)?;
        if let Some(wave) = wave {
            setup.wave = wave;
        }
        let run = Run::new(&services.library, &setup)?;
        let mut opening = Opening::fresh(run, purpose, replaces)?;
        opening.race = self.race_for(&opening, &services.library)?;
        self.open(opening, services)
    }

    fn race_for(&self, opening: &Opening, library: &Library) -> Result<Option<Race>> {
        let (Some(ghost), Some(_)) = (&self.launch.ghost, opening.purpose.ghost) else {
            return Ok(None);
        };
        let needs_score = opening.purpose.rival_score.is_none();
        Race::new(ghost, &opening.run, needs_score, library).map(Some)
    }

    /// Another run with the same nodes keeps the screens and the sounds.
    fn open(&mut self, opening: Opening, services: &mut Services) -> Result<()> {
        self.save(services);
        let alike = self
            .session
            .take()
            .filter(|old| has_same_nodes(&old.run, &opening.run));
        let screens = match alike {
            Some(old) => {
                services.jukebox.stop_effects();
                old.screens
            }
            None => {
                services.load_sounds(Some(&opening.run.scene.graph));
                Screens::load(&services.library, opening.run.level.game)?
            }
        };
        self.has_switched = true;
        self.install(opening, screens, services)?;
        Ok(())
    }

    fn install(
        &mut self,
        mut opening: Opening,
        screens: Screens,
        services: &mut Services,
    ) -> Result<&mut Session> {
        if opening.race.is_none() {
            match self.race_for(&opening, &services.library) {
                Ok(race) => opening.race = race,
                Err(error) => services.notices.show(|texts| &texts.ghost_off, error),
            }
        }

        transfer::replace_old_names(&mut services.saves, &services.library);
        let mut session = Session::new(opening, screens, services)?;
        if let Some(skill) = self.launch.bot {
            let new_bot = session.run.level.game.bot;
            session.bot = Some(new_bot(skill, session.run.setup.seed));
        }
        stepping::read_ghost(&mut session, GHOST_HEAD_START, services);
        Ok(self.session.insert(session))
    }
}

/// A record as it is now, which another window may have played on, with its file.
fn latest_file(id: &str, services: &mut Services) -> Result<(Record, Vec<u8>)> {
    services.saves.refresh();
    let history = &services.saves.history;
    let record = history
        .get(id)
        .filter(|record| record.can_continue() && !history.is_continued(record))
        .context("Another window has taken that run on, or ended it.")?
        .clone();

    let file = services.saves.read_file(&record)?;
    Ok((record, file))
}

/// Fails with the faults of a record's level, or of its game's own scene if that level is gone.
fn check_level_of(record: &Record, library: &Library) -> Result<()> {
    let level = Level::named(library, &record.game, record.level.as_deref())
        .or_else(|_| Level::named(library, &record.game, None))?;
    level.verdict(library)
}

fn has_same_nodes(one: &Run, other: &Run) -> bool {
    fn names(run: &Run) -> impl Iterator<Item = &str> {
        run.scene.graph.linear_iter().map(|node| node.name())
    }
    one.level.scene == other.level.scene && names(one).eq(names(other))
}
