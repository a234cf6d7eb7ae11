//! Works all of one hero's weapons by one tick.
//!
//! They go in the compendium's order, which has each follow-up straight after its leader. So a follow-up
//! fires in the same tick in which its leader's shot ends.

use arcade::rules::*;

use super::{armed::Armed, stats::Boosts, targets::Target, volley::Volley};
use crate::survivors::rules::{
    content::{
        compendium::Compendium,
        weapon::{Stat, Weapon},
    },
    events::EventLog,
    horde::{script::Horde, wounds::Burner},
    player::Player,
};

/// `arms` has one item for each weapon of the compendium.
pub fn tick(
    compendium: &Compendium,
    player: &Player,
    arms: &mut [Armed],
    random: &mut Random,
    horde: &mut Horde,
    targets: &[Target],
    log: &mut EventLog,
) {
    let boosts = Boosts::of(player);
    for (place, entry) in compendium.weapons.iter().enumerate() {
        let owner = entry.leader.unwrap_or(place);
        if arms[owner].rank == 0 && arms[place].missiles.is_empty() {
            continue;
        }

        let weapon = &entry.script;
        let mut stats = boosts.apply(weapon, &arms[place].bonuses);
        let mut holder = Some(player.state.at);
        if let Some(leader) = entry.leader {
            let growth = damage_growth(&compendium.weapons[leader].script, &arms[leader]);
            stats[Stat::Damage] *= growth;
            stats[Stat::Burn] *= growth;
            holder = None;
        }

        let seat = player.state.seat;
        let mut burner = 0;
        if stats[Stat::Burn] > 0.0 {
            burner = horde.place_of_burner(Burner {
                seat,
                weapon: place as u8,
            });
        }

        let dealt_before = log.dealt;
        let mut volley = Volley {
            weapon,
            place: place as u8,
            seat,
            burner,
            stats,
            holder,
            horde,
            targets,
            log,
        };
        let [armed, later @ ..] = &mut arms[place..] else {
            continue;
        };
        let follow_up = if weapon.hit.then.is_some() {
            later.first_mut()
        } else {
            None
        };
        armed.stats = stats;
        armed.fire_if_due(&mut volley, player, random);
        armed.advance_missiles(&mut volley, follow_up);
        arms[owner].damage += log.dealt - dealt_before;
    }
}

/// How many times its first damage a weapon now does. Its follow-ups grow by as much.
fn damage_growth(weapon: &Weapon, armed: &Armed) -> f32 {
    let now = weapon.stat(Stat::Damage, armed.bonuses[Stat::Damage]);
    let at_first = weapon.stat(Stat::Damage, 0.0);
    now.max(1.0) / at_first.max(1.0)
}
