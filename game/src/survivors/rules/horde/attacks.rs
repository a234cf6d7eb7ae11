//! How enemies hurt the player: bites, charges and shots.
//!
//! Every enemy that touches the player bites, on a timer of its own. Charges and shots are rationed for
//! the whole horde instead: after each short gap, one rested enemy in range is picked at random. That
//! keeps even a horde of thousands possible to dodge.

use arcade::rules::*;

use super::{
    enemy::{Enemy, Shot, on_clock},
    script::Horde,
    wounds::Blow,
};
use crate::survivors::rules::{
    content::enemy_parts::Behaviour,
    events::{Event, EventLog},
    landscape::Landscape,
    player::Player,
};

pub fn tick(horde: &mut Horde, player: &mut Player, landscape: &Landscape, log: &mut EventLog) {
    bite(horde, player, log);
    begin_charge(horde, player.state.at);
    shoot(horde, player.state.at, log);
    fly_shots(horde, player, landscape, log);
}

fn bite(horde: &mut Horde, player: &mut Player, log: &mut EventLog) {
    if player.state.dash.is_active() {
        return;
    }
    let clock = horde.state.clock;
    let next_bite = clock.saturating_add(on_clock(*horde.bite.interval));
    let strength = horde.state.strength.damage;
    let reach = *player.radius + *horde.bite.reach;

    // The strike borrows the whole horde.
    let affected = horde.state.affected.clone();

    // The only blow that a biter takes here is the one that the shield sends back.
    horde.strike(player.state.at, reach, log, |enemy, kind, log| {
        let modifiers = affected.on(enemy.id);
        if enemy.next_bite > clock || modifiers.is_stunned {
            return None;
        }
        enemy.next_bite = next_bite;
        let damage = kind.damage * strength * modifiers.damage;
        let reflected = player.suffer(damage, enemy.kind, log)?;
        Some(Blow::plain(reflected))
    });
}

fn begin_charge(horde: &mut Horde, player: Vec2) {
    if horde.state.next_charge > horde.state.clock {
        return;
    }
    horde.state.next_charge = horde
        .state
        .clock
        .saturating_add(on_clock(*horde.charge.gap));
    let busy_for = on_clock(*horde.charge.wind_up) + horde.charge.timing().rush_begins;
    pick_attacker(
        horde,
        player,
        Behaviour::Charge,
        *horde.charge.range,
        busy_for,
    );
}

fn shoot(horde: &mut Horde, player: Vec2, log: &mut EventLog) {
    let is_sky_full = horde.state.shots.len() >= *horde.shot.limit as usize;
    if horde.state.next_shot > horde.state.clock || is_sky_full {
        return;
    }
    horde.state.next_shot = horde.state.clock.saturating_add(on_clock(*horde.shot.gap));
    let busy_for = on_clock(*horde.shot.interval);
    let Some(shooter) = pick_attacker(horde, player, Behaviour::Shoot, *horde.shot.range, busy_for)
    else {
        return;
    };

    let damage = horde.state.crowd.kind(&shooter).damage
        * horde.state.strength.damage
        * horde.state.affected.on(shooter.id).damage;
    horde.state.shots.push(Shot {
        at: shooter.at,
        heading: shooter.aim().normalize(),
        speed: *horde.shot.speed,
        radius: *horde.shot.radius,
        damage,
        shooter_id: shooter.id,
        shooter_kind: shooter.kind,
        ..Shot::default()
    });
    log.announce(Event::ShotFired);
}

/// Picks one rested enemy with this behaviour in range, aims it at the player, and keeps it busy.
fn pick_attacker(
    horde: &mut Horde,
    player: Vec2,
    behaviour: Behaviour,
    range: f32,
    busy_for: u32,
) -> Option<Enemy> {
    let clock = horde.state.clock;
    let crowd = &mut horde.state.crowd;
    let affected = &horde.state.affected;
    let is_ready = |enemy: &&Enemy| {
        enemy.next_act <= clock
            && crowd.kind(enemy).behaviour == behaviour
            && !affected.on(enemy.id).is_stunned
    };
    let count = crowd.within(player, range).filter(is_ready).count();
    if count == 0 {
        return None;
    }
    let choice = horde.state.random.below(count);
    let mut chosen = *crowd.within(player, range).filter(is_ready).nth(choice)?;

    let aim = geometry::unit(player - chosen.at).unwrap_or(Vec2::x()) * f32::from(i8::MAX);
    chosen.aim = [libm::roundf(aim.x) as i8, libm::roundf(aim.y) as i8];
    chosen.next_act = clock.saturating_add(busy_for);
    crowd.each_within(chosen.at, 0.0, |enemy, _| {
        if enemy.id == chosen.id {
            *enemy = chosen;
        }
    });
    Some(chosen)
}

fn fly_shots(horde: &mut Horde, player: &mut Player, landscape: &Landscape, log: &mut EventLog) {
    let longest_flight = *horde.shot.distance;
    let mut shots = std::mem::take(&mut horde.state.shots);
    shots.retain_mut(|shot| {
        let stride = shot.speed * horde.state.pace * TICK_SECONDS;
        shot.step = shot.heading * stride;
        shot.at += shot.step;
        shot.flown += stride;

        let touches = (shot.at - player.state.at).norm() <= shot.radius + *player.radius;
        if touches && !player.state.dash.is_active() {
            if let Some(reflected) = player.suffer(shot.damage, shot.shooter_kind, log) {
                horde.reflect(shot.shooter_id, reflected, shot.at, longest_flight, log);
            }
            return false;
        }
        shot.flown < longest_flight && landscape.is_clear(shot.at, shot.radius)
    });
    horde.state.shots = shots;
}
