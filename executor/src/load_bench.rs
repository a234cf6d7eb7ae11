//! `bench start` and `bench load`: what loading costs. They read the process's own figures from Linux.
//!
//! `start` loads the data and makes one game's run, with no window, and reports its processor time and peak memory. `load`
//! makes copies of the data with a crowded arena, and runs `start` on each in a process of its own.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use arcade::{Library, Run, Setup};
use serde_json::{Value, json};

use crate::{crowded_scene, pack};

const ARENA: &str = "rat_rumble/arena.rgs";
/// The smaller crowd. The larger is ten times this, which is close to the most that a scene may have.
const FEW_NODES: usize = 4_900;
const ROUNDS: usize = 5;

/// Starts a run, and gives the processor time and the peak memory that this process has taken so far.
pub fn start(library: &Library, game: &str) -> Result<Value> {
    Run::new(library, &Setup::new(game))?;

    let only_linux = "this benchmark needs Linux";
    let cpu_ms = arcade::bench::processor_ms();
    let status = fs::read_to_string("/proc/self/status").context(only_linux)?;
    let (_, peak) = status.split_once("VmHWM:").context(only_linux)?;
    let kibibytes = first_number(peak).context(only_linux)?;
    Ok(json!({ "cpu_ms": cpu_ms, "peak_mib": kibibytes / 1024.0 }))
}

/// Measures how the cost of starting grows with a scene's nodes, for its own game and for another.
pub fn load(library: &Library) -> Result<Value> {
    let scratch = tempfile::tempdir()?;
    let stock = crowded_copy(library, scratch.path(), 0)?;
    let few = crowded_copy(library, scratch.path(), FEW_NODES)?;
    let many = crowded_copy(library, scratch.path(), 10 * FEW_NODES)?;

    // The stock arena's cost is taken off, so that it does not flatter the ratio.
    let base = least_cost(&stock, "rat-rumble")?;
    let few_ms = least_cost(&few, "rat-rumble")?.cpu_ms - base.cpu_ms;
    let crowded = least_cost(&many, "rat-rumble")?;
    let other = least_cost(&stock, "crowd-dash")?;
    let other_beside_crowd = least_cost(&many, "crowd-dash")?;
    Ok(json!({
        "few_nodes": FEW_NODES,
        "few_ms": few_ms,
        "ten_times_ms": crowded.cpu_ms - base.cpu_ms,
        "ten_times_mib": crowded.peak_mib,
        "other_game_ms": other.cpu_ms,
        "other_game_mib": other.peak_mib,
        "other_beside_ms": other_beside_crowd.cpu_ms,
        "other_beside_mib": other_beside_crowd.peak_mib,
    }))
}

fn crowded_copy(library: &Library, scratch: &Path, nodes: usize) -> Result<std::path::PathBuf> {
    let folder = scratch.join(nodes.to_string());
    pack::run(library, &folder)?;
    let arena = fs::read_to_string(folder.join(ARENA))?;
    let crowded = crowded_scene::with_more_nodes(&arena, nodes);
    let crowded = crowded.context("the arena's root is not its first node")?;
    fs::write(folder.join(ARENA), crowded)?;
    Ok(folder)
}

#[derive(serde::Deserialize)]
struct Cost {
    cpu_ms: f64,
    peak_mib: f64,
}

/// The cheapest of several starts, since a busy machine only ever adds to the time.
fn least_cost(data: &Path, game: &str) -> Result<Cost> {
    let mut costs: Vec<Cost> = Vec::new();
    for _ in 0..ROUNDS {
        let output = Command::new(std::env::current_exe()?)
            .args(["bench", "start", "--json", "--game", game, "--data"])
            .arg(data)
            .output()?;
        let message = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{message}");
        costs.push(serde_json::from_slice(&output.stdout)?);
    }
    costs.sort_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms));
    Ok(costs.remove(0))
}

fn first_number(text: &str) -> Option<f64> {
    text.split_whitespace().next()?.parse().ok()
}
