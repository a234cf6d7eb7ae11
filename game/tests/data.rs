//! `check`, `--set` and the files as people really save them.

use arcade::{
    DataFiles, Inputs, Run, Skill,
    rules::{Graph, Handle, Nodes, SceneGraph},
};
use game::rat_rumble::rules::RumbleRules;
use proptest::prelude::*;

use super::support::{self, assert_fault, edit_interface, edit_scene, seeded};

const ARENA: &str = "data/rat_rumble/arena.rgs";
const ENEMY: &str = "data/rat_rumble/enemy.rgs";

fn with_rules(change: impl FnOnce(&mut RumbleRules)) -> DataFiles {
    let mut files = support::files();
    edit_scene(&mut files, ARENA, |graph: &mut Graph| {
        change(
            graph
                .script_mut(graph.find_by_name_from_root("Rules").unwrap().0)
                .unwrap(),
        )
    });
    files
}

fn text(path: &str) -> String {
    String::from_utf8(support::files().get(path).unwrap().to_vec()).unwrap()
}

fn with_file(path: &str, content: impl AsRef<[u8]>) -> DataFiles {
    let mut files = support::files();
    files.insert(path, content.as_ref());
    files
}

fn id_of(path: &str) -> String {
    text(&format!("{path}.meta"))
        .split('"')
        .nth(1)
        .unwrap()
        .into()
}

fn snapshots(files: DataFiles) -> Vec<(arcade::Snapshot, arcade::migration::Recipe)> {
    let library = support::load(files).unwrap();
    let snapshot = |game| {
        let mut run = Run::new(&library, &support::setup(game, 3, 1, &[])).unwrap();
        support::play(&mut run, Skill::Novice, |run| run.ticks() == 900);
        (run.snapshot().unwrap(), run.recipe())
    };
    support::all_games().map(snapshot).collect()
}

#[test]
fn a_bad_value_or_link_is_named_by_file_node_and_field() {
    assert_fault(
        with_rules(|rules| *rules.cheese.chance = 1.5),
        "arena.rgs: Rules.cheese_chance: 1.5 is above the maximum, 1",
    );
    assert_fault(
        with_rules(|rules| *rules.arena_radius = f32::NAN),
        "arena.rgs: Rules.arena_radius: NaN is not a finite number",
    );
    assert_fault(
        with_rules(|rules| rules.spawn.prefab.0 = None),
        "arena.rgs: Rules.spawn_prefab: no prefab is linked",
    );
    assert_fault(
        with_rules(|rules| rules.spawn.prefab.0 = rules.cheese.prefab.0.clone()),
        "Rules.spawn_prefab: the prefab's root has no Enemy script",
    );
    assert_fault(
        with_rules(|rules| rules.player.0 = Handle::new(9999, 1)),
        "arena.rgs: Rules.player: the linked node is missing",
    );
    assert_fault(
        with_rules(|rules| rules.player.0 = rules.waves.node()),
        "Rules.player: the linked node has no Player script",
    );
    let dangling = text(ARENA).replace(&id_of(ENEMY), "00000000-0000-4000-8000-000000000001");
    assert_fault(
        with_file(ARENA, dangling),
        "arena.rgs: Rules.spawn_prefab: the linked prefab is missing",
    );
}

#[test]
fn a_script_that_the_engine_would_drop_is_named() {
    let id = <game::rat_rumble::view::floor::Floor as fyrox::core::TypeUuidProvider>::type_uuid()
        .to_string();
    assert_fault(
        with_file(
            ARENA,
            text(ARENA).replace(&id, "00000000-0000-4000-8000-000000000002"),
        ),
        "arena.rgs: Floor: the engine would drop script",
    );
}

#[test]
fn a_sound_or_widget_that_the_code_needs_is_named() {
    let mut files = support::files();
    edit_scene(&mut files, ARENA, |graph| {
        graph.remove_node(graph.find_by_name_from_root("kill").unwrap().0)
    });
    assert_fault(
        files,
        "arena.rgs: Show.sound_kill: the linked node is missing",
    );
    let mut files = support::files();
    edit_interface(&mut files, "data/rat_rumble/hud.ui", |hud| {
        hud.remove_node(hud.find_by_name_from_root("Health").unwrap().0);
    });
    assert_fault(files, "hud.ui: User Data.health: no widget is linked");
}

#[test]
fn a_damaged_scene_is_named_and_nothing_hangs() {
    let arena = text(ARENA);
    let root_lost = arena.replacen("Root[Index<u32:0>", "Root[Index<u32:9999>", 1);
    let huge = arena.replacen("Children[Length<u32:", "Children[Length<u32:40000000", 1);
    for damaged in ["", "hello", &arena[..arena.len() / 2], &root_lost, &huge] {
        assert_fault(with_file(ARENA, damaged), "arena.rgs: the file is damaged");
    }
    let bottomless = format!("FTAX:0;{}", "a[]{".repeat(100_000));
    assert_fault(
        with_file(ARENA, bottomless),
        "arena.rgs: it nests more than 200 deep",
    );
    let cycle = text(ENEMY).replace(&id_of("data/rat_rumble/rat.rgs"), &id_of(ARENA));
    assert_fault(
        with_file(ENEMY, cycle),
        "enemy.rgs: Rat: its prefab links lead back to itself",
    );
}

#[test]
fn windows_line_ends_and_a_byte_order_mark_change_no_run() {
    let mut windows = support::files();
    for path in support::files()
        .paths()
        .filter(|path| !path.ends_with(".png") && !path.ends_with(".glb"))
    {
        windows.insert(
            path,
            format!("\u{feff}{}", text(path).replace('\n', "\r\n")).as_bytes(),
        );
    }
    assert_eq!(snapshots(windows), snapshots(support::files()));
}

#[test]
fn loading_and_saving_every_scene_changes_no_run() {
    let mut saved = support::files();
    for path in support::files()
        .paths()
        .filter(|path| path.ends_with(".rgs"))
    {
        edit_scene(&mut saved, path, |_| {});
    }
    assert_eq!(snapshots(saved), snapshots(support::files()));
}

#[test]
fn every_field_has_a_tooltip_and_takes_its_own_printed_value() {
    for game in support::all_games() {
        let fields = support::run(game, 1, 1, &[]).fields();
        assert_eq!(fields.iter().find(|field| field.tooltip.is_empty()), None);
        let sets: Vec<_> = fields
            .iter()
            .map(|field| format!("{}={}", field.name, field.value))
            .collect();
        assert_eq!(
            support::run(
                game,
                1,
                1,
                &sets.iter().map(String::as_str).collect::<Vec<_>>()
            )
            .fields(),
            fields
        );
    }
}

#[test]
fn set_forgives_case_and_spaces_and_names_what_is_wrong() {
    let run = support::run(
        "Rat-Rumble",
        1,
        1,
        &[" player . MAX_HP = 250.0 ", "enemy.gap=2"],
    );
    assert_eq!(run.state().report.player.hp, Some(250));
    assert_eq!(support::field(&run, "Enemy.gap"), "2");
    for (set, expected) in [
        ("Player.hp=1", "unknown field `Player.hp`"),
        ("max_hp", "not of the form Node.field=value"),
        ("Player.max_hp=0", "below the minimum, 1"),
        ("Player.speed=1,5", "`1,5` is not a finite number"),
        ("Player.speed=NaN", "not a finite number"),
        ("Rules.spawn_inner=1", "further out than spawn_outer"),
        ("music.tracks[0].notes=C4 H9", "`H9` is not a note"),
    ] {
        let error = Run::new(
            support::library(),
            &support::setup("rat-rumble", 1, 1, &[set]),
        )
        .err()
        .unwrap();
        assert!(format!("{error:#}").contains(expected), "{error:#}");
    }
}

#[test]
fn an_inputs_file_reads_as_people_type_it() {
    let run = support::run("rat-rumble", 1, 1, &[]);
    let commands = |json: &str| {
        Inputs::parse(json.as_bytes(), &run).map(|inputs| inputs.commands().collect::<Vec<_>>())
    };
    let clean = commands(r#"[{"ticks": 2, "move": [1, 0], "hold": ["bite"]}]"#).unwrap();
    assert_eq!(clean.len(), 2);
    assert_eq!(
        commands(
            "\u{feff}[\r\n{\"ticks\": 2.0, \"move\": [5.0, 0], \"aim\": null, \"hold\": [\" Bite\"]}]\r\n"
        )
        .unwrap(),
        clean
    );
    for (json, expected) in [
        (
            r#"[{"ticks": 1}, {"ticks": 1, "hold": ["jump"]}]"#,
            "step 2: unknown button `jump`",
        ),
        (r#"[{"ticks": -1}]"#, "step 1: `ticks` is -1"),
        (r#"[{"tick": 1}]"#, "unknown field `tick`"),
    ] {
        assert!(format!("{:#}", commands(json).unwrap_err()).contains(expected));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn no_value_within_a_fields_range_breaks_rat_rumble(picks in support::extreme_picks(6)) {
        let mut fields = support::run("rat-rumble", 1, 1, &[]).fields();
        fields.retain(|field| field.max.is_some() && !field.name.contains("tracks"));
        let setup = arcade::Setup {
            sets: support::extreme_sets(&fields, &picks),
            ..arcade::Setup::new("rat-rumble")
        };
        if let Ok(mut run) = Run::new(support::library(), &setup) {
            support::play(&mut run, Skill::Expert, |run| run.ticks() == 200);
            // JSON writes a number that is not finite as null.
            prop_assert!(!serde_json::to_string(&run.state().report).unwrap().contains("null"));
        }
    }
}
