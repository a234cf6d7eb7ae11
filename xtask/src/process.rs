//! Processes to measure, and a screen for them.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result};

/// Ends when dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        Ok(Self(child.with_context(|| {
            format!("cannot start {}", command.get_program().display())
        })?))
    }

    fn status_file(&self, name: &str) -> Result<String> {
        Ok(fs::read_to_string(format!("/proc/{}/{name}", self.0.id()))?)
    }

    /// `VmRSS` is the memory in use now, and `VmHWM` the most so far.
    pub fn megabytes(&self, field: &str) -> Result<f64> {
        let status = self.status_file("status")?;
        let kilobytes = status
            .lines()
            .find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1));
        Ok(kilobytes
            .context("the process ended too soon")?
            .parse::<f64>()?
            / 1024.0)
    }

    /// The share of one core that it uses over the next few seconds.
    pub fn load(&self) -> Result<f64> {
        const SECONDS: u8 = 5;
        let hundredths = || -> Result<f64> {
            let stat = self.status_file("stat")?;
            stat.split_whitespace()
                .skip(13)
                .take(2)
                .map(|field| Ok(field.parse::<f64>()?))
                .sum()
        };
        let before = hundredths()?;
        wait(SECONDS.into());
        Ok((hundredths()? - before) / 100.0 / f64::from(SECONDS))
    }
}

pub fn wait(seconds: u64) {
    std::thread::sleep(Duration::from_secs(seconds));
}

/// Xvfb, so that figures do not depend on the desktop in use.
pub struct Screen {
    pub display: String,
    _processes: [Process; 2],
}

impl Screen {
    pub fn start() -> Result<Self> {
        let mut xvfb = Process::start(Command::new("Xvfb").args([
            "-displayfd",
            "1",
            "-noreset",
            "-screen",
            "0",
            "1600x1000x24",
        ]))?;
        let mut number = String::new();
        BufReader::new(xvfb.0.stdout.as_mut().context("Xvfb has no output")?)
            .read_line(&mut number)?;
        let display = format!(":{}", number.trim());
        let openbox = Process::start(Command::new("openbox").env("DISPLAY", &display))?;
        Ok(Self {
            display,
            _processes: [openbox, xvfb],
        })
    }

    /// Presses the keys in turn, slowly enough for a menu to follow.
    pub fn keys(&self, keys: &str) -> Result<()> {
        Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(["key", "--delay", "150"])
            .args(keys.split_whitespace())
            .status()?;
        Ok(())
    }
}
