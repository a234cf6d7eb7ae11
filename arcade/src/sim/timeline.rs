//! Reads a replay through, a little at a time, for the keyframes that make any of its ticks quick to
//! reach, and for the moments worth marking.

use strum::EnumCount;

use super::{Keyframe, Playback, Run, prelude::*};

const FIRST_SPACING: u64 = 120;
/// Past this, every other keyframe is dropped.
const MOST_KEYFRAME_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, EnumCount)]
pub enum Mark {
    Wave,
    Hit,
    LevelUp,
    Boss,
}

pub struct Timeline {
    start: (Run, Playback),
    reader: (Run, Playback),
    keyframes: Vec<Keyframe>,
    spacing: u64,
    bytes: usize,
    /// The ticks of each `Mark`, in order.
    pub marks: [Vec<u32>; Mark::COUNT],
    pub is_read: bool,
}

impl Timeline {
    /// Takes a run that has not ticked yet.
    pub fn new(run: &Run, playback: &Playback) -> Self {
        let [start, reader] = [(); 2].map(|()| (run.duplicate(), playback.clone()));
        let (keyframes, marks) = Default::default();
        Self {
            start,
            reader,
            keyframes,
            spacing: FIRST_SPACING,
            bytes: 0,
            marks,
            is_read: false,
        }
    }

    /// The last tick that has been read.
    pub fn reach(&self) -> u64 {
        self.reader.0.ticks()
    }

    /// Reads one tick. Where the checksums stop agreeing it ends, and leaves it to a playback to say so.
    pub fn read(&mut self) {
        let (run, playback) = &mut self.reader;
        let sight = |run: &Run| (run.progress(), run.rules().has_boss(&run.scene.graph));
        let (before, had_boss) = sight(run);
        self.is_read = !playback.step(run).unwrap_or(false);
        let (now, has_boss) = sight(run);
        for (mark, is_due) in [
            (Mark::Wave, now.wave != before.wave),
            (Mark::Hit, now.damage_taken > before.damage_taken),
            (
                Mark::LevelUp,
                now.phase == Phase::Choosing && before.phase != Phase::Choosing,
            ),
            (Mark::Boss, has_boss && !had_boss),
        ] {
            self.marks[mark as usize].extend(is_due.then_some(run.ticks() as u32));
        }
        if !self.is_read
            && run.ticks().is_multiple_of(self.spacing)
            && let Ok(mut keyframe) = run.keyframe()
        {
            keyframe
                .states
                .iter_mut()
                .for_each(|(_, state)| state.shrink_to_fit());
            self.bytes += keyframe.bytes();
            self.keyframes.push(keyframe);
        }
        if self.bytes > MOST_KEYFRAME_BYTES {
            self.spacing *= 2;
            self.keyframes
                .retain(|keyframe| keyframe.tick.is_multiple_of(self.spacing));
            self.bytes = self.keyframes.iter().map(Keyframe::bytes).sum();
        }
    }

    /// A new run at a tick that has been read, with its playback.
    pub fn at(&self, tick: u64) -> Result<(Run, Playback)> {
        let (mut run, mut playback) = (self.start.0.duplicate(), self.start.1.clone());
        if let Some(keyframe) =
            self.keyframes[..self.keyframes.partition_point(|it| it.tick <= tick)].last()
        {
            playback.skip_to(&mut run, keyframe)?;
        }
        playback.play_to(&mut run, tick)?;
        Ok((run, playback))
    }
}
