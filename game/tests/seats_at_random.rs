//! In every game and example level, seats join, leave, fall and are revived at random ticks.

use arcade::{
    Replay, Run, Setup, Snapshot,
    internals::sim::{Attachments, Tape, UrlGhost},
    rules::*,
};

use crate::support;

const SEEDS: [u64; 2] = [1, 2];
const TICKS: usize = 1900;
/// In each tick, the chance that a seat is taken or left, and that a player lets go or takes hold again.
const SEAT_CHANGES: f32 = 0.012;
const GRIP_CHANGES: f32 = 0.01;
/// No game waits longer than this between rounds, for a bot to choose, or with everyone down.
const LONGEST_WAIT_SECONDS: f32 = 8.0;

/// Changes to fields that make players fall soon, and come back soon.
fn fragile(game: &str) -> &'static [&'static str] {
    match game {
        "crowd-dash" => &["Rules.heart_interval=1", "Rules.together_heart_delay=0"],
        "survivors" => &["Player.max_hp=5", "Rules.together_down_seconds=1"],
        "rat-rumble" => &[
            "Player.max_hp=8",
            "Rules.together_revive_seconds=0.2",
            "Rules.together_revive_distance=30",
        ],
        _ => &[],
    }
}

fn setups(game: &str) -> Vec<Setup> {
    let mut setups = Vec::new();
    for level in support::library().levels(game).unwrap() {
        for seed in SEEDS {
            setups.push(Setup {
                level: Some(level.clone()),
                players: 1 + 2 * (seed as usize % 2),
                ..support::setup(game, seed, 1, fragile(game))
            });
        }
    }
    setups
}

/// What has happened to the seats, over any number of runs.
#[derive(Debug, Default)]
struct Tally {
    joins: u32,
    leaves: u32,
    falls: u32,
    revives: u32,
}

impl Tally {
    fn add(&mut self, before: &arcade::State, after: &arcade::State) {
        let hp_in = |state: &arcade::State, seat| {
            let player = state.players.iter().find(|player| player.seat == seat)?;
            player.actor.hp
        };
        for seat in Seat::all() {
            match (hp_in(before, seat), hp_in(after, seat)) {
                (None, Some(_)) => self.joins += 1,
                (Some(_), None) => self.leaves += 1,
                (Some(1..), Some(0)) => self.falls += 1,
                (Some(0), Some(1..)) => self.revives += 1,
                _ => {}
            }
        }
    }
}

/// Bots that come and go. One that has let go of its controls still takes cards, and so soon falls.
struct Visitors {
    bots: Bots,
    let_go: SeatSet,
    random: Random,
}

impl Visitors {
    fn commands(&mut self, run: &Run) -> Commands {
        let seat = Seat::at(self.random.below(Seat::COUNT)).unwrap();
        // Versus rightly waits for as long as one player has no rival.
        let fewest = if run.setup.versus { 2 } else { 1 };
        if self.random.chance(SEAT_CHANGES) {
            if !self.bots.seats().has(seat) {
                self.bots.add(run, seat, Skill::Regular);
            } else if self.bots.seats().len() > fewest {
                self.bots.remove(seat);
            }
        }
        if self.random.chance(GRIP_CHANGES) {
            let is_first = self.let_go.is_empty();
            self.let_go = SeatSet::from_iter(is_first.then_some(seat));
        }

        let mut commands = self.bots.commands(run);
        for (seat, command) in commands.iter().filter(|(seat, _)| self.let_go.has(*seat)) {
            commands = commands.with(seat, Command::default().choosing(command.choice()));
        }
        commands
    }
}

/// A run that has been played so, with all that was kept of it.
struct Played {
    run: Run,
    replay: Replay,
    tape: Tape,
    /// One from a random tick, and the commands since.
    snapshot: Snapshot,
    commands_since: Vec<Commands>,
}

fn play(setup: &Setup, tally: &mut Tally) -> Played {
    let run = Run::new(support::library(), setup).unwrap();
    let mut visitors = Visitors {
        bots: Bots::everywhere(&run, Skill::Regular),
        let_go: SeatSet::default(),
        random: Random::new(setup.seed, 0),
    };
    let mut played = Played {
        replay: Replay::of(&run),
        tape: Tape::default(),
        snapshot: run.snapshot().unwrap(),
        commands_since: Vec::new(),
        run,
    };

    let mut before = played.run.state();
    let mut ticks_waited = 0;
    for tick in 1..=TICKS {
        let run = &mut played.run;
        let commands = visitors.commands(run);
        run.tick(commands);
        played.replay.record(commands, run);
        played.tape.catch_up(&played.replay).unwrap();
        played.commands_since.push(commands);
        if run.is_over() {
            break;
        }
        // Each tick so far is as likely as any other to be the one that is kept.
        if visitors.random.below(tick) == 0 {
            played.snapshot = run.snapshot().unwrap();
            played.commands_since.clear();
        }

        let state = run.state();
        assert_eq!(run.seats().taken(), commands.seats(), "{setup:?} at {tick}");
        assert_eq!(
            state.players.len(),
            commands.seats().len(),
            "{setup:?} at {tick}"
        );
        let is_anyone_up = state.report.players().any(|player| player.hp != Some(0));
        let is_in_play = state.phase == Phase::Playing && is_anyone_up;
        ticks_waited = if is_in_play { 0 } else { ticks_waited + 1 };
        assert!(
            ticks_waited < ticks(LONGEST_WAIT_SECONDS),
            "{setup:?} stalls at {tick}"
        );

        tally.add(&before, &state);
        before = state;
    }
    played
}

fn assert_snapshot_restores(played: &Played) {
    let setup = &played.run.setup;
    let mut run = Run::new(support::library(), setup).unwrap();
    run.restore(&played.snapshot).unwrap();
    for commands in &played.commands_since {
        run.tick(*commands);
    }
    assert!(
        run.snapshot().unwrap() == played.run.snapshot().unwrap(),
        "{setup:?}"
    );
}

/// The run's replay as a file, as a saved run, and as a link if it fits one.
fn stored_forms(played: &mut Played) -> Vec<Replay> {
    let Played {
        run, replay, tape, ..
    } = played;
    let sealed = replay.sealed(run, false);
    let saved = tape.file(replay, run, false, Attachments::default());
    let mut forms = vec![
        Replay::decode(&sealed.to_bytes().unwrap()).unwrap(),
        Replay::decode(&saved.unwrap()).unwrap(),
    ];
    if let Some(link) = UrlGhost::encode(&sealed, usize::MAX, support::library()).unwrap() {
        forms.push(UrlGhost::decode(&link, support::library()).unwrap());
    }
    forms
}

fn assert_replay_verifies(played: &mut Played) {
    let forms = stored_forms(played);
    let setup = &played.run.setup;
    for form in &forms {
        assert_eq!(form.fingerprint(), forms[0].fingerprint(), "{setup:?}");
    }

    // The forms have the same commands, so each run plays just one of them.
    let form = forms[setup.seed as usize % forms.len()].clone();
    let (mut run, playback) = form.open(support::library()).unwrap();
    playback.finish(&mut run).unwrap();
    assert_eq!(run.state().players, played.run.state().players, "{setup:?}");
}

fn hold_for(setups: Vec<Setup>) -> Tally {
    let mut tally = Tally::default();
    for setup in setups {
        let mut played = play(&setup, &mut tally);
        assert_snapshot_restores(&played);
        assert_replay_verifies(&mut played);
    }
    assert!(tally.joins > 0 && tally.leaves > 0, "{tally:?}");
    tally
}

#[test]
fn no_game_stalls_and_its_snapshots_restore_and_its_replays_verify() {
    for game in support::all_games() {
        let tally = hold_for(setups(game));
        // In the starter, and in a game that has just been copied from it, nobody falls.
        if !fragile(game).is_empty() {
            assert!(tally.falls > 0 && tally.revives > 0, "{game}: {tally:?}");
        }
    }
}

#[test]
fn versus_never_stalls_and_its_snapshots_restore_and_its_replays_verify() {
    let versus = |seed| Setup {
        players: 2,
        versus: true,
        ..support::setup("rat-rumble", seed, 1, &[])
    };
    hold_for(SEEDS.map(versus).into());
}
