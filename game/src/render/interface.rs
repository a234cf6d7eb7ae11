//! Draws the engine's widgets with about one call for each texture. The stock interface
//! renderer needs the stock pipeline, whose 27 shaders take seconds to compile in a browser.

use bytemuck::{Pod, Zeroable};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        algebra::Point2,
        math::{Rect, TriangleDefinition},
        sstorage::ImmutableString,
    },
    graphics::{
        DrawParameters, ElementRange, ScissorBox,
        error::FrameworkError,
        geometry_buffer::{AttributeKind, GpuGeometryBuffer},
        server::GraphicsServer,
    },
    gui::{
        UserInterface,
        brush::Brush,
        draw::{Command, CommandTexture, DrawingContext},
    },
    renderer::cache::shader::{RenderMaterial, RenderPassContainer, binding},
    resource::texture::{Texture, TextureKind, TexturePixelKind, TextureResource},
};

use super::{
    forward::{Target, blending},
    gpu_mesh,
    stacking::{self, Call},
};
use crate::prelude::*;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Corner {
    place_and_texel: [f32; 4],
    color: [u8; 4],
    is_glyph: f32,
}

/// What a call's triangles are filled from.
#[derive(Clone, PartialEq)]
enum Fill {
    Plain,
    Picture(TextureResource),
    Glyphs(TextureResource),
}

type FillAndCrop = (Fill, Option<Rect<f32>>);

pub struct Interface {
    shader: RenderPassContainer,
    mesh: GpuGeometryBuffer,
    corners: Vec<Corner>,
    triangles: Vec<TriangleDefinition>,
    calls: Vec<Call<FillAndCrop>>,
}

impl Interface {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        let layout = [
            (AttributeKind::Float, 4),
            (AttributeKind::UnsignedByte, 4),
            (AttributeKind::Float, 1),
        ];
        Ok(Self {
            shader: RenderPassContainer::from_str(server, include_str!("interface.shader"))?,
            mesh: gpu_mesh::new::<Corner>(server, &layout)?,
            corners: Vec::new(),
            triangles: Vec::new(),
            calls: Vec::new(),
        })
    }

    /// Returns the number of draw calls.
    pub fn draw(
        &mut self,
        interfaces: &[&UserInterface],
        target: &mut Target,
    ) -> Result<usize, FrameworkError> {
        self.corners.clear();
        self.triangles.clear();
        self.calls.clear();
        let size = target.viewport.size.cast::<f32>();
        for drawing in interfaces
            .iter()
            .map(|interface| &interface.drawing_context)
        {
            for command in drawing.get_commands() {
                self.add(drawing, command, size);
            }
        }
        self.triangles
            .extend(self.calls.iter().flat_map(|call| &call.triangles));
        self.mesh.set_buffer_data_of_type(0, &self.corners);
        self.mesh.set_triangles(&self.triangles);
        let mut drawn = 0;
        for Call {
            kind: (fill, crop),
            triangles,
            ..
        } in &self.calls
        {
            let range = ElementRange::Specific {
                offset: drawn,
                count: triangles.len(),
            };
            drawn += triangles.len();
            let pass = ImmutableString::new(match fill {
                Fill::Plain => "Plain",
                _ => "Textured",
            });
            let Target {
                frame_buffer,
                viewport,
                server,
                resources,
                uniforms,
                glyph_pages,
                pictures,
            } = target;
            let (texture, sampler) = match fill {
                Fill::Plain => pictures.get(None, *server)?,
                Fill::Picture(picture) => pictures.get(Some(picture), *server)?,
                Fill::Glyphs(page) => match glyph_pages.get(*server, resources, page) {
                    Some(page) => (page.gpu_texture.clone(), page.gpu_sampler.clone()),
                    None => continue,
                },
            };
            let scissor_box = crop.map(|crop| ScissorBox {
                x: crop.x() as i32,
                y: (size.y - crop.y() - crop.h()) as i32,
                width: crop.w().ceil() as i32,
                height: crop.h().ceil() as i32,
            });
            let material = RenderMaterial::from([binding("picture", (&texture, &sampler))]);

            let _statistics = self.shader.run_pass(
                1,
                &pass,
                frame_buffer,
                &self.mesh,
                *viewport,
                &material,
                uniforms,
                range,
                Some(&DrawParameters {
                    scissor_box,
                    ..blending(None)
                }),
            )?;
        }
        Ok(self.calls.len())
    }

    fn add(&mut self, drawing: &DrawingContext, command: &Command, size: Vec2) {
        if command.opacity <= 0.0 || matches!(command.brush, Brush::Solid(Color { a: 0, .. })) {
            return;
        }
        let fill = match &command.texture {
            CommandTexture::None => Fill::Plain,
            CommandTexture::Texture(picture) if !picture.is_ok() => return,
            CommandTexture::Texture(picture) => Fill::Picture(picture.clone()),
            font => glyph_page(font).map_or(Fill::Plain, Fill::Glyphs),
        };
        let is_glyph = f32::from(matches!(fill, Fill::Glyphs(_)));

        let triangles = &drawing.get_triangles()[command.triangles.clone()];
        let used = triangles.iter().flat_map(|triangle| triangle.0);
        let (Some(first), Some(last)) = (used.clone().min(), used.max()) else {
            return;
        };
        let base = self.corners.len() as u32;
        let (mut low, mut high) = (size, Vec2::zeros());
        self.corners.extend(
            drawing.get_vertices()[first as usize..=last as usize]
                .iter()
                .map(|vertex| {
                    let pixel = command.transform.transform_point(&Point2::from(vertex.pos));
                    (low, high) = (low.inf(&pixel.coords), high.sup(&pixel.coords));
                    let within =
                        (vertex.pos - command.bounds.position).component_div(&command.bounds.size);
                    let mut color = vertex
                        .color
                        .as_frgba()
                        .component_mul(&ink(&command.brush, within).as_frgba());
                    color.w *= command.opacity;
                    Corner {
                        place_and_texel: [
                            2.0 * pixel.x / size.x - 1.0,
                            1.0 - 2.0 * pixel.y / size.y,
                            vertex.tex_coord.x,
                            vertex.tex_coord.y,
                        ],
                        color: color.map(|part| (part * 255.0 + 0.5) as u8).into(),
                        is_glyph,
                    }
                }),
        );
        let renumbered = |triangle: &TriangleDefinition| {
            TriangleDefinition(triangle.0.map(|corner| corner - first + base))
        };
        let (bounds, crop) = (Rect::from_points(low, high), command.clip_bounds);
        let is_within = [low, high]
            .into_iter()
            .all(|corner| crop.inflate(1.0, 1.0).contains(corner));
        stacking::place(
            &mut self.calls,
            (fill, (!is_within).then_some(crop)),
            bounds,
        )
        .extend(triangles.iter().map(renumbered));
    }
}

/// A brush's colour at a vertex, from (0, 0) to (1, 1) within its widget.
fn ink(brush: &Brush, at: Vec2) -> Color {
    let (along, stops) = match brush {
        Brush::Solid(color) => return *color,
        Brush::LinearGradient { from, to, stops } => (
            (at - from).dot(&(to - from)) / (to - from).norm_squared().max(1e-6),
            stops,
        ),
        Brush::RadialGradient { stops, .. } => (0.0, stops),
    };
    let (Some(first), Some(last)) = (stops.first(), stops.last()) else {
        return Color::TRANSPARENT;
    };
    first.color.lerp(
        last.color,
        ((along - first.stop) / (last.stop - first.stop).max(1e-6)).clamp(0.0, 1.0),
    )
}

/// The texture of a font's page, made anew when glyphs have been added to it.
fn glyph_page(texture: &CommandTexture) -> Option<TextureResource> {
    let CommandTexture::Font {
        font,
        height,
        page_index,
    } = texture
    else {
        return None;
    };
    let mut font = font.state();
    let font = font.data()?;
    let side = font.page_size() as u32;
    let page = font.atlases.get_mut(height)?.pages.get_mut(*page_index)?;
    let texture = page
        .texture
        .as_ref()
        .and_then(|texture| texture.try_cast::<Texture>());
    let is_stale = std::mem::take(&mut page.modified);
    if let Some(texture) = texture {
        if is_stale {
            texture
                .data_ref()
                .modify()
                .data_mut()
                .copy_from_slice(&page.pixels);
        }
        return Some(texture);
    }
    let pixels = Texture::from_bytes(
        TextureKind::Rectangle {
            width: side,
            height: side,
        },
        TexturePixelKind::R8,
        page.pixels.clone(),
    )?;
    let texture = TextureResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, pixels);
    page.texture = Some(texture.clone().into());
    Some(texture)
}
