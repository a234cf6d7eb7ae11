//! The engine can filter sounds for headphones, with Fourier transforms. Our mixer never chooses that renderer,
//! whatever a scene says, so these are only the types that the engine names.

use std::io::{self, Read};

#[derive(Debug)]
pub enum HrtfError {
    IoError(io::Error),
    InvalidFileFormat,
    InvalidLength(usize),
}

#[derive(Clone, Debug)]
pub struct HrirSphere;

impl HrirSphere {
    /// It succeeds, so that a scene which links to such a file still loads.
    pub fn new(_file: impl Read, _sample_rate: u32) -> Result<Self, HrtfError> {
        Ok(Self)
    }
}

pub struct Vec3;

impl Vec3 {
    pub fn new(_x: f32, _y: f32, _z: f32) -> Self {
        Self
    }
}

pub struct HrtfContext<'a> {
    pub source: &'a [(f32, f32)],
    pub output: &'a mut [(f32, f32)],
    pub new_sample_vector: Vec3,
    pub prev_sample_vector: Vec3,
    pub prev_left_samples: &'a mut Vec<f32>,
    pub prev_right_samples: &'a mut Vec<f32>,
    pub prev_distance_gain: f32,
    pub new_distance_gain: f32,
}

#[derive(Clone, Debug)]
pub struct HrtfProcessor;

impl HrtfProcessor {
    pub fn new(_sphere: HrirSphere, _steps: usize, _block_length: usize) -> Self {
        Self
    }

    pub fn process_samples(&mut self, _context: HrtfContext) {}
}
