//! What only several players see: the words on their plates, the circle in which a friend revives a fallen
//! rat, and the ring that closes in on a round of versus.

use std::f32::consts::TAU;

use arcade::view::*;

use crate::rat_rumble::rules::{
    RumbleRules,
    player::{Player, players},
};

/// The circles lie this far above the floor, in units.
const HEIGHT: f32 = 0.05;
/// Half of the width of a circle's line, and of the glow outside the ring, in units.
const HALF_WIDTH: f32 = 0.1;
const HALF_GLOW: f32 = 1.2;
/// How strongly that glow shows, and the part of a revive that is still to come.
const FAINT: f32 = 0.35;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct PartyLooks {
    /// How far up the screen from a rat its marker is, in units.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub marker_height: Tunable<f32>,
    /// The line on the plate of a rat that is on its feet; {hp} is its HP.
    pub standing: Tunable<String>,
    /// The line on the plate of a fallen rat.
    pub fallen: Tunable<String>,
    /// The line on a plate in versus; {wins} is the rounds that the player has taken, and {needed} take the match.
    pub rival: Tunable<String>,
    /// The line on the plate of a player who has joined in the middle of a round of versus.
    pub waiting: Tunable<String>,
    /// The colour of the circle round a fallen rat, in which a friend revives it.
    pub revive_color: Tunable<Color>,
    /// The colour of the ring that closes in on a round of versus.
    pub ring_color: Tunable<Color>,
}

impl Default for PartyLooks {
    fn default() -> Self {
        Self {
            marker_height: 0.8.into(),
            standing: String::from("{hp} HP").into(),
            fallen: String::from("Down").into(),
            rival: String::from("Won {wins} of {needed}").into(),
            waiting: String::from("Next round").into(),
            revive_color: Color::opaque(0x5d, 0xff, 0x94).into(),
            ring_color: Color::opaque(0xff, 0x4d, 0x5e).into(),
        }
    }
}

impl PartyLooks {
    pub fn status(&self, rules: &RumbleRules, seat: Seat, player: &Player) -> PlayerStatus {
        let contest = rules.state.contest;
        let template = match contest {
            Some(contest) if contest.waiting.has(seat) => &self.waiting,
            Some(_) => &self.rival,
            None if player.state.is_down => &self.fallen,
            None => &self.standing,
        };
        let line = fill_blanks(template, |blank| match blank {
            "hp" => Some(player.state.hp),
            "wins" => Some(contest?.wins_of(seat)),
            "needed" => Some(*rules.versus.rounds_to_win),
            _ => None,
        });
        let way_back = revive_share(rules, player).map_or(WayBack::Waiting, WayBack::Progress);
        PlayerStatus {
            position: None,
            height: *self.marker_height,
            health: Some(player.health()),
            line,
            fallen: player.state.is_down.then_some(way_back),
        }
    }

    pub fn draw(&self, graph: &Graph, batch: &mut Batch) {
        let Some(rules) = graph.only::<RumbleRules>() else {
            return;
        };
        if let Some(radius) = rules.ring_radius() {
            let centre = to_world(rules.layout.start, HEIGHT);
            let line = Ink::paint(*self.ring_color, 0.5);
            let glow = Ink::paint(faded(*self.ring_color, FAINT), 1.0);
            batch.arc(centre, radius + HALF_GLOW, HALF_GLOW, 0.0..TAU, |_| glow);
            batch.arc(centre, radius, HALF_WIDTH, 0.0..TAU, |_| line);
        }

        let radius = *rules.together.revive_distance;
        let done = Ink::paint(*self.revive_color, 0.5);
        let to_come = Ink::paint(faded(*self.revive_color, FAINT), 0.5);
        for (_, player) in players(graph) {
            if let Some(share) = revive_share(rules, player) {
                let centre = to_world(player.state.body.position, HEIGHT);
                let end = TAU * share;
                batch.arc(centre, radius, HALF_WIDTH, 0.0..end, |_| done);
                batch.arc(centre, radius, HALF_WIDTH, end..TAU, |_| to_come);
            }
        }
    }
}

/// How far a friend has come with reviving a rat, from 0 to 1, if it is down and can be revived.
fn revive_share(rules: &RumbleRules, player: &Player) -> Option<f32> {
    let state = &rules.state;
    let can_be_revived =
        player.state.is_down && state.contest.is_none() && state.phase.is_in_play();
    let needed = ticks(*rules.together.revive_seconds).max(1);
    can_be_revived.then(|| player.state.tended_for as f32 / needed as f32)
}
