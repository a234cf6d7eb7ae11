//! Has a link to a file show the file's name, which the start of its path would crowd out. The path is
//! its tooltip.
//!
//! A model that is selected in the Asset Browser has nothing to edit, and says what to do with it instead.

use std::any::TypeId;

use arcade::view::*;
use fyrox::{
    engine::ApplicationLoopController,
    graph::NodeMapping,
    gui::{
        inspector::{InspectorError, PropertyChanged, editors::*},
        message::UiMessage,
        text::{Text, TextMessage},
        utils::make_simple_tooltip,
        widget::WidgetMessage,
    },
    resource::model::Model,
};
use fyroxed_base::{
    Editor,
    plugin::EditorPlugin,
    plugins::inspector::{
        InspectorPlugin,
        editors::{resource::ResourceField, texture::TextureEditor},
    },
};

use crate::widgets;

#[derive(Default)]
pub struct FileNames {
    /// Whether the Inspector may have changed since its links were last seen to.
    is_due: bool,
}

impl EditorPlugin for FileNames {
    fn on_start(&mut self, editor: &mut Editor) {
        let editors = &editor.property_editors;
        editors.insert(Hint(TypeId::of::<NodeMapping>(), "This is a model."));
        editors.insert(Hint(
            TypeId::of::<Scene>(),
            "Drag it from the Asset Browser into a level or a prefab.",
        ));
    }

    fn on_sync_to_model(&mut self, _: &mut Editor) {
        self.is_due = true;
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some(plugin) = editor.plugins.try_get::<InspectorPlugin>() else {
            return;
        };
        if !std::mem::take(&mut self.is_due) {
            return;
        }

        let ui = editor.engine.user_interfaces.first_mut();
        let mut paths = Vec::new();
        for (handle, widget) in ui.traverse_iter(plugin.inspector) {
            let is_link = widget.cast::<ResourceField<Model>>().is_some()
                || widget.cast::<TextureEditor>().is_some();
            if is_link && let Some((label, text)) = widgets::find::<Text>(handle, ui) {
                paths.push((label, text.text()));
            }
        }
        for (label, path) in paths {
            if let Some((_, name)) = path.rsplit_once(['/', '\\']) {
                ui.send(label, TextMessage::Text(name.into()));
                let tooltip = make_simple_tooltip(&mut ui.build_ctx(), &path);
                ui.send(label, WidgetMessage::Tooltip(Some(tooltip)));
            }
        }
    }
}

/// Shows these words in place of a type of field for which the editor has no widgets. A model has two such.
#[derive(Debug)]
struct Hint(TypeId, &'static str);

impl PropertyEditorDefinition for Hint {
    fn value_type_id(&self) -> TypeId {
        self.0
    }

    fn create_instance(
        &self,
        context: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let editor = widgets::paragraph(self.1, context.build_context).to_base();
        Ok(PropertyEditorInstance::Custom {
            container: editor,
            editor,
        })
    }

    fn create_message(
        &self,
        _: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        Ok(None)
    }

    fn translate_message(&self, _: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        None
    }
}
