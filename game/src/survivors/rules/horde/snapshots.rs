//! Whether the horde of a snapshot, which may be a stranger's, is safe to play and to show.

use arcade::rules::*;

use super::{
    enemy::{Enemy, Shot},
    giant::Giant,
    giants::MOST_SHOTS,
    pickups::Pickup,
    script::Horde,
};
use crate::survivors::rules::content::bestiary::Kind;

// Each of these is well beyond what a designer can set.
const WIDEST_BODY: f32 = 5.0;
const LARGEST_PACK: u32 = 1000;
const MOST_CORNERS: u32 = 100;
/// A bound on the speed of a giant or a shot, and on the radius of a shot.
const LARGEST_MOTION: f32 = 200.0;
/// A bound on the giants, the pickups and the roster.
const LONGEST_LIST: usize = 2000;
const LARGEST_FACTOR: f32 = 1e12;

pub fn is_sound(horde: &Horde) -> bool {
    let state = &horde.state;
    let crowd = &state.crowd;
    let count = crowd.enemies.len();
    let is_lying =
        |pickup: &Pickup| soundness::vectors(&[pickup.at, pickup.step], soundness::FURTHEST);

    crowd.kinds.len() <= usize::from(u16::MAX)
        && crowd.kinds.iter().all(is_sound_kind)
        && crowd.grid.is_sound(count)
        && crowd.bodies.is_sound(count)
        && crowd.giants.len() + state.pickups.len() + state.roster.len() <= LONGEST_LIST
        && crowd
            .enemies
            .iter()
            .all(|enemy| is_sound_enemy(horde, enemy))
        && crowd
            .giants
            .iter()
            .all(|giant| is_sound_giant(horde, giant))
        && state.shots.len() <= MOST_SHOTS
        && state.shots.iter().all(|shot| is_sound_shot(horde, shot))
        && state.pickups.iter().all(is_lying)
        && state.burners.len() <= usize::from(u8::MAX) + 1
        && state.attacks_aimed < Seat::COUNT
        && has_sound_spawning(horde)
}

/// The grid covers the band, so a band that is too deep for the horde would take too much memory.
fn has_sound_spawning(horde: &Horde) -> bool {
    let state = &horde.state;
    let crowd = &state.crowd;
    let most_enemies = (*horde.max_enemies as usize).max(LONGEST_LIST);
    let spacing = 2.0 * crowd.widest + *horde.gap;
    let deepest_band = spacing.max(1.0) * (most_enemies as f32).sqrt();
    let is_small = |place: &u16| {
        let kind = crowd.kinds.get(usize::from(*place));
        kind.is_some_and(|kind| kind.radius <= crowd.widest)
    };

    crowd.enemies.len() <= most_enemies
        && state.roster.iter().all(is_small)
        && soundness::sizes(&[crowd.widest], WIDEST_BODY)
        && soundness::sizes(&[state.band], deepest_band)
        && soundness::numbers(&[state.spawns_owed], LARGEST_PACK as f32)
}

fn is_sound_enemy(horde: &Horde, enemy: &Enemy) -> bool {
    usize::from(enemy.kind) < horde.state.crowd.kinds.len()
        && (enemy.burn_pulses == 0 || usize::from(enemy.burner) < horde.state.burners.len())
        && soundness::vectors(&[enemy.at, enemy.step], soundness::FURTHEST)
}

fn is_sound_giant(horde: &Horde, giant: &Giant) -> bool {
    is_sound_enemy(horde, &giant.body)
        && soundness::sizes(&[horde.state.crowd.kind(&giant.body).speed], LARGEST_MOTION)
        && giant.full_hp > 0
        && u32::try_from(giant.attacks_made)
            .is_ok_and(|made| soundness::counts(&[made, giant.repeat]))
        && soundness::vectors(&[giant.target], soundness::FURTHEST)
        && soundness::directions(&[giant.heading])
}

fn is_sound_shot(horde: &Horde, shot: &Shot) -> bool {
    usize::from(shot.shooter_kind) < horde.state.crowd.kinds.len()
        && soundness::vectors(&[shot.at, shot.step], soundness::FURTHEST)
        && soundness::directions(&[shot.heading])
        && soundness::sizes(&[shot.radius, shot.speed], LARGEST_MOTION)
}

fn is_sound_kind(kind: &Kind) -> bool {
    kind.pack <= LARGEST_PACK
        && (3..=MOST_CORNERS).contains(&kind.corners)
        && soundness::sizes(&[kind.radius], WIDEST_BODY)
        && soundness::sizes(&[kind.weight], LARGEST_FACTOR)
        && soundness::numbers(&[kind.speed, kind.knockback, kind.weave], LARGEST_FACTOR)
}
