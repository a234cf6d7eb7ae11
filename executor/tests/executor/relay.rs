//! `executor relay`, as a server's keeper runs it.

use std::{
    io::{BufRead, BufReader, Read},
    net::{TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    time::Instant,
};

use arcade::net::{Client, DesktopDialer, Ending, Introduction, Refusal, Status};

use crate::support::{executor, executor_path, run, wait_until};

struct Relay {
    process: Child,
    address: String,
}

impl Relay {
    fn start(command: &mut Command) -> Self {
        let mut process = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        Self {
            process,
            address: line.trim_end().into(),
        }
    }

    fn open_room(&self) -> Client {
        let mut client = Client::open(
            Box::new(DesktopDialer),
            &self.address,
            Introduction::default(),
        );
        assert_eq!(next_status(&mut client), Status::Connected);
        client
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn next_status(client: &mut Client) -> Status {
    let started = Instant::now();
    let before = client.status().clone();
    wait_until(|| {
        client.poll(started.elapsed());
        *client.status() != before
    });
    client.status().clone()
}

#[test]
fn it_needs_no_data_logs_nothing_and_tells_its_peers_when_a_signal_stops_it() {
    for signal in ["-INT", "-TERM"] {
        let folder = tempfile::tempdir().unwrap();
        let mut relay = Relay::start(&mut executor(folder.path(), "relay --port 0 --data none"));
        assert!(relay.address.starts_with("ws://127.0.0.1:"));
        let mut client = relay.open_room();

        run(Command::new("sh")
            .arg("-c")
            .arg(format!("kill {signal} {}", relay.process.id())));
        assert!(relay.process.wait().unwrap().success());
        assert_eq!(
            next_status(&mut client),
            Status::Ended(Ending::Refused(Refusal::Stopping))
        );
        let mut log = String::new();
        relay
            .process
            .stderr
            .take()
            .unwrap()
            .read_to_string(&mut log)
            .unwrap();
        assert_eq!(log, "");
    }
}

#[test]
fn silent_connections_that_use_up_its_open_files_keep_no_player_out() {
    let script = "ulimit -n 40 && exec \"$0\" relay --port 0";
    let relay = Relay::start(Command::new("sh").args(["-c", script]).arg(executor_path()));
    let address = relay.address.trim_start_matches("ws://");
    let _silent: Vec<_> = (0..100)
        .map(|_| TcpStream::connect(address).unwrap())
        .collect();
    relay.open_room();
}

#[test]
fn a_port_that_is_taken_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    let arguments = format!("relay --port {}", address.port());
    let output = executor(&std::env::temp_dir(), &arguments)
        .output()
        .unwrap();
    assert!(!output.status.success());
    assert!(
        String::from_utf8_lossy(&output.stderr).contains(&format!("cannot listen at {address}"))
    );
}
