//! A browser's driver compiles a shader at its first use, in a process of its own. A frame with nothing
//! to see sets that going early.

use std::{rc::Rc, sync::Arc};

use fyrox::{
    asset::manager::ResourceManager,
    core::task::TaskPool,
    gui::{
        brush::Brush,
        draw::{CommandTexture, Draw},
    },
    material::{Material, MaterialResource},
    resource::texture::PURE_COLOR,
};

use super::{Atmosphere, CameraView, Renderer, Vertex, finish::Finish, shapes::Shape};
use crate::{assets::io::MemoryIo, prelude::*};

/// Uses each shader that every game does.
pub fn rehearse(renderer: &mut Renderer) -> Result<()> {
    let (batch, square) = (
        &mut renderer.forward.batcher.batch,
        Rc::new(Shape::square()),
    );
    batch.begin(CameraView::default());
    let plain = Finish::of(&Material::standard());
    for finish in [plain.clone(), plain.flat(Color::WHITE)] {
        batch.add(square.clone(), finish, Matrix4::identity());
    }
    for layer in [&mut batch.sheets, &mut batch.blended] {
        layer.triangle([Vertex::default(); 3]);
    }
    let (size, mut interface) = (Vec2::repeat(1.0), UserInterface::default());
    let (drawing, bounds) = (&mut interface.drawing_context, Default::default());
    for texture in [
        CommandTexture::None,
        CommandTexture::Texture(PURE_COLOR.resource.clone()),
    ] {
        drawing.push_rect_filled(&bounds, None);
        drawing.commit(
            bounds,
            Brush::Solid(Color::WHITE),
            texture,
            &MaterialResource::default(),
            None,
        );
    }
    // The engine asks for an Arc.
    #[expect(clippy::arc_with_non_send_sync)]
    let resources = ResourceManager::new(Arc::new(MemoryIo::default()), Arc::new(TaskPool::new()));
    renderer.draw(
        &renderer.server.back_buffer(),
        &Atmosphere::default(),
        &[&interface],
        &resources,
        size,
    )?;
    renderer.server.flush();
    Ok(())
}
