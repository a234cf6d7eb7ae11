//! Storage and speakers that a test can look into.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use crate::{
    audio::{AudioOutput, Placing, Usage},
    prelude::*,
    saves::Storage,
};

#[derive(Clone, Default)]
pub struct Memory {
    pub files: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    pub is_full: Rc<RefCell<bool>>,
}

impl Memory {
    pub fn holding(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let memory = Self::default();
        memory.write(name, bytes.as_ref()).unwrap();
        memory
    }

    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        self.files.borrow().get(name).cloned()
    }
}

impl Storage for Memory {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.file(name))
    }
    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        ensure!(!*self.is_full.borrow(), "no space left on device");
        self.files.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }
    fn export(&self, name: &str, bytes: &[u8]) -> Result<String> {
        self.write(&format!("replays/{name}"), bytes).map(|()| format!("replays/{name}"))
    }
    fn exported(&self) -> Vec<String> {
        self.files.borrow().keys().filter(|name| name.starts_with("replays/")).cloned().collect()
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
    /// Takes two calls, as a page may.
    fn load(&mut self, _: usize, samples: &mut Vec<f32>, _: Usage) -> bool {
        std::mem::take(samples).is_empty()
    }
    fn place(&mut self, sound: usize, placing: Placing) {
        self.0.borrow_mut().placed.insert(sound, placing);
    }
    fn play(&mut self, sound: usize) {
        self.0.borrow_mut().played.push(sound);
        self.0.borrow_mut().unstopped.push(sound);
    }
    fn stop(&mut self, sound: usize) {
        self.0.borrow_mut().unstopped.retain(|other| *other != sound);
    }
    fn unload_all(&mut self) {
        self.0.borrow_mut().played.clear();
        self.0.borrow_mut().unstopped.clear();
    }
    fn set_gains(&mut self, music: f32, effects: f32) {
        self.0.borrow_mut().gains = [music, effects];
    }
    fn set_paused(&mut self, is_paused: bool) {
        self.0.borrow_mut().is_paused = is_paused;
    }
}
