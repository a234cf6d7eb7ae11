//! The run's weapons, passives, heroes and bosses: one instance of each listed prefab.

use super::{
    boss::Boss,
    cards::Upgrades,
    listing::Listing,
    perks::{Character, Passive},
    weapons::{MOST_FOLLOW_UPS, Weapon},
};
use crate::sim::prelude::*;

/// Events and burning enemies name a weapon in one byte.
pub const MOST_WEAPONS: usize = 256;

#[derive(Clone, Debug)]
pub struct Entry<T> {
    pub script: T,
    pub id: String,
    pub node: Handle<Node>,
    prefab: Option<ModelResource>,
    /// For a follow-up: the listed weapon that leads to it.
    pub leader: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// Each follow-up comes straight after the weapon that fires it.
    pub weapons: Vec<Entry<Weapon>>,
    pub passives: Vec<Entry<Passive>>,
    pub heroes: Vec<Entry<Character>>,
    pub bosses: Vec<Entry<Boss>>,
}

fn instance<T: ScriptTrait + Clone>(prefab: &Prefab<T>, scene: &mut Scene) -> Option<Entry<T>> {
    let script = prefab.script()?;
    Some(Entry {
        script,
        id: prefab.id(),
        node: prefab.pool(1, scene).pop()?,
        prefab: prefab.0.clone(),
        leader: None,
    })
}

fn instances<T: ScriptTrait + Clone + Default>(
    list: &[Listed<T>],
    scene: &mut Scene,
) -> Vec<Entry<T>> {
    list.iter()
        .filter_map(|row| instance(&row.prefab, scene))
        .collect()
}

/// A listed prefab's place among the entries.
pub fn place<T>(entries: &[Entry<T>], prefab: &Prefab<T>) -> Option<usize> {
    entries
        .iter()
        .position(|entry| entry.leader.is_none() && entry.prefab == prefab.0)
}

impl Catalog {
    pub fn new(
        upgrades: &Upgrades,
        heroes: &[Listed<Character>],
        bosses: &[Listed<Boss>],
        scene: &mut Scene,
    ) -> Self {
        let mut weapons = Vec::new();
        for row in upgrades.weapons.iter() {
            let (first, mut next) = (weapons.len(), instance(&row.prefab, scene));
            while let Some(entry) = next
                .take()
                .filter(|_| weapons.len() <= first + MOST_FOLLOW_UPS)
            {
                next = instance(&entry.script.hit.then, scene);
                weapons.push(Entry {
                    leader: (weapons.len() > first).then_some(first),
                    ..entry
                });
            }
        }
        let passives = instances(&upgrades.passives, scene);
        Self {
            weapons,
            passives,
            heroes: instances(heroes, scene),
            bosses: instances(bosses, scene),
        }
    }

    /// Takes up what `--set` has done to the instances.
    pub fn reread(&mut self, graph: &Graph) {
        fn reread<T: ScriptTrait + Clone>(entries: &mut [Entry<T>], graph: &Graph) {
            for entry in entries {
                graph
                    .script::<T>(entry.node)
                    .inspect(|script| entry.script.clone_from(script));
            }
        }
        reread(&mut self.weapons, graph);
        reread(&mut self.passives, graph);
        reread(&mut self.heroes, graph);
        reread(&mut self.bosses, graph);
    }

    /// Weapons and evolutions, each with its place, and no follow-ups.
    pub fn listed_weapons(&self) -> impl Iterator<Item = (usize, &Weapon)> + Clone {
        let listed = self
            .weapons
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.leader.is_none());
        listed.map(|(index, entry)| (index, &entry.script))
    }

    /// Of all that a feat can unlock.
    pub fn listings(&self) -> impl Iterator<Item = &Listing> {
        let weapons = self.listed_weapons().map(|(_, weapon)| &weapon.card);
        let passives = self.passives.iter().map(|entry| &entry.script.card);
        weapons
            .chain(passives)
            .chain(self.heroes.iter().map(|entry| &entry.script.card))
    }

    pub fn names(&self) -> Vec<(&'static str, Vec<String>)> {
        let weapons = |is_evolution| {
            let wanted = self
                .listed_weapons()
                .filter(|(_, weapon)| weapon.is_evolution() == is_evolution);
            wanted
                .map(|(_, weapon)| weapon.card.name.to_string())
                .collect()
        };
        vec![
            ("weapons", weapons(false)),
            (
                "passives",
                self.passives
                    .iter()
                    .map(|entry| entry.script.card.name.to_string())
                    .collect(),
            ),
            ("evolutions", weapons(true)),
            (
                "heroes",
                self.heroes
                    .iter()
                    .map(|entry| entry.script.card.name.to_string())
                    .collect(),
            ),
            (
                "bosses",
                self.bosses
                    .iter()
                    .map(|entry| entry.script.card.name.to_string())
                    .collect(),
            ),
        ]
    }
}
