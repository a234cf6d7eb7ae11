//! The real editor, under Xvfb, with mouse and keys. `cargo xtask test` builds it first.

use std::{
    fs::{self, File},
    ops::Range,
    os::unix::fs::PermissionsExt,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use crate::{
    desktop::{Desktop, Process, last_state},
    support::{eventually, executor_path, state, workplace},
};

/// Places in the editor's first layout, on the tests' screen.
const RULES_NODE: &str = "70 136";
const FIRST_SCRIPT_FIELD: &str = "1450 175";
const PLAY: &str = "974 83";
const FILE_MENU: &str = "17 32";
const SAVE_ALL: &str = "55 209";

const TREE_ROWS: Range<usize> = 99..742;
/// A scrolled tree also fills the margin above its first row.
const TREE_TOP: usize = TREE_ROWS.start - 1;
const ROW_HEIGHT: usize = 24;
/// The path of a deep node takes more lines under the tree, and covers its last rows.
const SCROLL_BELOW: usize = 640;
const SELECTED: [u8; 3] = [66, 99, 149];

/// Play calls cargo. The folder is no checkout, so a stand-in runs the executor that is built.
fn open_editor(desktop: &Desktop, folder: &Path, files: &[String]) -> Process {
    let cargo = folder.join("cargo");
    let run = "[ \"$1\" = run ] || exit 0\nshift 4\nexec \"$EXECUTOR\" \"$@\" --data data --save-dir saves --trace trace";
    fs::write(&cargo, format!("#!/bin/sh\necho $$ > game.pid\n{run}\n")).unwrap();
    fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755)).unwrap();
    let editor = Command::new(executor_path().with_file_name("editor"))
        .args(files)
        .current_dir(folder)
        .env("DISPLAY", &desktop.display)
        .env("EXECUTOR", executor_path())
        .env(
            "PATH",
            format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()),
        )
        .stdout(File::create(folder.join("log")).unwrap())
        .stderr(File::create(folder.join("errors")).unwrap())
        .spawn();
    let editor = Process(editor.expect("the editor is built: cargo build --package editor"));
    desktop.window("FyroxEd");
    editor
}

#[test]
fn a_radius_typed_into_the_inspector_is_saved_and_played() {
    let (desktop, folder) = (Desktop::start(), workplace());
    let _editor = open_editor(&desktop, folder.path(), &[]);
    // The editor gives no sign that it is ready, so each try is slower than the last.
    let was_saved = [2, 3, 5, 10].into_iter().any(|pause| {
        let click = |place| {
            desktop.xdotool(&format!(
                "mousemove {place} sleep {pause} click 1 sleep {pause}"
            ))
        };
        desktop.xdotool(&format!("mousemove 700 500 sleep {pause} sleep {pause}"));
        click(RULES_NODE);
        click(FIRST_SCRIPT_FIELD);
        desktop.xdotool(&format!("key End {} 3 0 Return", "BackSpace ".repeat(8)));
        click(FILE_MENU);
        click(SAVE_ALL);
        fs::read_to_string(folder.path().join("data/rat_rumble/arena.rgs"))
            .unwrap()
            .contains("ArenaRadius[Value<f32:30>")
    });
    assert!(was_saved);
    desktop.xdotool(&format!("mousemove {PLAY} sleep 2 click 1"));
    eventually(|| last_state(&folder.path().join("trace")));
    let first = fs::read_to_string(folder.path().join("trace"))
        .unwrap()
        .lines()
        .next()
        .map(serde_json::from_str::<serde_json::Value>);
    let _ = Command::new("kill")
        .arg(
            fs::read_to_string(folder.path().join("game.pid"))
                .unwrap()
                .trim(),
        )
        .status();
    let [x, y] = [0, 1].map(|axis| {
        first.as_ref().unwrap().as_ref().unwrap()["enemies"][0]["pos"][axis]
            .as_f64()
            .unwrap()
    });
    assert!(x.hypot(y) > 16.0, "{x} {y}");
}

#[test]
fn opening_and_saving_every_file_changes_no_checksum() {
    let (desktop, folder) = (Desktop::start(), workplace());
    let states = || {
        arcade::games()
            .into_iter()
            .map(|game| {
                state(
                    folder.path(),
                    &format!("simulate --game {game} --bot novice --ticks 900 --data data"),
                )
            })
            .collect::<Vec<_>>()
    };
    let before = states();
    let registry = fs::read_to_string(folder.path().join("data/resources.registry")).unwrap();
    let files: Vec<_> = registry
        .split('"')
        .filter(|path| path.ends_with(".rgs") || path.ends_with(".ui"))
        .map(String::from)
        .collect();
    let written = |file: &String| {
        folder
            .path()
            .join(file)
            .metadata()
            .unwrap()
            .modified()
            .unwrap()
    };
    let copied: Vec<_> = files.iter().map(written).collect();

    let editor = open_editor(&desktop, folder.path(), &files);
    eventually(|| {
        for place in [FILE_MENU, SAVE_ALL] {
            desktop.xdotool(&format!("mousemove {place} sleep 2 click 1 sleep 2"));
        }
        files
            .iter()
            .zip(&copied)
            .all(|(file, copied)| written(file) > *copied)
            .then_some(())
    });
    desktop.xdotool("sleep 2");
    drop(editor);
    assert_eq!(states(), before);
}

/// The top of the selected row of the node tree.
fn selected_row(desktop: &Desktop) -> Option<usize> {
    let picture = desktop.picture();
    TREE_ROWS.into_iter().find(|y| picture[*y][370] == SELECTED)
}

/// The menus, and the titles and tools above the node tree. A widget with no parent is drawn over them.
fn top_left_corner(desktop: &Desktop) -> Vec<Vec<[u8; 3]>> {
    desktop.picture()[20..TREE_TOP]
        .iter()
        .map(|row| row[..400].to_vec())
        .collect()
}

/// An idle editor shows a change only at the next event.
fn wake(desktop: &Desktop, y: usize) {
    desktop.xdotool(&format!(
        "mousemove 338 {y} sleep 0.1 mousemove 340 {y} sleep 0.1"
    ));
}

/// Clicks the row whose top is about here, and gives its top once it shows as selected.
fn select(desktop: &Desktop, row: usize, check: impl Fn()) -> usize {
    // A busy editor takes two clicks that wait for it as a double click, which folds the row.
    const PATIENCE: Duration = Duration::from_secs(15);
    let (y, mut clicked) = (row + ROW_HEIGHT / 2, None::<Instant>);
    eventually(|| {
        if clicked.is_none_or(|clicked| clicked.elapsed() > PATIENCE) {
            desktop.xdotool(&format!("mousemove 340 {y} click 1"));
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
        "mousemove 340 {MIDDLE} click --repeat 14 --delay 200 5"
    ));
    let look = || {
        desktop.xdotool("sleep 1");
        wake(desktop, MIDDLE);
        selected_row(desktop)
    };
    eventually(|| look().filter(|row| look() == Some(*row)))
}

/// Selects one node after another, from the top of the tree.
fn click_through_nodes(scene: &str, at_most: usize) {
    let (desktop, folder) = (Desktop::start(), workplace());
    let nodes = fs::read_to_string(folder.path().join(scene))
        .unwrap()
        .matches("InstanceId<")
        .count();
    let _editor = open_editor(&desktop, folder.path(), &[scene.into()]);
    let mut row = select(&desktop, TREE_ROWS.start, || {});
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
    click_through_nodes("data/rat_rumble/arena.rgs", 6);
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
