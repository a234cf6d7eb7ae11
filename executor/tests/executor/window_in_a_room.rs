//! The real window in a room, with a relay on the loopback address.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use serde_json::Value;

use crate::{
    desktop::{Desktop, Game, Process},
    support::{executor, state, workplace},
};

fn first_line(process: &mut Process) -> String {
    let output = BufReader::new(process.0.stdout.as_mut().unwrap());
    output.lines().next().unwrap().unwrap()
}

fn seat(state: &Value, number: u64) -> Option<&Value> {
    let mut players = state["players"].as_array()?.iter();
    players.find(|player| player["seat"] == number)
}

#[test]
fn a_window_joins_a_window_steers_its_own_seat_and_is_away_while_it_is_paused() {
    let desktop = Desktop::of_size(480, 400);
    let hosts = workplace();
    let guests = workplace();
    let mut relay = executor(hosts.path(), "relay --port 0");
    let mut relay = Process(relay.stdout(Stdio::piped()).spawn().unwrap());
    let address = first_line(&mut relay);

    let flags = format!(
        "--host {address} --players 2 --game starter --set Rules.seconds=600 --bot idle \
        --data data --save-dir saves"
    );
    let mut command = executor(hosts.path(), &flags);
    command.env("DISPLAY", &desktop.display);
    let mut host = Game::of(command.stdout(Stdio::piped()), hosts.path());
    let printed: Value = serde_json::from_str(&first_line(&mut host.process)).unwrap();
    let invitation = printed["invitation"].as_str().unwrap();
    let hosts_window = desktop.window("Rat.Rumble.Arcade");
    desktop.xdotool(&format!("windowminimize --sync {hosts_window}"));

    let flags =
        format!("--join {invitation} --name Bo --data data --save-dir saves --record run.replay");
    let guest = desktop.play(guests.path(), &flags);
    let first = guest.until(|state| seat(state, 2).is_some());
    let across = |state: &Value| seat(state, 2).and_then(|it| it["pos"][0].as_f64());
    desktop.xdotool("keydown d");
    host.until(|state| across(state) > across(&first).map(|start| start + 1.0));

    desktop.xdotool("keyup d key Escape");
    let away = host.until(|state| state["player"].is_object() && seat(state, 2).is_none());
    let goes_on = |state: &Value| state["tick"].as_u64() > away["tick"].as_u64().map(|it| it + 30);
    guest.until(goes_on);
    guest.quit(&desktop);

    let replayed = state(guests.path(), "replay run.replay --verify --data data");
    assert!(goes_on(&replayed));
}
