//! Makes a desktop game: a copy of the program, with a zip of the data and one of its site beside it.
//!
//! For this system, the program is this very one. A kit has the other system's in its `programs` folder.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use arcade::Library;
use zip::CompressionMethod;

use super::{archive, hosted_site, licences, read, write_files};
use crate::{cli::System, data};

impl System {
    /// The one that this program runs on, unless that is neither.
    fn own() -> Option<Self> {
        match std::env::consts::OS {
            "linux" => Some(Self::Linux),
            "windows" => Some(Self::Windows),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
        }
    }

    /// Where a kit for another system has this one's program.
    fn program_in_kit(self) -> &'static str {
        match self {
            Self::Linux => "programs/linux-x86_64/executor",
            Self::Windows => "programs/windows-x86_64/executor.exe",
        }
    }
}

/// Writes the game for this system or another, and says where it is and what to do with it.
pub fn write(library: &Library, system: Option<System>, out: &Path) -> Result<String> {
    let own_file = std::env::current_exe()?;
    let mut files = licences(&own_file.with_file_name(""));
    let program_file = match system.filter(|system| Some(*system) != System::own()) {
        Some(other) => other_program(other, &own_file)?,
        None => own_file,
    };
    // Another system's program links other libraries, and so has notices of its own.
    files.extend(licences(&program_file.with_file_name("")));

    let system = system.or(System::own());
    let program = match system {
        Some(System::Windows) => "executor.exe",
        _ => "executor",
    };
    let data = archive::of_data(library.used_files(), CompressionMethod::Deflated)?;
    files.insert(data::EXPORTED.into(), data);
    hosted_site::add_to_export(library, &mut files)?;
    files.insert(program.into(), read(&program_file)?);
    write_files(&files, Some(program), out)?;

    let system = system.map_or("this system", System::name);
    let sending = if archive::is_zip(out) {
        "send this zip. Your friend unpacks it"
    } else if cfg!(windows) && program == "executor" {
        // A folder on Windows cannot mark a file as a program, and a zip can.
        "send the whole folder. Your friend allows `executor` to run as a program"
    } else {
        "zip the whole folder, and send that. Your friend unpacks it"
    };
    Ok(format!(
        "The game is in {}\nNext: {sending}, and double-clicks {program}, on {system}.",
        out.display()
    ))
}

fn other_program(system: System, own_file: &Path) -> Result<PathBuf> {
    let file = own_file.with_file_name("").join(system.program_in_kit());
    ensure!(
        file.is_file(),
        "there is no program for {}; copy the executor from that system's kit to {}",
        system.name(),
        file.display()
    );
    Ok(file)
}
