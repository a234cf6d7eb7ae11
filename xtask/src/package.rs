//! `cargo xtask package`: the players' archives and the designer's kit, each with its licence notices.

use std::{
    env::consts::{ARCH, OS},
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};
use xshell::{Shell, cmd};

use crate::{
    licences,
    setup::{self, DESKTOP},
    site,
};

const NAME: &str = "rat-rumble-arcade";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Writes the archive for this system, the web zip and the kit, and prints their paths.
pub fn run(shell: &Shell) -> Result<()> {
    build_release(shell, &[])?;
    let executor = setup::program(shell, "release", "executor")?;
    // With no `--data`, this checks the copy inside the program.
    cmd!(shell, "{executor} check").run()?;

    let game = shell.create_temp_dir()?;
    stage_game(shell, &executor, game.path(), &[])?;
    let game_archive = package_path(shell, &format!("{OS}-{ARCH}.tar.gz"))?;
    tar_folder(game.path(), NAME, &game_archive)?;
    println!("{}", game_archive.display());

    let kit = shell.create_temp_dir()?;
    stage_kit(shell, &executor, kit.path())?;

    // The kit's own executor exports the site, so that the site has the kit's licence notices.
    let kit_executor = kit.path().join(executor.file_name().unwrap_or_default());
    let web_zip = package_path(shell, "web.zip")?;
    site::zip_folder(&site::export(shell, &kit_executor)?, &web_zip)?;
    println!("{}", web_zip.display());

    let kit_archive = package_path(shell, &format!("kit-{OS}-{ARCH}.tar.gz"))?;
    tar_folder(kit.path(), &format!("{NAME}-kit"), &kit_archive)?;
    println!("{}", kit_archive.display());
    Ok(())
}

/// Cross-builds the zip for Windows, and gives its path.
pub fn windows(shell: &Shell) -> Result<PathBuf> {
    const TARGET: &str = "x86_64-pc-windows-gnu";
    setup::packages(shell, &["gcc-mingw-w64-x86-64"])?;
    setup::rust_target(shell, TARGET)?;
    let target_flags = ["--target", TARGET];
    build_release(shell, &target_flags)?;

    let executor = setup::target_folder(shell)?
        .join(TARGET)
        .join("release/executor.exe");
    let staged = shell.create_temp_dir()?;
    stage_game(shell, &executor, &staged.path().join(NAME), &target_flags)?;
    let zip = package_path(shell, "windows-x86_64.zip")?;
    site::zip_folder(staged.path(), &zip)?;
    Ok(zip)
}

/// The path in `dist/` of the package whose name ends so.
fn package_path(shell: &Shell, ending: &str) -> Result<PathBuf> {
    let dist = shell.create_dir("dist")?;
    Ok(dist.join(format!("{NAME}-{VERSION}-{ending}")))
}

/// Builds the executor with only the data that the games use inside it. That leaves out the examples.
fn build_release(shell: &Shell, target_flags: &[&str]) -> Result<()> {
    setup::packages(shell, &[setup::BUILD])?;
    cmd!(shell, "cargo build {DESKTOP...}").run()?;

    let packer = setup::program(shell, "debug", "executor")?;
    let packed = shell.create_temp_dir()?;
    let data = packed.path();
    cmd!(shell, "{packer} pack --data data --out {data}").run()?;

    cmd!(
        shell,
        "cargo build --package executor --release --locked {target_flags...}"
    )
    .env("ARCADE_DATA", data)
    .run()?;
    Ok(())
}

/// Fills the folder that a player unpacks.
fn stage_game(shell: &Shell, executor: &Path, folder: &Path, target_flags: &[&str]) -> Result<()> {
    shell.create_dir(folder)?;
    shell.copy_file(executor, folder)?;
    shell.copy_file("docs/playing.md", folder.join("README.md"))?;
    let selection = [&["--package", "executor"], target_flags].concat();
    licences::write(shell, &selection, folder)
}

/// Fills the folder that a designer unpacks.
fn stage_kit(shell: &Shell, executor: &Path, kit: &Path) -> Result<()> {
    // The editor is the everyday build, which spares compiling the engine once more.
    let editor = setup::program(shell, "debug", "editor")?;
    let kit_editor = kit.join(editor.file_name().unwrap_or_default());
    cmd!(shell, "strip -o {kit_editor} {editor}").run()?;
    shell.copy_file(executor, kit)?;
    shell.copy_file("xtask/src/kit-readme.txt", kit.join("README.txt"))?;
    shell.copy_file("CHANGELOG.md", kit)?;
    let data = kit.join("data");
    cmd!(
        shell,
        "{executor} pack --data data --out {data} --with-examples"
    )
    .run()?;
    // Each designer who starts from the kit gets an id of their own, and so a place for saves.
    shell.remove_path(kit.join("data/project-id.txt"))?;
    copy_folder(
        shell,
        &shell.current_dir().join("docs"),
        &kit.join("manual"),
    )?;
    licences::write(shell, &DESKTOP, kit)?;

    let runtime = kit.join("web-runtime");
    copy_folder(shell, &site::runtime(shell)?, &runtime)?;
    let selection = ["--package", "executor-wasm", "--target", setup::WASM];
    licences::write(shell, &selection, &runtime)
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

/// Writes a gzipped archive that holds the folder under this name.
fn tar_folder(folder: &Path, name: &str, to: &Path) -> Result<()> {
    let gzip = GzEncoder::new(File::create(to)?, Compression::default());
    let mut tar = tar::Builder::new(gzip);
    tar.append_dir_all(name, folder)?;
    tar.into_inner()?.finish()?;
    Ok(())
}
