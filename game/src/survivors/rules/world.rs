//! The whole game, read-only, for those who watch it: the view, the bots and the state report.
//! `World::of` finds the Rules script in a scene, and follows its links to the others.
//!
//! A `World` is seen from one seat, which at first is the first that is taken. Its `player` and its `build`
//! are that seat's, and `each_seat` gives the same world as each player sees it.

use arcade::rules::*;

use super::{
    content::{hero::Hero, passive::Passive, weapon::Weapon},
    events::Attacker,
    frame::{Frame, Tether},
    growth::{
        build::Build,
        offers::{Offer, Offers},
        wording::{self, Face},
    },
    horde::{giant::Giant, script::Horde},
    player::Player,
    prey::Prey,
    script::{Content, SurvivorsRules},
    weapons::armed::Armed,
};

#[derive(Clone, Copy)]
pub struct World<'a> {
    pub rules: &'a SurvivorsRules,
    pub seat: Seat,
    pub player: &'a Player,
    pub build: &'a Build,
    pub horde: &'a Horde,
    pub content: Content<'a>,
    /// The level's triggers, counters and zones, if it has any.
    pub logic: Option<&'a logic::Logic>,
    /// The player of each seat that is taken.
    by_seat: [Option<&'a Player>; Seat::COUNT],
}

impl<'a> World<'a> {
    /// The game in this scene. It is `None` if the scene has no Rules script, or one of that script's
    /// links is broken.
    pub fn of(graph: &'a Graph) -> Option<Self> {
        Self::with(graph.only()?, graph)
    }

    pub fn with(rules: &'a SurvivorsRules, graph: &'a Graph) -> Option<Self> {
        let seats = Seats::of(graph);
        let mut by_seat = [None; Seat::COUNT];
        for seat in seats.taken().iter() {
            by_seat[seat.index()] = graph.script(rules.node_of(seat, &seats));
        }
        let seat = seats.first();
        Some(Self {
            rules,
            seat,
            player: by_seat[seat.index()]?,
            build: &rules.state.builds[seat.index()],
            horde: rules.horde.get(graph)?,
            content: rules.linked_content(graph)?,
            logic: logic::Logic::of(graph),
            by_seat,
        })
    }

    /// The same world from another seat, if that is taken.
    pub fn seen_from(self, seat: Seat) -> Option<Self> {
        Some(Self {
            seat,
            player: self.by_seat[seat.index()]?,
            build: &self.rules.state.builds[seat.index()],
            ..self
        })
    }

    /// The same, also for a seat whose player is away.
    pub fn seen_even_if_away(mut self, graph: &'a Graph, seat: Seat) -> Option<Self> {
        let seats = Seats::of(graph);
        if seats.away().has(seat) {
            self.by_seat[seat.index()] = graph.script(self.rules.node_of(seat, &seats));
        }
        self.seen_from(seat)
    }

    /// The world from each seat that is taken, in order.
    pub fn each_seat(self) -> impl Iterator<Item = Self> {
        Seat::all().filter_map(move |seat| self.seen_from(seat))
    }

    /// The world from the seat whose turn it is to choose. With no cards on offer, it is as it was.
    pub fn seen_by_chooser(self) -> Self {
        let chooser = self.seen_from(self.rules.state.levels.chooser);
        chooser.filter(|_| self.is_choosing()).unwrap_or(self)
    }

    /// Everyone who is playing, standing or fallen.
    pub fn players(self) -> impl Iterator<Item = &'a Player> + Clone {
        self.by_seat.into_iter().flatten()
    }

    pub fn standing(self) -> impl Iterator<Item = &'a Player> + Clone {
        self.players().filter(|player| player.is_standing())
    }

    pub fn is_alone(self) -> bool {
        self.players().count() == 1
    }

    pub fn prey(self) -> Prey {
        Prey::new(self.standing().map(|player| player.state.at))
    }

    /// The box that is in sight.
    pub fn frame(self) -> Frame {
        let size = self.rules.view_for(self.players().count());
        Frame::round(self.players().map(|player| player.state.at), size)
    }

    /// Where the leash holds the player.
    pub fn tether(self) -> Tether {
        let friends = self.standing().filter(|it| it.state.seat != self.seat);
        Tether::to(friends.map(|it| it.state.at), *self.rules.together.leash)
    }

    /// How long the player is still down, in seconds, if they are.
    pub fn seconds_down(self) -> Option<f32> {
        let back_at = self.player.state.back_at?;
        Some(back_at.saturating_sub(self.rules.state.ticks) as f32 * TICK_SECONDS)
    }

    /// The experience that it takes to reach the next level.
    pub fn xp_needed(self) -> u64 {
        let levels = &self.rules.state.levels;
        let next = levels.next_in_turn(self.standing()).unwrap_or(self.player);
        let level = self.rules.state.builds[next.state.seat.index()].level;
        let worth = self.rules.together.learning(self.players().count());
        self.rules.xp.needed(level, next, worth)
    }

    pub fn offers(self) -> Offers<'a> {
        let rules = self.rules;
        let most_slots = rules.together.most_slots(self.players().count());
        rules.state.offers(
            self.content.upgrades,
            &rules.compendium,
            self.player,
            most_slots,
        )
    }

    pub fn face(self, offer: Offer) -> Face<'a> {
        wording::face(self.offers(), offer)
    }

    /// The cards on offer, as their chooser reads them.
    pub fn hand(self) -> impl Iterator<Item = Face<'a>> {
        let chooser = self.seen_by_chooser();
        self.rules
            .state
            .levels
            .hand
            .iter()
            .map(move |offer| chooser.face(*offer))
    }

    pub fn is_choosing(self) -> bool {
        !self.rules.state.levels.hand.is_empty()
    }

    /// The weapon at this place in the compendium, whether or not the player holds it.
    pub fn weapon(self, place: usize) -> &'a Weapon {
        &self.rules.compendium.weapons[place].script
    }

    /// What the run remembers of that weapon.
    pub fn armed(self, place: usize) -> &'a Armed {
        &self.build.arms[place]
    }

    /// The player's weapons, in the order that they were taken.
    pub fn weapons(self) -> impl Iterator<Item = (&'a Weapon, &'a Armed)> {
        let held = &self.build.weapons;
        held.iter()
            .map(move |&place| (self.weapon(place), self.armed(place)))
    }

    /// The player's passives, each with its rank.
    pub fn passives(self) -> impl Iterator<Item = (&'a Passive, u32)> {
        let held = &self.build.passives;
        held.iter()
            .map(|&(place, rank)| (&self.rules.compendium.passives[place].script, rank))
    }

    pub fn hero(self) -> Option<&'a Hero> {
        let place = self.build.hero?;
        Some(&self.rules.compendium.heroes[place].script)
    }

    /// The hero's name. It is empty in a scene that lists no heroes.
    pub fn hero_name(self) -> &'a str {
        self.hero().map_or("", |hero| &hero.card.name)
    }

    /// The boss that came last, of those that are still about.
    pub fn boss(self) -> Option<&'a Giant> {
        self.horde
            .state
            .crowd
            .giants
            .iter()
            .rfind(|giant| giant.boss.is_some())
    }

    /// The name of the kind of enemy, or of the hazard, that last hurt a hero.
    pub fn last_attacker(self) -> Option<&'a str> {
        match self.rules.state.log.last_attacker? {
            Attacker::Enemy(kind) => Some(&self.horde.state.crowd.kinds[usize::from(kind)].name),
            Attacker::Hazard(node) => self.logic?.name_of(node),
        }
    }
}
