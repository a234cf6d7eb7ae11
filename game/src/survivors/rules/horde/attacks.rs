//! How enemies hurt the heroes: bites, charges and shots.
//!
//! Every enemy that touches a hero bites, on a timer of its own. Charges and shots are rationed for
//! the whole horde instead: after each short gap, one rested enemy in range is picked at random. That
//! keeps even a horde of thousands possible to dodge. Several heroes are aimed at in turn, with gaps that
//! are as many times shorter.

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
    party::Party,
    player::Player,
    prey::Prey,
};

pub fn tick(horde: &mut Horde, party: &mut Party, landscape: &Landscape, log: &mut EventLog) {
    for player in party.standing_mut() {
        bite(horde, player, log);
    }
    let prey = party.prey();
    begin_charge(horde, &prey);
    shoot(horde, &prey, log);
    fly_shots(horde, party, landscape, log);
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
    horde.strike(
        player.state.seat,
        player.state.at,
        reach,
        log,
        |enemy, kind, log| {
            let modifiers = affected.on(enemy.id);
            if enemy.next_bite > clock || modifiers.is_stunned {
                return None;
            }
            enemy.next_bite = next_bite;
            let damage = kind.damage * strength * modifiers.damage;
            let reflected = player.suffer(damage, enemy.kind, log)?;
            Some(Blow::plain(reflected))
        },
    );
}

/// When the horde may next make an attack that each hero meets once in this many seconds.
fn after_gap(horde: &Horde, seconds: f32, prey: &Prey) -> u32 {
    let gap = on_clock(seconds) / prey.places().len() as u32;
    horde.state.clock.saturating_add(gap)
}

fn begin_charge(horde: &mut Horde, prey: &Prey) {
    if horde.state.next_charge > horde.state.clock {
        return;
    }
    horde.state.next_charge = after_gap(horde, *horde.charge.gap, prey);
    let busy_for = on_clock(*horde.charge.wind_up) + horde.charge.timing().rush_begins;
    pick_attacker(
        horde,
        prey,
        Behaviour::Charge,
        *horde.charge.range,
        busy_for,
    );
}

fn shoot(horde: &mut Horde, prey: &Prey, log: &mut EventLog) {
    let is_sky_full = horde.state.shots.len() >= *horde.shot.limit as usize;
    if horde.state.next_shot > horde.state.clock || is_sky_full {
        return;
    }
    horde.state.next_shot = after_gap(horde, *horde.shot.gap, prey);
    let busy_for = on_clock(*horde.shot.interval);
    let Some(shooter) = pick_attacker(horde, prey, Behaviour::Shoot, *horde.shot.range, busy_for)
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

/// Picks one rested enemy with this behaviour in range of the next hero, aims it there, and keeps it busy.
fn pick_attacker(
    horde: &mut Horde,
    prey: &Prey,
    behaviour: Behaviour,
    range: f32,
    busy_for: u32,
) -> Option<Enemy> {
    horde.state.attacks_aimed = (horde.state.attacks_aimed + 1) % prey.places().len();
    let player = prey.places()[horde.state.attacks_aimed];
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

fn fly_shots(horde: &mut Horde, party: &mut Party, landscape: &Landscape, log: &mut EventLog) {
    let longest_flight = *horde.shot.distance;
    let mut shots = std::mem::take(&mut horde.state.shots);
    shots.retain_mut(|shot| {
        let stride = shot.speed * horde.state.pace * TICK_SECONDS;
        shot.step = shot.heading * stride;
        shot.at += shot.step;
        shot.flown += stride;

        for player in party.standing_mut() {
            let touches = (shot.at - player.state.at).norm() <= shot.radius + *player.radius;
            if touches && !player.state.dash.is_active() {
                if let Some(reflected) = player.suffer(shot.damage, shot.shooter_kind, log) {
                    let seat = player.state.seat;
                    horde.reflect(
                        seat,
                        shot.shooter_id,
                        reflected,
                        shot.at,
                        longest_flight,
                        log,
                    );
                }
                return false;
            }
        }
        shot.flown < longest_flight && landscape.is_clear(shot.at, shot.radius)
    });
    horde.state.shots = shots;
}
