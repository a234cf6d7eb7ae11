//! The novice charges at the nearest enemy with bite held down, and dodges nothing that moves.
//!
//! It goes to a fallen friend while no enemy is near. With no enemy in sight on a bare floor it goes for
//! cheese, and with no cheese either to the middle. In a designer's level it goes where its `Navigator` says.

use arcade::rules::*;

use super::{
    Tactics,
    ground::Ground,
    jaws::Jaws,
    navigator::{Habits, Navigator},
    sight::{Eyes, Sight, nearest_enemy},
};
use crate::rat_rumble::rules::{
    RumbleRules,
    player::{BITE, Player},
};

const REACTION_TICKS: usize = 18;
/// How far its heading strays to each side, in radians.
const WOBBLE: f32 = 0.3;
/// An enemy that is this near draws it away from what it was doing, in units.
const DISTRACTION: f32 = 4.0;
const HABITS: Habits = Habits {
    hunger: 0.6,
    treat_range: 5.0,
    caution: 0.1,
    stealth: 0.0,
};

pub struct Novice {
    eyes: Eyes,
    navigator: Navigator,
    jaws: Jaws,
    random: Random,
}

impl Novice {
    pub fn new(random: Random) -> Self {
        Self {
            eyes: Eyes::new(REACTION_TICKS),
            navigator: Navigator::new(&HABITS, random.clone()),
            jaws: Jaws::default(),
            random,
        }
    }

    fn stumble(&mut self, from: Vec2, to: Vec2) -> Command {
        let straight = geometry::unit(to - from).unwrap_or_default();
        let direction = geometry::rotated(straight, self.random.between(-WOBBLE, WOBBLE));
        Command::default().walking(direction)
    }

    fn on_bare_floor(&mut self, here: Vec2, seen: &Sight) -> Command {
        let enemy = nearest_enemy(&seen.enemies, here).map(|enemy| enemy.position);
        let cheese = geometry::nearest(seen.cheeses.iter().copied(), here);
        let fallen = seen.fallen_friends.iter().map(|goal| goal.shape.centre);
        let is_distracted = enemy.is_some_and(|enemy| (enemy - here).norm() < DISTRACTION);
        let friend = geometry::nearest(fallen, here).filter(|_| !is_distracted);
        let goal = friend.or(enemy).or(cheese).unwrap_or_default();
        self.stumble(here, goal).holding(BITE, enemy.is_some())
    }

    fn in_level(&mut self, player: &Player, ground: &Ground, seen: &Sight) -> Command {
        let here = player.state.body.position;
        let course = self.navigator.course(player, ground, seen);
        if let Some(enemy) = nearest_enemy(&seen.enemies, here)
            && (enemy.position - here).norm() < DISTRACTION
            && ground.is_walkable(here, enemy.position)
        {
            return self.stumble(here, enemy.position).holding(BITE, true);
        }

        let Some((course, _)) = course else {
            return Command::default();
        };
        let command = self.stumble(here, course.turns[0]);
        let biting = self.jaws.at_goal(command, player, &course.goal, seen.tick);
        biting.unwrap_or(command)
    }
}

impl Tactics for Novice {
    fn command(
        &mut self,
        graph: &Graph,
        rules: &RumbleRules,
        seat: Seat,
        player: &Player,
    ) -> Command {
        let Some(seen) = self.eyes.look(graph, rules, seat, player) else {
            return Command::default();
        };

        let ground = Ground::of(graph, rules, player);
        if ground.is_bare {
            self.on_bare_floor(player.state.body.position, &seen)
        } else {
            self.in_level(player, &ground, &seen)
        }
    }
}
