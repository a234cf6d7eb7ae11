//! `shot`: one picture of a scene, prefab or model.
//!
//! 1. The file is loaded with the data folder that it is in, or else with the files near it.
//! 2. Its first animation is set to the wanted time.
//! 3. A scene is seen through its own camera. Anything else is framed from the front.
//! 4. It is drawn off the screen, with a hidden window's graphics context, and scaled down to smooth its edges.

use std::{io::Cursor, path::Path};

use fyrox::{
    event_loop::ActiveEventLoop, graphics::framebuffer::ReadTarget,
    scene::animation::AnimationPlayer, window::Window,
};
use image::{DynamicImage, ImageFormat, RgbaImage};

use super::{
    desktop::event_loop,
    graphics::{Once, open_graphics},
};
use crate::{
    app::{cosmetic_update, warnings},
    assets::{
        DataFiles,
        files::{extension, walk},
        io::key,
    },
    prelude::*,
    render::{Atmosphere, Batcher, CameraView, Renderer, offscreen, renderer::graphics_error},
    sim::TICK_SECONDS,
};

const KINDS_OF_FILE: [&str; 4] = ["rgs", "gltf", "glb", "fbx"];
/// The longest side of a picture, in pixels. Every driver can draw one of this size.
const LARGEST_SIDE: u32 = 4096;
const LONGEST_SECONDS: f32 = 3600.0;
/// Particles are run for no longer than this.
const WARM_UP_SECONDS: f32 = 20.0;
/// How much larger than the model the picture is.
const MARGIN: f32 = 1.2;
/// How far away the camera stands, as a multiple of the picture's height there.
const DISTANCE: f32 = 3.0;
/// A file outside a data folder may use this many of the files near it.
const MOST_NEIGHBOURS: usize = 5000;

/// What [`shot`] made of a file.
pub struct Drawing {
    /// The picture, as a PNG file's bytes.
    pub png: Vec<u8>,
    /// All that the file holds and the picture leaves out, a line each.
    pub warnings: Vec<String>,
}

/// Draws a scene, prefab or model, `seconds` into its first animation. `size` is the width and the
/// height, in pixels. A scene from elsewhere may use the prefabs of `data`.
pub fn shot(
    file: &Path,
    data: DataFiles,
    seconds: f32,
    size: [u32; 2],
    registry: &'static Registry,
) -> Result<Drawing> {
    ensure!(
        size.iter().all(|side| (1..=LARGEST_SIDE).contains(side)),
        "each side must be from 1 to {LARGEST_SIDE} pixels"
    );
    ensure!(
        (0.0..=LONGEST_SECONDS).contains(&seconds),
        "the seconds must be from 0 to {LONGEST_SECONDS}"
    );
    let (library, mut scene) =
        load(file, data, registry).with_context(|| format!("cannot draw {}", file.display()))?;

    let can_double = size.iter().all(|side| 2 * side <= LARGEST_SIDE);
    let drawn_size = if can_double {
        size.map(|side| 2 * side)
    } else {
        size
    };
    let mut picture = Err(anyhow!("the window never opened"));
    let draw_once = |event_loop: &ActiveEventLoop| {
        picture = draw(event_loop, &library, &mut scene, seconds, drawn_size);
    };
    event_loop()?.run_app(&mut Once(Some(draw_once)))?;

    let warnings = warnings::in_scenes(&library);
    Ok(Drawing {
        png: to_png(picture?, size)?,
        warnings: warnings.iter().map(ToString::to_string).collect(),
    })
}

fn to_png(picture: RgbaImage, [width, height]: [u32; 2]) -> Result<Vec<u8>> {
    let opaque = DynamicImage::from(picture).into_rgb8();
    let scaled = image::imageops::thumbnail(&opaque, width, height);
    // OpenGL gives the bottom row first.
    let upright = image::imageops::flip_vertical(&scaled);

    let mut png = Cursor::new(Vec::new());
    upright.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

fn load(file: &Path, data: DataFiles, registry: &'static Registry) -> Result<(Library, Scene)> {
    ensure!(
        KINDS_OF_FILE.contains(&extension(&key(file)).as_str()),
        "it must end in one of: {}",
        KINDS_OF_FILE.join(", ")
    );
    let file = file.canonicalize()?;
    let data_folder = file
        .ancestors()
        .find(|folder| folder.join("resources.registry").is_file());

    let mut files = data;
    let mut path = key(&file);
    if let Some(folder) = data_folder {
        files = DataFiles::from_folder(folder)?;
        path = format!("data/{}", key(file.strip_prefix(folder)?));
    } else {
        add_neighbours(&file, &mut files);
    }
    files.insert_from_disk(&path, file);

    let roots = [path];
    let library = Library::load_from(&roots, files, registry)?;
    library.check_files(&roots)?;
    let scene = library.scene(&roots[0])?;
    Ok((library, scene))
}

/// A model's textures may be beside it, below it, or in a folder next to its own.
fn add_neighbours(file: &Path, files: &mut DataFiles) {
    for folder in file.ancestors().skip(1).take(2) {
        for neighbour in walk(folder, 2).take(MOST_NEIGHBOURS) {
            files.insert_from_disk(&key(&neighbour), neighbour);
        }
    }
}

fn draw(
    event_loop: &ActiveEventLoop,
    library: &Library,
    scene: &mut Scene,
    seconds: f32,
    [width, height]: [u32; 2],
) -> Result<RgbaImage> {
    let hidden = Window::default_attributes().with_visible(false);
    let (window, server) = open_graphics(hidden, event_loop)?;
    // winit panics over the events still queued for a window that is gone.
    std::mem::forget(window);
    let mut renderer = Renderer::new(server, library.registry)?;
    let batcher = &mut renderer.forward.batcher;

    // The frame holds both the first pose and the wanted one, so that a model which moves is seen to.
    pose(scene, 0.0);
    let mut points = points_of(&scene.graph, batcher);
    pose(scene, seconds);
    points.extend(points_of(&scene.graph, batcher));

    let size = Vec2::new(width as f32, height as f32);
    batcher.nodes.seconds = seconds;
    let atmosphere = gather_and_light(batcher, &scene.graph, &points, size);

    let frame_buffer =
        offscreen::frame_buffer(&*renderer.server, [width as usize, height as usize])
            .map_err(graphics_error)?;
    renderer.draw(&frame_buffer, &atmosphere, &[], &library.resources, size)?;
    let pixels = frame_buffer.read_pixels(ReadTarget::Color(0));
    pixels
        .and_then(|pixels| RgbaImage::from_raw(width, height, pixels))
        .context("the graphics driver gave no picture")
}

/// Brings the scene's particles and its first animation to this time.
fn pose(scene: &mut Scene, seconds: f32) {
    let graph = &mut scene.graph;
    let frame_size = Vec2::repeat(1.0);
    let warm_up_ticks = (seconds.min(WARM_UP_SECONDS) / TICK_SECONDS) as u32;
    for _ in 0..warm_up_ticks {
        graph.update(frame_size, TICK_SECONDS, cosmetic_update());
    }

    let player = graph
        .linear_iter_mut()
        .find_map(|node| node.cast_mut::<AnimationPlayer>());
    if let Some(player) = player {
        for (index, clip) in player.animations_mut().iter_mut().enumerate() {
            // At its very end, a clip shows its last pose.
            let wraps = clip.is_loop() && seconds != clip.length();
            clip.set_enabled(index == 0).set_loop(wraps);
            clip.set_time_position(clip.time_slice().start + seconds);
        }
    }
    graph.update(frame_size, 0.0, cosmetic_update());
    graph.update_hierarchical_data();
}

/// Where all that the scene draws is, with its sprites turned to the front.
fn points_of(graph: &Graph, batcher: &mut Batcher) -> Vec<Vec3> {
    let front = CameraView {
        right: Vec3::x(),
        up: Vec3::y(),
        ..Default::default()
    };
    batcher.gather(graph, front);
    Vec::from_iter(batcher.batch.points())
}

/// Gathers the scene from its own camera, or else from the front, and gives the light to draw it in.
fn gather_and_light(
    batcher: &mut Batcher,
    graph: &Graph,
    points: &[Vec3],
    size: Vec2,
) -> Atmosphere {
    let own = graph.only::<Atmosphere>().cloned();
    let even_white = Atmosphere {
        background: own.clone().unwrap_or_else(Atmosphere::studio).background,
        ambient: Color::WHITE.into(),
        rim: Color::BLACK.into(),
        ..Default::default()
    };
    let Some(camera) = CameraView::of(graph, size) else {
        batcher.gather(graph, from_the_front(points, size));
        batcher.lights.clear();
        return even_white;
    };

    batcher.gather(graph, camera);
    match own {
        Some(own) => own,
        None if batcher.lights.is_empty() => even_white,
        None => Atmosphere::studio(),
    }
}

/// A camera that has all of the points in view. It looks from +z, which a glTF model's front faces.
fn from_the_front(points: &[Vec3], size: Vec2) -> CameraView {
    let mut low = points.first().copied().unwrap_or_default();
    let mut high = low;
    for point in points {
        low = low.inf(point);
        high = high.sup(point);
    }
    let centre = (low + high) / 2.0;
    let extent = high - low;

    let aspect = size.x / size.y;
    let height_in_view = extent.y.max(extent.x / aspect).max(1e-4) * MARGIN;
    let distance = height_in_view * DISTANCE;
    let eye = Vec3::new(centre.x, centre.y, high.z + distance);

    let field_of_view = 2.0 * (0.5 / DISTANCE).atan();
    let near = distance / 2.0;
    let far = 2.0 * distance + extent.z;
    let lens = Matrix4::new_perspective(aspect, field_of_view, near, far);
    CameraView::new(&Matrix4::new_translation(&-eye), &lens)
}
