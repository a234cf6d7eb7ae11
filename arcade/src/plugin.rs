//! Makes the registry, and hands what it holds to the engine and the editor.

use std::collections::BTreeSet;

use fyrox::{
    core::dyntype::DynTypeConstructorDefinition,
    gui::constructor::WidgetConstructorContainer,
    plugin::{Plugin, PluginRegistrationContext, error::GameError},
};

use crate::{
    app,
    assets::{import, library::LoadSteps, registry::InterfaceType},
    audio,
    kit::{self, GameDefinition},
    migration,
    prelude::*,
    render,
    sim::{Ruleset, logic, seats},
    ui,
};

impl Registry {
    /// A registry of the arcade's own scripts, and those of these games.
    ///
    /// `P` is the project's plugin, whose `register` must call [`Registry::add_to_engine`].
    pub fn new<P: Plugin + Default>(games: &[GameDefinition]) -> Self {
        let mut registry = Self::default();
        seats::register(&mut registry);
        logic::register(&mut registry);
        audio::register(&mut registry);
        render::register(&mut registry);
        ui::register(&mut registry);
        kit::register(&mut registry);
        app::register(&mut registry);
        migration::register(&mut registry);
        for game in games {
            game.register(&mut registry);
        }
        registry.add(LoadSteps {
            add_plugin: |engine| engine.add_plugin(P::default()),
            migrate: migration::file,
        });
        registry
    }

    /// The games in the launcher, by the names that `--game` takes.
    pub fn games(&self) -> Vec<&'static str> {
        Ruleset::listed(self)
    }

    /// Teaches an engine, or the editor, every script, widget and importer.
    pub fn add_to_engine(&self, context: PluginRegistrationContext) -> GameResult {
        for script in self.scripts.iter().filter(|script| !script.is_hidden) {
            let name = match script.game {
                Some(game) => format!("{game}: {}", script.listed_as),
                None => script.listed_as.into(),
            };
            (script.add_to)(&context.serialization_context.script_constructors, &name);
        }
        self.add_interface_types(&context)?;
        import::install(context.resource_manager);
        add_widgets(context.widget_constructors);
        Ok(())
    }

    /// Teaches the editor's inspector every type that a script has as a field.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn add_to_inspector(
        &self,
        editors: &fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer,
    ) {
        for crate::assets::registry::PropertyEditor(add) in self.all() {
            add(editors);
        }
    }

    /// Adds the structs of links that `.ui` files keep as their user data.
    fn add_interface_types(&self, context: &PluginRegistrationContext) -> GameResult {
        // Several files may share a type, as every game's pause card does.
        let mut added = BTreeSet::new();
        for interface in self.all::<InterfaceType>() {
            if !added.insert(interface.name) {
                continue;
            }
            let definition = DynTypeConstructorDefinition {
                name: interface.name.into(),
                constructor: Box::new(interface.new_links),
                assembly_name: env!("CARGO_PKG_NAME"),
            };
            let id = (interface.new_links)().type_uuid();
            let constructors = context.dyn_type_constructors;
            constructors
                .add_custom(id, definition)
                .map_err(GameError::str)?;
        }
        Ok(())
    }
}

/// Adds the arcade's own widgets, `Label` and `Panel`.
pub fn add_widgets(constructors: &WidgetConstructorContainer) {
    constructors.add::<ui::Label>();
    constructors.add::<ui::Panel>();
}
