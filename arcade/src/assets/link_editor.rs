//! Has the inspector edit a typed link with the editor's own picker of nodes or prefabs.

use std::any::TypeId;

use fyrox::gui::{
    inspector::{InspectorError, PropertyChanged, editors::*},
    message::UiMessage,
};

use super::link::Typed;
use crate::engine::*;

#[derive(Debug)]
struct LinkEditor {
    link: TypeId,
    /// The type inside the link, for which the editor has a picker.
    plain: TypeId,
    /// Gives the value inside a link.
    unwrap: fn(&dyn FieldValue) -> Option<&dyn FieldValue>,
}

pub fn register<V: Reflect + Clone + PartialEq, T: Clone + 'static>(
    editors: &PropertyEditorDefinitionContainer,
) {
    editors.insert(inherit::InheritablePropertyEditorDefinition::<Typed<V, T>>::new());
    editors.insert(LinkEditor {
        link: TypeId::of::<Typed<V, T>>(),
        plain: TypeId::of::<V>(),
        unwrap: |field| {
            let link: &Typed<V, T> = field.field_value_as_any_ref().downcast_ref()?;
            Some(&link.0)
        },
    });
}

impl LinkEditor {
    fn plain<'a, 'b>(&self, field: &FieldRef<'a, 'b>) -> FieldRef<'a, 'b> {
        FieldRef {
            metadata: field.metadata,
            value: (self.unwrap)(field.value).unwrap_or(field.value),
        }
    }
}

impl PropertyEditorDefinition for LinkEditor {
    fn value_type_id(&self) -> TypeId {
        self.link
    }

    fn create_instance(
        &self,
        context: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let editors = context.definition_container.clone();
        let property_info = &self.plain(context.property_info);
        let picker = &editors.definitions()[&self.plain].property_editor;
        picker.create_instance(PropertyEditorBuildContext {
            property_info,
            ..context
        })
    }

    fn create_message(
        &self,
        context: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let editors = context.definition_container.clone();
        let property_info = &self.plain(context.property_info);
        let picker = &editors.definitions()[&self.plain].property_editor;
        picker.create_message(PropertyEditorMessageContext {
            property_info,
            ..context
        })
    }

    fn translate_message(
        &self,
        context: PropertyEditorTranslationContext,
    ) -> Option<PropertyChanged> {
        let editors = context.definition_container.clone();
        let picker = &editors.definitions()[&self.plain].property_editor;
        picker.translate_message(context)
    }
}
