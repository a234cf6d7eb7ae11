//! `cargo xtask package`: the desktop archive, the web zip or the Windows zip, each with its licence notices.

use std::{
    collections::{BTreeMap, BTreeSet},
    env::consts::{ARCH, OS},
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::{
    setup::{self, DESKTOP},
    site,
};

const NAME: &str = "rat-rumble-arcade";
const NOTICES: &str = "THIRD-PARTY-NOTICES.txt";
const LICENCE_FILES: [&str; 6] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE"];

pub fn run(shell: &Shell) -> Result<()> {
    setup::packages(shell, &[setup::BUILD])?;
    let (dist, version) = (shell.current_dir().join("dist"), env!("CARGO_PKG_VERSION"));
    // The program itself knows which files the games use. It is then built again, with only those.
    let release = cmd!(shell, "cargo build --package executor --release --locked");
    release.run()?;
    let (program, packed) = (setup::program(shell, "release", "executor")?, shell.create_temp_dir()?);
    let data = packed.path();
    cmd!(shell, "{program} pack --data data --out {data}").run()?;
    release.env("ARCADE_DATA", data).run()?;

    let web = site::build(shell, data)?;
    shell.copy_file("LICENSE", &web)?;
    shell.write_file(
        web.join(NOTICES),
        notices(shell, &["--package", "executor-wasm", "--target", "wasm32-unknown-unknown"])?,
    )?;
    let zip = dist.join(format!("{NAME}-{version}-web.zip"));
    site::zip_folder(&web, &zip)?;

    let staged = shell.create_temp_dir()?;

    // With no `--data`, this checks the copy inside the program.
    cmd!(shell, "{program} check").run()?;
    stage(shell, &program, staged.path(), &[])?;
    let archive = dist.join(format!("{NAME}-{version}-{OS}-{ARCH}.tar.gz"));
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(&archive)?, Compression::default()));
    tar.append_dir_all(NAME, staged.path())?;
    tar.into_inner()?.finish()?;
    println!("{}\n{}", archive.display(), zip.display());
    Ok(())
}

pub fn windows(shell: &Shell) -> Result<PathBuf> {
    const TARGET: &str = "x86_64-pc-windows-gnu";
    setup::packages(shell, &[setup::BUILD, "gcc-mingw-w64-x86-64"])?;
    setup::rust_target(shell, TARGET)?;
    cmd!(shell, "cargo build {DESKTOP...}").run()?;
    let (packer, packed, staged) =
        (setup::program(shell, "debug", "executor")?, shell.create_temp_dir()?, shell.create_temp_dir()?);
    let data = packed.path();
    cmd!(shell, "{packer} pack --data data --out {data}").run()?;
    cmd!(shell, "cargo build --package executor --release --locked --target {TARGET}")
        .env("ARCADE_DATA", data)
        .run()?;
    let program = setup::target_folder(shell)?.join(TARGET).join("release/executor.exe");
    stage(shell, &program, &staged.path().join(NAME), &["--target", TARGET])?;
    let zip =
        shell.create_dir("dist")?.join(format!("{NAME}-{}-windows-x86_64.zip", env!("CARGO_PKG_VERSION")));
    site::zip_folder(staged.path(), &zip)?;
    Ok(zip)
}

/// Fills the folder that a player unpacks.
fn stage(shell: &Shell, program: &Path, folder: &Path, target: &[&str]) -> Result<()> {
    shell.create_dir(folder)?;
    shell.copy_file(program, folder)?;
    shell.copy_file("LICENSE", folder)?;
    shell.copy_file("docs/playing.md", folder.join("README.md"))?;
    Ok(shell
        .write_file(folder.join(NOTICES), notices(shell, &[&["--package", "executor"], target].concat())?)?)
}

/// Every crate that is linked in, with the licence files that it ships. Equal texts stand once.
fn notices(shell: &Shell, selection: &[&str]) -> Result<String> {
    let tree =
        cmd!(shell, "cargo tree {selection...} --edges normal,no-proc-macro --prefix none").quiet().read()?;
    let linked: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata: Value =
        serde_json::from_str(&cmd!(shell, "cargo metadata --format-version 1").quiet().read()?)?;
    let mut list = String::new();
    let mut users_by_text: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let text = |key: &str| package[key].as_str().unwrap_or_default();
        let label = format!("{} v{}", text("name"), text("version"));
        if !linked.contains(label.as_str()) {
            continue;
        }
        let authors: Vec<_> =
            package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        list += &format!("{label}: {}. {} {}\n", text("license"), authors.join(", "), text("repository"));
        for file in shell.read_dir(Path::new(text("manifest_path")).with_file_name(""))? {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            if file.is_file() && LICENCE_FILES.iter().any(|start| name.starts_with(start)) {
                users_by_text
                    .entry(String::from_utf8_lossy(&shell.read_binary_file(file)?).into())
                    .or_default()
                    .push(label.clone());
            }
        }
    }
    let texts: String =
        users_by_text.iter().map(|(text, users)| format!("\n==== {}\n\n{text}", users.join(", "))).collect();
    Ok(format!("{}\n{list}{texts}", include_str!("notices.txt")))
}
