//! The bots, which walk to where they last saw the coin. The better the bot, the sooner it sees.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use arcade::rules::*;

use super::rules::{StarterRules, player::Player};

pub fn new(skill: Skill, _seed: u64) -> Box<dyn Bot> {
    let reaction_ticks = match skill {
        Skill::Idle => return Box::new(Idle),
        Skill::Novice => 40,
        Skill::Regular => 24,
        Skill::Expert => 12,
    };
    Box::new(Chaser {
        seat: Seat::FIRST,
        eyes: ReactionDelay::new(reaction_ticks),
    })
}

struct Chaser {
    seat: Seat,
    /// Where the coin was, a moment ago.
    eyes: ReactionDelay<Vec2>,
}

impl Bot for Chaser {
    fn take_seat(&mut self, seat: Seat) {
        self.seat = seat;
    }

    fn command(&mut self, graph: &Graph) -> Command {
        if let Some(rules) = graph.only::<StarterRules>()
            && let Some(player) = graph.script::<Player>(Seats::of(graph).node(self.seat))
            && let Some(coin) = self.eyes.pass(rules.state.coin)
        {
            Command::default().walking(coin - player.state.position)
        } else {
            Command::default()
        }
    }
}
