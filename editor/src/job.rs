//! Runs the executor in the background, and gathers what it prints.

use std::{
    io::{BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
    sync::Arc,
};

use anyhow::{Context, Result};
use fyrox::core::parking_lot::Mutex;

use crate::waking::wake;

/// A running executor. It is ended when this is dropped.
pub struct Job {
    process: Child,
    heard: Arc<Mutex<Heard>>,
}

/// What a job has printed so far.
#[derive(Default)]
struct Heard {
    said: Vec<String>,
    complaints: Vec<String>,
    /// The last step, until it has been asked for.
    step: Option<Step>,
    closed_pipes: u8,
}

/// How far a job has come. It prints that as in `[2/4] Packing the files`.
pub struct Step {
    /// From 0 to 1.
    pub share: f32,
    pub words: String,
}

/// How a job has ended.
pub struct Outcome {
    pub is_success: bool,
    /// The lines of its results.
    pub said: Vec<String>,
    /// The lines of its warnings and errors.
    pub complaints: Vec<String>,
}

impl Job {
    pub fn start(mut executor: Command) -> Result<Self> {
        executor.stdin(Stdio::null());
        executor.stdout(Stdio::piped());
        executor.stderr(Stdio::piped());
        let mut process = executor
            .spawn()
            .context("the executor, which must lie beside the editor, does not start")?;

        let heard = Arc::<Mutex<Heard>>::default();
        let stdout = process.stdout.take().context("it has no output")?;
        listen(stdout, heard.clone(), |heard, line| {
            match Step::read(&line) {
                Some(step) => heard.step = Some(step),
                None => heard.said.push(line),
            }
            wake();
        });
        let stderr = process.stderr.take().context("it has no output")?;
        listen(stderr, heard.clone(), |heard, line| {
            heard.complaints.push(line);
        });
        Ok(Self { process, heard })
    }

    /// The newest step, once.
    pub fn take_step(&self) -> Option<Step> {
        self.heard.lock().step.take()
    }

    /// The first line of its results, while it is still running.
    pub fn first_line(&self) -> Option<String> {
        self.heard.lock().said.first().cloned()
    }

    /// Takes a job out of its slot if it has ended.
    pub fn take_outcome(slot: &mut Option<Self>) -> Option<Outcome> {
        let mut job = slot.take_if(|job| job.heard.lock().closed_pipes == 2)?;
        let heard = std::mem::take(&mut *job.heard.lock());
        Some(Outcome {
            is_success: job.process.wait().is_ok_and(|status| status.success()),
            said: heard.said,
            complaints: heard.complaints,
        })
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn listen(
    pipe: impl Read + Send + 'static,
    heard: Arc<Mutex<Heard>>,
    note: fn(&mut Heard, String),
) {
    std::thread::spawn(move || {
        for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line).trim_end().to_owned();
            note(&mut heard.lock(), line);
        }
        heard.lock().closed_pipes += 1;
        wake();
    });
}

impl Step {
    fn read(line: &str) -> Option<Self> {
        let (count, words) = line.strip_prefix('[')?.split_once("] ")?;
        let (done, total) = count.split_once('/')?;
        Some(Self {
            share: done.parse::<f32>().ok()? / total.parse::<f32>().ok()?,
            words: format!("{words} ({done} of {total})"),
        })
    }
}

impl Outcome {
    /// Why it has failed, without the warnings that came before.
    pub fn error(&self) -> String {
        let lines = self.complaints.join("\n");
        match format!("\n{lines}").split_once("\nerror: ") {
            Some((_, error)) => error.to_owned(),
            None => format!("it has stopped with no message\n{lines}"),
        }
    }
}
