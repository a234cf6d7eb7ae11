//! Snapshots: all that decides a run's future, at one tick.
//!
//! A script that changes in play keeps all such change in one field, its state, and names that field
//! as it is registered. To take a snapshot, each of those states is written to bytes, in the order of
//! the scene's nodes. To go back to it, they are read into the same scripts again.

use std::any::TypeId;

use flate2::Crc;
use serde::de::DeserializeOwned;

use super::{RuleScript, recipe::Recipe};
use crate::{assets::registry::NewScript, prelude::*};

/// Raise this when a script's state changes shape. The keyframes in older saved runs are then
/// ignored, and those runs are played through from their commands instead.
const STATE_SHAPES: u8 = 2;

/// A run at one tick, to go back to or to compare. It is never stored in a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// The game and the data that it was taken from. Only a run of the same can go back to it.
    pub(super) content: (&'static str, Recipe),
    pub(super) keyframe: Keyframe,
}

/// The part of a snapshot that changes in play. It is cheap to take, but nothing in it tells which
/// run it fits, so it is only for the run that it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Keyframe {
    pub tick: u64,
    /// Each script's state, with the script's node.
    pub(super) states: Vec<(Handle<Node>, Vec<u8>)>,
}

impl Keyframe {
    /// How much memory it takes.
    pub fn bytes(&self) -> usize {
        self.states
            .iter()
            .map(|state| size_of_val(state) + state.1.capacity())
            .sum()
    }

    /// Frees the spare memory of one that will be kept for long.
    pub fn shrink_to_fit(&mut self) {
        for (_, state) in &mut self.states {
            state.shrink_to_fit();
        }
    }

    /// A hash of the scene's structure, to be taken from a run's first keyframe. A stored keyframe is
    /// used only by a run whose layout is the same.
    pub(super) fn layout(&self, graph: &Graph) -> u32 {
        let mut crc = Crc::new();
        crc.update(&[STATE_SHAPES]);
        for node in graph.linear_iter() {
            crc.update(node.name().as_bytes());
        }
        self.seal(crc.sum())
    }

    /// A hash of the states and the layout, which shows both damage and a run that does not fit.
    fn seal(&self, layout: u32) -> u32 {
        let mut crc = Crc::new();
        crc.update(&layout.to_le_bytes());
        for (node, state) in &self.states {
            crc.update(&node.index().to_le_bytes());
            crc.update(state);
        }
        crc.sum()
    }

    /// The bytes that a saved run keeps.
    pub fn store(&self, layout: u32) -> Result<Vec<u8>> {
        let room = Vec::with_capacity(self.bytes());
        postcard::to_extend(&(self.seal(layout), self), room)
            .ok()
            .context("the run cannot be stored")
    }

    /// Reads what `store` gave. It is `None` if the bytes are damaged or are for another layout.
    pub fn load(bytes: &[u8], layout: u32) -> Option<Self> {
        let (seal, keyframe): (u32, Self) = postcard::from_bytes(bytes).ok()?;
        if keyframe.seal(layout) != seal {
            return None;
        }
        Some(keyframe)
    }
}

type Save = dyn Fn(&Script) -> Option<Vec<u8>> + Send + Sync;
type Restore = dyn Fn(&mut Script, &[u8]) -> Option<()> + Send + Sync;

/// How to save and restore the state of one type of script. The registry holds one for each.
pub(super) struct StateAccess {
    script: TypeId,
    save: Box<Save>,
    restore: Box<Restore>,
}

impl StateAccess {
    pub(super) fn of_rule_script<T: RuleScript>() -> Self {
        Self {
            script: TypeId::of::<T>(),
            save: Box::new(|script| {
                // Saving from a copy spares every rule script a second, read-only accessor.
                let mut copy = script.cast::<T>()?.clone();
                postcard::to_extend(copy.state(), Vec::new()).ok()
            }),
            restore: Box::new(|script, bytes| {
                *script.cast_mut::<T>()?.state() = postcard::from_bytes(bytes).ok()?;
                Some(())
            }),
        }
    }

    fn of<'a>(registry: &'a Registry, script: &Script) -> Option<&'a Self> {
        let script_type = script.as_any_ref().type_id();
        registry
            .all::<Self>()
            .find(|access| access.script == script_type)
    }
}

/// For a script that changes in play but is no [`RuleScript`], such as a game's rules.
pub trait WithState<T> {
    /// Names the part of the script that changes in play, which snapshots then hold.
    fn state<S: Serialize + DeserializeOwned + 'static>(
        self,
        get: fn(&T) -> &S,
        get_mut: fn(&mut T) -> &mut S,
    ) -> Self;
}

impl<T: ScriptTrait> WithState<T> for NewScript<'_, T> {
    fn state<S: Serialize + DeserializeOwned + 'static>(
        self,
        get: fn(&T) -> &S,
        get_mut: fn(&mut T) -> &mut S,
    ) -> Self {
        self.0.add(StateAccess {
            script: TypeId::of::<T>(),
            save: Box::new(move |script| postcard::to_extend(get(script.cast()?), Vec::new()).ok()),
            restore: Box::new(move |script, bytes| {
                *get_mut(script.cast_mut()?) = postcard::from_bytes(bytes).ok()?;
                Some(())
            }),
        });
        self
    }
}

/// The state of every script that has one, in the order of the scene's nodes.
pub(super) fn save_states(
    registry: &Registry,
    graph: &Graph,
) -> Result<Vec<(Handle<Node>, Vec<u8>)>> {
    let mut states = Vec::new();
    for (handle, node) in graph.pair_iter() {
        for script in node.scripts() {
            let Some(access) = StateAccess::of(registry, script) else {
                continue;
            };
            let bytes =
                (access.save)(script).with_context(|| format!("cannot save {}", node.name()))?;
            states.push((handle, bytes));
        }
    }
    Ok(states)
}

/// Undoes `save_states`. The scene must have the scripts that the states were saved from.
pub(super) fn restore_states(
    registry: &Registry,
    graph: &mut Graph,
    states: &[(Handle<Node>, Vec<u8>)],
) -> Result<()> {
    let mut states = states.iter();
    for script in graph.linear_iter_mut().flat_map(|node| node.scripts_mut()) {
        if let Some(access) = StateAccess::of(registry, script)
            && let Some((_, bytes)) = states.next()
        {
            (access.restore)(script, bytes).context("a script's state does not read back")?;
        }
    }
    Ok(())
}

/// For `#[serde(with = "PlainColor")]`, since serde does not know the engine's colour.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Color")]
pub struct PlainColor {
    r: u8,
    g: u8,
    b: u8,
    a: u8,
}
