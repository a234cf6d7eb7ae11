//! A relay's network, with a bad line from there to each player's.
//!
//! Each player has a network namespace. The line is two tap devices with `wirefilter` between them, which
//! delays the packets, and nftables drops some as they arrive at either end. All of this is made inside the
//! namespaces that [`enter`] has opened, so it touches nothing of the machine's, and ends with them.

use std::{
    ffi::OsString,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::{bench::number, process::Process};

pub const RELAY_ADDRESS: &str = "10.77.0.100";
/// Each way, in milliseconds. That makes a round trip of 150, and up to 30 more or less.
const DELAY: &str = "75+15";
const LOSS_PERCENT: u32 = 2;

/// Runs this program again with these arguments, in namespaces of its own that have no way out.
pub fn enter(shell: &Shell, arguments: &[OsString]) -> Result<()> {
    let program = std::env::current_exe()?;
    let mut path = std::env::var_os("PATH").unwrap_or_default();
    path.push(":/usr/sbin:/sbin");
    cmd!(
        shell,
        "unshare --map-root-user --net --mount --pid --fork --kill-child --mount-proc {program} {arguments...}"
    )
    .env("PATH", path)
    .quiet()
    .run()
    .ok()
    .context("the trial has failed, or this system lets it make no namespaces")
}

/// Makes the relay's network. Call it once, after [`enter`].
pub fn make_network(shell: &Shell) -> Result<()> {
    ensure!(
        std::process::id() == 1,
        "this is not inside the trial's own namespaces"
    );
    // `ip netns` keeps its names below /run.
    run(shell, "mount -t tmpfs tmpfs /run")?;
    run(shell, "ip link add relay type bridge")?;
    run(
        shell,
        &format!("ip address add {RELAY_ADDRESS}/24 dev relay"),
    )?;
    run(shell, "ip link set relay up")?;
    drop_at_random(shell, "")
}

/// One player's line.
pub struct Line {
    namespace: String,
    address: String,
    _wirefilter: Process,
    _hub: Process,
}

impl Line {
    /// The line of the player with this number.
    pub fn make(shell: &Shell, player: usize) -> Result<Self> {
        let namespace = format!("player{player}");
        let address = format!("10.77.0.{player}");
        let near = format!("near{player}");
        let far = format!("far{player}");
        let socket = format!("/run/hub{player}");

        let hub = start(&format!("vde_switch --hub --tap {near} --sock {socket}"))?;
        wait_for(&near, || has_device(shell, &near))?;
        wait_for(&socket, || Path::new(&socket).join("ctl").exists())?;
        let wirefilter = start(&format!("wirefilter -v {socket}:tap://{far} -d {DELAY}"))?;
        wait_for(&far, || has_device(shell, &far))?;

        run(shell, &format!("ip link set {far} master relay up"))?;
        run(shell, &format!("ip netns add {namespace}"))?;
        run(
            shell,
            &format!("ip link set {near} netns {namespace} name line"),
        )?;
        let inside = format!("ip netns exec {namespace}");
        run(
            shell,
            &format!("{inside} ip address add {address}/24 dev line"),
        )?;
        run(shell, &format!("{inside} ip link set line up"))?;
        drop_at_random(shell, &inside)?;
        Ok(Self {
            namespace,
            address,
            _wirefilter: wirefilter,
            _hub: hub,
        })
    }

    /// A command that runs a program at the player's end.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &self.namespace]);
        command.arg(program);
        command
    }

    /// Drops every packet, both ways.
    pub fn cut(&self, shell: &Shell) -> Result<()> {
        let Self {
            namespace, address, ..
        } = self;
        let rule = "nft add rule ip faults cut";
        run(shell, &format!("{rule} ip saddr {address} drop"))?;
        run(shell, &format!("ip netns exec {namespace} {rule} drop"))
    }

    pub fn mend(&self, shell: &Shell) -> Result<()> {
        let flush = "nft flush chain ip faults cut";
        run(shell, flush)?;
        run(shell, &format!("ip netns exec {} {flush}", self.namespace))
    }

    /// The bytes that the player has sent and received so far, with every header.
    pub fn bytes(&self, shell: &Shell) -> Result<(f64, f64)> {
        let namespace = &self.namespace;
        let command = cmd!(shell, "ip -netns {namespace} -json -stats link show line");
        let devices: Value = serde_json::from_str(&command.quiet().read()?)?;
        let counts = &devices[0]["stats64"];
        Ok((
            number(&counts["tx"], "bytes"),
            number(&counts["rx"], "bytes"),
        ))
    }
}

/// `inside` is what comes before a command that is for a player's namespace.
fn drop_at_random(shell: &Shell, inside: &str) -> Result<()> {
    run(shell, &format!("{inside} nft add table ip faults"))?;
    for chain in ["loss", "cut"] {
        let hook = "{ type filter hook input priority 0 ; }";
        run(
            shell,
            &format!("{inside} nft add chain ip faults {chain} {hook}"),
        )?;
    }
    let rule = format!("numgen random mod 100 < {LOSS_PERCENT} drop");
    run(
        shell,
        &format!("{inside} nft add rule ip faults loss {rule}"),
    )
}

fn run(shell: &Shell, line: &str) -> Result<()> {
    let mut words = line.split_whitespace();
    let program = words.next().unwrap_or_default();
    Ok(shell.cmd(program).args(words).quiet().run()?)
}

/// These programs end when their input does, so it is kept open.
fn start(line: &str) -> Result<Process> {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    Process::start(command.args(words).stdin(Stdio::piped()))
}

fn has_device(shell: &Shell, name: &str) -> bool {
    let command = cmd!(shell, "ip link show {name}");
    command.quiet().output().is_ok()
}

fn wait_for(what: &str, is_there: impl Fn() -> bool) -> Result<()> {
    let since = Instant::now();
    while !is_there() {
        ensure!(
            since.elapsed() < Duration::from_secs(20),
            "{what} was not made; is /dev/net/tun open to this user?"
        );
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}
