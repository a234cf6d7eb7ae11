//! Size and speed in Chromium. The scripts are in `executor-wasm/bench`.

use std::{
    io::read_to_string,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Cmd, cmd};

use super::{
    Bench,
    Target::{AtLeast, AtMost},
    json_lines, number, pair, report, report_ratio,
};
use crate::{process::Process, setup, site};

/// How many of the crates with the most code in the wasm are listed.
const LARGEST_CRATES: usize = 12;

impl Bench<'_> {
    pub fn web(&self) -> Result<()> {
        let shell = self.shell;
        setup::node(shell)?;
        let site_files = shell.read_dir(site::build(shell)?)?;
        self.report_size(&site_files)?;

        let pages = shell.create_temp_dir()?;
        self.gather_pages(site_files, pages.path())?;
        let desktop_horde = self.desktop_horde_tick()?;

        let folder = pages.path();
        let output = cmd!(shell, "node executor-wasm/bench/speed.js {folder}")
            .quiet()
            .read()?;
        for line in json_lines(&output)? {
            report_speed(&line, desktop_horde);
        }
        Ok(())
    }

    fn report_size(&self, site_files: &[PathBuf]) -> Result<()> {
        let shell = self.shell;
        let mut raw = 0.0;
        let mut gzip = 0.0;
        let mut brotli = 0.0;
        for file in site_files {
            raw += megabytes_printed(cmd!(shell, "cat {file}"))?;
            gzip += megabytes_printed(cmd!(shell, "gzip -9 --stdout {file}"))?;
            brotli += megabytes_printed(cmd!(shell, "brotli --best --stdout {file}"))?;
        }

        let detail = format_args!("{raw:.2} raw");
        report("site with gzip -9, in MB", gzip, AtMost(5.2), detail);
        let name = "site with brotli at its best, in MB";
        report(name, brotli, AtMost(4.0), detail);

        for line in site::code_by_crate(shell)?.lines().take(LARGEST_CRATES) {
            println!("    {line}");
        }
        Ok(())
    }

    /// Fills `folder` with the site, the whole of the data, and the two pages that only benchmarks use.
    fn gather_pages(&self, mut files: Vec<PathBuf>, folder: &Path) -> Result<()> {
        let shell = self.shell;
        site::zip_folder(&shell.current_dir().join("data"), &folder.join("data.zip"))?;

        for page in ["empty_page", "bench_page"] {
            let wasm = format!("examples/{page}.wasm");
            files.extend(site::compile(shell, &["--example", page], &wasm, page)?);
        }
        for file in files {
            shell.copy_file(file, folder)?;
        }
        Ok(())
    }

    /// The desktop's mean tick with 10,000 enemies, which is the second of the horde's three sizes.
    fn desktop_horde_tick(&self) -> Result<f64> {
        match self.executor_bench(&["horde"])?.get(1) {
            Some(line) => Ok(number(line, "tick_mean_ms")),
            None => Ok(f64::NAN),
        }
    }

    /// Starts ten minutes of play in Chromium. [`report_page_memory`] waits for its end.
    pub(super) fn start_page_memory(&self) -> Result<Process> {
        setup::node(self.shell)?;
        site::build(self.shell)?;

        let mut node = Command::new("node");
        node.arg("executor-wasm/bench/memory.js");
        node.current_dir(self.shell.current_dir());
        Process::start(&mut node)
    }
}

fn megabytes_printed(command: Cmd) -> Result<f64> {
    let output = command.quiet().output()?;
    Ok(output.stdout.len() as f64 / 1e6)
}

fn report_speed(line: &Value, desktop_horde: f64) {
    let name = "Chromium: first playable frame / an empty page's";
    let starts = pair(line, "start_ms", "empty_start_ms");
    report_ratio(name, starts, "ms", AtMost(0.8));

    let name = "Chromium: stock frame / ours, wave 400";
    let frames = pair(line, "stock_frame_ms", "frame_ms");
    report_ratio(name, frames, "ms", AtLeast(25.0));

    let name = "Chromium: mean tick of 10,000 / the desktop's";
    let ticks = (number(line, "horde_tick_ms"), desktop_horde);
    report_ratio(name, ticks, "ms", AtMost(2.0));

    let latency = number(line, "audio_latency_ms");
    println!("Chromium: sound is buffered for {latency:.0} ms");
}

pub(super) fn report_page_memory(mut page: Process) -> Result<()> {
    let output = page.0.stdout.take().context("no output")?;
    let lines = json_lines(&read_to_string(output)?)?;
    let line = lines
        .first()
        .context("the page's memory was not measured")?;

    let name = "Chromium: wasm memory after 10 minutes / after 1";
    report_ratio(name, pair(line, "late_mb", "early_mb"), "MB", AtMost(1.05));
    Ok(())
}
