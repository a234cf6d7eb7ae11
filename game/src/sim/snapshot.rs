//! Snapshots: all that decides a run's future, at one tick.

use std::any::TypeId;

use serde::de::DeserializeOwned;

use crate::{assets::registry::NewScript, prelude::*};

/// A run at one tick, to go back to or to compare. It is no file format.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub(super) tick: u64,
    pub(super) content: (&'static str, super::recipe::Recipe),
    pub(super) states: Vec<(Handle<Node>, Vec<u8>)>,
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
    registry.all::<StateAccess>().find(|access| access.script == script.as_any_ref().type_id())
}

pub(super) fn save_states(registry: &Registry, graph: &Graph) -> Result<Vec<(Handle<Node>, Vec<u8>)>> {
    let scripts =
        graph.pair_iter().flat_map(|(handle, node)| node.scripts().map(move |script| (handle, script)));
    let saved = scripts.filter_map(|(node, script)| Some((node, (access(registry, script)?.save)(script))));
    saved
        .map(|(node, bytes)| {
            Ok((node, bytes.with_context(|| format!("cannot save {}", graph[node].name()))?))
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
    for ((access, script), (_, bytes)) in
        scripts.filter_map(|script| Some((access(registry, script)?, script))).zip(states)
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
