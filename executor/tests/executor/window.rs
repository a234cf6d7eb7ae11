//! The real window, under Xvfb.

use std::{fs, path::Path, process::Command};

use serde_json::Value;

use crate::{
    desktop::{Desktop, Game, last_state},
    support::{checkout, eventually, set_field, state, workplace},
};

fn json(file: &Path) -> Option<Value> {
    serde_json::from_slice(&fs::read(file).ok()?).ok()
}

fn position(state: &Value, axis: usize) -> f64 {
    state["player"]["pos"][axis].as_f64().unwrap()
}

#[test]
fn move_bite_pause_pick_a_skin_quit_and_find_the_skin_kept() {
    let (desktop, folder) = (Desktop::start(), workplace());
    let flags = "--game rat-rumble --data data --save-dir saves --set Player.max_hp=100000 --set Player.bite_cone=360 --set Show.skins.len=3";
    let game = desktop.play(folder.path(), &format!("{flags} --record run.replay"));
    desktop.xdotool("keydown d");
    game.until(|state| position(state, 0) > 1.0);
    desktop.xdotool("keyup d keydown space");
    game.until(|state| state["score"].as_u64() >= Some(10));
    desktop.xdotool("keyup space key Escape");
    let paused = game.until(|state| state["phase"] == "paused");
    desktop.xdotool("key 3");
    eventually(|| json(&folder.path().join("saves/profile.json")));
    game.quit(&desktop);
    assert_eq!(
        state(folder.path(), "replay run.replay --verify --data data")["checksum"],
        paused["checksum"]
    );

    let game = desktop.play(folder.path(), flags);
    assert_eq!(
        [&paused["skin"], &game.until(|_| true)["skin"]],
        ["Blue", "Red"]
    );
    game.quit(&desktop);
}

#[test]
fn keys_go_by_position_any_size_is_survived_and_losing_the_focus_lets_go() {
    let (desktop, folder) = (Desktop::start(), workplace());
    assert!(
        Command::new("setxkbmap")
            .args(["-display", &desktop.display, "fr"])
            .status()
            .unwrap()
            .success()
    );
    fs::write(
        folder.path().join("blocked"),
        "a file where the save folder should be",
    )
    .unwrap();
    let game = desktop.play(
        folder.path(),
        "--game rat-rumble --data data --save-dir blocked/saves --set Waves.first_speed=0",
    );
    let window = desktop.window("Rat.Rumble.Arcade");
    desktop.xdotool(&format!(
        "windowsize {window} 1 1 sleep 0.3 windowsize {window} 640 360"
    ));
    // Z on a French keyboard is where W is on an English one.
    desktop.xdotool("keydown z");
    game.until(|state| position(state, 1) > 0.5);
    desktop.xdotool(&format!("windowminimize --sync {window} keyup z"));
    game.until(|state| state["phase"] == "paused");
    game.until_logged("Replays are not being saved");
    desktop.xdotool(&format!("windowactivate --sync {window} sleep 0.3 key r"));
    let restarted = game.until(|state| state["phase"] == "playing");
    let later = game
        .until(|state| state["tick"].as_u64() > restarted["tick"].as_u64().map(|tick| tick + 20));
    assert_eq!(position(&later, 1), 0.0);
}

#[test]
fn a_signal_ends_a_run_as_a_normal_quit_does() {
    let (desktop, folder) = (Desktop::start(), workplace());
    for signal in ["TERM", "INT"] {
        let game = desktop.play(
            folder.path(),
            &format!("--game crowd-dash --data data --save-dir {signal} --record {signal}.replay"),
        );
        let seen = game.until(|state| state["score"].as_u64() > Some(0));
        game.signal(signal);
        game.ends_well();
        let best =
            json(&folder.path().join(signal).join("profile.json")).unwrap()["bests"]["crowd-dash"]
                ["score"]
                .clone();
        assert!(best.as_u64() >= seen["score"].as_u64());
        for replay in [
            format!("{signal}.replay"),
            format!("{signal}/crowd-dash-best.replay"),
        ] {
            assert_eq!(
                state(
                    folder.path(),
                    &format!("replay {replay} --verify --data data")
                )["score"],
                best
            );
        }
        let end = state(
            folder.path(),
            &format!("replay {signal}.replay --verify --data data"),
        );
        if end["phase"] != "over" {
            let _again = Game::spawn(
                &desktop,
                folder.path(),
                &format!("--game crowd-dash --data data --save-dir {signal}"),
            );
            assert_eq!(
                eventually(|| last_state(&folder.path().join("trace")))["checksum"],
                end["checksum"]
            );
        }
    }
}

#[test]
fn the_window_fits_a_small_screen_and_the_rat_moves_under_alt() {
    let (desktop, folder) = (Desktop::of_size(1024, 600), workplace());
    let game = desktop.play(
        folder.path(),
        "--game rat-rumble --data data --save-dir saves",
    );
    desktop.xdotool("keydown alt keydown d");
    game.until(|state| position(state, 0) > 1.0);
    desktop.xdotool("keyup d keyup alt");
    let geometry = desktop
        .try_xdotool("getactivewindow getwindowgeometry --shell")
        .unwrap();
    let side = |name| {
        geometry
            .lines()
            .find_map(|line| line.strip_prefix(name)?.parse::<u32>().ok())
            .unwrap()
    };
    assert!(
        (800..=1024).contains(&side("WIDTH=")) && (450..600).contains(&side("HEIGHT=")),
        "{geometry}"
    );
    game.quit(&desktop);
}

#[test]
fn the_game_opens_while_the_mouse_is_moving() {
    let (desktop, folder) = (Desktop::start(), workplace());
    let _mouse = desktop.fidget();
    // With fresh memory full of rubbish, a read of it crashes every time.
    let rubbish = [(
        "GLIBC_TUNABLES",
        "glibc.malloc.tcache_count=0:glibc.malloc.perturb=1",
    )];
    for launch in 0..10 {
        let flags = "--game crowd-dash --data data --save-dir saves";
        let mut game = Game::spawn_with(&desktop, folder.path(), flags, &rubbish);
        eventually(|| {
            assert_eq!(game.process.0.try_wait().unwrap(), None, "launch {launch}");
            last_state(&folder.path().join("trace"))
                .filter(|state| state["tick"].as_u64() > Some(0))
        });
    }
}

/// Tiling window managers do this.
#[test]
fn a_launcher_that_is_resized_as_it_opens_is_drawn() {
    let (desktop, folder) = (Desktop::start(), workplace());
    let _game = Game::spawn(&desktop, folder.path(), "--data data --save-dir saves");
    desktop
        .xdotool("search --sync --onlyvisible --name Rat.Rumble.Arcade windowsize 640 360 sleep 2");
    eventually(|| (desktop.colors_on_screen() > 5000).then_some(()));
}

#[test]
fn a_save_in_the_data_folder_is_applied_on_the_same_wave_and_a_broken_one_is_not() {
    let (desktop, folder) = (Desktop::start(), workplace());
    let game = desktop.play(folder.path(), "--override-scene data/rat_rumble/hud.ui --data data --save-dir saves --wave 400 --set Waves.final_speed=0");
    game.until(|state| state["wave"] == 400);
    let player = folder.path().join("data/rat_rumble/player.rgs");
    fs::write(&player, "FTAX:0; cut off in mid-save").unwrap();
    game.until_logged("Still on the old data.");
    game.until_logged("data/rat_rumble/player.rgs: the file is damaged");
    let before = game.until(|state| state["player"]["hp"].as_u64() > Some(7));

    fs::copy(checkout().join("data/rat_rumble/player.rgs"), &player).unwrap();
    set_field(&player, "MaxHp", "u32:7");
    assert_eq!(
        game.until(|state| state["player"]["hp"] == 7)["wave"],
        before["wave"]
    );
}

#[test]
fn killing_the_game_100_times_while_it_saves_always_leaves_a_run_that_continues() {
    let (desktop, folder) = (Desktop::start(), workplace());
    // A wave falls on every other tick, so the game does little but save.
    let (arena, player) = ["arena", "player"]
        .map(|name| folder.path().join(format!("data/rat_rumble/{name}.rgs")))
        .into();
    set_field(&arena, "WaveGap", "f32:0");
    set_field(&arena, "Count", "u32:10000");
    for (field, value) in [
        ("Damage", "u32:9999"),
        ("Cooldown", "f32:0"),
        ("Reach", "f32:99"),
        ("Cone", "f32:360"),
    ] {
        set_field(&player, field, value);
    }
    let launcher = folder.path().join("data/shell/launcher.rgs");
    fs::write(
        &launcher,
        fs::read_to_string(&launcher)
            .unwrap()
            .replace("CountInSeconds<f32:1.5>", "CountInSeconds<f32:0>"),
    )
    .unwrap();
    let saved_wave = || {
        let runs = fs::read_dir(folder.path().join("saves/runs"))
            .into_iter()
            .flatten()
            .flatten();
        let summaries = runs.filter(|file| file.path().extension() == Some("json".as_ref()));
        summaries
            .filter_map(|file| json(&file.path())?["wave"].as_u64())
            .max()
    };
    let mut wave = None;
    for kill in 0..100 {
        let mut game = Game::spawn(
            &desktop,
            folder.path(),
            "--game rat-rumble --data data --save-dir saves",
        );
        let first = eventually(|| last_state(&folder.path().join("trace")));
        assert!(
            kill == 0 || first["phase"] == "paused" && first["wave"].as_u64() >= wave,
            "kill {kill}: {first}"
        );
        eventually(|| {
            desktop.xdotool("keyup space key Return keydown space sleep 0.05");
            (saved_wave() > first["wave"].as_u64()).then_some(())
        });
        std::thread::sleep(std::time::Duration::from_micros(kill * 7919 % 40_000));
        game.process.0.kill().unwrap();
        game.process.0.wait().unwrap();
        desktop.xdotool("keyup space");
        wave = saved_wave();
    }
}
