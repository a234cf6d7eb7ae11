//! The actions that are only seen or heard.

use arcade::view::{Sound, Sparks};
use fyrox::scene::animation::{AnimationPlayerBuilder, prelude::*};

use super::*;

fn beep(is_looped: bool) -> Sound {
    Sound {
        looped: is_looped.into(),
        ..Sound::default()
    }
}

fn spark_places(rig: &Rig) -> Vec<Vec3> {
    let shown = rig
        .graph()
        .linear_iter()
        .filter(|it| it.is_globally_enabled());
    let scripts = shown.flat_map(|node| node.try_get_scripts::<Sparks>());
    let sparks = scripts.flat_map(|script| &script.alive);
    sparks.map(|spark| spark.position).collect()
}

#[test]
fn a_sound_plays_once_as_its_action_happens() {
    let mut rig = starter_with(|graph| {
        let sound = add_script(graph, "Bell", beep(false));
        after(graph, 0.5, [Deed::PlaySound { sound }]);
    });
    rig.listen();
    rig.frames(25);
    assert_eq!(rig.times_played("Bell"), 0);
    rig.frames(60);
    assert_eq!(rig.times_played("Bell"), 1);
}

fn with_a_chase() -> DataFiles {
    changed(STARTER, |graph| {
        let chase = add_script(graph, "Chase", beep(true));
        let none = Handle::NONE;
        after(graph, 0.5, [Deed::ChangeMusic { music: chase }]);
        after(graph, 1.0, [Deed::ChangeMusic { music: none }]);
        after(graph, 1.5, [Deed::ChangeMusic { music: chase }]);
        support::set_all(graph, &["Rules.seconds=3"]);
    })
}

#[test]
fn the_music_changes_comes_back_and_gives_way_at_the_games_own_end() {
    let mut rig = Rig::playing_with(with_a_chase(), STARTER, 1, &[]);
    rig.listen();
    rig.frames(45);
    assert!(rig.is_looping("Chase"));
    assert!(!rig.is_looping("music"));

    rig.frames(30);
    assert!(rig.is_looping("music"));
    assert!(!rig.is_looping("Chase"));

    play_out(&mut rig);
    assert!(!rig.is_looping("Chase"));
}

#[test]
fn a_seek_brings_the_music_of_its_moment() {
    let mut rig = watching(with_a_chase(), 120);
    rig.listen();
    seek(&mut rig, 45);
    assert!(rig.is_looping("Chase"));
    seek(&mut rig, 10);
    assert!(!rig.is_looping("Chase"));
}

#[test]
fn a_spawned_pickups_own_sparks_and_sound_play_as_it_is_taken() {
    let mut files = support::files();
    let from = "data/crowd_dash/heart.rgs";
    let to = "data/starter/gem.rgs";
    let gem = support::copy_scene(&mut files, from, to, |graph| {
        *graph = Graph::new();
        let mut sparks = Sparks::default();
        *sparks.count = 7;
        *sparks.lifetime = 0.5;
        let sparks = add_script(graph, "Glitter", sparks);
        let sound = add_script(graph, "Chime", beep(false));
        let at = Handle::NONE;
        let pickup = Pickup {
            actions: actions([Deed::PlaySparks { sparks, at }, Deed::PlaySound { sound }]),
            reach: 3.0.into(),
            ..Pickup::default()
        };
        let root = graph.get_root();
        graph[root].add_script(pickup);
    });
    let place = Vec3::new(2.0, 0.0, 1.0);
    support::edit_scene(&mut files, "data/starter/field.rgs", |graph| {
        let at = add_node(graph, "Shelf");
        graph.place(at, place, 0.0);
        let spawn = Deed::Spawn {
            prefab: Some(gem),
            at,
            count: 1,
            most_at_once: 5,
        };
        after(graph, 0.2, [spawn]);
    });

    let mut rig = Rig::playing_with(files, STARTER, 1, &[]);
    rig.listen();
    rig.frames(20);
    assert_eq!(spark_places(&rig), [place; 7]);
    assert_eq!(rig.times_played("Chime"), 1);
    rig.frames(40);
    assert!(spark_places(&rig).is_empty());

    let jukebox = &rig.arcade.services.jukebox;
    let chimes = rig.graph().linear_iter().filter(|it| it.name() == "Chime");
    let slots: Vec<_> = chimes.map(|it| jukebox.index(Some(it.handle()))).collect();
    assert_eq!(slots, [rig.sound_index("Chime"); 5]);
}

#[test]
fn a_clip_plays_in_place_of_the_others_of_its_player() {
    let mut rig = starter_with(|graph| {
        let mut clips = AnimationContainer::new();
        for name in ["Idle", "Open"] {
            let mut clip = Animation::default();
            clip.set_name(name);
            clip.set_time_slice(0.0..5.0);
            clip.set_enabled(name == "Idle");
            clips.add(clip);
        }
        let player = AnimationPlayerBuilder::new(BaseBuilder::new().with_name("Chest"));
        let node = player.with_animations(clips).build(graph).to_base();
        let clip = "open".into();
        after(graph, 0.5, [Deed::PlayClip { node, clip }]);
    });
    rig.frames(60);

    let player = node_named(&rig, "Chest").cast::<AnimationPlayer>().unwrap();
    let clips = player.animations().iter();
    let playing: Vec<_> = clips.filter(|clip| clip.is_enabled()).collect();
    assert_eq!(playing.len(), 1);
    assert_eq!(playing[0].name(), "Open");
    assert!((playing[0].time_position() - 0.5).abs() < 0.1);
}
