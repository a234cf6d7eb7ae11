//! `simulate --host` and `simulate --join`: a bot plays one seat of a room, in real time and with no window.
//!
//! It is a whole peer, as a window is: the bot sees the predicted run, and the trace, the replay and the
//! last state are the confirmed run's.

use std::{
    io::Write,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use arcade::{
    Library, Replay, Run, Setup, Skill, Trace,
    net::{self, Client, Ending, Introduction, Invitation, LocalRelay, Refusal, Status},
    netplay::{self, Activity, News, Peer, Statistics, Step},
    rules::Bots,
};
use serde::Serialize;

use crate::{cli::Simulation, data::Data, export::site_maker, headless::print_state};

const FRAME: Duration = Duration::from_millis(4);
const USUAL_NAME: &str = "Bot";
/// How long a host that has finished stays for the others, who may still need a handover from it.
const LINGERING: Duration = Duration::from_secs(5);
/// The same where it runs the relay, so that they need it for their last rows too.
const LINGERING_AS_RELAY: Duration = Duration::from_secs(20);
/// How long a joiner waits for somebody who has the run to come back.
const STRANDED_PATIENCE: Duration = Duration::from_secs(30);

/// What `--statistics` writes.
#[derive(Serialize)]
struct Figures<'a> {
    seconds: f64,
    /// Those of all the messages since it entered the room, both ways.
    bytes: u64,
    #[serde(flatten)]
    statistics: &'a Statistics,
}

/// Plays in the room that the flags name, and prints the last confirmed state.
pub fn simulate(data: &Data, simulation: &Simulation) -> Result<()> {
    let library = data.or_pack(simulation.run.pack.as_deref())?;
    let record = simulation.run.record_path()?;
    let who = Introduction {
        version: netplay::code_version(library.registry),
        name: simulation.room.name.as_deref().unwrap_or(USUAL_NAME).into(),
        seats: if simulation.room.watch { 0 } else { 1 },
        ticket: None,
    };

    let mut opening = None;
    let mut own_relay = None;
    let client = if let Some(text) = &simulation.room.join {
        let invitation = Invitation::parse(text).with_context(|| {
            format!("`{text:.80}` is no invitation; one looks like ws://HOST:PORT/CODE")
        })?;
        Client::join(Box::new(net::DesktopDialer), &invitation, who)
    } else {
        let settings = data.load_without_pictures()?.room_settings()?;
        opening = Some(Opening::new(&library, simulation, settings.patience)?);
        let address = match simulation.room.host.clone().flatten().or(settings.relay) {
            Some(text) => net::relay_address(&text).with_context(|| {
                format!("`{text:.80}` is no relay's address; one looks like ws://HOST:PORT")
            })?,
            None => own_relay.insert(start_relay(data)?).own_address(),
        };
        Client::open(Box::new(net::DesktopDialer), &address, who)
    };

    let mut machine = Machine {
        peer: Peer::new(client),
        library,
        started: Instant::now(),
        shown: None,
        skill: simulation.bot,
        bots: Bots::default(),
        trace: simulation.run.open_trace()?,
        record,
        game: simulation.run.game.clone(),
        last_tick: simulation.ticks.unwrap_or(u64::MAX),
        is_measuring: simulation.statistics.is_some(),
        measuring_since: None,
    };
    machine.peer.stop_at(machine.last_tick);
    let outcome = machine.play(opening, own_relay.as_ref());
    let reported = machine.report(outcome, simulation.statistics.as_deref());
    if reported.is_ok() {
        machine.linger(match own_relay {
            Some(_) => LINGERING_AS_RELAY,
            None => LINGERING,
        });
    }
    machine.peer.client_mut().leave();
    reported
}

fn start_relay(data: &Data) -> Result<LocalRelay> {
    arcade::start_local_relay(site_maker(data)).context("cannot host on this machine's network")
}

/// The match that a host will begin. It is made first, so that no room opens for a run that cannot start.
struct Opening {
    run: Run,
    replay: Replay,
    pack: Option<Vec<u8>>,
    patience: u32,
}

impl Opening {
    fn new(library: &Library, simulation: &Simulation, patience: u32) -> Result<Self> {
        let flags = &simulation.run;
        let setup = Setup {
            waits_for_away: Setup::USUAL_WAIT,
            ..flags.setup(None, library)?
        };
        let (run, replay) = Run::with_head_start(library, &setup, flags.time.unwrap_or(0))?;
        let pack = match &flags.pack {
            Some(file) => Some(arcade::read_pack(file)?.bytes),
            None => None,
        };
        Ok(Self {
            run,
            replay,
            pack,
            patience,
        })
    }
}

/// This program, as one machine in a room.
struct Machine {
    peer: Peer,
    library: Library,
    started: Instant,
    /// The predicted run.
    shown: Option<Run>,
    skill: Option<Skill>,
    bots: Bots,
    trace: Option<Trace>,
    record: Option<PathBuf>,
    /// The game that `--game` names.
    game: Option<String>,
    last_tick: u64,
    is_measuring: bool,
    measuring_since: Option<Instant>,
}

impl Machine {
    /// Plays until the last tick or the run's end. A host begins its `opening` first.
    fn play(&mut self, opening: Option<Opening>, own_relay: Option<&LocalRelay>) -> Result<()> {
        self.play_until(|machine| machine.peer.client().member().is_some())?;
        if let Some(opening) = opening {
            let description = arcade::room_description(&opening.run);
            self.peer.client_mut().describe(description);
            self.print_invitation(own_relay)?;
            let players = opening.run.setup.players;
            self.play_until(|machine| machine.peer.client().roster().seats_taken() >= players)?;
            let Opening {
                run,
                replay,
                pack,
                patience,
            } = opening;
            self.peer.begin(&run, &replay, pack, patience)?;
        }
        self.play_until(|machine| machine.peer.confirmed().is_some())?;
        if self.skill.is_some() && self.peer.seats().is_empty() {
            warn("every seat is taken, so this peer only watches");
        }
        self.play_until(Self::is_finished)
    }

    fn print_invitation(&self, own_relay: Option<&LocalRelay>) -> Result<()> {
        let mut invitation = self.peer.client().invitation().context("no room opened")?;
        if let Some(relay) = own_relay {
            invitation = relay.invitation(invitation.code);
        }
        let line = serde_json::json!({ "invitation": invitation.to_string() });
        let mut out = std::io::stdout();
        writeln!(out, "{line}")?;
        Ok(out.flush()?)
    }

    fn is_finished(&self) -> bool {
        let run = self.peer.confirmed();
        run.is_some_and(|run| run.is_over() || run.ticks() >= self.last_tick)
    }

    fn play_until(&mut self, is_done: impl Fn(&Self) -> bool) -> Result<()> {
        let mut last_in_touch = Instant::now();
        loop {
            self.frame()?;
            if is_done(self) {
                return Ok(());
            }
            let activity = self.peer.activity();
            if let Status::Ended(ending) = self.peer.client().status()
                && activity != Activity::CatchingUp
            {
                bail!(explain(ending));
            }
            if activity != Activity::Stranded {
                last_in_touch = Instant::now();
            }
            ensure!(
                last_in_touch.elapsed() < STRANDED_PATIENCE,
                "nobody who has the room's run is connected"
            );
            std::thread::sleep(FRAME);
        }
    }

    fn frame(&mut self) -> Result<()> {
        let registry = self.library.registry;
        let mut open_pack = |file: &[u8]| Library::of_pack(file, registry);
        self.peer
            .poll(self.started.elapsed(), &self.library, &mut open_pack);
        while let Some(news) = self.peer.take_news() {
            self.hear(news)?;
        }
        let is_playing = self.peer.activity() == Activity::Playing;
        if self.is_measuring && is_playing && self.measuring_since.is_none() {
            self.measuring_since = Some(Instant::now());
            self.peer.start_measuring();
        }

        let Some(shown) = &mut self.shown else {
            return Ok(());
        };
        while let Some(step) = self.peer.step(shown) {
            if step == Step::WantsCommands {
                for seat in self.peer.seats().iter() {
                    if let Some(skill) = self.skill.filter(|_| !self.bots.seats().has(seat)) {
                        self.bots.add(shown, seat, skill);
                    }
                }
                self.peer.give(self.bots.commands(shown));
            }
            if let (Step::Confirmed(_), Some(trace)) = (step, &mut self.trace)
                && let Some(confirmed) = self.peer.confirmed()
            {
                trace.after_tick(confirmed, None)?;
            }
        }
        Ok(())
    }

    fn hear(&mut self, news: News) -> Result<()> {
        match news {
            News::Began => {
                self.shown = self.peer.confirmed().map(Run::duplicate);
                self.bots = Bots::default();
                self.measuring_since = None;
                self.refuse_other_game()
            }
            News::Differed { run, replay } => self.keep_own_side(&run, &replay),
            News::Failed(error) => Err(error),
            News::Ended(_) | News::Jumped => Ok(()),
        }
    }

    fn refuse_other_game(&self) -> Result<()> {
        if let (Some(game), Some(run)) = (&self.game, &self.shown) {
            let named = self.library.level(Some(game), None)?.game.id;
            ensure!(named == run.game(), "the room plays {}", run.game());
        }
        Ok(())
    }

    fn keep_own_side(&self, run: &Run, replay: &Replay) -> Result<()> {
        let tick = run.ticks();
        let words = format!("by tick {tick}, the machines' runs differed; the host's goes on");
        let Some(record) = &self.record else {
            warn(&format!("{words}; with --record, this one's is kept too"));
            return Ok(());
        };
        let path = record.with_extension(format!("differed-{tick}.replay"));
        warn(&format!("{words}, and {} has this one's", path.display()));
        write(&path, &replay.encode(run, false)?)
    }

    /// Writes what the flags ask for. The replay is written even after an error.
    fn report(&self, outcome: Result<()>, statistics_file: Option<&Path>) -> Result<()> {
        let (Some(run), Some(replay)) = (self.peer.confirmed(), self.peer.replay()) else {
            return outcome;
        };
        if let Some(path) = &self.record {
            write(path, &replay.encode(run, false)?)?;
        }
        outcome?;
        if let Some(path) = statistics_file {
            let measured_for = self.measuring_since.map(|since| since.elapsed());
            let figures = Figures {
                seconds: measured_for.unwrap_or_default().as_secs_f64(),
                bytes: self.peer.client().traffic(),
                statistics: &self.peer.statistics().cloned().unwrap_or_default(),
            };
            write(path, &serde_json::to_vec(&figures)?)?;
        }
        print_state(&run.state())
    }

    /// As the host, stays until the others have left, or for this long.
    fn linger(&mut self, longest: Duration) {
        let since = Instant::now();
        self.peer.client_mut().want_seats(0);
        self.trace = None;
        // The last state has been printed, so nothing that goes wrong now is an error.
        let _ = self.play_until(|machine| {
            let client = machine.peer.client();
            let is_needed = client.is_host() && client.roster().members.len() > 1;
            !is_needed || since.elapsed() > longest
        });
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn warn(words: &str) {
    let _ = writeln!(std::io::stderr(), "warning: {words}");
}

fn explain(ending: &Ending) -> String {
    match ending {
        Ending::Left => "this peer has left the room".into(),
        Ending::Unreachable(cause) => format!("cannot reach the relay: {cause}"),
        Ending::Lost => "the connection to the relay is lost, and it does not answer".into(),
        Ending::Garbled => "what answers at that address is no relay".into(),
        Ending::Refused(refusal) => explain_refusal(refusal),
    }
}

fn explain_refusal(refusal: &Refusal) -> String {
    let words = match refusal {
        Refusal::OtherVersion { theirs, yours } => {
            return format!("the room runs version {theirs}, and this program is version {yours}");
        }
        Refusal::NoSuchRoom => "the relay has no such room; it has closed, or the code is wrong",
        Refusal::RoomFull => "the room is full",
        Refusal::RelayFull => "the relay is full",
        Refusal::Removed => "the host has removed this peer from the room",
        Refusal::Replaced => "another connection has taken this peer's place in the room",
        Refusal::TooFast => "the relay has dropped this peer for sending too much",
        Refusal::TooSlow => "the relay has dropped this peer for being too slow",
        Refusal::TooLarge => "the relay has dropped this peer for a message that was too large",
        Refusal::Damaged => "the relay has dropped this peer for a damaged message",
        Refusal::Stopping => "the relay has stopped",
    };
    words.into()
}
