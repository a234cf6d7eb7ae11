//! The real editor, under Xvfb, with mouse and keys. `cargo xtask test` builds it first.

use std::{
    fs::{self, File},
    ops::Range,
    os::unix::fs::PermissionsExt,
    path::Path,
    process::Command,
    time::{Duration, Instant, SystemTime},
};

use serde_json::Value;

use crate::{
    desktop::{Desktop, Process, last_state},
    support::{eventually, executor, executor_path, run, state, wait_until, workplace},
};

const ARENA: &str = "data/rat_rumble/arena.rgs";
/// A pause that is enough for an editor that draws nothing, in seconds.
const BRIEFLY: f32 = 0.3;

/// Places in the editor's first layout, on the tests' screen.
const RULES_NODE: &str = "70 136";
const SOUNDS_NODE: &str = "130 352";
const ARENA_RADIUS: &str = "1450 328";
const EXPAND_EVERYTHING: &str = "41 84";
const PLAY: &str = "929 83";
const FILE_MENU: &str = "17 32";
const NEW_LEVEL: &str = "55 54";
const SAVE_ALL: &str = "55 231";
const EXPORT_MENU: &str = "278 32";
const EXPORT_PACK: &str = "320 54";
const CREATE_MENU: &str = "114 32";
/// The Create menu's first item is this far down, and each of the others one step further.
const FIRST_ITEM: usize = 54;
const ITEM_STEP: usize = 22;

/// The node tree's place on the screen, in pixels from the top.
const TREE_ROWS: Range<usize> = 99..738;
/// A scrolled tree also fills the margin above its first row.
const TREE_TOP: usize = TREE_ROWS.start - 1;
const ROW_HEIGHT: usize = 24;
/// The path of a deep node takes more lines under the tree, and covers its last rows.
const SCROLL_BELOW: usize = 640;
/// The colour of a selected row.
const SELECTED: [u8; 3] = [66, 99, 149];

/// Stands in for the kit's executor, and has the games that Play starts write a trace and a log.
/// It leaves the output open, since the editor takes its closing for the end of the game.
const EXECUTOR_STAND_IN: &str = r#"#!/bin/sh
[ "$1" = --override-scene ] || exec "$EXECUTOR" "$@"
exec "$EXECUTOR" "$@" --save-dir saves --trace trace 2> game-log
"#;

/// Makes the folder a designer's kit.
fn editor(desktop: &Desktop, folder: &Path) -> Command {
    let stand_in = folder.join("executor");
    fs::write(&stand_in, EXECUTOR_STAND_IN).unwrap();
    fs::set_permissions(&stand_in, fs::Permissions::from_mode(0o755)).unwrap();
    // Another process writes the copy, or a child that is being forked here could keep it open for writing.
    let built = executor_path().with_file_name("editor");
    run(Command::new("cp").arg(built).arg(folder));

    let mut editor = Command::new(folder.join("editor"));
    editor
        .current_dir(folder)
        .env("DISPLAY", &desktop.display)
        .env("EXECUTOR", executor_path())
        .stdout(File::create(folder.join("log")).unwrap())
        .stderr(File::create(folder.join("errors")).unwrap());
    editor
}

fn open_editor(desktop: &Desktop, folder: &Path, files: &[String]) -> Process {
    start(desktop, editor(desktop, folder).args(files))
}

/// Opens the arena in an editor whose software renderer fills no pixels, which is many times faster.
/// It returns once a save has shown that the editor hears the mouse.
fn open_unseen_editor(desktop: &Desktop, folder: &Path) -> Process {
    let editor = start(desktop, editor(desktop, folder).env("LP_NO_RAST", "true"));
    wait_until(|| try_to_save_arena(desktop, folder));
    editor
}

fn start(desktop: &Desktop, editor: &mut Command) -> Process {
    let editor = editor.spawn();
    let editor = Process(editor.expect("the editor is built: cargo build --package editor"));
    desktop.window("FyroxEd");
    editor
}

/// Clicks, with a pause of this many seconds before and after.
fn click(desktop: &Desktop, place: &str, pause: f32) {
    desktop.xdotool(&format!(
        "mousemove {place} sleep {pause} click 1 sleep {pause}"
    ));
}

fn save_all(desktop: &Desktop, pause: f32) {
    click(desktop, FILE_MENU, pause);
    click(desktop, SAVE_ALL, pause);
}

/// Says whether the arena's file was written.
fn try_to_save_arena(desktop: &Desktop, folder: &Path) -> bool {
    let arena = [ARENA.to_owned()];
    let before = times_written(folder, &arena);
    save_all(desktop, BRIEFLY);
    times_written(folder, &arena) != before
}

/// Types 30 as the arena's radius, saves, and says whether the file now has it.
fn try_to_set_radius(desktop: &Desktop, folder: &Path, pause: f32) -> bool {
    desktop.xdotool(&format!("mousemove 700 500 sleep {pause} sleep {pause}"));
    click(desktop, RULES_NODE, pause);
    click(desktop, ARENA_RADIUS, pause);
    desktop.xdotool("key 3 0 Return");
    save_all(desktop, pause);

    let scene = fs::read_to_string(folder.join(ARENA)).unwrap();
    scene.contains("ArenaRadius[Value<f32:30>")
}

/// Clicks Play, and ends the game once it has started. Returns its first state.
fn play(desktop: &Desktop, folder: &Path) -> Value {
    desktop.xdotool(&format!("mousemove {PLAY} sleep 2 click 1"));
    eventually(|| last_state(&folder.join("trace")));
    let trace = fs::read_to_string(folder.join("trace")).unwrap();

    desktop.window("Rat.Rumble.Arcade");
    desktop.xdotool("key alt+F4");
    serde_json::from_str(trace.lines().next().unwrap()).unwrap()
}

#[test]
fn a_radius_typed_into_the_inspector_is_saved_and_played() {
    let desktop = Desktop::start();
    let folder = workplace();
    let _editor = open_editor(&desktop, folder.path(), &[]);

    // The editor gives no sign that it is ready, so each try is slower than the last.
    let mut pauses = [2.0, 3.0, 5.0, 10.0].into_iter();
    let was_saved = pauses.any(|pause| try_to_set_radius(&desktop, folder.path(), pause));
    assert!(was_saved);

    let first = play(&desktop, folder.path());
    let enemy = &first["enemies"][0]["pos"];
    let x = enemy[0].as_f64().unwrap();
    let y = enemy[1].as_f64().unwrap();
    assert!(x.hypot(y) > 16.0, "{x} {y}");
}

#[test]
fn the_parts_of_the_create_menu_play_as_they_are_made() {
    let desktop = Desktop::start();
    let folder = workplace();
    let _editor = open_unseen_editor(&desktop, folder.path());

    // These are Trigger, Zone, Pickup, Counter, Wall, Spawn Point and Enemy.
    for item in 0..7 {
        click(&desktop, CREATE_MENU, BRIEFLY);
        let y = FIRST_ITEM + item * ITEM_STEP;
        click(&desktop, &format!("164 {y}"), BRIEFLY);
    }
    // Keys must work although the last click was on a menu, which has closed.
    let arena = [ARENA.to_owned()];
    let before = times_written(folder.path(), &arena);
    wait_until(|| {
        desktop.xdotool(&format!(
            "keydown ctrl sleep {BRIEFLY} key s sleep {BRIEFLY} keyup ctrl"
        ));
        times_written(folder.path(), &arena) != before
    });

    let check = executor(folder.path(), "check --data data")
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&check.stderr), "");

    let arguments = "simulate --game rat-rumble --bot idle --ticks 1 --data data";
    let first = state(folder.path(), arguments);
    assert_eq!(first["counters"]["counter"], 0);
    // The first wave has five enemies, and one has been placed.
    let enemies = first["enemies"].as_array().unwrap();
    assert_eq!(enemies.len(), 6);
    for enemy in enemies {
        let x = enemy["pos"][0].as_f64().unwrap();
        let y = enemy["pos"][1].as_f64().unwrap();
        assert!(
            x.hypot(y) < 8.0,
            "{x} {y} is by the wall, and not at the spawn point"
        );
    }
}

#[test]
fn a_quick_double_click_on_a_folded_node_does_not_hang_the_editor() {
    let desktop = Desktop::start();
    let folder = workplace();
    let _editor = open_unseen_editor(&desktop, folder.path());

    desktop.xdotool(&format!(
        "mousemove {SOUNDS_NODE} sleep {BRIEFLY} click --repeat 2 --delay 0 1"
    ));

    wait_until(|| try_to_save_arena(&desktop, folder.path()));
}

#[test]
#[ignore = "needs an editor of its own: cargo xtask test-editor"]
fn a_number_that_is_saved_from_its_field_reaches_the_game_in_play() {
    let desktop = Desktop::start();
    let folder = workplace();
    let _editor = open_unseen_editor(&desktop, folder.path());
    let text_of = |file: &str| fs::read_to_string(folder.path().join(file)).unwrap();

    wait_until(|| {
        click(&desktop, PLAY, 2.0);
        folder.path().join("game-log").exists()
    });
    eventually(|| last_state(&folder.path().join("trace")));
    desktop.window("FyroxEd");
    wait_until(|| {
        click(&desktop, RULES_NODE, 1.0);
        click(&desktop, ARENA_RADIUS, 1.0);
        desktop.xdotool("key 3 0 sleep 1 keydown ctrl key s sleep 1 keyup ctrl sleep 1");
        text_of(ARENA).contains("ArenaRadius[Value<f32:30>")
    });
    wait_until(|| text_of("game-log").contains("Reloaded"));

    desktop.window("Rat.Rumble.Arcade");
    desktop.xdotool("key alt+F4");
}

#[test]
#[ignore = "needs an editor of its own: cargo xtask test-editor"]
fn a_new_level_is_opened_and_exported_as_a_pack_and_opens_again_at_the_next_start() {
    let desktop = Desktop::start();
    let folder = workplace();
    let first_editor = open_unseen_editor(&desktop, folder.path());
    let has = |file: &str| folder.path().join(file).exists();

    click(&desktop, FILE_MENU, 1.0);
    click(&desktop, NEW_LEVEL, 1.0);
    desktop.xdotool("key P i t sleep 1 key Return");
    wait_until(|| has("data/rat_rumble/pit.rgs"));

    let export_open_level = || {
        desktop.xdotool("mousemove 700 500 sleep 3");
        click(&desktop, EXPORT_MENU, 1.0);
        click(&desktop, EXPORT_PACK, 1.0);
        wait_until(|| has("export/pit.rrpack"));
    };
    export_open_level();

    drop(first_editor);
    fs::remove_dir_all(folder.path().join("export")).unwrap();
    let mut again = editor(&desktop, folder.path());
    let _editor = start(&desktop, again.env("LP_NO_RAST", "true"));
    desktop.xdotool("sleep 5");
    export_open_level();
}

#[test]
#[ignore = "needs an editor of its own: cargo xtask test-editor"]
fn a_file_that_is_copied_into_the_data_gets_an_id_of_its_own() {
    let desktop = Desktop::start();
    let folder = workplace();
    let _editor = open_unseen_editor(&desktop, folder.path());

    let game = folder.path().join("data/rat_rumble");
    let meta_of = |file: &str| fs::read_to_string(game.join(format!("{file}.meta"))).ok();
    fs::copy(game.join("enemy.rgs"), game.join("twin.rgs")).unwrap();
    fs::copy(game.join("enemy.rgs.meta"), game.join("twin.rgs.meta")).unwrap();

    wait_until(|| meta_of("twin.rgs").is_some_and(|it| Some(it) != meta_of("enemy.rgs")));
}

/// Each game's state after fifteen seconds of the novice's play.
fn bot_played_states(folder: &Path) -> Vec<Value> {
    let mut states = Vec::new();
    for game in game::REGISTRY.games() {
        let arguments = format!("simulate --game {game} --bot novice --ticks 900 --data data");
        states.push(state(folder, &arguments));
    }
    states
}

fn scenes_and_interfaces(folder: &Path) -> Vec<String> {
    let registry = fs::read_to_string(folder.join("data/resources.registry")).unwrap();
    registry
        .split('"')
        .filter(|path| path.ends_with(".rgs") || path.ends_with(".ui"))
        .map(String::from)
        .collect()
}

fn times_written(folder: &Path, files: &[String]) -> Vec<SystemTime> {
    let written = |file| folder.join(file).metadata().unwrap().modified().unwrap();
    files.iter().map(written).collect()
}

#[test]
fn opening_and_saving_every_file_changes_no_checksum() {
    let desktop = Desktop::start();
    let folder = workplace();
    let before = bot_played_states(folder.path());
    let files = scenes_and_interfaces(folder.path());
    let copied = times_written(folder.path(), &files);

    let editor = open_editor(&desktop, folder.path(), &files);
    wait_until(|| {
        save_all(&desktop, 2.0);
        let saved = times_written(folder.path(), &files);
        saved
            .iter()
            .zip(&copied)
            .all(|(saved, copied)| saved > copied)
    });
    desktop.xdotool("sleep 2");
    drop(editor);

    assert_eq!(bot_played_states(folder.path()), before);
}

/// The top of the selected row of the node tree.
fn selected_row(desktop: &Desktop) -> Option<usize> {
    let picture = desktop.picture();
    TREE_ROWS.into_iter().find(|y| picture[*y][240] == SELECTED)
}

/// The menus, and the titles and tools above the node tree. A widget with no parent is drawn over them.
fn top_left_corner(desktop: &Desktop) -> Vec<Vec<[u8; 3]>> {
    desktop.picture()[20..TREE_TOP]
        .iter()
        .map(|row| row[..270].to_vec())
        .collect()
}

/// An idle editor shows a change only at the next event.
fn wake(desktop: &Desktop, y: usize) {
    desktop.xdotool(&format!(
        "mousemove 218 {y} sleep 0.1 mousemove 220 {y} sleep 0.1"
    ));
}

/// Clicks the row whose top is about here, and gives its top once it shows as selected.
fn select(desktop: &Desktop, row: usize, check: impl Fn()) -> usize {
    // A busy editor takes two clicks that wait for it as a double click, which folds the row.
    const PATIENCE: Duration = Duration::from_secs(15);

    let y = row + ROW_HEIGHT / 2;
    let mut clicked: Option<Instant> = None;
    eventually(|| {
        if clicked.is_none_or(|clicked| clicked.elapsed() > PATIENCE) {
            desktop.xdotool(&format!("mousemove 220 {y} click 1"));
            clicked = Some(Instant::now());
        }
        wake(desktop, y);
        let selected = selected_row(desktop);
        check();
        selected.filter(|top| top.abs_diff(row) < ROW_HEIGHT / 2)
    })
}

/// Scrolls the tree if it has more to show, and gives the selected row's top once it has come to rest.
fn scroll_down(desktop: &Desktop) -> usize {
    const MIDDLE: usize = 400;
    // The editor takes one step of the wheel in a frame.
    desktop.xdotool(&format!(
        "mousemove 220 {MIDDLE} click --repeat 14 --delay 200 5"
    ));
    let look = || {
        desktop.xdotool("sleep 1");
        wake(desktop, MIDDLE);
        selected_row(desktop)
    };
    eventually(|| {
        let row = look()?;
        let is_at_rest = look() == Some(row);
        is_at_rest.then_some(row)
    })
}

/// Selects one node after another, from the top of the tree.
fn click_through_nodes(scene: &str, at_most: usize) {
    let desktop = Desktop::start();
    let folder = workplace();
    let text = fs::read_to_string(folder.path().join(scene)).unwrap();
    let nodes = text.matches("InstanceId<").count();

    let _editor = open_editor(&desktop, folder.path(), &[scene.into()]);
    let mut row = select(&desktop, TREE_ROWS.start, || {});
    click(&desktop, EXPAND_EVERYTHING, 1.0);
    // The button stays lit until something else has been clicked.
    select(&desktop, row + ROW_HEIGHT, || {});
    select(&desktop, row, || {});
    let corner = top_left_corner(&desktop);
    for node in 1..nodes.min(at_most) {
        println!("node {node} of {scene}");
        if row > SCROLL_BELOW {
            row = scroll_down(&desktop);
        }
        row = select(&desktop, row + ROW_HEIGHT, || {
            assert!(
                top_left_corner(&desktop) == corner,
                "node {node} of {scene} drew over the menus"
            );
        });
    }
}

#[test]
fn selecting_the_first_nodes_draws_nothing_outside_the_inspector() {
    click_through_nodes(ARENA, 6);
}

#[test]
#[ignore = "takes twenty minutes: cargo xtask test-editor"]
fn selecting_every_node_draws_nothing_outside_the_inspector() {
    for scene in [
        "rat_rumble/arena",
        "crowd_dash/street",
        "survivors/field",
        "starter/field",
    ] {
        click_through_nodes(&format!("data/{scene}.rgs"), usize::MAX);
    }
}
