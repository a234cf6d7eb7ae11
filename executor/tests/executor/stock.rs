//! Our pass covers the pixels that the engine's own renderer covers, for each kind of node.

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

const SIDE: u32 = 480;

/// Six nodes in two rows of three.
fn scene() -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.clear_color = Some(Color::BLUE);
    scene.rendering_options.ambient_lighting_color = Color::WHITE;
    let at = |x: f32, y: f32, tilt: f32| {
        let turned = TransformBuilder::new()
            .with_local_rotation(UnitQuaternion::from_euler_angles(tilt, 0.0, 0.0));
        BaseBuilder::new()
            .with_local_transform(turned.with_local_position(Vector3::new(x, y, 5.0)).build())
    };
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
    let terrain = TerrainBuilder::new(at(-0.7, -2.5, -1.2)).with_chunk_size(Vector2::new(1.4, 1.4));
    terrain
        .with_width_chunks(0..1)
        .with_length_chunks(0..1)
        .with_layers(vec![Layer::default()])
        .build(graph);

    let (mut tile_set, mut page, mut tiles) =
        (TileSet::default(), TileGridMap::default(), Tiles::default());
    page.insert(Vector2::zeros(), Default::default());
    tile_set.insert_page(
        Vector2::zeros(),
        TileSetPage {
            icon: Default::default(),
            source: TileSetPageSource::Freeform(page),
        },
    );
    tiles.insert(Vector2::zeros(), TileDefinitionHandle::new(0, 0, 0, 0));
    TileMapBuilder::new(at(-2.0, -2.5, 0.0))
        .with_tile_set(TileSetResource::new_embedded(tile_set))
        .with_tiles(&tiles)
        .build(graph);
    scene
}

struct Stock;

impl ApplicationHandler for Stock {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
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
        engine
            .graphics_context
            .as_initialized_mut()
            .renderer
            .set_quality_settings(&quality)
            .unwrap();
        let handle = engine.scenes.add(scene());
        engine.scenes[handle].update(Vector2::repeat(SIDE as f32), 0.0, Default::default());
        engine.render().unwrap();
        let drawn = &engine
            .graphics_context
            .as_initialized_ref()
            .renderer
            .scene_data_map[&handle]
            .scene_data;
        std::fs::write(
            "stock.rgba",
            drawn
                .ldr_scene_framebuffer
                .read_pixels(ReadTarget::Color(0))
                .unwrap(),
        )
        .unwrap();
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

#[test]
#[ignore = "the test below runs it, since it needs a display and an event loop of its own"]
fn draw_with_the_stock_renderer() {
    EventLoop::builder()
        .with_any_thread(true)
        .build()
        .unwrap()
        .run_app(&mut Stock)
        .unwrap();
}

fn stock_pixels(desktop: &Desktop, folder: &Path) -> Vec<u8> {
    let mut child = Command::new(std::env::current_exe().unwrap());
    child
        .args(["--ignored", "draw_with_the_stock_renderer"])
        .current_dir(folder)
        .env("DISPLAY", &desktop.display);
    let output = child.env_remove("WAYLAND_DISPLAY").output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stdout)
    );
    std::fs::read(folder.join("stock.rgba")).unwrap()
}

#[test]
fn each_kind_of_node_covers_what_the_stock_renderer_covers() {
    let (desktop, folder, mut file) = (
        Desktop::start(),
        tempfile::tempdir().unwrap(),
        Visitor::new(),
    );
    scene().save("Scene", &mut file).unwrap();
    file.save_ascii_to_file(folder.path().join("nodes.rgs"))
        .unwrap();
    let (ours, stock) = (
        shot(
            &desktop,
            folder.path(),
            &format!("nodes.rgs --size {SIDE}x{SIDE}"),
        ),
        stock_pixels(&desktop, folder.path()),
    );

    // For each node: the pixels that both cover, and that either does.
    let mut counts = [(0, 0); 6];
    for (x, y, pixel) in ours.enumerate_pixels() {
        let theirs = &stock[4 * ((SIDE - 1 - y) * SIDE + x) as usize..][..3];
        let (is_ours, is_theirs) = (pixel.0[0] > 140, theirs != &stock[..3]);
        let (both, either) = &mut counts[(3 * (2 * y / SIDE) + 3 * x / SIDE) as usize];
        (*both, *either) = (
            *both + u32::from(is_ours && is_theirs),
            *either + u32::from(is_ours || is_theirs),
        );
    }
    assert!(
        counts
            .iter()
            .all(|(both, either)| *both > 400 && 10 * both > 9 * either),
        "{counts:?}"
    );
}
