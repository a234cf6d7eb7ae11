//! The bots walk to where they last saw the coin.

use super::rules::StarterRules;
use crate::sim::prelude::*;

pub fn new(skill: Skill, _seed: u64) -> Box<dyn Bot> {
    match skill {
        Skill::Idle => Box::new(Idle),
        Skill::Novice => Box::new(Chaser(ReactionDelay::new(40))),
        Skill::Regular => Box::new(Chaser(ReactionDelay::new(24))),
        Skill::Expert => Box::new(Chaser(ReactionDelay::new(12))),
    }
}

struct Chaser(ReactionDelay<Vec2>);

impl Bot for Chaser {
    fn command(&mut self, graph: &Graph) -> Command {
        let rules = graph.only::<StarterRules>();
        let way = rules
            .and_then(|it| Some(self.0.pass(it.state.coin)? - it.player.get(graph)?.position()));
        Command::default().walking(way.unwrap_or_default())
    }
}
