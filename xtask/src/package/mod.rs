//! `cargo xtask package`: the players' archives, the designers' kits, and the example levels as packs.
//!
//! It builds the optimised programs for each system (`programs`), fills a folder for each package, and
//! archives that into `dist/`. Each package has the licence notices of what it holds.

mod kit;
mod licences;
mod manual;
mod programs;

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};
use heck::ToKebabCase;
use xshell::{Shell, cmd};

pub use self::programs::{Programs, System};
use crate::site;

const NAME: &str = "rat-rumble-arcade";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Writes every package for this system, and for Windows too if asked. It prints their paths.
pub fn run(shell: &Shell, with_windows: bool) -> Result<()> {
    let own = Programs::build(shell, System::This)?;
    let executor = &own.executor;
    // With no `--data`, this checks the copy inside the program.
    cmd!(shell, "{executor} check").run()?;

    let mut all = vec![own.clone()];
    if with_windows {
        all.push(Programs::build(shell, System::Windows)?);
    }

    let mut packages = example_packs(shell, executor)?;
    for programs in &all {
        let kit = shell.create_temp_dir()?;
        let folder = kit.path().join(format!("{NAME}-kit"));
        kit::fill(shell, &folder, programs, &all)?;
        if programs.system == System::This {
            packages.push(web_zip(shell, &folder)?);
        }
        packages.push(archive(shell, kit.path(), "kit-", programs.system)?);
    }
    for programs in &all {
        packages.push(players_archive(shell, programs, &site::folder(shell))?);
    }

    for package in packages {
        println!("{}", package.display());
    }
    Ok(())
}

/// Writes the archive that a player unpacks, and gives its path. `site` is the folder of an exported site,
/// which the program serves to phones while it hosts.
pub fn players_archive(shell: &Shell, programs: &Programs, site: &Path) -> Result<PathBuf> {
    let staged = shell.create_temp_dir()?;
    let folder = shell.create_dir(staged.path().join(NAME))?;
    programs.copy_executor(shell, &folder)?;
    site::zip_folder(site, &folder.join("site.zip"))?;
    shell.copy_file(
        "xtask/src/package/players-readme.txt",
        folder.join("README.txt"),
    )?;
    manual::write(shell, &folder.join("manual"))?;
    archive(shell, staged.path(), "", programs.system)
}

/// The kit's own executor exports the site, so that the site has the kit's licence notices.
fn web_zip(shell: &Shell, kit: &Path) -> Result<PathBuf> {
    let executor = kit.join(System::This.program("executor"));
    let zip = package_path(shell, "web.zip")?;
    site::zip_folder(&site::export(shell, &executor)?, &zip)?;
    Ok(zip)
}

/// Exports each level in a game's `examples` folder as a pack, and gives the packs' paths.
fn example_packs(shell: &Shell, executor: &Path) -> Result<Vec<PathBuf>> {
    let dist = shell.create_dir("dist")?;
    let mut packs = Vec::new();
    for game_folder in shell.read_dir("data")? {
        let examples = game_folder.join("examples");
        if !examples.is_dir() {
            continue;
        }
        let game = stem(&game_folder).to_kebab_case();
        for scene in shell.read_dir(examples)? {
            if scene.extension().is_some_and(|ending| ending == "rgs") {
                let name = stem(&scene);
                let pack = dist.join(format!("{name}.rrpack"));
                shell.remove_path(&pack)?;
                cmd!(shell, "{executor} export --data data --pack {pack}")
                    .args(["--game", &game, "--level", &format!("examples/{name}")])
                    .run()?;
                packs.push(pack);
            }
        }
    }
    Ok(packs)
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into()
}

/// Archives all that is in `staged`, in the form that the system's users expect, and gives the path.
fn archive(shell: &Shell, staged: &Path, prefix: &str, system: System) -> Result<PathBuf> {
    let name = format!("{prefix}{}", system.name());
    if system == System::Windows {
        let zip = package_path(shell, &format!("{name}.zip"))?;
        site::zip_folder(staged, &zip)?;
        return Ok(zip);
    }

    let path = package_path(shell, &format!("{name}.tar.gz"))?;
    let gzip = GzEncoder::new(File::create(&path)?, Compression::default());
    let mut tar = tar::Builder::new(gzip);
    for folder in shell.read_dir(staged)? {
        tar.append_dir_all(folder.strip_prefix(staged)?, &folder)?;
    }
    tar.into_inner()?.finish()?;
    Ok(path)
}

/// The path in `dist/` of the package whose name ends so.
fn package_path(shell: &Shell, ending: &str) -> Result<PathBuf> {
    let dist = shell.create_dir("dist")?;
    Ok(dist.join(format!("{NAME}-{VERSION}-{ending}")))
}

fn copy_folder(shell: &Shell, from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let copy = to.join(entry.path().strip_prefix(from)?);
            shell.write_file(copy, shell.read_binary_file(entry.path())?)?;
        }
    }
    Ok(())
}
