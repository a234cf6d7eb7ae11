//! The window under Weston.

use std::{
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Command, Stdio},
};

use crate::{
    desktop::{Desktop, Game, Process},
    sharing::{SHORT_RUN, share_and_paste},
    support::{eventually, executor, state, workplace},
};

/// Its shell shows only the newest window.
fn weston(folder: &Path, backend: &str, display: &str) -> Process {
    std::fs::set_permissions(folder, PermissionsExt::from_mode(0o700)).unwrap();
    let mut weston = Command::new("weston");
    weston
        .arg(format!("--backend={backend}-backend.so"))
        .env("XDG_RUNTIME_DIR", folder)
        .env("DISPLAY", display);
    weston.args([
        "--shell=kiosk-shell.so",
        "--use-pixman",
        "--socket=wayland",
        "--width=960",
        "--height=540",
        "--no-config",
    ]);
    let weston = Process(weston.stderr(Stdio::null()).spawn().unwrap());
    eventually(|| folder.join("wayland").exists().then_some(()));
    weston
}

fn play(sockets: &Path, folder: &Path, arguments: &str) -> Game {
    let mut game = executor(folder, &format!("--data data --save-dir saves {arguments}"));
    Game::of(
        game.env("XDG_RUNTIME_DIR", sockets)
            .env("WAYLAND_DISPLAY", "wayland"),
        folder,
    )
}

#[test]
#[ignore = "needs Weston"]
fn a_hidden_window_neither_blocks_nor_spins() {
    let sockets = tempfile::tempdir().unwrap();
    let folder = workplace();
    let other = workplace();
    let _weston = weston(sockets.path(), "headless", "");
    for name in ["rat-rumble", "crowd-dash", "survivors"] {
        let game = play(
            sockets.path(),
            folder.path(),
            &format!("--game {name} --seed 1 --bot expert --record run.replay"),
        );
        game.plays_on();
        let cover = play(sockets.path(), other.path(), "");
        cover.until(|_| true);
        eventually(|| (game.load() < 0.15).then_some(()));
        game.signal("TERM");
        game.ends_well();
        assert!(
            state(folder.path(), "replay run.replay --verify --data data")["tick"].as_u64()
                > Some(60)
        );
    }
}

/// Headless Weston has no keyboard, so here it runs in a window that has one.
#[test]
#[ignore = "needs Weston"]
fn keys_play_and_a_window_that_is_shown_again_is_drawn() {
    let desktop = Desktop::start();
    let sockets = tempfile::tempdir().unwrap();
    let folder = workplace();
    let _weston = weston(sockets.path(), "x11", &desktop.display);
    eventually(|| desktop.try_xdotool("getactivewindow"));
    let game = play(
        sockets.path(),
        folder.path(),
        "--game rat-rumble --set Waves.first_speed=0",
    );
    game.plays_on();
    desktop.xdotool("keydown d");
    game.until(|state| state["player"]["pos"][0].as_f64() > Some(1.0));
    desktop.xdotool("keyup d");
    let other = workplace();
    let cover = play(sockets.path(), other.path(), "");
    game.until(|state| state["phase"] == "paused");
    drop(cover);
    desktop.xdotool("sleep 1 key Return");
    game.plays_on();
    let picture = desktop.picture();
    desktop.xdotool("keydown a");
    eventually(|| (desktop.picture() != picture && desktop.colors_on_screen() > 500).then_some(()));
}

#[test]
#[ignore = "needs Weston"]
fn a_shared_link_is_on_the_compositors_clipboard() {
    let desktop = Desktop::start();
    let sockets = tempfile::tempdir().unwrap();
    let folder = workplace();
    let _weston = weston(sockets.path(), "x11", &desktop.display);
    eventually(|| desktop.try_xdotool("getactivewindow"));
    let game = play(sockets.path(), folder.path(), SHORT_RUN);
    share_and_paste(&desktop, &game);
}
