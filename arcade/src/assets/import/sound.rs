//! Decodes a WAV, Ogg Vorbis, FLAC or MP3 file whole, as our mixer takes it.
//!
//! Encoders pad a sound out to a whole block, and note its true length. The engine's loader plays
//! the padding, which is a gap in each loop, so we call its decoder ourselves and cut that off.

use std::{io::Cursor, path::PathBuf, sync::Arc};

use fyrox::asset::{
    io::ResourceIo,
    loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
};
use fyrox_sound::buffer::{DataSource, SoundBuffer};
use symphonia::core::{
    audio::SampleBuffer,
    codecs::CODEC_TYPE_FLAC,
    errors::Error,
    formats::{FormatOptions, FormatReader, Packet, Track},
    io::MediaSourceStream,
    probe::Hint,
};

use super::{
    integrity::{SOUND_ENDINGS, last_ogg_page},
    load_error,
};
use crate::{
    assets::budget::{self, Media},
    engine::*,
};

pub const MOST_MINUTES: u64 = 10;
/// Ten minutes of stereo at 48,000 Hz.
pub const MOST_SAMPLES: u64 = 57_600_000;
const UNREADABLE: &str =
    "it is not sound that the games can read; save it as Ogg Vorbis, WAV, FLAC or MP3";

pub struct SoundImporter;

impl ResourceLoader for SoundImporter {
    fn extensions(&self) -> &[&str] {
        &SOUND_ENDINGS
    }

    fn data_type_uuid(&self) -> Uuid {
        <SoundBuffer as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let bytes = io.load_file(&path).await.map_err(load_error)?;
            let sound = Undecoded::of(bytes).and_then(Undecoded::into_buffer);
            let sound = sound.map_err(load_error)?;
            Ok(LoaderPayload::new(sound))
        })
    }
}

/// A sound whose packets have been listed, which is quick, and not yet decoded, which is slow.
pub struct Undecoded {
    track: Track,
    sample_rate: u32,
    channel_count: usize,
    packets: Vec<Packet>,
    frames: u64,
    ogg_end: Option<OggEnd>,
}

impl Undecoded {
    /// Refuses a sound that is unreadable, incomplete or too long.
    pub fn of(bytes: Vec<u8>) -> Result<Self> {
        // Symphonia cuts an MP3's padding off well, but not that of a short Ogg file.
        let ogg_end = OggEnd::of(&bytes);
        let mut reader = open(bytes, ogg_end.is_none()).context(UNREADABLE)?;
        let track = reader.default_track().context(UNREADABLE)?.clone();
        let format = &track.codec_params;
        let channel_count = format.channels.context(UNREADABLE)?.count();
        let sample_rate = format
            .sample_rate
            .filter(|rate| *rate > 0)
            .context(UNREADABLE)?;
        ensure!(
            (1..=2).contains(&channel_count),
            "it has {channel_count} channels; save it as mono or stereo"
        );

        let mut sound = Self {
            track,
            sample_rate,
            channel_count,
            packets: Vec::new(),
            frames: 0,
            ogg_end,
        };
        sound.list_packets(&mut *reader)?;
        ensure!(!sound.lacks_frames(), "some of the sound is missing");
        Ok(sound)
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.sample_rate)
    }

    pub fn sample_count(&self) -> u64 {
        self.frames * self.channel_count as u64
    }

    fn list_packets(&mut self, reader: &mut dyn FormatReader) -> Result<()> {
        loop {
            let packet = match reader.next_packet() {
                Ok(packet) => packet,
                Err(Error::ResetRequired) => {
                    bail!("it holds several sounds, one after another; save it as one")
                }
                Err(_) => return Ok(()),
            };
            if packet.track_id() == self.track.id {
                self.frames = self.frames.saturating_add(packet.dur().max(1));
                self.check_length(self.frames)?;
                self.packets.push(packet);
            }
        }
    }

    /// Only a FLAC file's header is sure to be right about its length.
    fn lacks_frames(&self) -> bool {
        let format = &self.track.codec_params;
        format.codec == CODEC_TYPE_FLAC && self.frames < format.n_frames.unwrap_or(0)
    }

    fn check_length(&self, frames: u64) -> Result<()> {
        ensure!(
            frames <= MOST_MINUTES * 60 * u64::from(self.sample_rate),
            "the sound is too long, and the limit is {MOST_MINUTES} minutes; shorten it"
        );
        ensure!(
            frames * self.channel_count as u64 <= MOST_SAMPLES,
            "the sound has too many samples, and the limit is {MOST_SAMPLES}; save it at 48,000 Hz"
        );
        Ok(())
    }

    /// A library that plays nothing keeps one silent frame in place of the sound.
    fn into_buffer(self) -> Result<SoundBuffer> {
        let silence = vec![0.0; self.channel_count];
        let samples = match budget::media() {
            Media::Decode => self.decode()?,
            Media::Verify => {
                self.decode()?;
                silence
            }
            Media::Skip => silence,
        };
        let source = DataSource::Raw {
            sample_rate: self.sample_rate as usize,
            channel_count: self.channel_count,
            samples,
        };
        SoundBuffer::raw_generic(source).ok().context(UNREADABLE)
    }

    fn decode(&self) -> Result<Vec<f32>> {
        let mut samples = self.decode_packets()?;
        if let Some(end) = &self.ogg_end
            && end.stream == self.track.id
        {
            samples.truncate(end.frames.saturating_mul(self.channel_count));
        }
        ensure!(!samples.is_empty(), UNREADABLE);
        ensure!(
            samples.iter().all(|sample| sample.is_finite()),
            "it has a sample that is infinite, or no number"
        );
        Ok(samples)
    }

    /// Gives each frame's channels in turn.
    fn decode_packets(&self) -> Result<Vec<f32>> {
        let codecs = symphonia::default::get_codecs();
        let mut decoder = codecs
            .make(&self.track.codec_params, &Default::default())
            .ok()
            .context(UNREADABLE)?;
        let mut samples = Vec::with_capacity(self.sample_count() as usize);
        let mut frames = 0;
        for packet in &self.packets {
            let decoded = match decoder.decode(packet) {
                Ok(decoded) if decoded.frames() > 0 => decoded,
                // Music players pass over a bad packet too. An MP3 that was cut from a longer one
                // begins with some.
                Ok(_) | Err(Error::DecodeError(_) | Error::IoError(_)) => continue,
                Err(error) => bail!("{error}"),
            };
            frames += decoded.frames() as u64;
            self.check_length(frames)?;
            let mut interleaved =
                SampleBuffer::<f32>::new(decoded.frames() as u64, *decoded.spec());
            interleaved.copy_interleaved_ref(decoded);
            samples.extend_from_slice(interleaved.samples());
        }
        samples.shrink_to_fit();
        Ok(samples)
    }
}

/// What an Ogg file's last page says.
struct OggEnd {
    stream: u32,
    /// The sound's true length.
    frames: usize,
}

impl OggEnd {
    fn of(bytes: &[u8]) -> Option<Self> {
        if !bytes.starts_with(b"OggS") {
            return None;
        }
        let page = last_ogg_page(bytes)?;
        let frames = u64::from_le_bytes(*page.get(6..)?.first_chunk()?);
        Some(Self {
            stream: u32::from_le_bytes(*page.get(14..)?.first_chunk()?),
            frames: frames.try_into().unwrap_or(usize::MAX),
        })
    }
}

fn open(bytes: Vec<u8>, cuts_padding: bool) -> Option<Box<dyn FormatReader>> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let options = FormatOptions {
        enable_gapless: cuts_padding,
        ..Default::default()
    };
    let probe = symphonia::default::get_probe();
    let found = probe.format(&Hint::new(), stream, &options, &Default::default());
    Some(found.ok()?.format)
}
