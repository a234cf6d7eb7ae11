//! Builds the optimised executor and editor, for this system or for Windows.

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    path::{Path, PathBuf},
};

use anyhow::Result;
use xshell::{Shell, cmd};

use super::licences;
use crate::setup::{self, DESKTOP};

const WINDOWS_TARGET: &str = "x86_64-pc-windows-gnu";

/// What a package is to run on.
#[derive(Clone, Copy, PartialEq)]
pub enum System {
    /// The one that builds it.
    This,
    /// Windows, for which Debian's mingw-w64 builds it.
    Windows,
}

impl System {
    /// As packages and the kit's folders name it, such as `linux-x86_64`.
    pub fn name(self) -> String {
        match self {
            Self::This => format!("{OS}-{ARCH}"),
            Self::Windows => "windows-x86_64".into(),
        }
    }

    /// The name of a program's file.
    pub fn program(self, name: &str) -> String {
        match self {
            Self::This => format!("{name}{EXE_SUFFIX}"),
            Self::Windows => format!("{name}.exe"),
        }
    }

    /// Tells cargo the system.
    pub fn flags(self) -> &'static [&'static str] {
        match self {
            Self::This => &[],
            Self::Windows => &["--target", WINDOWS_TARGET],
        }
    }
}

/// One system's finished programs.
#[derive(Clone)]
pub struct Programs {
    pub system: System,
    /// It has the data that the games use inside it. That leaves out the examples.
    pub executor: PathBuf,
    pub editor: PathBuf,
}

impl Programs {
    pub fn build(shell: &Shell, system: System) -> Result<Self> {
        setup::packages(shell, &[setup::BUILD])?;
        let mut folder = setup::target_folder(shell)?;
        if system == System::Windows {
            setup::packages(shell, &["gcc-mingw-w64-x86-64"])?;
            setup::rust_target(shell, WINDOWS_TARGET)?;
            folder.push(WINDOWS_TARGET);
        }
        folder.push("release");

        cmd!(shell, "cargo build {DESKTOP...}").run()?;
        let packer = setup::program(shell, "debug", "executor")?;
        let packed = shell.create_temp_dir()?;
        let data = packed.path();
        cmd!(shell, "{packer} pack --data data --out {data}").run()?;

        cmd!(shell, "cargo build {DESKTOP...} --release --locked")
            .args(system.flags())
            .env("ARCADE_DATA", data)
            .run()?;
        Ok(Self {
            system,
            executor: folder.join(system.program("executor")),
            editor: folder.join(system.program("editor")),
        })
    }

    /// Puts the executor into a folder, with its licence notices.
    pub fn copy_executor(&self, shell: &Shell, folder: &Path) -> Result<()> {
        shell.copy_file(&self.executor, folder)?;
        let selection = [&["--package", "executor"], self.system.flags()].concat();
        licences::write(shell, &selection, folder)
    }
}
