//! The bots. Each knows where its own rat is, and sees the rest a moment late, as `sight.rs` says.
//!
//! The novice charges straight in. The regular and the expert are both a `Kiter`, which keeps the
//! pack at the edge of its bite. In a designer's level, each also has a `Navigator`, which chooses an
//! `Errand` and finds the way there on a `Chart`. In versus, each is a `Duelist` instead.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod chart;
mod duelist;
mod errand;
mod ground;
mod jaws;
mod kiter;
mod navigator;
mod novice;
mod sight;
mod situation;
mod threat;

use arcade::rules::*;

use self::{duelist::Duelist, kiter::Kiter, novice::Novice};
use super::rules::{
    RumbleRules,
    player::{Player, player_in},
};

pub fn new(skill: Skill, seed: u64) -> Box<dyn Bot> {
    let random = Random::new(seed, Random::BOT_STREAM);
    let kiter = |competence| Box::new(Kiter::new(competence, random.clone()));
    let (tactics, temper): (Box<dyn Tactics>, _) = match skill {
        Skill::Idle => return Box::new(Idle),
        Skill::Novice => (Box::new(Novice::new(random.clone())), &duelist::NOVICE),
        Skill::Regular => (kiter(&kiter::REGULAR), &duelist::REGULAR),
        Skill::Expert => (kiter(&kiter::EXPERT), &duelist::EXPERT),
    };
    Box::new(RatBot {
        seat: Seat::FIRST,
        tactics,
        duelist: Duelist::new(temper, random),
    })
}

/// A way to fight the waves.
trait Tactics {
    /// The next command of the `player` in this seat.
    fn command(
        &mut self,
        graph: &Graph,
        rules: &RumbleRules,
        seat: Seat,
        player: &Player,
    ) -> Command;
}

struct RatBot {
    seat: Seat,
    tactics: Box<dyn Tactics>,
    duelist: Duelist,
}

impl Bot for RatBot {
    fn take_seat(&mut self, seat: Seat) {
        self.seat = seat;
    }

    fn command(&mut self, graph: &Graph) -> Command {
        let Some(rules) = graph.only::<RumbleRules>() else {
            return Command::default();
        };
        let Some(player) = player_in(graph, self.seat) else {
            return Command::default();
        };
        if rules.state.contest.is_some() {
            self.duelist.command(graph, rules, self.seat, player)
        } else {
            self.tactics.command(graph, rules, self.seat, player)
        }
    }
}
