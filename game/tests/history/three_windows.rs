//! Three windows and their exported saves, driven at random, against a model of what must exist.
//!
//! The model is a list of moments: each time that a run which the player has touched is left, paused or
//! lost, its seed, tick and checksum are noted. In the end each moment must lie on some stored replay.

use std::{collections::BTreeMap, sync::atomic::Ordering::Relaxed};

use arcade::internals::app::runs::{continuing, starting};
use arcade::{
    Replay, State,
    internals::{
        app::records,
        saves::{Best, Party, Record, Storage},
    },
};
use fyrox::keyboard::KeyCode;
use proptest::prelude::*;

use super::{Memory, Rig, exported, import, level, played_back, support};

const GAMES: [&str; 3] = ["crowd-dash", "rat-rumble", "survivors"];

#[derive(Clone, Debug)]
enum Step {
    Play(u32),
    NewRun(usize),
    Card(usize),
    Daily,
    Restart,
    UndoRestart,
    Rewind,
    Leave,
    Continue(prop::sample::Index),
    TakeOver(prop::sample::Index),
    Race(prop::sample::Index),
    Export,
    Import(prop::sample::Index),
    FillDisk(bool),
    /// To this many days after 1970.
    SetClock(u64),
    Reload,
}

fn steps() -> impl Strategy<Value = Step> {
    let index = any::<prop::sample::Index>;
    prop_oneof![
        10 => (1..200_u32).prop_map(Step::Play),
        2 => (0..GAMES.len()).prop_map(Step::NewRun),
        3 => (0..GAMES.len()).prop_map(Step::Card),
        1 => Just(Step::Daily),
        3 => Just(Step::Restart),
        1 => Just(Step::UndoRestart),
        1 => Just(Step::Rewind),
        1 => Just(Step::Leave),
        2 => index().prop_map(Step::Continue),
        2 => index().prop_map(Step::TakeOver),
        1 => index().prop_map(Step::Race),
        2 => Just(Step::Export),
        2 => index().prop_map(Step::Import),
        2 => any::<bool>().prop_map(Step::FillDisk),
        1 => (1..40_000_u64).prop_map(Step::SetClock),
        1 => Just(Step::Reload),
    ]
}

#[derive(Default)]
struct Model {
    /// Each a state that a touched run was in when it left the screen.
    moments: Vec<State>,
    /// By game: the highest score that a touched ranked run has shown.
    bests: BTreeMap<&'static str, u64>,
    exports: Vec<Vec<u8>>,
    /// How many take-overs have opened. One may rightly be refused, but not all of them.
    take_overs: usize,
}

struct Window {
    rig: Rig,
    /// By game: the best that this window has shown so far.
    shown_bests: [Best; GAMES.len()],
}

impl Window {
    fn open(storage: &Memory) -> Self {
        Self {
            rig: Rig::launcher(storage),
            shown_bests: [Best::default(); GAMES.len()],
        }
    }

    fn pick(&self, index: prop::sample::Index) -> Option<Record> {
        let runs = self.rig.history().runs();
        (!runs.is_empty()).then(|| (*index.get(&runs)).clone())
    }

    /// Unpauses, steers for some ticks, and tells the model where that got to.
    fn play(&mut self, frames: u32, model: &mut Model) {
        let rig = &mut self.rig;
        if rig.arcade.runs.played().is_none() {
            return;
        }
        rig.arcade.runs.set_paused(false, &mut rig.arcade.services);
        rig.arcade.runs.session.as_mut().unwrap().count_in = 0.0;
        rig.frames(1);
        let before = rig.run().ticks();
        rig.down(KeyCode::KeyA);
        rig.frames(3);
        rig.up(KeyCode::KeyA);
        let is_touched = rig.run().ticks() > before;
        rig.frames(frames);
        if !is_touched {
            return;
        }

        let state = rig.run().state();
        if rig.arcade.runs.played().unwrap().purpose.is_ranked() {
            let best = model.bests.entry(state.game).or_default();
            *best = state.score.max(*best);
        }
        model.moments.push(state);
    }

    fn take(&mut self, step: Step, model: &mut Model) {
        let picked = match step {
            Step::Continue(index) | Step::TakeOver(index) | Step::Race(index) => self.pick(index),
            _ => None,
        };
        let rig = &mut self.rig;
        let is_full = rig.storage.is_full.load(Relaxed);
        let runs = &mut rig.arcade.runs;
        let services = &mut rig.arcade.services;

        // Another window may have played on from a picked run, so opening it may rightly be refused.
        match (step, picked) {
            (Step::Play(frames), _) => self.play(frames, model),
            (Step::NewRun(game), _) => {
                runs.leave(services);
                starting::play(runs, &level(GAMES[game]), services).unwrap();
            }
            (Step::Card(game), _) => {
                runs.leave(services);
                starting::continue_or_play(runs, &level(GAMES[game]), services).unwrap();
            }
            (Step::Daily, _) => {
                runs.leave(services);
                runs.launch.daily = Some(services.saves.today());
                starting::enter(runs, &level(GAMES[0]), services).unwrap();
            }
            (Step::Restart, _) => starting::restart(runs, services).unwrap(),
            (Step::UndoRestart, _) => continuing::undo_restart(runs, services),
            (Step::Rewind, _) => continuing::rewind(runs, services).unwrap(),
            (Step::Leave, _) => runs.leave(services),
            (Step::Continue(_), Some(record)) => {
                continuing::reopen(runs, &record, services);
            }
            (Step::TakeOver(_), Some(record)) => {
                runs.launch.take_over = Some(record.tick / 2);
                if records::watch(&record, runs, services).is_ok() && runs.played().is_some() {
                    model.take_overs += 1;
                }
                runs.launch.take_over = None;
            }
            (Step::Race(_), Some(record)) => {
                let _ = records::race(&record, runs, services);
            }
            (Step::Export, _) if !is_full => model.exports.push(exported(rig)),
            (Step::Import(index), _) if !model.exports.is_empty() => {
                import(rig, index.get::<Vec<u8>>(&model.exports));
            }
            (Step::FillDisk(is_full), _) => rig.storage.is_full.store(is_full, Relaxed),
            (Step::SetClock(days), _) => services.saves.calendar.fixed = Some(days * 86_400_000),
            // What a window has played while the disk is full can outlast it only once there is room.
            (Step::Reload, _) if !is_full => {
                rig.arcade.save();
                *rig = Rig::launcher(&rig.storage);
            }
            _ => {}
        }
    }

    fn assert_no_best_has_gone_down(&mut self) {
        for (game, shown) in GAMES.into_iter().zip(&mut self.shown_bests) {
            let best = self.rig.history().best(&level(game), Party::ALONE);
            let change = format!("{game} went from {shown:?} to {best:?}");
            assert!(best.score >= shown.score, "{change}");
            assert!(best.wave >= shown.wave, "{change}");
            assert!(best.seconds >= shown.seconds, "{change}");
            *shown = best;
        }
    }
}

fn lies_on(moment: &State, record: &Record, storage: &Memory) -> bool {
    if record.game != moment.game || record.seed != moment.seed || record.tick < moment.tick {
        return false;
    }
    let replay = Replay::decode(&storage.file(&record.file_name()).unwrap()).unwrap();
    let (mut run, mut playback) = replay.open(support::library()).unwrap();
    playback.play_to(&mut run, moment.tick).unwrap();
    run.state() == *moment
}

fn assert_it_has_all(rig: &Rig, model: &Model) {
    let history = rig.history();
    let runs = history.runs();
    assert_eq!(rig.storage.list("records").len(), runs.len());
    for moment in &model.moments {
        let is_kept = runs.iter().any(|run| lies_on(moment, run, &rig.storage));
        assert!(is_kept, "{} at tick {} is lost", moment.game, moment.tick);
    }

    let holders = history.holders_of_bests();
    for (game, seen) in &model.bests {
        let best = history.best(&level(game), Party::ALONE);
        assert!(best.score >= *seen, "{game} has {best:?}, and had {seen}");

        let mut replayed = Vec::new();
        for run in &runs {
            let is_ranked = run.purpose.is_ranked();
            if is_ranked && run.game == *game && holders.contains(run.id.as_str()) {
                replayed.push(Best::of_run(&played_back(run, &rig.storage), false));
            }
        }
        assert_eq!(Best::of(replayed), best, "{game}");
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 0, ..support::seeded(6) })]

    #[test]
    fn no_run_with_play_in_it_is_lost_and_no_best_goes_down(
        script in prop::collection::vec((0..3_usize, steps()), 120),
    ) {
        let storage = Memory::default();
        let mut windows = [(); 3].map(|()| Window::open(&storage));
        let mut model = Model::default();
        for (window, step) in script {
            let window = &mut windows[window];
            window.take(step, &mut model);
            window.rig.frames(1);
            window.assert_no_best_has_gone_down();
        }
        prop_assert!(model.moments.len() >= 10);
        prop_assert!(model.take_overs > 0);

        storage.is_full.store(false, Relaxed);
        for window in &mut windows {
            window.rig.arcade.save();
        }
        let mut last = Rig::launcher(&storage);
        last.frames(1);
        assert_it_has_all(&last, &model);
        for window in &mut windows {
            window.rig.arcade.services.saves.refresh();
            prop_assert_eq!(window.rig.history().runs(), last.history().runs());
        }

        // Another machine gets the same from the exported saves, whichever way round it imports them.
        model.exports.push(exported(&mut last));
        let mut forwards = Rig::launcher(&Memory::default());
        let mut backwards = Rig::launcher(&Memory::default());
        for (older, newer) in model.exports.iter().zip(model.exports.iter().rev()) {
            import(&mut forwards, older);
            import(&mut backwards, newer);
        }
        prop_assert_eq!(forwards.history().runs(), backwards.history().runs());
        assert_it_has_all(&backwards, &model);
    }
}
