//! Draws the engine's widgets with about one call for each texture. The stock interface
//! renderer needs the stock pipeline, whose 27 shaders take seconds to compile in a browser.
//!
//! An interface lays itself out as a list of commands, each a few triangles with a brush and a texture.
//! Here they all go into one mesh, with their colours worked out for each corner. `stacking` groups
//! them into as few calls as will keep their order.

use bytemuck::{Pod, Zeroable};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        algebra::Point2,
        math::{Rect, TriangleDefinition},
    },
    graphics::{
        DrawParameters, ElementRange, ScissorBox,
        error::FrameworkError,
        framebuffer::ResourceBinding,
        geometry_buffer::{AttributeKind, GpuGeometryBuffer},
        server::GraphicsServer,
    },
    gui::{
        UserInterface,
        brush::Brush,
        draw::{Command, CommandTexture, DrawingContext, Vertex},
    },
    renderer::cache::shader::RenderPassContainer,
    resource::texture::{Texture, TextureKind, TexturePixelKind, TextureResource},
};

use super::{
    forward::{DrawCall, Target, blending},
    gpu_mesh,
    stacking::{self, Stack},
};
use crate::prelude::*;

/// A command that strays no further than this from its clip bounds, in pixels, is not cropped.
const CROP_TOLERANCE: f32 = 1.0;

/// A vertex, in the form that `interface.shader` reads.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Corner {
    /// x and y on the screen, from −1 to 1, and then x and y in the texture.
    place_and_texel: [f32; 4],
    color: [u8; 4],
    /// 1 if the texture is a font's, whose one channel is how much of the pixel is covered. Otherwise 0.
    is_glyph: f32,
}

/// What a command's triangles are filled from.
#[derive(PartialEq)]
enum Fill {
    Plain,
    Picture(TextureResource),
    Glyphs(TextureResource),
}

/// What commands must have in common to share a draw call.
#[derive(PartialEq)]
struct Look {
    fill: Fill,
    /// In pixels from the top left. Nothing is drawn outside it.
    crop: Option<Rect<f32>>,
}

pub struct Interface {
    shader: RenderPassContainer,
    mesh: GpuGeometryBuffer,
    corners: Vec<Corner>,
    triangles: Vec<TriangleDefinition>,
    stacks: Vec<Stack<Look>>,
}

impl Interface {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        let place_and_texel = (AttributeKind::Float, 4);
        let color = (AttributeKind::UnsignedByte, 4);
        let is_glyph = (AttributeKind::Float, 1);

        Ok(Self {
            shader: RenderPassContainer::from_str(server, include_str!("interface.shader"))?,
            mesh: gpu_mesh::new::<Corner>(server, &[place_and_texel, color, is_glyph])?,
            corners: Vec::new(),
            triangles: Vec::new(),
            stacks: Vec::new(),
        })
    }

    /// Draws each interface over the ones before it. Returns the number of draw calls.
    pub fn draw(
        &mut self,
        interfaces: &[&UserInterface],
        target: &mut Target,
    ) -> Result<usize, FrameworkError> {
        self.fill_mesh(interfaces, target.viewport.size.cast());

        let mut first_triangle = 0;
        for stack in &self.stacks {
            let triangles = ElementRange::Specific {
                offset: first_triangle,
                count: stack.triangles.len(),
            };
            self.draw_triangles(triangles, &stack.kind, target)?;
            first_triangle += stack.triangles.len();
        }
        Ok(self.stacks.len())
    }

    fn fill_mesh(&mut self, interfaces: &[&UserInterface], screen: Vec2) {
        self.corners.clear();
        self.stacks.clear();
        for interface in interfaces {
            let drawing = &interface.drawing_context;
            for command in drawing.get_commands() {
                self.add(drawing, command, screen);
            }
        }

        self.triangles.clear();
        for stack in &self.stacks {
            self.triangles.extend(&stack.triangles);
        }
        self.mesh.set_buffer_data_of_type(0, &self.corners);
        self.mesh.set_triangles(&self.triangles);
    }

    fn draw_triangles(
        &self,
        triangles: ElementRange,
        look: &Look,
        target: &mut Target,
    ) -> Result<(), FrameworkError> {
        let server = target.server;
        let (picture, sampler) = match &look.fill {
            Fill::Plain => target.pictures.get(None, server)?,
            Fill::Picture(picture) => target.pictures.get(Some(picture), server)?,
            Fill::Glyphs(page) => {
                let Some(page) = target.glyph_pages.get(server, target.resources, page) else {
                    return Ok(());
                };
                (page.gpu_texture.clone(), page.gpu_sampler.clone())
            }
        };
        let pass = match look.fill {
            Fill::Plain => "Plain",
            Fill::Picture(_) | Fill::Glyphs(_) => "Textured",
        };

        let screen_height = target.viewport.h() as f32;
        let call = DrawCall {
            shader: &self.shader,
            pass,
            mesh: &self.mesh,
            triangles,
            parameters: DrawParameters {
                scissor_box: look.crop.map(|crop| scissor_box(crop, screen_height)),
                ..blending(None)
            },
        };
        target.draw(call, &[ResourceBinding::texture(&picture, &sampler, 0)])
    }

    /// Adds one command's corners to the mesh, and its triangles to the right stack.
    fn add(&mut self, drawing: &DrawingContext, command: &Command, screen: Vec2) {
        let is_clear = matches!(command.brush, Brush::Solid(Color { a: 0, .. }));
        if command.opacity <= 0.0 || is_clear {
            return;
        }
        let fill = match &command.texture {
            CommandTexture::None => Fill::Plain,
            CommandTexture::Texture(picture) if !picture.is_ok() => return,
            CommandTexture::Texture(picture) => Fill::Picture(picture.clone()),
            font => glyph_page(font).map_or(Fill::Plain, Fill::Glyphs),
        };
        let is_glyph = matches!(fill, Fill::Glyphs(_));

        // A command's vertices lie together among those of the whole interface.
        let triangles = &drawing.get_triangles()[command.triangles.clone()];
        let used = || triangles.iter().flat_map(|triangle| triangle.0);
        let (Some(first), Some(last)) = (used().min(), used().max()) else {
            return;
        };
        let vertices = &drawing.get_vertices()[first as usize..=last as usize];

        let first_corner = self.corners.len() as u32;
        let mut top_left = screen;
        let mut bottom_right = Vec2::zeros();
        for vertex in vertices {
            let pixel = command
                .transform
                .transform_point(&Point2::from(vertex.pos))
                .coords;
            top_left = top_left.inf(&pixel);
            bottom_right = bottom_right.sup(&pixel);

            let x = 2.0 * pixel.x / screen.x - 1.0;
            let y = 1.0 - 2.0 * pixel.y / screen.y;
            self.corners.push(Corner {
                place_and_texel: [x, y, vertex.tex_coord.x, vertex.tex_coord.y],
                color: corner_color(command, vertex),
                is_glyph: f32::from(is_glyph),
            });
        }

        // Most commands need no crop, and can then share a call whatever their clip bounds are.
        let allowed = command.clip_bounds.inflate(CROP_TOLERANCE, CROP_TOLERANCE);
        let needs_crop = !allowed.contains(top_left) || !allowed.contains(bottom_right);
        let crop = needs_crop.then_some(command.clip_bounds);

        let bounds = Rect::from_points(top_left, bottom_right);
        let stacked = stacking::place(&mut self.stacks, Look { fill, crop }, bounds);
        for triangle in triangles {
            let corners = triangle.0.map(|vertex| vertex - first + first_corner);
            stacked.push(TriangleDefinition(corners));
        }
    }
}

/// OpenGL measures from the bottom of the screen, and an interface from the top.
fn scissor_box(crop: Rect<f32>, screen_height: f32) -> ScissorBox {
    ScissorBox {
        x: crop.x() as i32,
        y: (screen_height - crop.y() - crop.h()) as i32,
        width: crop.w().ceil() as i32,
        height: crop.h().ceil() as i32,
    }
}

/// The vertex's own colour, times that of the command's brush there, and its opacity.
fn corner_color(command: &Command, vertex: &Vertex) -> [u8; 4] {
    let within = (vertex.pos - command.bounds.position).component_div(&command.bounds.size);
    let brush = brush_color(&command.brush, within);

    let mut color = vertex.color.as_frgba().component_mul(&brush.as_frgba());
    color.w *= command.opacity;
    color.map(|part| (part * 255.0 + 0.5) as u8).into()
}

/// A brush's colour at a place within its widget, from (0, 0) to (1, 1). A linear gradient runs from
/// its first stop straight to its last, and a radial one has the colour of its centre all over.
fn brush_color(brush: &Brush, at: Vec2) -> Color {
    let (along, stops) = match brush {
        Brush::Solid(color) => return *color,
        Brush::LinearGradient { from, to, stops } => {
            let axis = to - from;
            let along = (at - from).dot(&axis) / axis.norm_squared().max(1e-6);
            (along, stops)
        }
        Brush::RadialGradient { stops, .. } => (0.0, stops),
    };
    let (Some(first), Some(last)) = (stops.first(), stops.last()) else {
        return Color::TRANSPARENT;
    };

    let share = (along - first.stop) / (last.stop - first.stop).max(1e-6);
    first.color.lerp(last.color, share.clamp(0.0, 1.0))
}

/// The texture of a font's page. It is made at its first use, and refilled when the page has gained glyphs.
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

    let has_new_glyphs = std::mem::take(&mut page.modified);
    if let Some(untyped) = &page.texture
        && let Some(texture) = untyped.try_cast::<Texture>()
    {
        if has_new_glyphs {
            let mut picture = texture.data_ref();
            picture.modify().data_mut().copy_from_slice(&page.pixels);
        }
        return Some(texture);
    }

    let square = TextureKind::Rectangle {
        width: side,
        height: side,
    };
    let picture = Texture::from_bytes(square, TexturePixelKind::R8, page.pixels.clone())?;
    let texture = TextureResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, picture);
    page.texture = Some(texture.clone().into());
    Some(texture)
}
