//! All that the layers above add to the engine: scripts, field types, and the roles that scripts play.
//!
//! `Registry::new` has each layer and each game fill it, once. A lower layer then finds what it needs here,
//! by type, so that none has to import one above it.
//!
//! A *role* is a trait of ours that some scripts implement, such as `Validate`. The engine knows a script only
//! as a `dyn ScriptTrait`, so the registry keeps a `Cast` for each script and each role that it plays.

use std::{
    any::{Any, TypeId},
    fmt::Debug,
    marker::PhantomData,
    str::FromStr,
};

use fyrox::{
    core::dyntype::DynType,
    fxhash::FxHashMap,
    gui::inspector::editors::{collection::CollectionItem, enumeration::InspectableEnum, *},
    script::constructor::ScriptConstructorContainer,
};

use super::link::{Link, Prefab};
use crate::engine::*;

/// Every kind of script and field that the engine, the editor and the checks must know of.
///
/// A game adds its own in the `register` function of its definition:
///
/// ```
/// use arcade::rules::*;
///
/// #[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
/// #[type_uuid(id = "3f0b6c52-7d1e-4a89-b5c4-92e8d1a07f36")]
/// struct Spinner {
///     /// How fast it turns, in degrees a second.
///     speed: Tunable<f32>,
/// }
///
/// impl ScriptTrait for Spinner {}
///
/// fn register(registry: &mut Registry) {
///     registry.script::<Spinner>("Spinner");
/// }
/// ```
#[derive(Default)]
pub struct Registry {
    /// Every kind of script, in the order that they were added.
    pub scripts: Vec<ScriptType>,
    /// The `Cast` for each pair of a role and a script that plays it.
    casts: FxHashMap<(TypeId, TypeId), Box<dyn Any + Send + Sync>>,
    /// The enums that fields can hold, by their types.
    pub(super) choices: FxHashMap<TypeId, EnumType>,
    entries: Vec<Box<dyn Any + Send + Sync>>,
}

/// One registered script.
pub struct ScriptType {
    /// What replays store it as.
    pub name: &'static str,
    /// What the editor's script list shows. It is the name, unless `listed_as` gave another.
    pub listed_as: &'static str,
    /// The id of its game, or `None` for a script that any game may use.
    pub game: Option<&'static str>,
    /// Whether its fields decide runs. Replays then store them under its name, which can never change.
    pub is_rule: bool,
    /// Whether only a run attaches it, so that designers never see it.
    pub is_hidden: bool,
    /// What scenes know it by.
    pub uuid: Uuid,
    /// Its type in Rust.
    pub type_id: TypeId,
    /// The types of the `Link` and `Prefab` fields that lead to it.
    pub link_ids: [TypeId; 2],
    /// Adds it to the engine's list, under this name.
    pub add_to: fn(&ScriptConstructorContainer, &str),
    /// Makes one with its default values.
    pub new: fn() -> Script,
    /// Adds a new one to a node.
    pub attach: fn(&mut Node),
}

/// A `.ui` file that the code fills in, with the type of the links that it keeps as its user data.
pub struct InterfaceType {
    /// The path of the file.
    pub path: String,
    /// What the editor lists the type of its links as.
    pub name: &'static str,
    /// Makes the links, with none set.
    pub new_links: fn() -> Box<dyn DynType>,
}

/// An enum that fields can hold.
pub struct EnumType {
    pub names: &'static [&'static str],
    pub name_of: fn(&dyn Any) -> Option<&str>,
    pub parse: fn(&str) -> Option<Box<dyn Reflect>>,
}

/// Makes a new item for the lists of one type.
pub struct BlankItem(pub fn() -> Box<dyn Reflect>);

/// Teaches the inspector a type of field. It is left out in a browser, where it would only add to the download.
#[cfg_attr(target_arch = "wasm32", expect(dead_code))]
pub struct PropertyEditor(pub fn(&PropertyEditorDefinitionContainer));

/// A trait that another layer calls scripts through. `script_role!` makes a trait one.
pub trait Role<T> {
    /// How to see a script of type `T` as this role.
    const CAST: Cast<Self>;
}

/// How to see one type of script as a role that it plays.
pub struct Cast<R: ?Sized> {
    /// Gives the script as the role, or `None` for a script of another type.
    pub to_ref: fn(&Script) -> Option<&R>,
    /// The same, to change it.
    pub to_mut: fn(&mut Script) -> Option<&mut R>,
}

impl<R: ?Sized> Clone for Cast<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: ?Sized> Copy for Cast<R> {}

/// Makes a trait a role, so that `NewScript::role` takes it and the registry can find the scripts that play it.
#[macro_export]
macro_rules! script_role {
    ($role:ident) => {
        impl<T: ScriptTrait + $role> $crate::rules::Role<T> for dyn $role {
            const CAST: $crate::rules::Cast<Self> = $crate::rules::Cast {
                to_ref: |script| Some(script.cast::<T>()?),
                to_mut: |script| Some(script.cast_mut::<T>()?),
            };
        }
    };
}
pub use script_role;

/// A script that has just been registered. Its methods tell the registry more about it.
pub struct NewScript<'a, T>(pub(crate) &'a mut Registry, PhantomData<T>);

impl<T: 'static> NewScript<'_, T> {
    /// Lets other layers call the script through this trait.
    pub fn role<R: ?Sized + Role<T> + 'static>(self) -> Self {
        let key = (TypeId::of::<R>(), TypeId::of::<T>());
        self.0.casts.insert(key, Box::new(R::CAST));
        self
    }

    /// Has the editor list the script under its name in Rust, where replays store it under another.
    pub fn listed_as(self, name: &'static str) -> Self {
        if let Some(script) = self.0.scripts.last_mut() {
            script.listed_as = name;
        }
        self
    }

    /// Has replays store the script's fields.
    pub(crate) fn deciding(self) -> Self {
        if let Some(script) = self.0.scripts.last_mut() {
            script.is_rule = true;
        }
        self
    }

    /// Keeps the script out of the editor and of `--set`.
    pub(crate) fn hidden(self) -> Self {
        if let Some(script) = self.0.scripts.last_mut() {
            script.is_hidden = true;
        }
        self
    }
}

impl Registry {
    /// Keeps a value of any type, for a lower layer to find by that type.
    pub fn add(&mut self, entry: impl Any + Send + Sync) -> &mut Self {
        self.entries.push(Box::new(entry));
        self
    }

    /// The entries of one type, in the order that they were added.
    pub fn all<T: Any>(&self) -> impl Iterator<Item = &T> + Clone {
        self.entries.iter().filter_map(|entry| entry.downcast_ref())
    }

    /// The entry of a type that there must be one of.
    pub fn one<T: Any>(&self) -> Result<&T> {
        let entry = self.all().next();
        entry.with_context(|| format!("{} is not registered", std::any::type_name::<T>()))
    }

    /// Adds a kind of script. `name` is what the editor's script list shows.
    pub fn script<T: ScriptTrait + TypeUuidProvider + Default + Clone>(
        &mut self,
        name: &'static str,
    ) -> NewScript<'_, T> {
        self.scripts.push(ScriptType {
            name,
            listed_as: name,
            game: None,
            is_rule: false,
            is_hidden: false,
            uuid: <T as TypeUuidProvider>::type_uuid(),
            type_id: TypeId::of::<T>(),
            link_ids: [TypeId::of::<Link<T>>(), TypeId::of::<Prefab<T>>()],
            add_to: |container, name| {
                container.add::<T>(name);
            },
            new: || Script::new(T::default()),
            attach: |node| node.add_script(T::default()),
        });
        #[cfg(not(target_arch = "wasm32"))]
        self.editor(super::link_editor::register::<Handle<Node>, T>)
            .editor(super::link_editor::register::<Option<ModelResource>, T>);
        NewScript(self, PhantomData)
    }

    /// A `.ui` file whose user data is a `T`. `name` is what the editor lists that type as.
    pub fn interface<T: DynType + Default>(&mut self, name: &'static str, path: &str) -> &mut Self {
        self.add(InterfaceType {
            path: path.into(),
            name,
            new_links: || Box::new(T::default()),
        })
    }

    /// A struct of fields that the inspector shows under one heading.
    pub fn group<T: Reflect>(&mut self) -> &mut Self {
        self.editor(|editors| editors.register_inheritable_inspectable::<T>())
    }

    /// A struct that scripts keep a list of.
    pub fn list<T: CollectionItem>(&mut self) -> &mut Self {
        self.list_of_choices::<T>().group::<T>()
    }

    /// An enum that scripts keep a list of. It must also be added as a `choice`.
    pub fn list_of_choices<T: CollectionItem>(&mut self) -> &mut Self {
        self.add(BlankItem(|| Box::new(T::default())));
        self.editor(|editors| editors.register_inheritable_vec_collection::<T>())
    }

    /// An enum, which the inspector shows as a drop-down list with the chosen variant's fields below it.
    pub fn choice<T: InspectableEnum + strum::VariantNames + AsRef<str> + FromStr<Err: Debug>>(
        &mut self,
    ) -> &mut Self {
        let parse = |name: &str| Some(Box::new(name.parse::<T>().ok()?) as _);
        let choice = EnumType {
            names: T::VARIANTS,
            name_of: |value| Some(value.downcast_ref::<T>()?.as_ref()),
            parse,
        };
        self.choices.insert(TypeId::of::<T>(), choice);
        self.editor(|editors| editors.register_inheritable_enum::<T, _>())
    }

    #[inline(always)]
    fn editor(&mut self, register: fn(&PropertyEditorDefinitionContainer)) -> &mut Self {
        // Inlining this check lets a browser's build drop the inspector's code.
        if cfg!(target_arch = "wasm32") {
            self
        } else {
            self.add(PropertyEditor(register))
        }
    }

    /// Whether a script's fields decide runs.
    pub fn is_rule(&self, script: &Script) -> bool {
        self.type_of(script).is_some_and(|known| known.is_rule)
    }

    /// Whether a script is one that only a run attaches.
    pub fn is_hidden(&self, script: &Script) -> bool {
        self.type_of(script).is_some_and(|known| known.is_hidden)
    }

    /// What is known of a script's type. `None` if it was never added.
    pub fn type_of(&self, script: &Script) -> Option<&ScriptType> {
        self.scripts
            .iter()
            .find(|known| known.type_id == script.as_any_ref().type_id())
    }

    /// How to see a script as the role `R`, if it plays that role.
    pub fn cast<R: ?Sized + 'static>(&self, script: &Script) -> Option<Cast<R>> {
        self.casts
            .get(&(TypeId::of::<R>(), script.as_any_ref().type_id()))?
            .downcast_ref()
            .copied()
    }

    /// Whether a type of script plays this role.
    pub fn has_role<R: ?Sized + 'static>(&self, script: &ScriptType) -> bool {
        self.casts
            .contains_key(&(TypeId::of::<R>(), script.type_id))
    }

    /// Those of a node's scripts that play a role.
    pub fn playing<'a, R: ?Sized + 'static>(&self, node: &'a Node) -> impl Iterator<Item = &'a R> {
        node.scripts()
            .filter_map(|script| (self.cast::<R>(script)?.to_ref)(script))
    }

    /// The scene's first script that plays a role.
    pub fn find<'a, R: ?Sized + 'static>(&self, graph: &'a Graph) -> Option<&'a R> {
        graph
            .linear_iter()
            .find_map(|node| self.playing(node).next())
    }
}
