//! A designer's tasks, done by loading, changing and saving the files through the engine.

use arcade::{
    DataFiles, Run, Skill,
    internals::{
        render::Vertex,
        ui::{Action, Label},
    },
    rules::*,
};
use fyrox::{gui::Thickness, keyboard::KeyCode};
use game::rat_rumble::view::floor::Floor;

use super::{
    GAME,
    arena::{assert_near, place_cheese, place_enemy, polar},
    presentation::tints,
};
use crate::support::{self, Rig, edit_interface, edit_scene};

const ARENA: &str = "data/rat_rumble/arena.rgs";
const HUD: &str = "data/rat_rumble/hud.ui";

/// The shipped data, with these fields changed in one file.
fn edited(path: &str, sets: &[&str]) -> DataFiles {
    let mut files = support::files();
    edit_scene(&mut files, path, |graph| support::set_all(graph, sets));
    files
}

fn start(files: DataFiles) -> Run {
    let library = support::load(files).unwrap();
    Run::new(&library, &support::setup(GAME, 1, 1, &[])).unwrap()
}

fn arena_of_radius_16() -> Rig {
    let sets = [
        "Rules.spawn_inner=0.8",
        "Waves.first_speed=0",
        "Player.body_radius=0.35",
        "Floor.grid_cell=1",
        "Floor.glow_width=0.2",
    ];
    Rig::playing_with(edited(ARENA, &["Rules.arena_radius=16"]), GAME, 1, &sets)
}

fn distance_from_centre(vertex: &Vertex) -> f32 {
    Vec3::from(vertex.position).xz().norm()
}

#[test]
fn a_stronger_bite_in_the_player_prefab_shows_in_the_popup() {
    let files = edited("data/rat_rumble/player.rgs", &["Player.bite_damage=24"]);
    let sets = ["Waves.first_hp=30", "Player.bite_reach=2"];
    let mut rig = Rig::playing_with(files, GAME, 1, &sets);
    place_enemy(rig.graph_mut(), polar(1.4, 0.0));

    rig.tap(KeyCode::Space);
    assert!(rig.texts().contains(&"24".into()));
    assert_eq!(rig.state().report.enemies.last().unwrap().hp, Some(6));
}

#[test]
fn the_wall_and_the_spawn_band_follow_the_radius() {
    let mut rig = arena_of_radius_16();
    for enemy in rig.state().report.enemies {
        assert!(Vec2::from(enemy.pos).norm() > 12.7);
    }

    rig.down(KeyCode::KeyD);
    rig.frames(400);
    assert_near(Vec2::from(rig.state().report.player.pos).norm(), 15.65);
}

#[test]
fn the_floor_the_grid_and_the_ring_follow_the_radius() {
    let rig = arena_of_radius_16();
    let batch = rig.batch();

    for distance in batch.sheets.vertices.iter().map(distance_from_centre) {
        if distance != 0.0 {
            assert_near(distance, 16.0);
        }
    }

    let floor = rig.graph().only::<Floor>().unwrap();
    for color in [*floor.grid_color, *floor.ring_color] {
        let has_color = |vertex: &&Vertex| vertex.color == [color.r, color.g, color.b, color.a];
        let marks: Vec<_> = batch.blended.vertices.iter().filter(has_color).collect();
        assert!(!marks.is_empty());
        for vertex in marks {
            assert!((distance_from_centre(vertex) - 16.0).abs() < 0.2);
        }
    }
}

#[test]
fn bigger_ears_in_the_rat_prefab_reach_the_player_and_every_enemy() {
    let mut files = support::files();
    edit_scene(&mut files, "data/rat_rumble/rat.rgs", |graph| {
        let (ears, _) = graph.find_by_name_from_root("Ears").unwrap();
        let transform = graph[ears].local_transform_mut();
        transform.set_scale(Vec3::repeat(1.9));
    });

    let mut rats = 0;
    let mut big_ears = 0;
    for node in start(files).scene.graph.linear_iter() {
        match node.name() {
            "Player" | "Enemy" => rats += 1,
            "Ears" if node.local_transform().scale().x == 1.9 => big_ears += 1,
            _ => {}
        }
    }
    assert!(rats > 1);
    assert_eq!(big_ears, rats);
}

#[test]
fn a_boost_makes_waves_20_to_60_harder_and_no_others() {
    let enemy_hp = |sets: &[&str]| {
        let curves = start(edited(ARENA, sets)).difficulty();
        let curve = curves.into_iter().find(|curve| curve.name == "Enemy HP");
        curve.unwrap().values
    };
    let plain = enemy_hp(&["Waves.boosts.len=0"]);
    let boosted = enemy_hp(&[
        "Waves.boosts.len=0",
        "Waves.boosts.len=1",
        "Waves.boosts[0].from_wave=20",
        "Waves.boosts[0].to_wave=60",
        "Waves.boosts[0].hp=2",
    ]);

    for wave in 1..=plain.len() {
        let is_harder = boosted[wave - 1] > plain[wave - 1];
        assert_eq!(is_harder, (20..=60).contains(&wave), "wave {wave}");
    }
}

#[test]
fn a_twenty_wave_game_ends_on_its_final_banner() {
    let sets = [
        "Waves.count=20",
        "Rules.banner_final_wave=WAVE {wave} — FINAL",
    ];
    let rig = Rig::playing_with(edited(ARENA, &sets), GAME, 20, &[]);
    rig.assert_shows("WAVE 20 — FINAL");
}

#[test]
fn a_new_milestone_colours_its_waves() {
    let sets = [
        "Waves.milestones.len=6",
        "Waves.milestones[5].from_wave=10",
        "Waves.milestones[5].color=#00ff00",
    ];
    let rig = Rig::playing_with(edited(ARENA, &sets), GAME, 10, &[]);
    assert_eq!(*tints(&rig, "Enemy")[0].coat, Color::GREEN);
}

#[test]
fn a_fourth_skin_gets_a_button() {
    let sets = [
        "Show.skins.len=4",
        "Show.skins[3].name=Lime",
        "Show.skins[3].color=#aaff00",
    ];
    let mut rig = Rig::playing_with(edited(ARENA, &sets), GAME, 10, &[]);
    rig.assert_shows("Lime");

    rig.click(Action::Skin, "", 3);
    assert_eq!(rig.arcade.report().skin, "Lime");
    assert_eq!(*tints(&rig, "Player")[0].coat, Color::opaque(0xaa, 0xff, 0));
}

#[test]
fn cheese_can_bob_higher_and_heal_40() {
    let sets = [
        "Cheese.heal=40",
        "Cheese.hover=0",
        "Cheese.bob_height=2",
        "Cheese.bob_rate=1",
    ];
    let files = edited("data/rat_rumble/cheese.rgs", &sets);
    let mut rig = Rig::playing_with(files, GAME, 1, &[]);

    place_cheese(rig.graph_mut(), polar(3.0, 0.0));
    rig.frames(31);
    let is_high_block =
        |node: &Node| node.name() == "Block" && node.local_transform().position().y > 1.9;
    assert!(rig.graph().linear_iter().any(is_high_block));

    place_cheese(rig.graph_mut(), Vec2::zeros());
    rig.frames(1);
    assert!(rig.texts().contains(&"+40".into()));
    rig.assert_shows("+40 HP");
}

#[test]
fn the_health_bar_can_move() {
    let mut files = support::files();
    edit_interface(&mut files, HUD, |hud| {
        let (bar, _) = hud.find_by_name_from_root("Health bar").unwrap();
        hud.node_mut(bar).set_margin(Thickness::top(200.0));
    });

    let rig = Rig::playing_with(files, GAME, 1, &[]);
    let (_, interfaces) = rig.arcade.picture();
    let (_, health) = interfaces[0].find_by_name_from_root("Health").unwrap();
    assert!(health.screen_position().y > 200.0);
}

#[test]
fn a_help_line_can_be_reworded() {
    let mut files = support::files();
    edit_interface(&mut files, HUD, |hud| {
        let (help, _) = hud.find_by_name_from_root("Keyboard help").unwrap();
        let label = hud.node_mut(help).cast_mut::<Label>().unwrap();
        *label.text = "Chomp with {bite}".into();
    });
    assert!(Rig::playing_with(files, GAME, 1, &[]).shows("Chomp with Space"));
}

#[test]
fn at_half_the_tempo_the_music_is_twice_as_long() {
    let samples_at = |tempo: &str| {
        let library = support::load(edited(ARENA, &[tempo])).unwrap();
        support::sound(&library, GAME, "music").len()
    };
    let slow = samples_at("music.tempo=60");
    let fast = samples_at("music.tempo=120");
    assert!(slow.abs_diff(2 * fast) <= 4);
}

#[test]
fn saving_a_scene_while_playing_applies_it_on_the_same_wave() {
    let mut rig = Rig::playing(GAME, 12, &[]);
    rig.frames(30);

    let saved = edited(ARENA, &["Waves.first_hp=777", "Waves.late_hp=777"]);
    rig.arcade.reload(support::load(saved));
    rig.frames(1);
    assert_eq!(rig.state().wave, 12);
    assert_eq!(rig.state().report.enemies[0].hp, Some(777));
}

#[test]
fn a_game_shortened_while_playing_goes_on_at_its_last_wave() {
    let mut rig = Rig::playing(GAME, 30, &[]);
    let saved = edited(ARENA, &["Waves.count=20"]);
    rig.arcade.reload(support::load(saved));
    assert_eq!(rig.state().wave, 20);

    let run = &mut rig.arcade.runs.session.as_mut().unwrap().run;
    support::play(run, Skill::Idle, |run| run.ticks() == 10);
    assert_eq!(run.ticks(), 10);
}
