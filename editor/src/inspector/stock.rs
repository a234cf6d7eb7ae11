//! Wraps some of the editor's own definitions, to change a little of what each does.

use std::any::TypeId;

use arcade::view::{logic::Condition, *};
use fyrox::gui::{
    inspector::{Inspector, InspectorError, PropertyChanged, editors::*},
    message::UiMessage,
};

use super::{links::Hint, rows, typing, unassign};

pub fn register(editors: &PropertyEditorDefinitionContainer) {
    wrap::<Handle<Node>>(Change::Link, editors);
    wrap::<Option<ModelResource>>(Change::Prefab, editors);
    wrap::<Color>(Change::Color, editors);
    wrap::<Condition>(Change::Condition, editors);
    wrap::<Option<Script>>(Change::Script, editors);
}

fn wrap<T: 'static>(change: Change, editors: &PropertyEditorDefinitionContainer) {
    let entry = editors.definitions_mut().remove(&TypeId::of::<T>());
    if let Some(entry) = entry {
        let stock = entry.property_editor;
        editors.insert(Wrapped { change, stock });
    }
}

#[derive(Debug, PartialEq)]
enum Change {
    /// The widget keeps what its field's tooltip says, for `links.rs` to read.
    Link,
    /// It has a button that empties it.
    Prefab,
    /// The swatch has a box in which its colour can be typed, copied and pasted.
    Color,
    /// It is framed, as an action is, and is called "If".
    Condition,
    /// While it stays the same kind of script, only its fields are refreshed. The editor would also
    /// make the whole list of scripts anew, at each change to the scene.
    Script,
}

#[derive(Debug)]
struct Wrapped {
    change: Change,
    stock: Box<dyn PropertyEditorDefinition>,
}

impl PropertyEditorDefinition for Wrapped {
    fn value_type_id(&self) -> TypeId {
        self.stock.value_type_id()
    }

    fn create_instance(
        &self,
        context: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let field = context.property_info;
        let mut metadata = FieldMetadata { ..*field.metadata };
        let mut layer_index = context.layer_index;
        if self.change == Change::Condition {
            metadata.display_name = "If";
            layer_index = 0;
        }

        let widgets = context.build_context;
        let mut instance = self.stock.create_instance(PropertyEditorBuildContext {
            build_context: widgets,
            property_info: &FieldRef {
                metadata: &metadata,
                value: field.value,
            },
            layer_index,
            ..context
        })?;

        match (&self.change, &mut instance) {
            (Change::Link, PropertyEditorInstance::Simple { editor }) => {
                Hint::of(&metadata).attach(&mut widgets[*editor]);
            }
            (Change::Prefab, PropertyEditorInstance::Simple { editor }) => {
                unassign::add_button(*editor, widgets);
            }
            (Change::Color, PropertyEditorInstance::Simple { editor }) => {
                typing::add_color_box(*editor, *field.cast_value()?, widgets);
            }
            (Change::Condition, PropertyEditorInstance::Custom { container, .. }) => {
                *container = rows::framed(*container, widgets);
            }
            _ => {}
        }
        Ok(instance)
    }

    fn create_message(
        &self,
        mut context: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        match self.change {
            Change::Script if refresh_script(&mut context) => return Ok(None),
            Change::Color => {
                let color = *context.property_info.cast_value()?;
                typing::show_color(context.instance, color, context.ui);
            }
            Change::Condition => context.layer_index = 0,
            _ => {}
        }
        self.stock.create_message(context)
    }

    fn translate_message(
        &self,
        context: PropertyEditorTranslationContext,
    ) -> Option<PropertyChanged> {
        self.stock.translate_message(context)
    }
}

/// Says whether the rows that are there fit the script, and so have been refreshed.
fn refresh_script(context: &mut PropertyEditorMessageContext) -> bool {
    let Ok(Some(script)) = context.property_info.cast_value::<Option<Script>>() else {
        return false;
    };
    let mut widgets = context.ui.traverse_iter(context.instance);
    let inspector = widgets.find_map(|(_, widget)| widget.cast::<Inspector>());
    let Some(rows) = inspector.map(|inspector| inspector.context.clone()) else {
        return false;
    };
    drop(widgets);

    let has_texts = context.generate_property_string_values;
    let filter = context.filter.clone();
    let result = rows.sync(script, context.ui, 0, has_texts, filter, String::new());
    result.is_ok()
}
