//! Shows some structs as bare rows, with no heading and no deeper indent.
//!
//! The editor indents each struct and list inside another, until the name of an action's field has no room left.

use std::{any::TypeId, fmt::Debug};

use arcade::view::{
    logic::{Action, Prize},
    *,
};
use fyrox::{
    gui::{
        BuildContext, Thickness,
        border::BorderBuilder,
        expander::ExpanderBuilder,
        inspector::{
            InspectorBuilder, InspectorContext, InspectorContextArgs, InspectorError,
            PropertyChanged,
            editors::{inspectable::InspectablePropertyEditorDefinition, *},
        },
        message::UiMessage,
        stack_panel::StackPanelBuilder,
        style::{Style, resource::StyleResourceExt},
        text::TextBuilder,
        widget::WidgetBuilder,
    },
    scene::{
        base::{Base, ScriptRecord},
        transform::Transform,
    },
};

/// The width of the column of names, in pixels.
pub const NAME_WIDTH: f32 = 160.0;

pub fn register(editors: &PropertyEditorDefinitionContainer) {
    let node = &["name", "enabled", "local_transform", "scripts"];
    editors.insert(Rows::<Base>::new(Layout::First(node, "More")));
    let place = &["local_position", "local_rotation", "local_scale"];
    editors.insert(Rows::<Transform>::new(Layout::First(place, "Pivots")));
    editors.insert(Rows::<ScriptRecord>::new(Layout::Boxed));
    editors.insert(Rows::<Action>::new(Layout::Numbered));
    editors.insert(Rows::<Prize>::new(Layout::Boxed));
    register_lists_of_prefabs(editors);
}

fn register_lists_of_prefabs(editors: &PropertyEditorDefinitionContainer) {
    use game::{
        crowd_dash::rules::{heart::Heart, person::Person},
        rat_rumble::rules::enemy::Enemy,
        survivors::rules::content::{
            boss::Boss, enemy_kind::EnemyKind, hero::Hero, passive::Passive, weapon::Weapon,
        },
    };

    editors.insert(Rows::<Weighted<Enemy>>::new(Layout::Boxed));
    editors.insert(Rows::<Weighted<Heart>>::new(Layout::Boxed));
    editors.insert(Rows::<Weighted<Person>>::new(Layout::Boxed));
    editors.insert(Rows::<Weighted<EnemyKind>>::new(Layout::Boxed));
    editors.insert(Rows::<Listed<Weapon>>::new(Layout::Boxed));
    editors.insert(Rows::<Listed<Passive>>::new(Layout::Boxed));
    editors.insert(Rows::<Listed<Hero>>::new(Layout::Boxed));
    editors.insert(Rows::<Listed<Boss>>::new(Layout::Boxed));
}

#[derive(Debug)]
enum Layout {
    /// These fields come first. The rest are folded away, under this heading.
    First(&'static [&'static str], &'static str),
    /// A frame goes round the fields, to part them from the next item of their list.
    Boxed,
    /// The same, under the item's place in its list, by which the Check panel names it.
    Numbered,
}

#[derive(Debug)]
struct Rows<T: Reflect> {
    layout: Layout,
    /// The editor's own definition, which keeps the rows up to date and hears of their changes.
    stock: InspectablePropertyEditorDefinition<T>,
}

impl<T: Reflect> Rows<T> {
    fn new(layout: Layout) -> Self {
        let stock = InspectablePropertyEditorDefinition::new();
        Self { layout, stock }
    }
}

impl<T: Reflect> PropertyEditorDefinition for Rows<T> {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn create_instance(
        &self,
        context: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let widgets = context.build_context;
        let rows = InspectorContext::from_object(InspectorContextArgs {
            object: context.property_info.cast_value::<T>()?,
            ctx: widgets,
            definition_container: context.definition_container,
            environment: context.environment,
            layer_index: 0,
            generate_property_string_values: context.generate_property_string_values,
            filter: context.filter,
            name_column_width: NAME_WIDTH,
            base_path: context.base_path,
            has_parent_object: context.has_parent_object,
        });
        if let Layout::First(names, heading) = self.layout {
            put_first(names, heading, &rows, widgets);
        }

        let editor = InspectorBuilder::new(WidgetBuilder::new())
            .with_context(rows)
            .build(widgets)
            .to_base();
        let container = match self.layout {
            Layout::First(..) => editor,
            Layout::Boxed => framed(editor, widgets),
            Layout::Numbered => {
                let place = context.property_info.display_name;
                framed(headed(place, editor, widgets), widgets)
            }
        };
        Ok(PropertyEditorInstance::Custom { container, editor })
    }

    fn create_message(
        &self,
        context: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        self.stock.create_message(PropertyEditorMessageContext {
            layer_index: 0,
            ..context
        })
    }

    fn translate_message(
        &self,
        context: PropertyEditorTranslationContext,
    ) -> Option<PropertyChanged> {
        self.stock.translate_message(context)
    }
}

fn put_first(names: &[&str], heading: &str, rows: &InspectorContext, widgets: &mut BuildContext) {
    let rest = StackPanelBuilder::new(WidgetBuilder::new()).build(widgets);
    for row in widgets[rows.stack_panel].children().to_vec() {
        widgets.link(row, rest);
    }
    for name in names {
        if let Some(entry) = rows.find_property_editor(name) {
            widgets.link(entry.property_container, rows.stack_panel);
        }
    }

    let heading = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(2.0)))
        .with_text(heading)
        .build(widgets);
    let fold = ExpanderBuilder::new(WidgetBuilder::new())
        .with_header(heading)
        .with_content(rest)
        .with_expanded(false)
        .build(widgets);
    widgets.link(fold, rows.stack_panel);
}

fn headed(heading: &str, content: Handle<UiNode>, widgets: &mut BuildContext) -> Handle<UiNode> {
    let heading = TextBuilder::new(WidgetBuilder::new())
        .with_text(heading)
        .build(widgets);
    StackPanelBuilder::new(WidgetBuilder::new().with_child(heading).with_child(content))
        .build(widgets)
        .to_base()
}

/// Puts a widget in a frame.
pub fn framed(content: Handle<UiNode>, widgets: &mut BuildContext) -> Handle<UiNode> {
    widgets[content].set_margin(Thickness::uniform(2.0));
    let frame = WidgetBuilder::new()
        .with_margin(Thickness::top_bottom(2.0))
        .with_background(widgets.style.property(Style::BRUSH_PRIMARY))
        .with_foreground(widgets.style.property(Style::BRUSH_LIGHTER))
        .with_child(content);
    BorderBuilder::new(frame)
        .with_corner_radius(4.0.into())
        .with_pad_by_corner_radius(false)
        .build(widgets)
        .to_base()
}
