//! A fault: something wrong in the data, told so that a designer can find it and mend it.
//!
//! Loading collects faults and does not stop at the first. `Fault::fail_if_any` then makes one error of them all.

use std::fmt;

use crate::engine::*;

/// The problem of a file that is not there.
pub const MISSING: &str = "the file is missing; put it back";
/// The problem of a file that is too large to be read.
pub const TOO_LARGE: &str = "it is larger than 256 MiB";
/// What to do about a file that is damaged.
pub const DAMAGED: &str = "restore it, or export it again";

/// Something wrong in the data, with its place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub file: String,
    /// `Node`, `Node.field`, or empty when the whole file is at fault.
    pub place: String,
    /// What is wrong, and after a semicolon what to do about it.
    pub problem: String,
}

impl Fault {
    pub fn new(file: &str, place: &str, problem: impl fmt::Display) -> Self {
        Self {
            file: file.into(),
            place: place.into(),
            problem: problem.to_string(),
        }
    }

    /// The fault of a file that cannot be read. If the `cause` does not say what to do, the file counts
    /// as damaged.
    pub fn of_file(file: &str, cause: &str) -> Self {
        let problem = if cause.contains("; ") {
            cause.to_owned()
        } else if cause.ends_with(TOO_LARGE) {
            format!("{cause}; make it smaller")
        } else if cause.contains("fill whole buffer") {
            format!("the file is damaged: it is cut short; {DAMAGED}")
        } else {
            format!("the file is damaged: {cause}; {DAMAGED}")
        };
        Self::new(file, "", problem)
    }

    /// Succeeds if there are no faults. Otherwise the error lists them all, a line each.
    pub fn fail_if_any(mut faults: Vec<Self>) -> Result<()> {
        faults.sort();
        faults.dedup();
        let lines: Vec<_> = faults.iter().map(Self::to_string).collect();
        match &lines[..] {
            [] => Ok(()),
            [only] => bail!("{only}"),
            many => bail!("{} faults in the data:\n{}", many.len(), many.join("\n")),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for part in [&self.file, &self.place] {
            if !part.is_empty() {
                write!(f, "{part}: ")?;
            }
        }
        f.write_str(&self.problem)
    }
}
