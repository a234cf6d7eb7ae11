//! Size and speed in Chromium. The scripts are in `executor-wasm/bench`.

use std::{io::read_to_string, process::Command};

use anyhow::{Context, Result};
use xshell::cmd;

use super::{
    Bench,
    Target::{AtLeast, AtMost},
    json_lines, number, report, report_ratio,
};
use crate::process::Process;
use crate::{setup, site};

impl Bench<'_> {
    pub fn web(&self) -> Result<()> {
        let shell = self.shell;
        setup::node(shell)?;
        let site = site::build(shell)?;
        let pages = shell.create_temp_dir()?;
        let mut files = shell.read_dir(&site)?;
        let mut totals = [0.0; 3];
        for file in &files {
            let packed = [
                cmd!(shell, "cat {file}"),
                cmd!(shell, "gzip -9 --stdout {file}"),
                cmd!(shell, "brotli --best --stdout {file}"),
            ];
            for (total, command) in totals.iter_mut().zip(packed) {
                *total += command.quiet().output()?.stdout.len() as f64 / 1e6;
            }
        }
        let raw = format_args!("{:.2} raw", totals[0]);
        report("site with gzip -9, in MB", totals[1], AtMost(5.2), raw);
        report(
            "site with brotli at its best, in MB",
            totals[2],
            AtMost(4.0),
            raw,
        );

        site::code_by_crate(shell)?
            .lines()
            .take(12)
            .for_each(|line| println!("    {line}"));

        site::zip_folder(
            &shell.current_dir().join("data"),
            &pages.path().join("data.zip"),
        )?;
        for page in ["empty_page", "bench_page"] {
            files.extend(site::compile(
                shell,
                &["--example", page],
                &format!("examples/{page}.wasm"),
                page,
            )?);
        }
        files
            .iter()
            .try_for_each(|file| shell.copy_file(file, pages.path()))?;
        let desktop_horde = self
            .executor_bench(&["horde"])?
            .get(1)
            .map_or(f64::NAN, |line| number(line, "tick_mean_ms"));
        let folder = pages.path();
        for line in json_lines(
            &cmd!(shell, "node executor-wasm/bench/speed.js {folder}")
                .quiet()
                .read()?,
        )? {
            let pair = |one, other| (number(&line, one), number(&line, other));
            report_ratio(
                "Chromium: first playable frame / an empty page's",
                pair("start_ms", "empty_start_ms"),
                "ms",
                AtMost(0.8),
            );
            report_ratio(
                "Chromium: stock frame / ours, wave 400",
                pair("stock_frame_ms", "frame_ms"),
                "ms",
                AtLeast(25.0),
            );
            report_ratio(
                "Chromium: mean tick of 10,000 / the desktop's",
                (number(&line, "horde_tick_ms"), desktop_horde),
                "ms",
                AtMost(2.0),
            );
            println!(
                "Chromium: sound is buffered for {:.0} ms",
                number(&line, "audio_latency_ms")
            );
        }
        Ok(())
    }

    pub(super) fn start_page_memory(&self) -> Result<Process> {
        setup::node(self.shell)?;
        site::build(self.shell)?;
        Process::start(
            Command::new("node")
                .arg("executor-wasm/bench/memory.js")
                .current_dir(self.shell.current_dir()),
        )
    }
}

pub(super) fn report_page_memory(mut page: Process) -> Result<()> {
    let lines = json_lines(&read_to_string(page.0.stdout.take().context("no output")?)?)?;
    let line = lines
        .first()
        .context("the page's memory was not measured")?;
    report_ratio(
        "Chromium: wasm memory after 10 minutes / after 1",
        (number(line, "late_mb"), number(line, "early_mb")),
        "MB",
        AtMost(1.05),
    );
    Ok(())
}
