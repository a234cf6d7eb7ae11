//! Refuses a stored interface whose widgets are not one tree. The engine walks it as it loads the file, and
//! would panic at a handle that leads nowhere, or go round a circle until its stack overflows.

use std::collections::BTreeMap;

use fyrox::gui::constructor::WidgetConstructorContainer;

use super::stored::{Field, Stored};
use crate::{assets::UNKNOWN_KIND, engine::*};

/// The largest shipped screen has a few hundred.
const MOST_WIDGETS: usize = 5000;
const DEEPEST_WIDGET: usize = 64;
const DAMAGED: &str = "its widgets do not hold together";

/// A slot's number, and how often that slot has been filled.
type StoredHandle = (u32, u32);
const NONE: StoredHandle = (0, 0);

/// The handles that an interface keeps of its own widgets.
const POINTERS: [&[&str]; 6] = [
    &["PickedNode"],
    &["PrevPickedNode"],
    &["CapturedNode"],
    &["KeyboardFocusNode"],
    &["DragContext", "DragNode"],
    &["DragContext", "DragPreview"],
];

fn handle_in(region: &Stored) -> Option<StoredHandle> {
    Some((region.value("Index")?, region.value("Generation")?))
}

pub fn check(interface: &Stored, kinds: &WidgetConstructorContainer) -> Result<()> {
    let slots = interface
        .find(&["Nodes", "Records"])
        .and_then(Stored::items);
    let slots = slots.context(DAMAGED)?;
    ensure!(
        slots.len() <= MOST_WIDGETS,
        "it has more than {MOST_WIDGETS} widgets, which is the limit"
    );

    let mut widgets = BTreeMap::new();
    let mut empty_slots = Vec::new();
    for (index, slot) in (0..).zip(slots) {
        if slot.find(&["Payload"]).and_then(|it| it.value("IsSome")) == Some(0) {
            empty_slots.push(index);
            continue;
        }
        let stored = slot.some("Payload").context(DAMAGED)?;
        let kind = stored.value("TypeUuid").context(DAMAGED)?;
        ensure!(
            kinds.map().contains_key(&kind),
            "it has a widget of the kind {kind}: {UNKNOWN_KIND}"
        );
        let handle = (index, slot.value("Generation").context(DAMAGED)?);
        let widget = widget_in(stored).context(DAMAGED)?;
        ensure!(
            has_sizes_in_order(widget),
            "a widget's Min Size is more than its Max Size; lower it"
        );
        widgets.insert(handle, widget);
    }

    ensure!(free_slots(interface) == Some(empty_slots), DAMAGED);
    for pointer in POINTERS {
        let handle = interface.find(pointer).and_then(handle_in);
        let leads_somewhere = |handle| handle == NONE || widgets.contains_key(&handle);
        ensure!(handle.is_some_and(leads_somewhere), DAMAGED);
    }
    let root = interface.find(&["RootCanvas"]).and_then(handle_in);
    check_tree(root.context(DAMAGED)?, widgets)
}

/// The part that every kind of widget has. A kind may wrap another, which then holds that part.
fn widget_in<'a>(stored: &'a Stored<'a>) -> Option<&'a Stored<'a>> {
    let mut found = Vec::new();
    let mut waiting = vec![stored];
    while let Some(region) = waiting.pop() {
        if region.field("IsResourceInstanceRoot").is_some() {
            found.push(region);
        }
        waiting.extend(&region.inner);
    }
    // Of two, the engine might read the other.
    found.pop().filter(|_| found.is_empty())
}

/// The engine clamps a widget's size between the two, which panics if they are crossed or are no numbers.
fn has_sizes_in_order(widget: &Stored) -> bool {
    let size = |name, usual: f32| {
        let stored = widget.find(&[name]).and_then(|size| size.field("Value"));
        stored.map_or(Some(vec![usual; 2]), Field::numbers)
    };
    let (Some(least), Some(most)) = (size("MinSize", 0.0), size("MaxSize", f32::INFINITY)) else {
        return false;
    };
    let mut sides = least.iter().zip(most);
    sides.all(|(least, most)| least.is_finite() && *least <= most)
}

/// In order.
fn free_slots(interface: &Stored) -> Option<Vec<u32>> {
    let list = interface.find(&["Nodes", "FreeStack"])?;
    let mut slots = Vec::new();
    for item in 0..list.value::<u32>("Length")? {
        slots.push(list.value(&format!("Item{item}"))?);
    }
    slots.sort_unstable();
    Some(slots)
}

fn check_tree(root: StoredHandle, mut widgets: BTreeMap<StoredHandle, &Stored>) -> Result<()> {
    let mut waiting = vec![(root, NONE, 0)];
    while let Some((handle, parent, depth)) = waiting.pop() {
        ensure!(
            depth <= DEEPEST_WIDGET,
            "its widgets nest more than {DEEPEST_WIDGET} deep, which is the limit"
        );
        let widget = widgets.remove(&handle).context(DAMAGED)?;
        let says = |name, handle| widget.find(&[name]).and_then(handle_in) == Some(handle);
        let (_, generation) = handle;
        ensure!(
            generation > 0 && says("Handle", handle) && says("Parent", parent),
            DAMAGED
        );

        let children = widget.find(&["Children"]).and_then(Stored::items);
        for child in children.context(DAMAGED)? {
            waiting.push((handle_in(child).context(DAMAGED)?, handle, depth + 1));
        }
    }
    ensure!(widgets.is_empty(), DAMAGED);
    Ok(())
}
