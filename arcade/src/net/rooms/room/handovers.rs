//! Finding who can send a member the match, and passing on the chunks.
//!
//! The receiver answers each chunk, and the sender may be only [`limits::CHUNKS_IN_FLIGHT`] ahead of
//! those answers. So a relay never holds more than that of a handover, however large it is.

use std::time::Duration;

use super::{Room, Verdict, member::RoomMember};
use crate::net::{rooms::outbox::Outbox, *};

/// The least time between two handovers to one member, since each costs the sender some work.
const HANDOVER_INTERVAL: Duration = Duration::from_secs(1);

/// A member's wish for a handover.
#[derive(Default)]
pub struct Request {
    transfer: Option<Transfer>,
    /// The last member who was asked and did not deliver.
    let_down_by: Option<MemberId>,
    was_told_of_nobody: bool,
}

struct Transfer {
    id: TransferId,
    sender: MemberId,
    /// None until the first chunk.
    total: Option<usize>,
    passed_bytes: usize,
    in_flight: usize,
    moved_at: Duration,
}

impl Transfer {
    /// Counts a chunk, and says whether it kept the rules.
    fn pass(&mut self, chunk: &Chunk) -> bool {
        let is_whole = self.total == Some(self.passed_bytes);
        let total = *self.total.get_or_insert(chunk.total as usize);
        let is_valid = !is_whole
            && total == chunk.total as usize
            && total <= limits::HANDOVER_BYTES
            && chunk.bytes.len() == limits::CHUNK_BYTES.min(total - self.passed_bytes)
            && self.in_flight < limits::CHUNKS_IN_FLIGHT;
        if is_valid {
            self.passed_bytes += chunk.bytes.len();
            self.in_flight += 1;
        }
        is_valid
    }
}

fn transfer_to(member: &mut RoomMember) -> Option<&mut Transfer> {
    member.request.as_mut()?.transfer.as_mut()
}

impl Room {
    pub(super) fn take_request(&mut self, asker: usize, outbox: &mut Outbox) {
        if self.playing.has_begun() {
            self.stop_transfer_to(asker, outbox);
            self.members[asker].request = Some(Request::default());
            self.members[asker].has_the_match = false;
        }
    }

    pub(super) fn pass_chunk(
        &mut self,
        sender: MemberId,
        chunk: Chunk,
        now: Duration,
        outbox: &mut Outbox,
    ) -> Verdict {
        for receiver in &mut self.members {
            if let Some(transfer) = transfer_to(receiver)
                && transfer.id == chunk.transfer
                && transfer.sender == sender
            {
                if !transfer.pass(&chunk) {
                    return Verdict::Damaged;
                }
                transfer.moved_at = now;
                outbox.send(receiver.connection, &FromRelay::Chunk(chunk));
                return Verdict::AskedFor;
            }
        }
        // It may be of a handover that was stopped while it was on its way.
        Verdict::Ordinary
    }

    pub(super) fn pass_answer(
        &mut self,
        receiver: usize,
        id: TransferId,
        now: Duration,
        outbox: &mut Outbox,
    ) -> Verdict {
        let transfer = transfer_to(&mut self.members[receiver]);
        let Some(transfer) = transfer.filter(|it| it.id == id && it.in_flight > 0) else {
            return Verdict::Ordinary;
        };
        transfer.in_flight -= 1;
        transfer.moved_at = now;
        let sender = transfer.sender;
        if transfer.in_flight == 0 && transfer.total == Some(transfer.passed_bytes) {
            self.members[receiver].request = None;
        }
        outbox.send(self.connection_of(sender), &FromRelay::GotChunk(id));
        Verdict::AskedFor
    }

    /// Ends a member's part in every handover, as its connection ends. Those that it sent start again.
    pub(super) fn drop_handovers_of(&mut self, place: usize, outbox: &mut Outbox) {
        self.stop_transfer_to(place, outbox);
        self.members[place].request = None;
        let id = self.members[place].id;
        for request in self
            .members
            .iter_mut()
            .filter_map(|member| member.request.as_mut())
        {
            request.transfer.take_if(|transfer| transfer.sender == id);
        }
    }

    pub(super) fn tend_handovers(&mut self, now: Duration, outbox: &mut Outbox) {
        for place in 0..self.members.len() {
            let Some(request) = &mut self.members[place].request else {
                continue;
            };
            match &request.transfer {
                None => self.find_sender_for(place, now, outbox),
                Some(transfer) if now >= transfer.moved_at + limits::HANDOVER_PATIENCE => {
                    if transfer.in_flight == 0 {
                        request.let_down_by = Some(transfer.sender);
                    }
                    self.stop_transfer_to(place, outbox);
                }
                Some(_) => {}
            }
        }
    }

    fn stop_transfer_to(&mut self, receiver: usize, outbox: &mut Outbox) {
        let request = self.members[receiver].request.as_mut();
        if let Some(transfer) = request.and_then(|request| request.transfer.take()) {
            let sender = self.connection_of(transfer.sender);
            outbox.send(sender, &FromRelay::StopHandover(transfer.id));
        }
    }

    /// Asks the host if it answers, and else the member who has been in the room longest.
    fn find_sender_for(&mut self, place: usize, now: Duration, outbox: &mut Outbox) {
        let receiver = &self.members[place];
        if now < receiver.next_handover_at || !receiver.is_answering(now) {
            return;
        }
        let let_down_by = receiver
            .request
            .as_ref()
            .and_then(|request| request.let_down_by);
        let holders = self
            .members
            .iter()
            .filter(|it| it.has_the_match && it.connection.is_some());
        let is_held = holders.clone().next().is_some();
        let sender = holders
            .filter(|holder| holder.is_answering(now))
            .min_by_key(|holder| (Some(holder.id) == let_down_by, holder.id != self.host))
            .map(|holder| (holder.id, holder.connection));

        let receiver = &mut self.members[place];
        let request = receiver.request.get_or_insert_default();
        if let Some((sender, connection)) = sender {
            self.transfers_so_far = self.transfers_so_far.wrapping_add(1);
            let id = TransferId(self.transfers_so_far);
            request.transfer = Some(Transfer {
                id,
                sender,
                total: None,
                passed_bytes: 0,
                in_flight: 0,
                moved_at: now,
            });
            receiver.next_handover_at = now + HANDOVER_INTERVAL;
            outbox.send(
                connection,
                &FromRelay::SendHandover {
                    transfer: id,
                    to: receiver.id,
                },
            );
        } else if !is_held && !request.was_told_of_nobody {
            request.was_told_of_nobody = true;
            outbox.send(receiver.connection, &FromRelay::NobodyHasTheMatch);
        }
    }
}
