//! What the hero has: its weapons, its passives, and what it started as.

use super::{
    catalog::{Catalog, place},
    hero::Hero,
    perks::{Condition, Perk},
    weapons::{Armed, Stat},
};
use crate::sim::prelude::*;

const WEAPON_STREAM: u64 = 3;

/// Places are those in the catalog.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Build {
    pub hero: Option<usize>,
    /// One for each of the catalog's weapons.
    pub arms: Vec<Armed>,
    /// In the order that they were taken, the passives each with its rank.
    pub weapons: Vec<usize>,
    pub passives: Vec<(usize, u32)>,
    pub random: Random,
}

fn grant(perks: &[Perk], hero: &mut Hero) {
    perks
        .iter()
        .filter(|perk| perk.when == Condition::Always)
        .for_each(|perk| hero.improve(perk.effect, perk.amount));
}

impl Build {
    pub fn start(catalog: &Catalog, start: &Start, hero: &mut Hero) -> Result<Self> {
        let (arms, random) = (
            vec![Armed::default(); catalog.weapons.len()],
            Random::new(start.seed, WEAPON_STREAM),
        );
        let mut build = Self {
            hero: (!catalog.heroes.is_empty()).then_some(0),
            arms,
            random,
            ..Self::default()
        };
        if let Some(name) = &start.setup.hero {
            let found = catalog
                .heroes
                .iter()
                .position(|entry| is_called(name, &entry.id, &entry.script.card.name));
            build.hero = Some(found.with_context(|| unknown("hero", name, catalog, &["heroes"]))?);
        }
        if let Some(character) = build.hero.map(|index| &catalog.heroes[index].script) {
            grant(&character.perks, hero);
            hero.state.hp = hero.full_hp();
            place(&catalog.weapons, &character.weapon)
                .inspect(|weapon| build.raise_weapon_to(1, *weapon, catalog));
        }
        for (weapon, _) in catalog.listed_weapons().filter(|(_, weapon)| *weapon.owned) {
            build.raise_weapon_to(1, weapon, catalog);
        }
        start
            .setup
            .give
            .iter()
            .try_for_each(|gift| build.give(gift, catalog, hero))?;
        Ok(build)
    }

    /// `gift` is `NAME`, `NAME:RANK` or `NAME:top`. It needs no free slot.
    fn give(&mut self, gift: &str, catalog: &Catalog, hero: &mut Hero) -> Result<()> {
        let (name, rank) = gift
            .split_once(':')
            .map_or((gift, "1"), |(name, rank)| (name, rank.trim()));
        let rank = |top: u32| {
            let number = if rank.eq_ignore_ascii_case("top") {
                Some(top)
            } else {
                rank.parse().ok()
            };
            let number = number.filter(|number| (1..=top).contains(number));
            number
                .with_context(|| format!("cannot give `{gift:.80}`: its ranks go from 1 to {top}"))
        };
        if let Some((index, weapon)) = catalog
            .listed_weapons()
            .find(|(index, it)| is_called(name, &catalog.weapons[*index].id, &it.card.name))
        {
            self.raise_weapon_to(rank(weapon.top_rank())?, index, catalog);
            return Ok(());
        }
        let index = catalog
            .passives
            .iter()
            .position(|entry| is_called(name, &entry.id, &entry.script.card.name));
        let lists = ["weapons", "passives", "evolutions"];
        let index = index.with_context(|| unknown("weapon or passive", name, catalog, &lists))?;
        for _ in self.passive_rank(index)..rank(*catalog.passives[index].script.ranks)? {
            self.raise_passive(index, catalog, hero);
        }
        Ok(())
    }

    pub fn passive_rank(&self, passive: usize) -> u32 {
        self.passives
            .iter()
            .find(|(index, _)| *index == passive)
            .map_or(0, |(_, rank)| *rank)
    }

    /// An evolution takes the slot, and the tally of damage, of the weapon that it comes from.
    pub fn raise_weapon_to(&mut self, rank: u32, index: usize, catalog: &Catalog) {
        let weapon = &catalog.weapons[index].script;
        if self.arms[index].rank == 0 {
            let base = place(&catalog.weapons, &weapon.evolves_from);
            match self.weapons.iter().position(|held| Some(*held) == base) {
                Some(slot) => self.weapons[slot] = index,
                None => self.weapons.push(index),
            }
            if let Some(base) = base.map(|base| &mut self.arms[base]) {
                (base.rank, base.has_evolved) = (0, true);
                self.arms[index].damage = std::mem::take(&mut base.damage);
            }
        }
        let armed = &mut self.arms[index];
        for step in weapon
            .ranks
            .iter()
            .take(rank as usize - 1)
            .skip(armed.rank.saturating_sub(1) as usize)
        {
            armed.bonuses[Stat::Damage] += step.damage;
            armed.bonuses[step.stat] += step.amount;
        }
        armed.rank = armed.rank.max(rank);
    }

    pub fn raise_passive(&mut self, index: usize, catalog: &Catalog, hero: &mut Hero) {
        match self.passives.iter_mut().find(|(held, _)| *held == index) {
            Some((_, rank)) => *rank += 1,
            None => self.passives.push((index, 1)),
        }
        grant(&catalog.passives[index].script.perks, hero);
    }

    /// Every perk that the hero has, each with its number of ranks.
    pub fn perks<'a>(&'a self, catalog: &'a Catalog) -> impl Iterator<Item = (&'a Perk, u32)> {
        let own = self
            .hero
            .map(|index| (&catalog.heroes[index].script.perks, 1));
        let taken = self
            .passives
            .iter()
            .map(|(index, rank)| (&catalog.passives[*index].script.perks, *rank));
        own.into_iter()
            .chain(taken)
            .flat_map(|(perks, rank)| perks.iter().map(move |perk| (perk, rank)))
    }

    /// The evolutions that a chest would offer.
    pub fn ripe<'a>(&'a self, catalog: &'a Catalog) -> impl Iterator<Item = usize> {
        let is_top = |base: usize| self.arms[base].rank >= catalog.weapons[base].script.top_rank();
        let ripe = catalog.listed_weapons().filter(move |(index, weapon)| {
            let has_partner = place(&catalog.passives, &weapon.partner)
                .is_none_or(|it| self.passive_rank(it) > 0);
            self.arms[*index].rank == 0
                && has_partner
                && place(&catalog.weapons, &weapon.evolves_from).is_some_and(is_top)
        });
        ripe.map(|(index, _)| index)
    }
}

fn unknown(what: &str, name: &str, catalog: &Catalog, lists: &[&str]) -> String {
    let names = catalog
        .names()
        .into_iter()
        .filter(|(list, _)| lists.contains(list))
        .flat_map(|(_, names)| names);
    let names = Some(names.collect::<Vec<_>>().join(", ")).filter(|names| !names.is_empty());
    format!(
        "unknown {what} `{name:.80}`; the data has {}",
        names.as_deref().unwrap_or("none")
    )
}
