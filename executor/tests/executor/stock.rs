//! Our pass covers the pixels that the engine's own renderer covers, for each kind of node.
//!
//! One scene is drawn by `executor shot`, and by the stock renderer in a second run of this test program.

use std::{path::Path, process::Command, sync::Arc};

use fyrox::{
    application::ApplicationHandler,
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector2, Vector3},
        color::Color,
        task::TaskPool,
        visitor::Visitor,
    },
    engine::{Engine, EngineInitParams},
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    graphics::framebuffer::ReadTarget,
    gui::constructor::new_widget_constructor_container,
    platform::x11::EventLoopBuilderExtX11,
    renderer::QualitySettings,
    scene::{
        Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        dim2::rectangle::RectangleBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        particle_system::{ParticleSystemBuilder, particle::Particle},
        sprite::SpriteBuilder,
        terrain::{Layer, TerrainBuilder},
        tilemap::{
            TileDefinitionHandle, TileGridMap, TileMapBuilder, Tiles,
            tileset::{TileSet, TileSetPage, TileSetPageSource, TileSetResource},
        },
        transform::TransformBuilder,
    },
    window::WindowId,
};

use crate::{desktop::Desktop, pictures::shot};

/// The pictures' width and height, in pixels.
const SIDE: u32 = 480;

/// A node in front of the camera, tilted about x by this many radians.
fn at(x: f32, y: f32, tilt: f32) -> BaseBuilder {
    let transform = TransformBuilder::new()
        .with_local_position(Vector3::new(x, y, 5.0))
        .with_local_rotation(UnitQuaternion::from_euler_angles(tilt, 0.0, 0.0));
    BaseBuilder::new().with_local_transform(transform.build())
}

/// Six white nodes on blue, in two rows of three.
fn scene() -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.clear_color = Some(Color::BLUE);
    scene.rendering_options.ambient_lighting_color = Color::WHITE;
    let graph = &mut scene.graph;
    CameraBuilder::new(BaseBuilder::new()).build(graph);

    let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
    MeshBuilder::new(at(2.4, 2.0, 0.5))
        .with_surfaces(vec![SurfaceBuilder::new(cube).build()])
        .build(graph);
    SpriteBuilder::new(at(0.0, 2.0, 0.0))
        .with_size(1.3)
        .with_rotation(0.4)
        .build(graph);
    RectangleBuilder::new(at(-2.4, 2.0, 0.6)).build(graph);

    let particle = Particle::default()
        .with_size(0.6)
        .with_initial_lifetime(9.0);
    ParticleSystemBuilder::new(at(2.4, -2.0, 0.0))
        .with_particles(vec![particle])
        .with_playing(false)
        .build(graph);
    TerrainBuilder::new(at(-0.7, -2.5, -1.2))
        .with_chunk_size(Vector2::new(1.4, 1.4))
        .with_width_chunks(0..1)
        .with_length_chunks(0..1)
        .with_layers(vec![Layer::default()])
        .build(graph);
    add_one_tile(at(-2.0, -2.5, 0.0), graph);
    scene
}

fn add_one_tile(base: BaseBuilder, graph: &mut Graph) {
    let mut definitions = TileGridMap::default();
    definitions.insert(Vector2::zeros(), Default::default());
    let page = TileSetPage {
        icon: Default::default(),
        source: TileSetPageSource::Freeform(definitions),
    };
    let mut tile_set = TileSet::default();
    tile_set.insert_page(Vector2::zeros(), page);

    let mut tiles = Tiles::default();
    tiles.insert(Vector2::zeros(), TileDefinitionHandle::new(0, 0, 0, 0));
    TileMapBuilder::new(base)
        .with_tile_set(TileSetResource::new_embedded(tile_set))
        .with_tiles(&tiles)
        .build(graph);
}

/// An engine with a window, which stays open to the end of the process.
fn open_engine(event_loop: &ActiveEventLoop) -> &'static mut Engine {
    let tasks = Arc::new(TaskPool::new());
    let engine = Engine::new(EngineInitParams {
        graphics_context_params: Default::default(),
        serialization_context: Default::default(),
        widget_constructors: Arc::new(new_widget_constructor_container()),
        dyn_type_constructors: Default::default(),
        resource_manager: ResourceManager::new(Arc::new(FsResourceIo), tasks.clone()),
        task_pool: tasks,
    });
    let engine = Box::leak(Box::new(engine.unwrap()));
    engine.initialize_graphics_context(event_loop).unwrap();
    engine.set_frame_size((SIDE, SIDE)).unwrap();

    let quality = QualitySettings {
        fxaa: false,
        ..QualitySettings::low()
    };
    let renderer = &mut engine.graphics_context.as_initialized_mut().renderer;
    renderer.set_quality_settings(&quality).unwrap();
    engine
}

/// Draws the scene once with the stock renderer, and writes the pixels to `stock.rgba`.
struct Stock;

impl ApplicationHandler for Stock {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let engine = open_engine(event_loop);
        let handle = engine.scenes.add(scene());
        engine.scenes[handle].update(Vector2::repeat(SIDE as f32), 0.0, Default::default());
        engine.render().unwrap();

        let renderer = &engine.graphics_context.as_initialized_ref().renderer;
        let drawn = &renderer.scene_data_map[&handle].scene_data;
        let pixels = drawn
            .ldr_scene_framebuffer
            .read_pixels(ReadTarget::Color(0));
        std::fs::write("stock.rgba", pixels.unwrap()).unwrap();
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

#[test]
#[ignore = "the test below runs it, since it needs a display and an event loop of its own"]
fn draw_with_the_stock_renderer() {
    let event_loop = EventLoop::builder().with_any_thread(true).build().unwrap();
    event_loop.run_app(&mut Stock).unwrap();
}

/// Four bytes for each pixel, from the bottom row up.
fn stock_pixels(desktop: &Desktop, folder: &Path) -> Vec<u8> {
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--ignored", "draw_with_the_stock_renderer"])
        .current_dir(folder)
        .env("DISPLAY", &desktop.display)
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}");
    std::fs::read(folder.join("stock.rgba")).unwrap()
}

/// Of one node's sixth of the picture, the pixels that both renderers cover, and that either does.
#[derive(Clone, Copy, Debug, Default)]
struct Coverage {
    both: u32,
    either: u32,
}

#[test]
fn each_kind_of_node_covers_what_the_stock_renderer_covers() {
    let desktop = Desktop::start();
    let folder = tempfile::tempdir().unwrap();
    let mut file = Visitor::new();
    scene().save("Scene", &mut file).unwrap();
    file.save_ascii_to_file(folder.path().join("nodes.rgs"))
        .unwrap();

    let arguments = format!("nodes.rgs --size {SIDE}x{SIDE}");
    let ours = shot(&desktop, folder.path(), &arguments);
    let stock = stock_pixels(&desktop, folder.path());
    let stock_color = |x: u32, y: u32| {
        let first_byte = 4 * ((SIDE - 1 - y) * SIDE + x) as usize;
        &stock[first_byte..first_byte + 3]
    };
    let stock_background = stock_color(0, SIDE - 1);

    let mut nodes = [Coverage::default(); 6];
    for (x, y, pixel) in ours.enumerate_pixels() {
        let [red, _, _] = pixel.0;
        let we_cover = red > 140;
        let stock_covers = stock_color(x, y) != stock_background;

        let row = 2 * y / SIDE;
        let column = 3 * x / SIDE;
        let node = &mut nodes[(3 * row + column) as usize];
        node.both += u32::from(we_cover && stock_covers);
        node.either += u32::from(we_cover || stock_covers);
    }

    for node in nodes {
        assert!(node.both > 400, "{nodes:?}");
        assert!(10 * node.both > 9 * node.either, "{nodes:?}");
    }
}
