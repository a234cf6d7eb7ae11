//! Level logic with several players. The starter's field is the level, since nothing else happens in it.

use arcade::{
    Replay, Run, Setup,
    rules::{logic::*, *},
};

use super::sketch::{NONE, Sketch, add, counter, enters, every};
use crate::support::{self, seat};

const FAR: [f32; 2] = [50.0, 50.0];

fn level(game: &str, players: usize, sets: &[&str], build: impl FnOnce(&mut Sketch)) -> Run {
    let setup = Setup {
        players,
        ..support::setup(game, 1, 1, sets)
    };
    let build = |scene: &mut Scene| build(&mut Sketch(&mut scene.graph));
    Run::with_changes(support::library(), &setup, build).unwrap()
}

/// The first player stands in the middle, and the others two units from it.
fn field(players: usize, build: impl FnOnce(&mut Sketch, Handle<Node>)) -> Run {
    level(
        "starter",
        players,
        &["Rules.seconds=600", "Player.reach=1"],
        |sketch| {
            let (player, _) = sketch.0.find_by_name_from_root("Player").unwrap();
            build(sketch, player);
        },
    )
}

fn place_of(run: &Run, number: u8) -> Vec2 {
    let players = run.state().players;
    let player = players.iter().find(|player| player.seat == seat(number));
    player.unwrap().actor.pos.into()
}

fn second_place() -> [f32; 2] {
    place_of(&field(2, |_, _| {}), 2).into()
}

fn still(players: usize) -> Commands {
    let seats = SeatSet::first_of(players).iter();
    seats.map(|seat| (seat, Command::default())).collect()
}

fn wait(run: &mut Run, players: usize, seconds: f32) {
    for _ in 0..ticks(seconds) {
        run.tick(still(players));
    }
}

fn stun() -> Deed {
    "Stun".parse().unwrap()
}

fn stunned(run: &Run) -> Vec<u8> {
    let is_stunned = |seat: &Seat| Logic::modifiers(&run.scene.graph, seat.who()).is_stunned;
    Seat::all().filter(is_stunned).map(Seat::number).collect()
}

fn below(sketch: &mut Sketch, parent: Handle<Node>, name: &str) -> Handle<Node> {
    let node = sketch.node(name, [0.0, 0.0]);
    sketch.0.link_nodes(node, parent);
    node
}

#[test]
fn a_zone_acts_on_whichever_player_is_in_it() {
    let mut run = field(2, |sketch, _| {
        let zone = sketch.zone("Trap", second_place());
        sketch.on(zone, enters(NONE), vec![stun()]);
    });
    wait(&mut run, 2, 0.1);
    assert_eq!(stunned(&run), [2]);
}

#[test]
fn of_two_who_touch_a_pickup_the_nearer_takes_it() {
    let mut run = field(2, |sketch, _| {
        let between = Vec2::from(second_place()) * 0.55;
        sketch.pickup("Trick", between.into(), vec![stun()]);
    });
    wait(&mut run, 2, 0.1);
    assert_eq!(stunned(&run), [2]);
}

#[test]
fn a_link_to_the_player_means_the_one_who_set_it_off() {
    let mut run = field(2, |sketch, player| {
        let gather = Deed::Teleport {
            whom: Whom::AllPlayers,
            to: player,
        };
        let zone = sketch.zone("Beacon", second_place());
        sketch.on(zone, enters(NONE), vec![gather]);
    });
    wait(&mut run, 2, 0.1);
    assert!((place_of(&run, 1) - Vec2::from(second_place())).norm() < 0.001);
}

#[test]
fn each_player_has_their_own_of_a_node_that_the_level_switches_and_asks_about() {
    let mut run = field(2, |sketch, player| {
        let hat = below(sketch, player, "Hat");
        sketch.0.enable(hat, false);
        let shop = sketch.zone("Shop", second_place());
        sketch.on(shop, enters(NONE), vec![Deed::SwitchOn { node: hat }]);

        let everywhere = sketch.collider("Field", [0.0, 0.0], [9.0, 9.0], true);
        let stays = When::StaysInZone {
            who: Anyone::Player,
            zone: NONE,
            every: 0.0,
        };
        let trigger = sketch.on(everywhere, stays, vec![stun()]);
        trigger.only_if.push(Condition::IsOn { node: hat });
    });
    wait(&mut run, 2, 0.2);
    assert_eq!(stunned(&run), [2]);
}

#[test]
fn a_trigger_on_the_player_is_each_players_own() {
    let mut run = field(3, |sketch, player| {
        let visits = sketch.counter("visits", 0);
        let zone = sketch.zone("Trap", second_place());
        sketch.on(player, enters(zone), vec![add(visits, 1), stun()]);
    });
    wait(&mut run, 3, 0.1);
    assert_eq!(counter(&run, "visits"), 1);
    assert_eq!(stunned(&run), [2]);
}

#[test]
fn what_a_newcomers_own_trigger_starts_is_for_the_newcomer_alone() {
    let mut run = field(1, |sketch, player| {
        sketch.on(player, When::Starts, vec![stun()]);
    });
    wait(&mut run, 1, 5.0);
    wait(&mut run, 2, 0.1);
    assert_eq!(stunned(&run), [2]);
}

#[test]
fn no_player_sets_off_a_zone_that_a_friend_carries() {
    let mut run = field(2, |sketch, player| {
        let aura = sketch.collider("Aura", [0.0, 0.0], [9.0, 9.0], true);
        sketch.0.link_nodes(aura, player);
        sketch.when(enters(aura), vec![stun()]);
    });
    wait(&mut run, 2, 0.1);
    assert!(stunned(&run).is_empty());
}

#[test]
fn a_distance_is_passed_once_by_all_together_and_not_again_by_a_newcomer() {
    let mut run = level("crowd-dash", 3, &["Rules.hitbox_share=0"], |sketch| {
        let trigger = sketch.count("passes", When::AtDistance { units: 1.0 });
        trigger.actions.push(stun().into());
    });
    wait(&mut run, 3, 0.3);
    wait(&mut run, 4, 0.1);
    assert_eq!(counter(&run, "passes"), 1);
    assert_eq!(stunned(&run), [1, 2, 3]);
}

/// The level is only in this run, so the replay plays on a field that has none of it.
#[test]
fn a_replay_with_triggers_below_the_players_verifies_without_its_level() {
    let mut run = field(3, |sketch, player| {
        let beats = sketch.counter("beats", 0);
        sketch.put(beats, FAR);
        let heart = below(sketch, player, "Heart");
        sketch.on(heart, every(0.5), vec![add(beats, 1)]);
    });
    let mut replay = Replay::of(&run);
    for _ in 0..ticks(1.2) {
        run.tick(still(3));
        replay.record(still(3), &run);
    }
    assert_eq!(counter(&run, "beats"), 3 * 3);

    let replay = Replay::decode(&replay.encode(&run, false).unwrap()).unwrap();
    let (mut replayed, playback) = replay.open(support::library()).unwrap();
    playback.finish(&mut replayed).unwrap();
}

#[test]
fn check_says_that_a_level_whose_rules_are_below_the_player_seats_one() {
    let mut files = support::files();
    support::edit_scene(&mut files, "data/starter/field.rgs", |graph| {
        let (player, _) = graph.find_by_name_from_root("Player").unwrap();
        let (rules, _) = graph.find_by_name_from_root("Rules").unwrap();
        graph.link_nodes(rules, player);
    });
    let library = support::load(files).unwrap();
    let warnings = library.warnings().join("\n");
    assert!(warnings.contains("seats only one player"), "{warnings}");

    let two = Setup {
        players: 2,
        ..Setup::new("starter")
    };
    support::assert_refused(Run::new(&library, &two), "seats one player");
}
