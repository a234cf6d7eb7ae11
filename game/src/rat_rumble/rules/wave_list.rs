//! Waves that a designer lists by hand, each with rows that say who comes, where and when.

use arcade::rules::*;

use super::{enemy::Enemy, layout::nodes_with, spawning::SpawnPoint, waves::MOST_ENEMIES};

/// The most enemies that a list may need, when each kind is counted in the wave that has most of it.
const MOST_OF_ALL_KINDS: u32 = 1000;

#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "e2a95c17-4b60-4d3f-98e1-7f0c6d2b5a84")]
#[visit(optional)]
pub struct ListedWave {
    /// Whether it waits for the action Next Wave, rather than follow the wave before it.
    pub waits: bool,
    /// Who comes in it. It is cleared when all of them have come and died.
    pub rows: Vec<Row>,
}

impl Default for ListedWave {
    fn default() -> Self {
        Self {
            waits: false,
            rows: vec![Row::default()],
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "8c41f6d9-2e73-4ab5-b0c8-95d3a7e1604f")]
#[visit(optional)]
pub struct Row {
    /// A prefab with the Enemy script on its root. With none, it is the usual enemy.
    #[reflect(tag = "optional")]
    pub prefab: Prefab<Enemy>,
    /// How many come.
    #[reflect(min_value = 1.0, max_value = 500.0)]
    pub count: u32,
    /// A Spawn point, or a node with some below it, which take turns. With none, they come at the Spawn points that no row links, or else near the floor's edge.
    #[reflect(tag = "optional deciding")]
    pub at: Handle<Node>,
    /// Time from the start of the wave to the first of them, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub delay: f32,
    /// Time from each of them to the next, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub gap: f32,
}

impl Default for Row {
    fn default() -> Self {
        Self {
            prefab: Prefab::default(),
            count: 4,
            at: Handle::NONE,
            delay: 0.0,
            gap: 0.0,
        }
    }
}

/// What follows when the last wave is cleared.
#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "37b8d2e0-c5a9-4e61-8f34-1a6e90c7d2b5")]
#[strum(serialize_all = "title_case")]
pub enum AfterLast {
    /// The player wins the round.
    #[default]
    Win,
    /// The waves come again from the first, and their numbers go on counting up.
    Repeat,
    /// Play goes on with no more waves.
    Nothing,
}

impl ListedWave {
    /// How many enemies it has.
    pub fn size(&self) -> u32 {
        self.count_where(|_| true)
    }

    fn count_where(&self, is_counted: impl Fn(&Row) -> bool) -> u32 {
        let rows = self.rows.iter().filter(|row| is_counted(row));
        rows.fold(0, |sum, row| sum.saturating_add(row.count))
    }
}

/// One kind of enemy that a list has.
pub struct Kind<'a> {
    pub prefab: &'a Prefab<Enemy>,
    /// How many of it the wave with the most has.
    pub most: u32,
}

/// The kinds of enemy in a list, in the order that they first appear.
pub fn kinds(list: &[ListedWave]) -> Vec<Kind<'_>> {
    let mut kinds: Vec<Kind> = Vec::new();
    for row in list.iter().flat_map(|wave| &wave.rows) {
        if kinds.iter().all(|kind| *kind.prefab != row.prefab) {
            let count_in = |wave: &ListedWave| wave.count_where(|it| it.prefab == row.prefab);
            kinds.push(Kind {
                prefab: &row.prefab,
                most: list.iter().map(count_in).max().unwrap_or(0),
            });
        }
    }
    kinds
}

/// How many instances each of these kinds needs. There is room for a wave that is called early to
/// join the one before it.
pub fn pool_sizes(kinds: &[Kind]) -> Vec<u32> {
    let mut left = MOST_OF_ALL_KINDS;
    let mut sizes = Vec::new();
    for kind in kinds {
        let most = kind.most.min(left);
        left -= most;
        sizes.push(2 * most);
    }
    sizes
}

pub fn validate(list: &[ListedWave], validator: &mut Validator) {
    for (place, wave) in list.iter().enumerate() {
        let field = format!("list[{place}].rows");
        let problem = "the wave has no enemies; add a row";
        validator.require(!wave.rows.is_empty(), &field, problem);
        let problem = format!("a wave has at most {MOST_ENEMIES} enemies; lower a Count");
        validator.require(wave.size() <= MOST_ENEMIES, &field, &problem);

        for (number, row) in wave.rows.iter().enumerate() {
            let is_linked = !validator.is_replay && validator.graph.is_valid_handle(row.at);
            if is_linked && nodes_with::<SpawnPoint>(validator.graph, row.at).is_empty() {
                let problem = "no Spawn point script is on or below the linked node; add one";
                validator.add(&format!("{field}[{number}].at"), problem);
            }
        }
    }

    let needed: u64 = kinds(list).iter().map(|kind| u64::from(kind.most)).sum();
    if needed > MOST_OF_ALL_KINDS.into() {
        let problem = format!(
            "its kinds of enemy come to {needed}, each in its largest wave, and the limit is {MOST_OF_ALL_KINDS}; lower a Count"
        );
        validator.add("list", problem);
    }
}
