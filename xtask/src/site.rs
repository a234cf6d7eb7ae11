//! Builds the web runtime, of which `executor export` makes a site.

use std::{
    fs::File,
    hash::{DefaultHasher, Hash, Hasher},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::{
    setup::{self, DESKTOP},
    shrink,
};

const GAME: &str = "arcade";
const BY_CRATE: &str = "by-crate.txt";

pub fn build(shell: &Shell) -> Result<PathBuf> {
    runtime(shell)?;
    setup::packages(shell, &[setup::BUILD])?;
    cmd!(shell, "cargo build {DESKTOP...}").run()?;
    export(shell, &setup::program(shell, "debug", "executor")?)
}

/// Writes it where the checkout's executors look for it.
pub fn runtime(shell: &Shell) -> Result<PathBuf> {
    let folder = setup::target_folder(shell)?.join("web-runtime");
    let program = compile(shell, &["--lib"], "executor_wasm.wasm", GAME)?;
    shell.remove_path(&folder)?;
    shell.create_dir(&folder)?;
    for file in [program, shell.read_dir("executor-wasm/site")?].concat() {
        shell.copy_file(file, &folder)?;
    }
    Ok(folder)
}

/// A line for each crate in the runtime's wasm.
pub fn code_by_crate(shell: &Shell) -> Result<String> {
    Ok(shell.read_file(
        setup::build_folder(shell)?
            .join("site")
            .join(GAME)
            .join(BY_CRATE),
    )?)
}

pub fn export(shell: &Shell, executor: &Path) -> Result<PathBuf> {
    let site = shell.current_dir().join("dist/web");
    shell.remove_path(&site)?;
    cmd!(shell, "{executor} export --web {site} --data data").run()?;
    Ok(site)
}

/// Returns the script and the wasm file. While the code is unchanged, it redoes none of the work.
/// There is no `wasm-opt` step: it saves 2% of the download, and Debian's version breaks the file.
pub fn compile(shell: &Shell, target: &[&str], output: &str, name: &str) -> Result<Vec<PathBuf>> {
    setup::packages(shell, &["build-essential"])?;
    setup::rust_target(shell, setup::WASM)?;
    cmd!(
        shell,
        "cargo build --package executor-wasm {target...} --target wasm32-unknown-unknown --profile web"
    )
    .run()?;
    let raw = setup::target_folder(shell)?
        .join("wasm32-unknown-unknown/web")
        .join(output);

    let folder = setup::build_folder(shell)?.join("site").join(name);
    let (script, wasm, stamp) = (
        folder.join(format!("{name}.js")),
        folder.join(format!("{name}_bg.wasm")),
        folder.join("stamp"),
    );
    let mut hasher = DefaultHasher::new();
    shell.read_binary_file(&raw)?.hash(&mut hasher);
    std::env::current_exe()?
        .metadata()?
        .modified()?
        .hash(&mut hasher);
    let fingerprint = hasher.finish().to_string();
    if shell.read_file(&stamp).ok() != Some(fingerprint.clone()) {
        shell.remove_path(&folder)?;
        Bindgen::new()
            .input_path(&raw)
            .web(true)?
            .omit_default_module_path(false)
            .remove_name_section(name != GAME)
            .out_name(name)
            .generate(&folder)?;
        // The benchmarks' pages run the engine's own pipeline.
        if name == GAME {
            let (smaller, by_crate) = shrink::run(shell, shell.read_binary_file(&wasm)?)?;
            shell.write_file(&wasm, smaller)?;
            shell.write_file(folder.join(BY_CRATE), by_crate)?;
        }
        shell.write_file(&stamp, fingerprint)?;
    }
    Ok(vec![script, wasm])
}

/// The folder's files go at the zip's root.
pub fn zip_folder(folder: &Path, to: &Path) -> Result<()> {
    let mut zip = zip::ZipWriter::new(File::create(to)?);
    for entry in walkdir::WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            zip.start_file_from_path(
                entry.path().strip_prefix(folder)?,
                zip::write::SimpleFileOptions::default(),
            )?;
            zip.write_all(&std::fs::read(entry.path())?)?;
        }
    }
    zip.finish()?;
    Ok(())
}
