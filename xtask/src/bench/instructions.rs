//! Instructions, for the ticks that are too short or too noisy to time well.
//!
//! A virtual machine seldom has the processor's own counters, so Valgrind's callgrind counts them.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use xshell::cmd;

use super::{
    Bench,
    Target::{AtLeast, AtMost},
    json_lines, number, report_ratio,
};

/// The function of the executor's in which each piece of work is done.
const COUNTED: &str = "arcade::bench::effort::counted_work";
const UNIT: &str = "thousand";

impl Bench<'_> {
    pub fn instructions(&self) -> Result<()> {
        let counts = self.count_instructions()?;
        let of = |work: &str| counts.get(work).copied().unwrap_or(f64::NAN);

        let name = "instructions: 10,000 scripted nodes / our horde";
        report_ratio(name, (of("nodes"), of("horde")), UNIT, AtLeast(25.0));

        for game in ["rat-rumble", "survivors"] {
            let with = |triggers: usize| of(&format!("{game} with {triggers} triggers"));
            let few_added = with(200) - with(0);
            let name = format!("instructions: {game}, added by 200 triggers / tick");
            report_ratio(&name, (few_added, with(0)), UNIT, AtMost(0.5));

            let name = format!("instructions: {game}, added by 2,000 / by 200");
            report_ratio(&name, (with(2000) - with(0), few_added), UNIT, AtMost(12.0));
        }

        for game in ["rat-rumble", "crowd-dash"] {
            let with = |players: usize| of(&format!("{game} with {players} playing"));
            let name = format!("instructions: {game}, four players' tick / one's");
            report_ratio(&name, (with(4), with(1)), UNIT, AtMost(1.5));
        }
        Ok(())
    }

    /// The thousands of instructions in a tick of each piece of work, by its name.
    fn count_instructions(&self) -> Result<BTreeMap<String, f64>> {
        let shell = self.shell;
        let executor = &self.executor;
        let folder = shell.create_temp_dir()?;
        let reports = folder.path().join("counts");
        let output = cmd!(
            shell,
            "valgrind --quiet --tool=callgrind --collect-atstart=no"
        )
        .arg(format!("--toggle-collect={COUNTED}"))
        .arg(format!("--dump-after={COUNTED}"))
        .arg(format!("--callgrind-out-file={}", reports.display()))
        .arg(executor)
        .args(["bench", "instructions", "--json"])
        .quiet()
        .read()?;

        let mut counts = BTreeMap::new();
        for (index, line) in json_lines(&output)?.iter().enumerate() {
            let report = shell.read_file(reports.with_extension((index + 1).to_string()))?;
            let total = report.lines().find_map(|row| row.strip_prefix("totals: "));
            let total: f64 = total.context("callgrind gave no total")?.parse()?;
            let work = line["work"].as_str().unwrap_or_default();
            counts.insert(work.into(), total / number(line, "ticks") / 1000.0);
        }
        Ok(counts)
    }
}
