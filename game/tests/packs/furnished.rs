//! A small level that has one of everything, so that damage to its pack reaches every loader.

use std::io::Cursor;

use arcade::{DataFiles, internals::ui::Label, rules::*};
use fyrox::{
    gui::{
        button::ButtonBuilder,
        font::{BUILT_IN_FONT, Font},
        grid::{GridBuilder, Row},
        progress_bar::ProgressBarBuilder,
        widget::WidgetBuilder,
    },
    material::{Material, MaterialResource},
    resource::{
        model::{Model, ModelResourceExtension},
        texture::Texture,
    },
    scene::{
        base::BaseBuilder,
        dim2::rectangle::RectangleBuilder,
        particle_system::{
            ParticleSystemBuilder,
            emitter::{base::BaseEmitterBuilder, sphere::SphereEmitterBuilder},
        },
        sound::{SoundBuffer, SoundBuilder, Status},
        sprite::SpriteBuilder,
        terrain::TerrainBuilder,
        tilemap::{
            TileDefinitionHandle, TileGridMap, TileMapBuilder, Tiles,
            tileset::{TileSet, TileSetPage, TileSetPageSource, TileSetResource},
        },
    },
};
use image::ImageFormat;

use crate::support::{self, assets};

const LEVEL: &str = "data/starter/field.rgs";

/// The starter's level, with files of the kinds that are imported, and the engine's own kinds of node and widget.
pub fn furnished() -> DataFiles {
    let mut files = support::files();
    add_models(&mut files);
    add_pictures(&mut files);
    add_engines_nodes(&mut files);
    add_engines_widgets(&mut files);
    files
}

fn add_models(files: &mut DataFiles) {
    let (model, buffer) = assets::square();
    let model = assets::rigged(assets::with_texture(model, "quarters.png")).to_string();
    files.insert("data/starter/square.bin", &buffer);
    support::add_file::<Texture>(files, "data/starter/quarters.png", &assets::quarters());
    let fbx = assets::fbx(100.0, "quarters.png");
    let models = [
        support::add_file::<Model>(files, "data/starter/square.gltf", model.as_bytes()),
        support::add_file::<Model>(files, "data/starter/card.fbx", fbx.as_bytes()),
    ];

    support::edit_scene(files, LEVEL, |graph| {
        let mut scene = Scene::new();
        std::mem::swap(&mut scene.graph, graph);
        for model in models {
            model.instantiate(&mut scene);
        }
        std::mem::swap(&mut scene.graph, graph);
    });
}

/// A sprite for each format.
fn add_pictures(files: &mut DataFiles) {
    let picture = image::load_from_memory(&assets::quarters()).unwrap();
    for ending in ["jpg", "gif", "bmp", "tif", "tga"] {
        let path = format!("data/starter/sprite.{ending}");
        let mut file = Cursor::new(Vec::new());
        let format = ImageFormat::from_path(&path).unwrap();
        picture.to_rgb8().write_to(&mut file, format).unwrap();

        let mut material = Material::standard_sprite();
        let texture = support::add_file::<Texture>(files, &path, file.get_ref());
        material.bind("diffuseTexture", texture);
        support::edit_scene(files, LEVEL, |graph| {
            SpriteBuilder::new(BaseBuilder::new())
                .with_material(MaterialResource::new_embedded(material))
                .build(graph);
        });
    }
}

fn add_engines_nodes(files: &mut DataFiles) {
    let hum = support::add_file::<SoundBuffer>(files, "data/starter/hum.wav", &assets::wav());
    support::edit_scene(files, LEVEL, |graph| {
        let emitter = SphereEmitterBuilder::new(BaseEmitterBuilder::new()).build();
        ParticleSystemBuilder::new(BaseBuilder::new())
            .with_emitters(vec![emitter])
            .build(graph);
        SoundBuilder::new(BaseBuilder::new())
            .with_buffer(Some(hum))
            .with_status(Status::Playing)
            .build(graph);
        TerrainBuilder::new(BaseBuilder::new())
            .with_width_chunks(0..1)
            .with_length_chunks(0..1)
            .with_height_map_size(Vector2::new(11, 11))
            .with_mask_size(Vector2::new(8, 8))
            .with_block_size(Vector2::new(5, 5))
            .with_layers(vec![Default::default()])
            .build(graph);
        RectangleBuilder::new(BaseBuilder::new()).build(graph);
        add_one_tile(graph);
    });
}

fn add_one_tile(graph: &mut Graph) {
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
    TileMapBuilder::new(BaseBuilder::new())
        .with_tile_set(TileSetResource::new_embedded(tile_set))
        .with_tiles(&tiles)
        .build(graph);
}

/// The pause card's own words also get a font from a file.
fn add_engines_widgets(files: &mut DataFiles) {
    let font = BUILT_IN_FONT.data_source.as_ref().unwrap();
    let font = support::add_file::<Font>(files, "data/starter/words.ttf", &font.bytes);
    support::edit_interface(files, "data/starter/pause.ui", |ui| {
        let widgets: Vec<_> = ui.traverse_handle_iter(ui.root()).collect();
        for widget in widgets {
            if let Some(label) = ui.node_mut(widget).cast_mut::<Label>() {
                *label.font = Some(font.clone());
            }
        }

        let context = &mut ui.build_ctx();
        let button = ButtonBuilder::new(WidgetBuilder::new()).with_text("Button");
        let bar = ProgressBarBuilder::new(WidgetBuilder::new().on_row(1));
        let cells = WidgetBuilder::new()
            .with_child(button.build(context))
            .with_child(bar.build(context));
        GridBuilder::new(cells)
            .add_rows(vec![Row::auto(), Row::stretch()])
            .add_column(Row::strict(90.0))
            .build(context);
    });
}
