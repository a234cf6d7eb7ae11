//! `shot`: one picture of a scene, prefab or model.

use std::{io::Cursor, path::Path};

use fyrox::{
    core::futures::executor::block_on, graphics::framebuffer::ReadTarget,
    scene::animation::AnimationPlayer, window::Window,
};
use image::{DynamicImage, ImageFormat, RgbaImage};

use super::{
    desktop::event_loop,
    window::{Once, open_graphics},
};
use crate::{
    app::cosmetic_update,
    assets::{
        DataFiles,
        files::{extension, walk},
        io::key,
    },
    prelude::*,
    render::{Atmosphere, Batcher, CameraView, Renderer, offscreen, renderer::graphics_error},
    sim::TICK_SECONDS,
};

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

pub fn take(
    file: &Path,
    data: DataFiles,
    seconds: f32,
    size: [u32; 2],
    registry: &'static Registry,
) -> Result<Vec<u8>> {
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
    // Drawn at twice the size where a driver surely can, and scaled down, for smooth edges.
    let drawn = size.map(|side| {
        if size.iter().all(|side| 2 * side <= LARGEST_SIDE) {
            2 * side
        } else {
            side
        }
    });
    let mut outcome = Err(anyhow!("the window never opened"));
    event_loop()?.run_app(&mut Once(Some(|event_loop: &_| {
        outcome = open_graphics(Window::default_attributes().with_visible(false), event_loop)
            .and_then(|(window, server)| {
                // winit panics over the events still queued for a window that is gone.
                std::mem::forget(window);
                draw(
                    &mut Renderer::new(server, registry)?,
                    &library,
                    &mut scene,
                    seconds,
                    drawn,
                )
            });
    })))?;
    let mut png = Cursor::new(Vec::new());
    let picture = DynamicImage::from(outcome?).into_rgb8();
    image::imageops::flip_vertical(&image::imageops::thumbnail(&picture, size[0], size[1]))
        .write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

fn load(file: &Path, data: DataFiles, registry: &'static Registry) -> Result<(Library, Scene)> {
    let kinds = ["rgs", "gltf", "glb", "fbx"];
    ensure!(
        kinds.contains(&extension(&key(file)).as_str()),
        "it must end in one of: {}",
        kinds.join(", ")
    );
    let file = file.canonicalize()?;
    let home = file
        .ancestors()
        .find(|folder| folder.join("resources.registry").is_file());
    let (mut files, path) = match home {
        Some(folder) => (
            DataFiles::from_folder(folder)?,
            format!("data/{}", key(file.strip_prefix(folder)?)),
        ),
        None => (data, key(&file)),
    };
    // Its textures may be beside it, below it, or in a folder next to its own.
    let around = file.ancestors().skip(1).take(2).filter(|_| home.is_none());
    for near in around.flat_map(|folder| walk(folder, 2).take(MOST_NEIGHBOURS)) {
        files.insert_from_disk(&key(&near), near);
    }
    files.insert_from_disk(&path, file);
    let roots = [path];
    let library = block_on(Library::load_from(&roots, files, registry))?;
    library.verdict(&roots)?;
    let scene = library.scene(&roots[0])?;
    Ok((library, scene))
}

fn draw(
    renderer: &mut Renderer,
    library: &Library,
    scene: &mut Scene,
    seconds: f32,
    [width, height]: [u32; 2],
) -> Result<RgbaImage> {
    let (size, batcher) = (
        Vec2::new(width as f32, height as f32),
        &mut renderer.forward.batcher,
    );
    // Framed round both poses, so that motion shows as motion.
    let mut points = Vec::new();
    for (seconds, warm_up) in [(0.0, 0.0), (seconds, seconds.min(WARM_UP_SECONDS))] {
        pose(scene, seconds, warm_up);
        batcher.gather(
            &scene.graph,
            CameraView {
                right: Vec3::x(),
                up: Vec3::y(),
                ..Default::default()
            },
        );
        points.extend(batcher.batch.points());
    }
    batcher.nodes.seconds = seconds;
    let atmosphere = light(batcher, &scene.graph, &points, size);

    let frame_buffer =
        offscreen::frame_buffer(&*renderer.server, [width as usize, height as usize])
            .map_err(graphics_error)?;
    renderer.draw(&frame_buffer, &atmosphere, &[], &library.resources, size)?;
    let pixels = frame_buffer.read_pixels(ReadTarget::Color(0));
    pixels
        .and_then(|pixels| RgbaImage::from_raw(width, height, pixels))
        .context("the graphics driver gave no picture")
}

/// Runs the engine's own nodes for a while, and then sets the first animation to `seconds`.
fn pose(scene: &mut Scene, seconds: f32, warm_up: f32) {
    let step = |scene: &mut Scene, dt| scene.graph.update(Vec2::repeat(1.0), dt, cosmetic_update());
    (0..(warm_up / TICK_SECONDS) as u32).for_each(|_| step(scene, TICK_SECONDS));
    let player = scene
        .graph
        .linear_iter_mut()
        .find_map(|node| node.cast_mut::<AnimationPlayer>());
    for (index, clip) in player
        .into_iter()
        .flat_map(|player| player.animations_mut().iter_mut())
        .enumerate()
    {
        // At its very end, a clip shows its last pose.
        let wraps = clip.is_loop() && seconds != clip.length();
        clip.set_enabled(index == 0).set_loop(wraps);
        clip.set_time_position(clip.time_slice().start + seconds);
    }
    step(scene, 0.0);
    scene.graph.update_hierarchical_data();
}

/// Gathers the scene from its own camera, or else from the front under even white light.
fn light(batcher: &mut Batcher, graph: &Graph, points: &[Vec3], size: Vec2) -> Atmosphere {
    let own = graph.only::<Atmosphere>().cloned();
    let background = own.clone().unwrap_or_else(Atmosphere::studio).background;
    let even = Atmosphere {
        background,
        ambient: Color::WHITE.into(),
        rim: Color::BLACK.into(),
        ..Default::default()
    };
    let Some(camera) = CameraView::of(graph, size) else {
        batcher.gather(graph, from_the_front(points, size));
        batcher.lights.clear();
        return even;
    };
    batcher.gather(graph, camera);
    own.unwrap_or(if batcher.lights.is_empty() {
        even
    } else {
        Atmosphere::studio()
    })
}

/// In glTF, a model's front faces +z.
fn from_the_front(points: &[Vec3], size: Vec2) -> CameraView {
    let corner = |pick: fn(&Vec3, &Vec3) -> Vec3| {
        points
            .iter()
            .copied()
            .reduce(|a, b| pick(&a, &b))
            .unwrap_or_default()
    };
    let (low, high, aspect) = (corner(Vec3::inf), corner(Vec3::sup), size.x / size.y);
    let (centre, extent) = ((low + high) / 2.0, high - low);
    let distance = extent.y.max(extent.x / aspect).max(1e-4) * MARGIN * DISTANCE;
    let eye = Vec3::new(centre.x, centre.y, high.z + distance);
    let lens = Matrix4::new_perspective(
        aspect,
        2.0 * (0.5 / DISTANCE).atan(),
        distance / 2.0,
        2.0 * distance + extent.z,
    );
    CameraView::new(&Matrix4::new_translation(&-eye), &lens)
}
