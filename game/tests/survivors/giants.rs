//! Elites, bosses and their chests.

use game::survivors::rules::{
    content::boss::{Attack, AttackKind},
    horde::giant::{Act, Giant},
};

use super::{builds::names, meadow::*};

fn giants(meadow: &Meadow) -> Vec<Giant> {
    world(&meadow.run).horde.state.crowd.giants.clone()
}

fn slay_giants(meadow: &mut Meadow) {
    for giant in &mut meadow.script::<Horde>().state.crowd.giants {
        giant.body.hp = 0;
    }
    meadow.wait(1);
}

#[test]
fn bosses_come_in_turn_from_outside_the_view_and_then_round_again_tougher() {
    let mut meadow = Meadow::new(&["Waves.boss_seconds=2", "Waves.boss_round_gain=0.5"]);
    let bosses = names("bosses");
    assert!(meadow.extra("boss").is_null());
    let met: Vec<_> = (0..=bosses.len())
        .map(|_| {
            meadow.until(Command::default(), |event| *event == Event::BossCame);
            let boss = meadow.extra("boss");
            let at = giants(&meadow)[0].body.at;
            assert_eq!(meadow.run.ticks() % 120, 1, "{at}");
            assert!((at.x.abs() > 16.0 || at.y.abs() > 9.0), "{at}");
            slay_giants(&mut meadow);
            boss
        })
        .collect();
    assert!(
        met.iter()
            .zip(bosses.iter().cycle())
            .all(|(met, name)| met["name"] == *name)
    );
    assert_eq!(
        met[bosses.len()]["hp"],
        met[0]["hp"].as_u64().unwrap() * 3 / 2
    );
}

#[test]
fn a_card_on_the_very_tick_costs_no_boss() {
    let mut meadow = Meadow::new(&["Waves.boss_seconds=1"]);
    meadow.wait(60);
    meadow.take(Effect::MaxHp, 1.0);
    meadow.wait(1);
    assert!(!meadow.extra("boss").is_null());
}

#[test]
fn an_elite_is_a_larger_one_of_the_waves_kinds_and_its_chest_waits_and_then_offers_cards() {
    let mut meadow = Meadow::new(&[
        "Waves.elite_seconds=60",
        "Waves.elite_speed=0",
        "Horde.drop_seconds=1",
    ]);
    meadow.wait(3601);
    let horde = world(&meadow.run).horde;
    let at = giants(&meadow)[0].body.at;
    let elite = horde.state.crowd.kind(&giants(&meadow)[0].body);
    assert!(
        horde
            .roster()
            .any(|kind| elite.name == format!("Elite {}", kind.name) && elite.radius > kind.radius)
    );
    slay_giants(&mut meadow);
    meadow.wait(600);
    meadow.until(Command::default().walking(at), |event| {
        *event == Event::ChestOpened
    });
    assert_eq!(meadow.hand().len(), 3);
    assert_eq!(meadow.extra("level"), 1);
    assert_eq!(meadow.hand()[0], "Sword Slash");
}

/// Faces the nth boss at five units, as its nth attack's warning begins.
fn warned_of(boss: usize, attack: usize) -> Meadow {
    let mut meadow = Meadow::new(&[
        "Waves.boss_seconds=60",
        "Waves.seconds=60",
        "Player.speed=5",
    ]);
    let rules = meadow.script::<SurvivorsRules>();
    rules.state.first_wave = boss as u32 + 2;
    let attacks = &mut rules.compendium.bosses[boss].script.attacks;
    **attacks = vec![Attack {
        repeats: 1,
        rest: 60.0,
        ..attacks[attack]
    }];
    *rules.compendium.bosses[boss].script.speed = 0.0;
    meadow.wait(1);
    let distance = if world(&meadow.run).rules.compendium.bosses[boss]
        .script
        .attacks[0]
        .kind
        == AttackKind::Quake
    {
        2.0
    } else {
        5.0
    };
    meadow.script::<Horde>().state.crowd.giants[0].body.at = polar(distance, 0.0);
    meadow.until(Command::default(), |event| *event == Event::BossWarned);
    assert_eq!(giants(&meadow)[0].act, Act::Warning);
    meadow
}

#[test]
fn every_attack_hurts_a_hero_who_stands_and_can_be_walked_out_of_after_a_fifth_of_a_second() {
    let run = support::run(GAME, 1, 1, &[]);
    for (boss, entry) in world(&run).rules.compendium.bosses.iter().enumerate() {
        assert!(entry.script.attacks.len() >= 2);
        for (index, attack) in entry.script.attacks.iter().enumerate() {
            let is_hurt = |way: Vec2| {
                let mut meadow = warned_of(boss, index);
                meadow.wait(12);
                meadow.play(90, Command::default().walking(way));
                meadow.wait(
                    if attack.kind == AttackKind::Summon && way != Vec2::zeros() {
                        0
                    } else {
                        200
                    },
                );
                meadow.player().state.hp < 100
            };
            let has_way_out = (0..12).any(|way| !is_hurt(polar(1.0, way as f32 * 30.0)));
            assert!(
                attack.warning >= 0.6,
                "{}: {attack:?}",
                *entry.script.card.name
            );
            assert!(
                is_hurt(Vec2::zeros()),
                "{}: {attack:?}",
                *entry.script.card.name
            );
            assert!(has_way_out, "{}: {attack:?}", *entry.script.card.name);
        }
    }
}
