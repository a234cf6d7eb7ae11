//! The list of our scripts and field types, and the part that each script plays.

use std::{any::TypeId, fmt::Debug, str::FromStr, sync::LazyLock};

#[cfg(not(target_arch = "wasm32"))]
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::{
    gui::inspector::editors::{collection::CollectionItem, enumeration::InspectableEnum},
    script::{Script, constructor::ScriptConstructorContainer},
};
use strum::VariantNames;

use crate::{prelude::*, render::Drawn, run::Rules, shell::Show};

/// Views a script as one of our traits, if it is the type that this was made for.
type Cast<T> = for<'a> fn(&'a Script) -> Option<&'a T>;
type CastMut<T> = for<'a> fn(&'a mut Script) -> Option<&'a mut T>;
/// A registered script's name, and what adds it to the engine.
type Constructor = (&'static str, fn(&ScriptConstructorContainer, &str));

pub struct Choice {
    pub type_id: TypeId,
    pub names: &'static [&'static str],
    pub parse: fn(&str) -> Option<Box<dyn Reflect>>,
}

#[derive(Default)]
pub struct Types {
    scripts: Vec<Constructor>,
    rules: Vec<(Cast<dyn Rules>, CastMut<dyn Rules>)>,
    pub rules_ids: Vec<Uuid>,
    shows: Vec<CastMut<dyn Show>>,
    drawn: Vec<Cast<dyn Drawn>>,
    checked: Vec<Cast<dyn Checked>>,
    pub blank_items: Vec<fn() -> Box<dyn Reflect>>,
    pub choices: Vec<Choice>,
    #[cfg(not(target_arch = "wasm32"))]
    pub editors: Vec<fn(&PropertyEditorDefinitionContainer)>,
}

pub static TYPES: LazyLock<Types> = LazyLock::new(|| {
    let mut types = Types::default();
    crate::register(&mut types);
    types
});

/// Registration.
impl Types {
    /// Every script goes through here; `name` is what the editor's script list shows.
    pub fn script<T: ScriptTrait + TypeUuidProvider + Default>(&mut self, name: &'static str) -> &mut Self {
        self.scripts.push((name, |container, name| {
            container.add::<T>(name);
        }));
        self
    }

    pub fn rules<T: ScriptTrait + TypeUuidProvider + Rules>(&mut self) -> &mut Self {
        self.rules_ids.push(T::type_uuid());
        self.rules.push((|script| Some(script.cast::<T>()?), |script| Some(script.cast_mut::<T>()?)));
        self
    }

    pub fn show<T: ScriptTrait + Show>(&mut self) -> &mut Self {
        self.shows.push(|script| Some(script.cast_mut::<T>()?));
        self
    }

    pub fn drawn<T: ScriptTrait + Drawn>(&mut self) -> &mut Self {
        self.drawn.push(|script| Some(script.cast::<T>()?));
        self
    }

    pub fn checked<T: ScriptTrait + Checked>(&mut self) -> &mut Self {
        self.checked.push(|script| Some(script.cast::<T>()?));
        self
    }

    /// A struct of fields that the inspector shows under one heading.
    #[cfg_attr(target_arch = "wasm32", expect(clippy::extra_unused_type_parameters))]
    pub fn group<T: Reflect>(&mut self) -> &mut Self {
        #[cfg(not(target_arch = "wasm32"))]
        self.editors.push(|editors| editors.register_inheritable_inspectable::<T>());
        self
    }

    /// A struct that scripts keep a list of.
    pub fn list<T: CollectionItem>(&mut self) -> &mut Self {
        self.blank_items.push(|| Box::new(T::default()));
        #[cfg(not(target_arch = "wasm32"))]
        self.editors.push(|editors| editors.register_inheritable_vec_collection::<T>());
        self.group::<T>()
    }

    /// An enum without data, which the inspector shows as a drop-down list.
    pub fn choice<T>(&mut self) -> &mut Self
    where
        T: InspectableEnum + VariantNames + AsRef<str> + FromStr<Err: Debug>,
    {
        self.choices.push(Choice {
            type_id: TypeId::of::<T>(),
            names: T::VARIANTS,
            parse: |name| Some(Box::new(name.parse::<T>().ok()?)),
        });
        #[cfg(not(target_arch = "wasm32"))]
        self.editors.push(|editors| editors.register_inheritable_enum::<T, _>());
        self
    }
}

/// Look-up.
impl Types {
    pub fn add_constructors(&self, container: &ScriptConstructorContainer) {
        for (name, add) in &self.scripts {
            add(container, name);
        }
    }

    pub fn as_rules<'a>(&self, script: &'a Script) -> Option<&'a (dyn Rules + 'static)> {
        self.rules.iter().find_map(|(cast, _)| cast(script))
    }

    pub fn as_rules_mut<'a>(&self, script: &'a mut Script) -> Option<&'a mut (dyn Rules + 'static)> {
        let (_, cast) = self.rules.iter().find(|(cast, _)| cast(script).is_some())?;
        cast(script)
    }

    pub fn as_show<'a>(&self, script: &'a mut Script) -> Option<&'a mut (dyn Show + 'static)> {
        let cast = self.shows.iter().find(|cast| cast(script).is_some())?;
        cast(script)
    }

    pub fn as_drawn<'a>(&self, script: &'a Script) -> Option<&'a (dyn Drawn + 'static)> {
        self.drawn.iter().find_map(|cast| cast(script))
    }

    pub fn as_checked<'a>(&self, script: &'a Script) -> Option<&'a (dyn Checked + 'static)> {
        self.checked.iter().find_map(|cast| cast(script))
    }
}
