//! The shipped arena, with enemies placed by hand.

use super::{GAME, spec};
use crate::{
    Command, Run,
    games::rat_rumble::{
        rules::Event,
        rules::RumbleRules,
        rules::body::Body,
        rules::cheese::Dropped,
        rules::enemy::Enemy,
        rules::player::{self, Player},
    },
    prelude::*,
    sim::{Button, geometry},
    tests::support,
};

pub struct Arena {
    pub run: Run,
}

/// A place `degrees` to the left of straight ahead of a new player, who faces up the screen.
pub fn polar(distance: f32, degrees: f32) -> Vec2 {
    geometry::heading((90.0 + degrees).to_radians()) * distance
}

pub fn holding(button: Button) -> Command {
    Command::default().holding(button, true)
}

pub fn walking(x: f32, y: f32) -> Command {
    Command::default().walking(Vec2::new(x, y))
}

pub fn with_rules<R>(graph: &mut Graph, work: impl FnOnce(&mut RumbleRules, &mut Graph) -> R) -> R {
    let node = graph.find_by_name_from_root("Rules").unwrap().0;
    let mut rules = std::mem::take(graph.script_mut::<RumbleRules>(node).unwrap());
    let result = work(&mut rules, graph);
    *graph.script_mut(node).unwrap() = rules;
    result
}

pub fn place_enemy(graph: &mut Graph, position: Vec2) -> Handle<Node> {
    with_rules(graph, |rules, graph| {
        rules.referee(graph).spawn(0, position, Vec2::zeros())
    })
    .unwrap()
}

pub fn place_cheese(graph: &mut Graph, position: Vec2) {
    with_rules(graph, |rules, _| {
        rules.state.tally.cheeses.push(Dropped { id: 0, position })
    });
}

pub fn clear_enemies(graph: &mut Graph) {
    with_rules(graph, |rules, _| rules.state.enemies.clear());
}

impl Arena {
    /// A wave as it starts, with the spec's values and then `sets`.
    pub fn at(wave: u32, seed: u64, sets: &[&str]) -> Self {
        Self {
            run: support::run(GAME, seed, wave, &spec::pinned(sets)),
        }
    }

    /// No enemies and no next wave. Those placed stand still unless `sets` gives them speed.
    pub fn empty(sets: &[&str]) -> Self {
        let mut arena = Self::at(
            1,
            1,
            &[&["Rules.wave_gap=600", "Waves.first_speed=0"], sets].concat(),
        );
        arena.clear();
        arena
    }

    pub fn graph(&mut self) -> &mut Graph {
        &mut self.run.scene.graph
    }

    pub fn clear(&mut self) {
        clear_enemies(self.graph());
    }

    pub fn place_enemy(&mut self, position: Vec2) -> Handle<Node> {
        place_enemy(self.graph(), position)
    }

    pub fn enemy(
        &mut self,
        node: Handle<Node>,
    ) -> &mut crate::games::rat_rumble::rules::enemy::EnemyState {
        &mut self.graph().script_mut::<Enemy>(node).unwrap().state
    }

    pub fn player(&mut self) -> &mut player::PlayerState {
        let node = self.rules().player.node();
        &mut self.graph().script_mut::<Player>(node).unwrap().state
    }

    pub fn position(&mut self) -> Vec2 {
        self.player().body.position
    }

    pub fn move_player(&mut self, position: Vec2, facing: Vec2) {
        self.player().body = Body::new(position, facing);
    }

    pub fn rules(&self) -> &RumbleRules {
        self.run.scene.graph.only().unwrap()
    }

    pub fn press(&mut self, button: Button) {
        self.run.tick(holding(button));
    }

    pub fn hold(&mut self, command: Command, ticks: u32) {
        (0..ticks).for_each(|_| self.run.tick(command));
    }

    pub fn wait(&mut self, ticks: u32) {
        self.hold(Command::default(), ticks);
    }

    /// Plays the commands, and returns the ticks, counted from 0, on which the event came.
    pub fn ticks_of(
        &mut self,
        commands: impl IntoIterator<Item = Command>,
        is_wanted: fn(&Event) -> bool,
    ) -> Vec<u32> {
        let came = |(command, tick)| {
            self.run.tick(command);
            self.rules()
                .state
                .events
                .iter()
                .any(is_wanted)
                .then_some(tick)
        };
        commands.into_iter().zip(0..).filter_map(came).collect()
    }

    pub fn banner(&self) -> String {
        self.run.state().report.banner
    }
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    assert!(
        (actual - expected).abs() < 0.01,
        "{actual} is not {expected}"
    );
}
