//! Keeps a page's address in step with the player, so that a reload never starts a run that they have left.
//!
//! An address that names a run stays as it is while that run is played. From then on it names the game in
//! play, or the launcher. One that never named a run leads to the launcher, and is left alone.

use super::{Request, Services, runs::RunManager, url};
use crate::sim::{Day, Level};

/// What is being played, as far as an address can tell.
#[derive(PartialEq)]
struct Played {
    level: Level,
    seed: Option<u64>,
    day: Option<Day>,
}

impl Played {
    /// What the run on screen is. It is `None` in the launcher and in a replay.
    fn of(runs: &RunManager) -> Option<Self> {
        Some(Self {
            level: runs.played_level()?,
            seed: runs.launch.seed,
            day: runs.launch.daily,
        })
    }
}

pub struct Address {
    names_runs: bool,
    played: Option<Played>,
}

impl Address {
    /// Call it once the run that the address names has been opened.
    pub fn new(runs: &RunManager, services: &Services) -> Self {
        Self {
            names_runs: url::names_run(&services.address),
            played: Played::of(runs),
        }
    }

    pub fn follow(&mut self, runs: &RunManager, services: &mut Services) {
        let played = Played::of(runs);
        // A run from a URL that has only been rewound, or a replay on its way to being taken over, has not been left.
        let is_seeking = runs.session_is(|session| session.is_seeking());
        if !self.names_runs || is_seeking || played == self.played {
            return;
        }
        self.played = played;

        // Only a ranked or a daily run can be named again. After any other, a reload opens the launcher.
        let mut run = Vec::new();
        if let Some(session) = runs.played()
            && session.purpose.counts()
        {
            let level = &session.run.level;
            run.push(("game", level.game.id.to_owned()));
            if let Some(name) = level.stored_id() {
                run.push(("level", name));
            }
            if let Some(day) = session.purpose.daily() {
                run.push(("daily", day.to_string()));
            }
        }
        let query = url::query_for(&services.address, &run);
        services.requests.push(Request::Address(query));
    }
}
