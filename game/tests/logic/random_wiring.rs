//! Levels that are wired at random, loops included, in every game.

use arcade::{
    Replay, Run, Skill,
    rules::{logic::*, *},
};
use proptest::prelude::*;

use super::sketch::*;
use crate::support::{self, seeded};

const TICKS: u32 = 500;
/// Nothing is placed further from the start than this, in units.
const SPREAD: f32 = 7.0;

/// Draws every choice of a level from one seed.
struct Wirer {
    random: Random,
    nodes: Vec<Handle<Node>>,
    counters: Vec<Handle<Node>>,
    /// The nodes that are to have triggers.
    wired: Vec<Handle<Node>>,
    prefabs: Vec<ModelResource>,
}

impl Wirer {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len())].clone()
    }

    fn node(&mut self) -> Handle<Node> {
        self.nodes[self.random.below(self.nodes.len())]
    }

    fn counter(&mut self) -> Handle<Node> {
        self.counters[self.random.below(self.counters.len())]
    }

    fn seconds(&mut self) -> f32 {
        self.pick(&[0.0, 0.0, 0.1, 0.5, 2.0])
    }

    fn who(&mut self) -> Anyone {
        self.pick(&[Anyone::Player, Anyone::Enemy, Anyone::PlayerOrEnemy])
    }

    fn place(&mut self) -> [f32; 2] {
        (self.random.direction() * self.random.between(2.5, SPREAD)).into()
    }

    fn lay_out(&mut self, level: &mut Sketch, count: usize) {
        self.nodes.clear();
        self.counters = vec![level.counter("one", 0), level.counter("other", 3)];
        for _ in 0..count {
            let at = self.place();
            let half = [self.random.between(0.1, 1.4), self.random.between(0.1, 1.4)];
            let node = match self.random.below(4) {
                0 => level.node("Group", [0.0, 0.0]),
                1 => level.collider("Zone", at, half.map(|side| side * 3.0), true),
                2 => level.wall("Wall", at, half),
                _ => level.pickup("Pickup", at, Vec::new()),
            };
            level.0[node].set_enabled(self.random.chance(0.85));
            let parent = self
                .nodes
                .last()
                .filter(|last| level.0[**last].name() == "Group");
            if let Some(&parent) = parent {
                level.0.link_nodes(node, parent);
            }
            self.nodes.push(node);
        }
        self.wired = self.nodes.clone();
    }

    fn wire(&mut self, level: &mut Sketch) {
        for node in self.wired.clone() {
            for _ in 0..=self.random.below(2) {
                let trigger = Trigger {
                    when: self.when().into(),
                    only_if: self.conditions().into(),
                    actions: self.actions().into(),
                    limit: self.pick(&[0, 0, 1, 3]).into(),
                    cooldown: self.seconds().into(),
                };
                level.0[node].add_script(trigger);
            }
            if let Some(pickup) = level.0.script_mut::<Pickup>(node) {
                pickup.actions = self.actions().into();
                pickup.comes_back_after = self.seconds().into();
            }
        }
    }

    fn when(&mut self) -> When {
        // Timers are favoured, so that every level has plenty going on.
        if self.random.chance(0.4) {
            return When::Every {
                seconds: self.seconds(),
                first_after: self.seconds(),
            };
        }
        let mut when = self.pick(&When::all());
        match &mut when {
            When::After { seconds } => *seconds = self.seconds(),
            When::EntersZone { who, zone }
            | When::StaysInZone { who, zone, .. }
            | When::LeavesZone { who, zone } => {
                *who = self.who();
                *zone = self.node();
            }
            When::IsHit { node } => *node = self.node(),
            When::CounterReaches { counter, .. } => *counter = self.counter(),
            _ => {}
        }
        when
    }

    fn conditions(&mut self) -> Vec<Condition> {
        if self.random.chance(0.7) {
            return Vec::new();
        }
        let mut condition = self.pick(&Condition::all());
        match &mut condition {
            Condition::Counter { counter, .. } => *counter = self.counter(),
            Condition::TwoCounters { counter, other, .. } => {
                *counter = self.counter();
                *other = self.counter();
            }
            Condition::IsOn { node }
            | Condition::IsOff { node }
            | Condition::SetOffBy { enemy: node } => *node = self.node(),
            _ => {}
        }
        vec![condition]
    }

    fn actions(&mut self) -> Vec<Action> {
        let mut actions = Vec::new();
        while actions.len() < 4 {
            if let Some(what) = self.deed() {
                actions.push(Action {
                    what,
                    delay: self.seconds(),
                });
            }
        }
        actions
    }

    fn whom(&mut self) -> Whom {
        let in_zone = Whom::EveryoneInZone {
            who: self.who(),
            zone: self.node(),
        };
        self.pick(&[
            Whom::WhoeverSetItOff,
            Whom::AllPlayers,
            Whom::AllEnemies,
            in_zone,
        ])
    }

    /// `None` for a draw that would end most runs at once, or that is only for show.
    fn deed(&mut self) -> Option<Deed> {
        let mut deed = self.pick(&Deed::all());
        match &mut deed {
            Deed::Hurt { whom, hp } => {
                *whom = self.whom();
                *hp = 1;
            }
            Deed::Heal { whom, .. }
            | Deed::ChangeSpeed { whom, .. }
            | Deed::ChangeDamage { whom, .. }
            | Deed::Shield { whom, .. }
            | Deed::Stun { whom, .. } => *whom = self.whom(),
            Deed::Push {
                whom,
                from,
                seconds,
                ..
            } => {
                *whom = self.whom();
                *from = self.node();
                *seconds = self.seconds();
            }
            Deed::Teleport { whom, to: node } => {
                *whom = self.whom();
                *node = self.node();
            }
            Deed::Spawn {
                prefab,
                at,
                most_at_once,
                ..
            } if !self.prefabs.is_empty() => {
                *prefab = Some(self.pick(&self.prefabs.clone()));
                *at = self.node();
                *most_at_once = 3;
            }
            Deed::SwitchOn { node } | Deed::SwitchOff { node } | Deed::Toggle { node } => {
                *node = self.node()
            }
            Deed::Move { node, to, seconds } => {
                *node = self.node();
                *to = self.node();
                *seconds = self.seconds();
            }
            Deed::AddToCounter { counter, .. } | Deed::SetCounter { counter, .. } => {
                *counter = self.counter()
            }
            Deed::Fire { trigger } => *trigger = self.pick(&self.wired.clone()),
            Deed::AddScore { points } => *points = self.pick(&[i32::MIN, 7, i32::MAX]),
            Deed::NextWave if self.random.chance(0.2) => {}
            Deed::Win { .. } | Deed::Lose { .. } if self.random.chance(0.02) => {}
            _ => return None,
        }
        Some(deed)
    }
}

fn random_level(game: &str, seed: u64) -> Run {
    let mut wirer = Wirer {
        random: Random::new(seed, 0),
        nodes: Vec::new(),
        counters: Vec::new(),
        wired: Vec::new(),
        prefabs: Vec::new(),
    };
    let thing = prefab("Thing", |sketch, _| {
        wirer.lay_out(sketch, 2);
        wirer.wire(sketch);
    });
    wirer.prefabs.push(thing);
    if game == RUMBLE {
        wirer.prefabs.push(enemy_prefab());
    }

    let setup = support::setup(game, seed, 3, &[]);
    let run = Run::with_changes(support::library(), &setup, |scene| {
        let mut level = Sketch(&mut scene.graph);
        wirer.lay_out(&mut level, 14);
        wirer.wire(&mut level);
    });
    run.unwrap()
}

/// How deep the middle of any actor is inside an obstacle, in a game that has obstacles.
fn deepest_overlap(run: &Run) -> f32 {
    if !["rat-rumble", "survivors"].contains(&run.game()) || run.progress().phase != Phase::Playing
    {
        return 0.0;
    }
    let report = run.state().report;
    let mut deepest = 0.0_f32;
    for obstacle in run.logic().unwrap().obstacles() {
        for actor in report.enemies.iter().chain([&report.player]) {
            deepest = deepest.max(-obstacle.shape.distance_to(actor.pos.into()));
        }
    }
    deepest
}

fn cases() -> u32 {
    std::env::var("WIRINGS").map_or(12, |count| count.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(cases()))]

    #[test]
    fn no_wiring_hangs_panics_traps_an_actor_or_differs_after_a_restore(seed in 0..1_000_000_u64, restore_at in 1..TICKS) {
        for game in support::all_games() {
            let mut run = random_level(game, seed);
            let mut restored = run.duplicate();
            let mut replay = Replay::of(&run);
            let mut bot = run.bot(Skill::Expert);

            for tick in 0..TICKS {
                if tick == restore_at {
                    restored.restore(&run.snapshot().unwrap()).unwrap();
                }
                let command = bot(&run);
                run.tick(command);
                replay.record(command, &run);
                if tick >= restore_at {
                    restored.tick(command);
                }
                prop_assert!(deepest_overlap(&run) <= 0.0, "{game}: trapped at tick {tick}");
            }
            prop_assert!(restored.snapshot().unwrap() == run.snapshot().unwrap(), "{game}");

            // The shipped data has none of this logic, so the replay must bring it all.
            let file = replay.encode(&run, false).unwrap();
            let (mut replayed, playback) = Replay::decode(&file).unwrap().open(support::library()).unwrap();
            playback.finish(&mut replayed).unwrap();
            prop_assert_eq!(replayed.state().checksum, run.state().checksum);
        }
    }
}
