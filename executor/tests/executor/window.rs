//! The real window, under Xvfb.

use std::{fs, path::Path, process::Command};

use serde_json::Value;

use crate::{
    desktop::{Desktop, Game, last_state},
    history,
    support::{checkout, eventually, run, set_field, state, wait_until, workplace},
};

fn json(file: &Path) -> Option<Value> {
    serde_json::from_slice(&fs::read(file).ok()?).ok()
}

fn position(state: &Value, axis: usize) -> f64 {
    state["player"]["pos"][axis].as_f64().unwrap()
}

fn tick(state: &Value) -> u64 {
    state["tick"].as_u64().unwrap()
}

/// The state in which a replay ends.
fn verified(folder: &Path, replay: &str) -> Value {
    state(folder, &format!("replay {replay} --verify --data data"))
}

#[test]
fn move_bite_pause_pick_a_skin_quit_and_find_the_skin_kept() {
    let desktop = Desktop::start();
    let folder = workplace();
    let flags = "--game rat-rumble --data data --save-dir saves \
        --set Player.max_hp=100000 --set Player.bite_cone=360 --set Show.skins.len=3";
    let game = desktop.play(folder.path(), &format!("{flags} --record run.replay"));
    desktop.xdotool("keydown d");
    game.until(|state| position(state, 0) > 1.0);
    desktop.xdotool("keyup d keydown space");
    game.until(|state| state["score"].as_u64() >= Some(10));
    desktop.xdotool("keyup space key Escape");
    let paused = game.until(|state| state["phase"] == "paused");
    assert_eq!(paused["skin"], "Blue");

    desktop.xdotool("key 3");
    eventually(|| json(&folder.path().join("saves/profile.json")));
    game.quit(&desktop);
    let replayed = verified(folder.path(), "run.replay");
    assert_eq!(replayed["checksum"], paused["checksum"]);

    let game = desktop.play(folder.path(), flags);
    assert_eq!(game.until(|_| true)["skin"], "Red");
    game.quit(&desktop);
}

#[test]
fn keys_go_by_position_any_size_is_survived_and_losing_the_focus_lets_go() {
    let desktop = Desktop::start();
    let folder = workplace();
    run(Command::new("setxkbmap").args(["-display", &desktop.display, "fr"]));
    let blocked = folder.path().join("blocked");
    fs::write(blocked, "a file where the save folder should be").unwrap();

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
    game.until_logged("Saving is off: cannot write");

    desktop.xdotool(&format!("windowactivate --sync {window} sleep 0.3 key r"));
    let restarted = game.until(|state| state["phase"] == "playing");
    let later = game.until(|state| tick(state) > tick(&restarted) + 20);
    assert_eq!(position(&later, 1), 0.0);
}

#[test]
fn a_signal_ends_a_run_as_a_normal_quit_does() {
    let desktop = Desktop::start();
    let folder = workplace();
    for signal in ["TERM", "INT"] {
        let flags = format!("--game crowd-dash --data data --save-dir {signal}");
        let game = desktop.play(folder.path(), &format!("{flags} --record {signal}.replay"));
        // A run is kept once the player has touched it, or it has ended.
        desktop.xdotool("keydown d");
        game.until(|state| position(state, 0) != 0.0 || state["phase"] == "over");
        desktop.xdotool("keyup d");
        let seen = game.until(|state| state["score"].as_u64() > Some(0));
        game.signal(signal);
        game.ends_well();

        let runs = history::runs(folder.path(), &format!("--save-dir {signal}"));
        let best = &runs[0]["score"];
        assert!(best.as_u64() >= seen["score"].as_u64());

        let recorded = verified(folder.path(), &format!("{signal}.replay"));
        let kept = history::verified(folder.path(), &runs[0]);
        assert_eq!(recorded["score"], *best);
        assert_eq!(kept["score"], *best);

        if recorded["phase"] != "over" {
            let _again = Game::spawn(&desktop, folder.path(), &flags);
            let resumed = eventually(|| last_state(&folder.path().join("trace")));
            assert_eq!(resumed["checksum"], recorded["checksum"]);
        }
    }
}

#[test]
fn the_window_fits_a_small_screen_and_the_rat_moves_under_alt() {
    let desktop = Desktop::of_size(1024, 600);
    let folder = workplace();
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
    let side = |label| -> u32 {
        let figure = geometry.lines().find_map(|line| line.strip_prefix(label));
        figure.unwrap().parse().unwrap()
    };
    assert!((800..=1024).contains(&side("WIDTH=")), "{geometry}");
    assert!((450..600).contains(&side("HEIGHT=")), "{geometry}");
    game.quit(&desktop);
}

#[test]
fn the_game_opens_while_the_mouse_is_moving() {
    let desktop = Desktop::start();
    let folder = workplace();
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
    let desktop = Desktop::start();
    let folder = workplace();
    let _game = Game::spawn(&desktop, folder.path(), "--data data --save-dir saves");
    desktop
        .xdotool("search --sync --onlyvisible --name Rat.Rumble.Arcade windowsize 640 360 sleep 2");
    wait_until(|| desktop.colors_on_screen() > 5000);
}

#[test]
fn a_save_in_the_data_folder_is_applied_on_the_same_wave_and_a_broken_one_is_not() {
    let desktop = Desktop::start();
    let folder = workplace();
    let flags = "--override-scene data/rat_rumble/hud.ui --data data --save-dir saves \
        --wave 400 --set Waves.final_speed=0";
    let game = desktop.play(folder.path(), flags);
    game.until(|state| state["wave"] == 400);

    let player = folder.path().join("data/rat_rumble/player.rgs");
    fs::write(&player, "FTAX:0; cut off in mid-save").unwrap();
    game.until_logged("Still on the old data.");
    game.until_logged("data/rat_rumble/player.rgs: the file is damaged");
    let before = game.until(|state| state["player"]["hp"].as_u64() > Some(7));

    fs::copy(checkout().join("data/rat_rumble/player.rgs"), &player).unwrap();
    set_field(&player, "MaxHp", "u32:7");
    let after = game.until(|state| state["player"]["hp"] == 7);
    assert_eq!(after["wave"], before["wave"]);
}

/// Changes the data so that a wave falls on every other tick, and the game does little but save.
fn make_waves_fall_at_once(data: &Path) {
    let arena = data.join("rat_rumble/arena.rgs");
    set_field(&arena, "WaveGap", "f32:0");
    set_field(&arena, "Count", "u32:10000");

    let player = data.join("rat_rumble/player.rgs");
    set_field(&player, "Damage", "u32:9999");
    set_field(&player, "Cooldown", "f32:0");
    set_field(&player, "Reach", "f32:99");
    set_field(&player, "Cone", "f32:360");

    let launcher = data.join("shell/launcher.rgs");
    let text = fs::read_to_string(&launcher).unwrap();
    let text = text.replace("CountInSeconds<f32:1.5>", "CountInSeconds<f32:0>");
    fs::write(&launcher, text).unwrap();
}

/// The highest wave of any saved run.
fn saved_wave(folder: &Path) -> Option<u64> {
    let mut highest = None;
    for file in fs::read_dir(folder.join("saves/history")).ok()?.flatten() {
        let path = file.path();
        if path.extension() == Some("json".as_ref())
            && let Some(page) = json(&path)
        {
            for record in page["records"].as_array()? {
                highest = highest.max(record["wave"].as_u64());
            }
        }
    }
    highest
}

#[test]
fn killing_the_game_100_times_while_it_saves_always_leaves_a_run_that_continues() {
    let desktop = Desktop::start();
    let folder = workplace();
    make_waves_fall_at_once(&folder.path().join("data"));

    // A window that opens under the pointer may give the focus to the button there, which can be Restart.
    desktop.xdotool("mousemove 0 0");

    let mut wave_left = None;
    for kill in 0..100 {
        let flags = "--game rat-rumble --data data --save-dir saves";
        let mut game = Game::spawn(&desktop, folder.path(), flags);
        let first = eventually(|| last_state(&folder.path().join("trace")));
        let first_wave = first["wave"].as_u64();
        if kill > 0 {
            assert_eq!(first["phase"], "paused", "kill {kill}: {first}");
            assert!(first_wave >= wave_left, "kill {kill}: {first}");
        }

        wait_until(|| {
            desktop.xdotool("keyup space key Return keydown space sleep 0.05");
            saved_wave(folder.path()) > first_wave
        });
        // Each kill comes at another moment of the saving.
        std::thread::sleep(std::time::Duration::from_micros(kill * 7919 % 40_000));
        game.process.0.kill().unwrap();
        game.process.0.wait().unwrap();
        desktop.xdotool("keyup space");
        wave_left = saved_wave(folder.path());
    }

    // It is still one run, and opening the saves clears away all that the kills have left.
    let runs = history::runs(folder.path(), "--save-dir saves");
    assert_eq!(runs.len(), 1, "{runs:?}");
    let files = fs::read_dir(folder.path().join("saves/records")).unwrap();
    assert_eq!(files.count(), 1);
}
