//! The compendium: every weapon, passive, hero, boss and prefab of an enemy that a run can meet.
//!
//! As a run starts, each listed prefab is instantiated once. The compendium keeps that node, which the
//! view draws with, and a copy of its script, which the rules read. Everything else refers to an entry
//! by its place in its list here.

use arcade::rules::*;

use super::{
    bestiary::{Bestiary, Kind},
    boss::Boss,
    enemy_kind::EnemyKind,
    hero::Hero,
    listing::Listing,
    passive::Passive,
    upgrades::Upgrades,
    weapon::{MOST_FOLLOW_UPS, Weapon},
};

/// Events and burning enemies store a weapon's place in one byte.
pub const MOST_WEAPONS: usize = 256;

/// One weapon, passive, hero, boss or kind of enemy.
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
    /// Set only for a kind of enemy: how many of it the level's actions may have about at once.
    pub most_spawned: u32,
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

impl<T> Entry<T> {
    fn is_of(&self, prefab: &ModelResource) -> bool {
        self.prefab.as_ref() == Some(prefab)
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
    /// Those that the Waves list, and then one for each that the level's actions can have about at once.
    pub bosses: Vec<Entry<Boss>>,
    listed_boss_count: usize,
    pub kinds: Vec<Entry<EnemyKind>>,
}

impl Compendium {
    pub fn new(
        upgrades: &Upgrades,
        heroes: &[Listed<Hero>],
        bosses: &[Listed<Boss>],
        kinds: &[Weighted<EnemyKind>],
        scene: &mut Scene,
    ) -> Self {
        let mut weapons = Vec::new();
        for row in upgrades.weapons.iter() {
            add_with_follow_ups(&mut weapons, &row.prefab, scene);
        }
        let mut compendium = Self {
            weapons,
            passives: instances(&upgrades.passives, scene),
            heroes: instances(heroes, scene),
            bosses: instances(bosses, scene),
            ..Self::default()
        };
        compendium.listed_boss_count = compendium.bosses.len();
        for prefab in kinds.iter().filter_map(|row| row.prefab.0.as_ref()) {
            compendium.add_kind(prefab, scene);
        }
        compendium
    }

    /// Gets ready for actions to spawn this many of a prefab, and says whether it is a boss or a kind of enemy.
    pub fn make_room(&mut self, prefab: &ModelResource, count: u32, scene: &mut Scene) -> bool {
        if let Some(kind) = self.add_kind(prefab, scene) {
            kind.most_spawned = count;
            return true;
        }
        let boss = link_to::<Boss>(prefab);
        for _ in 0..count {
            self.bosses.extend(instance(&boss, scene));
        }
        boss.script().is_some()
    }

    /// A prefab's entry, which is made if it is new. It is `None` if the prefab is no kind of enemy.
    fn add_kind(
        &mut self,
        prefab: &ModelResource,
        scene: &mut Scene,
    ) -> Option<&mut Entry<EnemyKind>> {
        if self.kind(prefab).is_none() {
            self.kinds.push(instance(&link_to(prefab), scene)?);
        }
        self.kinds.iter_mut().find(|entry| entry.is_of(prefab))
    }

    pub fn kind(&self, prefab: &ModelResource) -> Option<&Entry<EnemyKind>> {
        self.kinds.iter().find(|entry| entry.is_of(prefab))
    }

    /// Those of the Bestiary's prefabs that appear in this wave.
    pub fn roster(&self, bestiary: &Bestiary, wave: u32) -> Vec<Kind> {
        let mut roster = Vec::new();
        for row in bestiary
            .kinds
            .iter()
            .filter(|row| row.weight_in(wave) > 0.0)
        {
            if let Some(entry) = row.prefab.0.as_ref().and_then(|prefab| self.kind(prefab)) {
                roster.push(Kind {
                    weight: row.weight,
                    first_wave: row.from_wave,
                    ..Kind::of_prefab(&entry.script, entry.node)
                });
            }
        }
        roster
    }

    /// The bosses that come by the clock.
    pub fn listed_bosses(&self) -> &[Entry<Boss>] {
        &self.bosses[..self.listed_boss_count]
    }

    /// The places of the bosses that are kept for actions to spawn from this prefab.
    pub fn spare_bosses(&self, prefab: &ModelResource) -> impl Iterator<Item = usize> {
        (self.listed_boss_count..self.bosses.len())
            .filter(|place| self.bosses[*place].is_of(prefab))
    }

    /// The listed boss that has the same prefab as the one at this place.
    pub fn listing_of_boss(&self, place: usize) -> Option<Named<'_>> {
        let mut listed = self.listed_bosses().iter();
        let entry = listed.find(|entry| entry.prefab == self.bosses[place].prefab)?;
        Some(entry.named())
    }

    /// The prefab of the boss or the kind of enemy that has this node.
    pub fn enemy_prefab_on(&self, node: Handle<Node>) -> Option<&ModelResource> {
        let kinds = self.kinds.iter().map(|entry| (entry.node, &entry.prefab));
        let bosses = self.bosses.iter().map(|entry| (entry.node, &entry.prefab));
        let (_, prefab) = kinds.chain(bosses).find(|(own, _)| *own == node)?;
        prefab.as_ref()
    }

    /// Copies the scripts from their nodes again, to take up what `--set` has done to them.
    pub fn reread(&mut self, graph: &Graph) {
        reread(&mut self.weapons, graph);
        reread(&mut self.passives, graph);
        reread(&mut self.heroes, graph);
        reread(&mut self.bosses, graph);
        reread(&mut self.kinds, graph);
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
        let bosses = self.listed_bosses().iter().map(Entry::named);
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
        let mut bosses = names(&self.bosses);
        bosses.dedup();
        vec![
            ("weapons", weapons),
            ("passives", names(&self.passives)),
            ("evolutions", evolutions),
            ("heroes", names(&self.heroes)),
            ("bosses", bosses),
        ]
    }
}

fn link_to<T: Default>(prefab: &ModelResource) -> Prefab<T> {
    let mut link = Prefab::<T>::default();
    link.0 = Some(prefab.clone());
    link
}

fn instance<T: ScriptTrait + Clone>(prefab: &Prefab<T>, scene: &mut Scene) -> Option<Entry<T>> {
    Some(Entry {
        script: prefab.script()?,
        id: prefab.id(),
        node: prefab.pool(1, scene).pop()?,
        prefab: prefab.0.clone(),
        leader: None,
        most_spawned: 0,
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
