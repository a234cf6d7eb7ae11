//! Heroes who join, leave, fall and come back.
//!
//! A seat keeps its hero for the whole run, with its HP, its cards and the time for which it is down. So
//! leaving and returning gains nothing. Nor does taking a fresh seat, since a newcomer is never better off
//! than anyone who has played.
//!
//! If the last hero standing is away, a fallen friend *stands in*: they are up, and as hurt, until that one is back.

use arcade::rules::*;

use super::Tick;
use crate::survivors::rules::{
    events::Event, frame::Tether, growth::build::Build, landscape::Landscape, player::Player,
    script::StandIn,
};

/// How far to the right of a friend each seat's hero is put, in its own radii. In a row, no marker covers a hero.
const PLACES_IN_ROW: [f32; Seat::COUNT] = [-10.0, 5.0, -5.0, 10.0];

/// How a hero who is new to the run starts.
#[derive(Clone, Copy)]
pub struct Footing {
    /// The share of its HP that it has.
    health: f32,
    /// The tick until which it is down, if it is.
    back_at: Option<u64>,
}

impl Footing {
    pub const FRESH: Self = Self {
        health: 1.0,
        back_at: None,
    };

    /// As hurt as the worst hurt hero who stands, and down for as long as any who has left while down.
    /// `heroes` are all who have played, and `present` the seats that are taken.
    pub fn among<'a>(heroes: impl Iterator<Item = &'a Player>, present: SeatSet, now: u64) -> Self {
        let mut footing = Self::FRESH;
        for hero in heroes {
            match hero.state.back_at {
                None => footing.health = footing.health.min(hero.health()),
                Some(tick) if tick > now && !present.has(hero.state.seat) => {
                    footing.back_at = footing.back_at.max(Some(tick));
                }
                Some(_) => {}
            }
        }
        footing
    }
}

impl Tick<'_> {
    /// Brings in a seat that has not played yet. It chooses its hero with the next hand that is dealt.
    pub fn enter(&mut self, seat: Seat, at: Vec2, footing: Footing) {
        let Some(player) = self.party.get_mut(seat) else {
            return;
        };
        player.start(seat, at, self.state.house_rules);
        player.state.hp = share_of_hp(player.full_hp(), footing.health);
        if let Some(tick) = footing.back_at {
            player.fall(tick);
        }

        let seed = self.content.landscape.state.seed;
        let build = Build::new(self.compendium, self.content.upgrades, seed, player);
        self.state.builds[seat.index()] = build;
        self.state.entered.insert(seat);
    }

    /// Puts the hero of a seat that has just been taken beside a friend.
    pub fn join(&mut self, seat: Seat, footing: Footing) {
        let is_new = !self.state.entered.has(seat);
        if is_new {
            self.enter(seat, Vec2::zeros(), footing);
        }
        self.put_beside_friend(seat);

        let mut safe_ticks = ticks(*self.together.safe_seconds);
        if !is_new {
            safe_ticks = self.seats.safe_ticks(seat, *self.together.safe_seconds);
        }
        if let Some(player) = self.party.get_mut(seat) {
            player.state.spared_for = player.state.spared_for.max(safe_ticks);
        }
        if !is_new && self.party.get(seat).is_some_and(Player::is_standing) {
            self.lay_down_stand_in();
        }
        self.state.log.announce(Event::Joined(seat));
    }

    /// Looks after a hero who is only away, and so in the party no longer. Call it before `leave`.
    pub fn step_away(&mut self, hero: &mut Player) {
        let seat = hero.state.seat;
        // They keep the chest that they had just opened.
        if self.state.levels.close_chest_of(seat) {
            hero.state.chests += 1;
        }

        let was_last_standing = hero.is_standing() && self.party.standing().next().is_none();
        let stood_in = self.state.stand_in.take_if(|it| it.seat == seat);
        if was_last_standing {
            self.raise_stand_in(hero);
        }
        if let Some(stand_in) = stood_in {
            hero.fall(stand_in.back_at);
        }
    }

    fn raise_stand_in(&mut self, leaver: &Player) {
        let seat = self.seats.first();
        let Some(friend) = self.party.get_mut(seat) else {
            return;
        };
        let back_at = friend.state.back_at.unwrap_or_default();
        let most_health = self.state.stand_ins_health.unwrap_or(1.0);
        let hp = share_of_hp(friend.full_hp(), leaver.health().min(most_health));
        let safe_seconds = *self.together.safe_seconds;
        let safe_ticks = self
            .seats
            .stand_in_safe_ticks(leaver.state.seat, safe_seconds);

        friend.state.at = leaver.state.at;
        self.stand_up(seat, hp, safe_ticks);
        self.state.stand_in = Some(StandIn { seat, back_at });
    }

    fn lay_down_stand_in(&mut self) {
        if let Some(StandIn { seat, back_at }) = self.state.stand_in.take()
            && let Some(player) = self.party.get_mut(seat)
        {
            self.state.stand_ins_health = Some(player.health());
            player.fall(back_at);
            self.stop_playing(seat);
        }
    }

    pub fn leave(&mut self, seat: Seat) {
        self.stop_playing(seat);
        self.note_falls();
    }

    /// Takes away a hero's shots, and any cards that it is being offered.
    fn stop_playing(&mut self, seat: Seat) {
        self.state.builds[seat.index()].drop_shots();
        let levels = &self.state.levels;
        if levels.chooser == seat && !levels.hand.is_empty() {
            self.take_back_hand();
        }
    }

    /// Lays down each hero who has no HP left. If that leaves none standing, the run is lost.
    pub fn note_falls(&mut self) {
        if self.party.iter().all(|player| player.state.hp == 0) {
            return self.end(Outcome::Lost);
        }
        let back_at = self.state.ticks + u64::from(ticks(*self.together.down_seconds));
        for player in self.party.standing_mut() {
            if player.state.hp == 0 {
                let seat = player.state.seat;
                player.fall(back_at);
                self.state.stand_in.take_if(|it| it.seat == seat);
                self.state.builds[seat.index()].drop_shots();
                self.state.log.announce(Event::Fell(seat));
            }
        }
    }

    /// Drags the fallen along, so that they stay in sight, and stands up those whose time has come.
    pub fn tend_the_fallen(&mut self) {
        let now = self.state.ticks;
        if self
            .state
            .stand_in
            .take_if(|it| it.back_at <= now)
            .is_some()
        {
            self.state.stand_ins_health = None;
        }

        for seat in self.seats.taken().iter() {
            let Some(back_at) = self.party.get(seat).and_then(|it| it.state.back_at) else {
                continue;
            };
            let others = self.party.iter().filter(|other| other.state.seat != seat);
            let leash = *self.together.leash;
            let to_all = Tether::to(others.map(|other| other.state.at), leash);
            let to_friends = self.party.tether(seat, leash);
            if let Some(player) = self.party.get_mut(seat) {
                let to = to_friends.pull_in(to_all.pull_in(player.state.at));
                player.state.step = to - player.state.at;
                player.state.at = to;
            }
            if back_at <= now {
                self.revive(seat);
            }
        }
    }

    pub fn revive(&mut self, seat: Seat) {
        if let Some(player) = self.party.get(seat) {
            let hp = share_of_hp(player.full_hp(), *self.together.back_health);
            self.stand_up(seat, hp, ticks(*self.together.safe_seconds));
            self.state.stand_ins_health = None;
        }
    }

    /// It gets up where it lies, unless there is no way from there to its friends.
    fn stand_up(&mut self, seat: Seat, hp: u32, safe_ticks: u32) {
        let landscape = self.content.landscape;
        let Some(player) = self.party.get_mut(seat) else {
            return;
        };
        let at = landscape.nearest_clear_place(player.state.at, *player.radius);
        let is_cut_off = !landscape.state.stage.admits(at, *player.radius);
        player.state.at = at;
        player.state.back_at = None;
        player.state.hp = hp.max(1);
        player.state.spared_for = safe_ticks;

        if is_cut_off {
            self.put_beside_friend(seat);
        }
        self.state.log.announce(Event::Revived(seat));
    }

    /// Brings along each hero whom a teleport of the one in this seat has left beyond the leash.
    pub fn follow_teleport(&mut self, seat: Seat) {
        let Some(arrival) = self.party.get(seat).map(|player| player.state.at) else {
            return;
        };
        let tether = Tether::to([arrival], *self.together.leash);
        for player in self.party.iter_mut() {
            if tether.pull_in(player.state.at) != player.state.at {
                put_beside(player, arrival, self.content.landscape);
            }
        }
    }

    pub fn put_beside_friend(&mut self, seat: Seat) {
        let friend = self.party.friends_of(seat).next().map(|it| it.state.at);
        if let Some(friend) = friend
            && let Some(player) = self.party.get_mut(seat)
        {
            put_beside(player, friend, self.content.landscape);
        }
    }
}

/// It slides out from the friend's place, so it never ends up behind a wall.
fn put_beside(player: &mut Player, friend: Vec2, landscape: &Landscape) {
    let radius = *player.radius;
    let aside = PLACES_IN_ROW[player.state.seat.index()] * radius;
    player.state.at = landscape.slide(friend, Vec2::x() * aside, radius);
    player.state.step = Vec2::zeros();
}
