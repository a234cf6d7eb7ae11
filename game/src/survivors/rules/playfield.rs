//! Survivors as level logic sees it: who is where, and what has happened to them.
//!
//! The heroes and the bosses have nodes, so triggers and zones can ride on them. `tick/orders.rs` does as the
//! level's actions say.

use arcade::rules::{
    logic::{ActorScript, Body, Feature, Happening, Order, Playfield, Side, Who},
    *,
};

use super::{content::boss::Boss, player::Player, script::SurvivorsRules, world::World};

impl Playfield for SurvivorsRules {
    fn features(&self) -> &'static [Feature] {
        &[
            Feature::Zones,
            Feature::Obstacles,
            Feature::Enemies,
            Feature::Attacks,
            Feature::Harm,
            Feature::Health,
            Feature::Teleports,
            Feature::CalledWaves,
        ]
    }

    fn players(&self, graph: &Graph, bodies: &mut Vec<Body>) {
        let seats = Seats::of(graph);
        for seat in seats.taken().iter() {
            let node = self.node_of(seat, &seats);
            if let Some(player) = graph.script::<Player>(node)
                && player.is_standing()
            {
                bodies.push(Body {
                    radius: *player.radius,
                    health: player.health(),
                    node,
                    ..Body::new(seat.who(), player.state.at)
                });
            }
        }
    }

    fn enemies(&self, graph: &Graph, bodies: &mut Vec<Body>) {
        let Some(horde) = self.horde.get(graph) else {
            return;
        };
        let crowd = &horde.state.crowd;
        let elites = crowd.giants.iter().filter(|giant| giant.boss.is_none());
        let nodeless = crowd.enemies.iter().chain(elites.map(|giant| &giant.body));
        for enemy in nodeless.filter(|enemy| enemy.hp > 0) {
            bodies.push(Body::new(Who::Enemy(enemy.id), enemy.at));
        }
        self.enemies_on_nodes(graph, bodies);
    }

    fn enemies_on_nodes(&self, graph: &Graph, bodies: &mut Vec<Body>) {
        let Some(horde) = self.horde.get(graph) else {
            return;
        };
        for giant in &horde.state.crowd.giants {
            if let Some(boss) = giant.boss {
                bodies.push(Body {
                    health: giant.body.hp as f32 / giant.full_hp as f32,
                    node: self.compendium.bosses[boss].node,
                    ..Body::new(Who::Enemy(giant.body.id), giant.body.at)
                });
            }
        }
    }

    fn happenings(&self, graph: &Graph, happenings: &mut Vec<Happening>) {
        let Some(world) = World::with(self, graph) else {
            return;
        };
        let crowd = &world.horde.state.crowd;
        let hit = |node: Handle<Node>, seat: Seat| Happening::Hit {
            node,
            by: seat.who(),
        };
        for &(node, seat) in &self.state.log.struck {
            happenings.push(hit(node, seat));
        }
        for giant in &crowd.giants {
            // One whose knockback has yet to begin was hit in this tick.
            if giant.boss.is_some() && giant.body.reeling == world.horde.reel_ticks() {
                happenings.push(hit(crowd.kind(&giant.body).node, giant.struck_by));
            }
        }

        for death in self.state.log.deaths.iter().flatten() {
            let node = crowd.kinds[usize::from(death.kind)].node;
            happenings.push(Happening::Died {
                node,
                kind: self
                    .compendium
                    .enemy_prefab_on(node)
                    .map(ModelResource::key),
                at: death.at,
                by: death.by.map(Seat::who),
            });
        }
    }

    fn obey(&mut self, _: &mut Graph, order: Order) {
        self.orders.push(order);
    }

    fn make_room(&mut self, scene: &mut Scene, prefab: &ModelResource, count: u32) -> bool {
        self.compendium.make_room(prefab, count, scene)
    }
}

impl ActorScript for Player {
    fn side(&self) -> Side {
        Side::Players
    }
}

impl ActorScript for Boss {
    fn side(&self) -> Side {
        Side::Enemies
    }
}
