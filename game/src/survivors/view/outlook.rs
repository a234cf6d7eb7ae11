//! The ground that one frame shows, which is all that the drawing scripts need to fill.

use arcade::view::*;

use super::{SurvivorsView, motion::blended};
use crate::survivors::rules::{frame::Frame, world::World};

/// Half the size of that ground. It grows as the camera zooms out, as far as the rules' view lets it.
pub fn half_at_zoom(world: World, zoom: f32) -> Vec2 {
    (*world.rules.view * zoom).inf(&world.frame().size) / 2.0
}

/// The same at the zoom that the scene's camera has now.
pub fn half(world: World, graph: &Graph) -> Vec2 {
    let zoom = graph.only::<SurvivorsView>().and_then(SurvivorsView::zoom);
    half_at_zoom(world, zoom.unwrap_or(1.0))
}

/// The middle of the heroes, as they are drawn at this `blend`.
pub fn centre(world: World, blend: f32) -> Vec2 {
    let places = world
        .players()
        .map(|it| blended(it.state.at, it.state.step, blend));
    Frame::round(places, Vec2::zeros()).centre
}
