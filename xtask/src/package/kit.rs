//! Fills the folder that a designer unpacks: the two programs, the data, the manual, and all that an export needs.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::{Programs, copy_folder, licences, manual};
use crate::{
    setup::{self, DESKTOP},
    site,
};

/// `own` are the programs that the kit runs. It can export a desktop game for each system among `all`.
pub fn fill(shell: &Shell, kit: &Path, own: &Programs, all: &[Programs]) -> Result<()> {
    shell.create_dir(kit)?;
    shell.copy_file(&own.editor, kit)?;
    shell.copy_file(&own.executor, kit)?;
    licences::write(shell, &[&DESKTOP[..], own.system.flags()].concat(), kit)?;
    shell.copy_file("xtask/src/package/kit-readme.txt", kit.join("README.txt"))?;
    manual::write(shell, &kit.join("manual"))?;
    copy_data(shell, &kit.join("data"))?;

    let runtime = kit.join("web-runtime");
    copy_folder(shell, &site::runtime(shell)?, &runtime)?;
    let selection = ["--package", "executor-wasm", "--target", setup::WASM];
    licences::write(shell, &selection, &runtime)?;

    for other in all.iter().filter(|other| other.system != own.system) {
        let folder = shell.create_dir(kit.join("programs").join(other.system.name()))?;
        other.copy_executor(shell, &folder)?;
    }
    Ok(())
}

fn copy_data(shell: &Shell, data: &Path) -> Result<()> {
    let packer = setup::program(shell, "debug", "executor")?;
    cmd!(shell, "{packer} pack --data data --out {data}")
        .arg("--with-examples")
        .run()?;
    // Each designer who starts from the kit gets an id of their own, and so a place for saves.
    Ok(shell.remove_path(data.join("project-id.txt"))?)
}
