//! What a wrong guess has shown is gone once the run is rolled back.

use arcade::{Launch, Run, rules::*};
use fyrox::scene::camera::Camera;
use game::{
    crowd_dash::{
        rules::{DashRules, person::Person},
        view::gait::Gait,
    },
    rat_rumble::{
        rules::{RumbleRules, enemy::Enemy, player::BITE},
        view::model::RatModel,
    },
    survivors::{rules::content::hero::Hero, view::beacon::Beacon},
};

use super::idle;
use crate::support::{self, Memory, Rig, seat};

/// Plays a tick on a guess, and shows it.
fn predict(rig: &mut Rig, commands: impl Into<Commands>) {
    rig.run_mut().predict(commands);
    rig.show_by_hand();
}

fn roll_back(rig: &mut Rig, confirmed: &Run) {
    rig.run_mut().copy_from(confirmed).unwrap();
    rig.show_by_hand();
}

fn bite() -> Command {
    Command::default().holding(BITE, true)
}

#[test]
fn a_bite_that_is_played_again_sounds_once() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    rig.listen();
    let confirmed = rig.run().duplicate();
    for _ in 0..3 {
        predict(&mut rig, bite());
        // The jukebox itself leaves out a sound that comes again at once.
        rig.arcade.services.jukebox.update(1.0);
        roll_back(&mut rig, &confirmed);
    }
    assert_eq!(rig.times_played("bite"), 1);
}

#[test]
fn a_rat_that_only_a_guess_has_killed_is_back_on_its_feet_at_its_own_size() {
    let sets = [
        "Player.bite_reach=100",
        "Player.bite_cone=360",
        "Player.bite_damage=1000",
    ];
    let mut rig = Rig::playing("rat-rumble", 1, &sets);
    let confirmed = rig.run().duplicate();
    let node = rig.graph().only::<RumbleRules>().unwrap().state.enemies[0];
    let model = *rig.graph().script::<Enemy>(node).unwrap().model;
    let has_fallen = |rig: &Rig| {
        let model = rig.graph().script::<RatModel>(model).unwrap();
        model.pose.since_fall.is_some()
    };
    let scale = |rig: &Rig| **rig.graph()[node].local_transform().scale();
    let usual_scale = scale(&rig);

    predict(&mut rig, bite());
    assert!(has_fallen(&rig));
    assert_ne!(scale(&rig), usual_scale);

    roll_back(&mut rig, &confirmed);
    assert!(!has_fallen(&rig));
    assert_eq!(scale(&rig), usual_scale);
    assert!(rig.graph()[node].is_enabled());

    // The kill itself is not announced again, and yet the rat falls.
    predict(&mut rig, Command::default());
    predict(&mut rig, bite());
    assert!(has_fallen(&rig));
}

#[test]
fn a_crash_that_was_only_guessed_leaves_nobody_lying_and_the_music_playing() {
    let mut rig = Rig::playing("crowd-dash", 1, &[]);
    rig.listen();
    let sprint = |rig: &Rig| rig.graph().only::<DashRules>().unwrap().state.clone();
    let mut confirmed = rig.run().duplicate();
    while !sprint(&rig).has_crashed() {
        confirmed.copy_from(rig.run()).unwrap();
        predict(&mut rig, Command::default());
    }
    let people = sprint(&rig).people.out;
    let victim = people.iter().find(|person| person.is_down).unwrap().node;
    let figure = *rig.graph().script::<Person>(victim).unwrap().figure;
    let has_fallen = |rig: &Rig| {
        let gait = rig.graph().script::<Gait>(figure).unwrap();
        gait.pose.since_fall.is_some()
    };
    assert!(has_fallen(&rig));

    roll_back(&mut rig, &confirmed);
    rig.arcade.services.jukebox.update(1.0);
    assert!(!has_fallen(&rig));
    assert!(rig.is_looping("music"));
}

/// Survivors, as the second player is about to choose a hero.
fn two_heroes() -> Rig {
    let launch = Launch {
        game: Some("survivors".into()),
        seed: Some(1),
        players: Some(2),
        ..Launch::default()
    };
    Rig::open(support::files(), Memory::default(), launch)
}

fn choose_a_hero(rig: &mut Rig) {
    let choosing = idle(&[1]).with(seat(2), Command::default().choosing(1));
    for _ in 0..5 {
        predict(rig, choosing);
    }
}

#[test]
fn a_second_players_hero_has_all_of_its_cosmetic_scripts_and_no_rule_script() {
    fn count<T: ScriptTrait>(rig: &Rig) -> usize {
        let nodes = rig.graph().linear_iter();
        nodes.filter(|node| node.has_script::<T>()).count()
    }
    let mut rig = two_heroes();
    for node in rig.graph_mut().linear_iter_mut() {
        if node.has_script::<Hero>() {
            node.add_script(Beacon::default());
        }
    }
    let beacons = count::<Beacon>(&rig);
    let heroes = count::<Hero>(&rig);

    choose_a_hero(&mut rig);
    assert_eq!(count::<Beacon>(&rig), beacons + 1);
    assert_eq!(count::<Hero>(&rig), heroes);
}

#[test]
fn a_correction_to_a_friends_place_does_not_jerk_the_camera() {
    let mut rig = two_heroes();
    choose_a_hero(&mut rig);
    let eye = |rig: &Rig| {
        let mut nodes = rig.graph().linear_iter();
        let camera = nodes.find(|node| node.cast::<Camera>().is_some()).unwrap();
        camera.local_transform().position().x
    };

    let confirmed = rig.run().duplicate();
    for _ in 0..10 {
        predict(&mut rig, idle(&[1, 2]));
    }
    let before = eye(&rig);
    rig.run_mut().copy_from(&confirmed).unwrap();
    let walking = idle(&[1]).with(seat(2), Command::default().walking(Vec2::x()));
    for _ in 0..10 {
        rig.run_mut().predict(walking);
    }
    rig.show_by_hand();
    let first_move = eye(&rig) - before;

    for _ in 0..60 {
        predict(&mut rig, idle(&[1, 2]));
    }
    let whole_move = eye(&rig) - before;
    assert!(whole_move > 0.3, "{whole_move}");
    assert!(
        first_move < whole_move / 4.0,
        "{first_move} of {whole_move}"
    );
}
