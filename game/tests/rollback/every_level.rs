//! Every game and example level is rolled back on every tick, while bots play, come and go.

use std::{collections::BTreeMap, sync::LazyLock};

use arcade::{Run, Setup, rules::*};
use ggrs::{Config, GgrsRequest, PredictRepeatLast, SessionBuilder};

use super::{in_a_room, start};
use crate::support::{self, seat};

const TICKS: usize = 540;
/// How far back ggrs goes on each tick.
const DISTANCE: usize = 2;
/// How many ticks late the others' commands come, where they are guessed.
const LAG: usize = 9;
/// They come this many at a time.
const BURST: usize = 3;

/// Each game, versus, and each example level.
fn setups() -> Vec<Setup> {
    let mut setups: Vec<_> = support::all_games().map(Setup::new).collect();
    setups.push(Setup {
        versus: true,
        ..Setup::new("rat-rumble")
    });
    setups.push(support::setup("survivors", 2, 7, &["Rules.free_cards=20"]));
    for game in support::games() {
        let levels = support::library().levels(game).unwrap();
        let examples = levels.into_iter().filter(|it| it.starts_with("examples/"));
        setups.extend(examples.map(|level| Setup {
            level: Some(level),
            ..Setup::new(game)
        }));
    }
    setups.into_iter().map(|it| in_a_room(it, 2)).collect()
}

fn name(setup: &Setup) -> String {
    format!("{} {:?} at wave {}", setup.game, setup.level, setup.wave)
}

/// Two begin, and each is away for a while. A third joins, and a fourth comes and goes.
fn is_present(seat: Seat, tick: usize) -> bool {
    match seat.number() {
        1 => !(420..480).contains(&tick),
        2 => !(150..220).contains(&tick),
        3 => tick >= 260,
        _ => (330..450).contains(&tick),
    }
}

/// What happens in a run that is never rolled back.
struct Truth {
    commands: Vec<Commands>,
    events: Vec<Announced>,
    last_hash: u64,
}

impl Truth {
    fn of(setup: &Setup) -> Self {
        let mut run = start(setup);
        let mut newcomer = run.duplicate();
        let mut bots = Bots::of(&run, Seat::all().map(|it| (it, Skill::Regular)).collect());
        let mut commands = Vec::new();
        let mut events = Vec::new();
        for tick in 0..TICKS {
            let wanted = bots.commands(&run).iter();
            commands.push(wanted.filter(|(seat, _)| is_present(*seat, tick)).collect());
            run.tick(commands[tick]);
            events.extend(run.take_events());
            if tick % 60 == 0 {
                let outcome = newcomer.restore(&run.snapshot().unwrap());
                assert!(outcome.is_ok(), "{} at {tick}: {outcome:?}", name(setup));
            }
        }
        Self {
            commands,
            events,
            last_hash: run.whole_hash().unwrap(),
        }
    }
}

static TRUTHS: LazyLock<Vec<(Setup, Truth)>> = LazyLock::new(|| {
    let with_truth = |setup: Setup| (setup.clone(), Truth::of(&setup));
    setups().into_iter().map(with_truth).collect()
});

/// The two runs of a peer, and all that its view has been given.
struct Machine {
    confirmed: Run,
    predicted: Run,
    events: Vec<Announced>,
}

impl Machine {
    fn new(setup: &Setup) -> Self {
        let confirmed = start(setup);
        Self {
            predicted: confirmed.duplicate(),
            confirmed,
            events: Vec::new(),
        }
    }

    fn confirm_up_to(&mut self, tick: usize, truth: &Truth) {
        for commands in &truth.commands[self.confirmed.ticks() as usize..tick] {
            self.confirmed.tick(*commands);
            self.predicted.confirm(&self.confirmed);
            self.events.extend(self.predicted.take_events());
        }
    }

    fn predict(&mut self, commands: Commands) {
        self.predicted.predict(commands);
        self.events.extend(self.predicted.take_events());
    }
}

struct Rollback;

impl Config for Rollback {
    type Input = Option<[u8; 6]>;
    type InputPredictor = PredictRepeatLast;
    /// The place of a checkpoint among the test's own.
    type State = usize;
    type Address = ();
}

fn in_words(events: &[Announced]) -> Vec<String> {
    let mut words: Vec<_> = events.iter().map(|it| format!("{it:?}")).collect();
    words.sort();
    words
}

#[test]
fn each_level_has_the_same_whole_state_and_events_when_ggrs_rolls_it_back_on_every_tick() {
    for (setup, truth) in &*TRUTHS {
        let mut machine = Machine::new(setup);
        let mut checkpoints = [(); DISTANCE + 2].map(|()| machine.confirmed.duplicate());
        let builder = SessionBuilder::<Rollback>::new().with_check_distance(DISTANCE);
        let builder = builder.with_num_players(Seat::COUNT).unwrap();
        let mut session = builder.start_synctest_session().unwrap();

        for commands in &truth.commands {
            for seat in Seat::all() {
                let is_there = commands.seats().has(seat);
                let input = is_there.then(|| commands.of(seat).to_bytes());
                session.add_local_input(seat.index(), input).unwrap();
            }
            let requests = session.advance_frame();
            for request in requests.unwrap_or_else(|error| panic!("{}: {error}", name(setup))) {
                match request {
                    GgrsRequest::SaveGameState { cell, frame } => {
                        let place = frame as usize % checkpoints.len();
                        checkpoints[place].copy_from(&machine.predicted).unwrap();
                        let hash = machine.predicted.whole_hash().unwrap();
                        cell.save(frame, Some(place), Some(hash.into()));
                    }
                    GgrsRequest::LoadGameState { cell, frame } => {
                        machine.confirm_up_to(frame as usize, truth);
                        let checkpoint = &checkpoints[cell.load().unwrap()];
                        machine.predicted.copy_from(checkpoint).unwrap();
                    }
                    GgrsRequest::AdvanceFrame { inputs } => {
                        let given = Seat::all().zip(inputs).filter_map(|(seat, (input, _))| {
                            Some((seat, Command::from_bytes(input?)))
                        });
                        machine.predict(given.collect());
                    }
                }
            }
        }
        machine.confirm_up_to(TICKS, truth);

        let last_hash = machine.predicted.whole_hash().unwrap();
        assert_eq!(last_hash, truth.last_hash, "{}", name(setup));
        assert!(!truth.events.is_empty(), "{}", name(setup));
        let is_each_heard_once = in_words(&machine.events) == in_words(&truth.events);
        assert!(is_each_heard_once, "{}", name(setup));
    }
}

/// How many events there are of each variant, for each seat.
fn counted(events: &[Announced]) -> BTreeMap<(String, Option<Seat>), usize> {
    let mut counts = BTreeMap::new();
    for announced in events {
        let words = format!("{announced:?}");
        let (_, event) = words.split_once("event: ").unwrap();
        let variant = event
            .chars()
            .take_while(char::is_ascii_alphabetic)
            .collect();
        *counts.entry((variant, announced.seat)).or_default() += 1;
    }
    counts
}

/// The first seat's own command, and the others' as they were last known.
fn guess(truth: &Truth, known: usize, tick: usize) -> Commands {
    let last = truth.commands[known.saturating_sub(1)].iter();
    let others = last.filter(|(other, _)| *other != seat(1));
    let others = others.map(|(other, command)| (other, command.choosing(0)));
    let own = truth.commands[tick]
        .iter()
        .filter(|(own, _)| *own == seat(1));
    own.chain(others).collect()
}

#[test]
fn wrong_guesses_leave_no_mark_on_the_state_and_lose_no_event() {
    for (setup, truth) in &*TRUTHS {
        let mut machine = Machine::new(setup);
        let mut wrong_guesses = 0;
        for now in (LAG..TICKS).step_by(BURST) {
            let known = now - LAG;
            machine.confirm_up_to(known, truth);
            machine.predicted.copy_from(&machine.confirmed).unwrap();
            for tick in known..now {
                machine.predict(guess(truth, known, tick));
            }
            wrong_guesses += usize::from(guess(truth, known, now) != truth.commands[now]);
        }
        assert!(wrong_guesses > 0, "{}", name(setup));

        // With the right commands, the run that has guessed so often goes just where the other does.
        machine.predicted.copy_from(&machine.confirmed).unwrap();
        for commands in &truth.commands[machine.confirmed.ticks() as usize..] {
            machine.predict(*commands);
        }
        machine.confirm_up_to(TICKS, truth);
        let last_hash = machine.predicted.whole_hash().unwrap();
        assert_eq!(last_hash, truth.last_hash, "{}", name(setup));

        let heard = counted(&machine.events);
        for (kind, count) in counted(&truth.events) {
            let is_none_lost = heard.get(&kind) >= Some(&count);
            assert!(is_none_lost, "{}: {kind:?}", name(setup));
        }
        // Each tick has been played three times. Only what a guess has made up can be heard besides.
        let heard = machine.events.len();
        let real = truth.events.len();
        assert!(
            heard <= real + real / 5 + 5,
            "{}: {heard} for {real}",
            name(setup)
        );
    }
}
