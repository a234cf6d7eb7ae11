//! New content made as a designer would, and content that cannot work.

use arcade::{DataFiles, Replay, Setup};
use game::survivors::rules::content::{hero::Hero, waves::Waves, weapon::Weapon};

use super::meadow::*;
use crate::support::{Memory, Rig, assert_fault, copy_scene, edit_scene, script, set_all};

const FIELD: &str = "data/survivors/field.rgs";
const BOOMERANG: &str = "data/survivors/weapons/boomerang.rgs";

fn listed<T: Default>(prefab: &ModelResource) -> Listed<T> {
    let mut row = Listed::default();
    row.prefab.0 = Some(prefab.clone());
    row
}

fn with_firerang() -> (DataFiles, ModelResource) {
    let mut files = support::files();
    let weapon = copy_scene(
        &mut files,
        BOOMERANG,
        "data/survivors/weapons/firerang.rgs",
        |graph| {
            set_all(
                graph,
                &[
                    "Boomerang.card_name=Firerang",
                    "Boomerang.hit_burn=12",
                    "Boomerang.hit_damage=0",
                ],
            );
        },
    );
    edit_scene(&mut files, FIELD, |graph| {
        script::<Upgrades>(graph).weapons.push(listed(&weapon))
    });
    (files, weapon)
}

#[test]
fn a_boomerang_that_burns_and_a_hero_who_starts_with_it() {
    let (mut files, weapon) = with_firerang();
    let hero = copy_scene(
        &mut files,
        "data/survivors/heroes/ranger.rgs",
        "data/survivors/heroes/pyro.rgs",
        |graph| {
            set_all(graph, &["Ranger.card_name=Pyro", "Ranger.card_feat=None"]);
            script::<Hero>(graph).weapon.0 = Some(weapon);
        },
    );
    edit_scene(&mut files, FIELD, |graph| {
        script::<SurvivorsRules>(graph).heroes.push(listed(&hero))
    });
    let library = crate::support::load(files.clone()).unwrap();
    let mut meadow = Meadow::on(&library, Some("Pyro"), &[], &[]);
    let enemy = meadow.place(polar(3.0, 0.0), dummy());
    meadow.wait(90);
    assert_eq!(meadow.extra("weapons")[0]["name"], "Firerang");
    assert!(meadow.wounds(enemy) >= 12);
    support::assert_replay_travels(
        &library,
        &Setup {
            character: Some("pyro".into()),
            ..Setup::new(GAME)
        },
        1500,
    );

    let mut rig = Rig::open(files, Memory::default(), arcade::Launch::default());
    rig.click(arcade::internals::ui::Action::Play, "", 2);
    rig.click(arcade::internals::ui::Action::Character, "", 6);
    rig.assert_shows("Pyro • Firerang");
}

#[test]
fn a_boss_who_fires_rings() {
    let mut files = support::files();
    let boss = copy_scene(
        &mut files,
        "data/survivors/bosses/tusk.rgs",
        "data/survivors/bosses/bell.rgs",
        |graph| {
            set_all(
                graph,
                &[
                    "Old Tusk.card_name=Bell",
                    "Old Tusk.attacks.len=0",
                    "Old Tusk.attacks.len=1",
                    "Old Tusk.attacks[0].count=20",
                ],
            );
        },
    );
    edit_scene(&mut files, FIELD, |graph| {
        script::<Waves>(graph).boss.prefabs.insert(0, listed(&boss))
    });
    let library = crate::support::load(files).unwrap();
    let mut meadow = Meadow::on(&library, None, &[], &["Waves.boss_seconds=10"]);
    meadow.until(Command::default(), |event| *event == Event::ShotFired);
    let World { horde, .. } = world(&meadow.run);
    let ways: Vec<_> = horde
        .state
        .shots
        .iter()
        .map(|shot| shot.step.normalize())
        .collect();
    assert_eq!(meadow.extra("boss")["name"], "Bell");
    assert_eq!(ways.len(), 20);
    assert!(ways.iter().sum::<Vec2>().norm() < 0.01);
    support::assert_replay_travels(
        &library,
        &support::setup(GAME, 1, 7, &["Rules.free_cards=15"]),
        1500,
    );
}

#[test]
fn a_replay_verifies_and_shows_after_its_weapons_are_changed_and_deleted() {
    let give = ["Boomerang:3", "Supernova", "Frost Aura", "Quiver:2"]
        .map(String::from)
        .into();
    let (bytes, state) = support::record(
        support::library(),
        &Setup {
            give,
            ..support::setup(GAME, 2, 7, &[])
        },
        1200,
    );
    let mut files = support::files();
    edit_scene(&mut files, "data/survivors/weapons/shards.rgs", |graph| {
        set_all(graph, &["Shards.carrier_kind=Arc"])
    });
    edit_scene(&mut files, FIELD, |graph| {
        script::<Upgrades>(graph).weapons.remove(3);
        script::<SurvivorsRules>(graph).heroes.truncate(1);
    });
    files.remove(BOOMERANG);
    let launch = arcade::Launch {
        replay: Some(Replay::decode(&bytes).unwrap()),
        ..arcade::Launch::default()
    };
    let mut rig = Rig::open(files, Memory::default(), launch);
    rig.until(1300, |rig| {
        !rig.batch().blended.vertices.is_empty() && rig.state().phase == Phase::Paused
    });
    assert_eq!(rig.state().report, state.report);
}

#[test]
fn content_that_cannot_work_is_named_by_file_node_and_field() {
    let in_file = |path: &str, change: &dyn Fn(&mut Graph)| {
        let mut files = support::files();
        edit_scene(&mut files, path, change);
        files
    };
    let weapon = |change: &dyn Fn(&mut Weapon)| in_file(BOOMERANG, &|graph| change(script(graph)));
    assert_fault(
        weapon(&|it| *it.fire.cooldown = 0.0),
        "boomerang.rgs: Boomerang.fire_cooldown: 0 is below the minimum",
    );
    assert_fault(
        weapon(&|it| *it.card.name = "magic orb".into()),
        "field.rgs: Upgrades.weapons[3].prefab: another is also called",
    );
    let itself = support::library().get(BOOMERANG).unwrap();
    assert_fault(
        weapon(&|it| it.hit.then.0 = Some(itself.clone())),
        "boomerang.rgs: Boomerang.hit_then: its prefab links lead back to itself",
    );
    let without = |index| {
        in_file(FIELD, &|graph| {
            _ = script::<Upgrades>(graph).weapons.remove(index)
        })
    };
    assert_fault(
        without(4),
        "field.rgs: Upgrades.weapons[14].prefab: `Halo of Saws` evolves from a weapon that is not in Weapons",
    );
    assert_fault(
        without(3),
        "field.rgs: Rules.heroes[3].prefab: `Warden` starts with a weapon that is not in",
    );
    let mut files = support::files();
    files.remove("data/survivors/weapons/frost.rgs");
    assert_fault(
        files,
        "winter.rgs: Winter.evolves_from: the linked prefab is missing",
    );
}
