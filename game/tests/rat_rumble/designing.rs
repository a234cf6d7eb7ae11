//! A designer's tasks, done by loading, changing and saving the files through the engine.

use fyrox::{gui::Thickness, keyboard::KeyCode};

use super::{
    GAME,
    arena::{place_cheese, place_enemy, polar},
    presentation::tints,
};
use crate::{
    DataFiles, Library, Run, Skill,
    prelude::*,
    tests::support::{self, Rig, edit_interface, edit_scene},
    ui::{Action, Label},
};

const ARENA: &str = "data/rat_rumble/arena.rgs";

fn edited(path: &str, sets: &[&str]) -> DataFiles {
    let mut files = support::files();
    edit_scene(&mut files, path, |graph| {
        sets.iter()
            .for_each(|set| assert!(support::set(graph, set).unwrap(), "{set}"))
    });
    files
}

fn run(files: DataFiles, wave: u32) -> Run {
    Run::new(
        &Library::load(files).unwrap(),
        &support::setup(GAME, 1, wave, &[]),
    )
    .unwrap()
}

#[test]
fn a_stronger_bite_in_the_player_prefab_shows_in_the_popup() {
    let mut rig = Rig::playing_with(
        edited("data/rat_rumble/player.rgs", &["Player.bite_damage=24"]),
        GAME,
        1,
        &["Waves.first_hp=30", "Player.bite_reach=2"],
    );
    place_enemy(rig.graph_mut(), polar(1.4, 0.0));
    rig.tap(KeyCode::Space);
    assert!(rig.texts().contains(&"24".into()));
    assert_eq!(rig.state().report.enemies.last().unwrap().hp, Some(6));
}

#[test]
fn floor_grid_ring_wall_and_spawn_band_follow_the_radius() {
    let sets = [
        "Rules.spawn_inner=0.8",
        "Waves.first_speed=0",
        "Player.body_radius=0.35",
        "Floor.grid_cell=1",
        "Floor.glow_width=0.2",
    ];
    let mut rig = Rig::playing_with(edited(ARENA, &["Rules.arena_radius=16"]), GAME, 1, &sets);
    assert!(
        rig.state()
            .report
            .enemies
            .iter()
            .all(|enemy| Vec2::from(enemy.pos).norm() > 12.7)
    );
    let batch = rig.batch();
    let reach = |vertex: &crate::render::Vertex| Vec3::from(vertex.position).xz().norm();
    assert!(
        batch
            .sheets
            .vertices
            .iter()
            .map(reach)
            .all(|reach| reach == 0.0 || (reach - 16.0).abs() < 0.01)
    );
    let floor = rig
        .graph()
        .only::<crate::games::rat_rumble::view::floor::Floor>()
        .unwrap();
    for color in [*floor.grid_color, *floor.ring_color] {
        let marks: Vec<_> = batch
            .blended
            .vertices
            .iter()
            .filter(|vertex| vertex.color == [color.r, color.g, color.b, color.a])
            .map(reach)
            .collect();
        assert!(!marks.is_empty() && marks.iter().all(|reach| (reach - 16.0).abs() < 0.2));
    }
    rig.down(KeyCode::KeyD);
    rig.frames(400);
    assert!((Vec2::from(rig.state().report.player.pos).norm() - 15.65).abs() < 0.01);
}

#[test]
fn bigger_ears_in_the_rat_prefab_reach_the_player_and_every_enemy() {
    let mut files = support::files();
    edit_scene(&mut files, "data/rat_rumble/rat.rgs", |graph| {
        let ears = graph.find_by_name_from_root("Ears").unwrap().0;
        graph[ears]
            .local_transform_mut()
            .set_scale(Vec3::repeat(1.9));
    });
    let run = run(files, 1);
    let count = |is_wanted: &dyn Fn(&Node) -> bool| {
        run.scene
            .graph
            .linear_iter()
            .filter(|node| is_wanted(node))
            .count()
    };
    let rats = count(&|node| ["Player", "Enemy"].contains(&node.name()));
    assert!(rats > 1);
    assert_eq!(
        count(&|node| node.name() == "Ears" && node.local_transform().scale().x == 1.9),
        rats
    );
}

#[test]
fn a_boost_makes_waves_20_to_60_harder_and_no_others() {
    let boost = [
        "Waves.boosts.len=0",
        "Waves.boosts.len=1",
        "Waves.boosts[0].from_wave=20",
        "Waves.boosts[0].to_wave=60",
        "Waves.boosts[0].hp=2",
    ];
    let [before, after] = [&boost[..1], &boost[..]]
        .map(|sets| run(edited(ARENA, sets), 1).difficulty().remove(1).values);
    let harder: Vec<_> = (1..=before.len())
        .filter(|wave| after[wave - 1] > before[wave - 1])
        .collect();
    assert_eq!(harder, (20..=60).collect::<Vec<_>>());
}

#[test]
fn a_twenty_wave_game_ends_on_its_final_banner() {
    let files = edited(
        ARENA,
        &[
            "Waves.count=20",
            "Rules.banner_final_wave=WAVE {wave} — FINAL",
        ],
    );
    assert!(Rig::playing_with(files, GAME, 20, &[]).shows("WAVE 20 — FINAL"));
}

#[test]
fn a_new_milestone_colours_its_waves_and_a_fourth_skin_gets_a_button() {
    let sets = [
        "Waves.milestones.len=6",
        "Waves.milestones[5].from_wave=10",
        "Waves.milestones[5].color=#00ff00",
        "Show.skins.len=4",
        "Show.skins[3].name=Lime",
        "Show.skins[3].color=#aaff00",
    ];
    let mut rig = Rig::playing_with(edited(ARENA, &sets), GAME, 10, &[]);
    assert_eq!(*tints(&rig, "Enemy")[0].coat, Color::GREEN);
    rig.click(Action::Skin, "", 3);
    assert_eq!(
        (
            rig.arcade.report().skin.as_str(),
            *tints(&rig, "Player")[0].coat,
            rig.shows("Lime")
        ),
        ("Lime", Color::opaque(0xaa, 0xff, 0), true)
    );
}

#[test]
fn cheese_can_bob_higher_and_heal_40() {
    let files = edited(
        "data/rat_rumble/cheese.rgs",
        &[
            "Cheese.heal=40",
            "Cheese.hover=0",
            "Cheese.bob_height=2",
            "Cheese.bob_rate=1",
        ],
    );
    let mut rig = Rig::playing_with(files, GAME, 1, &[]);
    place_cheese(rig.graph_mut(), polar(3.0, 0.0));
    rig.frames(31);
    assert!(
        rig.graph()
            .linear_iter()
            .any(|node| node.name() == "Block" && node.local_transform().position().y > 1.9)
    );
    place_cheese(rig.graph_mut(), Vec2::zeros());
    rig.frames(1);
    assert!(rig.texts().contains(&"+40".into()) && rig.shows("+40 HP"));
}

#[test]
fn the_health_bar_can_move_a_help_line_be_reworded_and_the_tempo_change() {
    let mut files = edited(ARENA, &["music.tempo=60"]);
    edit_interface(&mut files, "data/rat_rumble/hud.ui", |hud| {
        let [bar, help] =
            ["Health bar", "Keyboard help"].map(|name| hud.find_by_name_from_root(name).unwrap().0);
        hud.node_mut(bar).set_margin(Thickness::top(200.0));
        *hud.node_mut(help).cast_mut::<Label>().unwrap().text = "Chomp with {bite}".into();
    });
    let rig = Rig::playing_with(files.clone(), GAME, 1, &[]);
    assert!(rig.shows("Chomp with Space"));
    assert!(
        rig.arcade.picture().1[0]
            .find_by_name_from_root("Health")
            .unwrap()
            .1
            .screen_position()
            .y
            > 200.0
    );
    let music_length =
        |files| support::sound(&Library::load(files).unwrap(), "rat-rumble", "music").len();
    assert!(
        music_length(files).abs_diff(2 * music_length(edited(ARENA, &["music.tempo=120"]))) <= 4
    );
}

#[test]
fn saving_a_scene_while_playing_applies_it_on_the_same_wave() {
    let mut rig = Rig::playing(GAME, 12, &[]);
    rig.frames(30);
    rig.arcade.reload(Library::load(edited(
        ARENA,
        &["Waves.first_hp=777", "Waves.late_hp=777"],
    )));
    rig.frames(1);
    assert_eq!(
        (rig.state().wave, rig.state().report.enemies[0].hp),
        (12, Some(777))
    );
}

#[test]
fn a_game_shortened_while_playing_goes_on_at_its_last_wave() {
    let mut rig = Rig::playing(GAME, 30, &[]);
    rig.arcade
        .reload(Library::load(edited(ARENA, &["Waves.count=20"])));
    assert_eq!(rig.state().wave, 20);
    support::play(
        &mut rig.arcade.runs.session.as_mut().unwrap().run,
        Skill::Idle,
        |run| run.ticks() == 10,
    );
}
