//! A handover: all that a machine needs to come into a match. `docs/file-formats.md` gives its bytes.
//!
//! It comes from a stranger, so each part goes through the reader that a file of its kind has. The run is
//! always made anew from the replay, and so has the host's rules whatever this machine's data says. The
//! snapshot only saves time. Where it does not fit, the replay is played through, a little in each frame.

use super::{OpenPack, cards::CardRule, confirmed::Confirmed, hashes, pace::Budget, rows};
use crate::{
    net::limits::HANDOVER_BYTES,
    prelude::*,
    sim::{Playback, Replay, Run, SeatSet, Snapshot},
};

const DAMAGED: &str = "it is damaged";

/// A handover's parts, in the order of its bytes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Handover<'a> {
    /// How many of the match's rows the run has played.
    pub rows_played: u64,
    pub(super) cards: CardRule,
    /// The likeness of the sender's run. The snapshot is for runs of the same.
    pub likeness: u32,
    /// The run's replay, as a file.
    pub replay: &'a [u8],
    /// The run's snapshot, as a saved run stores it.
    pub snapshot: &'a [u8],
    /// The file of the level's pack. It is empty for any other level.
    pub pack: &'a [u8],
}

impl<'a> Handover<'a> {
    /// Finds the parts, and reads none of them yet.
    pub fn decode(bytes: &'a [u8]) -> Result<Self> {
        postcard::from_bytes(bytes).ok().context(DAMAGED)
    }

    /// The bytes that are sent.
    pub fn encode(&self) -> Result<Vec<u8>> {
        let bytes = postcard::to_extend(self, Vec::new()).ok();
        let bytes = bytes.filter(|bytes| bytes.len() <= HANDOVER_BYTES);
        bytes.context("the run is too large to send")
    }
}

/// The handover of a match as it stands.
pub fn of(confirmed: &Confirmed, pack: &[u8]) -> Result<Vec<u8>> {
    let run = &confirmed.run;
    let handover = Handover {
        rows_played: confirmed.rows_played,
        cards: confirmed.cards,
        likeness: confirmed.likeness,
        replay: &confirmed.replay.encode(run, false)?,
        snapshot: &run.snapshot()?.store(run)?,
        pack,
    };
    handover.encode()
}

/// A run on its way to the tick of a handover.
pub struct Arrival {
    run: Run,
    playback: Playback,
    /// The tick that it is to reach, and how many of the match's rows it will then have played.
    tick: u64,
    rows_played: u64,
    cards: CardRule,
    likeness: u32,
    pub pack: Vec<u8>,
}

impl Arrival {
    /// The host's own. It too is made from the replay, so that it is like everyone else's.
    pub fn of_host(run: &Run, replay: &Replay, pack: Vec<u8>, cards: CardRule) -> Result<Self> {
        let mut arrival = Self::open(replay.sealed(run, false), &run.library, cards)?;
        arrival.pack = pack;
        arrival.skip_ahead(&run.snapshot()?.store(run)?);
        Ok(arrival)
    }

    /// Opens another machine's handover. The run goes no further than `last_tick`.
    pub fn of_handover(
        bytes: &[u8],
        library: &Library,
        open_pack: OpenPack,
        last_tick: u64,
    ) -> Result<Self> {
        let handover = Handover::decode(bytes)?;
        let replay = Replay::decode(handover.replay)?;
        let library = match handover.pack {
            [] => library.clone(),
            file => open_pack(file).context("its level pack is refused")?,
        };
        let mut arrival = Self::open(replay, &library, handover.cards)?;
        arrival.pack = handover.pack.to_vec();

        let (first_tick, end) = arrival.playback.span().into_inner();
        ensure!(handover.rows_played <= end - first_tick, DAMAGED);
        let begun_at = end - handover.rows_played;
        arrival.tick = last_tick.clamp(begun_at, end);
        arrival.rows_played = arrival.tick - begun_at;
        if handover.likeness == arrival.likeness {
            arrival.skip_ahead(handover.snapshot);
        }
        Ok(arrival)
    }

    fn open(replay: Replay, library: &Library, cards: CardRule) -> Result<Self> {
        let (run, playback) = replay.open(library)?;
        Ok(Self {
            likeness: hashes::likeness(&run)?,
            tick: *playback.span().end(),
            rows_played: 0,
            run,
            playback,
            cards,
            pack: Vec::new(),
        })
    }

    /// Goes straight to a stored snapshot, if that fits and is of the tick to reach.
    fn skip_ahead(&mut self, stored: &[u8]) {
        let Some(snapshot) = Snapshot::load(stored, &self.run) else {
            return;
        };
        if snapshot.tick != self.tick || self.run.ticks() == self.tick {
            return;
        }
        let mut run = self.run.duplicate();
        let mut playback = self.playback.clone();
        if run.restore(&snapshot).is_ok() && playback.skip_to(&mut run, &snapshot).is_ok() {
            self.run = run;
            self.playback = playback;
        }
    }

    /// Plays the replay for as long as the budget lasts, and says whether the run has arrived.
    pub fn advance(&mut self, budget: &mut Budget) -> Result<bool> {
        while self.run.ticks() < self.tick {
            if !budget.take_tick() {
                return Ok(false);
            }
            ensure!(self.playback.step(&mut self.run)?, DAMAGED);
        }
        Ok(true)
    }

    /// The run that has arrived.
    pub fn into_confirmed(self) -> Confirmed {
        Confirmed {
            replay: self.playback.take_over(),
            rows_played: self.rows_played,
            cards: self.cards,
            likeness: self.likeness,
            last_given: rows::at_rest(self.run.seats().taken()),
            away: SeatSet::default(),
            run: self.run,
        }
    }
}
