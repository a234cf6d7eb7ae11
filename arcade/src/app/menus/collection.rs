//! The collection page: what the player has found in a game, and hints at the rest.

use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "9ff5e434-0629-430f-b567-4e6a53b34d76")]
#[visit(optional)]
pub struct CollectionLinks {
    layout: Layout,
    /// Repeated for each thing, of which {found} of {total} are found. Give it the action Inspect.
    #[reflect(tag = "required")]
    tile: Widgets,
    /// In a tile: the Image that takes the thing's picture, once it is found.
    icon: Widgets,
    /// In a tile: the Image that takes it until then.
    silhouette: Widgets,
    /// Shown if the tile with the focus is found, with its {heading}, {name} and {text}.
    details: Widgets,
    /// Shown if it is not, with its {heading} and {hint}.
    hint: Widgets,
    /// Takes its colour.
    accent: Widgets,
}

pub fn fill(screen: &mut Screen, exhibits: &[Exhibit], found: &[String]) {
    let links = screen.links::<CollectionLinks>();
    let found_count = exhibits.iter().filter(|it| it.is_open(found)).count();
    screen.set("found", found_count);
    screen.set("total", exhibits.len());

    screen.rows(&links.tile, exhibits.len());
    for (row, exhibit) in exhibits.iter().enumerate() {
        let is_found = exhibit.is_open(found);
        screen.show((&links.icon, row), is_found);
        screen.show((&links.silhouette, row), !is_found);
        screen.picture((&links.icon, row), &exhibit.icon);
        screen.picture((&links.silhouette, row), &exhibit.icon);
    }

    let row = screen.focused_row(Action::Inspect).unwrap_or(0);
    let Some(exhibit) = exhibits.get(row) else {
        return;
    };
    screen.show(&links.details, exhibit.is_open(found));
    screen.show(&links.hint, !exhibit.is_open(found));
    screen.paint(&links.accent, exhibit.color);
    screen.set("heading", &exhibit.heading);
    screen.set("name", &exhibit.name);
    screen.set("text", &exhibit.text);
    screen.set("hint", exhibit.hint.as_deref().unwrap_or_default());
}
