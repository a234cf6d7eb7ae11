//! Fills in the HUD, `hud.ui`.
//!
//! A text shows a value through a blank such as `{score}`. Widgets that are shown, hidden or repeated
//! are reached through the links below, which the file keeps as its User Data.

use arcade::view::*;

use crate::rat_rumble::rules::{RumbleRules, player::players};

/// The most bosses that have a bar at once.
const MOST_BOSS_BARS: usize = 3;

#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "1f29480b-9248-40f9-b8fd-b7c47e6a82a4")]
#[visit(optional)]
pub struct Skin {
    /// The name on its button, and in the player's profile.
    pub name: String,
    /// The colour of the player's coat.
    pub color: Color,
}

impl Default for Skin {
    fn default() -> Self {
        Self {
            name: "New skin".into(),
            color: Color::opaque(0x7c, 0xc8, 0xff),
        }
    }
}

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "3c71e9b5-a046-4d82-bf15-97d8c2e6a40b")]
#[visit(optional)]
pub struct RumbleHud {
    layout: Layout,
    common: CommonHud,
    /// The Panel that shows {hp}.
    #[reflect(tag = "required")]
    pub health: Widgets,
    /// Shown while there is a {banner}.
    #[reflect(tag = "required")]
    pub banner: Widgets,
    /// Shown after a {heal}.
    #[reflect(tag = "required")]
    pub heal_banner: Widgets,
    /// Repeated for each {skin#}.
    #[reflect(tag = "required")]
    pub skin: Widgets,
    /// The part of a skin's button that takes the skin's colour.
    pub swatch: Widgets,
    /// Repeated for each rising number, {popup#}.
    #[reflect(tag = "required")]
    pub popup: Widgets,
    /// Repeated for each {boss#} that is awake.
    pub boss: Widgets,
    /// In a boss's row: the Panel that shows its HP.
    pub boss_health: Widgets,
    /// Shown in a level that has waves.
    pub with_waves: Widgets,
    /// Shown in a match that can have more than one round.
    pub with_rounds: Widgets,
    /// Shown except in versus.
    pub not_in_versus: Widgets,
}

impl RumbleHud {
    pub fn fill_status(&self, hud: &mut Screen, rules: &RumbleRules, graph: &Graph) {
        if let Some((_, player)) = players(graph).next() {
            hud.set("hp", player.state.hp);
            hud.bar(&self.health, player.health());
        }

        let tally = &rules.state.tally;
        let rounds: Vec<_> = match rules.state.contest {
            Some(contest) => players(graph)
                .map(|(seat, _)| contest.wins[seat.index()].to_string())
                .collect(),
            None => tally.rounds.iter().map(u8::to_string).collect(),
        };
        hud.set("wave", rules.state.wave.number);
        hud.set("score", tally.score);
        hud.set("match", rounds.join("-"));
        hud.set("best_wave", tally.best_wave);
    }

    /// Hides what means nothing in this level.
    pub fn fit_level(&self, hud: &mut Screen, rules: &RumbleRules, graph: &Graph) {
        let waves = rules.waves.get(graph);
        let is_versus = rules.state.contest.is_some();
        let has_waves = waves.is_some_and(|it| it.total() > 0);
        hud.show(&self.with_waves, has_waves && !is_versus);
        hud.show(&self.with_rounds, *rules.rounds_to_win > 1 || is_versus);
        hud.show(&self.not_in_versus, !is_versus);
    }

    pub fn fill_bosses(&self, hud: &mut Screen, rules: &RumbleRules, graph: &Graph) {
        let awake = rules.enemies(graph).filter(|enemy| !enemy.state.is_asleep);
        let bosses = awake.filter(|enemy| enemy.is_boss());
        let shown: Vec<_> = bosses.take(MOST_BOSS_BARS).collect();

        hud.rows(&self.boss, shown.len());
        for (row, boss) in shown.iter().enumerate() {
            hud.set_in_row("boss", row, &*boss.boss_name);
            hud.bar((&self.boss_health, row), boss.health());
        }
    }

    pub fn fill_banner(
        &self,
        hud: &mut Screen,
        rules: &RumbleRules,
        graph: &Graph,
        is_replay: bool,
    ) {
        let words = match rules.banner.text_in_replay(&rules.state) {
            Some(words) if is_replay => words,
            _ => rules.banner(graph),
        };
        let banner = hud.fill(&words);
        hud.show(&self.banner, !banner.is_empty());
        hud.set("banner", banner);
    }

    /// Gives each skin a button, and highlights the one that is worn.
    pub fn fill_picker(&self, hud: &mut Screen, skins: &[Skin], worn: usize) {
        hud.rows(&self.skin, skins.len());
        for (row, skin) in skins.iter().enumerate() {
            hud.set_in_row("skin", row, &skin.name);
            hud.paint((&self.swatch, row), skin.color);
            hud.highlight((&self.skin, row), row == worn);
        }
    }
}
