//! What the player sees of a boss and its attacks.

use arcade::{internals::ui::Panel, rules::*};
use game::rat_rumble::rules::{RumbleRules, enemy::Enemy};

use super::{GAME, attacks::rings};
use crate::support::{self, Rig, copy_scene, edit_scene, script};

/// One enemy, who is a boss, and who throws a ring of five pebbles.
fn against_a_boss() -> Rig {
    let mut files = support::files();
    let pebble = copy_scene(
        &mut files,
        "data/rat_rumble/cheese.rgs",
        "data/rat_rumble/pebble.rgs",
        |graph| {
            let root = graph.get_root();
            graph[root].set_name("Pebble");
            graph[root].remove_all_scripts();
        },
    );
    edit_scene(&mut files, "data/rat_rumble/enemy.rgs", |graph| {
        let enemy = script::<Enemy>(graph);
        *enemy.hp = 80;
        *enemy.boss_name = "Old Whiskers".into();
        *enemy.attacks = vec![rings(5, 1, Some(pebble))];
    });
    let sets = ["Waves.first_enemies=1", "Rules.arena_radius=8"];
    Rig::playing_with(files, GAME, 1, &sets)
}

fn rules(rig: &Rig) -> &RumbleRules {
    rig.graph().only().unwrap()
}

#[test]
fn a_boss_has_its_name_over_a_bar_of_its_hp_until_it_dies() {
    let mut rig = against_a_boss();
    let boss = rules(&rig).state.enemies[0];
    rig.graph_mut()
        .change(boss, |it: &mut Enemy| it.lose_hp(20));
    rig.frames(2);
    rig.assert_shows("Old Whiskers");
    let panels = rig.shown::<Panel>();
    let bar = panels.iter().find(|panel| panel.name() == "Boss health#");
    assert_eq!(bar.unwrap().state.emptied, 0.25);

    rig.graph_mut()
        .change(boss, |it: &mut Enemy| it.lose_hp(60));
    rig.frames(2);
    rig.assert_hides("Old Whiskers");
}

#[test]
fn a_warning_is_drawn_on_the_floor_for_each_shot() {
    let mut rig = against_a_boss();
    rig.frames(20);
    let with_warning = rig.batch().blended.triangles.len();

    let boss = rules(&rig).state.enemies[0];
    let break_off = |enemy: &mut Enemy| enemy.state.attack.break_off();
    rig.graph_mut().change(boss, break_off);
    assert_eq!(with_warning - rig.batch().blended.triangles.len(), 5 * 2);
}

#[test]
fn each_shot_is_shown_by_an_instance_of_its_prefab_while_it_flies() {
    let pebbles = |rig: &Rig| {
        let nodes = rig.graph().linear_iter();
        let shown = nodes.filter(|node| node.name() == "Pebble" && node.is_enabled());
        shown.count()
    };
    let mut rig = against_a_boss();
    assert_eq!(pebbles(&rig), 0);

    rig.until(120, |rig| !rules(rig).state.shots.is_empty());
    assert_eq!(pebbles(&rig), 5);

    rig.until(120, |rig| rules(rig).state.shots.is_empty());
    assert_eq!(pebbles(&rig), 0);
}

#[test]
fn the_hud_leaves_out_waves_and_rounds_in_a_level_that_has_none() {
    let rig = Rig::playing(GAME, 1, &["Waves.count=0", "Rules.rounds_to_win=1"]);
    rig.assert_shows("Score");
    rig.assert_hides("Wave");
    rig.assert_hides("Match");
}
