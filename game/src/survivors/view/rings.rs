//! The ring at each hero's feet while several play. It has the seat's colour, and tells that player what
//! the HUD tells someone who is alone: it fills as the dash cools down, and has a dot for each other ability
//! that is ready.

use std::f32::consts::TAU;

use arcade::view::*;

use super::motion::blended;
use crate::survivors::rules::{content::effect::Effect, player::Player};

/// How far the ring is outside the hero's body, in units.
const GAP: f32 = 0.5;
const HALF_WIDTH: f32 = 0.09;
const DOT_RADIUS: f32 = 0.2;
/// This lies under the ring and its dots, so that they show against any crowd.
const SHADOW: Color = Color::from_rgba(0, 0, 0, 230);

pub fn draw(player: &Player, color: Color, height: f32, blend: f32, batch: &mut Batch) {
    let state = &player.state;
    let centre = to_world(blended(state.at, state.step, blend), height);
    let radius = *player.radius + GAP;
    let shadow = Ink::paint(SHADOW, 0.3);
    let ink = Ink::paint(color, 0.3);

    let cooldown = ticks(player.timing(Effect::Dash).cooldown).max(1);
    let charge = (1.0 - state.dash.button.cooldown as f32 / cooldown as f32).max(0.0);
    let top = TAU / 4.0;
    batch.arc(centre, radius, 2.2 * HALF_WIDTH, 0.0..TAU, |_| shadow);
    batch.arc(centre, radius, HALF_WIDTH, top - TAU * charge..top, |_| ink);

    for (ability, timer, side) in [
        (Effect::Slow, state.slow, -1.0),
        (Effect::Shield, state.shield, 1.0),
    ] {
        if player.owns(ability) && timer.button.cooldown == 0 {
            let at = centre + to_world(Vec2::x() * side * radius, 0.0);
            batch.ball(at, DOT_RADIUS + HALF_WIDTH, shadow);
            batch.ball(at, DOT_RADIUS, Ink::paint(Color::WHITE, 0.3));
        }
    }
}
