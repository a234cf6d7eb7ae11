//! Several whole arcades and a relay, on a made-up network with a made-up clock.

use std::time::Duration;

use arcade::{
    DataFiles, Launch, Replay, RoomLaunch, State,
    internals::{
        app::room::{self, Network, Room, RoomStage},
        saves::Record,
        sim::{Level, TICK_SECONDS},
    },
    net::{Conditions, Dialer, Line, Loopback},
};

use super::{Memory, Rig};

struct OnLine(Line);

impl Network for OnLine {
    fn dialer(&self) -> Box<dyn Dialer> {
        Box::new(self.0.clone())
    }
}

/// The first of them is the host.
pub struct Friends {
    pub network: Loopback,
    pub rigs: Vec<Rig>,
    pub lines: Vec<Line>,
    conditions: Conditions,
}

impl std::ops::Index<usize> for Friends {
    type Output = Rig;

    fn index(&self, place: usize) -> &Rig {
        &self.rigs[place]
    }
}

impl std::ops::IndexMut<usize> for Friends {
    fn index_mut(&mut self, place: usize) -> &mut Rig {
        &mut self.rigs[place]
    }
}

impl Friends {
    /// Nobody yet, on lines with this round trip. One of 100 ms or more has jitter and loss too.
    pub fn on_lines_of(milliseconds: u64) -> Self {
        let is_poor = milliseconds >= 100;
        Self {
            network: Loopback::new(1),
            rigs: Vec::new(),
            lines: Vec::new(),
            conditions: Conditions {
                round_trip: Duration::from_millis(milliseconds),
                jitter: Duration::from_millis(if is_poor { 30 } else { 0 }),
                loss: if is_poor { 0.02 } else { 0.0 },
                ..Conditions::default()
            },
        }
    }

    /// So many machines, in a match of this game with the host's `--set` values.
    pub fn playing(game: &str, count: usize, milliseconds: u64, sets: &[&str]) -> Self {
        let mut friends = Self::on_lines_of(milliseconds);
        friends.host(Rig::launcher(&Memory::default()));
        friends.choose(game, None, false);
        let launch = &mut friends[0].arcade.runs.launch;
        launch.sets = sets.iter().map(ToString::to_string).collect();
        launch.seed = (!sets.is_empty()).then_some(1);
        for _ in 1..count {
            friends.join(Rig::launcher(&Memory::default()), false);
        }
        friends.start();
        friends
    }

    /// Gives a machine a line, and its place among the friends.
    pub fn plug_in(&mut self, mut rig: Rig) -> usize {
        let line = self.network.line(self.conditions);
        rig.arcade.services.rooms.network = Box::new(OnLine(line.clone()));
        self.lines.push(line);
        self.rigs.push(rig);
        self.rigs.len() - 1
    }

    /// Opens a machine as the command line does.
    pub fn launch(&mut self, files: DataFiles, room: RoomLaunch, launch: Launch) -> usize {
        let line = self.network.line(self.conditions);
        let launch = Launch {
            room: Some(room),
            ..launch
        };
        let network = Box::new(OnLine(line.clone()));
        self.lines.push(line);
        let rig = Rig::on_network(files, Memory::default(), launch, network);
        self.rigs.push(rig);
        self.until_in_room(self.rigs.len() - 1)
    }

    pub fn host(&mut self, rig: Rig) {
        let place = self.plug_in(rig);
        let arcade = &mut self[place].arcade;
        let relay = Some(Loopback::ADDRESS);
        room::host(relay, "Host", &mut arcade.runs, &mut arcade.services);
        self.until_in_room(place);
    }

    /// Its name is `Guest` and its place.
    pub fn join(&mut self, rig: Rig, is_watching: bool) -> usize {
        let name = format!("Guest {}", self.rigs.len());
        self.join_as(&name, rig, is_watching)
    }

    pub fn join_as(&mut self, name: &str, rig: Rig, is_watching: bool) -> usize {
        let invitation = self[0].room().invitation.clone().unwrap();
        let place = self.plug_in(rig);
        let arcade = &mut self[place].arcade;
        room::join(
            &invitation,
            name,
            is_watching,
            &mut arcade.runs,
            &mut arcade.services,
        );
        self.until_in_room(place)
    }

    fn until_in_room(&mut self, place: usize) -> usize {
        self.until(|friends| !friends[place].room().members.is_empty());
        self.frames(30);
        place
    }

    pub fn choose(&mut self, game: &str, level: Option<&str>, versus: bool) {
        let arcade = &mut self[0].arcade;
        let level = Level::named(&arcade.services.library, game, level).unwrap();
        room::choose(&level, versus, &mut arcade.runs, &mut arcade.services);
    }

    /// Has the host start, and waits until all are playing.
    pub fn start(&mut self) {
        let arcade = &mut self[0].arcade;
        room::start(&mut arcade.runs, &mut arcade.services).unwrap();
        self.until_playing();
    }

    pub fn until_playing(&mut self) {
        self.until(|friends| friends.rigs.iter().all(Rig::is_playing_in_room));
        self.frames(60);
    }

    pub fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.network.advance(Duration::from_secs_f32(TICK_SECONDS));
            for rig in &mut self.rigs {
                rig.frames(1);
            }
        }
    }

    /// Fails after two minutes of made-up time.
    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..120 * 60 {
            if is_done(self) {
                return;
            }
            self.frames(1);
        }
        panic!("it never happened");
    }

    /// Plays on for a moment, and fails unless all then have one confirmed state, and a replay that leads to it.
    #[track_caller]
    pub fn assert_agree(&mut self) -> State {
        let furthest = self.rigs.iter().map(Rig::confirmed_tick).max().unwrap();
        for rig in &mut self.rigs {
            rig.arcade.services.rooms.last_tick = Some(furthest + 30);
        }
        self.until(|friends| {
            let mut rigs = friends.rigs.iter();
            rigs.all(|rig| rig.arcade.services.rooms.kept.is_some())
        });

        let state = self[0].state();
        for rig in &mut self.rigs {
            assert_eq!(rig.state(), state);
            let rooms = &mut rig.arcade.services.rooms;
            rooms.last_tick = None;
            let (_, file) = rooms.kept.take().unwrap();
            assert_eq!(rig.verify(&file).checksum, state.checksum);
        }
        state
    }
}

impl Rig {
    #[track_caller]
    pub fn room(&self) -> &Room {
        let rooms = &self.arcade.services.rooms;
        let room = rooms.room.as_ref();
        room.unwrap_or_else(|| panic!("it is in no room: {:?}", rooms.fault))
    }

    pub fn is_playing_in_room(&self) -> bool {
        self.room().stage == RoomStage::Playing && self.confirmed_tick() > 0
    }

    pub fn confirmed_tick(&self) -> u64 {
        self.arcade.runs.confirmed().map_or(0, |run| run.ticks())
    }

    /// Plays a replay's file through on this machine's data, and gives its last state.
    #[track_caller]
    pub fn verify(&self, file: &[u8]) -> State {
        let replay = Replay::decode(file).unwrap();
        let (mut run, playback) = replay.open(&self.arcade.services.library).unwrap();
        playback.finish(&mut run).unwrap();
        run.state()
    }

    #[track_caller]
    pub fn assert_verifies(&self, record: &Record) {
        let file = self.storage.file(&record.file_name()).unwrap();
        assert_eq!(self.verify(&file).tick, record.tick);
    }
}
