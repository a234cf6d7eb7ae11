//! The desktop's speakers, through cpal. A thread of their own keeps a stream open on the default device.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel},
    },
    time::Duration,
};

use cpal::{
    BufferSize, DeviceId, FromSample, SampleFormat, SizedSample, Stream, StreamConfig, StreamError,
    SupportedBufferSize,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use fyrox::core::parking_lot::Mutex;

use super::{AudioOutput, Cue, Voices};
use crate::prelude::*;

/// ALSA's own choice of block can be far longer. Other systems choose a short one themselves.
const WANTED_SECONDS: Option<f32> = if cfg!(target_os = "linux") {
    Some(0.007)
} else {
    None
};
const LOOK_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Shared {
    voices: Mutex<Voices>,
    is_open: AtomicBool,
}

enum Alarm {
    StreamBroke,
    Closing,
}

#[derive(Default)]
pub struct Device {
    shared: Arc<Shared>,
    keeper: Option<SyncSender<Alarm>>,
}

impl AudioOutput for Device {
    /// After a failure it goes on trying by itself.
    fn open(&mut self) -> Result<()> {
        if self.keeper.is_some() {
            return Ok(());
        }
        let ((alarm, alarms), (report, first_try)) = (sync_channel(1), sync_channel(1));
        let shared = self.shared.clone();
        self.keeper = Some(alarm.clone());
        std::thread::spawn(move || keep_open(&shared, &alarm, &alarms, &report));
        first_try
            .recv()?
            .map_err(|error| anyhow!("no sound device ({error})"))
    }

    fn is_open(&self) -> bool {
        self.shared.is_open.load(Ordering::Relaxed)
    }

    fn send(&mut self, cue: Cue) {
        self.shared.voices.lock().follow(cue);
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.keeper
            .iter()
            .for_each(|keeper| _ = keeper.send(Alarm::Closing));
    }
}

fn keep_open(
    shared: &Arc<Shared>,
    alarm: &SyncSender<Alarm>,
    alarms: &Receiver<Alarm>,
    report: &SyncSender<Result<()>>,
) {
    #[cfg(target_os = "linux")]
    hush_alsa();
    let (host, mut playing) = (cpal::default_host(), None::<(Stream, Option<DeviceId>)>);
    loop {
        let device = host.default_output_device();
        let id = device.as_ref().and_then(|device| device.id().ok());
        playing.take_if(|(_, old)| *old != id);
        if playing.is_none() {
            let opened = device
                .context("there is none")
                .and_then(|device| open(&device, shared, alarm));
            let outcome = opened.map(|stream| playing = Some((stream, id)));
            shared.is_open.store(playing.is_some(), Ordering::Relaxed);
            let _ = report.try_send(outcome);
        }
        match alarms.recv_timeout(LOOK_EVERY) {
            Err(RecvTimeoutError::Timeout) => {}
            Ok(Alarm::StreamBroke) => {
                // A broken stream reports its error in a tight loop until it is dropped.
                playing = None;
                shared.is_open.store(false, Ordering::Relaxed);
                std::thread::sleep(LOOK_EVERY);
                if let Ok(Alarm::Closing) = alarms.try_recv() {
                    return;
                }
            }
            Ok(Alarm::Closing) | Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Otherwise ALSA prints a page for each try at a device that is not there.
#[cfg(target_os = "linux")]
fn hush_alsa() {
    use std::ffi::{c_char, c_int};
    extern "C" fn ignore<T>(
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: T,
    ) {
    }
    // SAFETY: the handler reads nothing, and holds for this thread alone.
    unsafe { alsa_sys::snd_lib_error_set_local(Some(ignore)) };
}

/// The block nearest to `seconds` that the device accepts.
pub fn block_size(accepted: &SupportedBufferSize, rate: u32, seconds: Option<f32>) -> BufferSize {
    match (accepted, seconds) {
        (SupportedBufferSize::Range { min, max }, Some(seconds)) => {
            BufferSize::Fixed(((seconds * rate as f32) as u32).min(*max).max(*min))
        }
        _ => BufferSize::Default,
    }
}

fn open(device: &cpal::Device, shared: &Arc<Shared>, alarm: &SyncSender<Alarm>) -> Result<Stream> {
    let usual = device.default_output_config()?;
    let build = |buffer_size| {
        let config = StreamConfig {
            buffer_size,
            ..usual.config()
        };
        let build = match usual.sample_format() {
            SampleFormat::I16 => build::<i16>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::U16 => build::<u16>,
            _ => build::<f32>,
        };
        build(device, &config, shared.clone(), alarm.clone())
    };
    shared.voices.lock().set_rate(usual.sample_rate());
    let short = block_size(usual.buffer_size(), usual.sample_rate(), WANTED_SECONDS);
    let stream = build(short).or_else(|_| build(BufferSize::Default))?;
    stream.play()?;
    Ok(stream)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: &StreamConfig,
    shared: Arc<Shared>,
    alarm: SyncSender<Alarm>,
) -> Result<Stream> {
    let channels = usize::from(config.channels.max(1));
    let fill = move |samples: &mut [T], _: &_| {
        samples.fill(T::EQUILIBRIUM);
        let mut voices = shared.voices.lock();
        let mix = voices.mix(samples.len() / channels);
        for (frame, &(left, right)) in samples.chunks_exact_mut(channels).zip(mix) {
            match frame {
                [first, second, ..] => {
                    (*first, *second) = (T::from_sample(left), T::from_sample(right))
                }
                mono => mono.fill(T::from_sample((left + right) / 2.0)),
            }
        }
    };
    let on_error = move |error| {
        if !matches!(error, StreamError::BufferUnderrun) {
            let _ = alarm.try_send(Alarm::StreamBroke);
        }
    };
    Ok(device.build_output_stream(config, fill, on_error, None)?)
}
