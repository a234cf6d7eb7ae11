//! Size and speed in Chromium. The scripts are in `executor-wasm/bench`.

use std::{
    io::read_to_string,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::cmd;

use super::{Bench, Target::AtMost, json_lines, number, pair, report, report_frame, report_ratio};
use crate::{process::Process, setup, site};

/// How many of the crates with the most code in the wasm are listed.
const LARGEST_CRATES: usize = 12;

impl Bench<'_> {
    pub fn web(&self) -> Result<()> {
        let shell = self.shell;
        setup::node(shell)?;
        let pages = shell.create_temp_dir()?;
        let folder = pages.path();

        let site_files = shell.read_dir(site::build(shell)?)?;
        self.report_size(&site_files, folder)?;
        self.report_starts(folder)?;

        self.add_bench_page(folder)?;
        let desktop_horde = self.desktop_horde_tick()?;
        let output = cmd!(shell, "node executor-wasm/bench/speed.js {folder}")
            .quiet()
            .read()?;
        for line in json_lines(&output)? {
            report_speed(&line, desktop_horde);
        }
        Ok(())
    }

    /// Also puts the site into `folder`.
    fn report_size(&self, site_files: &[PathBuf], folder: &Path) -> Result<()> {
        let shell = self.shell;
        let mut raw = 0.0;
        let mut gzip = 0.0;
        let mut brotli = 0.0;
        for file in site_files {
            raw += megabytes(&shell.read_binary_file(file)?);
            let zipped = cmd!(shell, "gzip -9 --stdout {file}").quiet().output()?;
            gzip += megabytes(&zipped.stdout);
            brotli += self.copy_with_brotli(file, folder)?;
        }

        let detail = format_args!("{raw:.2} raw");
        report("whole site with gzip -9, in MB", gzip, AtMost(5.2), detail);
        let name = "whole site with brotli at its best, in MB";
        report(name, brotli, AtMost(3.7), detail);

        for line in site::code_by_crate(shell)?.lines().take(LARGEST_CRATES) {
            println!("    {line}");
        }
        Ok(())
    }

    /// Copies a file into `folder`, with a `.br` file beside it, and gives that one's megabytes.
    fn copy_with_brotli(&self, file: &Path, folder: &Path) -> Result<f64> {
        let shell = self.shell;
        let copy = folder.join(file.file_name().context("no file's name")?);
        shell.copy_file(file, &copy)?;
        cmd!(shell, "brotli --best {copy}").quiet().run()?;
        let compressed = shell.read_binary_file(copy.with_added_extension("br"))?;
        Ok(megabytes(&compressed))
    }

    /// The empty page is compiled, shrunk, compressed and sent as the site is.
    fn report_starts(&self, folder: &Path) -> Result<()> {
        for file in self.compile_page("empty_page")? {
            self.copy_with_brotli(&file, folder)?;
        }
        let output = cmd!(self.shell, "node executor-wasm/bench/start.js {folder}")
            .quiet()
            .read()?;
        let lines = json_lines(&output)?;
        ensure!(!lines.is_empty(), "no game's start was measured");

        for line in lines {
            let game = line["game"].as_str().unwrap_or_default();
            let (bytes, empty_bytes) = pair(&line, "bytes", "empty_bytes");
            let name = format!("{game}: download before play, with brotli, in MB");
            let detail = format_args!("an empty page's is {:.2}", empty_bytes / 1e6);
            report(&name, bytes / 1e6, AtMost(3.0), detail);

            let name = format!("{game}: first frame at 10 Mbit/s / an empty page's");
            report_ratio(&name, pair(&line, "ms", "empty_ms"), "ms", AtMost(0.8));
            let (ours, empty) = pair(&line, "download_ms", "empty_download_ms");
            println!("    of which the download takes {ours:.0} against {empty:.0} ms");
        }
        Ok(())
    }

    /// Adds the page that runs benchmarks, and the whole of the data.
    fn add_bench_page(&self, folder: &Path) -> Result<()> {
        let shell = self.shell;
        site::zip_folder(&shell.current_dir().join("data"), &folder.join("data.zip"))?;
        for file in self.compile_page("bench_page")? {
            shell.copy_file(file, folder)?;
        }
        Ok(())
    }

    fn compile_page(&self, page: &str) -> Result<Vec<PathBuf>> {
        let wasm = format!("examples/{page}.wasm");
        site::compile(self.shell, &["--example", page], &wasm, page)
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

fn megabytes(bytes: &[u8]) -> f64 {
    bytes.len() as f64 / 1e6
}

fn report_speed(line: &Value, desktop_horde: f64) {
    report_frame("Chromium: stock frame / ours, wave 400", line, 25.0);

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
