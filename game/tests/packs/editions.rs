//! A level of one's own in the other exports: alone, among its game's, and in `audio`.

use arcade::{DataFiles, Launch, internals::ui::Action};
use fyrox::{keyboard::KeyCode, resource::texture::Texture};

use super::{ARENA, PIT, file_of, pit, project};
use crate::support::{self, Memory, Rig, assets, copy_scene, edit_scene, set_all};

fn pit_alone(files: DataFiles) -> arcade::Library {
    let library = support::load_without_pictures(files.clone()).unwrap();
    let level = library.level(None, Some(PIT)).unwrap();
    support::load(files.with_only(&level, &crate::REGISTRY).unwrap()).unwrap()
}

fn shipped(library: &arcade::Library) -> Rig {
    let files = DataFiles::from_entries(library.used_files());
    Rig::open(files, Memory::default(), Launch::default())
}

#[test]
fn a_level_that_ships_alone_opens_at_once_under_its_own_title_and_without_the_arena() {
    let library = pit_alone(project());
    assert_eq!(library.cover().title, "The Pit");
    assert_eq!(library.warnings(), [""; 0]);
    let files = library.used_files();
    assert!(files.iter().all(|(path, _)| !path.contains("arena")));

    let mut rig = shipped(&library);
    assert_eq!(rig.run().level.name(), "pit");
    rig.tap(KeyCode::Enter);
    rig.tap(KeyCode::Escape);
    assert_eq!(rig.button(Action::Exit, "", 0), None);
    rig.click(Action::Open, "options", 0);
    rig.click(Action::Open, "controls", 0);
    rig.assert_shows("The Pit");

    rig.drop_pack(&file_of(&pit()));
    rig.assert_shows("plays its own level alone");
}

#[test]
fn it_saves_apart_from_its_game_and_from_its_other_levels() {
    let mut files = project();
    let place = pit_alone(files.clone()).save_place().unwrap();
    files.keep_only("rat-rumble");
    let games_place = support::load_playable(files).unwrap().save_place().unwrap();
    assert!(place.starts_with(&format!("{games_place}+")), "{place}");
}

#[test]
fn its_icon_is_its_posters_icon_or_else_the_middle_of_its_picture() {
    const ORANGE: [u8; 4] = [255, 165, 0, 255];
    const BLUE: [u8; 4] = [0, 0, 255, 255];
    let corner_of_icon = |files| {
        let icon = pit_alone(files).cover().window_icon().unwrap();
        assert_eq!(icon.dimensions(), (256, 256));
        icon.get_pixel(40, 0).0
    };

    let mut files = project();
    let row = [BLUE.repeat(16), ORANGE.repeat(16), BLUE.repeat(16)].concat();
    let picture = assets::png(48, 16, row.repeat(16));
    files.insert("data/rat_rumble/poster.png", &picture);
    assert_eq!(corner_of_icon(files.clone()), ORANGE);

    let blue = assets::png(1, 1, BLUE.into());
    let icon = support::add_file::<Texture>(&mut files, "data/blue.png", &blue);
    edit_scene(&mut files, PIT, |graph| {
        *support::script::<arcade::view::Poster>(graph).icon = Some(icon);
    });
    assert_eq!(corner_of_icon(files), BLUE);
}

#[test]
fn a_game_that_ships_with_a_level_of_ones_own_opens_on_the_choice() {
    let mut files = project();
    files.keep_only("rat-rumble");
    let mut rig = shipped(&support::load(files).unwrap());
    rig.click(Action::Play, "", 1);
    assert_eq!(rig.run().level.name(), "pit");
}

#[test]
fn a_level_straight_in_data_ships_and_one_in_another_folder_is_told_where_to_move() {
    let mut files = support::files();
    copy_scene(&mut files, ARENA, "data/pit.rgs", |_| {});
    copy_scene(&mut files, ARENA, "data/mine/moat.rgs", |_| {});
    let library = support::load(files).unwrap();

    assert_eq!(library.levels("rat-rumble").unwrap()[1], "pit");
    assert!(library.used_files().iter().any(|it| it.0 == "pit.rgs"));
    let [warning] = &library.warnings()[..] else {
        panic!("{:?}", library.warnings());
    };
    assert!(warning.starts_with("data/mine/moat.rgs"));
    assert!(warning.ends_with("move it into data/rat_rumble"));
}

#[test]
fn a_levels_own_sounds_are_written_with_the_rest_or_alone() {
    let mut files = project();
    files.keep_only("rat-rumble");
    edit_scene(&mut files, PIT, |graph| {
        let (node, _) = arcade::internals::audio::sounds(graph).next().unwrap();
        graph[node].set_name("Drip");
        set_all(graph, &["Drip.volume=0.123"]);
    });
    let library = support::load_playable(files).unwrap();
    let names_in = |sounds: Vec<(String, Vec<f32>)>| -> Vec<String> {
        sounds.into_iter().map(|(name, _)| name).collect()
    };

    let mut all = names_in(arcade::render_sounds(&library).unwrap());
    all.retain(|name| name.contains("-pit-"));
    assert_eq!(all, ["rat-rumble-pit-drip"]);

    let level = library.level(None, Some("pit")).unwrap();
    let own = names_in(arcade::render_level_sounds(&library, &level).unwrap());
    assert!(own.contains(&"rat-rumble-drip".into()));
}
