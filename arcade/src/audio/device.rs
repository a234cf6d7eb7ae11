//! The desktop's speakers, through cpal.
//!
//! cpal calls us on its own thread for each block of sound, and we fill the block from the mixer.
//! A second thread, the keeper, owns the stream. Once a second it looks at the system's default device,
//! and opens a new stream if that has changed or the old one has broken. So the sound follows a pair of
//! headphones as they are plugged in and pulled out.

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

use super::{AudioOutput, Cue, Mixer};
use crate::prelude::*;

/// The length of block to ask for. ALSA's own choice can be far longer, which makes effects late.
/// Other systems choose a short one themselves.
const WANTED_BLOCK_SECONDS: Option<f32> = if cfg!(target_os = "linux") {
    Some(0.007)
} else {
    None
};
/// How often the keeper looks at the default device.
const LOOK_EVERY: Duration = Duration::from_secs(1);

/// What the game's thread, the keeper and cpal's thread all reach.
#[derive(Default)]
struct Shared {
    mixer: Mutex<Mixer>,
    is_open: AtomicBool,
}

/// What wakes the keeper before its next look.
enum Alarm {
    StreamBroke,
    Closing,
}

/// The system's default sound device, whichever that is at the moment.
#[derive(Default)]
pub struct Device {
    shared: Arc<Shared>,
    /// Wakes the keeper. It is `None` until the keeper has been started.
    keeper_alarm: Option<SyncSender<Alarm>>,
}

impl AudioOutput for Device {
    /// Starts the keeper, and waits for its first try. After a failure the keeper goes on trying.
    fn open(&mut self) -> Result<()> {
        if self.keeper_alarm.is_some() {
            return Ok(());
        }

        let (alarm, alarms) = sync_channel(1);
        let (report, reports) = sync_channel(1);
        self.keeper_alarm = Some(alarm.clone());
        let keeper = Keeper {
            shared: self.shared.clone(),
            alarm,
            alarms,
            report,
        };
        std::thread::spawn(move || keeper.run());

        let first_try = reports.recv()?;
        first_try.map_err(|error| anyhow!("no sound device ({error})"))
    }

    fn is_open(&self) -> bool {
        self.shared.is_open.load(Ordering::Relaxed)
    }

    fn send(&mut self, cue: Cue) {
        self.shared.mixer.lock().follow(cue);
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        if let Some(alarm) = &self.keeper_alarm {
            // This fails only if the keeper has ended already.
            let _ = alarm.send(Alarm::Closing);
        }
    }
}

/// The thread that keeps a stream open.
struct Keeper {
    shared: Arc<Shared>,
    /// Each stream gets a copy, with which to say that it has broken.
    alarm: SyncSender<Alarm>,
    alarms: Receiver<Alarm>,
    /// Takes the outcome of each try at opening. Only the first is listened for.
    report: SyncSender<Result<()>>,
}

impl Keeper {
    fn run(self) {
        #[cfg(target_os = "linux")]
        hush_alsa();

        let host = cpal::default_host();
        // Sound plays for as long as the stream is kept.
        let mut stream: Option<Stream> = None;
        let mut last_id: Option<DeviceId> = None;
        loop {
            let device = host.default_output_device();
            let id = device.as_ref().and_then(|device| device.id().ok());
            if id != last_id {
                stream = None;
                last_id = id;
            }
            if stream.is_none() {
                stream = self.try_to_open(device);
            }

            match self.alarms.recv_timeout(LOOK_EVERY) {
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Alarm::StreamBroke) => {
                    // A broken stream reports its error in a tight loop until it is dropped.
                    stream = None;
                    self.shared.is_open.store(false, Ordering::Relaxed);
                    std::thread::sleep(LOOK_EVERY);
                    if let Ok(Alarm::Closing) = self.alarms.try_recv() {
                        return;
                    }
                }
                Ok(Alarm::Closing) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    /// Opens a stream, and lets the game's thread know how that went.
    fn try_to_open(&self, device: Option<cpal::Device>) -> Option<Stream> {
        let opened = match device {
            Some(device) => open_stream(&device, &self.shared, &self.alarm),
            None => Err(anyhow!("there is none")),
        };
        self.shared.is_open.store(opened.is_ok(), Ordering::Relaxed);

        match opened {
            Ok(stream) => {
                let _ = self.report.try_send(Ok(()));
                Some(stream)
            }
            Err(error) => {
                let _ = self.report.try_send(Err(error));
                None
            }
        }
    }
}

/// Stops ALSA from printing a page of errors for each try at a device that is not there.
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
    let Some(seconds) = seconds else {
        return BufferSize::Default;
    };
    let SupportedBufferSize::Range { min, max } = *accepted else {
        return BufferSize::Default;
    };
    let frames = (seconds * rate as f32) as u32;
    BufferSize::Fixed(frames.min(max).max(min))
}

/// Starts a stream in the device's usual format, with short blocks if the device will have them.
fn open_stream(
    device: &cpal::Device,
    shared: &Arc<Shared>,
    alarm: &SyncSender<Alarm>,
) -> Result<Stream> {
    let usual = device.default_output_config()?;
    shared.mixer.lock().set_rate(usual.sample_rate());

    let build = match usual.sample_format() {
        SampleFormat::I16 => build_stream::<i16>,
        SampleFormat::I32 => build_stream::<i32>,
        SampleFormat::U16 => build_stream::<u16>,
        _ => build_stream::<f32>,
    };
    let build_with_block = |buffer_size| {
        let config = StreamConfig {
            buffer_size,
            ..usual.config()
        };
        build(device, &config, shared.clone(), alarm.clone())
    };

    let short = block_size(
        usual.buffer_size(),
        usual.sample_rate(),
        WANTED_BLOCK_SECONDS,
    );
    let stream = build_with_block(short).or_else(|_| build_with_block(BufferSize::Default))?;
    stream.play()?;
    Ok(stream)
}

fn build_stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: &StreamConfig,
    shared: Arc<Shared>,
    alarm: SyncSender<Alarm>,
) -> Result<Stream> {
    let channels = usize::from(config.channels.max(1));
    let on_block = move |block: &mut [T], _: &_| fill(block, channels, &mut shared.mixer.lock());
    let on_error = move |error| {
        // An underrun is one gap in the sound, after which the stream goes on.
        if !matches!(error, StreamError::BufferUnderrun) {
            let _ = alarm.try_send(Alarm::StreamBroke);
        }
    };
    Ok(device.build_output_stream(config, on_block, on_error, None)?)
}

/// Writes the mix to a block's first two channels, or its only one. Any others are silent.
fn fill<T: SizedSample + FromSample<f32>>(block: &mut [T], channels: usize, mixer: &mut Mixer) {
    block.fill(T::EQUILIBRIUM);

    let mix = mixer.mix(block.len() / channels);
    for (frame, &(left, right)) in block.chunks_exact_mut(channels).zip(mix) {
        match frame {
            [first, second, ..] => {
                *first = T::from_sample(left);
                *second = T::from_sample(right);
            }
            mono => mono.fill(T::from_sample((left + right) / 2.0)),
        }
    }
}
