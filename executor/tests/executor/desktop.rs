//! A screen of the test's own, with a window manager, and real key and mouse events.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use serde_json::Value;

use crate::support::{eventually, executor};

const WIDTH: usize = 1600;
const HEIGHT: usize = 1000;

/// Ends its process when dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // A plain `kill` lets Xvfb remove its socket.
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = Command::new("kill").arg(self.0.id().to_string()).status();
        }
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub display: String,
    _processes: [Process; 2],
    /// Xvfb keeps its picture in a file here.
    pixels: tempfile::TempDir,
    width: usize,
    height: usize,
}

impl Desktop {
    pub fn start() -> Self {
        Self::of_size(WIDTH, HEIGHT)
    }

    pub fn of_size(width: usize, height: usize) -> Self {
        let pixels = tempfile::tempdir().unwrap();
        let xvfb = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-screen",
                "0",
                &format!("{width}x{height}x24"),
                "-fbdir",
            ])
            .arg(pixels.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut xvfb = Process(xvfb.expect("Xvfb is installed"));
        let display = format!(
            ":{}",
            BufReader::new(xvfb.0.stdout.as_mut().unwrap())
                .lines()
                .next()
                .unwrap()
                .unwrap()
        );
        let openbox = Command::new("openbox")
            .env("DISPLAY", &display)
            .stderr(Stdio::null())
            .stdout(Stdio::null())
            .spawn();
        let desktop = Self {
            display,
            _processes: [Process(openbox.expect("openbox is installed")), xvfb],
            pixels,
            width,
            height,
        };
        eventually(|| desktop.try_xdotool("get_num_desktops"));
        desktop
    }

    /// Rows of red, green and blue pixels.
    pub fn picture(&self) -> Vec<Vec<[u8; 3]>> {
        let file = fs::read(self.pixels.path().join("Xvfb_screen0")).unwrap();
        let rows = file[file.len() - self.width * self.height * 4..].chunks(self.width * 4);
        rows.map(|row| {
            row.chunks(4)
                .map(|pixel| [pixel[2], pixel[1], pixel[0]])
                .collect()
        })
        .collect()
    }

    pub fn colors_on_screen(&self) -> usize {
        self.picture()
            .concat()
            .into_iter()
            .collect::<std::collections::HashSet<_>>()
            .len()
    }

    pub fn try_xdotool(&self, arguments: &str) -> Option<String> {
        let output = Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(arguments.split_whitespace())
            .output()
            .expect("xdotool is installed");
        output
            .status
            .success()
            .then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    /// Keeps the mouse moving until the result is dropped.
    pub fn fidget(&self) -> Process {
        let mut xdotool = Command::new("xdotool");
        xdotool
            .env("DISPLAY", &self.display)
            .arg("-")
            .stdin(Stdio::piped());
        let mut xdotool = Process(xdotool.spawn().expect("xdotool is installed"));
        let mut script = xdotool.0.stdin.take().unwrap();
        let moves =
            b"mousemove_relative 1 0 sleep 0.00002 mousemove_relative -- -1 0 sleep 0.00002\n";
        std::thread::spawn(move || while script.write_all(moves).is_ok() {});
        xdotool
    }

    pub fn xdotool(&self, arguments: &str) {
        assert!(self.try_xdotool(arguments).is_some(), "xdotool {arguments}");
    }

    /// Waits for a window whose title matches, gives it the focus, and returns its id.
    pub fn window(&self, title: &str) -> String {
        let id = eventually(|| {
            Some(
                self.try_xdotool(&format!("search --onlyvisible --name {title}"))?
                    .lines()
                    .last()?
                    .to_owned(),
            )
        });
        self.xdotool(&format!("windowactivate --sync {id}"));
        id
    }

    pub fn play(&self, folder: &Path, arguments: &str) -> Game {
        let game = Game::spawn(self, folder, arguments);
        self.window("Rat.Rumble.Arcade");
        game
    }
}

pub struct Game {
    pub process: Process,
    folder: PathBuf,
}

pub fn last_state(trace: &Path) -> Option<Value> {
    fs::read_to_string(trace)
        .ok()?
        .lines()
        .rev()
        .find_map(|line| serde_json::from_str(line).ok())
}

impl Game {
    pub fn spawn(desktop: &Desktop, folder: &Path, arguments: &str) -> Self {
        Self::spawn_with(desktop, folder, arguments, &[])
    }

    pub fn spawn_with(
        desktop: &Desktop,
        folder: &Path,
        arguments: &str,
        variables: &[(&str, &str)],
    ) -> Self {
        let mut command = executor(folder, arguments);
        Self::of(
            command
                .envs(variables.iter().copied())
                .env("DISPLAY", &desktop.display),
            folder,
        )
    }

    /// `command` runs the game in `folder`.
    pub fn of(command: &mut Command, folder: &Path) -> Self {
        let _ = fs::remove_file(folder.join("trace"));
        command
            .args(["--trace", "trace", "--every", "3"])
            .stderr(File::create(folder.join("log")).unwrap());
        Self {
            process: Process(command.spawn().unwrap()),
            folder: folder.into(),
        }
    }

    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("kill")
                .args(["-s", name, &self.process.0.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn ends_well(mut self) {
        assert!(eventually(|| self.process.0.try_wait().unwrap()).success());
    }

    #[track_caller]
    pub fn until(&self, is_done: impl Fn(&Value) -> bool) -> Value {
        eventually(|| last_state(&self.folder.join("trace")).filter(&is_done))
    }

    #[track_caller]
    pub fn until_logged(&self, words: &str) {
        eventually(|| {
            fs::read_to_string(self.folder.join("log"))
                .unwrap()
                .contains(words)
                .then_some(())
        });
    }

    pub fn quit(self, desktop: &Desktop) {
        desktop.xdotool("key alt+F4");
        self.ends_well();
    }
}
