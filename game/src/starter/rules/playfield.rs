//! What a designer's triggers, zones and pickups see of the game, and what they can do to it.
//!
//! The clock stands for the player's HP, at a second for each. So Hurt takes time off it, and Heal puts
//! time back. Changes of speed and stuns need no order: `Player` asks about those as it walks.

use arcade::rules::{logic::*, *};

use super::{StarterRules, player::Player};

/// The game's only player, who has the first seat.
pub const PLAYER: Who = Who::Player(0);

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
        if let Some(player) = self.player.get(graph) {
            bodies.push(Body {
                who: PLAYER,
                position: player.state.position,
                radius: *player.reach,
                health: self.share_left(),
                node: self.player.node(),
            });
        }
    }

    fn obey(&mut self, graph: &mut Graph, order: Order) {
        let Some(player) = self.player.get_mut(graph) else {
            return;
        };
        let state = &mut self.state;
        match order {
            // The player's own turn comes next, and keeps it on the field.
            Order::Push { by, .. } => player.state.position += by,
            Order::Teleport { to, .. } => player.state.position = to,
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

impl ActorScript for Player {
    fn side(&self) -> Side {
        Side::Players
    }
}
