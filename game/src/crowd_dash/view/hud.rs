//! Fills in the HUD, `hud.ui`.
//!
//! A text shows a value through a blank such as `{score}`. Widgets that are shown, hidden or repeated
//! are reached through the links below, which the file keeps as its User Data.

use arcade::view::*;

use crate::crowd_dash::rules::DashRules;

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "8e42b6d1-5f39-4a7c-8d20-c6a1f3e9b574")]
#[visit(optional)]
pub struct DashHud {
    layout: Layout,
    common: CommonHud,
    /// The Panel that shows {speed}.
    #[reflect(tag = "required")]
    pub speed: Widgets,
    /// Shown at a speed milestone.
    #[reflect(tag = "required")]
    pub faster: Widgets,
    /// Shown once the run has beaten the best score.
    #[reflect(tag = "required")]
    pub new_best: Widgets,
    /// Repeated for each heart's points, {popup#}.
    #[reflect(tag = "required")]
    pub popup: Widgets,
}

impl DashHud {
    pub fn fill(&self, hud: &mut Screen, rules: &DashRules, best: u64) {
        hud.set("score", rules.score());
        hud.set("best", best);
        hud.set("hearts", rules.state.hearts_taken);
        hud.set("near_misses", rules.state.near_misses);
        hud.set("distance", rules.state.distance as u64);
        hud.set("speed", rules.speed() as u32);
        hud.bar(&self.speed, rules.speed() / *rules.top_speed);
    }
}
