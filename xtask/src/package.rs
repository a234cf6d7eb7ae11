//! `cargo xtask package`: the players' archives and the designer's kit, each with its licence notices.

use std::{
    collections::{BTreeMap, BTreeSet},
    env::consts::{ARCH, OS},
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};
use serde_json::Value;
use xshell::{Shell, TempDir, cmd};

use crate::{
    setup::{self, DESKTOP},
    site,
};

const NAME: &str = "rat-rumble-arcade";
const NOTICES: &str = "THIRD-PARTY-NOTICES.txt";
const LICENCE_FILES: [&str; 6] = [
    "LICENSE",
    "LICENCE",
    "COPYING",
    "COPYRIGHT",
    "NOTICE",
    "UNLICENSE",
];

pub fn run(shell: &Shell) -> Result<()> {
    let (dist, version) = (shell.create_dir("dist")?, env!("CARGO_PKG_VERSION"));
    let (data, game, kit) = (
        build_release(shell, &[])?,
        shell.create_temp_dir()?,
        shell.create_temp_dir()?,
    );
    let program = setup::program(shell, "release", "executor")?;
    // With no `--data`, this checks the copy inside the program.
    cmd!(shell, "{program} check").run()?;
    stage(shell, &program, game.path(), &[])?;
    stage_kit(shell, &program, data.path(), kit.path())?;

    let [archive, zip, kit_archive] = [
        format!("{OS}-{ARCH}.tar.gz"),
        "web.zip".into(),
        format!("kit-{OS}-{ARCH}.tar.gz"),
    ]
    .map(|end| dist.join(format!("{NAME}-{version}-{end}")));
    tar_folder(game.path(), NAME, &archive)?;
    site::zip_folder(
        &site::export(
            shell,
            &kit.path().join(program.file_name().unwrap_or_default()),
        )?,
        &zip,
    )?;
    tar_folder(kit.path(), &format!("{NAME}-kit"), &kit_archive)?;
    println!(
        "{}\n{}\n{}",
        archive.display(),
        zip.display(),
        kit_archive.display()
    );
    Ok(())
}

pub fn windows(shell: &Shell) -> Result<PathBuf> {
    const TARGET: &str = "x86_64-pc-windows-gnu";
    setup::packages(shell, &["gcc-mingw-w64-x86-64"])?;
    setup::rust_target(shell, TARGET)?;
    let _data = build_release(shell, &["--target", TARGET])?;
    let (program, staged) = (
        setup::target_folder(shell)?
            .join(TARGET)
            .join("release/executor.exe"),
        shell.create_temp_dir()?,
    );
    stage(
        shell,
        &program,
        &staged.path().join(NAME),
        &["--target", TARGET],
    )?;
    let zip = shell.create_dir("dist")?.join(format!(
        "{NAME}-{}-windows-x86_64.zip",
        env!("CARGO_PKG_VERSION")
    ));
    site::zip_folder(staged.path(), &zip)?;
    Ok(zip)
}

/// Builds the executor with only the data that the games use inside it, and gives that data.
fn build_release(shell: &Shell, target: &[&str]) -> Result<TempDir> {
    setup::packages(shell, &[setup::BUILD])?;
    cmd!(shell, "cargo build {DESKTOP...}").run()?;
    let (packer, packed) = (
        setup::program(shell, "debug", "executor")?,
        shell.create_temp_dir()?,
    );
    let data = packed.path();
    cmd!(shell, "{packer} pack --data data --out {data}").run()?;
    cmd!(
        shell,
        "cargo build --package executor --release --locked {target...}"
    )
    .env("ARCADE_DATA", data)
    .run()?;
    Ok(packed)
}

/// The editor is the everyday one, which spares compiling the engine once more.
fn stage_kit(shell: &Shell, executor: &Path, data: &Path, kit: &Path) -> Result<()> {
    let (editor, runtime) = (
        setup::program(shell, "debug", "editor")?,
        kit.join("web-runtime"),
    );
    let stripped = kit.join(editor.file_name().unwrap_or_default());
    cmd!(shell, "strip -o {stripped} {editor}").run()?;
    shell.copy_file(executor, kit)?;
    shell.copy_file("xtask/src/kit-readme.txt", kit.join("README.txt"))?;
    copy_folder(shell, data, &kit.join("data"))?;
    copy_folder(
        shell,
        &shell.current_dir().join("docs"),
        &kit.join("manual"),
    )?;
    copy_folder(shell, &site::runtime(shell)?, &runtime)?;
    let web = ["--package", "executor-wasm", "--target", setup::WASM];
    for (folder, selection) in [(kit, &DESKTOP[..]), (&runtime, &web)] {
        shell.copy_file("LICENSE", folder)?;
        shell.write_file(folder.join(NOTICES), notices(shell, selection)?)?;
    }
    Ok(())
}

fn copy_folder(shell: &Shell, from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        if entry.file_type().is_file() {
            shell.write_file(
                to.join(entry.path().strip_prefix(from)?),
                shell.read_binary_file(entry.path())?,
            )?;
        }
    }
    Ok(())
}

fn tar_folder(folder: &Path, name: &str, to: &Path) -> Result<()> {
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(to)?, Compression::default()));
    tar.append_dir_all(name, folder)?;
    Ok(tar.into_inner()?.finish().map(drop)?)
}

/// Fills the folder that a player unpacks.
fn stage(shell: &Shell, program: &Path, folder: &Path, target: &[&str]) -> Result<()> {
    shell.create_dir(folder)?;
    shell.copy_file(program, folder)?;
    shell.copy_file("LICENSE", folder)?;
    shell.copy_file("docs/playing.md", folder.join("README.md"))?;
    Ok(shell.write_file(
        folder.join(NOTICES),
        notices(shell, &[&["--package", "executor"], target].concat())?,
    )?)
}

/// Every crate that is linked in, with the licence files that it ships. Equal texts stand once.
fn notices(shell: &Shell, selection: &[&str]) -> Result<String> {
    let tree = cmd!(
        shell,
        "cargo tree {selection...} --edges normal,no-proc-macro --prefix none"
    )
    .quiet()
    .read()?;
    let linked: BTreeSet<_> = tree
        .lines()
        .map(|line| line.trim_end_matches(" (*)"))
        .collect();
    let metadata: Value = serde_json::from_str(
        &cmd!(shell, "cargo metadata --format-version 1")
            .quiet()
            .read()?,
    )?;
    let mut list = String::new();
    let mut users_by_text: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let text = |key: &str| package[key].as_str().unwrap_or_default();
        let label = format!("{} v{}", text("name"), text("version"));
        if !linked.contains(label.as_str()) {
            continue;
        }
        let authors: Vec<_> = package["authors"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect();
        list += &format!(
            "{label}: {}. {} {}\n",
            text("license"),
            authors.join(", "),
            text("repository")
        );
        for file in shell.read_dir(Path::new(text("manifest_path")).with_file_name(""))? {
            let name = file
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_uppercase();
            if file.is_file() && LICENCE_FILES.iter().any(|start| name.starts_with(start)) {
                users_by_text
                    .entry(String::from_utf8_lossy(&shell.read_binary_file(file)?).into())
                    .or_default()
                    .push(label.clone());
            }
        }
    }
    let texts: String = users_by_text
        .iter()
        .map(|(text, users)| format!("\n==== {}\n\n{text}", users.join(", ")))
        .collect();
    Ok(format!("{}\n{list}{texts}", include_str!("notices.txt")))
}
