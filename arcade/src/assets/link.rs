//! Fields that a designer points at a node, a prefab or some widgets. Nothing is found by name.

use std::{
    any::Any,
    fmt::{self, Debug},
    marker::PhantomData,
    ops::{Deref, DerefMut},
};

use super::{
    catalog::short_id,
    nodes::Nodes,
    prefabs::{pool, read_root},
};
use crate::engine::*;

/// A node with script `T`. It must be set, unless the field has `#[reflect(tag = "optional")]`.
pub type Link<T> = Tunable<Typed<Handle<Node>, T>>;
/// A prefab with script `T` on its root.
pub type Prefab<T> = Tunable<Typed<Option<ModelResource>, T>>;
/// Widgets that play one part, such as the health bars of the wide and the narrow layout. There may
/// be none, unless the field has `#[reflect(tag = "required")]`.
pub type Widgets = Vec<Handle<UiNode>>;

/// What a [`Link`] or a [`Prefab`] holds. Their methods are listed here.
///
/// Files and the inspector see a plain `V`. The compiler and `check` also see the script `T`.
#[derive(Clone, Default)]
pub struct Typed<V, T>(
    /// The node or the prefab.
    pub V,
    PhantomData<fn() -> T>,
);

impl<T: ScriptTrait> Typed<Handle<Node>, T> {
    /// The linked node.
    pub fn node(&self) -> Handle<Node> {
        self.0
    }

    /// The linked node's script, unless the link is unset or broken.
    pub fn get<'a>(&self, graph: &'a Graph) -> Option<&'a T> {
        graph.script(self.0)
    }

    /// The same script, to change.
    pub fn get_mut<'a>(&self, graph: &'a mut Graph) -> Option<&'a mut T> {
        graph.script_mut(self.0)
    }

    /// Changes the linked script, if there is one.
    pub fn change(&self, graph: &mut Graph, change: impl FnOnce(&mut T)) {
        graph.change(self.0, change);
    }
}

impl<T> Typed<Option<ModelResource>, T> {
    /// What saves, replays and URLs know this content by. It comes from the file's `.meta`, so no
    /// rewording or renaming changes it. It is empty if no prefab is linked, or that is in no file.
    pub fn id(&self) -> String {
        match self.0.as_ref().map(|prefab| prefab.resource_uuid()) {
            Some(id) if !id.is_nil() => short_id(id),
            _ => String::new(),
        }
    }

    /// Makes `count` switched-off instances, for rules to hand out and take back.
    pub fn pool(&self, count: u32, scene: &mut Scene) -> Vec<Handle<Node>> {
        pool(&self.0, count as usize, scene)
    }

    /// A copy of the script on the prefab's root.
    pub fn script(&self) -> Option<T>
    where
        T: ScriptTrait + Clone,
    {
        read_root(self.0.as_ref()?, |root| root.try_get_script().cloned())?
    }
}

impl<V: Reflect, T> Typed<V, T> {
    /// What `delegate_reflect!` asks of a wrapper.
    fn into_any(self) -> Box<dyn Any> {
        Box::new(self.0)
    }
}

impl<V: Reflect + Clone, T: Clone + 'static> Reflect for Typed<V, T> {
    fyrox::core::delegate_reflect!();
}

impl<V: Visit, T> Visit for Typed<V, T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.0.visit(name, visitor)
    }
}

impl<V, T> Deref for Typed<V, T> {
    type Target = V;

    fn deref(&self) -> &V {
        &self.0
    }
}

impl<V, T> DerefMut for Typed<V, T> {
    fn deref_mut(&mut self) -> &mut V {
        &mut self.0
    }
}

impl<V: PartialEq, T> PartialEq for Typed<V, T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<V: Debug, T> Debug for Typed<V, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
