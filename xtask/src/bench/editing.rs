//! How long a designer waits: for a save to show in the running game, and for a node to show in the Inspector.

use std::{
    fs,
    io::{BufRead, BufReader, Lines, PipeReader},
    ops::Range,
    path::{Path, PathBuf},
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use xshell::{TempDir, cmd};

use super::{Bench, Target::AtMost, report_ratio};
use crate::process::{Process, Screen, wait};

/// Each game's scene, and a field of its rules that is changed in it.
const CHANGES: [(&str, &str); 3] = [
    ("rat_rumble/arena", "WaveGap"),
    ("crowd_dash/street", "DeathSeconds"),
    ("survivors/field", "BannerSeconds"),
];
const ROUNDS: u32 = 5;
/// The ticks of one frame are traced together, so a longer wait than this between two is a frame's drawing.
const DRAWING: Duration = Duration::from_millis(4);
/// The game is left to play this long before each save.
const PLAYING: Duration = Duration::from_secs(2);

/// Places on the screen, in pixels: rows of the arena's World Viewer, and a part of the Inspector.
const TREE_X: usize = 250;
const TREE_ROWS: [usize; 6] = [136, 160, 184, 208, 232, 256];
const INSPECTOR_COLUMNS: Range<usize> = 1250..1580;
const INSPECTOR_ROWS: Range<usize> = 80..700;
/// The Inspector is taken to be complete once it has stayed the same for this long.
const AT_REST: Duration = Duration::from_secs(4);
const LOOK_EVERY: Duration = Duration::from_millis(25);
const PATIENCE: Duration = Duration::from_secs(300);

impl Bench<'_> {
    /// `editors` are a new editor program and the one that it is held against.
    pub fn editing(&self, editors: &[PathBuf]) -> Result<()> {
        for (scene, field) in CHANGES {
            let mut saves = Vec::new();
            let mut starts = Vec::new();
            for _ in 0..ROUNDS {
                let (save, start) = self.time_save_and_start(scene, field)?;
                saves.push(save);
                starts.push(start);
            }
            let name = format!("{scene}: a save shows / the game starts");
            report_ratio(&name, (median(saves), median(starts)), "ms", AtMost(0.5));
        }

        if let [new, old] = editors {
            let times = (self.time_selecting(new)?, self.time_selecting(old)?);
            report_ratio(
                "editor: a selected node shows / in the other editor",
                times,
                "ms",
                AtMost(0.5),
            );
        }
        Ok(())
    }

    fn copy_of_data(&self) -> Result<TempDir> {
        let folder = self.shell.create_temp_dir()?;
        let path = folder.path();
        cmd!(self.shell, "cp -r data {path}").quiet().run()?;
        Ok(folder)
    }

    /// Both times end when a frame has been drawn.
    fn time_save_and_start(&self, scene: &str, field: &str) -> Result<(Duration, Duration)> {
        let folder = self.copy_of_data()?;
        let file = folder.path().join(format!("data/{scene}.rgs"));
        let changed = with_other_value(&fs::read_to_string(&file)?, field)?;

        let (reader, writer) = std::io::pipe()?;
        let mut output = BufReader::new(reader).lines();
        let started = Instant::now();
        let _game = Process(
            self.executor()
                .current_dir(folder.path())
                .env("DISPLAY", &self.screen.display)
                .args("--data data --save-dir saves --bot expert --trace -".split(' '))
                .arg("--override-scene")
                .arg(&file)
                .stdout(writer.try_clone()?)
                .stderr(writer)
                .spawn()?,
        );
        let start = after_next_frame(&mut output)? - started;
        while started.elapsed() < start + PLAYING {
            next_line(&mut output)?;
        }

        fs::write(&file, changed)?;
        let saved = Instant::now();
        while !next_line(&mut output)?.contains("Reloaded") {
            ensure!(
                saved.elapsed() < PATIENCE,
                "the game does not take up the save"
            );
        }
        Ok((after_next_frame(&mut output)? - saved, start))
    }

    /// The usual time from a click on a node until the Inspector has all of its fields, in milliseconds.
    fn time_selecting(&self, editor: &Path) -> Result<f64> {
        let folder = self.copy_of_data()?;
        let screen = Screen::start()?;
        let mut command = Command::new(std::path::absolute(editor)?);
        command
            .current_dir(folder.path())
            .env("DISPLAY", &screen.display);
        // Its log would fill a pipe that nobody reads.
        command.stdout(fs::File::create(folder.path().join("log"))?);
        let _editor = Process(command.spawn()?);

        // The editor gives no sign that it is ready, but then three rows in turn each change the Inspector.
        let opened = Instant::now();
        while time_click(&screen, TREE_ROWS[0])?.is_none()
            || time_click(&screen, TREE_ROWS[1])?.is_none()
            || time_click(&screen, TREE_ROWS[2])?.is_none()
        {
            ensure!(
                opened.elapsed() < PATIENCE,
                "{} shows no node",
                editor.display()
            );
            wait(1);
        }

        let mut times = Vec::new();
        for row in TREE_ROWS.repeat(2) {
            times.extend(time_click(&screen, row)?);
        }
        ensure!(!times.is_empty(), "{} shows no node", editor.display());
        Ok(median(times))
    }
}

fn with_other_value(scene: &str, field: &str) -> Result<String> {
    let start = format!("{field}[Value<f32:");
    let (before, rest) = scene
        .split_once(&start)
        .with_context(|| format!("no scene has {field}"))?;
    let (_, after) = rest.split_once('>').context("the scene is cut short")?;
    Ok(format!("{before}{start}1.25>{after}"))
}

fn next_line(output: &mut Lines<BufReader<PipeReader>>) -> Result<String> {
    Ok(output.next().context("the game has ended")??)
}

/// Reads the trace of one frame's ticks, and gives the time at which the next frame's began.
fn after_next_frame(output: &mut Lines<BufReader<PipeReader>>) -> Result<Instant> {
    while !next_line(output)?.starts_with('{') {}
    loop {
        let last = Instant::now();
        next_line(output)?;
        if last.elapsed() > DRAWING {
            return Ok(Instant::now());
        }
    }
}

/// Clicks a row, and gives the time until the Inspector's last change, if it changes.
fn time_click(screen: &Screen, row: usize) -> Result<Option<Duration>> {
    let look = || screen.pixels(INSPECTOR_COLUMNS, INSPECTOR_ROWS);
    let mut shown = look()?;
    screen.xdotool(&format!("mousemove {TREE_X} {row} click 1"))?;
    let clicked = Instant::now();

    let mut changed = None;
    for step in 0.. {
        let now = look()?;
        if now != shown {
            shown = now;
            changed = Some(clicked.elapsed());
        } else if clicked.elapsed() > changed.unwrap_or_default() + AT_REST {
            break;
        }
        // The editor draws only while events come, as they do from a hand on a mouse.
        if step % 4 == 0 && changed.is_none() {
            screen.xdotool(&format!("mousemove {} {row}", TREE_X + 1 + step % 8))?;
        }
        sleep(LOOK_EVERY);
    }
    Ok(changed)
}

/// In milliseconds.
fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}
