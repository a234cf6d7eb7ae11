//! In the first release, the sword and the orb were fields of the Player script, and eight card effects
//! named them. Both become today's weapons, which play the same, bit for bit.
//!
//! 1. As such a scene loads, `adopt` moves the numbers to an `OldWeapons` script, where its designer can go
//!    on editing them, and gives each of those cards today's effect.
//! 2. As a run starts, `make_weapons` makes two weapons from that script, or from an old replay's values,
//!    lists them, and links the cards to them.

use arcade::{
    migration::{Recipe, lone_node, prefab_of, tuning},
    rules::*,
};

use super::stored::SceneFile;
use crate::survivors::rules::{
    checks::AddsWeapons,
    content::{
        effect::Effect,
        upgrades::{Card, Upgrades},
        weapon::{Stat, Weapon},
        weapon_parts::{Aim, CarrierKind, Path},
    },
    player::Player,
    script::SurvivorsRules,
};

const SWORD: &str = "Sword";
const ORB: &str = "Orb";

/// A card effect of the first release. Scenes store its number, and replays its name.
pub struct OldEffect {
    number: u32,
    pub name: &'static str,
    weapon: &'static str,
    /// The stat that it added to. With none, it gave the weapon.
    pub stat: Option<Stat>,
}

pub const OLD_EFFECTS: [OldEffect; 8] = [
    OldEffect::new(4, "SwordArc", SWORD, Some(Stat::Width)),
    OldEffect::new(5, "SwordCooldown", SWORD, Some(Stat::Cooldown)),
    OldEffect::new(6, "SwordReach", SWORD, Some(Stat::Reach)),
    OldEffect::new(7, "Orb", ORB, None),
    OldEffect::new(8, "OrbSpeed", ORB, Some(Stat::Speed)),
    OldEffect::new(9, "OrbJumps", ORB, Some(Stat::Chain)),
    OldEffect::new(10, "OrbCount", ORB, Some(Stat::Count)),
    OldEffect::new(11, "OrbBlast", ORB, Some(Stat::Blast)),
];

impl OldEffect {
    const fn new(
        number: u32,
        name: &'static str,
        weapon: &'static str,
        stat: Option<Stat>,
    ) -> Self {
        Self {
            number,
            name,
            weapon,
            stat,
        }
    }

    pub fn effect(&self) -> Effect {
        if self.stat.is_some() {
            Effect::WeaponStat
        } else {
            Effect::Weapon
        }
    }

    /// Whether a card does today what this effect did.
    fn is_like(&self, card: &Card) -> bool {
        card.effect == self.effect() && self.stat.is_none_or(|stat| stat == card.stat)
    }
}

/// The sword's and the orb's numbers, for the designer of an older scene to go on editing.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "286d9ff6-9c91-4509-b3c4-676eb38236ae")]
#[visit(optional)]
pub struct OldWeapons {
    /// Sword Slash. Delete this script once the Upgrades node lists a sword and an orb of its own.
    pub sword: Sword,
    /// Magic Orb.
    pub orb: Orb,
}

impl ScriptTrait for OldWeapons {}

impl AddsWeapons for OldWeapons {}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Sword {
    /// Damage to each enemy in the arc, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 1.0)]
    pub damage: Tunable<f32>,
    /// Time between slashes, in seconds.
    #[reflect(min_value = 0.02, max_value = 600.0, step = 0.05)]
    pub cooldown: Tunable<f32>,
    /// How far it reaches, to the edge of an enemy's body, in units.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
    pub reach: Tunable<f32>,
    /// Full width of the arc, in degrees. An enemy's centre must lie inside it.
    #[reflect(min_value = 0.0, max_value = 360.0, step = 5.0)]
    pub arc: Tunable<f32>,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Orb {
    /// Whether the hero starts with it.
    pub owned: Tunable<bool>,
    /// Damage to each enemy in the blast, and at each jump of lightning, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 1.0)]
    pub damage: Tunable<f32>,
    /// Time between casts, in seconds.
    #[reflect(min_value = 0.02, max_value = 600.0, step = 0.05)]
    pub cooldown: Tunable<f32>,
    /// It is cast at, and homes on, the nearest enemy within this distance, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub range: Tunable<f32>,
    /// Orbs in one cast. They fan out.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    pub count: Tunable<u32>,
    /// Speed in flight, in units a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub speed: Tunable<f32>,
    /// Its own radius, in units.
    #[reflect(min_value = 0.01, max_value = 2.0, step = 0.05)]
    pub radius: Tunable<f32>,
    /// How much faster it turns for each second in flight, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 100.0)]
    pub homing: Tunable<f32>,
    /// It fizzles out after this long, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub seconds: Tunable<f32>,
    /// The blast's radius, in units.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub blast: Tunable<f32>,
    /// Jumps of chain lightning after the blast.
    #[reflect(max_value = 20.0)]
    pub jumps: Tunable<u32>,
    /// The longest jump, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub jump_range: Tunable<f32>,
}

/// The Upgrades script as a file holds it, with nothing but the number of each card's effect.
#[derive(Visit, Default)]
struct StoredUpgrades {
    cards: Tunable<Vec<StoredCard>>,
}

#[derive(Visit, Default)]
struct StoredCard {
    effect: StoredEffect,
}

#[derive(Visit, Default)]
struct StoredEffect {
    id: u32,
}

/// Takes the old sword, orb and card effects from a scene's file. Says whether there were any.
pub fn adopt(file: &[u8], graph: &mut Graph) -> bool {
    let Some(rules) = graph.only::<SurvivorsRules>().cloned() else {
        return false;
    };
    let Some(upgrades) = rules.upgrades.get(graph) else {
        return false;
    };
    let may_have_old_fields = upgrades.weapons.is_empty() && graph.only::<OldWeapons>().is_none();
    if !may_have_old_fields && !mentions_an_old_effect(file) {
        return false;
    }
    let Some(mut stored) = SceneFile::read(file) else {
        return false;
    };

    let has_old_fields = may_have_old_fields && adopt_fields(&mut stored, &rules, graph).is_some();
    let has_old_cards = adopt_cards(&mut stored, &rules, graph).unwrap_or(false);
    has_old_fields || has_old_cards
}

/// A quick search of the text, which spares a scene of today from being read a second time.
fn mentions_an_old_effect(file: &[u8]) -> bool {
    let text = String::from_utf8_lossy(file);
    OLD_EFFECTS
        .iter()
        .any(|old| text.contains(&format!("Effect[Id<u32:{}>]", old.number)))
}

/// Moves the old numbers to an `OldWeapons` script. `None` if the file has none.
fn adopt_fields(stored: &mut SceneFile, rules: &SurvivorsRules, graph: &mut Graph) -> Option<()> {
    rules.player.get(graph)?;
    let old: OldWeapons = stored.script::<Player, _>(graph, rules.player.node())?;
    // The second release stored these fields too, with every number 0.
    if *old.sword.cooldown <= 0.0 {
        return None;
    }
    graph[rules.player.node()].add_script(old);

    // The first release had none of these fields, and played as if they had these values.
    rules.upgrades.change(graph, |upgrades| {
        upgrades.favour = 0.0.into();
        upgrades.rerolls = 0.into();
        upgrades.may_skip = false.into();
    });
    rules
        .horde
        .change(graph, |horde| horde.jostle.unseen_ticks = 4.into());
    rules
        .waves
        .change(graph, |waves| waves.elite.seconds = 0.0.into());
    Some(())
}

/// Gives each card with an old effect today's, and says whether there was any.
fn adopt_cards(stored: &mut SceneFile, rules: &SurvivorsRules, graph: &mut Graph) -> Option<bool> {
    let stored: StoredUpgrades = stored.script::<Upgrades, _>(graph, rules.upgrades.node())?;
    let has_old_weapons = graph.only::<OldWeapons>().is_some();
    let upgrades = rules.upgrades.get_mut(graph)?;

    let mut has_changed = false;
    for (card, stored_card) in upgrades.cards.iter_mut().zip(stored.cards.iter()) {
        let Some(old) = OLD_EFFECTS
            .iter()
            .find(|old| old.number == stored_card.effect.id)
        else {
            continue;
        };
        // A card whose effect could not be read has the default. Any other has been dealt with.
        if card.effect != Effect::default() {
            continue;
        }
        card.effect = old.effect();
        card.stat = old.stat.unwrap_or(card.stat);
        card.weapon.0 = if has_old_weapons {
            None
        } else {
            weapon_with_root(&upgrades.weapons, old.weapon)
        };
        has_changed = true;
    }
    Some(has_changed)
}

/// The listed weapon whose prefab's root has this name.
fn weapon_with_root(weapons: &[Listed<Weapon>], name: &str) -> Option<ModelResource> {
    let mut prefabs = weapons.iter().filter_map(|row| row.prefab.0.clone());
    prefabs.find(|prefab| read_root(prefab, |root| root.name() == name) == Some(true))
}

/// Lists a sword and an orb as a run starts, if its scene or its replay has the old ones.
pub fn make_weapons(registry: &Registry, graph: &mut Graph, recipe: Option<&Recipe>) -> Result<()> {
    let Some(rules) = graph.only::<SurvivorsRules>().cloned() else {
        return Ok(());
    };
    let in_scene = take_script(graph, rules.player.node());
    let old = match recipe {
        None => in_scene,
        // Any replay that has prefabs has its weapons among them.
        Some(recipe) if recipe.prefabs.is_some() => None,
        Some(recipe) => read_from_recipe(registry, recipe)?,
    };
    let (Some(old), Some(upgrades)) = (old, rules.upgrades.get_mut(graph)) else {
        return Ok(());
    };

    if recipe.is_some() {
        for card in upgrades.cards.iter_mut() {
            card.weapon.0 = None;
        }
    }
    // Weapons act in the list's order, and the orb went first.
    list_first(upgrades, SWORD, sword(&old.sword));
    list_first(upgrades, ORB, orb(&old.orb));

    for card in upgrades.cards.iter() {
        ensure!(
            !card.effect.is_for_one_weapon() || card.weapon.is_some(),
            "the card `{:.80}` has no weapon; choose one under the Upgrades' Cards",
            card.title
        );
    }
    Ok(())
}

/// Takes the `OldWeapons` script off its node, so that the run's recipe does not hold it.
fn take_script(graph: &mut Graph, node: Handle<Node>) -> Option<OldWeapons> {
    let old = graph.script::<OldWeapons>(node)?.clone();
    let place = graph[node]
        .scripts()
        .position(|script| script.cast::<OldWeapons>().is_some())?;
    graph[node].remove_script(place);
    Some(old)
}

fn read_from_recipe(registry: &Registry, recipe: &Recipe) -> Result<Option<OldWeapons>> {
    let mut script = Script::new(OldWeapons::default());
    for assignment in &recipe.tuning {
        tuning::assign(registry, "Player", &mut script, assignment)?;
    }
    Ok(script.cast::<OldWeapons>().cloned())
}

/// Puts a weapon at the head of the list, and links to it the cards that did what its old effects did.
fn list_first(upgrades: &mut Upgrades, name: &str, mut weapon: Weapon) {
    let is_its_card = |card: &Card| {
        card.weapon.is_none()
            && OLD_EFFECTS
                .iter()
                .any(|old| old.weapon == name && old.is_like(card))
    };

    *weapon.card.name = name.into();
    // Only its cards of the deck offered it.
    *weapon.card.weight = 0.0;
    if let Some(card) = upgrades.cards.iter().find(|card| is_its_card(card)) {
        *weapon.card.icon = card.icon.clone();
        *weapon.card.color = card.color;
    }

    let mut row = Listed::default();
    row.prefab.0 = Some(prefab_of(lone_node(name, weapon)));
    for card in upgrades.cards.iter_mut() {
        if is_its_card(card) {
            card.weapon = row.prefab.clone();
        }
    }
    upgrades.weapons.insert(0, row);
}

fn sword(old: &Sword) -> Weapon {
    let mut new = Weapon::default();
    *new.owned = true;
    *new.fire.cooldown = *old.cooldown;
    *new.carrier.kind = CarrierKind::Arc;
    *new.carrier.reach = *old.reach;
    *new.carrier.width = *old.arc;
    *new.hit.damage = *old.damage;
    new
}

fn orb(old: &Orb) -> Weapon {
    let mut new = Weapon::default();
    *new.owned = *old.owned;
    *new.fire.cooldown = *old.cooldown;
    *new.fire.count = *old.count;
    *new.aim.at = Aim::NearestEnemy;
    *new.aim.range = *old.range;
    *new.aim.spread = 360.0;
    *new.carrier.path = Path::Homing;
    *new.carrier.homing = *old.homing;
    *new.carrier.seconds = *old.seconds;
    *new.carrier.speed = *old.speed;
    *new.carrier.size = *old.radius;
    *new.hit.damage = *old.damage;
    *new.hit.blast = *old.blast;
    *new.hit.chain = *old.jumps;
    *new.hit.chain_range = *old.jump_range;
    new
}
