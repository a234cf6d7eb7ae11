//! The bots, which play for tests, benchmarks and the balance report.
//!
//! A bot knows its own player, and sees only what is on screen. Every few ticks it takes a glance, which
//! is a `Sight`, and its `Strategy` acts on a glance from a little earlier, as a person's reactions would.
//! In between, it holds the same command. On a stage it also knows where the goals are, and runs an `Errand`.
//! Among several, it keeps near the first who stands, so that they do not pull on the leash against each other.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod errand;
mod expert;
mod forecast;
mod novice;
mod sight;
mod strategy;

use arcade::rules::{logic::Guide, *};

use self::{
    errand::Errand,
    expert::{EXPERT, Expert, REGULAR},
    novice::Novice,
    sight::Sight,
    strategy::{GLANCE_TICKS, Strategy},
};
use crate::survivors::rules::world::World;

pub fn new(skill: Skill, seed: u64) -> Box<dyn Bot> {
    let random = Random::new(seed, Random::BOT_STREAM);
    match skill {
        Skill::Idle => Box::new(Idle),
        Skill::Novice => Box::new(Glancing::new(Novice { random })),
        Skill::Regular => Box::new(Glancing::new(Expert::new(REGULAR, random))),
        Skill::Expert => Box::new(Glancing::new(Expert::new(EXPERT, random))),
    }
}

/// Takes the first card, or the run would wait for ever, and does nothing else.
struct Idle;

impl Bot for Idle {
    fn command(&mut self, _: &Graph) -> Command {
        Command::default().choosing(1)
    }
}

/// A bot that feeds late glances to a strategy.
struct Glancing<S> {
    seat: Seat,
    strategy: S,
    eyes: ReactionDelay<Sight>,
    /// What it has made of the level's logic, once it has seen the level.
    guide: Option<Guide>,
    held: Command,
    ticks_to_glance: u32,
}

impl<S: Strategy> Glancing<S> {
    fn new(strategy: S) -> Self {
        Self {
            seat: Seat::FIRST,
            eyes: ReactionDelay::new(strategy.lateness()),
            strategy,
            guide: None,
            held: Command::default(),
            ticks_to_glance: 0,
        }
    }
}

impl<S: Strategy> Bot for Glancing<S> {
    fn take_seat(&mut self, seat: Seat) {
        self.seat = seat;
    }

    fn command(&mut self, graph: &Graph) -> Command {
        let Some(world) = World::of(graph).and_then(|world| world.seen_from(self.seat)) else {
            return Command::default();
        };
        if world.rules.chooser() == Some(self.seat) {
            let place = self.strategy.choose(world);
            return Command::default().choosing(place as u8 + 1);
        }
        if world.is_choosing() || !world.player.is_standing() {
            return Command::default();
        }

        if self.ticks_to_glance == 0 {
            self.ticks_to_glance = GLANCE_TICKS;
            let guide = self
                .guide
                .get_or_insert_with(|| world.logic.map(Guide::of).unwrap_or_default());
            // A glance from before the origin moved has its positions wrong, so it is passed over.
            if let Some(seen) = self.eyes.pass(Sight::of(world, guide))
                && seen.origin == world.content.landscape.state.origin
            {
                let mut errand = Errand::rejoin(world);
                if errand.is_none() && world.content.landscape.state.stage.is_anchored {
                    errand = Errand::choose(world, guide, &seen.pickups, &seen.hazards);
                }
                self.held = self.strategy.act(world, &seen, errand);
            }
        }
        self.ticks_to_glance -= 1;
        self.held
    }
}
