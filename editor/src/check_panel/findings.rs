//! Reads what `executor check` has printed into the rows of the panel.

use crate::job::Outcome;

/// How the warning on a file that does not ship begins.
pub const UNUSED: &str = "no game uses it";
/// The line for all such files names this many of them.
const UNUSED_NAMED: usize = 3;

/// A fault or a warning.
pub struct Finding {
    pub is_fault: bool,
    /// All that its row says.
    pub line: String,
    /// The path of its file, if it has one.
    pub file: Option<String>,
    /// What follows the path, which may begin with the name of a node.
    pub detail: String,
}

impl Finding {
    fn read(line: &str, is_fault: bool) -> Self {
        let parts = line
            .split_once(": ")
            .filter(|(file, _)| file.starts_with("data/"));
        Self {
            is_fault,
            line: line.into(),
            file: parts.map(|(file, _)| file.into()),
            detail: parts.map_or(line, |(_, detail)| detail).into(),
        }
    }

    /// One row for all the files that no game uses. It leads to the first.
    fn of_unused(mut unused: Vec<Self>) -> Option<Self> {
        let count = unused.len();
        if count <= 1 {
            return unused.pop();
        }
        let files = unused.iter().filter_map(|finding| finding.file.as_deref());
        let mut names = files.take(UNUSED_NAMED).collect::<Vec<_>>().join(", ");
        if count > UNUSED_NAMED {
            names += &format!(" and {} more", count - UNUSED_NAMED);
        }
        Some(Self {
            line: format!("No game uses {count} files, so exports leave them out: {names}"),
            ..unused.swap_remove(0)
        })
    }
}

/// The faults come first, and the unused files last.
pub fn of(outcome: &Outcome) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !outcome.is_success {
        let error = outcome.error();
        let faults = error
            .lines()
            .filter(|line| !line.ends_with("faults in the data:"));
        findings.extend(faults.map(|line| Finding::read(line, true)));
    }

    let mut unused = Vec::new();
    for line in outcome
        .complaints
        .iter()
        .filter_map(|line| line.strip_prefix("warning: "))
    {
        let warning = Finding::read(line, false);
        if warning.detail.starts_with(UNUSED) {
            unused.push(warning);
        } else {
            findings.push(warning);
        }
    }
    findings.extend(Finding::of_unused(unused));
    findings
}

/// As in "1 fault, 2 warnings".
pub fn summary(findings: &[Finding]) -> String {
    let faults = findings.iter().filter(|finding| finding.is_fault).count();
    let counted = |count: usize, noun: &str| match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    };
    format!(
        "{}, {}",
        counted(faults, "fault"),
        counted(findings.len() - faults, "warning")
    )
}
