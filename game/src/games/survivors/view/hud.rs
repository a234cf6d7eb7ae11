//! Fills in the HUD and the level-up cards.

use super::{build_hud, card_hud::CardExtras, hero_picker::HeroWidgets};
use crate::games::survivors::rules::{cards::Effect, world::World};
use crate::kit::prelude::*;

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
    /// Shown while a {power} lasts, for {power_seconds}.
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
    /// The hero's weapons and passives.
    build: BuildWidgets,
    /// The title screen's heroes.
    heroes: HeroWidgets,
    /// Shown while a {boss} is about.
    boss: Widgets,
    /// The Panel that shows its health.
    boss_health: Widgets,
    /// Shown for as long as a banner, after the player has found something: the {find}.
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
    pub fn fill(&self, hud: &mut Screen, world: World, best: Best, found: &[String]) {
        let (World { rules, hero, .. }, state) = (world, &world.rules.state);
        hud.set("hp", hero.state.hp);
        hud.set("max_hp", hero.full_hp());
        hud.bar(&self.health, hero.state.hp as f32 / hero.full_hp() as f32);
        hud.set("level", state.levels.level);
        hud.bar(
            &self.experience,
            state.log.xp as f32 / rules.xp.needed(state.levels.level, hero) as f32,
        );
        hud.set("kills", state.log.kills);
        hud.set("time", clock_time(rules.seconds()));
        hud.set("wave", state.wave);
        hud.set("best_time", clock_time(best.seconds));
        hud.set("best_kills", best.score);
        hud.show(&self.power, hero.state.empowered_for > 0);
        hud.set("power", (hero.state.power * 100.0).round());
        hud.set(
            "power_seconds",
            (hero.state.empowered_for as f32 * TICK_SECONDS).ceil(),
        );
        self.fill_banner(hud, world);
        self.fill_abilities(hud, world);
        self.fill_cards(hud, world);
        self.cards.fill(hud, world, found);
        self.fill_news(hud, world);
        build_hud::fill(&self.build, hud, world, state.is_over);
        if state.ticks == 0 {
            self.heroes.fill(hud, world, found);
        }
    }

    fn fill_news(&self, hud: &mut Screen, world: World) {
        let state = &world.rules.state;
        hud.show(&self.boss, world.boss().is_some());
        if let Some(boss) = world.boss() {
            hud.set("boss", &world.horde.state.crowd.kind(&boss.body).name);
            hud.bar(&self.boss_health, boss.body.hp as f32 / boss.full_hp as f32);
        }
        let is_fresh =
            state.ticks - state.unlocks.found_at < ticks(*world.rules.banner_seconds).into();
        hud.show(&self.unlocked, is_fresh && !state.unlocks.finds.is_empty());
        hud.set("find", state.unlocks.finds.last().map_or("", |name| name));
        hud.show(&self.finds, !state.unlocks.finds.is_empty());
        hud.set("finds", state.unlocks.finds.join(", "));
        hud.show(&self.attacker, world.last_attacker().is_some());
        hud.set("attacker", world.last_attacker().unwrap_or_default());
    }

    fn fill_banner(&self, hud: &mut Screen, world: World) {
        let banner = world.rules.banner();
        let newcomers: Vec<_> = world
            .horde
            .roster()
            .filter(|kind| kind.born == world.rules.state.wave)
            .collect();
        hud.show(&self.banner, !banner.is_empty() && !world.is_choosing());
        hud.set("banner", banner);
        hud.rows(&self.newcomer, newcomers.len());
        for (row, kind) in newcomers.into_iter().enumerate() {
            hud.set_in_row("newcomer", row, &kind.name);
            hud.paint((&self.newcomer, row), kind.color);
        }
    }

    fn fill_abilities(&self, hud: &mut Screen, world: World) {
        let (hero, state) = (world.hero, &world.hero.state);
        for (ability, timer, links) in [
            (Effect::Dash, state.dash, &self.dash),
            (Effect::Slow, state.slow, &self.slow),
            (Effect::Shield, state.shield, &self.shield),
        ] {
            let (name, is_owned) = (ability.as_ref(), hero.owns(ability));
            hud.show(&links.owned, is_owned);
            hud.show(&links.locked, !is_owned);
            hud.show(&links.ready, timer.button.cooldown == 0);
            hud.show(&links.cooling, timer.button.cooldown > 0);
            hud.highlight(&links.owned, timer.is_active());
            let full = ticks(hero.timing(ability).1).max(1);
            hud.bar(
                &links.charge,
                1.0 - timer.button.cooldown as f32 / full as f32,
            );
            let tenths = (timer.button.cooldown as f32 * TICK_SECONDS * 10.0).ceil();
            hud.set(
                &format!("{}_seconds", name.to_lowercase()),
                format_args!("{:.1}", tenths / 10.0),
            );
            if let Some(card) = world
                .content
                .upgrades
                .cards
                .iter()
                .find(|card| card.effect.family() == Some(ability))
            {
                hud.picture(&links.icon, &card.icon);
            }
        }
    }

    fn fill_cards(&self, hud: &mut Screen, world: World) {
        hud.rows(&self.card, world.rules.state.levels.offer.len());
        for (row, (_, card)) in world.hand().enumerate() {
            hud.set_in_row("key", row, row + 1);
            hud.set_in_row("heading", row, card.heading);
            hud.set_in_row("title", row, card.title);
            hud.set_in_row("text", row, &card.text);
            hud.set_in_row("rank", row, card.rank);
            hud.set_in_row("ranks", row, card.ranks);
            hud.show((&self.rank, row), card.ranks > 1);
            hud.paint((&self.accent, row), card.color);
            hud.picture((&self.icon, row), card.icon);
        }
    }
}
