//! A handover on its way out or in, a chunk at a time.

use std::{collections::VecDeque, time::Duration};

use crate::net::{Chunk, TransferId, limits};

/// The chunks that may always be in flight, however slow the line is.
const SMALLEST_WINDOW: usize = 4;
/// The wait that is put down to frames and jitter, and not to a queue on the way.
const ORDINARY_WAIT: Duration = Duration::from_millis(50);

/// A handover that this peer sends. It goes faster until its chunks start to queue on the way, since
/// commands and rows would wait in the same queue.
pub struct Outgoing {
    pub transfer: TransferId,
    /// None until the client's owner has made the handover.
    pub bytes: Option<Vec<u8>>,
    sent_chunks: usize,
    /// When each chunk in flight was sent.
    in_flight: VecDeque<Duration>,
    window: usize,
    quickest_answer: Duration,
}

impl Outgoing {
    pub fn new(transfer: TransferId) -> Self {
        Self {
            transfer,
            bytes: None,
            sent_chunks: 0,
            in_flight: VecDeque::new(),
            window: SMALLEST_WINDOW,
            quickest_answer: Duration::from_secs(60),
        }
    }

    /// The next chunk, if there is one and the window has room for it.
    pub fn next_chunk(&mut self, now: Duration) -> Option<Chunk> {
        let all = self.bytes.as_ref()?;
        if self.in_flight.len() >= self.window || self.is_sent() {
            return None;
        }
        let start = self.sent_chunks * limits::CHUNK_BYTES;
        let end = all.len().min(start + limits::CHUNK_BYTES);
        self.sent_chunks += 1;
        self.in_flight.push_back(now);
        Some(Chunk {
            transfer: self.transfer,
            total: all.len() as u32,
            bytes: all[start..end].to_vec(),
        })
    }

    pub fn note_arrival(&mut self, now: Duration) {
        let Some(sent_at) = self.in_flight.pop_front() else {
            return;
        };
        let wait = now.saturating_sub(sent_at);
        self.quickest_answer = self.quickest_answer.min(wait);
        if wait > self.quickest_answer + self.quickest_answer / 4 + ORDINARY_WAIT {
            self.window = SMALLEST_WINDOW.max(self.window - 1);
        } else {
            self.window = limits::CHUNKS_IN_FLIGHT.min(self.window + 1);
        }
    }

    fn is_sent(&self) -> bool {
        let sent_bytes = self.sent_chunks * limits::CHUNK_BYTES;
        self.sent_chunks > 0
            && self
                .bytes
                .as_ref()
                .is_some_and(|all| sent_bytes >= all.len())
    }

    pub fn has_arrived(&self) -> bool {
        self.is_sent() && self.in_flight.is_empty()
    }
}

/// The handover that this peer has asked for. It takes memory only as its bytes arrive.
#[derive(Default)]
pub struct Incoming {
    transfer: Option<TransferId>,
    pub total: usize,
    pub bytes: Vec<u8>,
}

impl Incoming {
    /// Adds a chunk, and says whether it kept the limits. A chunk of another transfer starts afresh.
    pub fn add(&mut self, chunk: &Chunk) -> bool {
        if self.transfer != Some(chunk.transfer) {
            self.transfer = Some(chunk.transfer);
            self.total = chunk.total as usize;
            self.bytes = Vec::new();
        }
        self.bytes.extend_from_slice(&chunk.bytes);
        self.total <= limits::HANDOVER_BYTES && self.bytes.len() <= self.total
    }
}
