use super::support::{self, Rig};
use crate::Skill;

const GAME: &str = "starter";

#[test]
fn with_no_coin_the_run_ends_with_the_clock() {
    let mut run = support::run(GAME, 1, 1, &["Rules.seconds=2", "Player.reach=0.1"]);
    support::play(&mut run, Skill::Idle, |_| false);
    assert_eq!((run.ticks(), run.progress().score), (120, 0));
}

#[test]
fn a_coin_in_wave_2_gives_back_half_the_bonus() {
    let mut run = support::run(
        GAME,
        1,
        2,
        &["Rules.seconds=60", "Rules.bonus=1", "Player.speed=1"],
    );
    support::play(&mut run, Skill::Expert, |run| run.progress().score == 1);
    assert_eq!(
        run.state().report.extra["ticks_left"],
        3600 - run.ticks() + 30
    );
}

#[test]
fn a_coin_chimes_and_shows_in_the_hud() {
    let mut rig = Rig::playing(GAME, 7, &["Player.reach=10", "Rules.radius=2"]);
    rig.listen();
    rig.frames(1);
    assert!(
        rig.texts().contains(&"1".into())
            && rig.times_played("coin") == 1
            && rig.is_looping("music")
    );
}
