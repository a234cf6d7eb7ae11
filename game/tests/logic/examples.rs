//! The example levels can be won, and do all that a shipped level does.

use arcade::{
    Ghost, Launch, Replay, Run, Setup, Skill,
    bench::Viewer,
    internals::app::{runs::continuing, stepping},
    rules::*,
};

use crate::support::{self, Memory, Rig};

/// No example lasts longer, in seconds.
const LONGEST: f32 = 600.0;

fn examples(seed: u64) -> Vec<Setup> {
    let mut setups = Vec::new();
    for game in support::games() {
        let levels = support::library().levels(game).unwrap();
        for level in levels
            .into_iter()
            .filter(|name| name.starts_with("examples/"))
        {
            setups.push(Setup {
                level: Some(level),
                seed,
                ..Setup::new(game)
            });
        }
    }
    assert!(setups.len() >= support::games().len());
    setups
}

fn wins(setup: &Setup, skill: Skill) -> bool {
    let mut run = Run::new(support::library(), setup).unwrap();
    support::play(&mut run, skill, |run| {
        run.ticks() == u64::from(ticks(LONGEST))
    });
    run.outcome() == Some(Outcome::Won)
}

/// `executor balance` measures the share of wins over more seeds.
#[test]
fn the_expert_can_win_each_and_idle_cannot() {
    for setup in examples(1) {
        let with_seed = |seed| Setup {
            seed,
            ..setup.clone()
        };
        assert!(
            (1..=3).any(|seed| wins(&with_seed(seed), Skill::Expert)),
            "{setup:?}"
        );
        assert!(!wins(&setup, Skill::Idle), "{setup:?}");
    }
}

#[test]
fn a_whole_run_of_each_verifies_without_its_level() {
    let mut files = support::files();
    let paths: Vec<_> = files.paths().map(String::from).collect();
    for path in paths.iter().filter(|path| path.contains("/examples/")) {
        files.remove(path);
    }
    let stock = support::load(files).unwrap();

    for setup in examples(2) {
        let (bytes, end) = support::record(support::library(), &setup, ticks(LONGEST).into());
        let replay = Replay::decode(&bytes).unwrap();
        let (mut run, playback) = replay.clone().open(&stock).unwrap();
        playback.finish(&mut run).unwrap();
        assert_eq!(run.state().checksum, end.checksum, "{setup:?}");
        assert_eq!(run.outcome(), end.outcome);

        let (with_level, _) = replay.open(support::library()).unwrap();
        let names = with_level.state().counters.into_keys();
        assert!(names.eq(end.counters.into_keys()), "{setup:?}");
    }
}

#[test]
fn each_is_sought_rewound_and_raced_at_random_ticks() {
    let library = support::library();
    for setup in examples(4) {
        let (bytes, end) = support::record(library, &setup, 5000);
        let replay = Replay::decode(&bytes).unwrap();
        let (mut straight, mut playback) = replay.clone().open(library).unwrap();
        let mut viewer = Viewer::new(&straight, playback.clone());

        let mut random = Random::default();
        let mut stops: Vec<_> = (0..5)
            .map(|_| random.below(end.tick as usize) as u64)
            .collect();
        stops.sort();
        let mut truths = Vec::new();
        for &tick in &stops {
            playback.play_to(&mut straight, tick).unwrap();
            truths.push(straight.snapshot().unwrap());
        }

        for (&tick, truth) in stops.iter().zip(&truths).rev() {
            viewer.seek(tick);
            let sought = std::iter::repeat_with(|| viewer.work().unwrap())
                .flatten()
                .next()
                .unwrap();
            assert!(sought.snapshot().unwrap() == *truth, "{setup:?} at {tick}");

            let ghost = Ghost::new(replay.clone(), &sought, library).unwrap();
            let state = ghost.beside(sought.state());
            assert_eq!(state.ghost.unwrap().pos, state.report.player.pos);
        }

        // The viewer is now at the earliest stop, from which the player takes over.
        let (mut taken, mut start) = replay.open(library).unwrap();
        start.play_to(&mut taken, stops[0]).unwrap();
        let mut branch = viewer.playback.take_over();
        let mut novice = taken.bot(Skill::Novice);
        for _ in 0..300 {
            let command = novice(&taken);
            taken.tick(command);
            branch.record(command, &taken);
        }
        let file = branch.encode(&taken, false).unwrap();
        let (mut run, playback) = Replay::decode(&file).unwrap().open(library).unwrap();
        playback.finish(&mut run).unwrap();
        assert_eq!(run.state().checksum, taken.state().checksum);
    }
}

#[test]
fn each_is_the_unbroken_run_after_being_saved_and_continued_at_random_ticks() {
    for setup in examples(3) {
        let launch = Launch {
            game: Some(setup.game.clone()),
            level: setup.level.clone(),
            seed: Some(setup.seed),
            ..Launch::default()
        };
        let mut rig = Rig::open(support::files(), Memory::default(), launch);
        let mut unbroken = rig.run().duplicate();
        let mut bot = unbroken.bot(Skill::Expert);
        let mut random = Random::default();

        for _ in 0..6 {
            let runs = &mut rig.arcade.runs;
            let session = runs.session.as_mut().unwrap();
            for _ in 0..60 + random.below(900) {
                let command = bot(&unbroken);
                unbroken.tick(command);
                session.choice = command.choice();
                stepping::tick(session, command).unwrap();
            }
            if unbroken.is_over() {
                break;
            }
            runs.leave(&mut rig.arcade.services);
            let saved = rig.newest_run();
            let arcade = &mut rig.arcade;
            assert!(continuing::reopen(
                &mut arcade.runs,
                &saved,
                &mut arcade.services
            ));
            rig.frames(1);
            assert!(
                rig.run().snapshot().unwrap() == unbroken.snapshot().unwrap(),
                "{setup:?} at {}",
                unbroken.ticks()
            );
        }
    }
}
