//! Every card, rank and hero does what its words say.
//!
//! Each test reads the numbers off the text that the player would see, and then measures the same thing
//! in play, without the card and with it. The measurements watch positions, HP and events; only a
//! weapon's rank is also compared with the stats that it fires with, which `carriers.rs` tries in play.

use game::survivors::rules::{
    content::{
        boss::{Attack, AttackKind},
        perk::Condition,
    },
    growth::wording,
};

use super::{builds::names, meadow::*};

/// The sword does a round 1,000, and the player has HP to spare.
const BENCH: &[&str] = &[
    "Sword.hit_damage=1000",
    "Player.max_hp=100000",
    "Player.invulnerability=0",
    "Horde.bite_interval=0",
    "Rules.xp_per_level=0",
    "Rules.xp_late=0",
];
const STURDY_HP: u32 = 1_000_000;

fn bench(hero: Option<&str>, gifts: &[&str]) -> Meadow {
    Meadow::on(support::library(), hero, gifts, BENCH)
}

fn copy(meadow: &Meadow) -> Meadow {
    Meadow {
        run: meadow.run.duplicate(),
    }
}

/// The numbers in a text, in order.
fn numbers(text: &str) -> Vec<f32> {
    assert!(!text.contains('{'), "a blank is left in: {text}");
    let words = text.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    words
        .filter_map(|word| word.trim_matches('.').parse().ok())
        .collect()
}

#[track_caller]
fn assert_says(text: &str, measured: &[f32]) {
    let claimed = numbers(text);
    let is_close =
        |(claim, measure): (&f32, &f32)| (claim - measure).abs() <= 0.011 + 0.012 * claim;
    let agrees = claimed.len() == measured.len() && claimed.iter().zip(measured).all(is_close);
    assert!(agrees, "`{text}`, but play gives {measured:?}");
}

fn percent_more(with: f32, without: f32) -> f32 {
    (with / without - 1.0) * 100.0
}

fn sturdy() -> Kind {
    Kind {
        hp: STURDY_HP as f32,
        ..dummy()
    }
}

fn lost(meadow: &Meadow, enemy: u32) -> f32 {
    (STURDY_HP - meadow.enemy(enemy).hp) as f32
}

fn count_events(
    meadow: &mut Meadow,
    ticks: u32,
    command: Command,
    is_wanted: impl Fn(&Event) -> bool,
) -> f32 {
    let mut count = 0;
    for _ in 0..ticks {
        meadow.play(1, command);
        let events = &world(&meadow.run).rules.state.log.events;
        count += events.iter().filter(|event| is_wanted(event)).count();
    }
    count as f32
}

/// Stops every weapon from doing harm, so that only abilities do.
fn disarm(meadow: &mut Meadow) {
    for entry in &mut meadow.script::<SurvivorsRules>().compendium.weapons {
        *entry.script.hit.damage = 0.0;
    }
}

// Each of the measurements below plays on a copy, and leaves the meadow as it was.

/// The damage of the player's next slash while it holds this command. It is 1,000 with no bonus.
fn slash_damage(meadow: &Meadow, command: Command) -> f32 {
    let mut meadow = copy(meadow);
    disarm(&mut meadow);
    let sword = &mut meadow.script::<SurvivorsRules>().compendium.weapons[0].script;
    *sword.hit.damage = 1000.0;
    *sword.carrier.reach = 30.0;
    meadow.play(10, command);
    let enemy = meadow.place(meadow.player().state.at + polar(12.0, 0.0), sturdy());
    meadow.until(command, is_slash);
    lost(&meadow, enemy)
}

fn walking_speed(meadow: &Meadow) -> f32 {
    let mut meadow = copy(meadow);
    meadow.play(10, walk(1.0, 0.0));
    meadow.player().state.step.norm() / TICK_SECONDS
}

/// How often the first weapon fires in a second, over a hundred firings.
fn firing_rate(meadow: &Meadow, command: Command) -> f32 {
    let mut meadow = copy(meadow);
    let is_firing = |event: &Event| matches!(event, Event::Fired { .. });
    meadow.play(10, command);
    meadow.until(command, is_firing);
    let ticks: u32 = (0..100).map(|_| meadow.until(command, is_firing)).sum();
    100.0 / (ticks as f32 * TICK_SECONDS)
}

/// The HP lost to 500 bites of 8.3, which is about a bite of the second wave.
fn damage_taken(meadow: &Meadow) -> f32 {
    let mut meadow = copy(meadow);
    disarm(&mut meadow);
    meadow.place(
        polar(0.75, 0.0),
        Kind {
            damage: 8.3,
            ..sturdy()
        },
    );
    meadow.wait(500);
    meadow.run.progress().damage_taken as f32
}

/// The HP that the player gains in a second, over a hundred seconds.
fn mending(meadow: &Meadow, is_killing: bool) -> f32 {
    let mut meadow = copy(meadow);
    meadow.script::<Player>().state.hp = 1000;
    for _ in 0..200 {
        if is_killing {
            meadow.script::<Player>().state.killing_for = 60;
        }
        meadow.wait(30);
    }
    (meadow.player().state.hp as f32 - 1000.0) / 100.0
}

fn experience_needed(meadow: &Meadow) -> f32 {
    meadow.extra("xp_needed").as_f64().unwrap() as f32
}

/// The mean number of shots that a weapon sends in each of 40 firings, less its own count.
fn extra_shots(meadow: &Meadow, weapon: &str) -> f32 {
    let mut meadow = copy(meadow);
    meadow.place(polar(6.0, 90.0), sturdy());
    let place = place_of(&meadow, weapon);
    let mut shots = 0;
    for _ in 0..40 {
        meadow.until(Command::default(), |event| {
            *event
                == Event::Fired {
                    seat: Seat::FIRST,
                    weapon: place as u8,
                }
        });
        let missiles = &world(&meadow.run).armed(place).missiles;
        shots += missiles.iter().filter(|missile| missile.age == 1).count();
    }
    shots as f32 / 40.0 - *world(&meadow.run).weapon(place).fire.count as f32
}

/// The radius of Ward Blades' circle, and the seconds that they last.
fn blades(meadow: &Meadow) -> (f32, f32) {
    let mut meadow = copy(meadow);
    let place = place_of(&meadow, "Ward Blades");
    *meadow.script::<SurvivorsRules>().compendium.weapons[place]
        .script
        .fire
        .cooldown = 600.0;
    *meadow.script::<SurvivorsRules>().compendium.weapons[place]
        .script
        .carrier
        .seconds = 20.0;
    meadow.wait(1);
    let radius = world(&meadow.run).armed(place).missiles[0].at.norm();
    let mut ticks = 1;
    while !world(&meadow.run).armed(place).missiles.is_empty() {
        meadow.wait(1);
        ticks += 1;
    }
    (radius, ticks as f32 * TICK_SECONDS)
}

fn place_of(meadow: &Meadow, weapon: &str) -> usize {
    let mut weapons = world(&meadow.run).rules.compendium.listed_weapons();
    weapons
        .find(|(_, listed)| *listed.card.name == weapon)
        .unwrap()
        .0
}

/// The stats that a held weapon fires with.
fn stat_in_play(meadow: &Meadow, place: usize, stat: Stat) -> f32 {
    let mut meadow = copy(meadow);
    meadow.wait(1);
    world(&meadow.run).armed(place).stats[stat]
}

fn dash_cooldown(meadow: &Meadow) -> f32 {
    let mut meadow = copy(meadow);
    meadow.until(hold(DASH), |event| *event == Event::Dashed(Seat::FIRST));
    meadow.until(hold(DASH), |event| *event == Event::Dashed(Seat::FIRST)) as f32 * TICK_SECONDS
}

fn dash_damage(meadow: &Meadow) -> f32 {
    let mut meadow = copy(meadow);
    disarm(&mut meadow);
    let enemy = meadow.place(polar(2.0, 0.0), sturdy());
    meadow.play(20, hold(DASH));
    lost(&meadow, enemy)
}

/// The speed that Time Slow leaves an enemy, in percent, and the seconds that it lasts.
fn time_slow(meadow: &Meadow) -> (f32, f32) {
    let mut meadow = copy(meadow);
    let enemy = meadow.place(
        polar(15.0, 90.0),
        Kind {
            speed: 0.6,
            ..sturdy()
        },
    );
    let percent = |meadow: &Meadow| meadow.enemy(enemy).step.norm() / TICK_SECONDS / 0.6 * 100.0;
    meadow.play(1, hold(SLOW));
    let pace = percent(&meadow);
    let mut ticks = 0;
    while percent(&meadow) < 99.0 {
        meadow.wait(1);
        ticks += 1;
    }
    (pace, ticks as f32 * TICK_SECONDS)
}

/// The seconds for which the shield keeps a biter off, and what that takes for each 100 of its damage.
fn shield(meadow: &Meadow) -> (f32, f32) {
    let mut meadow = copy(meadow);
    disarm(&mut meadow);
    let enemy = meadow.place(
        polar(0.75, 0.0),
        Kind {
            damage: 100.0,
            ..sturdy()
        },
    );
    let bites = meadow.until(hold(SHIELD), |event| *event == Event::Hurt(Seat::FIRST)) - 1;
    (
        bites as f32 * TICK_SECONDS,
        lost(&meadow, enemy) / bites.max(1) as f32,
    )
}

/// Takes an offer while hurt, and gives its words and the HP that it healed.
fn accept_while_hurt(meadow: &mut Meadow, offer: Offer) -> (String, f32) {
    meadow.script::<Player>().state.hp = 60_000;
    let text = meadow.accept(offer);
    (text, (meadow.player().state.hp - 60_000) as f32)
}

#[test]
fn each_rank_of_each_passive_does_what_it_says() {
    let still = Command::default();
    for name in names("passives") {
        let without = match name.as_str() {
            "Lens" | "Hourglass" => bench(None, &["Ward Blades"]),
            "Quiver" => bench(None, &["Throwing Knives"]),
            _ => bench(None, &[]),
        };
        let mut with = copy(&without);
        let offer = with.offer_titled(&name);
        for _ in 0..world(&with.run).face(offer).top_rank {
            let (text, healed) = accept_while_hurt(&mut with, offer);
            let measured = match name.as_str() {
                "Whetstone" => vec![percent_more(
                    slash_damage(&with, still),
                    slash_damage(&without, still),
                )],
                "Feather" => vec![percent_more(walking_speed(&with), walking_speed(&without))],
                "Ruby" => vec![
                    (with.player().full_hp() - without.player().full_hp()) as f32,
                    healed,
                ],
                "Clockwork" => vec![percent_more(
                    firing_rate(&with, still),
                    firing_rate(&without, still),
                )],
                "Lens" => vec![percent_more(blades(&with).0, blades(&without).0)],
                "Hourglass" => vec![percent_more(blades(&with).1, blades(&without).1)],
                "Quiver" => vec![extra_shots(&with, "Throwing Knives")],
                "Breastplate" => vec![-percent_more(damage_taken(&with), damage_taken(&without))],
                "Troll Moss" => vec![mending(&with, false)],
                "Tome" => vec![percent_more(
                    experience_needed(&without),
                    experience_needed(&with),
                )],
                _ => panic!("nothing measures {name}"),
            };
            assert_says(&text, &measured);
        }
    }
}

#[test]
fn each_rank_of_each_card_of_the_deck_does_what_it_says() {
    let deck = world(&bench(None, &[]).run).content.upgrades.cards.to_vec();
    for (place, card) in deck.iter().enumerate() {
        let mut with = match card.effect {
            Effect::WeaponStat => bench(
                None,
                &["Sword Slash:top", "Magic Orb:top", "Lens", "Clockwork"],
            ),
            _ => bench(None, &[]),
        };
        if let Some(ability) = card.effect.ability()
            && ability != card.effect
        {
            with.script::<Player>().improve(ability, 1.0);
        }
        let plain = copy(&with);
        for _ in 0..card.ranks.max(1) {
            let before = copy(&with);
            let (text, healed) = accept_while_hurt(&mut with, Offer::Card(place));
            let both = |measure: &dyn Fn(&Meadow) -> f32| vec![measure(&before), measure(&with)];
            let after_and_before =
                |measure: &dyn Fn(&Meadow) -> f32| vec![measure(&with), measure(&before)];
            let measured = match card.effect {
                Effect::Heal => vec![healed],
                Effect::DamagePercent => both(&|it| slash_damage(it, Command::default()) / 10.0),
                Effect::SpeedPercent => {
                    both(&|it| 100.0 * walking_speed(it) / walking_speed(&plain))
                }
                Effect::MaxHp => [both(&|it| it.player().full_hp() as f32), vec![healed]].concat(),
                Effect::DashCooldown => both(&dash_cooldown),
                Effect::DashDamage => vec![dash_damage(&with)],
                Effect::Slow => vec![time_slow(&with).0, time_slow(&with).1],
                Effect::SlowSeconds => after_and_before(&|it| time_slow(it).1),
                Effect::SlowDamagePercent => {
                    vec![percent_more(slash_damage(&with, hold(SLOW)), 1000.0)]
                }
                Effect::Shield => vec![shield(&with).0],
                Effect::ShieldSeconds => after_and_before(&|it| shield(it).0),
                Effect::ShieldReflectPercent => vec![shield(&with).1],
                Effect::Weapon => {
                    let held = both(&|it| world(&it.run).weapons().count() as f32);
                    assert_eq!(held, [1.0, 2.0]);
                    Vec::new()
                }
                Effect::WeaponStat => {
                    let weapon = world(&with.run).offers().weapon_of(card).unwrap();
                    changes_named_in(&card.text, &before, &with, weapon, card.stat)
                }
                other => panic!("nothing measures {other:?}"),
            };
            assert_says(&text, &measured);
        }
    }
}

/// What each blank of a rank's text should say, from the weapon's stats in play without and with it.
fn changes_named_in(
    template: &str,
    before: &Meadow,
    after: &Meadow,
    weapon: usize,
    stat: Stat,
) -> Vec<f32> {
    let now = stat_in_play(before, weapon, stat);
    let next = stat_in_play(after, weapon, stat);
    let damage =
        stat_in_play(after, weapon, Stat::Damage) - stat_in_play(before, weapon, Stat::Damage);
    assert_ne!(now, next, "`{template}` changes nothing");
    assert!(
        world(&after.run).weapon(weapon).uses(stat),
        "`{template}` is of no use to its weapon"
    );
    assert_eq!(template.contains("{damage}"), damage != 0.0, "{template}");

    let mut changes = Vec::new();
    for blank in template.split('{').skip(1) {
        changes.push(match blank.split_once('}').unwrap().0 {
            "now" => now,
            "next" => next,
            "damage" => damage,
            other => panic!("nothing measures {other}"),
        });
    }
    changes
}

#[test]
fn each_rank_of_each_weapon_does_what_it_says_with_and_without_passives() {
    for name in names("weapons") {
        for passives in [
            &[][..],
            &["Whetstone:2", "Lens:3", "Clockwork", "Hourglass:4"],
        ] {
            let mut with = Meadow::holding(&[&[name.as_str()], passives].concat(), &[]);
            let place = place_of(&with, &name);
            let ranks = world(&with.run).weapon(place).ranks.to_vec();
            for rank in &ranks {
                let before = copy(&with);
                let text = with.accept(Offer::Weapon(place));
                assert_says(
                    &text,
                    &changes_named_in(&rank.text, &before, &with, place, rank.stat),
                );
            }
        }
    }
}

#[test]
fn each_weapons_first_card_gives_that_weapon_and_claims_no_number() {
    for name in names("weapons") {
        // The Ranger starts without the sword, and the Knight with nothing else.
        let hero = if name == "Sword Slash" {
            "Ranger"
        } else {
            "Knight"
        };
        let mut meadow = bench(Some(hero), &[]);
        let place = place_of(&meadow, &name);
        assert_eq!(world(&meadow.run).armed(place).rank, 0, "{name}");

        let text = meadow.accept(Offer::Weapon(place));
        assert_eq!(world(&meadow.run).armed(place).rank, 1, "{name}");
        assert_says(&text, &[]);
    }
}

#[test]
fn each_evolution_that_gives_a_number_has_that_many() {
    for name in names("evolutions") {
        let mut meadow = Meadow::new(&[]);
        let place = place_of(&meadow, &name);
        let text = meadow.accept(Offer::Weapon(place));
        let in_the_air =
            |meadow: &Meadow, place: usize| world(&meadow.run).armed(place).missiles.len() as f32;
        let measured = match name.as_str() {
            "Dawnbreaker" => {
                meadow.wait(1);
                vec![in_the_air(&meadow, place + 1)]
            }
            "Halo of Saws" | "Prism" => {
                meadow.wait(1);
                vec![in_the_air(&meadow, place)]
            }
            "Thousand Cuts" => {
                let row: Vec<_> = (0..8)
                    .map(|step| meadow.place(polar(4.0 + step as f32 * 0.8, 0.0), dummy()))
                    .collect();
                meadow.wait(60);
                let hit = row
                    .iter()
                    .filter(|enemy| meadow.wounds(**enemy) > 0)
                    .count();
                vec![hit as f32 - 1.0]
            }
            _ => Vec::new(),
        };
        assert_says(&text, &measured);
    }
}

#[test]
fn each_hero_does_what_its_words_say() {
    let still = Command::default();
    let moving = walk(1.0, 0.0);
    for name in names("heroes") {
        let mut with = bench(Some(&name), &[]);
        let world = world(&with.run);
        let hero = world.hero().unwrap().clone();
        let text = wording::hero_text(&hero, &world.player.without_bonuses());
        let knight = bench(None, &[]);

        let measured = match name.as_str() {
            "Knight" => {
                assert!(hero.perks.is_empty());
                Vec::new()
            }
            "Ranger" => {
                let usual = world.weapons().next().unwrap().0.fire.cooldown.recip();
                vec![
                    percent_more(firing_rate(&with, moving), usual),
                    -percent_more(firing_rate(&with, still), usual),
                ]
            }
            "Witch" => {
                assert!(time_slow(&with).1 > 0.0);
                vec![
                    extra_shots(&with, "Magic Orb"),
                    with.player().state.hp as f32,
                ]
            }
            "Warden" => {
                let armed = bench(Some(&name), &["Sword Slash"]);
                assert_eq!(slash_damage(&armed, moving), 1000.0);
                vec![
                    percent_more(slash_damage(&armed, still), 1000.0),
                    -percent_more(walking_speed(&with), walking_speed(&knight)),
                ]
            }
            "Vampire" => {
                let withering = mending(&with, false);
                let killing = mending(&with, true);
                let heal = with.offer_titled("Second Wind");
                let usual_heal = accept_while_hurt(&mut copy(&knight), heal).1;
                vec![
                    killing - withering,
                    -withering,
                    100.0 * accept_while_hurt(&mut with, heal).1 / usual_heal,
                ]
            }
            "Berserker" => {
                assert_eq!(slash_damage(&with, still), 1000.0);
                let frailty = percent_more(damage_taken(&with), damage_taken(&knight));
                with.script::<Player>().state.hp = 100;
                assert!(with.player().is(Condition::BelowHalfHp));
                vec![
                    percent_more(slash_damage(&with, still), 1000.0),
                    percent_more(walking_speed(&with), walking_speed(&knight)),
                    frailty,
                ]
            }
            _ => panic!("nothing measures {name}"),
        };
        assert_says(&text, &measured);
    }
}

#[test]
fn the_vampire_gets_half_from_every_heal_and_its_cards_say_so() {
    for (title, expected) in [("Vitality", 5.0), ("Ruby", 10.0), ("Second Wind", 20.0)] {
        let mut vampire = bench(Some("Vampire"), &[]);
        let offer = vampire.offer_titled(title);
        let (text, healed) = accept_while_hurt(&mut vampire, offer);
        assert_eq!(healed, expected, "{title}");
        assert_eq!(numbers(&text).last(), Some(&expected), "{text}");
    }

    let without = bench(Some("Vampire"), &[]);
    let mut with = bench(Some("Vampire"), &["Troll Moss"]);
    let text = with.accept(with.offer_titled("Troll Moss"));
    assert_eq!(text, "You mend 0.2 HP each second.");
    assert_says(&text, &[mending(&with, false) - mending(&without, false)]);
}

#[test]
fn mirror_shield_sends_back_every_attack_of_a_boss() {
    for kind in [
        AttackKind::Slam,
        AttackKind::Quake,
        AttackKind::Fan,
        AttackKind::Charge,
    ] {
        let mut meadow = Meadow::new(&[
            "Waves.boss_seconds=1",
            "Player.shield_owned=true",
            "Horde.bite_interval=60",
        ]);
        meadow.take(Effect::ShieldReflectPercent, 200.0);
        let rules = meadow.script::<SurvivorsRules>();
        for boss in &mut rules.compendium.bosses {
            let boss = &mut boss.script;
            *boss.speed = 0.0;
            *boss.damage = 30.0;
            *boss.attacks = vec![Attack {
                kind,
                count: 1,
                size: if kind == AttackKind::Fan { 0.2 } else { 5.0 },
                damage: 30.0,
                rest: 60.0,
                ..Attack::default()
            }];
        }
        meadow.until(Command::default(), |event| *event == Event::BossCame);
        meadow.script::<Horde>().state.crowd.giants[0].body.at = polar(4.0, 90.0);

        let absorbed = count_events(&mut meadow, 240, hold(SHIELD), |event| {
            *event == Event::Absorbed(Seat::FIRST)
        });
        let boss = meadow.script::<Horde>().state.crowd.giants[0];
        assert_eq!(absorbed, 1.0, "{kind:?}");
        assert_eq!(boss.full_hp - boss.body.hp, 60, "{kind:?}");
    }
}

#[test]
fn a_small_bonus_to_a_small_hit_or_burn_adds_up() {
    let wounds = |gifts: &[&str], hit: &str| {
        let mut meadow = Meadow::holding(gifts, &["Sword.fire_cooldown=0.5", hit]);
        let enemy = meadow.place(polar(1.5, 0.0), dummy());
        meadow.wait(6000);
        meadow.wounds(enemy) as f32
    };
    for hit in ["Sword.hit_damage=2", "Sword.hit_burn=4"] {
        let gain = percent_more(wounds(&["Whetstone"], hit), wounds(&[], hit));
        assert!((gain - 15.0).abs() < 0.6, "{hit}: {gain}");
    }
}

#[test]
fn an_evolution_keeps_the_cards_of_its_weapon() {
    for (weapon, card, evolution, stat, amount) in [
        (
            "Sword Slash:top",
            "Long Blade",
            "Dawnbreaker",
            Stat::Reach,
            0.3,
        ),
        ("Magic Orb:top", "Twin Orbs", "Supernova", Stat::Count, 1.0),
    ] {
        let mut without = Meadow::holding(&[weapon], &[]);
        let mut with = copy(&without);
        with.accept(with.offer_titled(card));
        let place = place_of(&with, evolution);
        with.accept(Offer::Weapon(place));
        without.accept(Offer::Weapon(place));
        assert_near(
            stat_in_play(&with, place, stat) - stat_in_play(&without, place, stat),
            amount,
        );
    }
}
