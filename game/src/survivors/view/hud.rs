//! Fills in the HUD and the level-up cards on each frame.
//!
//! `hud.ui` holds the words and the layout, and keeps a `SurvivorsHud` as its User Data, whose fields link
//! to its widgets. This file gives the texts' blanks their values, and shows or hides those widgets.

use arcade::view::*;

use super::{build_hud, card_hud::CardExtras, hero_picker::HeroWidgets, party_hud::PartyWidgets};
use crate::survivors::rules::{abilities::Timer, content::effect::Effect, world::World};

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "f3a95d08-c27e-4861-b4d9-1e70b5c8a2f6")]
#[visit(optional)]
pub struct SurvivorsHud {
    layout: Layout,
    common: CommonHud,
    /// The Panel that shows {hp} of {max_hp}.
    #[reflect(tag = "required")]
    health: Widgets,
    /// The Panel that fills towards the next {level}.
    #[reflect(tag = "required")]
    experience: Widgets,
    /// Shown while a {power} lasts, for {power_seconds}, to someone who plays alone.
    power: Widgets,
    /// Shown while there is a {banner}.
    #[reflect(tag = "required")]
    banner: Widgets,
    /// Repeated for each of a wave's new kinds, {newcomer#}.
    newcomer: Widgets,
    /// Repeated for each card, with {key#}, {heading#}, {title#} and {text#}.
    #[reflect(tag = "required")]
    card: Widgets,
    /// In a card: shown if it has {ranks#}, of which it is {rank#}.
    rank: Widgets,
    /// In a card: takes its colour.
    accent: Widgets,
    /// In a card: the Image that takes its picture.
    icon: Widgets,
    /// Dash, with {dash_seconds}.
    dash: AbilityWidgets,
    /// Time Slow, with {slow_seconds}.
    slow: AbilityWidgets,
    /// Energy Shield, with {shield_seconds}.
    shield: AbilityWidgets,
    /// What goes with the cards.
    cards: CardExtras,
    /// Main is the hero's weapons, with {weapon#}, {weapon_rank#} and {damage#}. Support is the passives,
    /// with {passive#} and {passive_rank#}.
    build: BuildWidgets,
    /// The title screen's heroes.
    heroes: HeroWidgets,
    /// Whose turn it is, and the results, while several play.
    party: PartyWidgets,
    /// Shown while a {boss} is about.
    boss: Widgets,
    /// The Panel that shows its health.
    boss_health: Widgets,
    /// Shown for as long as a banner, after the player has found something. {find} names all that is new.
    unlocked: Widgets,
    /// Shown once this run has any {finds}.
    finds: Widgets,
    /// Shown once an {attacker} has hurt the hero.
    attacker: Widgets,
}

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct AbilityWidgets {
    /// Shown once the hero has it, and lit while it is in use.
    owned: Widgets,
    /// Shown until then.
    locked: Widgets,
    /// Shown while it can be used.
    ready: Widgets,
    /// Shown while it cools down.
    cooling: Widgets,
    /// The Panel that fills meanwhile.
    charge: Widgets,
    /// The Image that takes its first card's picture.
    icon: Widgets,
}

impl SurvivorsHud {
    /// `found` is what the player has unlocked or discovered. All that is one player's is the chooser's
    /// while cards are on offer, and otherwise the first player's.
    pub fn fill(&self, hud: &mut Screen, world: World, best: Best, found: &[String]) {
        let world = world.seen_by_chooser();
        let state = &world.rules.state;
        hud.set("kills", state.log.score());
        hud.set("time", clock_time(world.rules.seconds()));
        hud.set("wave", state.wave);
        hud.set("best_time", clock_time(best.seconds));
        hud.set("best_kills", best.score);

        self.fill_vitals(hud, world);
        self.fill_banner(hud, world);
        self.dash
            .fill(hud, world, Effect::Dash, world.player.state.dash);
        self.slow
            .fill(hud, world, Effect::Slow, world.player.state.slow);
        self.shield
            .fill(hud, world, Effect::Shield, world.player.state.shield);
        self.fill_cards(hud, world);
        self.cards.fill(hud, world, found);
        self.fill_enemies(hud, world);

        build_hud::fill(&self.build, hud, world);
        if state.is_over {
            build_hud::fill_damage(&self.build, hud, world);
        }
        if state.ticks == 0 {
            self.heroes.fill(hud, world, found);
        }
    }

    /// Call it after `fill`. `turn_words` head the cards in a HUD that has no other way to name their chooser.
    pub fn fill_party(&self, hud: &mut Screen, world: World, looks: &SeatLooks, turn_words: &str) {
        if world.is_alone() {
            return;
        }
        if world.rules.state.is_over {
            self.party.fill_results(hud, world, looks);
        }
        if world.is_choosing() {
            self.party.fill_turn(hud, world.seen_by_chooser(), looks);
        }
        if self.party.chooser_accent.is_empty() {
            let heading = hud.fill(turn_words);
            for row in 0..world.rules.state.levels.hand.len() {
                hud.set_in_row("heading", row, &heading);
            }
        }
    }

    fn fill_vitals(&self, hud: &mut Screen, world: World) {
        let player = &world.player.state;
        let full_hp = world.player.full_hp();
        hud.set("hp", player.hp);
        hud.set("max_hp", full_hp);
        hud.bar(&self.health, player.hp as f32 / full_hp as f32);

        let level = world.rules.state.levels.level;
        let needed = world.xp_needed();
        hud.set("level", level);
        hud.bar(
            &self.experience,
            world.rules.state.log.xp as f32 / needed as f32,
        );

        let power_seconds = player.empowered_for as f32 * TICK_SECONDS;
        hud.show(&self.power, player.empowered_for > 0 && world.is_alone());
        hud.set("power", (player.power * 100.0).round());
        hud.set("power_seconds", power_seconds.ceil());
    }

    fn fill_banner(&self, hud: &mut Screen, world: World) {
        let banner = world.rules.banner();
        hud.show(&self.banner, !banner.is_empty() && !world.is_choosing());
        hud.set("banner", banner);

        let newcomers = world
            .horde
            .roster()
            .filter(|kind| kind.first_wave == world.rules.state.wave);
        hud.rows(&self.newcomer, newcomers.clone().count());
        for (row, kind) in newcomers.enumerate() {
            hud.set_in_row("newcomer", row, &kind.name);
            hud.paint((&self.newcomer, row), kind.color);
        }
    }

    fn fill_cards(&self, hud: &mut Screen, world: World) {
        hud.rows(&self.card, world.rules.state.levels.hand.len());
        for (row, face) in world.hand().enumerate() {
            hud.set_in_row("key", row, row + 1);
            hud.set_in_row("heading", row, face.heading);
            hud.set_in_row("title", row, face.title);
            hud.set_in_row("text", row, &face.text);
            hud.set_in_row("rank", row, face.rank);
            hud.set_in_row("ranks", row, face.top_rank);
            hud.show((&self.rank, row), face.top_rank > 1);
            hud.paint((&self.accent, row), face.color);
            hud.picture((&self.icon, row), face.icon);
        }
    }

    /// Fills in the boss's bar, and the name of what last hurt the player.
    fn fill_enemies(&self, hud: &mut Screen, world: World) {
        hud.show(&self.boss, world.boss().is_some() && !world.is_choosing());
        if let Some(boss) = world.boss() {
            hud.set("boss", &world.horde.state.crowd.kind(&boss.body).name);
            hud.bar(&self.boss_health, boss.body.hp as f32 / boss.full_hp as f32);
        }
        hud.show(&self.attacker, world.last_attacker().is_some());
        hud.set("attacker", world.last_attacker().unwrap_or_default());
    }

    /// A race, a rewound run and a replay have locks too, but what they find is not kept, and so is not told.
    pub fn fill_finds(&self, hud: &mut Screen, world: World, are_kept: bool) {
        if !are_kept {
            hud.show(&self.unlocked, false);
            hud.show(&self.finds, false);
            return;
        }

        let state = &world.rules.state;
        let banner_ticks = ticks(*world.rules.banner_seconds).into();
        let recent = state.unlocks.recent_finds(state.ticks, banner_ticks);
        hud.show(
            &self.unlocked,
            !recent.is_empty() && !world.is_choosing() && !state.is_over,
        );
        hud.set("find", names_of(recent, world));
        hud.show(&self.finds, !state.unlocks.finds.is_empty());
        hud.set("finds", names_of(&state.unlocks.finds, world));
    }
}

/// The names of the things that have these ids, with commas between.
fn names_of(ids: &[String], world: World) -> String {
    let mut names = Vec::new();
    for id in ids {
        if let Some(named) = world.rules.compendium.find(id) {
            names.push(named.card.name.as_str());
        }
    }
    names.join(", ")
}

impl AbilityWidgets {
    /// `ability` is the effect that unlocks it.
    fn fill(&self, hud: &mut Screen, world: World, ability: Effect, timer: Timer) {
        let is_owned = world.player.owns(ability);
        hud.show(&self.owned, is_owned);
        hud.show(&self.locked, !is_owned);
        hud.highlight(&self.owned, timer.is_active());

        let ticks_left = timer.button.cooldown;
        let whole_cooldown = ticks(world.player.timing(ability).cooldown).max(1);
        hud.show(&self.ready, ticks_left == 0);
        hud.show(&self.cooling, ticks_left > 0);
        hud.bar(
            &self.charge,
            1.0 - ticks_left as f32 / whole_cooldown as f32,
        );

        let blank = format!("{}_seconds", ability.as_ref().to_lowercase());
        let tenths = (ticks_left as f32 * TICK_SECONDS * 10.0).ceil();
        hud.set(&blank, format_args!("{:.1}", tenths / 10.0));

        let deck = &world.content.upgrades.cards;
        if let Some(card) = deck
            .iter()
            .find(|card| card.effect.ability() == Some(ability))
        {
            hud.picture(&self.icon, &card.icon);
        }
    }
}
