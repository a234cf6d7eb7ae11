//! `simulate --host` and `--join`, as real processes around a real relay on the loopback.

use std::{
    fs::{self, File},
    path::Path,
    process::{Child, Command},
};

use serde_json::Value;

use crate::{
    desktop::{Desktop, last_state},
    support::{eventually, executor, run, state, succeeds, wait_until, workplace},
};

/// An executor whose output goes to files that have its name. It is killed when this is dropped.
struct Program<'a> {
    child: Child,
    folder: &'a Path,
    name: &'a str,
}

impl Drop for Program<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl<'a> Program<'a> {
    fn start(folder: &'a Path, name: &'a str, arguments: &str) -> Self {
        let file = |ending| File::create(folder.join(format!("{name}.{ending}"))).unwrap();
        let mut command = executor(folder, arguments);
        command.env("ARCADE_LISTEN", "127.0.0.1");
        command.stdout(file("out")).stderr(file("err"));
        Self {
            child: command.spawn().unwrap(),
            folder,
            name,
        }
    }

    /// A peer that writes a trace and a replay.
    fn peer(folder: &'a Path, name: &'a str, flags: &str) -> Self {
        let files = format!("--trace {name}.trace --every 10 --record {name}.replay");
        let arguments = format!("simulate --data data --name {name} {files} {flags}");
        let _ = fs::remove_file(folder.join(format!("{name}.trace")));
        Self::start(folder, name, &arguments)
    }

    fn read(&self, ending: &str) -> String {
        fs::read_to_string(self.folder.join(format!("{}.{ending}", self.name))).unwrap()
    }

    fn first_line(&self) -> String {
        eventually(|| Some(self.read("out").split_once('\n')?.0.to_owned()))
    }

    fn invitation(&self) -> String {
        let line: Value = serde_json::from_str(&self.first_line()).unwrap();
        line["invitation"].as_str().unwrap().into()
    }

    fn signal(&self, name: &str) {
        run(Command::new("kill").args(["-s", name, &self.child.id().to_string()]));
    }

    /// Waits until its trace shows these seats in play, and gives that tick.
    #[track_caller]
    fn until_seated(&self, seats: &[u64]) -> u64 {
        let trace = self.folder.join(format!("{}.trace", self.name));
        let state = eventually(|| last_state(&trace).filter(|state| seats_in(state) == seats));
        state["tick"].as_u64().unwrap()
    }

    /// Waits for it to succeed, and gives the state that it has printed last.
    #[track_caller]
    fn last_state(&mut self) -> Value {
        let status = eventually(|| self.child.try_wait().unwrap());
        assert!(status.success(), "{}", self.read("err"));
        serde_json::from_str(self.read("out").lines().last().unwrap()).unwrap()
    }

    /// Waits for it to fail, and gives its complaint.
    #[track_caller]
    fn complaint(&mut self) -> String {
        assert!(!eventually(|| self.child.try_wait().unwrap()).success());
        self.read("err")
    }

    fn replayed(&self, flags: &str) -> Value {
        let arguments = format!("replay {}.replay --verify --data data {flags}", self.name);
        state(self.folder, &arguments)
    }
}

fn seats_in(state: &Value) -> Vec<u64> {
    let players = state["players"].as_array().unwrap().iter();
    players.map(|it| it["seat"].as_u64().unwrap()).collect()
}

fn relay(folder: &Path) -> Program<'_> {
    Program::start(folder, "relay", "relay --port 0")
}

#[test]
fn two_peers_and_a_watcher_print_one_state_and_leave_replays_of_it() {
    let workplace = workplace();
    let folder = workplace.path();
    let relay = relay(folder);
    let flags = format!(
        "--host {} --players 2 --game survivors --seed 5 --wave 2 --bot expert --ticks 150",
        relay.first_line()
    );
    let host = Program::peer(folder, "host", &flags);
    let joining = format!("--join {} --ticks 150", host.invitation());
    let watcher = Program::peer(folder, "watcher", &format!("{joining} --watch"));
    let guest = Program::peer(folder, "guest", &format!("{joining} --bot novice"));

    let mut peers = [host, watcher, guest];
    let hosts = peers[0].last_state();
    assert_eq!(hosts["tick"], 150);
    assert_eq!(hosts["seed"], "5");
    assert_eq!(hosts["wave"], 2);
    for peer in &mut peers {
        assert_eq!(peer.last_state(), hosts);
        assert_eq!(peer.replayed(""), hosts);
        assert_eq!(peer.read("err"), "");
    }
}

#[test]
fn with_no_relay_the_host_runs_its_own_and_a_guest_gets_its_pack() {
    let workplace = workplace();
    let folder = workplace.path();
    succeeds(
        folder,
        "export --data data --game rat-rumble --pack arena.rrpack",
    );
    let flags = "--host --pack arena.rrpack --versus --bot expert --ticks 60";
    let mut host = Program::peer(folder, "host", flags);
    let joining = format!("--join {} --bot idle --ticks 60", host.invitation());
    let mut guest = Program::peer(folder, "guest", &joining);

    let hosts = host.last_state();
    assert_eq!(guest.last_state(), hosts);
    assert_eq!(guest.replayed("--pack arena.rrpack"), hosts);
}

#[test]
fn a_stopped_or_killed_peer_comes_back_to_its_seat_and_a_stopped_relay_leaves_replays() {
    let workplace = workplace();
    let folder = workplace.path();
    let relay = relay(folder);
    let flags = format!(
        "--host {} --players 2 --unhurt --bot expert",
        relay.first_line()
    );
    let host = Program::peer(folder, "host", &flags);
    let joining = format!("--join {} --bot expert", host.invitation());
    let guest = Program::peer(folder, "guest", &joining);
    host.until_seated(&[1, 2]);

    guest.signal("STOP");
    host.until_seated(&[1]);
    guest.signal("CONT");
    host.until_seated(&[1, 2]);

    drop(guest);
    host.until_seated(&[1]);
    let guest = Program::peer(folder, "guest", &joining);
    let tick = guest.until_seated(&[1, 2]);
    wait_until(|| host.until_seated(&[1, 2]) >= tick);

    relay.signal("TERM");
    let at_that_tick = format!("--at {tick}");
    let mut states = Vec::new();
    for mut peer in [host, guest] {
        assert_eq!(peer.complaint(), "error: the relay has stopped\n");
        states.push(peer.replayed(&at_that_tick));
    }
    assert_eq!(states[0], states[1]);
}

#[test]
fn what_cannot_work_in_a_room_is_refused_by_name() {
    let workplace = workplace();
    let folder = workplace.path();
    let relay = relay(folder);
    let address = relay.first_line();
    let join = format!(
        "--bot idle --join {address}/{}",
        arcade::net::RoomCode::from_random([7; 12])
    );
    for (flags, cause) in [
        (format!("{join} --seed 3"), "--seed"),
        (format!("{join} --pack a.rrpack"), "--pack"),
        (format!("{join} --watch"), "--watch"),
        (join, "no such room"),
        (format!("--bot idle --host {address} --daily"), "--daily"),
        ("--bot idle --join nonsense".into(), "is no invitation"),
        ("--bot idle --host nonsense".into(), "is no relay's address"),
        (format!("--host {address} --inputs a.json"), "--inputs"),
        (format!("--host {address} --bot idle --ghost a"), "--ghost"),
        (
            format!("--host {address} --bot idle --level no"),
            "unknown level",
        ),
        ("--bot idle --name Ann".into(), "--host"),
    ] {
        let mut peer = Program::start(folder, "peer", &format!("simulate --data data {flags}"));
        let complaint = peer.complaint();
        assert!(complaint.contains(cause), "{flags}: {complaint}");
        assert_eq!(peer.read("out"), "");
    }
}

/// How many of a process's open files are in the kernel's tables of network sockets.
fn network_sockets(process: &Child) -> usize {
    let id = process.id();
    let mut inodes = Vec::new();
    for table in ["tcp", "tcp6", "udp", "udp6", "raw", "raw6"] {
        let text = fs::read_to_string(format!("/proc/{id}/net/{table}")).unwrap_or_default();
        let column = text.lines().filter_map(|it| it.split_whitespace().nth(9));
        inodes.extend(column.map(|inode| format!("socket:[{inode}]")));
    }
    let files = fs::read_dir(format!("/proc/{id}/fd")).unwrap().flatten();
    let targets = files.filter_map(|file| fs::read_link(file.path()).ok());
    targets
        .filter(|target| inodes.contains(&target.display().to_string()))
        .count()
}

#[test]
fn a_game_that_neither_hosts_nor_joins_opens_no_network_socket() {
    let workplace = workplace();
    let folder = workplace.path();
    let host = Program::peer(folder, "host", "--host --bot idle");
    host.until_seated(&[1]);
    assert!(network_sockets(&host.child) > 0);

    let flags = "simulate --data data --unhurt --bot idle --trace alone.trace --every 600";
    let alone = Program::start(folder, "alone", flags);
    alone.until_seated(&[1]);
    assert_eq!(network_sockets(&alone.child), 0);
    drop(alone);

    let desktop = Desktop::start();
    for flags in ["", "--game rat-rumble"] {
        let game = desktop.play(folder, &format!("--data data --save-dir saves {flags}"));
        if !flags.is_empty() {
            game.until(|state| state["tick"].as_u64() > Some(30));
        }
        assert_eq!(network_sockets(&game.process.0), 0);
        game.quit(&desktop);
    }
}
