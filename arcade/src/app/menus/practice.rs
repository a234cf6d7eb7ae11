//! The practice page: a button for each wave that the player may start from.

use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "b83f1c97-2a5d-4e60-8f34-6d9e0a7c15b2")]
#[visit(optional)]
pub struct PracticeLinks {
    layout: Layout,
    /// Repeated for each {wave#}.
    #[reflect(tag = "required")]
    wave: Widgets,
}

pub fn fill(screen: &mut Screen, waves: &[u32]) {
    let links = screen.links::<PracticeLinks>();
    screen.rows(&links.wave, waves.len());
    for (row, wave) in waves.iter().enumerate() {
        screen.set_in_row("wave", row, wave);
    }
}
