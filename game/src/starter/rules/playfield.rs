//! What a designer's triggers, zones and pickups see of the game, and what they can do to it.
//!
//! The clock stands for the players' HP, at a second for each. So Hurt takes time off it, and Heal puts
//! time back. Changes of speed and stuns need no order: `Player` asks about those as it walks.

use arcade::rules::{logic::*, *};

use super::{StarterRules, player::Player, players};

impl Playfield for StarterRules {
    fn features(&self) -> &'static [Feature] {
        &[
            Feature::Zones,
            Feature::Teleports,
            Feature::Harm,
            Feature::Health,
            Feature::CalledWaves,
        ]
    }

    fn players(&self, graph: &Graph, bodies: &mut Vec<Body>) {
        for (seat, player) in players(graph) {
            bodies.push(Body {
                who: seat.who(),
                position: player.state.position,
                radius: *player.reach,
                health: self.share_left(),
                node: Seats::of(graph).node(seat),
            });
        }
    }

    fn obey(&mut self, graph: &mut Graph, order: Order) {
        let state = &mut self.state;
        match order {
            // The player's own turn comes next, and keeps it on the field.
            Order::Push { who, by } => move_player(graph, who, |from| from + by),
            Order::Teleport { who, to } => move_player(graph, who, |_| to),
            Order::Hurt { hp, .. } => {
                state.ticks_left = state.ticks_left.saturating_sub(ticks(hp as f32));
            }
            Order::Heal { hp, .. } => self.wind_clock(hp as f32),
            Order::Score(points) => state.score = state.score.saturating_add_signed(points),
            Order::NextWave => state.wave = state.wave.saturating_add(1),
            Order::End(_) => state.is_over = true,
            // These are for enemies, and this game has none.
            Order::Wake(_) | Order::Spawn { .. } => {}
        }
    }
}

fn move_player(graph: &mut Graph, who: Who, new_place: impl FnOnce(Vec2) -> Vec2) {
    if let Some(seat) = Seat::of(who)
        && let Some(player) = graph.script_mut::<Player>(Seats::of(graph).node(seat))
    {
        player.state.position = new_place(player.state.position);
    }
}

impl ActorScript for Player {
    fn side(&self) -> Side {
        Side::Players
    }
}
