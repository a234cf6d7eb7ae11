//! An empty field where a test places the enemies that it needs.

pub(super) use crate::support;
pub use arcade::{
    internals::sim::{Button, Command, Phase, Run, TICK_SECONDS, geometry},
    rules::*,
};
pub use game::survivors::rules::{
    commands::{DASH, REROLL, SHIELD, SKIP, SLOW},
    content::{
        bestiary::Kind,
        effect::Effect,
        enemy_parts::Behaviour,
        upgrades::{Card, Upgrades},
        weapon::Stat,
    },
    events::Event,
    growth::offers::Offer,
    horde::{enemy::Enemy, script::Horde},
    player::Player,
    script::SurvivorsRules,
    world::World,
};

pub const GAME: &str = "survivors";
/// Nothing appears, drops or stands in the way, and the hero neither fights nor levels.
pub const QUIET: &[&str] = &[
    "Waves.enemies=1:0",
    "Waves.trickle=0",
    "Waves.elite_seconds=0",
    "Waves.boss_seconds=0",
    "Waves.damage=1:1",
    "Field.obstacle_chance=0",
    "Horde.drop_chance=0",
    "Horde.knockback=0",
    "Player.max_hp=100",
    "Player.speed=6",
    "Player.radius=0.4",
    "Sword.hit_damage=0",
    "Rules.xp_base=1000000",
];

pub struct Meadow {
    pub run: Run,
}

pub fn world(run: &Run) -> World<'_> {
    World::of(&run.scene.graph).unwrap()
}

pub fn polar(distance: f32, degrees: f32) -> Vec2 {
    geometry::heading(degrees.to_radians()) * distance
}

pub fn walk(x: f32, y: f32) -> Command {
    Command::default().walking(Vec2::new(x, y))
}

pub fn hold(button: Button) -> Command {
    Command::default().holding(button, true)
}

pub fn is_slash(event: &Event) -> bool {
    matches!(event, Event::Slashed { .. })
}

/// Stands still and does no harm.
pub fn dummy() -> Kind {
    Kind {
        radius: 0.3,
        hp: 1000.0,
        knockback: 1.0,
        xp: 1,
        corners: 6,
        ..Kind::default()
    }
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.02, "{found} is not {expected}");
}

impl Meadow {
    pub fn new(sets: &[&str]) -> Self {
        Self::holding(&[], sets)
    }

    /// As with `--give`.
    pub fn holding(gifts: &[&str], sets: &[&str]) -> Self {
        Self::on(support::library(), None, gifts, sets)
    }

    pub fn on(library: &Library, hero: Option<&str>, gifts: &[&str], sets: &[&str]) -> Self {
        let mut setup = support::setup(GAME, 1, 1, &[QUIET, sets].concat());
        setup.character = hero.map(Into::into);
        setup.give = gifts.iter().map(ToString::to_string).collect();
        Self {
            run: Run::new(library, &setup).unwrap(),
        }
    }

    pub fn script<T: ScriptTrait>(&mut self) -> &mut T {
        support::script(&mut self.run.scene.graph)
    }

    pub fn player(&self) -> &Player {
        world(&self.run).player
    }

    pub fn place(&mut self, at: Vec2, kind: Kind) -> u32 {
        let hp = kind.hp as u32;
        let frame = world(&self.run).frame();
        let horde = self.script::<Horde>();
        let crowd = &mut horde.state.crowd;
        crowd.widest = crowd.widest.max(kind.radius);
        crowd.kinds.push(kind);
        let index = crowd.kinds.len() as u16 - 1;
        let id = horde.add(index, at, hp);
        horde.sort(frame);
        id
    }

    /// Takes the shipped card with this effect, with its amount set to `amount`.
    pub fn take(&mut self, effect: Effect, amount: f32) {
        self.take_card(amount, |card| card.effect == effect);
    }

    /// The same for the card that adds to this stat of the sword or the orb.
    pub fn master(&mut self, stat: Stat, amount: f32) {
        self.take_card(amount, |card| {
            card.effect == Effect::WeaponStat && card.stat == stat
        });
    }

    fn take_card(&mut self, amount: f32, is_wanted: impl Fn(&Card) -> bool) {
        let cards = &mut self.script::<Upgrades>().cards;
        let index = cards
            .iter()
            .position(is_wanted)
            .expect("the deck has the card");
        assert_eq!(
            cards[index].amount.signum(),
            amount.signum(),
            "the shipped card works the other way"
        );
        cards[index].amount = amount;
        self.accept(Offer::Card(index));
    }

    /// Puts this alone on offer and takes it. Gives the words that were on its card.
    pub fn accept(&mut self, offer: Offer) -> String {
        let text = world(&self.run).face(offer).text;
        self.script::<SurvivorsRules>().state.levels.hand = vec![offer];
        self.run.tick(Command::default().choosing(1));
        text
    }

    /// The card, weapon or passive that has this title.
    #[track_caller]
    pub fn offer_titled(&self, title: &str) -> Offer {
        let world = world(&self.run);
        let compendium = &world.rules.compendium;
        let cards = (0..world.content.upgrades.cards.len()).map(Offer::Card);
        let weapons = compendium
            .listed_weapons()
            .map(|(place, _)| Offer::Weapon(place));
        let passives = (0..compendium.passives.len()).map(Offer::Passive);
        let mut all = cards.chain(weapons).chain(passives);
        all.find(|offer| world.face(*offer).title == title)
            .expect("the data has that title")
    }

    /// The titles of all that a level-up could offer now.
    pub fn open_titles(&self) -> Vec<String> {
        let world = world(&self.run);
        let open = world.offers().open();
        open.iter()
            .map(|(offer, _)| world.face(*offer).title.into())
            .collect()
    }

    /// The titles of the cards on offer.
    pub fn hand(&self) -> Vec<String> {
        world(&self.run)
            .hand()
            .map(|face| face.title.into())
            .collect()
    }

    pub fn play(&mut self, ticks: u32, command: Command) {
        for _ in 0..ticks {
            self.run.tick(command);
        }
    }

    pub fn wait(&mut self, ticks: u32) {
        self.play(ticks, Command::default());
    }

    /// Plays up to the next such event, and gives the number of ticks that took.
    pub fn until(&mut self, command: Command, is_wanted: impl Fn(&Event) -> bool) -> u32 {
        let happens = |_: &u32| {
            self.run.tick(command);
            world(&self.run)
                .rules
                .state
                .log
                .events
                .iter()
                .any(&is_wanted)
        };
        (1..5000).find(happens).expect("it never happened")
    }

    pub fn enemy(&self, id: u32) -> Enemy {
        *world(&self.run)
            .horde
            .state
            .crowd
            .alive()
            .find(|enemy| enemy.id == id)
            .expect("the enemy is alive")
    }

    /// The damage that a `dummy` has taken.
    pub fn wounds(&self, id: u32) -> u32 {
        1000 - self.enemy(id).hp
    }

    pub fn extra(&self, name: &str) -> serde_json::Value {
        self.run.state().report.extra[name].clone()
    }
}
