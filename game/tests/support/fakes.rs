//! Storage and speakers that a test can look into.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use arcade::{
    internals::{
        audio::{AudioOutput, Cue, Placing},
        saves::Storage,
    },
    rules::*,
};
use fyrox::core::parking_lot::Mutex;

#[derive(Clone, Default)]
pub struct Memory {
    pub files: Arc<Mutex<BTreeMap<String, Vec<u8>>>>,
    pub is_full: Arc<AtomicBool>,
    /// Whether another program holds the files, so that none can be read or written.
    pub is_locked: Arc<AtomicBool>,
}

impl Memory {
    pub fn holding(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let memory = Self::default();
        memory.write(name, bytes.as_ref()).unwrap();
        memory
    }

    /// What a crash would leave just now.
    pub fn copy(&self) -> Self {
        Self {
            files: Arc::new(Mutex::new(self.files.lock().clone())),
            ..Self::default()
        }
    }

    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        self.files.lock().get(name).cloned()
    }
}

impl Storage for Memory {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        ensure!(!self.is_locked.load(Ordering::Relaxed), "it is locked");
        Ok(self.file(name))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        ensure!(
            !self.is_full.load(Ordering::Relaxed),
            "no space left on device"
        );
        ensure!(!self.is_locked.load(Ordering::Relaxed), "it is locked");
        self.files.lock().insert(name.into(), bytes.into());
        Ok(())
    }

    fn export(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let path = format!("replays/{name}");
        self.write(&path, bytes)?;
        Ok(path)
    }

    fn remove(&self, name: &str) -> Result<()> {
        self.files.lock().remove(name);
        Ok(())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.files
            .lock()
            .keys()
            .filter(|name| name.rsplit_once('/').unwrap_or_default().0 == folder)
            .cloned()
            .collect()
    }
}

#[derive(Default)]
pub struct Log {
    pub has_no_device: bool,
    pub is_open: bool,
    pub is_paused: bool,
    pub gains: [f32; 2],
    /// Every sound started, in order, and those not stopped since.
    pub played: Vec<usize>,
    pub unstopped: Vec<usize>,
    pub placed: BTreeMap<usize, Placing>,
}

#[derive(Clone, Default)]
pub struct Heard(pub Rc<RefCell<Log>>);

impl AudioOutput for Heard {
    fn open(&mut self) -> Result<()> {
        ensure!(!self.0.borrow().has_no_device, "no sound device");
        self.0.borrow_mut().is_open = true;
        Ok(())
    }

    fn is_open(&self) -> bool {
        self.0.borrow().is_open
    }

    fn send(&mut self, cue: Cue) {
        let log = &mut *self.0.borrow_mut();
        match cue {
            Cue::Load { .. } => {}
            Cue::Place(sound, placing) => {
                log.placed.insert(sound, placing);
            }
            Cue::Play(sound) => {
                log.played.push(sound);
                log.unstopped.push(sound);
            }
            Cue::Stop(sound) => log.unstopped.retain(|other| *other != sound),
            Cue::UnloadAll => {
                log.played.clear();
                log.unstopped.clear();
            }
            Cue::Levels {
                music_gain,
                effects_gain,
                is_paused,
            } => {
                log.gains = [music_gain, effects_gain];
                log.is_paused = is_paused;
            }
        }
    }
}
