//! The damage that a dash does, once a card has given it any. It cuts each enemy in its path once.

use crate::survivors::rules::{
    content::effect::Effect,
    events::EventLog,
    horde::{script::Horde, wounds::Blow},
    player::Player,
};

/// An enemy that the dash with this `number` has cut is not cut again.
pub fn cut_through(player: &Player, number: u8, horde: &mut Horde, log: &mut EventLog) {
    if !player.state.dash.is_active() {
        return;
    }
    let damage = player.stat(Effect::DashDamage) * player.might();
    if damage <= 0.0 {
        return;
    }

    let reach = *player.dash.reach;
    let half_step = player.state.step / 2.0;
    let middle = player.state.at - half_step;
    horde.strike(
        player.state.seat,
        middle,
        half_step.norm() + reach,
        log,
        |enemy, kind, _| {
            let aside = player.state.facing.perp(&(enemy.at - middle)).abs();
            if aside > reach + kind.radius || enemy.last_dash == number {
                return None;
            }
            enemy.last_dash = number;
            Some(Blow::plain(damage))
        },
    );
}
