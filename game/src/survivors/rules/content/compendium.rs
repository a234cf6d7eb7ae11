//! The compendium: every weapon, passive, hero and boss that a run can meet.
//!
//! As a run starts, each listed prefab is instantiated once. The compendium keeps that node, which the
//! view draws with, and a copy of its script, which the rules read. Everything else refers to an entry
//! by its place in its list here.

use arcade::rules::*;

use super::{
    boss::Boss,
    hero::Hero,
    listing::Listing,
    passive::Passive,
    upgrades::Upgrades,
    weapon::{MOST_FOLLOW_UPS, Weapon},
};

/// Events and burning enemies store a weapon's place in one byte.
pub const MOST_WEAPONS: usize = 256;

/// One weapon, passive, hero or boss.
#[derive(Clone, Debug)]
pub struct Entry<T> {
    pub script: T,
    /// The prefab's id, by which profiles and replays know it whatever it is called.
    pub id: String,
    /// The root of the prefab's one instance.
    pub node: Handle<Node>,
    prefab: Option<ModelResource>,
    /// Set only for a follow-up, which is a weapon that another fires through its `Hit::then`. It is the
    /// place of the listed weapon at the head of that chain.
    pub leader: Option<usize>,
}

/// What every sort of entry has: an id, and a card with its name, text and icon.
#[derive(Clone, Copy)]
pub struct Named<'a> {
    pub id: &'a str,
    pub card: &'a Listing,
}

impl Named<'_> {
    /// Whether this text is its id or its name.
    pub fn is_called(self, text: &str) -> bool {
        is_called(text, self.id, &self.card.name)
    }

    /// Whether any of these texts is its id or its name.
    pub fn is_among(self, texts: &[String]) -> bool {
        texts.iter().any(|text| self.is_called(text))
    }
}

/// A script that has a `Listing` as its field Card.
pub trait HasCard {
    fn card(&self) -> &Listing;
}

impl HasCard for Weapon {
    fn card(&self) -> &Listing {
        &self.card
    }
}

impl HasCard for Passive {
    fn card(&self) -> &Listing {
        &self.card
    }
}

impl HasCard for Hero {
    fn card(&self) -> &Listing {
        &self.card
    }
}

impl HasCard for Boss {
    fn card(&self) -> &Listing {
        &self.card
    }
}

impl<T: HasCard> Entry<T> {
    pub fn named(&self) -> Named<'_> {
        Named {
            id: &self.id,
            card: self.script.card(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Compendium {
    /// Each follow-up comes straight after the weapon that fires it.
    pub weapons: Vec<Entry<Weapon>>,
    pub passives: Vec<Entry<Passive>>,
    pub heroes: Vec<Entry<Hero>>,
    pub bosses: Vec<Entry<Boss>>,
}

impl Compendium {
    pub fn new(
        upgrades: &Upgrades,
        heroes: &[Listed<Hero>],
        bosses: &[Listed<Boss>],
        scene: &mut Scene,
    ) -> Self {
        let mut weapons = Vec::new();
        for row in upgrades.weapons.iter() {
            add_with_follow_ups(&mut weapons, &row.prefab, scene);
        }
        Self {
            weapons,
            passives: instances(&upgrades.passives, scene),
            heroes: instances(heroes, scene),
            bosses: instances(bosses, scene),
        }
    }

    /// Copies the scripts from their nodes again, to take up what `--set` has done to them.
    pub fn reread(&mut self, graph: &Graph) {
        reread(&mut self.weapons, graph);
        reread(&mut self.passives, graph);
        reread(&mut self.heroes, graph);
        reread(&mut self.bosses, graph);
    }

    /// The weapons and evolutions, each with its place. Follow-ups are left out.
    pub fn listed_weapons(&self) -> impl Iterator<Item = (usize, &Weapon)> + Clone {
        self.weapons
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.leader.is_none())
            .map(|(place, entry)| (place, &entry.script))
    }

    /// The places of a listed weapon and of its follow-ups.
    pub fn with_follow_ups(&self, weapon: usize) -> std::ops::Range<usize> {
        let follow_ups = self.weapons[weapon + 1..]
            .iter()
            .take_while(|entry| entry.leader == Some(weapon));
        weapon..weapon + 1 + follow_ups.count()
    }

    pub fn place_of_weapon(&self, prefab: &Prefab<Weapon>) -> Option<usize> {
        place(&self.weapons, prefab)
    }

    pub fn place_of_passive(&self, prefab: &Prefab<Passive>) -> Option<usize> {
        place(&self.passives, prefab)
    }

    /// All that a designer can lock until the player has done some feat:
    /// the listed weapons, the passives and the heroes.
    pub fn unlockables(&self) -> impl Iterator<Item = Named<'_>> {
        let weapons = self
            .weapons
            .iter()
            .filter(|entry| entry.leader.is_none())
            .map(Entry::named);
        let passives = self.passives.iter().map(Entry::named);
        let heroes = self.heroes.iter().map(Entry::named);
        weapons.chain(passives).chain(heroes)
    }

    /// The weapon, passive, hero or boss that has this id or name.
    pub fn find(&self, text: &str) -> Option<Named<'_>> {
        let bosses = self.bosses.iter().map(Entry::named);
        self.unlockables()
            .chain(bosses)
            .find(|named| named.is_called(text))
    }

    /// The names in each list, as `executor content` prints them.
    pub fn names(&self) -> Vec<(&'static str, Vec<String>)> {
        let mut weapons = Vec::new();
        let mut evolutions = Vec::new();
        for (_, weapon) in self.listed_weapons() {
            if weapon.is_evolution() {
                evolutions.push(weapon.card.name.to_string());
            } else {
                weapons.push(weapon.card.name.to_string());
            }
        }
        vec![
            ("weapons", weapons),
            ("passives", names(&self.passives)),
            ("evolutions", evolutions),
            ("heroes", names(&self.heroes)),
            ("bosses", names(&self.bosses)),
        ]
    }
}

fn instance<T: ScriptTrait + Clone>(prefab: &Prefab<T>, scene: &mut Scene) -> Option<Entry<T>> {
    Some(Entry {
        script: prefab.script()?,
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

/// Adds a listed weapon, then the weapon that its `Hit::then` names, and so on down the chain.
fn add_with_follow_ups(
    weapons: &mut Vec<Entry<Weapon>>,
    prefab: &Prefab<Weapon>,
    scene: &mut Scene,
) {
    let leader = weapons.len();
    let mut next = prefab.clone();
    for depth in 0..=MOST_FOLLOW_UPS {
        let Some(mut entry) = instance(&next, scene) else {
            return;
        };
        if depth > 0 {
            entry.leader = Some(leader);
        }
        next = entry.script.hit.then.clone();
        weapons.push(entry);
    }
}

fn reread<T: ScriptTrait + Clone>(entries: &mut [Entry<T>], graph: &Graph) {
    for entry in entries {
        if let Some(script) = graph.script::<T>(entry.node) {
            entry.script = script.clone();
        }
    }
}

fn place<T>(entries: &[Entry<T>], prefab: &Prefab<T>) -> Option<usize> {
    entries
        .iter()
        .position(|entry| entry.leader.is_none() && entry.prefab == prefab.0)
}

fn names<T: HasCard>(entries: &[Entry<T>]) -> Vec<String> {
    entries
        .iter()
        .map(|entry| entry.script.card().name.to_string())
        .collect()
}
