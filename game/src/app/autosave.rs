//! When a run, its best result, its unlocks and its replays are saved.

use super::{
    Services,
    session::{Session, Source},
};
use crate::{
    saves::{KeptReplay, Problem, RunKind, Saves, replay_name},
    sim::{Day, Progress},
};

/// The most play that a crash can lose, but for the time that the disk takes.
const EVERY_SECONDS: f32 = 5.0;

#[derive(Default)]
pub struct Autosave {
    /// Where `--record` wants the last run's replay.
    record: Option<std::path::PathBuf>,
    /// Whether the run has passed a point that a crash should not undo.
    pub is_due: bool,
}

impl Autosave {
    pub fn new(record: Option<std::path::PathBuf>) -> Self {
        Self {
            record,
            is_due: false,
        }
    }

    /// `before` is the progress as the tick began.
    pub fn after_tick(&mut self, session: &mut Session, before: Progress, services: &mut Services) {
        let now = session.run.progress();
        save_finds(session, &mut services.saves);
        self.is_due |= (now.wave, now.rounds_ended) != (before.wave, before.rounds_ended);
        if session.run.is_over() {
            self.save(session, services);
        }
    }

    /// `dt` is the frame's length in real time.
    pub fn after_frame(&mut self, session: &mut Session, dt: f32, services: &mut Services) {
        let Source::Player(recording) = &mut session.source else {
            return;
        };
        recording.unsaved_for += dt;
        if std::mem::take(&mut self.is_due) || recording.unsaved_for >= EVERY_SECONDS {
            save_run(session, &mut services.saves);
        }
    }

    /// Saves the run, the best result and the replays so far. Play can go on afterwards.
    pub fn save(&self, session: &mut Session, services: &mut Services) {
        save_run(session, &mut services.saves);
        let is_new =
            std::mem::replace(&mut session.saved_tick, session.run.ticks()) != session.run.ticks();
        let is_best = is_new && save_best(session, &mut services.saves);
        let (true, Source::Player(recording)) = (is_new, &session.source) else {
            return;
        };
        if recording.replay.is_full() {
            services.notices.show(|texts| &texts.recording_full, "");
        }
        let kinds = ["last", "best"].into_iter().take(1 + usize::from(is_best));
        services.saves.keep_replay(KeptReplay {
            replay: recording.replay.sealed(&session.run, session.is_slowed),
            names: kinds
                .map(|kind| replay_name(kind, &session.run.level))
                .collect(),
            path: self.record.clone(),
        });
    }
}

/// A bot that is only being watched would crowd out the player's runs.
fn save_run(session: &mut Session, saves: &mut Saves) {
    if let Session {
        source: Source::Player(recording),
        run,
        kind,
        is_slowed,
        bot,
        ..
    } = session
        && (bot.is_none() || *kind == RunKind::Ranked)
    {
        saves.problems.extend(
            recording
                .save(run, *kind, *is_slowed, &mut saves.runs)
                .err()
                .map(Problem::CannotSave),
        );
    }
}

/// Says whether this run is the best. Its replay is then saved with it, so the two always match.
fn save_best(session: &Session, saves: &mut Saves) -> bool {
    let (level, result) = (session.run.level.clone(), session.result());
    let is_best = session.kind == RunKind::Ranked
        && result.score > 0
        && result.beats(saves.profile.best(&level));
    match session.kind {
        RunKind::Ranked
            if is_best || result.score > 0 && result.wave > saves.profile.furthest_wave(&level) =>
        {
            saves.change_profile(move |profile| profile.add_result(&level.key(), result))
        }
        RunKind::Daily(day) => {
            // A run that is begun before midnight may end after it.
            let is_timely =
                day == Day::today() || day.is_just_before(Day::today()) && session.began_on == day;
            saves.change_profile(move |profile| {
                profile.add_daily(day, &level.key(), result.score);
                if is_timely {
                    profile.extend_streak(day);
                }
            })
        }
        _ => {}
    }
    is_best
}

fn save_finds(session: &Session, saves: &mut Saves) {
    let (game, finds) = (session.run.game(), session.run.rules().finds());
    if session.kind == RunKind::Ranked
        && finds
            .iter()
            .any(|find| !saves.profile.found(game).contains(find))
    {
        let finds = finds.to_vec();
        saves.change_profile(move |profile| profile.add_finds(game, &finds));
    }
}
