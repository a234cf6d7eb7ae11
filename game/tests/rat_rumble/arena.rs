//! The shipped arena, with enemies and cheese placed by hand, and short ways to play and read it.

use arcade::{
    Command, Run,
    internals::sim::{Button, geometry},
    rules::*,
};
use game::rat_rumble::rules::{
    Event, RumbleRules,
    body::Body,
    cheese::Dropped,
    enemy::{Enemy, EnemyState},
    player::{Player, PlayerState},
};

use super::{GAME, spec};
use crate::support;

/// With these, no next wave comes, and enemies stand still.
pub const QUIET: [&str; 2] = ["Rules.wave_gap=600", "Waves.first_speed=0"];

pub struct Arena {
    pub run: Run,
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
        let mut arena = Self::at(1, 1, &[&QUIET, sets].concat());
        arena.clear();
        arena
    }

    pub fn graph(&mut self) -> &mut Graph {
        &mut self.run.scene.graph
    }

    pub fn rules(&self) -> &RumbleRules {
        self.run.scene.graph.only().unwrap()
    }

    /// Takes every enemy away.
    pub fn clear(&mut self) {
        clear_enemies(self.graph());
    }

    pub fn place_enemy(&mut self, position: Vec2) -> Handle<Node> {
        place_enemy(self.graph(), position)
    }

    pub fn enemy(&mut self, node: Handle<Node>) -> &mut EnemyState {
        &mut self.graph().script_mut::<Enemy>(node).unwrap().state
    }

    pub fn player(&mut self) -> &mut PlayerState {
        let node = self.rules().player.node();
        &mut self.graph().script_mut::<Player>(node).unwrap().state
    }

    /// Where the player is.
    pub fn position(&mut self) -> Vec2 {
        self.player().body.position
    }

    pub fn move_player(&mut self, position: Vec2, facing: Vec2) {
        self.player().body = Body::new(position, facing);
    }

    /// Plays one tick with the button down.
    pub fn press(&mut self, button: Button) {
        self.run.tick(holding(button));
    }

    pub fn hold(&mut self, command: Command, ticks: u32) {
        for _ in 0..ticks {
            self.run.tick(command);
        }
    }

    pub fn wait(&mut self, ticks: u32) {
        self.hold(Command::default(), ticks);
    }

    /// Whether the last tick had such an event.
    pub fn announced(&self, is_wanted: fn(&Event) -> bool) -> bool {
        self.rules().state.events.iter().any(is_wanted)
    }

    /// Plays the commands, and gives the ticks, counted from 0, on which the event came.
    pub fn ticks_of(
        &mut self,
        commands: impl IntoIterator<Item = Command>,
        is_wanted: fn(&Event) -> bool,
    ) -> Vec<u32> {
        let mut ticks = Vec::new();
        for (tick, command) in (0..).zip(commands) {
            self.run.tick(command);
            if self.announced(is_wanted) {
                ticks.push(tick);
            }
        }
        ticks
    }

    pub fn banner(&self) -> String {
        self.run.state().report.banner
    }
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

pub fn place_enemy(graph: &mut Graph, position: Vec2) -> Handle<Node> {
    // The rules leave their node meanwhile, as they do in a tick.
    let mut rules: RumbleRules = std::mem::take(support::script(graph));
    let node = rules.referee(graph).spawn(0, position, Vec2::zeros());
    *support::script(graph) = rules;
    node.unwrap()
}

pub fn place_cheese(graph: &mut Graph, position: Vec2) {
    let tally = &mut support::script::<RumbleRules>(graph).state.tally;
    tally.cheeses.push(Dropped { id: 0, position });
}

pub fn clear_enemies(graph: &mut Graph) {
    support::script::<RumbleRules>(graph).state.enemies.clear();
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    let error = (actual - expected).abs();
    assert!(error < 0.01, "{actual} is not {expected}");
}
