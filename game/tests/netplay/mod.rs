//! Whole peers with no window, in one room of a made-up network.

mod cards;
mod coming_and_going;
mod fuzz;
mod handovers;
mod playing;

use std::time::Duration;

use arcade::{
    Library, Replay, Run, Setup,
    net::{Client, Conditions, Introduction, Invitation, Line, Loopback},
    netplay::{Activity, News, Peer, Step},
    rules::*,
};

use crate::support;

const FRAME: Duration = Duration::from_micros(16_667);
const GOOD_LINE: Conditions = Conditions {
    round_trip: Duration::from_millis(30),
    jitter: Duration::ZERO,
    loss: 0.0,
    bytes_a_second: None,
};
const BAD_LINE: Conditions = Conditions {
    round_trip: Duration::from_millis(150),
    jitter: Duration::from_millis(30),
    loss: 0.02,
    bytes_a_second: None,
};
const PATIENCE: u32 = 120;

/// The set-up of a room's run, which nobody can lose.
fn setup(game: &str, players: usize) -> Setup {
    Setup {
        players,
        unhurt_for: Setup::ALWAYS - 1,
        waits_for_away: Setup::USUAL_WAIT,
        ..Setup::new(game)
    }
}

fn guest(name: &str, seats: u8) -> Introduction {
    Introduction {
        version: "1".into(),
        name: name.into(),
        seats,
        ticket: None,
    }
}

/// A peer with its owner, who notes all that the peer says.
struct Machine {
    peer: Peer,
    line: Line,
    library: Library,
    shown: Option<Run>,
    bots: Bots,
    /// What its seats do in place of the expert's play.
    held: Option<Command>,
    is_frozen: bool,
    /// Each tick of the present match that was confirmed to it, with its commands.
    confirmed: Vec<(u64, Commands)>,
    asked_at: Option<u64>,
    jumps: usize,
    ended: Vec<Run>,
    /// Its own side of each difference, as a replay's file.
    differences: Vec<Vec<u8>>,
    failures: Vec<String>,
}

impl Machine {
    fn new(client: Client, line: Line) -> Self {
        Self {
            peer: Peer::new(client),
            line,
            library: support::library().clone(),
            shown: None,
            bots: Bots::default(),
            held: None,
            is_frozen: false,
            confirmed: Vec::new(),
            asked_at: None,
            jumps: 0,
            ended: Vec::new(),
            differences: Vec::new(),
            failures: Vec::new(),
        }
    }

    fn frame(&mut self, now: Duration) {
        let mut open_pack = |file: &[u8]| Library::of_pack(file, &crate::REGISTRY);
        self.peer.poll(now, &self.library, &mut open_pack);
        while let Some(news) = self.peer.take_news() {
            self.hear(news);
        }
        let Some(mut shown) = self.shown.take() else {
            return;
        };
        while let Some(step) = self.peer.step(&mut shown) {
            match step {
                Step::WantsCommands => self.answer(&shown),
                Step::Confirmed(commands) => self.confirmed.push((self.tick(), commands)),
                Step::Corrected | Step::Predicted => self.assert_nothing_weighty_is_guessed(&shown),
            }
        }
        self.shown = Some(shown);
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Began => {
                self.shown = Some(self.run().duplicate());
                self.bots = Bots::default();
                self.confirmed.clear();
                self.asked_at = None;
            }
            News::Jumped => self.jumps += 1,
            News::Ended(run) => self.ended.push(*run),
            News::Differed { run, replay } => {
                self.differences.push(replay.encode(&run, false).unwrap());
            }
            News::Failed(error) => self.failures.push(format!("{error:#}")),
        }
    }

    fn answer(&mut self, shown: &Run) {
        assert!(self.asked_at < Some(shown.ticks()), "asked twice in a tick");
        self.asked_at = Some(shown.ticks());
        let seats = self.peer.seats();
        for seat in seats.iter() {
            if !self.bots.seats().has(seat) {
                self.bots.add(shown, seat, Skill::Expert);
            }
        }
        let commands = match self.held {
            // As a person does, it chooses only while it sees cards.
            Some(command) if shown.rules().chooser().is_none() => {
                let command = command.choosing(0);
                seats.iter().map(|seat| (seat, command)).collect()
            }
            Some(command) => seats.iter().map(|seat| (seat, command)).collect(),
            None => self.bots.commands(shown),
        };
        self.peer.give(commands);
    }

    fn assert_nothing_weighty_is_guessed(&self, shown: &Run) {
        if matches!(shown.progress().phase, Phase::Choosing | Phase::Over) {
            assert_eq!(shown.ticks(), self.tick(), "cards or the end, on a guess");
        }
    }

    /// The confirmed run.
    fn run(&self) -> &Run {
        self.peer.confirmed().expect("it has no run")
    }

    fn tick(&self) -> u64 {
        self.peer.confirmed().map_or(0, Run::ticks)
    }

    fn replay_file(&self) -> Vec<u8> {
        let replay = self.peer.replay().unwrap();
        replay.encode(self.run(), false).unwrap()
    }
}

/// The first machine is the one that has opened it, until that one leaves.
struct Room {
    network: Loopback,
    invitation: Invitation,
    conditions: Conditions,
    machines: Vec<Machine>,
}

impl Room {
    /// A lobby with a machine for each of these numbers of seats.
    fn open(conditions: Conditions, seats: &[u8]) -> Self {
        Self::on(Loopback::new(1), conditions, seats)
    }

    fn on(network: Loopback, conditions: Conditions, seats: &[u8]) -> Self {
        let line = network.line(conditions);
        let dialer = Box::new(line.clone());
        let mut client = Client::open(dialer, Loopback::ADDRESS, guest("host", seats[0]));
        while client.roster().members.is_empty() {
            network.advance(FRAME);
            client.poll(network.now());
        }
        let mut room = Self {
            network,
            invitation: client.invitation().unwrap(),
            conditions,
            machines: vec![Machine::new(client, line)],
        };
        for (place, seats) in seats.iter().enumerate().skip(1) {
            room.join(guest(&format!("guest {place}"), *seats));
            room.until(|room| room.machines[0].peer.client().roster().members.len() > place);
        }
        room
    }

    /// A room in which a machine for each player has played a second of this run.
    fn playing(setup: &Setup, conditions: Conditions) -> Self {
        let mut room = Self::open(conditions, &vec![1; setup.players]);
        room.begin(setup);
        room.play(60);
        room
    }

    fn join(&mut self, who: Introduction) -> &mut Machine {
        let line = self.network.line(self.conditions);
        let client = Client::join(Box::new(line.clone()), &self.invitation, who);
        self.machines.push(Machine::new(client, line));
        self.machines.last_mut().unwrap()
    }

    /// Has the first machine begin a match, and waits until it has.
    fn begin(&mut self, setup: &Setup) {
        let run = Run::new(&self.machines[0].library, setup).unwrap();
        self.begin_with(&run, &Replay::of(&run), None);
    }

    fn begin_with(&mut self, run: &Run, replay: &Replay, pack: Option<Vec<u8>>) {
        let host = &mut self.machines[0].peer;
        let before = host.client().match_number();
        host.begin(run, replay, pack, PATIENCE).unwrap();
        self.until(|room| room.machines[0].peer.client().match_number() > before);
    }

    fn frame(&mut self) {
        self.network.advance(FRAME);
        for machine in self.machines.iter_mut().filter(|it| !it.is_frozen) {
            machine.frame(self.network.now());
        }
    }

    fn wait(&mut self, seconds: u32) {
        for _ in 0..seconds * 60 {
            self.frame();
        }
    }

    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..120 * 60 {
            if is_done(self) {
                return;
            }
            self.frame();
        }
        let standing = |it: &Machine| (it.tick(), it.peer.activity(), it.failures.clone());
        let machines: Vec<_> = self.machines.iter().map(standing).collect();
        panic!("it never happened: {machines:?}");
    }

    /// Goes on until the first machine has confirmed this many more ticks.
    #[track_caller]
    fn play(&mut self, ticks: u64) {
        let last = self.machines[0].tick() + ticks;
        self.until(|room| room.machines[0].tick() >= last);
    }

    #[track_caller]
    fn until_all_play(&mut self) {
        let plays = |machine: &Machine| machine.peer.activity() == Activity::Playing;
        self.until(|room| room.machines.iter().all(plays));
    }

    /// Has every machine stop a little further on, or at the run's end.
    #[track_caller]
    fn stop(&mut self) {
        let last = self.machines.iter().map(Machine::tick).max().unwrap() + 70;
        for machine in &mut self.machines {
            machine.peer.stop_at(last);
        }
        let has_stopped = |run: &Run| run.ticks() == last || run.is_over();
        let is_done = |machine: &Machine| machine.peer.confirmed().is_some_and(has_stopped);
        self.until(|room| room.machines.iter().all(is_done));
    }

    /// Stops the match, and fails unless all have come to one state with no difference on the way.
    #[track_caller]
    fn assert_all_agree(&mut self) {
        self.stop();
        let whole_state = self.machines[0].run().snapshot().unwrap();
        for machine in &self.machines {
            assert!(machine.run().snapshot().unwrap() == whole_state);
            assert_eq!(machine.differences.len(), 0);
        }
        self.assert_replays_agree();
    }

    /// Fails unless each machine's replay verifies on the shipped data, and ends as the first's run stands.
    #[track_caller]
    fn assert_replays_agree(&self) {
        let checksum = self.machines[0].run().state().checksum;
        for machine in &self.machines {
            assert_eq!(machine.failures, [""; 0]);
            let replayed = played_back(&machine.replay_file()).unwrap();
            assert_eq!(replayed.state().checksum, checksum);
        }
    }
}

fn played_back(file: &[u8]) -> Result<Run> {
    let (mut run, playback) = Replay::decode(file)?.open(support::library())?;
    playback.finish(&mut run)?;
    Ok(run)
}
