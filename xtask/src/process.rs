//! Processes whose memory and processor time can be read from Linux's `/proc`, and a screen to run them on.

use std::{
    fs,
    io::{BufRead, BufReader},
    ops::Range,
    process::{Child, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result};
use xshell::{Shell, TempDir};

/// The screen's size, in pixels.
const WIDTH: usize = 1600;
const HEIGHT: usize = 1000;
/// A process's load is measured over this long.
const LOAD_SECONDS: u64 = 5;
/// In `/proc/PID/stat`, the index of the time spent in the program. That spent in the kernel comes next.
const USER_TIME_FIELD: usize = 13;
/// Those times are in hundredths of a second.
const CLOCK_TICKS_A_SECOND: f64 = 100.0;

/// A child process, which is ended when this is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Process {
    /// Starts it with its output piped to us, and its errors thrown away.
    pub fn start(command: &mut Command) -> Result<Self> {
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let child = command
            .spawn()
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        Ok(Self(child))
    }

    /// The memory that it holds now.
    pub fn megabytes(&self) -> Result<f64> {
        self.memory_figure("VmRSS:")
    }

    /// The most memory that it has held so far.
    pub fn peak_megabytes(&self) -> Result<f64> {
        self.memory_figure("VmHWM:")
    }

    /// The share of one core that it uses over the next few seconds.
    pub fn load(&self) -> Result<f64> {
        let before = self.processor_seconds()?;
        wait(LOAD_SECONDS);
        let after = self.processor_seconds()?;
        Ok((after - before) / LOAD_SECONDS as f64)
    }

    fn memory_figure(&self, label: &str) -> Result<f64> {
        let status = self.read_proc("status")?;
        let line = status.lines().find_map(|line| line.strip_prefix(label));
        let figure = line.and_then(|line| line.split_whitespace().next());
        let kilobytes: f64 = figure.context("the process ended too soon")?.parse()?;
        Ok(kilobytes / 1024.0)
    }

    fn processor_seconds(&self) -> Result<f64> {
        let stat = self.read_proc("stat")?;
        let mut clock_ticks = 0.0;
        for field in stat.split_whitespace().skip(USER_TIME_FIELD).take(2) {
            clock_ticks += field.parse::<f64>()?;
        }
        Ok(clock_ticks / CLOCK_TICKS_A_SECOND)
    }

    fn read_proc(&self, name: &str) -> Result<String> {
        Ok(fs::read_to_string(format!("/proc/{}/{name}", self.0.id()))?)
    }
}

pub fn wait(seconds: u64) {
    std::thread::sleep(Duration::from_secs(seconds));
}

/// A screen of our own, so that figures do not depend on the desktop in use.
pub struct Screen {
    /// The value for a program's `DISPLAY`.
    pub display: String,
    _window_manager: Process,
    _xvfb: Process,
    /// Xvfb keeps its picture in a file here.
    picture: TempDir,
}

impl Screen {
    pub fn start() -> Result<Self> {
        // With `-displayfd 1`, Xvfb picks a free display, and prints its number once it is ready.
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset"]);
        command.args(["-screen", "0", &format!("{WIDTH}x{HEIGHT}x24")]);
        let picture = Shell::new()?.create_temp_dir()?;
        command.arg("-fbdir").arg(picture.path());
        let mut xvfb = Process::start(&mut command)?;

        let output = xvfb.0.stdout.as_mut().context("Xvfb has no output")?;
        let mut number = String::new();
        BufReader::new(output).read_line(&mut number)?;
        let display = format!(":{}", number.trim());

        let window_manager = Process::start(Command::new("openbox").env("DISPLAY", &display))?;
        Ok(Self {
            display,
            _window_manager: window_manager,
            _xvfb: xvfb,
            picture,
        })
    }

    /// Presses the keys in turn, slowly enough for a menu to follow.
    pub fn keys(&self, keys: &str) -> Result<()> {
        self.xdotool(&format!("key --delay 150 {keys}"))
    }

    pub fn xdotool(&self, arguments: &str) -> Result<()> {
        Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(arguments.split_whitespace())
            .status()?;
        Ok(())
    }

    /// The bytes of a part of the picture.
    pub fn pixels(&self, columns: Range<usize>, rows: Range<usize>) -> Result<Vec<u8>> {
        // After its header, the file has four bytes for each pixel.
        let file = fs::read(self.picture.path().join("Xvfb_screen0"))?;
        let picture = &file[file.len() - WIDTH * HEIGHT * 4..];
        let mut part = Vec::new();
        for row in picture.chunks(WIDTH * 4).take(rows.end).skip(rows.start) {
            part.extend_from_slice(&row[columns.start * 4..columns.end * 4]);
        }
        Ok(part)
    }
}
