//! `balance`: the bots play many seeds on all cores, and the results become one page.
//!
//! `study` decides which runs to play, and sums them up. `life` plays one of them, and `triggers` counts
//! what fired in it. `page` lays the sums out, with `chart` and `tables`. The sums are also saved as JSON,
//! so that a later report can be drawn against this one.

mod chart;
mod life;
mod page;
mod spread;
mod study;
mod tables;
mod triggers;

use std::{io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use arcade::Library;

use self::{
    spread::Spread,
    study::{Findings, REPLAYS},
};
use crate::cli::Study;

/// The page's numbers, for a later `--against`.
const NUMBERS: &str = "balance.json";
const PAGE: &str = "index.html";

pub fn run(library: &Library, study: &Study) -> Result<()> {
    // All that can be refused is tried before the runs, which take minutes.
    let earlier = match &study.against {
        Some(folder) => Some(read_earlier(folder)?),
        None => None,
    };
    let mut findings = Findings::begin(library, study)?;
    if let Some(earlier) = &earlier {
        ensure!(
            earlier.game == findings.game,
            "the earlier report is of {}, not {}",
            earlier.game,
            findings.game
        );
    }
    ready_folder(&study.out)?;

    findings.play(library, study)?;

    let numbers = serde_json::to_string(&findings)?;
    let page = page::render(&findings, earlier.as_ref())?;
    write(&study.out.join(NUMBERS), &numbers)?;
    write(&study.out.join(PAGE), &page)?;
    print_summary(&findings, &study.out)
}

/// Creates the report's folder. An old report in it may be replaced, but no other file is.
fn ready_folder(out: &Path) -> Result<()> {
    let is_our_page =
        std::fs::read_to_string(out.join(PAGE)).is_ok_and(|text| page::is_report(&text));
    ensure_replaceable(&out.join(PAGE), is_our_page)?;
    ensure_replaceable(&out.join(NUMBERS), read_findings(out).is_ok())?;

    std::fs::create_dir_all(out.join(REPLAYS))
        .with_context(|| format!("cannot create {}", out.display()))
}

fn ensure_replaceable(file: &Path, is_ours: bool) -> Result<()> {
    ensure!(
        is_ours || !file.exists(),
        "{} is not from a balance report; choose another --out",
        file.display()
    );
    Ok(())
}

fn read_earlier(folder: &Path) -> Result<Findings> {
    read_findings(folder).with_context(|| format!("no earlier report in {}", folder.display()))
}

fn read_findings(folder: &Path) -> Result<Findings> {
    let json = std::fs::read(folder.join(NUMBERS)).context(NUMBERS)?;
    serde_json::from_slice(&json).context(NUMBERS)
}

fn write(path: &Path, text: &str) -> Result<()> {
    std::fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

fn print_summary(findings: &Findings, out: &Path) -> Result<()> {
    let mut stdout = std::io::stdout();
    for bot in &findings.bots {
        let Spread {
            least,
            median,
            most,
        } = bot.last_wave_spread();
        let name = &bot.name;
        let wins = bot.wins();
        let seconds = bot.mean_seconds();
        if findings.versus {
            let seats = bot.wins_by_seat().join(" ");
            writeln!(
                stdout,
                "{name:<7} mean {seconds:.1} s, wins by seat {seats}, wins {wins}"
            )?;
        } else {
            writeln!(
                stdout,
                "{name:<7} median wave {median} (from {least} to {most}), wins {wins}, mean {seconds:.1} s"
            )?;
        }
    }
    writeln!(stdout, "{}", out.join(PAGE).display())?;
    Ok(())
}
