//! One machine in a room: it hears the relay, gets hold of each match, and hands it to those who ask.

use std::{collections::VecDeque, time::Duration};

use super::{
    cards::CardRule,
    confirmed::Confirmed,
    handover::{self, Arrival},
    hashes::Hashes,
    pace::{Budget, Pace},
    play::{Play, Step, Surroundings},
    rows::{self, Rows},
};
use crate::{
    assets::caught_now,
    net::{Absence, Client, Event, MemberId, Status, TransferId, limits},
    prelude::*,
    sim::{Commands, Replay, Run, Seat, SeatSet},
};

/// The least time between two requests for a handover.
const ASKING_INTERVAL: Duration = Duration::from_secs(1);
/// How often a peer that wants to play says so to a clock that stands still.
const NUDGING_INTERVAL: Duration = Duration::from_millis(100);
/// Further differences in one match are mended without a word, since each report leaves a replay.
const MOST_REPORTS: u32 = 3;
/// A frame is drawn as the last tick ended, when no other is on its way.
const AT_REST: f32 = 0.999;

/// Puts a pack's file through all the checks of one that a player opens, and gives a library that has its level.
pub type OpenPack<'a> = &'a mut dyn FnMut(&[u8]) -> Result<Library>;

/// What a peer is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// The room has no match yet, or this peer has failed to get it.
    Lobby,
    /// It is getting a match, or playing one through.
    Loading,
    /// It needs a match that nobody who is connected has.
    Stranded,
    /// It has the match, whose clock stands still: the others are loading it, or nobody is playing.
    Waiting,
    /// It is far behind the relay, and its seats are away until it has caught up.
    CatchingUp,
    /// It is keeping up with the match.
    Playing,
}

/// What the owner of a peer must act on.
pub enum News {
    /// Another match is on its way. This was the confirmed run of the last.
    Ended(Box<Run>),
    /// The peer has a new match. The run on screen must now be a duplicate of the confirmed one.
    Began,
    /// The confirmed run has leapt to another tick or state of the same match, and has another replay.
    Jumped,
    /// This peer's run differs from the host's, or the host's from another's. Unless this is the host, it
    /// is mended next.
    Differed {
        /// This peer's own run.
        run: Box<Run>,
        /// What has led up to that.
        replay: Box<Replay>,
    },
    /// The match cannot be played here. The peer waits for the next.
    Failed(anyhow::Error),
}

/// All that a peer knows of the room's present match, whether or not it has the run.
#[derive(Default)]
struct Match {
    rows: Rows,
    hashes: Hashes,
    /// A run that is to become the confirmed one.
    arrival: Option<Arrival>,
    has_failed: bool,
    is_stranded: bool,
    needs_mending: bool,
    reports: u32,
    /// The handovers that others want, each with the rows that had come when they asked.
    wanted: Vec<(TransferId, u64)>,
    may_ask_at: Duration,
}

/// One machine in a room. In each frame its owner calls [`poll`](Self::poll), takes all the news, and then
/// all the steps:
///
/// ```no_run
/// use arcade::{Commands, Library, Run, netplay::*};
/// use std::time::Duration;
///
/// fn frame(peer: &mut Peer, shown: &mut Option<Run>, held: Commands, now: Duration, library: &Library) {
///     peer.poll(now, library, &mut |file| Library::of_pack(file, library.registry));
///     while let Some(news) = peer.take_news() {
///         if let News::Began = news {
///             *shown = peer.confirmed().map(Run::duplicate);
///         }
///     }
///     let Some(shown) = shown else { return };
///     while let Some(step) = peer.step(shown) {
///         if step == Step::WantsCommands {
///             peer.give(held);
///         }
///     }
/// }
/// ```
pub struct Peer {
    client: Client,
    present: Match,
    play: Option<Play>,
    /// The run of a match that this peer has asked the relay to begin.
    proposed: Option<Arrival>,
    /// Whether that request may still be answered.
    is_beginning: bool,
    news: VecDeque<News>,
    pace: Pace,
    budget: Budget,
    /// The seats that the owner has said are away.
    away: SeatSet,
    may_nudge_at: Duration,
    last_tick: u64,
}

/// What its owner tells it.
impl Peer {
    /// The peer at this end of a room.
    pub fn new(client: Client) -> Self {
        Self {
            client,
            present: Match::default(),
            play: None,
            proposed: None,
            is_beginning: false,
            news: VecDeque::new(),
            pace: Pace::default(),
            budget: Budget::default(),
            away: SeatSet::default(),
            may_nudge_at: Duration::ZERO,
            last_tick: u64::MAX,
        }
    }

    /// As the host, begins a match with a run and the replay that has led up to it. A pack's level needs
    /// that pack's file. A card is chosen for a player who has kept the others waiting for `patience`
    /// ticks. With 0, that is the usual 15 seconds.
    pub fn begin(
        &mut self,
        run: &Run,
        replay: &Replay,
        pack: Option<Vec<u8>>,
        patience: u32,
    ) -> Result<()> {
        ensure!(self.client.is_host(), "only the host can begin a match");
        ensure!(
            pack.is_some() || run.level.pack().is_none(),
            "the level's pack is not at hand"
        );
        let cards = CardRule::new(patience);
        let arrival = Arrival::of_host(run, replay, pack.unwrap_or_default(), cards)?;
        self.proposed = Some(arrival);
        if !std::mem::replace(&mut self.is_beginning, true) {
            self.client.begin();
        }
        Ok(())
    }

    /// Says which of this machine's seats are away. The relay is told at once.
    pub fn set_away(&mut self, seats: SeatSet) {
        self.away = seats;
        let mut absence = Absence {
            machine: !seats.is_empty() && self.present_seats().is_empty(),
            ..Absence::default()
        };
        for seat in seats.iter() {
            absence.seats[seat.index()] = true;
        }
        self.client.set_absence(absence);
    }

    /// Answers [`Step::WantsCommands`]. A seat of this machine's that has no command gives no input.
    pub fn give(&mut self, commands: Commands) {
        if let Some(play) = &mut self.play {
            play.give(commands);
        }
    }

    /// Has it confirm no tick after this one, so that machines can be compared there.
    pub fn stop_at(&mut self, tick: u64) {
        self.last_tick = tick;
    }

    /// Its end of the room, to take or free seats, describe the room, remove a member or leave.
    pub fn client_mut(&mut self) -> &mut Client {
        &mut self.client
    }

    /// The confirmed run and its replay, to go on with alone.
    pub fn into_run(self) -> Option<(Run, Replay)> {
        let Confirmed { run, replay, .. } = self.play?.confirmed;
        Some((run, replay))
    }

    /// Starts the present match's statistics anew. Until this is called, none are kept.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn start_measuring(&mut self) {
        if let Some(play) = &mut self.play {
            play.statistics = Some(Default::default());
        }
    }

    /// The confirmed run, for a test to put wrong.
    #[cfg(feature = "testing")]
    pub fn confirmed_mut(&mut self) -> Option<&mut Run> {
        Some(&mut self.play.as_mut()?.confirmed.run)
    }
}

/// How it stands.
impl Peer {
    /// Its end of the room, which has the roster, the invitation and the state of the connection.
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// What it is doing.
    pub fn activity(&self) -> Activity {
        let present = &self.present;
        if self.client.match_number() == 0 || present.has_failed {
            return Activity::Lobby;
        }
        if present.is_stranded && self.lacks_run() {
            return Activity::Stranded;
        }
        let Some(play) = &self.play else {
            return Activity::Loading;
        };
        if present.arrival.is_some() || play.is_far_behind(&present.rows, self.last_tick) {
            Activity::CatchingUp
        } else if self.pace.is_running() {
            Activity::Playing
        } else {
            Activity::Waiting
        }
    }

    /// The run as far as the relay's rows have brought it. It is the same on every machine.
    pub fn confirmed(&self) -> Option<&Run> {
        Some(&self.play.as_ref()?.confirmed.run)
    }

    /// The confirmed run's replay, from its first tick.
    pub fn replay(&self) -> Option<&Replay> {
        Some(&self.play.as_ref()?.confirmed.replay)
    }

    /// This machine's seats.
    pub fn seats(&self) -> SeatSet {
        let places = self.client.seats().iter();
        places
            .filter_map(|place| Seat::at((*place).into()))
            .collect()
    }

    /// The seats of any machine that were away in the last confirmed tick.
    pub fn away_seats(&self) -> SeatSet {
        let away = self.play.as_ref().map(|play| play.confirmed.away);
        away.unwrap_or_default()
    }

    /// The ticks until a card is chosen for the player whom the others are waiting for.
    pub fn patience_left(&self) -> Option<u32> {
        self.play.as_ref()?.confirmed.cards.patience_left()
    }

    /// How far the frame is between the last tick on screen and the next, from 0 to 1.
    pub fn blend(&self) -> f32 {
        let is_moving = self.play.as_ref().is_some_and(Play::is_at_present);
        self.pace.blend().filter(|_| is_moving).unwrap_or(AT_REST)
    }

    /// What has been measured since [`start_measuring`](Self::start_measuring).
    #[cfg(not(target_arch = "wasm32"))]
    pub fn statistics(&self) -> Option<&super::Statistics> {
        self.play.as_ref()?.statistics.as_ref()
    }

    fn present_seats(&self) -> SeatSet {
        let is_present = |seat: &Seat| !self.away.has(*seat);
        self.seats().iter().filter(is_present).collect()
    }

    /// Whether it has no run that the rows at hand can carry on.
    fn lacks_run(&self) -> bool {
        let Some(play) = &self.play else {
            return true;
        };
        let has_gap = play.confirmed.rows_played < self.present.rows.start();
        has_gap && !play.confirmed.is_finished(self.last_tick)
    }
}

/// A frame.
impl Peer {
    /// Hears the relay, and gets on with loading a match. `now` is the time since any fixed moment.
    pub fn poll(&mut self, now: Duration, library: &Library, open_pack: OpenPack) {
        self.pace.pass_time(now);
        self.budget = self.pace.budget();
        // The run may be a stranger's making.
        let outcome = caught_now(|| self.try_to_poll(now, library, open_pack));
        if let Err(error) = outcome.flatten() {
            self.fail(error);
        }
        self.pace.settle();
    }

    /// The next thing that its owner must act on. It takes no step until all of them are taken.
    pub fn take_news(&mut self) -> Option<News> {
        self.news.pop_front()
    }

    /// Takes the frame's next step, or gives `None` once there are no more. `shown` is the run on screen,
    /// which nothing else may play.
    pub fn step(&mut self, shown: &mut Run) -> Option<Step> {
        if !self.news.is_empty() || self.present.has_failed || self.present.arrival.is_some() {
            return None;
        }
        let own_seats = self.seats();
        let mut around = Surroundings {
            present_seats: self.present_seats(),
            client: &mut self.client,
            rows: &self.present.rows,
            pace: &self.pace,
            budget: &mut self.budget,
            hashes: &mut self.present.hashes,
            last_tick: self.last_tick,
        };
        let play = self.play.as_mut()?;
        play.prediction.own_seats = own_seats;
        match caught_now(|| play.step(shown, &mut around)).flatten() {
            Ok(step) => step,
            Err(error) => {
                // The runs may have stopped in mid-tick.
                self.play = None;
                self.fail(error);
                None
            }
        }
    }

    fn fail(&mut self, error: anyhow::Error) {
        self.present = Match {
            has_failed: true,
            ..Match::default()
        };
        let error = error.context("cannot play the room's run");
        self.news.push_back(News::Failed(error));
    }

    fn try_to_poll(&mut self, now: Duration, library: &Library, open_pack: OpenPack) -> Result<()> {
        let mut handed_over = None;
        for event in self.client.poll(now) {
            self.hear(event, &mut handed_over);
        }
        let is_heard = *self.client.status() == Status::Connected && self.client.is_host();
        self.is_beginning &= is_heard && self.proposed.is_some();
        if self.client.match_number() == 0 || self.present.has_failed {
            return Ok(());
        }
        if let Some(bytes) = handed_over {
            self.open_handover(&bytes, library, open_pack)?;
        }
        self.work_on_arrival()?;
        self.look_for_difference();
        self.ask_if_in_need(now);
        self.send_handovers()?;
        self.keep_up(now);
        Ok(())
    }

    fn hear(&mut self, event: Event, handed_over: &mut Option<Vec<u8>>) {
        let present = &mut self.present;
        match event {
            Event::Begun { by, .. } => {
                *handed_over = None;
                self.hear_begun(by);
            }
            Event::Row { stamp, row } => {
                let round_trip = self.client.round_trip().unwrap_or_default();
                present.rows.push(stamp.tick.into(), row);
                self.pace.hear_row(stamp.tick.into(), round_trip);
            }
            Event::Clock { clock, round_trip } => self.pace.hear_clock(clock, round_trip),
            Event::Hash { stamp, hash, .. } => {
                if stamp.match_number == self.client.match_number() {
                    present.hashes.add_theirs(stamp.tick.into(), hash);
                }
            }
            Event::HandoverWanted { transfer, .. } => {
                if present.wanted.len() == limits::MEMBERS {
                    present.wanted.remove(0);
                }
                present.wanted.push((transfer, present.rows.end()));
            }
            Event::Handover(bytes) => *handed_over = Some(bytes),
            Event::NobodyHasTheMatch => present.is_stranded = true,
        }
    }

    fn hear_begun(&mut self, by: MemberId) {
        self.end_play();
        let is_own = self.client.member() == Some(by);
        self.present = Match {
            arrival: self.proposed.take().filter(|_| is_own),
            ..Match::default()
        };
        self.pace.stop();
    }

    fn end_play(&mut self) {
        if let Some(play) = self.play.take() {
            self.news.push_back(News::Ended(play.confirmed.run.into()));
        }
    }

    fn open_handover(
        &mut self,
        bytes: &[u8],
        library: &Library,
        open_pack: OpenPack,
    ) -> Result<()> {
        let known = self.play.as_ref();
        let mut open_unless_known = |file: &[u8]| match known {
            Some(play) if play.pack == file => Ok(play.confirmed.run.library.clone()),
            _ => open_pack(file),
        };
        let arrival = Arrival::of_handover(bytes, library, &mut open_unless_known, self.last_tick)?;
        self.present.arrival = Some(arrival);
        self.present.is_stranded = false;
        self.present.needs_mending = false;
        Ok(())
    }

    fn work_on_arrival(&mut self) -> Result<()> {
        let present = &mut self.present;
        let has_arrived = match &mut present.arrival {
            Some(arrival) => arrival.advance(&mut self.budget)?,
            None => false,
        };
        let Some(mut arrival) = present.arrival.take_if(|_| has_arrived) else {
            return Ok(());
        };
        let pack = std::mem::take(&mut arrival.pack);
        let mut confirmed = arrival.into_confirmed();

        let is_same_match = |play: &&mut Play| play.confirmed.likeness == confirmed.likeness;
        if let Some(play) = self.play.as_mut().filter(is_same_match) {
            // No tick is confirmed to the owner twice.
            while confirmed.rows_played < play.confirmed.rows_played
                && !confirmed.is_finished(self.last_tick)
                && let Some(row) = present.rows.get(confirmed.rows_played)
            {
                confirmed.play(row);
            }
            play.confirmed = confirmed;
            play.prediction.start_over();
            self.news.push_back(News::Jumped);
        } else {
            self.end_play();
            self.play = Some(Play::new(confirmed, pack));
            self.news.push_back(News::Began);
        }

        let hashes = &mut self.present.hashes;
        hashes.forget_own();
        match &self.play {
            Some(play) => play.send_hash(&mut self.client, hashes),
            None => Ok(()),
        }
    }

    fn look_for_difference(&mut self) {
        let present = &mut self.present;
        let Some(play) = &self.play else {
            return;
        };
        if present.arrival.is_some() || !present.hashes.find_difference() {
            return;
        }
        present.needs_mending = !self.client.is_host();
        if present.reports < MOST_REPORTS {
            present.reports += 1;
            self.news.push_back(News::Differed {
                run: play.confirmed.run.duplicate().into(),
                replay: play.confirmed.replay.clone().into(),
            });
        }
    }

    fn ask_if_in_need(&mut self, now: Duration) {
        // Whoever has become the host has nobody to be mended from.
        self.present.needs_mending &= !self.client.is_host();
        let is_in_need = self.present.needs_mending || self.lacks_run();
        if is_in_need && self.present.arrival.is_none() && now >= self.present.may_ask_at {
            self.present.may_ask_at = now + ASKING_INTERVAL;
            self.client.ask_for_handover();
        }
    }

    /// A handover waits until the run has played the rows that its receiver may have missed.
    fn send_handovers(&mut self) -> Result<()> {
        if self.lacks_run() || self.present.needs_mending || self.present.arrival.is_some() {
            return Ok(());
        }
        let Some(play) = &self.play else {
            return Ok(());
        };
        let confirmed = &play.confirmed;
        let is_finished = confirmed.is_finished(self.last_tick);
        let mut wanted = self.present.wanted.iter();
        let ready = wanted.position(|(_, rows)| is_finished || confirmed.rows_played >= *rows);
        if let Some(place) = ready {
            let (transfer, _) = self.present.wanted.remove(place);
            let bytes = handover::of(confirmed, &play.pack)?;
            self.client.send_handover(transfer, bytes);
        }
        Ok(())
    }

    /// Forgets old rows, and starts the relay's clock if this machine wants to play.
    fn keep_up(&mut self, now: Duration) {
        if self.lacks_run() || self.present.arrival.is_some() {
            return;
        }
        let present_seats = self.present_seats();
        let rows = &mut self.present.rows;
        let Some(play) = &mut self.play else {
            return;
        };
        rows.trim(rows.end() - play.backlog(rows, self.last_tick));

        let is_ready = !play.is_far_behind(rows, self.last_tick);
        if is_ready && self.pace.due().is_none() && now >= self.may_nudge_at {
            self.may_nudge_at = now + NUDGING_INTERVAL;
            play.send_for(rows.end(), rows::at_rest(present_seats), &mut self.client);
        }
    }
}
