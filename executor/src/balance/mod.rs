//! `balance`: the bots play many seeds on all cores, and the results become one page.

mod chart;
mod life;
mod page;
mod study;
mod tables;

use std::{io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use arcade::Library;

use self::study::{Findings, REPLAYS};
use crate::cli::Study;

/// The page's numbers, for a later `--against`.
const NUMBERS: &str = "balance.json";

pub fn run(library: &Library, study: &Study) -> Result<()> {
    let earlier = study.against.as_deref().map(|folder| {
        read(folder).with_context(|| format!("no earlier report in {}", folder.display()))
    });
    let earlier = earlier.transpose()?;
    let mut findings = Findings::begin(library, study)?;
    if let Some(earlier) = &earlier {
        ensure!(
            earlier.game == findings.game,
            "the earlier report is of {}, not {}",
            earlier.game,
            findings.game
        );
    }
    let index = study.out.join("index.html");
    let is_ours =
        |file: &Path| std::fs::read_to_string(file).is_ok_and(|text| page::is_report(&text));
    let has_other_numbers = study.out.join(NUMBERS).exists() && read(&study.out).is_err();

    for (name, is_other) in [
        ("index.html", index.exists() && !is_ours(&index)),
        (NUMBERS, has_other_numbers),
    ] {
        ensure!(
            !is_other,
            "{} is not from a balance report; choose another --out",
            study.out.join(name).display()
        );
    }
    std::fs::create_dir_all(study.out.join(REPLAYS))
        .with_context(|| format!("cannot create {}", study.out.display()))?;
    findings.play(library, &study.out)?;

    for (path, text) in [
        (&study.out.join(NUMBERS), serde_json::to_string(&findings)?),
        (&index, page::render(&findings, earlier.as_ref())?),
    ] {
        std::fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    for bot in &findings.bots {
        let [least, median, most] = bot.last_wave_spread();
        writeln!(
            std::io::stdout(),
            "{:<7} median wave {median} (from {least} to {most})",
            bot.name
        )?;
    }
    Ok(writeln!(std::io::stdout(), "{}", index.display())?)
}

fn read(folder: &Path) -> Result<Findings> {
    serde_json::from_slice(&std::fs::read(folder.join(NUMBERS)).context(NUMBERS)?).context(NUMBERS)
}
