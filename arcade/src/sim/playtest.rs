//! What a designer's playtest asks of a game: to leave the players unhurt, and to go on after a save.
//!
//! A snapshot fits only the data that it was taken from. So after a save, a run is *carried over*:
//!
//! 1. A new run is started on the new data, only to be looked at.
//! 2. The game and the level's logic each compare the two runs, and write down what still fits. They
//!    name things only by their places in the new run's lists.
//! 3. That is the `CarryOver`. It goes into the set-up of the run that is then played, which starts at the old
//!    one's wave and takes it up. So its replay holds it, and plays back like any other.

use serde_json::Value;

use super::{
    Run, SeatSet,
    logic::{CarriedLogic, Order, Playfield},
};
use crate::{
    assets::{ScriptSlot, registry::script_role},
    prelude::*,
};

/// No run reaches a larger number than this. A carry-over that has one is damaged.
const LARGEST_NUMBER: f64 = 1e12;
const DAMAGED: &str = "the run that it goes on from is damaged";

/// A game, as a designer tries it out. Register its rules script with `.role::<dyn Playtest>()`.
///
/// A game that lacks this role cannot be played unhurt. After a save it keeps its wave and its level's
/// logic, and as far as it is a [`Playfield`], its score and the players' places.
pub trait Playtest {
    /// Makes the players safe from all harm, or no longer so. In a run that asks for that, it is called
    /// before every tick, so no snapshot need hold it.
    fn set_unhurt(&mut self, graph: &mut Graph, is_unhurt: bool);

    /// Writes down all of the run in `old` that still fits this one, which has just started at its first
    /// wave. Replays store it, so it must name no node, and its form can never change.
    fn carry_from(&self, graph: &Graph, old: &Graph) -> Option<Value>;

    /// Goes on from what `carry_from` gave. It is called once the run has started, with the old run's seats
    /// taken, and the level's logic has been carried over. It may come from a file, so its places may be in no list.
    fn take_up(&mut self, graph: &mut Graph, carried: &Value) -> Result<()>;
}

script_role!(Playtest);

/// What a run keeps of another, which was played on the data as it was before a designer's save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CarryOver {
    /// The tick that it goes on from.
    pub tick: u32,
    /// The seats that were taken.
    #[serde(
        default = "SeatSet::alone",
        skip_serializing_if = "SeatSet::is_first_alone"
    )]
    pub(super) seats: SeatSet,
    /// What [`Playtest::carry_from`] gave, or else a `Standing`.
    game: Value,
    /// A `CarriedLogic`, if both runs have logic.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    logic: Value,
}

/// All that is known of a game that has no `Playtest`.
#[derive(Serialize, Deserialize)]
struct Standing {
    at: Vec2,
    /// Where the players in the other seats are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    partners: Vec<Vec2>,
    score: i32,
}

impl Standing {
    fn of(run: &Run) -> Self {
        let mut places = run.stances().into_iter().map(|(place, _)| place);
        Self {
            at: places.next().unwrap_or_default(),
            partners: places.collect(),
            score: run.progress().score.try_into().unwrap_or(i32::MAX),
        }
    }
}

impl CarryOver {
    pub(super) fn between(old: &Run, new: &Run) -> Result<Self> {
        let old_graph = &old.scene.graph;
        let graph = &new.scene.graph;
        let game = match new.registry.find::<dyn Playtest>(graph) {
            Some(game) => game.carry_from(graph, old_graph),
            None => Some(serde_json::to_value(Standing::of(old))?),
        };
        let logic = CarriedLogic::between(new.registry, old_graph, graph);
        Ok(Self {
            tick: old.ticks().try_into()?,
            seats: old.seats().taken(),
            game: game.context("the level is of another game now")?,
            logic: serde_json::to_value(logic)?,
        })
    }

    /// Moves a run that has just started on to where the old one was.
    pub(super) fn apply(&self, registry: &Registry, scene: &mut Scene) -> Result<()> {
        ensure!(is_sane(&self.game) && is_sane(&self.logic), DAMAGED);
        if !self.logic.is_null() {
            let carried = CarriedLogic::deserialize(&self.logic).context(DAMAGED)?;
            carried.apply(&mut scene.graph).context(DAMAGED)?;
        }

        if let Some(mut game) = ScriptSlot::<dyn Playtest>::find(registry, &scene.graph) {
            let outcome = game.with(scene, |game, scene| {
                game.take_up(&mut scene.graph, &self.game)
            });
            return outcome.context(DAMAGED);
        }
        if let Some(mut game) = ScriptSlot::<dyn Playfield>::find(registry, &scene.graph) {
            let standing = Standing::deserialize(&self.game).context(DAMAGED)?;
            let places = std::iter::once(standing.at).chain(standing.partners);
            game.with(scene, |game, scene| {
                for (seat, to) in self.seats.iter().zip(places) {
                    let who = seat.who();
                    game.obey(&mut scene.graph, Order::Teleport { who, to });
                }
                game.obey(&mut scene.graph, Order::Score(standing.score));
            });
        }
        Ok(())
    }
}

fn is_sane(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_f64().is_some_and(|it| it.abs() < LARGEST_NUMBER),
        Value::Array(items) => items.iter().all(is_sane),
        Value::Object(fields) => fields.values().all(is_sane),
        _ => true,
    }
}

/// Finds a thing again in a list that a designer has changed. Gives the place in `new` of the key that
/// is at this place in `old`. Of several equal keys, the second goes with the second, and so on.
pub fn same_place<K: PartialEq>(old: &[K], place: usize, new: &[K]) -> Option<usize> {
    let key = old.get(place)?;
    let earlier = old[..place].iter().filter(|other| *other == key).count();
    let mut places = (0..new.len()).filter(|place| new[*place] == *key);
    places.nth(earlier)
}

/// The HP of someone who has this share of `full_hp` left. Any share above 0 leaves at least 1.
pub fn share_of_hp(full_hp: u32, share: f32) -> u32 {
    if share <= 0.0 {
        return 0;
    }
    let hp = libm::round(f64::from(full_hp) * f64::from(share)) as u32;
    hp.min(full_hp).max(1)
}
