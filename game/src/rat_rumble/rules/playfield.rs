//! Lets a level's triggers watch the match, and its actions change it.

use arcade::rules::{
    logic::{Action, ActorScript, Body, Feature, Happening, Order, Playfield, Side},
    *,
};

use super::{
    Event, RumbleRules, attacks,
    cheese::{Cheese, Serving},
    enemy::Enemy,
    player::{Player, players},
    wave_list::AfterLast,
};

/// What an action's prefab is to the game.
#[derive(Clone, Debug)]
pub enum Spawnable {
    /// An enemy, whose instances are this one of the match's pools.
    Enemy(usize),
    /// A cheese, with its instances.
    Cheese(Vec<Handle<Node>>),
}

impl ActorScript for Player {
    fn side(&self) -> Side {
        Side::Players
    }
}

impl ActorScript for Enemy {
    fn side(&self) -> Side {
        Side::Enemies
    }

    fn action_lists(&self) -> Vec<&[Action]> {
        attacks::action_lists(&self.attacks)
    }
}

impl Playfield for RumbleRules {
    fn features(&self) -> &'static [Feature] {
        &[
            Feature::Zones,
            Feature::Obstacles,
            Feature::Enemies,
            Feature::WaitingEnemies,
            Feature::Attacks,
            Feature::Harm,
            Feature::Health,
            Feature::Teleports,
            Feature::ClearedWaves,
            Feature::CalledWaves,
        ]
    }

    fn final_wave(&self, graph: &Graph) -> Option<u32> {
        let waves = self.waves.get(graph)?;
        if *waves.after_last == AfterLast::Repeat {
            return None;
        }
        Some(waves.total())
    }

    fn players(&self, graph: &Graph, bodies: &mut Vec<Body>) {
        for (seat, player) in players(graph).filter(|(_, player)| player.state.hp > 0) {
            bodies.push(Body {
                who: seat.who(),
                position: player.state.body.position,
                radius: *player.body_radius,
                health: player.health(),
                node: Seats::of(graph).node(seat),
            });
        }
    }

    fn enemies(&self, graph: &Graph, bodies: &mut Vec<Body>) {
        for &node in &self.state.enemies {
            if let Some(enemy) = graph.script::<Enemy>(node) {
                bodies.push(Body {
                    who: enemy.who(),
                    position: enemy.state.body.position,
                    radius: *enemy.body_radius,
                    health: enemy.health(),
                    node,
                });
            }
        }
    }

    fn happenings(&self, _graph: &Graph, happenings: &mut Vec<Happening>) {
        happenings.extend(self.state.events.iter().copied().filter_map(happening_of));
    }

    fn obey(&mut self, graph: &mut Graph, order: Order) {
        self.obstacles.follow(graph);
        match order {
            Order::Hurt { who, hp, source } => {
                self.fight(graph, |fight| fight.hurt(who, hp, source));
            }
            Order::Heal { who, hp } => self.fight(graph, |fight| fight.heal(who, hp)),
            Order::Push { who, by } => self.fight(graph, |fight| fight.push(who, by)),
            Order::Teleport { who, to } => self.fight(graph, |fight| fight.teleport(who, to)),
            Order::Wake(node) => graph.change(node, Enemy::wake),
            Order::Spawn { prefab, at } => self.spawn_prefab(graph, &prefab, at),
            Order::Score(points) => {
                let tally = &mut self.state.tally;
                tally.score = tally.score.saturating_add_signed(points.into());
            }
            Order::NextWave => self.referee(graph).call_next_wave(),
            Order::End(outcome) => self.referee(graph).end_match(outcome == Outcome::Won),
        }
    }

    fn make_room(&mut self, scene: &mut Scene, prefab: &ModelResource, count: u32) -> bool {
        let is_enemy = read_root(prefab, |root| root.has_script::<Enemy>()) == Some(true);
        let is_cheese = read_root(prefab, |root| root.has_script::<Cheese>()) == Some(true);
        if !is_enemy && !is_cheese {
            return false;
        }

        let instances = pool(&Some(prefab.clone()), count as usize, scene);
        let spawnable = if is_enemy {
            self.state.enemy_pools.push(instances);
            self.shot_looks.top_up(scene);
            Spawnable::Enemy(self.state.enemy_pools.len() - 1)
        } else {
            Spawnable::Cheese(instances)
        };
        self.spawnables.push((prefab.clone(), spawnable));
        true
    }
}

fn happening_of(event: Event) -> Option<Happening> {
    match event {
        Event::WaveCleared { wave } => Some(Happening::WaveCleared(wave)),
        Event::Bitten {
            seat, enemy: node, ..
        }
        | Event::TargetBitten {
            seat, target: node, ..
        } => Some(Happening::Hit {
            node,
            by: seat.who(),
        }),
        Event::Killed { enemy, at, by } => Some(Happening::Died {
            node: enemy,
            kind: None,
            at,
            by,
        }),
        Event::Attacked {
            enemy,
            row,
            who,
            at,
        } => Some(Happening::SetOff {
            node: enemy,
            list: attacks::use_list(row),
            by: who,
            at,
        }),
        Event::AttackHit {
            seat,
            enemy,
            row,
            at,
        } => Some(Happening::SetOff {
            node: enemy,
            list: attacks::hit_list(row),
            by: seat.who(),
            at,
        }),
        _ => None,
    }
}

impl RumbleRules {
    fn spawn_prefab(&mut self, graph: &mut Graph, prefab: &ModelResource, at: Vec2) {
        let known = self.spawnables.iter().find(|(own, _)| own == prefab);
        match known {
            Some((_, Spawnable::Enemy(_))) if self.state.contest.is_some() => {}
            Some(&(_, Spawnable::Enemy(kind))) => {
                self.referee(graph).spawn_at(kind, at);
            }
            Some((_, Spawnable::Cheese(instances))) => {
                let state = &mut self.state;
                if let Some(&node) = instances.iter().find(|node| !state.serves(**node)) {
                    let id = state.tally.next_id();
                    state.servings.push(Serving {
                        node,
                        id,
                        position: self.obstacles.free_place(at, CHEESE_ROOM),
                        is_on: true,
                        placed: None,
                    });
                }
            }
            None => {}
        }
    }
}

/// A cheese that an action spawns lies this far from any obstacle, in units.
const CHEESE_ROOM: f32 = 0.35;
