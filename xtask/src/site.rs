//! Builds the web runtime, of which `executor export` makes a site.
//!
//! The runtime is a folder with the wasm, the script that loads it, and the page from `executor-wasm/site`.
//! cargo compiles the wasm, wasm-bindgen writes the script, and `shrink` makes the wasm smaller. The last two
//! steps are skipped if cargo's result has not changed.

use std::{
    fs::File,
    hash::{DefaultHasher, Hash, Hasher},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Cmd, Shell, cmd};

use crate::{
    setup::{self, DESKTOP, WASM},
    shrink,
};

const GAME: &str = "arcade";
const BY_CRATE: &str = "by-crate.txt";
/// The workspace that the wasm is compiled from. Its manifest says why it is not the checkout's own.
const WORKSPACE: &str = "patches/web";
/// The crates that it replaces.
const STAND_INS: [&str; 4] = ["encoding_rs", "fast_image_resize", "hrtf", "regex"];

/// Builds everything, and gives the folder of the finished site.
pub fn build(shell: &Shell) -> Result<PathBuf> {
    runtime(shell)?;
    setup::packages(shell, &[setup::BUILD])?;
    cmd!(shell, "cargo build {DESKTOP...}").run()?;
    export(shell, &setup::program(shell, "debug", "executor")?)
}

/// Builds the wasm and gathers the page's files. They go where the checkout's executors look for it.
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
    let table = bindings_folder(shell, GAME)?.join(BY_CRATE);
    Ok(shell.read_file(table)?)
}

/// Where the checkout's site is exported to.
pub fn folder(shell: &Shell) -> PathBuf {
    shell.current_dir().join("dist/web")
}

/// Has an executor export the checkout's data into `dist/web`, and gives that folder.
pub fn export(shell: &Shell, executor: &Path) -> Result<PathBuf> {
    let site = folder(shell);
    shell.remove_path(&site)?;
    cmd!(shell, "{executor} export --web {site} --data data").run()?;
    Ok(site)
}

/// The command that compiles `executor-wasm` into this folder, with the checkout's version of every crate.
pub fn cargo_build<'a>(shell: &'a Shell, target_folder: &Path) -> Result<Cmd<'a>> {
    setup::packages(shell, &["build-essential"])?;
    setup::rust_target(shell, WASM)?;

    let manifest = format!("--manifest-path={WORKSPACE}/Cargo.toml");
    shell.copy_file("Cargo.lock", WORKSPACE)?;
    cmd!(
        shell,
        "cargo update --quiet --offline {manifest} {STAND_INS...}"
    )
    .quiet()
    .run()?;
    Ok(cmd!(
        shell,
        "cargo build {manifest} --package executor-wasm --target {WASM} --profile web --target-dir {target_folder}"
    ))
}

/// Compiles a target of `executor-wasm`, and gives the script and the wasm file that a page loads.
/// `output` is the file that cargo writes, and `name` is what to call the two.
pub fn compile(shell: &Shell, target: &[&str], output: &str, name: &str) -> Result<Vec<PathBuf>> {
    let target_folder = setup::target_folder(shell)?;
    cargo_build(shell, &target_folder)?.args(target).run()?;
    let compiled = target_folder.join(WASM).join("web").join(output);

    let folder = bindings_folder(shell, name)?;
    let script = folder.join(format!("{name}.js"));
    let wasm = folder.join(format!("{name}_bg.wasm"));
    let stamp = folder.join("stamp");
    let fingerprint = fingerprint(shell, &compiled)?;
    if shell.read_file(&stamp).is_ok_and(|old| old == fingerprint) {
        return Ok(vec![script, wasm]);
    }

    shell.remove_path(&folder)?;
    Bindgen::new()
        .input_path(&compiled)
        .web(true)?
        .omit_default_module_path(false)
        .out_name(name)
        .generate(&folder)?;
    // There is no `wasm-opt` step: it saves 2% of the download, and Debian's version breaks the file.
    let shrunk = shrink::run(shell, shell.read_binary_file(&wasm)?)?;
    shell.write_file(&wasm, shrunk.wasm)?;
    shell.write_file(folder.join(BY_CRATE), shrunk.sizes_by_crate)?;
    shell.write_file(&stamp, fingerprint)?;
    Ok(vec![script, wasm])
}

/// Where the results of [`compile`] are kept from one build to the next.
fn bindings_folder(shell: &Shell, name: &str) -> Result<PathBuf> {
    Ok(setup::target_folder(shell)?.join("site").join(name))
}

/// Changes whenever the compiled wasm does, or this program.
fn fingerprint(shell: &Shell, compiled: &Path) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    shell.read_binary_file(compiled)?.hash(&mut hasher);
    let own_file = std::env::current_exe()?.metadata()?;
    own_file.modified()?.hash(&mut hasher);
    Ok(hasher.finish().to_string())
}

/// Writes a zip that has the folder's files at its root.
pub fn zip_folder(folder: &Path, to: &Path) -> Result<()> {
    let mut zip = zip::ZipWriter::new(File::create(to)?);
    let options = zip::write::SimpleFileOptions::default();
    let entries = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name();
    for entry in entries {
        let entry = entry?;
        if entry.file_type().is_file() {
            zip.start_file_from_path(entry.path().strip_prefix(folder)?, options)?;
            zip.write_all(&std::fs::read(entry.path())?)?;
        }
    }
    zip.finish()?;
    Ok(())
}
