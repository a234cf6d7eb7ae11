//! Checks that the listed prefabs fit together: each has a name of its own, and all that it needs is
//! listed too. Each script checks its own fields; this is what only the whole scene can tell.

use arcade::rules::*;

use super::{
    content::{enemy_kind::EnemyKind, listing::Listing, upgrades::Upgrades, weapon::Weapon},
    script::SurvivorsRules,
    stage::MOST_OBSTACLES,
    survey::{FURTHEST_START, Survey},
};

/// A script that adds weapons to the list as a run starts, and links the cards that have no weapon to
/// them. In a scene that has one, such a card is no fault. Only `migration/` has one, for the first
/// release's sword and orb.
pub trait AddsWeapons {}

script_role!(AddsWeapons);

/// Walls stand at least this far apart, which leaves room for the widest boss, in units.
const NARROWEST_STAGE: f32 = 8.0;

pub fn validate(rules: &SurvivorsRules, validator: &mut Validator) {
    validate_stage(rules, validator);
    validator.require(
        *rules.together.leash < rules.view_for(Seat::COUNT),
        "together_leash",
        "it lets heroes walk out of sight; shorten it, or widen Together's View",
    );
    let graph = validator.graph;
    let Some(upgrades) = rules.upgrades.get(graph) else {
        return;
    };
    let Some(waves) = rules.waves.get(graph) else {
        return;
    };
    let upgrades_node = &graph[rules.upgrades.node()];
    let waves_node = &graph[rules.waves.node()];

    let mut names = Names::default();
    for (field, weapon) in rows("weapons", &upgrades.weapons) {
        names.claim(&weapon.card, upgrades_node, &field, validator);
        if let Some(problem) = evolution_problem(&weapon, upgrades) {
            validator.add_at(
                upgrades_node,
                &field,
                format!("`{}` {problem}", *weapon.card.name),
            );
        }
    }
    for (field, passive) in rows("passives", &upgrades.passives) {
        names.claim(&passive.card, upgrades_node, &field, validator);
    }
    for (field, boss) in rows("boss_prefabs", &waves.boss.prefabs) {
        names.claim(&boss.card, waves_node, &field, validator);
    }
    for (field, hero) in rows("heroes", &rules.heroes) {
        names.claim(&hero.card, validator.node, &field, validator);
        if !is_listed(&upgrades.weapons, &hero.weapon) {
            let name = &*hero.card.name;
            let problem = "starts with a weapon that is not in the Upgrades' Weapons; add it there";
            validator.add(&field, format!("`{name}` {problem}"));
        }
    }
    validate_deck(upgrades, upgrades_node, validator);
}

fn validate_stage(rules: &SurvivorsRules, validator: &mut Validator) {
    let graph = validator.graph;
    let (Some(landscape), Some(_)) = (rules.field.get(graph), rules.player.get(graph)) else {
        return;
    };
    let field_node = &graph[rules.field.node()];
    if landscape
        .walls
        .iter()
        .any(|size| *size > 0.0 && *size < NARROWEST_STAGE)
    {
        let problem =
            format!("walls must be at least {NARROWEST_STAGE} units apart; widen them, or type 0");
        validator.add_at(field_node, "walls", problem);
    }
    if validator.is_replay {
        return;
    }

    let stage = Survey::of(graph, rules.player.node()).stage;
    let player_node = &graph[rules.player.node()];
    if stage.start.norm() > FURTHEST_START {
        let problem =
            format!("it is over {FURTHEST_START} units from the scene's origin; move it nearer");
        validator.add_at(player_node, "position", problem);
    } else if landscape
        .half_walls()
        .is_some_and(|half| (stage.start.abs() - half).max() > 0.0)
    {
        validator.add_at(
            player_node,
            "position",
            "it is outside the Walls; move it in, or widen them",
        );
    }
    if stage.obstacles.len() > MOST_OBSTACLES {
        let count = stage.obstacles.len();
        let problem = format!(
            "the level has {count} obstacles, and the limit is {MOST_OBSTACLES}; delete some"
        );
        validator.add_at(field_node, "obstacles", problem);
    }
}

/// The enemies of a kind have no nodes, so there is none to place, and none for logic to ride on.
impl Validate for EnemyKind {
    fn validate(&self, validator: &mut Validator) {
        let graph = validator.graph;
        let node = validator.node;
        // The instance that a run makes is disabled.
        let is_placed = node.is_enabled() && graph.only::<SurvivorsRules>().is_some();
        let problem = "a kind of enemy cannot stand in a level; list its prefab in the Bestiary's Kinds, or spawn it with a trigger";
        validator.require(!is_placed, "name", problem);

        let problem = "a kind of enemy can have no nodes below it; give it an Enemy picture script, or make this a Boss";
        validator.require(node.children().is_empty(), "name", problem);

        let has_logic = node.has_script::<logic::Trigger>()
            || node.has_script::<logic::Counter>()
            || node.has_script::<logic::Pickup>();
        let problem = "a kind of enemy can carry no trigger, counter or pickup; put that in the level, or make this a Boss";
        validator.require(!has_logic, "name", problem);
    }
}

fn validate_deck(upgrades: &Upgrades, node: &Node, validator: &mut Validator) {
    let has_weapons_to_come = validator
        .registry
        .find::<dyn AddsWeapons>(validator.graph)
        .is_some();
    for (index, card) in upgrades.cards.iter().enumerate() {
        let will_be_linked = has_weapons_to_come && card.weapon.is_none();
        if card.effect.is_for_one_weapon()
            && !will_be_linked
            && !is_listed(&upgrades.weapons, &card.weapon)
        {
            validator.add_at(
                node,
                &format!("cards[{index}].weapon"),
                "it is not in Weapons; choose one that is",
            );
        }
    }
}

/// The names that have been met so far.
#[derive(Default)]
struct Names(Vec<String>);

impl Names {
    fn claim(&mut self, card: &Listing, node: &Node, field: &str, validator: &mut Validator) {
        let name = &*card.name;
        if self.0.iter().any(|other| same_name(other, name)) {
            validator.add_at(
                node,
                field,
                format!("another is also called `{name}`; change its Card's Name"),
            );
        }
        self.0.push(name.clone());
    }
}

fn is_listed<T: Default>(list: &[Listed<T>], prefab: &Prefab<T>) -> bool {
    list.iter().any(|row| row.prefab == *prefab)
}

/// Each row of the list called `name`, as the name that a fault gives its field, and its prefab's
/// script.
fn rows<T: ScriptTrait + Clone + Default>(name: &str, list: &[Listed<T>]) -> Vec<(String, T)> {
    let mut rows = Vec::new();
    for (index, row) in list.iter().enumerate() {
        if let Some(script) = row.prefab.script() {
            rows.push((format!("{name}[{index}].prefab"), script));
        }
    }
    rows
}

fn evolution_problem(weapon: &Weapon, upgrades: &Upgrades) -> Option<&'static str> {
    if weapon.is_evolution() && !is_listed(&upgrades.weapons, &weapon.evolves_from) {
        Some("evolves from a weapon that is not in Weapons; add that, or change its Evolves From")
    } else if weapon.partner.is_some() && !is_listed(&upgrades.passives, &weapon.partner) {
        Some("has a partner that is not in Passives; add that, or change its Partner")
    } else {
        None
    }
}
