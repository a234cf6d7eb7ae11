//! The words across the middle of the screen.
//!
//! Which banner is up follows from the state of the match, and nothing in the match depends on it.

use arcade::rules::*;

use super::{
    rounds::{Match, RoundPhase},
    versus::{Contest, Versus},
};

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Banners {
    /// Shown at the start of a wave; {wave} is its number.
    pub wave: Tunable<String>,
    /// Shown at the start of the final wave; {wave} is its number.
    pub final_wave: Tunable<String>,
    /// How long a wave's banner stays, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub seconds: Tunable<f32>,
    /// Shown after the final wave is cleared.
    pub round_won: Tunable<String>,
    /// Shown after the player dies.
    pub round_lost: Tunable<String>,
    /// Shown when the player takes the match; {restart} is the restart key.
    pub match_won: Tunable<String>,
    /// Shown when the enemies take the match; {restart} is the restart key.
    pub match_lost: Tunable<String>,
    /// Shown in place of Match Won in a replay, which no key restarts.
    pub replay_won: Tunable<String>,
    /// Shown in place of Match Lost in a replay, which no key restarts.
    pub replay_lost: Tunable<String>,
    /// Shown in versus while there is only one player.
    pub no_rival: Tunable<String>,
    /// Shown before a round of versus; {round} is its number.
    pub ready: Tunable<String>,
    /// Shown as the ring begins to close in.
    pub ring: Tunable<String>,
    /// Shown after a round of versus; {player} is who has taken it.
    pub round_taken: Tunable<String>,
    /// Shown after a round of versus in which the last rats fell together.
    pub round_drawn: Tunable<String>,
    /// Shown after a match of versus; {player} is who has taken it.
    pub match_taken: Tunable<String>,
    /// Shown after a match of versus that nobody has taken.
    pub match_drawn: Tunable<String>,
}

impl Default for Banners {
    fn default() -> Self {
        Self {
            wave: String::from("WAVE {wave}").into(),
            final_wave: String::from("WAVE {wave} — FINAL").into(),
            seconds: 2.0.into(),
            round_won: String::from("ROUND WIN").into(),
            round_lost: String::from("ROUND LOST").into(),
            match_won: String::from("PLAYER WINS MATCH — Press {restart}").into(),
            match_lost: String::from("ENEMIES WIN MATCH — Press {restart}").into(),
            replay_won: String::from("PLAYER WINS MATCH").into(),
            replay_lost: String::from("ENEMIES WIN MATCH").into(),
            no_rival: String::from("WAITING FOR A RIVAL").into(),
            ready: String::from("ROUND {round}").into(),
            ring: String::from("STAY IN THE RING").into(),
            round_taken: String::from("PLAYER {player} TAKES THE ROUND").into(),
            round_drawn: String::from("ROUND DRAWN").into(),
            match_taken: String::from("PLAYER {player} WINS MATCH").into(),
            match_drawn: String::from("MATCH DRAWN").into(),
        }
    }
}

impl Banners {
    /// The banner that is up, which may be empty. `{restart}` is left for the caller to fill in,
    /// since the rules know nothing of keys.
    pub fn text(&self, state: &Match) -> String {
        let template = match state.phase {
            RoundPhase::Fighting | RoundPhase::Resting { .. } | RoundPhase::Roaming => {
                self.in_play(state)
            }
            RoundPhase::BetweenRounds { is_won: true, .. } => &self.round_won,
            RoundPhase::BetweenRounds { is_won: false, .. } => &self.round_lost,
            RoundPhase::Over { is_won: true } => &self.match_won,
            RoundPhase::Over { is_won: false } => &self.match_lost,
            RoundPhase::Ready { .. } => "",
        };
        fill_blanks(template, |blank| {
            (blank == "wave").then_some(state.wave.number)
        })
    }

    /// The same in versus. `{player}` is left for the caller, since the rules know nothing of names.
    pub fn text_in_versus(
        &self,
        state: &Match,
        contest: &Contest,
        versus: &Versus,
        is_alone: bool,
    ) -> String {
        let ring_ticks = contest.round_ticks.checked_sub(ticks(*versus.ring_delay));
        let is_ring_new = ring_ticks.is_some_and(|since| since < ticks(*self.seconds));
        let template: &str = match state.phase {
            RoundPhase::Ready { .. } if is_alone => &self.no_rival,
            RoundPhase::Ready { .. } => &self.ready,
            RoundPhase::BetweenRounds { is_won: true, .. } => &self.round_taken,
            RoundPhase::BetweenRounds { is_won: false, .. } => &self.round_drawn,
            RoundPhase::Over { is_won: true } => &self.match_taken,
            RoundPhase::Over { is_won: false } => &self.match_drawn,
            _ if is_ring_new => &self.ring,
            _ => "",
        };
        let round = state.tally.rounds_ended() + 1;
        fill_blanks(template, |blank| (blank == "round").then_some(round))
    }

    /// The banner that someone sees who only watches the match, where that differs.
    pub fn text_in_replay(&self, state: &Match) -> Option<String> {
        match state.phase {
            _ if state.contest.is_some() => None,
            RoundPhase::Over { is_won: true } => Some(self.replay_won.to_string()),
            RoundPhase::Over { is_won: false } => Some(self.replay_lost.to_string()),
            _ => None,
        }
    }

    fn in_play(&self, state: &Match) -> &str {
        if state.wave.enemies == 0 || state.wave_ticks >= ticks(*self.seconds) {
            ""
        } else if state.wave.is_final {
            &self.final_wave
        } else {
            &self.wave
        }
    }
}
