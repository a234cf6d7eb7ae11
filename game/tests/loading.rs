//! A game loads only its own files, and a scene loads as the engine's own loader would have it.

use arcade::{
    DataFiles, Launch, Library, Run, Setup,
    internals::{kit::Poster, ui::Action},
    rules::*,
};
use fyrox::{
    keyboard::KeyCode,
    resource::{model::ModelResourceExtension, texture::Texture},
    scene::{
        base::BaseBuilder,
        mesh::{
            Mesh, MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        pivot::PivotBuilder,
    },
};

use super::support::{self, Memory, Rig, add_file, assert_fault, assets, copy_scene, edit_scene};

const ARENA: &str = "data/rat_rumble/arena.rgs";

/// The files that the engine's loaders have read, from one folder of the data.
fn read_from(library: &Library, folder: &str) -> Vec<String> {
    let requested = library.io.requested.lock();
    let in_folder = requested.iter().filter(|path| path.starts_with(folder));
    in_folder.cloned().collect()
}

/// A picture's header alone, which is all that is read of one that is refused.
fn header_of_huge_picture() -> Vec<u8> {
    let mut png = support::assets::png(1, 1, vec![0; 4]);
    png[16..20].copy_from_slice(&8192_u32.to_be_bytes());
    png[20..24].copy_from_slice(&8192_u32.to_be_bytes());
    let mut crc = flate2::Crc::new();
    crc.update(&png[12..29]);
    png[29..33].copy_from_slice(&crc.sum().to_be_bytes());
    png
}

fn with_huge_icons() -> DataFiles {
    let mut files = support::files();
    for icon in ["sword", "orb", "bolt"] {
        let path = format!("data/survivors/icons/{icon}.png");
        files.insert(&path, &header_of_huge_picture());
    }
    files
}

#[test]
fn a_run_with_no_window_reads_only_its_own_games_files_and_no_picture() {
    let library = support::load_without_pictures(with_huge_icons()).unwrap();
    Run::new(&library, &Setup::new("crowd-dash")).unwrap();
    assert_eq!(
        read_from(&library, "data/"),
        read_from(&library, "data/crowd_dash/")
    );

    let run = Run::new(&library, &Setup::new("survivors")).unwrap();
    assert_eq!(run.state(), support::run("survivors", 1, 1, &[]).state());
    let read = read_from(&library, "data/");
    assert!(!read.iter().any(|path| path.ends_with(".png")), "{read:?}");
}

#[test]
fn the_launcher_loads_only_each_games_poster_and_a_game_as_it_is_picked() {
    let mut rig = Rig::launcher(&Memory::default());
    rig.assert_shows("Survivors");
    let library = rig.arcade.services.library.clone();
    for folder in ["data/rat_rumble/", "data/crowd_dash/", "data/survivors/"] {
        let read = read_from(&library, folder);
        assert!(read.contains(&format!("{folder}poster.png")), "{read:?}");
        assert!(read.iter().all(|path| path.contains("poster")), "{read:?}");
    }

    rig.tap(KeyCode::Enter);
    assert_eq!(rig.state().game, "rat-rumble");
    assert!(library.is_loaded(ARENA));
    assert!(!library.is_loaded("data/survivors/field.rgs"));
}

#[test]
fn a_window_that_opens_in_one_game_reads_nothing_of_the_others() {
    let mut rig = Rig::ranked("crowd-dash", &Memory::default());
    rig.frames(3);
    let library = &rig.arcade.services.library;
    assert_eq!(read_from(library, "data/rat_rumble/"), [""; 0]);
    assert_eq!(read_from(library, "data/survivors/"), [""; 0]);
}

#[test]
fn an_outline_gives_the_same_poster_and_practice_waves_as_the_loaded_level() {
    use arcade::internals::{app::loading, sim::Level};

    let unloaded = support::load_playable(support::files()).unwrap();
    for game in support::games() {
        let level = Level::named(&unloaded, game, None).unwrap();
        let from_outline = loading::poster(&unloaded, &level);
        let from_scene = loading::poster(support::library(), &level);
        assert_eq!(*from_outline.blurb, *from_scene.blurb);
        let picture = loading::picture(&unloaded, &from_outline.picture);
        assert!(picture.is_some_and(|it| it.is_ok()));
        assert_eq!(
            loading::practice_waves(&unloaded, &level),
            loading::practice_waves(support::library(), &level)
        );
        assert!(!unloaded.is_loaded(&level.scene));
    }

    let arena = Level::named(&unloaded, "rat-rumble", None).unwrap();
    assert!(!loading::practice_waves(&unloaded, &arena).is_empty());
}

#[test]
fn too_many_pixels_stop_their_own_game_before_any_is_decoded() {
    let mut rig = Rig::open(with_huge_icons(), Memory::default(), Launch::default());
    rig.click(Action::Play, "", 2);
    rig.assert_shows("and the limit is 134217728; scale some down");
    let library = &rig.arcade.services.library;
    assert_eq!(read_from(library, "data/survivors/icons/"), [""; 0]);

    rig.click(Action::Play, "", 1);
    assert_eq!(rig.state().game, "crowd-dash");
}

#[test]
fn any_file_can_be_asked_for_by_its_path_at_any_time() {
    let library = support::load_playable(support::files()).unwrap();
    let icon = library
        .resources
        .request::<Texture>("data/survivors/icons/orb.png");
    assert!(fyrox::core::futures::executor::block_on(icon).is_ok());
    assert!(Run::new(&library, &Setup::new("survivors")).is_ok());
}

#[test]
fn a_scene_of_many_parts_keeps_its_order_its_handles_and_what_its_meshes_share() {
    let mut files = support::files();
    let mut made: Vec<Handle<Node>> = Vec::new();
    edit_scene(&mut files, ARENA, |graph| {
        let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
        for number in 0..200 {
            let base = BaseBuilder::new().with_name(format!("Cube \"{number}\" ]{{"));
            let surface = SurfaceBuilder::new(cube.clone()).build();
            let mesh = MeshBuilder::new(base).with_surfaces(vec![surface]);
            made.push(mesh.build(graph).to_base());
        }
        graph.remove_node(made.remove(7));
        graph.link_nodes(made[0], made[150]);
    });

    let library = support::load(files).unwrap();
    let graph = library.scene(ARENA).unwrap().graph;
    assert_eq!(graph[made[150]].children(), [made[0]]);
    assert!(graph[graph.get_root()].children().ends_with(&made[1..]));
    assert_eq!(graph[made[198]].name(), "Cube \"199\" ]{");

    let shape = |node: Handle<Node>| graph[node].cast::<Mesh>().unwrap().surfaces()[0].data();
    assert_eq!(shape(made[198]).data_ref().vertex_buffer.vertex_count(), 24);
    assert!(shape(made[0]) == shape(made[198]));
}

#[test]
fn nodes_that_nest_too_deep_are_refused() {
    let mut files = support::files();
    edit_scene(&mut files, ARENA, |graph| {
        let mut parent = graph.get_root();
        for _ in 0..201 {
            let child = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
            graph.link_nodes(child, parent);
            parent = child;
        }
    });
    assert_fault(files, "arena.rgs: its nodes nest more than 200 deep");
}

#[test]
fn a_node_that_is_its_own_ancestor_is_damage() {
    let mut files = support::files();
    let text = String::from_utf8(files.get(ARENA).unwrap().to_vec()).unwrap();
    let first_child = text.find("Item0[Index<u32:").unwrap();
    let end = first_child + text[first_child..].find('>').unwrap();
    let circular = [&text[..first_child], "Item0[Index<u32:0", &text[end..]].concat();
    files.insert(ARENA, circular.as_bytes());
    assert_fault(files, "arena.rgs: the file is damaged: a node's child");
}

/// Adds a model's or a prefab's instance to a graph.
fn place(model: &ModelResource, graph: &mut Graph) {
    let mut scene = Scene::new();
    std::mem::swap(&mut scene.graph, graph);
    model.instantiate(&mut scene);
    std::mem::swap(&mut scene.graph, graph);
}

#[test]
fn a_model_that_has_grown_past_the_limit_of_nodes_is_refused_before_it_is_copied() {
    let with_nodes = |count| {
        let nodes = vec![serde_json::json!({}); count];
        serde_json::json!({"asset": {"version": "2.0"}, "nodes": nodes}).to_string()
    };
    let mut files = support::files();
    let model = add_file(&mut files, "data/a.gltf", with_nodes(1).as_bytes());
    edit_scene(&mut files, ARENA, |graph| {
        for _ in 0..500 {
            place(&model, graph);
        }
    });

    // Five million nodes would take more memory than there is.
    files.insert("data/a.gltf", with_nodes(10_000).as_bytes());
    assert_fault(files, "nodes, and the limit is 50000");
}

#[test]
fn a_level_counts_the_pictures_of_a_model_that_another_level_has_loaded() {
    const PIT: &str = "data/rat_rumble/pit.rgs";
    let mut files = support::files();
    let (square, corners) = assets::square();
    files.insert("data/square.bin", &corners);
    let mut models = Vec::new();
    for name in ["a", "b"] {
        files.insert(&format!("data/{name}.png"), &assets::quarters());
        let model = assets::with_texture(square.clone(), &format!("{name}.png")).to_string();
        models.push(add_file(
            &mut files,
            &format!("data/{name}.gltf"),
            model.as_bytes(),
        ));
    }
    edit_scene(&mut files, ARENA, |graph| place(&models[0], graph));
    copy_scene(&mut files, ARENA, PIT, |graph| place(&models[1], graph));

    // Two of these fill the limit, and the level's poster passes it.
    let mut largest = std::io::Cursor::new(Vec::new());
    let black = image::RgbImage::new(8192, 8192);
    black
        .write_to(&mut largest, image::ImageFormat::Png)
        .unwrap();
    files.insert("data/a.png", largest.get_ref());
    files.insert("data/b.png", largest.get_ref());

    let library = Library::for_checking(files, &crate::REGISTRY).unwrap();
    let faults = library.check().unwrap_err().to_string();
    assert!(
        faults.starts_with(&format!("{PIT}: its pictures and its models' have")),
        "{faults}"
    );
    assert!(Run::new(&library, &Setup::new("rat-rumble")).is_ok());
}

/// A model of one mesh, whose vertices are the first of those in `zeros.bin`.
fn model_with_vertices(count: usize) -> Vec<u8> {
    let length = count * size_of::<[f32; 3]>();
    let model = serde_json::json!({
        "asset": {"version": "2.0"},
        "nodes": [{"name": "Rock", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"uri": "zeros.bin", "byteLength": length}],
        "bufferViews": [{"buffer": 0, "byteLength": length}],
        "accessors": [{
            "bufferView": 0,
            "componentType": 5126,
            "type": "VEC3",
            "count": count,
            "min": [0, 0, 0],
            "max": [0, 0, 0],
        }],
    });
    model.to_string().into_bytes()
}

#[test]
fn a_level_whose_models_have_too_many_vertices_in_all_is_refused() {
    const PIT: &str = "data/rat_rumble/pit.rgs";
    let mut files = support::files();
    files.insert("data/zeros.bin", &vec![0; 12_000_000]);
    let paths = ["a", "b", "c", "d", "e"].map(|name| format!("data/{name}.gltf"));
    let mut models = Vec::new();
    for path in &paths {
        models.push(add_file(&mut files, path, &model_with_vertices(3)));
    }
    copy_scene(&mut files, ARENA, PIT, |graph| {
        for model in &models {
            place(model, graph);
        }
    });
    edit_scene(&mut files, ARENA, |graph| place(&models[0], graph));
    for path in &paths {
        files.insert(path, &model_with_vertices(900_000));
    }

    let in_the_pit = Setup {
        level: Some("pit".into()),
        ..Setup::new("rat-rumble")
    };
    let library = Library::for_checking(files.clone(), &crate::REGISTRY).unwrap();
    let refusal = Run::new(&library, &in_the_pit).err().unwrap();
    assert!(
        format!("{refusal:#}").contains("more than 4000000 vertices in all"),
        "{refusal:#}"
    );

    // The arena loads one of the models first, and the pit still counts it.
    let library = Library::for_checking(files, &crate::REGISTRY).unwrap();
    assert!(Run::new(&library, &Setup::new("rat-rumble")).is_ok());
    let faults = library.check().unwrap_err().to_string();
    assert!(
        faults.starts_with(&format!("{PIT}: its models have 4500000 vertices in all")),
        "{faults}"
    );
}

#[test]
fn a_check_finds_a_damaged_picture_and_keeps_no_pixels() {
    const POSTER: &str = "data/rat_rumble/poster.png";
    let mut files = support::files();
    let library = Library::for_checking(files.clone(), &crate::REGISTRY).unwrap();
    let poster = library.get::<Texture>(POSTER).unwrap();
    assert!(poster.data_ref().data().is_empty());

    let whole = files.get(POSTER).unwrap().to_vec();
    files.insert(POSTER, &whole[..whole.len() / 2]);
    let library = Library::for_checking(files, &crate::REGISTRY).unwrap();
    support::assert_refused(library.check(), "poster.png: the picture is damaged");
}

#[test]
fn the_launcher_loads_only_the_pictures_of_the_cards_on_show() {
    let mut files = support::files();
    for name in ["a", "b", "c"] {
        let path = format!("data/rat_rumble/{name}");
        let picture = add_file(&mut files, &format!("{path}.png"), &assets::quarters());
        copy_scene(&mut files, ARENA, &format!("{path}.rgs"), |graph| {
            *support::script::<Poster>(graph).picture = Some(picture);
        });
    }
    let mut rig = Rig::open(files, Memory::default(), Launch::default());
    rig.frames(1);
    let library = &rig.arcade.services.library;
    assert!(library.is_loaded("data/rat_rumble/poster.png"));
    assert!(!library.is_loaded("data/rat_rumble/c.png"));
}
