//! A screen of the test's own, with a window manager, and real key and mouse events.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use serde_json::Value;

use crate::support::{eventually, executor, run, wait_until};

const WIDTH: usize = 1600;
const HEIGHT: usize = 1000;

/// A child process, which is ended when this is dropped.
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
    _window_manager: Process,
    _xvfb: Process,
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
        // With `-displayfd 1`, Xvfb picks a free display, and prints its number once it is ready.
        let xvfb = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset"])
            .args(["-screen", "0", &format!("{width}x{height}x24")])
            .arg("-fbdir")
            .arg(pixels.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut xvfb = Process(xvfb.expect("Xvfb is installed"));
        let output = BufReader::new(xvfb.0.stdout.as_mut().unwrap());
        let number = output.lines().next().unwrap().unwrap();
        let display = format!(":{number}");

        let openbox = Command::new("openbox")
            .env("DISPLAY", &display)
            .stderr(Stdio::null())
            .stdout(Stdio::null())
            .spawn();
        let desktop = Self {
            display,
            _window_manager: Process(openbox.expect("openbox is installed")),
            _xvfb: xvfb,
            pixels,
            width,
            height,
        };
        // This has an answer only once the window manager is ready.
        eventually(|| desktop.try_xdotool("get_num_desktops"));
        desktop
    }

    /// The screen, as rows of pixels that are each red, green and blue.
    pub fn picture(&self) -> Vec<Vec<[u8; 3]>> {
        // After its header, the file has four bytes for each pixel.
        let file = fs::read(self.pixels.path().join("Xvfb_screen0")).unwrap();
        let header_size = file.len() - self.width * self.height * 4;
        let (pixels, _) = file[header_size..].as_chunks();

        let to_rgb = |&[blue, green, red, _]: &[u8; 4]| [red, green, blue];
        let rows = pixels.chunks(self.width);
        rows.map(|row| row.iter().map(to_rgb).collect()).collect()
    }

    pub fn colors_on_screen(&self) -> usize {
        let colors: HashSet<_> = self.picture().into_iter().flatten().collect();
        colors.len()
    }

    /// Returns what xdotool printed, or `None` if it failed.
    pub fn try_xdotool(&self, arguments: &str) -> Option<String> {
        let output = Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(arguments.split_whitespace())
            .output()
            .expect("xdotool is installed");
        if !output.status.success() {
            return None;
        }
        Some(String::from_utf8_lossy(&output.stdout).trim().into())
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
            let ids = self.try_xdotool(&format!("search --onlyvisible --name {title}"))?;
            ids.lines().last().map(String::from)
        });
        self.xdotool(&format!("windowactivate --sync {id}"));
        id
    }

    /// Starts the game, and waits until its window has the focus.
    pub fn play(&self, folder: &Path, arguments: &str) -> Game {
        let game = Game::spawn(self, folder, arguments);
        self.window("Rat.Rumble.Arcade");
        game
    }
}

/// The executor in a window. A test follows it through the trace and the log that it leaves in its folder.
pub struct Game {
    pub process: Process,
    folder: PathBuf,
}

/// The last whole line of a trace.
pub fn last_state(trace: &Path) -> Option<Value> {
    let text = fs::read_to_string(trace).ok()?;
    let mut lines = text.lines().rev();
    lines.find_map(|line| serde_json::from_str(line).ok())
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
        command.envs(variables.iter().copied());
        command.env("DISPLAY", &desktop.display);
        Self::of(&mut command, folder)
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
        let id = self.process.0.id().to_string();
        run(Command::new("kill").args(["-s", name, &id]));
    }

    pub fn ends_well(mut self) {
        let status = eventually(|| self.process.0.try_wait().unwrap());
        assert!(status.success());
    }

    /// Waits for a state of which this is true, and returns it.
    #[track_caller]
    pub fn until(&self, is_done: impl Fn(&Value) -> bool) -> Value {
        eventually(|| last_state(&self.folder.join("trace")).filter(&is_done))
    }

    #[track_caller]
    pub fn until_logged(&self, words: &str) {
        let log = self.folder.join("log");
        wait_until(|| fs::read_to_string(&log).unwrap().contains(words));
    }

    pub fn quit(self, desktop: &Desktop) {
        desktop.xdotool("key alt+F4");
        self.ends_well();
    }
}
