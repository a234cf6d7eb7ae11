//! Fills in the HUD.

use super::rules::DashRules;
use crate::ui::Screen;

pub fn fill(hud: &mut Screen, rules: &DashRules, best: u64) {
    let live = &rules.live;
    hud.set("score", rules.score());
    hud.set("best", best.max(rules.score()));
    hud.set("hearts", live.hearts_taken);
    hud.set("near_misses", live.near_misses);
    hud.set("distance", live.distance as u64);
    hud.set("speed", live.speed() as u32);
    hud.bar("Speed", live.speed() / *rules.top_speed);
}
