//! Snapshots: all that decides a run's future, at one tick.

use std::any::TypeId;

use flate2::Crc;
use serde::de::DeserializeOwned;

use crate::{assets::registry::NewScript, prelude::*};

/// A run at one tick, to go back to or to compare. It is no file format.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub(super) content: (&'static str, super::recipe::Recipe),
    pub(super) keyframe: Keyframe,
}

/// A snapshot without the content, so it is cheap to take, and fits only the run that it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Keyframe {
    pub tick: u64,
    pub(super) states: Vec<(Handle<Node>, Vec<u8>)>,
}

/// Raise it when a script's state changes shape. Saved runs then play their commands through again.
const STATE_SHAPES: u8 = 1;

impl Keyframe {
    pub fn bytes(&self) -> usize {
        self.states
            .iter()
            .map(|state| size_of_val(state) + state.1.capacity())
            .sum()
    }

    /// Tells apart all scenes and versions whose keyframes do not fit each other. Call it on a run's first.
    pub(super) fn layout(&self, graph: &Graph) -> u32 {
        let mut crc = Crc::new();
        crc.update(&[STATE_SHAPES]);
        graph
            .linear_iter()
            .for_each(|node| crc.update(node.name().as_bytes()));
        self.seal(crc.sum())
    }

    fn seal(&self, layout: u32) -> u32 {
        let mut crc = Crc::new();
        crc.update(&layout.to_le_bytes());
        for (node, state) in &self.states {
            crc.update(&node.index().to_le_bytes());
            crc.update(state);
        }
        crc.sum()
    }

    pub fn store(&self, layout: u32) -> Result<Vec<u8>> {
        let room = Vec::with_capacity(self.bytes());
        postcard::to_extend(&(self.seal(layout), self), room)
            .ok()
            .context("the run cannot be stored")
    }

    /// `None` unless it was stored, as it is, for this layout.
    pub fn load(bytes: &[u8], layout: u32) -> Option<Self> {
        let (seal, keyframe): (u32, Self) = postcard::from_bytes(bytes).ok()?;
        (keyframe.seal(layout) == seal).then_some(keyframe)
    }
}

type Save = dyn Fn(&Script) -> Option<Vec<u8>> + Send + Sync;
type Restore = dyn Fn(&mut Script, &[u8]) -> Option<()> + Send + Sync;

struct StateAccess {
    script: TypeId,
    save: Box<Save>,
    restore: Box<Restore>,
}

pub trait WithState<T> {
    /// Names the part of a script that changes in play, which snapshots then hold.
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

fn access<'a>(registry: &'a Registry, script: &Script) -> Option<&'a StateAccess> {
    registry
        .all::<StateAccess>()
        .find(|access| access.script == script.as_any_ref().type_id())
}

pub(super) fn save_states(
    registry: &Registry,
    graph: &Graph,
) -> Result<Vec<(Handle<Node>, Vec<u8>)>> {
    let scripts = graph
        .pair_iter()
        .flat_map(|(handle, node)| node.scripts().map(move |script| (handle, script)));
    let saved =
        scripts.filter_map(|(node, script)| Some((node, (access(registry, script)?.save)(script))));
    saved
        .map(|(node, bytes)| {
            Ok((
                node,
                bytes.with_context(|| format!("cannot save {}", graph[node].name()))?,
            ))
        })
        .collect()
}

/// The scene must have the scripts that the states were saved from.
pub(super) fn restore_states(
    registry: &Registry,
    graph: &mut Graph,
    states: &[(Handle<Node>, Vec<u8>)],
) -> Result<()> {
    let scripts = graph.linear_iter_mut().flat_map(|node| node.scripts_mut());
    for ((access, script), (_, bytes)) in scripts
        .filter_map(|script| Some((access(registry, script)?, script)))
        .zip(states)
    {
        (access.restore)(script, bytes).context("a script's state does not read back")?;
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
