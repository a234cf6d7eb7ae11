//! Only `cargo xtask test --platforms` uses this, and nothing is ever linked with it.

use std::error::Error;

pub struct OutputDevice;

pub struct OutputDeviceParameters {
    pub sample_rate: usize,
    pub channels_count: usize,
    pub channel_sample_count: usize,
}

pub fn run_output_device(
    _: OutputDeviceParameters,
    _: impl FnMut(&mut [f32]) + Send + 'static,
) -> Result<OutputDevice, Box<dyn Error>> {
    Err("this build has no sound".into())
}
