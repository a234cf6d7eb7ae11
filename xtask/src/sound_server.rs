//! A PulseAudio server of our own, whose one sink plays to nowhere and can be listened to.

use std::{process::Command, thread::sleep, time::Duration};

use anyhow::{Result, ensure};
use xshell::{Shell, TempDir};

use crate::process::Process;

pub struct SoundServer {
    /// For the `PULSE_SERVER` variable.
    pub address: String,
    _process: Process,
    _folder: TempDir,
}

impl SoundServer {
    pub fn start(shell: &Shell) -> Result<Self> {
        let folder = shell.create_temp_dir()?;
        let socket = folder.path().join("socket");
        let listen = format!(
            "module-native-protocol-unix auth-anonymous=1 socket={}",
            socket.display()
        );
        let mut server = Command::new("pulseaudio");
        server.args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "-L",
            "module-null-sink norewinds=1",
            "-L",
            &listen,
        ]);
        let process = Process::start(
            server
                .env("HOME", folder.path())
                .env("XDG_RUNTIME_DIR", folder.path()),
        )?;
        ensure!(
            (0..300).any(|_| {
                sleep(Duration::from_millis(100));
                socket.exists()
            }),
            "PulseAudio did not start"
        );
        Ok(Self {
            address: format!("unix:{}", socket.display()),
            _process: process,
            _folder: folder,
        })
    }
}
