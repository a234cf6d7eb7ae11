//! Ghosts, shared links and the daily run.

use arcade::{
    Day, Launch, Phase, Replay, Skill,
    internals::{app::Request, saves::Party, ui::Action},
};
use fyrox::keyboard::KeyCode::*;

use super::support::{self, Memory, Rig};

fn by_url(url: &str, storage: &Memory) -> Rig {
    Rig::open(
        support::files(),
        storage.clone(),
        Launch {
            url: Some(url.into()),
            ..Launch::default()
        },
    )
}

#[test]
fn a_ghost_follows_its_replay_is_drawn_translucent_and_changes_nothing() {
    for game in support::games() {
        let replay = Replay::decode(&support::sample(&format!("{game}-v1.replay"))).unwrap();
        let (mut own, mut playback) = replay.clone().open(support::library()).unwrap();
        let open = |launch| Rig::open(support::files(), Memory::default(), launch);
        let setup = replay.setup();
        let mut alone = open(Launch {
            game: Some(game.into()),
            seed: Some(setup.seed),
            wave: Some(setup.wave),
            ..Launch::default()
        });
        let mut raced = open(Launch {
            ghost: Some(replay),
            ..Launch::default()
        });
        [&mut alone, &mut raced]
            .into_iter()
            .for_each(|rig| rig.frames(90));
        playback.play_to(&mut own, 90).unwrap();
        let ghost = raced.state().ghost.unwrap();
        let own = own.state();
        assert_eq!(ghost.pos, own.report.player.pos);
        assert_eq!(ghost.score, own.score);
        assert!(raced.run().snapshot().unwrap() == alone.run().snapshot().unwrap());
        let translucent = |rig: &Rig| {
            rig.batch()
                .pieces
                .iter()
                .filter(|piece| !piece.is_opaque())
                .count()
        };
        assert!(translucent(&raced) > translucent(&alone), "{game}");
        raced.assert_shows("the ghost");
        alone.assert_hides("the ghost");
    }
}

#[test]
fn the_best_run_is_raced_from_its_page_in_the_history_which_a_replay_also_leads_back_to() {
    let mut rig = Rig::launcher(&Memory::holding(
        "rat-rumble-best.replay",
        support::sample("rat-rumble-v1.replay"),
    ));
    rig.click(Action::Open, "history", 0);
    rig.click(Action::OpenRun, "", 0);
    rig.click(Action::Watch, "", 0);
    let seed = rig.state().seed;
    rig.click(Action::Exit, "", 0);
    rig.click(Action::Race, "", 0);
    rig.tap(Enter);
    rig.until(900, |rig| rig.shows("behind the ghost"));
    rig.tap(KeyR);
    assert_eq!(rig.state().seed, seed);
    rig.assert_shows("Level with the ghost");
    rig.assert_shows("RACE");
    rig.assert_hides("PRACTICE");
}

#[test]
fn a_shared_link_carries_the_seed_the_score_and_the_ghost() {
    for game in support::games() {
        let mut rig = Rig::ranked(game, &Memory::default());
        rig.arcade.services.address = "https://example.org/arcade/?game=old#ghost=old".into();
        rig.autoplay(Skill::Idle, |rig| rig.state().phase == Phase::Over);
        rig.frames(120);
        rig.click(Action::Share, "", 0);
        let Some(Request::Copy(url)) = rig.arcade.services.requests.pop() else {
            panic!("nothing was copied")
        };
        let end = rig.state();
        assert!(
            url.starts_with(&format!(
                "https://example.org/arcade/?game={game}&seed={}",
                end.seed
            )),
            "{url}"
        );

        let mut friend = by_url(&url, &Memory::default());
        friend.tap(Enter);
        friend.assert_shows(&format!("Beat {}", end.score));
        assert_eq!(friend.state().seed, end.seed);
        let session = friend.arcade.runs.session.as_mut().unwrap();
        let mut ghost = session.race.take().unwrap().ghost;
        ghost.follow(rig.run()).unwrap();
        assert_eq!(ghost.beside(end.clone()).ghost.unwrap().score, end.score);
    }
}

#[test]
fn the_sample_link_of_format_1_still_gives_its_challenge() {
    let url = String::from_utf8(support::sample("link-v1.txt")).unwrap();
    let mut rig = by_url(&url, &Memory::default());
    rig.tap(Enter);
    rig.assert_shows("Beat ");
    assert!(rig.state().ghost.is_some() || rig.shows("another version of the game"));
}

#[test]
fn a_link_with_a_bad_ghost_says_so_and_still_plays_its_seed() {
    for (ghost, cause) in [
        ("AQAA".into(), "damaged"),
        ("<b>".into(), "damaged"),
        ("CQ".into(), "newer version"),
        ("A".repeat(9000), "longer than"),
    ] {
        let rig = by_url(
            &format!("?game=crowd-dash&seed=4#ghost={ghost}"),
            &Memory::default(),
        );
        rig.assert_shows("No ghost");
        rig.assert_shows(cause);
        assert_eq!(rig.state().seed, 4, "{:?}", rig.texts());
    }
}

#[test]
fn a_date_gives_everyone_the_same_seed_and_hero() {
    let veteran =
        r#"{"version": 1, "found": {"survivors": ["Witch"]}, "heroes": {"survivors": "Witch"}}"#;
    let start =
        |date: &str, storage| by_url(&format!("?game=survivors&daily={date}"), &storage).state();
    let today = start("2026-03-01", Memory::default());
    assert_eq!(
        today,
        start("2026-3-1", Memory::holding("profile.json", veteran))
    );
    let tomorrow = start("2026-03-02", Memory::default());
    assert_ne!(tomorrow.seed, today.seed);
    assert!(tomorrow.report.extra["hero"] != today.report.extra["hero"]);
    assert_eq!(serde_json::to_value(today).unwrap()["seed"], "20260301");
    assert!(
        ["2026-02-30", "26-03-01", "tomorrow", "2026-03-01-1"]
            .iter()
            .all(|text| text.parse::<Day>().is_err())
    );
}

#[test]
fn the_profile_keeps_the_days_best_and_the_streak_and_the_daily_run_continues() {
    let mut rig = Rig::launcher(&Memory::default());
    rig.click(Action::Open, "daily", 0);
    rig.assert_shows("Not played today");
    rig.assert_hides("Days in a row");
    rig.click(Action::Daily, "", 1);
    rig.tap(Enter);
    rig.play(40);
    rig.assert_shows("DAILY");
    rig.assert_hides("PRACTICE");
    rig.tap(Escape);
    assert_eq!(
        by_url("?game=crowd-dash&daily", &rig.storage).state(),
        rig.state()
    );
    let score = rig.state().score;
    let mut later = Rig::launcher(&rig.storage);
    later.click(Action::Open, "daily", 0);
    later.assert_shows(&format!("Today's best: {score}"));
    later.assert_shows("Days in a row: 1");
    assert_eq!(
        later.history().best(&rig.run().level, Party::ALONE).score,
        0
    );
}
