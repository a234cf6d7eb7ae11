//! The Windows zip, under Wine.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

use super::speakers::hear;
use crate::{
    desktop::{Desktop, Game},
    history,
    support::{eventually, run, state, workplace},
};

const PROGRAM: &str = "rat-rumble-arcade/executor.exe";

/// A folder with the unpacked zip and a new Wine prefix, and a screen to run it on.
struct Wine {
    folder: TempDir,
    desktop: Desktop,
}

impl Wine {
    fn unpack() -> Self {
        let wine = Self {
            folder: workplace(),
            desktop: Desktop::start(),
        };
        let zip = std::env::var("WINDOWS_ZIP").expect("xtask names the zip");
        wine.output("unzip", &[&zip]);
        wine.run("wine", &["wineboot"]);
        wine
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.folder.path())
            .env("WINEPREFIX", self.file("prefix"))
            .env("DISPLAY", &self.desktop.display);
        // Otherwise a new prefix offers to download two things.
        command.envs([
            ("WINEDLLOVERRIDES", "mscoree,mshtml="),
            ("WINEDEBUG", "-all"),
            ("LC_ALL", "C.UTF-8"),
        ]);
        command
    }

    fn run(&self, program: &str, arguments: &[&str]) {
        run(self.command(program).args(arguments).stderr(Stdio::null()));
    }

    fn output(&self, program: &str, arguments: &[&str]) -> String {
        let output = self
            .command(program)
            .args(arguments)
            .stderr(Stdio::null())
            .output()
            .unwrap();
        assert!(output.status.success(), "{program} {arguments:?}");
        String::from_utf8_lossy(&output.stdout).into()
    }

    fn play(&self, flags: &str) -> Game {
        let mut command = self.command("wine");
        command.arg(PROGRAM).args(flags.split_whitespace());
        Game::of(&mut command, self.folder.path())
    }

    fn set_in_registry(&self, key: &str, name: &str, value: &str) {
        self.run("wine", &["reg", "add", key, "/v", name, "/d", value]);
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        let _ = self.command("wineserver").arg("--kill").status();
    }
}

#[test]
#[ignore = "needs Wine"]
fn the_program_has_an_icon_no_console_and_no_dll_of_its_own_and_prints_in_a_terminal() {
    let wine = Wine::unpack();
    let headers = wine.output("x86_64-w64-mingw32-objdump", &["-p", PROGRAM]);
    assert!(headers.contains("(Windows GUI)"));
    // A resource of type 14 is an icon.
    assert!(headers.contains("Entry: ID: 0x00000e"));

    let system = wine.file("prefix/drive_c/windows/system32");
    for line in headers.lines() {
        if let Some(library) = line.trim().strip_prefix("DLL Name: ") {
            let is_in_system = system.join(library.to_lowercase()).exists();
            assert!(
                is_in_system || library.starts_with("api-ms-win-"),
                "{library}"
            );
        }
    }

    let batch = format!("{} content --game rat-rumble", PROGRAM.replace('/', "\\"));
    fs::write(wine.file("ask.bat"), batch).unwrap();
    let on_terminal = wine.output(
        "script",
        &["--quiet", "--command", "wine cmd /c ask.bat", "/dev/null"],
    );
    assert!(on_terminal.contains("levels"), "{on_terminal}");
}

#[test]
#[ignore = "needs Wine"]
fn ten_minutes_of_each_game_recorded_here_verify() {
    let wine = Wine::unpack();
    // Each bot has what it needs to last the ten minutes.
    for game in [
        "rat-rumble --wave 40",
        "crowd-dash --set Rules.hitbox_share=0",
        "survivors --set Player.max_hp=100000",
    ] {
        let flags = format!(
            "simulate --data data --bot expert --ticks 36000 --record run.replay --game {game}"
        );
        let played = state(wine.folder.path(), &flags);
        assert_eq!(played["tick"], 36_000);

        let verified = wine.output("wine", &[PROGRAM, "replay", "run.replay", "--verify"]);
        assert_eq!(serde_json::from_str::<Value>(&verified).unwrap(), played);
    }
}

#[test]
#[ignore = "needs Wine"]
fn each_game_takes_keys_sounds_and_keeps_a_save() {
    let wine = Wine::unpack();
    for name in ["rat-rumble", "crowd-dash", "survivors"] {
        let game = wine.play(&format!(
            "--game {name} --save-dir saves --set Poster.input_guard=0"
        ));
        game.until(|state| state["tick"].as_u64() > Some(0));
        wine.desktop.window("Rat.Rumble.Arcade");
        wine.desktop.xdotool("keydown d");
        game.until(|state| state["player"]["pos"][0].as_f64() > Some(1.0));
        wine.desktop.xdotool("keyup d");
        hear("null");
        game.quit(&wine.desktop);
        let runs = history::runs(wine.folder.path(), "--save-dir saves");
        assert_eq!(runs[0]["game"], name);
        history::verified(wine.folder.path(), &runs[0]);
    }
}

/// On a desktop of its own, Wine drags a window in a loop of its own, as Windows does.
#[test]
#[ignore = "needs Wine"]
fn the_game_goes_on_while_its_window_is_dragged() {
    let wine = Wine::unpack();
    let explorer = r"HKCU\Software\Wine\Explorer";
    wine.set_in_registry(explorer, "Desktop", "own");
    wine.set_in_registry(&format!(r"{explorer}\Desktops"), "own", "1600x1000");
    wine.run("wineserver", &["--wait"]);
    let game = wine.play("--game rat-rumble --save-dir saves --set Waves.first_speed=0");
    game.plays_on();
    let right_edge = || {
        let row = &wine.desktop.picture()[400];
        row.iter().rposition(|pixel| Some(pixel) != row.last())
    };
    let before = eventually(right_edge);

    let grab_title_bar = "mousemove 600 12 sleep 0.5 mousedown 1 sleep 0.5";
    let drag = "mousemove 650 30 sleep 0.5 mousemove 700 60 sleep 2";
    wine.desktop.xdotool(&format!("{grab_title_bar} {drag}"));
    game.plays_on();
    wine.desktop.xdotool("mouseup 1");
    eventually(|| right_edge().filter(|edge| *edge > before + 50));
}
