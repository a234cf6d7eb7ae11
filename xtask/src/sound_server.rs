//! A PulseAudio server of our own, whose one sink plays to nowhere and can be listened to.

use std::{
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use xshell::{Shell, TempDir};

use crate::process::Process;

/// The server runs until this is dropped.
pub struct SoundServer {
    /// For the `PULSE_SERVER` variable.
    pub address: String,
    _process: Process,
    _folder: TempDir,
}

impl SoundServer {
    /// Returns once the server is listening.
    pub fn start(shell: &Shell) -> Result<Self> {
        let folder = shell.create_temp_dir()?;
        let socket = folder.path().join("socket");
        let listen = format!(
            "module-native-protocol-unix auth-anonymous=1 socket={}",
            socket.display()
        );
        let mut server = Command::new("pulseaudio");
        server
            .args(["-n", "--exit-idle-time=-1", "--use-pid-file=no"])
            .args(["-L", "module-null-sink norewinds=1"])
            .args(["-L", &listen])
            .env("HOME", folder.path())
            .env("XDG_RUNTIME_DIR", folder.path());
        let process = Process::start(&mut server)?;

        let deadline = Instant::now() + Duration::from_secs(30);
        while !socket.exists() {
            ensure!(Instant::now() < deadline, "PulseAudio did not start");
            sleep(Duration::from_millis(100));
        }
        Ok(Self {
            address: format!("unix:{}", socket.display()),
            _process: process,
            _folder: folder,
        })
    }
}
