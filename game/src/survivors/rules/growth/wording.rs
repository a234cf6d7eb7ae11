//! Fills the blanks in the cards' texts with numbers from the fields.
//!
//! Each number is the one that the player will get: a weapon's includes the passives that are held, and
//! a heal allows for a hero who heals less. Bonuses that come and go, such as a power-up, are left out.
//! A card that changes how weapons fire ends with a line that names the weapons that it helps.

use arcade::rules::*;

use super::offers::{Offer, Offers};
use crate::survivors::rules::{
    content::{
        effect::Effect,
        hero::Hero,
        listing::Listing,
        passive::Passive,
        perk::Perk,
        upgrades::Card,
        weapon::{Rank, Stat, Stats, Weapon},
    },
    player::Player,
    weapons::stats::Boosts,
};

/// An offer as the player reads it.
pub struct Face<'a> {
    pub title: &'a str,
    pub heading: &'a str,
    pub text: String,
    pub icon: &'a Option<TextureResource>,
    pub color: Color,
    /// The rank that it gives.
    pub rank: u32,
    pub top_rank: u32,
}

pub fn face(offers: Offers<'_>, offer: Offer) -> Face<'_> {
    let player = offers.player.at_rest();
    let mut face = match offer {
        Offer::Card(place) => face_of_card(offers, place, &player),
        Offer::Weapon(place) => face_of_weapon(offers, place, &player),
        Offer::Passive(place) => face_of_passive(offers, place, &player),
        Offer::Hero(place) => face_of_hero(offers, place, &player),
    };
    if let Some(line) = helps_line(offers, offer, &player) {
        face.text = format!("{}\n{line}", face.text);
    }
    face
}

fn face_of_card<'a>(offers: Offers<'a>, place: usize, player: &Player) -> Face<'a> {
    let card = &offers.upgrades.cards[place];
    let rank = offers.build.taken[place].saturating_add(1);
    let text = match (card.effect, offers.weapon_of(card)) {
        (Effect::WeaponStat, Some(weapon)) => {
            let script = &offers.compendium.weapons[weapon].script;
            rank_text(
                &as_rank(card),
                script,
                &offers.build.arms[weapon].bonuses,
                player,
            )
        }
        _ => {
            let perk = Perk {
                effect: card.effect,
                amount: card.amount,
                ..Perk::default()
            };
            perks_text(&card.text, &[perk], rank, player)
        }
    };
    Face {
        title: &card.title,
        heading: &card.heading,
        text,
        icon: &card.icon,
        color: card.color,
        rank,
        top_rank: card.ranks,
    }
}

/// A card with the effect WeaponStat reads like a rank that adds no damage.
fn as_rank(card: &Card) -> Rank {
    Rank {
        text: card.text.clone(),
        damage: 0.0,
        stat: card.stat,
        amount: card.amount,
    }
}

fn face_of_weapon<'a>(offers: Offers<'a>, place: usize, player: &Player) -> Face<'a> {
    let weapon = &offers.compendium.weapons[place].script;
    let armed = &offers.build.arms[place];
    let headings = &offers.upgrades.heading;
    let mut face = face_of_listing(&weapon.card, armed.rank + 1, weapon.top_rank());

    if armed.rank > 0 {
        face.heading = &headings.weapon;
        if let Some(rank) = weapon.ranks.get(armed.rank as usize - 1) {
            face.text = rank_text(rank, weapon, &armed.bonuses, player);
        }
    } else if let Some(base) = offers.compendium.place_of_weapon(&weapon.evolves_from) {
        face.heading = &headings.evolution;
        face.text = weapon_text(weapon, &offers.build.arms[base].card_bonuses, player);
    } else {
        face.heading = &headings.new_weapon;
        face.text = weapon_text(weapon, &armed.bonuses, player);
    }
    face
}

fn face_of_passive<'a>(offers: Offers<'a>, place: usize, player: &Player) -> Face<'a> {
    let passive = &offers.compendium.passives[place].script;
    let rank = offers.build.passive_rank(place) + 1;
    let headings = &offers.upgrades.heading;
    Face {
        heading: if rank == 1 {
            &headings.new_passive
        } else {
            &headings.passive
        },
        text: passive_text(passive, rank, player),
        ..face_of_listing(&passive.card, rank, *passive.ranks)
    }
}

fn face_of_hero<'a>(offers: Offers<'a>, place: usize, player: &Player) -> Face<'a> {
    let hero = &offers.compendium.heroes[place].script;
    let mut text = hero_text(hero, &player.without_bonuses());
    if let Some(weapon) = offers.compendium.place_of_weapon(&hero.weapon) {
        let name = &*offers.compendium.weapons[weapon].script.card.name;
        let line = fill_blanks(&offers.upgrades.helps.hero, |blank| match blank {
            "weapon" => Some(name),
            _ => None,
        });
        text = format!("{text}\n{line}");
    }
    Face {
        heading: &offers.upgrades.heading.hero,
        text,
        ..face_of_listing(&hero.card, 1, 1)
    }
}

/// A face that still lacks its heading and its text.
fn face_of_listing(card: &Listing, rank: u32, top_rank: u32) -> Face<'_> {
    Face {
        title: &card.name,
        heading: "",
        text: String::new(),
        icon: &card.icon,
        color: *card.color,
        rank,
        top_rank,
    }
}

/// The line that names the weapons that an offer helps, if it is one that changes how weapons fire.
fn helps_line(offers: Offers, offer: Offer, player: &Player) -> Option<String> {
    let all_prospects = offers.prospects(offer);
    let prospects: Vec<_> = all_prospects
        .iter()
        .filter(|prospect| prospect.effect.changes_firing())
        .collect();
    if prospects.is_empty() {
        return None;
    }

    let mut helped = Vec::new();
    for &weapon in &offers.build.weapons {
        if prospects
            .iter()
            .any(|prospect| prospect.helps_weapon(weapon, offers.build, offers.compendium, player))
        {
            helped.push(offers.compendium.weapons[weapon].script.card.name.as_str());
        }
    }

    let words = &offers.upgrades.helps;
    if helped.is_empty() {
        let is_only_for_evolving =
            prospects.len() == all_prospects.len() && offers.is_partner_held(offer);
        return if is_only_for_evolving {
            Some(words.none.to_string())
        } else {
            None
        };
    }
    if helped.len() > 1 && helped.len() == offers.build.weapons.len() {
        return Some(words.all.to_string());
    }
    Some(fill_blanks(&words.some, |blank| match blank {
        "weapons" => Some(helped.join(", ")),
        _ => None,
    }))
}

/// A hero's text. `player` is the Player script as it is before any hero's perks are added.
pub fn hero_text(hero: &Hero, player: &Player) -> String {
    perks_text(&hero.card.text, &hero.perks, 1, player)
}

pub fn passive_text(passive: &Passive, rank: u32, player: &Player) -> String {
    perks_text(&passive.card.text, &passive.perks, rank, player)
}

/// A weapon's own text, in which each stat's name is a blank. `then_` before it means the follow-up's.
pub fn weapon_text(weapon: &Weapon, bonuses: &Stats, player: &Player) -> String {
    let boosts = Boosts::of(player);
    with_numbers(&weapon.card.text, |blank| {
        if let Some(name) = blank.strip_prefix("then_") {
            let stat = stat_named(name)?;
            return Some(weapon.hit.then.script()?.stat(stat, 0.0) * boosts.factor(stat));
        }
        let stat = stat_named(blank)?;
        Some(weapon.stat(stat, bonuses[stat]) * boosts.factor(stat))
    })
}

fn stat_named(name: &str) -> Option<Stat> {
    Stat::ALL
        .into_iter()
        .find(|stat| stat.as_ref().eq_ignore_ascii_case(name))
}

fn rank_text(rank: &Rank, weapon: &Weapon, bonuses: &Stats, player: &Player) -> String {
    let boosts = Boosts::of(player);
    let factor = boosts.factor(rank.stat);
    let bonus = bonuses[rank.stat];
    with_numbers(&rank.text, |blank| match blank {
        "damage" => Some(rank.damage * boosts.factor(Stat::Damage)),
        "amount" => Some(rank.amount.abs() * factor),
        "now" => Some(weapon.stat(rank.stat, bonus) * factor),
        "next" => Some(weapon.stat(rank.stat, bonus + rank.amount) * factor),
        _ => None,
    })
}

/// A text about some perks. A number at the end of a blank picks the perk, and with none it is the first.
fn perks_text(text: &str, perks: &[Perk], rank: u32, player: &Player) -> String {
    with_numbers(text, |blank| {
        let name = blank.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number: usize = blank[name.len()..].parse().unwrap_or(1);
        let perk = perks.get(number.checked_sub(1)?)?;
        perk_number(name, perk, rank, player)
    })
}

fn perk_number(blank: &str, perk: &Perk, rank: u32, player: &Player) -> Option<f32> {
    let amount = match perk.effect {
        Effect::Heal => player.healing_from_card(perk.amount).floor(),
        Effect::Regeneration => player.healing_from_card(perk.amount),
        _ => perk.amount,
    };
    // The player's might multiplies the damage of a dash, and the damage that the shield sends back.
    let factor = match perk.effect {
        Effect::DashDamage | Effect::ShieldReflectPercent => player.might(),
        _ => 1.0,
    };
    let number = match blank {
        "amount" => amount.abs() * factor,
        "total" => amount.abs() * rank as f32 * factor,
        "now" => player.stat(perk.effect) * factor,
        "next" => player.stat_with(perk.effect, amount) * factor,
        "heal" => player.healing_from_card(perk.amount).floor().max(0.0),
        "seconds" => player.timing(perk.effect.ability()?).seconds,
        "cooldown" => player.timing(perk.effect.ability()?).cooldown,
        "pace" => *player.slow.pace * 100.0,
        _ => return None,
    };
    Some(number)
}

/// Fills each blank that `number_for` knows, to two decimal places at most.
fn with_numbers(text: &str, number_for: impl Fn(&str) -> Option<f32>) -> String {
    fill_blanks(text, |blank| {
        let number = f64::from(number_for(blank)?);
        Some(libm::round(number * 100.0) / 100.0)
    })
}
