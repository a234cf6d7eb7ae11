//! Fills in the HUD and the level-up cards.

use crate::{
    run::{TICK_SECONDS, ticks},
    saves::Best,
    shell::clock_time,
    survivors::{cards::Effect, world::World},
    ui::Screen,
};

pub fn fill(hud: &mut Screen, world: World, best: Best) {
    let (World { rules, hero, .. }, live) = (world, &world.rules.live);
    hud.set("hp", hero.live.hp);
    hud.set("max_hp", hero.full_hp());
    hud.bar("Health", hero.live.hp as f32 / hero.full_hp() as f32);
    hud.set("level", live.growth.level);
    hud.bar("Experience", live.log.xp as f32 / rules.xp.needed(live.growth.level) as f32);
    hud.set("kills", live.log.kills);
    hud.set("time", clock_time(rules.seconds()));
    hud.set("wave", live.wave);
    hud.set("best_time", clock_time(best.seconds));
    hud.set("best_kills", best.score);
    hud.show("Power", hero.live.empowered_for > 0);
    hud.set("power", (hero.live.power * 100.0).round());
    hud.set("power_seconds", (hero.live.empowered_for as f32 * TICK_SECONDS).ceil());
    fill_banner(hud, world);
    fill_abilities(hud, world);
    fill_cards(hud, world);
}

fn fill_banner(hud: &mut Screen, world: World) {
    let banner = world.rules.banner();
    let newcomers: Vec<_> = world.horde.roster().filter(|kind| kind.born == world.rules.live.wave).collect();
    hud.show("Banner", !banner.is_empty() && world.offer().next().is_none());
    hud.set("banner", banner);
    hud.rows("Newcomer", newcomers.len());
    for (row, kind) in newcomers.into_iter().enumerate() {
        hud.set(&format!("newcomer#{row}"), &kind.name);
        hud.paint(&format!("Newcomer#{row}"), kind.color);
    }
}

fn fill_abilities(hud: &mut Screen, world: World) {
    let (hero, live) = (world.hero, &world.hero.live);
    for (ability, timer) in
        [(Effect::Dash, live.dash), (Effect::Slow, live.slow), (Effect::Shield, live.shield)]
    {
        let (name, is_owned) = (ability.as_ref(), hero.owns(ability));
        hud.show(&format!("{name}Owned"), is_owned);
        hud.show(&format!("{name}Locked"), !is_owned);
        hud.show(&format!("{name}Ready"), timer.cooldown == 0);
        hud.show(&format!("{name}Cooling"), timer.cooldown > 0);
        hud.choose(&format!("{name}Owned"), timer.is_active());
        let full = ticks(hero.timing(ability).1).max(1);
        hud.bar(&format!("{name}Charge"), 1.0 - timer.cooldown as f32 / full as f32);
        let tenths = (timer.cooldown as f32 * TICK_SECONDS * 10.0).ceil();
        hud.set(&format!("{}_seconds", name.to_lowercase()), format_args!("{:.1}", tenths / 10.0));
        if let Some(card) =
            world.scenery.upgrades.cards.iter().find(|card| card.effect.family() == Some(ability))
        {
            hud.picture(&format!("{name}Icon"), &card.icon);
        }
    }
}

fn fill_cards(hud: &mut Screen, world: World) {
    hud.rows("Card", world.offer().count());
    for (row, (card, taken)) in world.offer().enumerate() {
        let mut set = |blank: &str, value: &dyn std::fmt::Display| hud.set(&format!("{blank}#{row}"), value);
        set("key", &(row + 1));
        set("heading", &card.heading);
        set("title", &card.title);
        set("text", &card.description(world.hero));
        set("rank", &taken.saturating_add(1));
        set("ranks", &card.ranks);
        hud.show(&format!("Rank#{row}"), card.ranks > 1);
        hud.paint(&format!("Accent#{row}"), card.color);
        hud.picture(&format!("Icon#{row}"), &card.icon);
    }
}
