//! Snapshots: all that decides a run's future, at one tick.
//!
//! A script that changes in play keeps all such change in one field, its state, and names that field
//! as it is registered. To take a snapshot, each of those states is written to bytes, in the order of
//! the scene's nodes. To go back to it, they are read into the same scripts again.
//!
//! A replay's timeline keeps snapshots to seek by, a saved run stores its last one, and someone who joins over
//! a network is sent one. A rollback needs no bytes: it clones each state from one run into another.

use std::any::TypeId;

use flate2::Crc;
use serde::de::DeserializeOwned;

use super::{RuleScript, Run};
use crate::{assets::registry::NewScript, prelude::*};

/// Raise this when a script's state changes shape. The snapshots that saved runs have stored are then
/// ignored, and those runs are played through from their commands instead.
const STATE_SHAPES: u8 = 5;

/// The state of one script. Saved runs store the fields in this order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ScriptState {
    pub node: Handle<Node>,
    bytes: Vec<u8>,
}

/// A run at one tick, to go back to or to compare. [`Run::snapshot`] takes one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) tick: u64,
    pub(super) states: Vec<ScriptState>,
    /// The fingerprint of its run's recipe. A saved run has the recipe itself, so this is not stored.
    #[serde(skip)]
    pub(super) fingerprint: u32,
}

impl Snapshot {
    /// How much memory it takes, in bytes.
    pub(crate) fn bytes(&self) -> usize {
        let size_of_state = |state: &ScriptState| size_of_val(state) + state.bytes.capacity();
        self.states.iter().map(size_of_state).sum()
    }

    /// Frees the spare memory of one that will be kept for long.
    pub(super) fn shrink_to_fit(&mut self) {
        for state in &mut self.states {
            state.bytes.shrink_to_fit();
        }
    }

    /// The bytes of each script's state, for a test to damage.
    #[cfg(feature = "testing")]
    #[doc(hidden)]
    pub fn states_mut(&mut self) -> impl Iterator<Item = &mut Vec<u8>> {
        self.states.iter_mut().map(|state| &mut state.bytes)
    }

    /// The bytes that a saved run keeps. `run` is the one that it was taken from.
    pub fn store(&self, run: &Run) -> Result<Vec<u8>> {
        let seal = seal(&self.states, run.structure_hash);
        let room = Vec::with_capacity(self.bytes());
        let bytes = postcard::to_extend(&(seal, self), room);
        bytes.ok().context("the run cannot be stored")
    }

    /// Reads the snapshot of a saved run. It is `None` if the bytes are damaged, or do not fit this run.
    pub fn load(bytes: &[u8], run: &Run) -> Option<Self> {
        let (stored_seal, mut snapshot): (u32, Self) = postcard::from_bytes(bytes).ok()?;
        if stored_seal != seal(&snapshot.states, run.structure_hash) {
            return None;
        }
        snapshot.fingerprint = run.fingerprint();
        Some(snapshot)
    }
}

/// A hash of a scene's structure and first states, to be taken as a run starts. A stored snapshot is
/// used only by a run whose hash is the same.
pub(super) fn structure_hash(registry: &Registry, graph: &Graph) -> Result<u32> {
    let mut crc = Crc::new();
    crc.update(&[STATE_SHAPES]);
    for node in graph.linear_iter() {
        crc.update(node.name().as_bytes());
    }
    Ok(seal(&save_states(registry, graph)?, crc.sum()))
}

/// A hash of the states and the scene's structure, which shows both damage and a run that does not fit.
pub(super) fn seal(states: &[ScriptState], structure_hash: u32) -> u32 {
    let mut crc = Crc::new();
    crc.update(&structure_hash.to_le_bytes());
    for state in states {
        crc.update(&state.node.index().to_le_bytes());
        crc.update(&state.bytes);
    }
    crc.sum()
}

type Save = dyn Fn(&Script) -> Option<Vec<u8>> + Send + Sync;
type Restore = dyn Fn(&mut Script, &[u8]) -> Option<()> + Send + Sync;
type CopyState = dyn Fn(&mut Script, &Script) -> Option<()> + Send + Sync;

/// How to save, restore and copy the state of one type of script. The registry holds one for each.
pub(super) struct StateAccess {
    script: TypeId,
    save: Box<Save>,
    restore: Box<Restore>,
    copy: Box<CopyState>,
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
            copy: Box::new(|script, source| {
                let mut copy = source.cast::<T>()?.clone();
                std::mem::swap(script.cast_mut::<T>()?.state(), copy.state());
                Some(())
            }),
        }
    }

    /// `fits` says whether the script can take a state that has been read from bytes.
    pub(super) fn of_field<T: ScriptTrait, S: Clone + Serialize + DeserializeOwned + 'static>(
        get: fn(&T) -> &S,
        get_mut: fn(&mut T) -> &mut S,
        fits: fn(&T, &S) -> bool,
    ) -> Self {
        Self {
            script: TypeId::of::<T>(),
            save: Box::new(move |script| postcard::to_extend(get(script.cast()?), Vec::new()).ok()),
            restore: Box::new(move |script, bytes| {
                let script = script.cast_mut()?;
                let state = postcard::from_bytes(bytes).ok()?;
                if !fits(script, &state) {
                    return None;
                }
                *get_mut(script) = state;
                Some(())
            }),
            copy: Box::new(move |script, source| {
                get_mut(script.cast_mut()?).clone_from(get(source.cast()?));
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

/// Where in a run's scene one script that has a state is.
#[derive(Clone, Copy)]
pub(super) struct StateSlot {
    pub node: Handle<Node>,
    /// Its place among the node's scripts.
    index: usize,
    access: &'static StateAccess,
}

impl StateSlot {
    pub(super) fn find_all(registry: &'static Registry, graph: &Graph) -> Vec<Self> {
        let mut slots = Vec::new();
        for (handle, node) in graph.pair_iter() {
            for index in 0..node.script_count() {
                if let Some(script) = node.script(index)
                    && let Some(access) = StateAccess::of(registry, script)
                {
                    slots.push(Self {
                        node: handle,
                        index,
                        access,
                    });
                }
            }
        }
        slots
    }

    /// Gives its script the state of the one at `source`, which is in another run's scene.
    pub(super) fn copy(&self, graph: &mut Graph, source: &Self, source_graph: &Graph) {
        if let Ok(node) = graph.try_get_node_mut(self.node)
            && let Some(script) = node.script_mut(self.index)
            && let Ok(source_node) = source_graph.try_get_node(source.node)
            && let Some(source_script) = source_node.script(source.index)
        {
            (self.access.copy)(script, source_script);
        }
    }
}

/// For a script that changes in play but is no [`RuleScript`], such as a game's rules.
pub trait WithState<T> {
    /// Names the part of the script that changes in play, which snapshots then hold.
    fn state<S: Clone + Serialize + DeserializeOwned + 'static>(
        self,
        get: fn(&T) -> &S,
        get_mut: fn(&mut T) -> &mut S,
    ) -> Self;
}

impl<T: ScriptTrait> WithState<T> for NewScript<'_, T> {
    fn state<S: Clone + Serialize + DeserializeOwned + 'static>(
        self,
        get: fn(&T) -> &S,
        get_mut: fn(&mut T) -> &mut S,
    ) -> Self {
        self.0.add(StateAccess::of_field(get, get_mut, |_, _| true));
        self
    }
}

/// The state of every script that has one, in the order of the scene's nodes.
pub(super) fn save_states(registry: &Registry, graph: &Graph) -> Result<Vec<ScriptState>> {
    let mut states = Vec::new();
    for (handle, node) in graph.pair_iter() {
        for script in node.scripts() {
            let Some(access) = StateAccess::of(registry, script) else {
                continue;
            };
            let bytes =
                (access.save)(script).with_context(|| format!("cannot save {}", node.name()))?;
            states.push(ScriptState {
                node: handle,
                bytes,
            });
        }
    }
    Ok(states)
}

/// Undoes `save_states`. The scene must have the scripts that the states were saved from.
pub(super) fn restore_states(
    registry: &Registry,
    graph: &mut Graph,
    states: &[ScriptState],
) -> Result<()> {
    let mut states = states.iter();
    for script in graph.linear_iter_mut().flat_map(|node| node.scripts_mut()) {
        if let Some(access) = StateAccess::of(registry, script)
            && let Some(state) = states.next()
        {
            (access.restore)(script, &state.bytes)
                .context("a script's state does not read back")?;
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
