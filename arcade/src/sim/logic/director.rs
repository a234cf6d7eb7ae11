//! Goes between a run's logic and its game in each tick, so that neither has to hold the other.

use super::{
    Body, Happening, Logic, Order, Playfield,
    acting::{Acting, needs_enemies},
    listening::Listening,
};
use crate::{assets::ScriptSlot, prelude::*};

/// Its lists are empty between ticks. They are kept only for their memory.
#[derive(Clone)]
pub struct Director {
    game: ScriptSlot<dyn Playfield>,
    bodies: Vec<Body>,
    happenings: Vec<Happening>,
    orders: Vec<Order>,
}

impl Director {
    /// `None` if the run has no logic.
    pub fn find(registry: &Registry, graph: &Graph) -> Option<Self> {
        Logic::of(graph)?;
        Some(Self {
            game: ScriptSlot::find(registry, graph)?,
            bodies: Vec::new(),
            happenings: Vec::new(),
            orders: Vec::new(),
        })
    }

    /// Forgets what the last tick had for the view. It is called whether or not the run is in play.
    pub fn begin_tick(&mut self, graph: &mut Graph) {
        if let Some(logic) = Logic::of_mut(graph) {
            logic.state.cues.clear();
        }
    }

    /// Carries out the actions that are due.
    pub fn act(&mut self, scene: &mut Scene) {
        let Some(Logic { plan, state, .. }) = Logic::of(&scene.graph) else {
            return;
        };
        let game = self.game.get(&scene.graph);
        game.players(&scene.graph, &mut self.bodies);
        if needs_enemies(plan, state) {
            game.enemies(&scene.graph, &mut self.bodies);
        }

        if let Some(logic) = Logic::of_mut(&mut scene.graph) {
            let mut acting = Acting {
                plan: &logic.plan,
                state: &mut logic.state,
                bodies: &self.bodies,
                news: &mut logic.news,
                orders: &mut self.orders,
                looks: 0,
                index: Default::default(),
            };
            acting.tick();
        }
        self.bodies.clear();

        if !self.orders.is_empty() {
            self.game.with(scene, |game, scene| {
                for order in self.orders.drain(..) {
                    game.obey(&mut scene.graph, order);
                }
            });
        }
    }

    /// Tells the triggers all that has happened since `act`.
    pub fn listen(&mut self, graph: &mut Graph, wave: u32) {
        let Some(Logic { plan, .. }) = Logic::of(graph) else {
            return;
        };
        let game = self.game.get(graph);
        game.players(graph, &mut self.bodies);
        if plan.watches_enemies {
            game.enemies(graph, &mut self.bodies);
        } else if plan.has_enemy_parts {
            game.enemies_on_nodes(graph, &mut self.bodies);
        }
        game.happenings(graph, &mut self.happenings);

        if let Some(logic) = Logic::of_mut(graph) {
            let mut listening = Listening {
                plan: &logic.plan,
                state: &mut logic.state,
                bodies: &self.bodies,
                waiting: None,
            };
            listening.tick(wave, &self.happenings, &logic.news);
            logic.news.clear();
        }
        self.bodies.clear();
        self.happenings.clear();
    }
}
