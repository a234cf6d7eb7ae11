//! Two to four heroes in one run.

use arcade::{Setup, Skill};

use super::{meadow::*, stagehand::*};

/// Each level takes ten experience.
const CHEAP_LEVELS: [&str; 3] = [
    "Rules.xp_base=10",
    "Rules.xp_per_level=0",
    "Rules.xp_late=0",
];

fn seat(number: u8) -> Seat {
    number.try_into().unwrap()
}

/// The quiet meadow with this many players, each of whom has taken the first hero on offer.
fn party(players: usize, sets: &[&str]) -> Meadow {
    staged_party(players, sets, |_| {})
}

fn staged_party(players: usize, sets: &[&str], build: impl FnOnce(&mut Graph)) -> Meadow {
    let sets = [QUIET, &["Rules.together_enemies_percent=0"], sets].concat();
    let setup = Setup {
        players,
        ..support::setup(GAME, 1, 1, &sets)
    };
    let run = Run::with_changes(support::library(), &setup, |scene| build(&mut scene.graph));
    let mut meadow = Meadow { run: run.unwrap() };
    meadow.all_wait(1);
    while meadow.chooser().is_some() {
        meadow.choose(1);
    }
    meadow
}

impl Meadow {
    fn own(&self, number: u8) -> World<'_> {
        world(&self.run).seen_from(seat(number)).unwrap()
    }

    fn hero(&mut self, number: u8) -> &mut Player {
        let node = self.run.seats().node(seat(number));
        self.run.scene.graph.script_mut(node).unwrap()
    }

    fn place_of(&self, number: u8) -> Vec2 {
        self.own(number).player.state.at
    }

    fn hp(&self, number: u8) -> u32 {
        self.own(number).player.state.hp
    }

    fn chooser(&self) -> Option<u8> {
        self.run.rules().chooser().map(Seat::number)
    }

    fn still(&self) -> Commands {
        let taken = self.run.seats().taken().iter();
        taken.map(|seat| (seat, Command::default())).collect()
    }

    fn all_wait(&mut self, ticks: u32) {
        self.one_plays(self.run.seats().first().number(), ticks, Command::default());
    }

    fn one_plays(&mut self, number: u8, ticks: u32, command: Command) {
        for _ in 0..ticks {
            self.run.tick(self.still().with(seat(number), command));
        }
    }

    fn choose(&mut self, choice: u8) {
        let command = Command::default().choosing(choice);
        self.one_plays(self.chooser().unwrap(), 1, command);
    }

    /// Plays a tick in which just these seats are taken.
    fn seat_only(&mut self, numbers: &[u8]) {
        let still = |number: &u8| (seat(*number), Command::default());
        self.run
            .tick(numbers.iter().map(still).collect::<Commands>());
    }

    fn knock_down(&mut self, number: u8) {
        self.hero(number).state.hp = 0;
        self.all_wait(1);
    }

    fn earn(&mut self, xp: u64) {
        self.script::<SurvivorsRules>().state.log.xp += xp;
        self.all_wait(1);
    }

    /// Skips every hand that is due, and gives the seats that they were for.
    fn turns(&mut self) -> Vec<u8> {
        let mut turns = Vec::new();
        while let Some(chooser) = self.chooser() {
            turns.push(chooser);
            self.choose(SKIP.number);
        }
        turns
    }
}

#[test]
fn a_newcomer_chooses_among_all_the_heroes_with_those_nobody_plays_first() {
    let mut meadow = party(1, &[]);
    meadow.seat_only(&[1, 3]);
    assert_eq!(meadow.chooser(), Some(3));
    let first_page = meadow.hand();
    meadow.choose(SKIP.number);
    assert_eq!(meadow.hand(), first_page, "a hero cannot be skipped");

    meadow.choose(REROLL.number);
    let second_page = meadow.hand();
    assert_eq!(first_page.len() + second_page.len(), 6);
    assert_eq!(second_page[2], meadow.own(1).hero_name());

    meadow.choose(2);
    assert_eq!(meadow.own(3).hero_name(), second_page[1]);
    assert_eq!(meadow.own(3).weapons().count(), 1);
    assert_eq!(meadow.own(3).build.rerolls, 3);
    assert_eq!(meadow.run.progress().phase, Phase::Playing);
}

#[test]
fn a_newcomer_is_offered_no_locked_hero_and_gets_the_gifts() {
    let setup = Setup {
        players: 2,
        found: Some(Vec::new()),
        give: vec!["Quiver:2".into()],
        ..support::setup(GAME, 1, 1, QUIET)
    };
    let mut meadow = Meadow {
        run: Run::new(support::library(), &setup).unwrap(),
    };
    meadow.all_wait(1);
    let rules = world(&meadow.run).rules;
    let open = rules.state.open_heroes(&rules.compendium);
    assert!(open.len() < rules.compendium.heroes.len());

    if meadow.chooser().is_some() {
        meadow.choose(1);
    }
    assert!(open.contains(&meadow.own(2).build.hero.unwrap()));
    assert_eq!(meadow.own(2).passives().next().unwrap().1, 2);
}

#[test]
fn level_ups_go_round_in_turn_and_skip_the_fallen() {
    let mut meadow = party(3, &CHEAP_LEVELS);
    meadow.earn(40);
    assert_eq!(meadow.turns(), [1, 2, 3, 1]);
    meadow.knock_down(2);
    meadow.earn(30);
    assert_eq!(meadow.turns(), [3, 1, 3]);
}

#[test]
fn each_turn_costs_what_it_would_cost_that_hero_alone() {
    let mut meadow = party(
        1,
        &[
            "Rules.xp_base=10",
            "Rules.xp_per_level=10",
            "Rules.xp_late=0",
        ],
    );
    meadow.earn(20 + 30);
    assert_eq!(meadow.turns(), [1, 1]);
    meadow.seat_only(&[1, 2]);
    meadow.choose(1);

    assert_eq!(meadow.extra("xp_needed"), 20);
    meadow.earn(20);
    assert_eq!(meadow.turns(), [2]);
    assert_eq!(meadow.extra("xp_needed"), 40);
}

#[test]
fn only_the_chooser_can_take_a_card_and_only_they_get_it() {
    let mut meadow = party(2, &CHEAP_LEVELS);
    meadow.earn(20);
    meadow.choose(SKIP.number);
    meadow.script::<SurvivorsRules>().state.levels.hand = vec![Offer::Passive(0)];

    meadow.one_plays(1, 1, Command::default().choosing(1));
    assert_eq!(meadow.chooser(), Some(2));
    meadow.choose(1);
    assert_eq!(meadow.own(1).passives().count(), 0);
    assert_eq!(meadow.own(2).passives().count(), 1);
}

#[test]
fn a_chest_is_its_finders_and_takes_nobodys_turn() {
    let mut meadow = party(3, &CHEAP_LEVELS);
    meadow.hero(3).state.at = Vec2::new(8.0, 0.0);
    meadow.script::<Horde>().leave_chest(Vec2::new(8.0, 0.0));
    meadow.earn(10);
    assert_eq!(meadow.turns(), [3, 1]);
}

#[test]
fn slots_shrink_with_the_players_and_nobody_loses_what_they_hold() {
    let gifts = ["Throwing Knives", "Thistle Mines", "Ember Trail"];
    let mut meadow = Meadow::holding(&gifts, &[]);
    let is_open = |meadow: &Meadow, title: &str| meadow.open_titles().contains(&title.into());
    assert!(is_open(&meadow, "Boomerang"));

    meadow.seat_only(&[1, 2]);
    assert!(!is_open(&meadow, "Boomerang"));
    meadow.seat_only(&[1, 2, 3, 4]);
    assert_eq!(meadow.own(1).weapons().count(), 4);
    assert!(is_open(&meadow, "Ember Trail"));
}

#[test]
fn a_fallen_hero_is_back_after_a_time_and_is_safe_for_a_moment() {
    let mut meadow = staged_party(2, &["Rules.together_down_seconds=2"], |graph| {
        puddle(graph, [8.0, 0.0], [2.0, 2.0], 1000)
    });
    meadow.hero(2).state.at = Vec2::new(8.0, 0.0);
    while meadow.hp(2) > 0 {
        meadow.all_wait(1);
    }
    meadow.one_plays(2, 110, walk(0.0, 1.0));
    assert_eq!(meadow.hp(2), 0);
    assert_eq!(meadow.place_of(2), Vec2::new(8.0, 0.0));

    meadow.all_wait(170);
    assert_eq!(meadow.hp(2), meadow.hero(2).full_hp().div_ceil(2));
    meadow.all_wait(60);
    assert_eq!(meadow.hp(2), 0);
}

#[test]
fn the_run_is_lost_when_all_are_down_or_the_last_who_stands_leaves() {
    let mut meadow = party(2, &[]);
    meadow.knock_down(1);
    assert_eq!(meadow.run.outcome(), None);
    let mut deserted = Meadow {
        run: meadow.run.duplicate(),
    };

    meadow.knock_down(2);
    assert_eq!(meadow.run.outcome(), Some(Outcome::Lost));
    deserted.seat_only(&[1]);
    assert_eq!(deserted.run.outcome(), Some(Outcome::Lost));
}

#[test]
fn leaving_and_returning_neither_heals_nor_revives() {
    let mut meadow = party(3, &[]);
    let hero = meadow.own(2).build.hero;
    meadow.hero(2).state.hp = 7;
    meadow.knock_down(3);
    meadow.seat_only(&[1]);
    meadow.seat_only(&[1, 2, 3]);

    assert_eq!(meadow.chooser(), None);
    assert_eq!(meadow.own(2).build.hero, hero);
    assert_eq!(meadow.hp(2), 7);
    assert_eq!(meadow.hp(3), 0);
}

#[test]
fn a_fresh_seat_is_no_better_off_than_one_that_was_left() {
    let mut meadow = party(2, &[]);
    meadow.hero(1).state.hp = 50;
    meadow.seat_only(&[1, 2, 3]);
    meadow.choose(1);
    assert_near(meadow.own(3).player.health(), 0.5);

    meadow.knock_down(2);
    meadow.seat_only(&[1, 3]);
    meadow.seat_only(&[1, 3, 4]);
    meadow.choose(1);
    assert_eq!(meadow.hp(4), 0);
    assert!(meadow.own(4).seconds_down().unwrap() > 29.0);
}

#[test]
fn a_join_waits_for_the_hand_on_offer_and_a_leavers_hand_passes_on() {
    let mut meadow = party(2, &CHEAP_LEVELS);
    meadow.earn(10);
    let hand = meadow.hand();
    meadow.seat_only(&[1, 2, 3]);
    assert_eq!(meadow.chooser(), Some(1));
    assert_eq!(meadow.hand(), hand);

    meadow.seat_only(&[2, 3]);
    assert_eq!(meadow.chooser(), Some(3), "the newcomer's hero comes first");
    meadow.choose(1);
    assert_eq!(meadow.turns(), [2]);
    assert_eq!(meadow.extra("level"), 2);
}

#[test]
fn the_horde_chases_the_nearest_hero_who_stands() {
    let mut meadow = party(2, &["Rules.together_leash=30,12"]);
    meadow.hero(2).state.at = Vec2::new(28.0, 0.0);
    let stout = Kind {
        hp: 1e6,
        ..walker()
    };
    let enemy = meadow.place(Vec2::new(16.0, 0.0), stout);
    meadow.all_wait(10);
    assert!(meadow.enemy(enemy).step.x > 0.0);
    meadow.knock_down(2);
    meadow.all_wait(10);
    assert!(meadow.enemy(enemy).step.x < 0.0);
}

#[test]
fn an_enemy_does_not_press_against_a_wall_for_a_hero_who_is_just_behind_it() {
    let mut meadow = staged_party(2, &["Field.walls=30,20"], |graph| {
        wall(graph, [10.0, 0.0], [0.5, 30.0]);
    });
    meadow.hero(2).state.at = Vec2::new(11.0, 0.0);
    meadow.all_wait(20);
    let stout = Kind {
        hp: 1e6,
        ..walker()
    };
    let enemy = meadow.place(Vec2::new(8.0, 0.0), stout);
    meadow.all_wait(240);
    assert!(meadow.enemy(enemy).at.norm() < 2.0);
}

#[test]
fn enemies_appear_out_of_everyones_sight_and_there_are_more_of_them() {
    let sets = [
        "Waves.enemies=1:100",
        "Waves.refill=0.2",
        "Rules.together_enemies_percent=50",
    ];
    let mut meadow = party(3, &sets);
    meadow.hero(2).state.at = Vec2::new(24.0, 11.0);
    let mut newest = 0;
    for _ in 0..90 {
        newest = world(&meadow.run)
            .horde
            .state
            .crowd
            .alive()
            .map(|it| it.id)
            .fold(newest, u32::max);
        meadow.all_wait(1);
        let world = world(&meadow.run);
        for enemy in world.horde.state.crowd.alive().filter(|it| it.id > newest) {
            assert!(world.frame().distance_outside(enemy.at) > 0.0);
        }
    }
    assert!(meadow.run.state().report.enemies.len() > 170);
}

#[test]
fn the_leash_holds_the_standing_and_drags_the_fallen() {
    let mut meadow = party(2, &["Rules.together_leash=10,5"]);
    meadow.one_plays(2, 300, walk(1.0, 1.0));
    let apart = meadow.place_of(2) - meadow.place_of(1);
    assert_near(apart.x, 10.0);
    assert_near(apart.y, 5.0);

    meadow.knock_down(1);
    meadow.one_plays(2, 120, walk(1.0, 0.0));
    assert!(meadow.place_of(2).x > 18.0);
    assert_near(meadow.place_of(2).x - meadow.place_of(1).x, 10.0);
}

#[test]
fn a_leash_that_is_longer_than_the_view_is_refused() {
    let setup = support::setup(GAME, 1, 1, &["Rules.together_leash=50,12"]);
    support::assert_refused(Run::new(support::library(), &setup), "out of sight");
}

#[test]
fn one_who_is_teleported_beyond_the_leash_brings_the_others_along() {
    let mut meadow = staged_party(2, &[], |graph| {
        let portal = zone(graph, [8.0, 0.0], [2.0, 2.0]);
        let jump = Deed::Teleport {
            whom: Whom::WhoeverSetItOff,
            to: marker(graph, 200.0, 0.0),
        };
        attach(graph, portal, HERO_ENTERS, &[jump]);
    });
    meadow.hero(2).state.at = Vec2::new(8.0, 0.0);
    meadow.all_wait(5);
    assert_near(meadow.place_of(2).x, 200.0);
    assert!(meadow.place_of(1).x > 195.0);
}

#[test]
fn a_burn_counts_for_the_hero_who_lit_it() {
    let mut meadow = party(2, &[]);
    let ember_trail = meadow.offer_titled("Ember Trail");
    let levels = &mut meadow.script::<SurvivorsRules>().state.levels;
    levels.hand = vec![ember_trail];
    levels.chooser = seat(2);
    meadow.choose(1);

    meadow.hero(2).state.at = Vec2::new(10.0, 0.0);
    let enemy = meadow.place(Vec2::new(11.0, 0.0), dummy());
    meadow.one_plays(2, 120, walk(0.35, 0.0));
    assert!(meadow.enemy(enemy).burn_pulses > 0);
    assert_eq!(
        meadow.own(2).build.damage(),
        u64::from(meadow.wounds(enemy))
    );
}

#[test]
fn every_hero_is_carried_over_a_save() {
    let mut meadow = party(3, &[]);
    meadow.hero(2).state.hp = 20;
    meadow.hero(2).state.at = Vec2::new(5.0, 2.0);
    meadow.knock_down(3);

    let sets = meadow.run.setup.sets.clone();
    let carried = meadow.run.carried_over(support::library(), &sets).unwrap();
    assert_eq!(carried.state().players, meadow.run.state().players);
    assert_eq!(
        carried.state().report.extra["heroes"],
        meadow.extra("heroes")
    );
}

#[test]
fn a_party_of_bots_stays_together_and_lights_a_shrine() {
    let setup = Setup {
        players: 3,
        level: Some("examples/shrines".into()),
        ..support::setup(GAME, 1, 1, &[])
    };
    let mut run = Run::new(support::library(), &setup).unwrap();
    let mut bots = Bots::everywhere(&run, Skill::Regular);
    while run.state().counters["shrines"] == 0 {
        assert!(run.ticks() < 2 * 3600);
        for _ in 0..60 {
            run.tick(bots.commands(&run));
        }
    }
}
