//! A peer's snapshot is damaged, and sealed anew. Whatever is then restored is played and shown.

use std::{
    cell::RefCell,
    time::{Duration, Instant},
};

use arcade::{Launch, Run, Snapshot, rules::*};
use game::survivors::view::weapon_look::has_shape;
use proptest::prelude::{Strategy, any, prop_assert};

use crate::{
    fuzz::with_fresh_seeds,
    support::{self, Friends, Memory, Rig, seat},
};

/// Snapshots are taken this many ticks apart, and there are this many of each level.
const SPACING: u32 = 150;
const ORIGINALS: usize = 4;
/// The ticks that are played after each restore.
const TICKS: u32 = 14;
/// The long run counts a case that takes longer than this as a hang.
const PATIENCE: Duration = Duration::from_secs(20);

const FLOATS: [f32; 12] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    -1e30,
    1e14,
    9e6,
    -40_000.0,
    900.0,
    -3.0,
    1e-30,
    0.0,
];
const NUMBERS: [u64; 8] = [
    0,
    1,
    255,
    65_535,
    (1 << 31) - 1,
    u32::MAX as u64,
    1 << 54,
    u64::MAX,
];

/// Each game at a busy time, versus, and each example level.
fn launches() -> Vec<Launch> {
    let launch = |game: &str| Launch {
        game: Some(game.into()),
        seed: Some(1),
        ..Launch::default()
    };
    let mut launches: Vec<_> = support::all_games().map(launch).collect();
    launches.push(Launch {
        versus: true,
        ..launch("rat-rumble")
    });
    let busy = [
        "Rules.free_cards=25",
        "Waves.boss_seconds=2",
        "Waves.elite_seconds=3",
    ];
    launches.push(Launch {
        wave: Some(4),
        sets: busy.map(String::from).into(),
        ..launch("survivors")
    });
    for game in support::games() {
        let levels = support::library().levels(game).unwrap();
        let examples = levels.into_iter().filter(|it| it.starts_with("examples/"));
        launches.extend(examples.map(|level| Launch {
            level: Some(level),
            ..launch(game)
        }));
    }
    launches
}

/// The host's machine, once it has begun a room's run with one guest.
fn host_of(launch: Launch) -> Rig {
    let mut friends = Friends::on_lines_of(10);
    friends.host(Rig::launcher(&Memory::default()));
    let game = launch.game.as_deref().unwrap();
    friends.choose(game, launch.level.as_deref(), launch.versus);
    friends[0].arcade.runs.launch = launch;
    friends.join(Rig::launcher(&Memory::default()), false);
    friends.start();
    friends.rigs.swap_remove(0)
}

/// A room's run on screen, with some true snapshots of it. A third player joins it, and in the last
/// snapshot the others are away.
struct Victim {
    rig: Rig,
    originals: Vec<Snapshot>,
}

impl Victim {
    fn new(launch: Launch) -> Self {
        let mut rig = host_of(launch);
        let run = rig.run_mut();
        let mut bots = Bots::everywhere(run, Skill::Regular);
        bots.add(run, seat(3), Skill::Regular);
        let mut originals = Vec::new();
        for number in 1..=ORIGINALS {
            if number == ORIGINALS {
                bots.remove(seat(1));
                bots.remove(seat(2));
            }
            // Cards are on offer for just a tick, so the first such is kept.
            for tick in 0..SPACING {
                run.tick(bots.commands(run));
                if tick > SPACING / 2 && run.progress().phase == Phase::Choosing {
                    break;
                }
            }
            originals.push(run.snapshot().unwrap());
        }
        Self { rig, originals }
    }

    /// Says whether the damaged snapshot was taken.
    fn try_case(&mut self, seed: u64) -> bool {
        let mut random = Random::new(seed, 0);
        let mut snapshot = self.originals[random.below(ORIGINALS)].clone();
        for _ in 0..=random.below(3) {
            let mut states: Vec<_> = snapshot.states_mut().collect();
            let weights = states.iter().map(|bytes| bytes.len() as f32);
            let place = random.weighted(weights.enumerate()).unwrap();
            damage(states[place], &mut random);
        }

        let run = self.rig.run_mut();
        let sealed = snapshot.store(run).unwrap();
        let snapshot = Snapshot::load(&sealed, run).unwrap();
        let before = run.whole_hash().unwrap();
        if run.restore(&snapshot).is_err() {
            assert_eq!(run.whole_hash().unwrap(), before, "seed {seed}");
            return false;
        }

        let mut bots = Bots::everywhere(run, Skill::Expert);
        self.show();
        for tick in 0..TICKS {
            let run = self.rig.run_mut();
            let mut commands = bots.commands(run);
            if tick > TICKS / 2 {
                commands = any_commands(run, &mut random);
            }
            run.tick(commands);
        }
        self.show();
        true
    }

    fn show(&mut self) {
        self.rig.show_by_hand();
        self.rig.batch();
        self.rig.state();
    }
}

/// Changes a number where it lies, so that most of the bytes still read as they did.
fn damage(bytes: &mut Vec<u8>, random: &mut Random) {
    // A long list fills the middle of a state, and its other fields are near the ends.
    let near_an_end = random.below(bytes.len().min(200));
    let at = match random.below(4) {
        0 => near_an_end,
        1 => bytes.len() - 1 - near_an_end,
        _ => random.below(bytes.len()),
    };
    let (removed, added) = match random.below(5) {
        0 => (1, vec![random.below(256) as u8]),
        1 => (1, vec![bytes[at].wrapping_add(1)]),
        2 => (1, varint(NUMBERS[random.below(NUMBERS.len())])),
        _ => (4, FLOATS[random.below(FLOATS.len())].to_le_bytes().into()),
    };
    bytes.splice(at..bytes.len().min(at + removed), added);
}

/// A whole number as snapshots hold it: seven bits to a byte, the lowest first.
fn varint(mut number: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

/// Anyone may come or go, and press anything.
fn any_commands(run: &Run, random: &mut Random) -> Commands {
    let mut commands = Commands::default();
    for seat in run.seats().all() {
        if random.chance(0.7) {
            let command = Command::from_bytes([(); 6].map(|()| random.below(256) as u8));
            commands = commands.with(seat, command.choosing(random.below(4) as u8));
        }
    }
    commands
}

#[test]
fn no_damaged_snapshot_panics_as_it_is_restored_played_or_shown() {
    const CASES: usize = 40;
    for launch in launches() {
        let mut victim = Victim::new(launch);
        let taken = (0..CASES)
            .filter(|seed| victim.try_case(*seed as u64))
            .count();
        assert!(taken > 0, "none was played");
        assert!(taken < CASES, "none was refused");
    }
}

#[test]
fn a_boss_of_a_kind_that_has_no_node_has_no_shape() {
    let rig = Rig::playing("survivors", 1, &[]);

    assert!(!has_shape(rig.graph(), Handle::NONE));
}

#[test]
#[ignore = "`cargo xtask fuzz` runs it"]
fn nor_does_any_with_fresh_seeds() {
    let victims: Vec<_> = launches().into_iter().map(Victim::new).collect();
    let cases = (0..victims.len(), any::<u64>()).no_shrink();
    let victims = RefCell::new(victims);
    with_fresh_seeds("snapshots", &cases, |(place, seed)| {
        let started = Instant::now();
        victims.borrow_mut()[place].try_case(seed);
        prop_assert!(started.elapsed() < PATIENCE, "it took too long");
        Ok(())
    });
}
