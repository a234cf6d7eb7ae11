//! The starter's rules and view. Each test sets the fields that it depends on, so retuning breaks none.

use arcade::{Run, Setup, Skill, rules::*};

use super::support::{self, Rig};

const GAME: &str = "starter";

#[test]
fn with_no_coin_the_run_ends_with_the_clock() {
    let mut run = support::run(GAME, 1, 1, &["Rules.seconds=2", "Player.reach=0.1"]);
    support::play(&mut run, Skill::Idle, |run| run.is_over());

    assert_eq!(run.ticks(), 120);
    assert_eq!(run.progress().score, 0);
}

#[test]
fn a_coin_in_wave_2_gives_back_half_the_bonus() {
    let sets = ["Rules.seconds=60", "Rules.bonus=1", "Player.speed=1"];
    let mut run = support::run(GAME, 1, 2, &sets);
    support::play(&mut run, Skill::Expert, |run| run.progress().score == 1);

    let without_bonus = 60 * 60 - run.ticks();
    assert_eq!(run.state().report.extra["ticks_left"], without_bonus + 30);
}

#[test]
fn a_coin_chimes_and_shows_in_the_hud() {
    let mut rig = Rig::playing(GAME, 7, &["Player.reach=10", "Rules.radius=2"]);
    rig.listen();
    rig.frames(1);

    assert!(rig.texts().contains(&"1".into()));
    assert_eq!(rig.times_played("coin"), 1);
    assert!(rig.is_looping("music"));
}

#[test]
fn a_second_player_takes_coins_for_both() {
    let setup = Setup {
        players: 2,
        ..support::setup(GAME, 1, 1, &["Rules.seconds=60"])
    };
    let mut run = Run::new(support::library(), &setup).unwrap();
    let mut partner = Bots::default();
    partner.add(&run, Seat::at(1).unwrap(), Skill::Expert);
    for _ in 0..ticks(20.0) {
        let commands = partner.commands(&run);
        run.tick(commands.with(Seat::FIRST, Command::default()));
    }

    assert_eq!(run.state().players[0].actor.pos, [0.0, 0.0]);
    assert!(run.progress().score > 1);
}
