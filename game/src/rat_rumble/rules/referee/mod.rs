//! Moves the match on: waves follow waves, and rounds follow rounds.
//!
//! The players win a round by clearing the final wave, and lose it when all are down. The next round
//! starts again from wave 1, until one side has won enough rounds to take the match. A level's Win or Lose
//! ends the whole match at once. `team.rs` looks after several players, and `contest.rs` has versus.

mod arrivals;
pub mod carrying;
mod contest;
mod team;

use arcade::rules::{logic::Logic, *};

pub use self::arrivals::Arrival;
use super::{
    Event,
    enemy::{Enemy, multiplied},
    layout::Layout,
    obstacles::{Obstacles, Routes},
    player::{change_player, standing},
    rounds::{Match, RoundPhase, Tally, WaveStart},
    spawning::Spawning,
    together::Together,
    versus::{Contest, Versus},
    wave_list::AfterLast,
    waves::{MOST_ENEMIES, Wave, Waves},
};

/// A saved wave with a number past any of these is damaged, since no scene's fields allow it.
const MOST_WAVES: u32 = 10_000;
const MOST_ROUNDS: u8 = 99;
const LONGEST_VECTOR: f32 = 1e6;

/// All that moving the match on reads and changes, borrowed from the rules.
pub struct Referee<'a> {
    pub state: &'a mut Match,
    pub graph: &'a mut Graph,
    pub waves: &'a Link<Waves>,
    pub spawning: &'a Spawning,
    pub together: &'a Together,
    pub versus: &'a Versus,
    pub layout: &'a Layout,
    pub obstacles: &'a mut Obstacles,
    pub routes: &'a mut Vec<Routes>,
    pub wave_gap: f32,
    pub round_gap: f32,
    pub rounds_to_win: u32,
}

impl Referee<'_> {
    /// Starts a new match, or goes on from the start of a saved wave.
    pub fn start_match(&mut self, start: Start) -> Result<()> {
        self.state.seed = start.seed;
        if start.setup.versus {
            self.state.contest = Some(Contest::default());
            self.start_versus_round();
            return Ok(());
        }
        match start.saved_wave {
            None => self.start_round(start.wave),
            Some(saved) => {
                let saved = WaveStart::deserialize(saved).context("the saved wave is damaged")?;
                ensure!(is_sane(&saved), "the saved wave is damaged");
                self.resume(saved);
            }
        }
        Ok(())
    }

    /// Brings in the player of a seat that has just been taken.
    pub fn join(&mut self, seat: Seat) {
        self.obstacles.follow(self.graph);
        match self.state.contest {
            Some(_) => self.join_contest(seat),
            None => self.join_team(seat),
        }
        self.state.events.push(Event::Appeared { seat });
    }

    /// Takes out the player of a seat that has just been left.
    pub fn leave(&mut self, seat: Seat) {
        self.obstacles.follow(self.graph);
        match self.state.contest {
            Some(_) => self.leave_contest(seat),
            None => self.leave_team(seat),
        }
    }

    /// Fits a saved wave to the arena as it is now. Since it was saved, a designer may have made the
    /// arena smaller, added obstacles, or lowered a limit.
    fn resume(&mut self, mut saved: WaveStart) {
        self.keep_tally(saved.tally);
        self.line_up_team();

        let obstacles = &*self.obstacles;
        let body = &mut saved.player.body;
        body.keep_on(obstacles.edge, 0.0);
        if !obstacles.is_clear(body.position, 0.0) {
            body.position = self.layout.start;
        }
        body.begin_tick();
        let first = Seats::of(self.graph).first();
        change_player(self.graph, first, |player| {
            player.state = saved.player;
            player.state.hp = saved.player.hp.min(*player.max_hp);
        });

        self.open(saved.wave);
    }

    /// Takes up the tally of another match, without the cheeses that there is no room for now.
    fn keep_tally(&mut self, mut tally: Tally) {
        let obstacles = &*self.obstacles;
        tally.cheeses.truncate(self.state.cheese_pool.len());
        tally.cheeses.retain(|cheese| {
            obstacles.edge.holds(cheese.position, 0.0) && obstacles.is_clear(cheese.position, 0.0)
        });
        self.state.tally = tally;
    }

    /// Ends or starts a wave or a round, if one is due. Call it after the rats have had their tick.
    pub fn tick(&mut self) {
        if self.state.phase.is_in_play() {
            if let Some(contest) = self.state.contest {
                return self.watch_rivals(contest);
            }
            self.count_the_fallen();
            if standing(self.graph).next().is_none() {
                return self.end_round(false);
            }
            self.tend_the_fallen();
            self.regroup();
        }

        match &mut self.state.phase {
            RoundPhase::Fighting => {
                if self.is_wave_cleared() {
                    self.end_wave();
                }
            }
            RoundPhase::Resting { ticks_left } => {
                *ticks_left = ticks_left.saturating_sub(1);
                if *ticks_left == 0 {
                    self.end_rest();
                }
            }
            RoundPhase::BetweenRounds { ticks_left, .. } => {
                *ticks_left = ticks_left.saturating_sub(1);
                if *ticks_left == 0 {
                    match self.state.contest {
                        Some(_) => self.start_versus_round(),
                        None => self.start_round(1),
                    }
                    self.state.events.push(Event::RoundStarted);
                    return;
                }
            }
            &mut RoundPhase::Ready { ticks_left } => self.get_ready(ticks_left),
            RoundPhase::Over { .. } | RoundPhase::Roaming => {}
        }
        if self.state.phase == RoundPhase::Fighting {
            self.admit_arrivals();
        }
    }

    fn is_wave_cleared(&self) -> bool {
        let mut enemies = self.state.enemies.iter();
        let is_of_wave = |node: &Handle<Node>| {
            let enemy = self.graph.script::<Enemy>(*node);
            enemy.is_some_and(|enemy| enemy.state.is_of_wave)
        };
        self.state.arrivals.is_empty() && !enemies.any(is_of_wave)
    }

    fn end_wave(&mut self) {
        let Some(waves) = self.waves.get(self.graph) else {
            return;
        };
        let last = self.state.wave.number;
        for wave in self.state.oldest_wave..=last {
            self.state.events.push(Event::WaveCleared { wave });
        }

        let next = last.saturating_add(1);
        let is_next_due = waves.has(next) && !waves.waits(next);
        let is_round_won = !waves.has(next) && *waves.after_last == AfterLast::Win;
        // A level's logic gets the usual rest in which to act on the last wave's end.
        if is_round_won && Logic::of(self.graph).is_none() {
            self.end_round(true);
        } else if is_next_due || is_round_won {
            let ticks_left = ticks(self.wave_gap);
            self.state.phase = RoundPhase::Resting { ticks_left };
        } else {
            self.state.phase = RoundPhase::Roaming;
        }
    }

    fn end_rest(&mut self) {
        let next = self.state.wave.number.saturating_add(1);
        let waves = self.waves.get(self.graph);
        if waves.is_some_and(|waves| waves.has(next)) {
            self.revive_all();
            self.start_wave(next);
        } else {
            self.end_round(true);
        }
    }

    /// Starts the next wave now, unless there is none or the queue is full. Enemies that are left join it.
    pub fn call_next_wave(&mut self) {
        let next = self.state.wave.number.saturating_add(1);
        let waves = self.waves.get(self.graph);
        let has_room = self.state.arrivals.len() < MOST_ENEMIES as usize;
        let is_wanted = has_room && self.state.contest.is_none();
        if is_wanted && waves.is_some_and(|waves| waves.has(next)) {
            self.revive_all();
            self.start_wave(next);
        }
    }

    /// Ends the round and the match together, as a level's Win or Lose does.
    pub fn end_match(&mut self, is_won: bool) {
        self.score_round(is_won);
        match self.state.contest {
            Some(_) => self.close_contest(),
            None => self.close_match(is_won),
        }
    }

    fn end_round(&mut self, is_won: bool) {
        if self.score_round(is_won) >= self.rounds_to_win {
            self.close_match(is_won);
        } else {
            let ticks_left = ticks(self.round_gap);
            self.state.phase = RoundPhase::BetweenRounds { is_won, ticks_left };
        }
    }

    /// Gives the round to its winner, and says how many that side now has.
    fn score_round(&mut self, is_won: bool) -> u32 {
        self.state.shots.clear();
        self.state.events.push(Event::RoundEnded { is_won });

        let [won, lost] = &mut self.state.tally.rounds;
        let winners_rounds = if is_won { won } else { lost };
        *winners_rounds = winners_rounds.saturating_add(1);
        u32::from(*winners_rounds)
    }

    fn close_match(&mut self, is_won: bool) {
        self.state.phase = RoundPhase::Over { is_won };
    }

    fn start_round(&mut self, wave: u32) {
        self.state.tally.cheeses.clear();
        Logic::restart(self.graph);
        self.obstacles.follow(self.graph);
        self.line_up_team();
        self.open(wave);
    }

    /// Sets out what the designer has placed, and starts a round's first wave unless that has to wait.
    fn open(&mut self, number: u32) {
        let Some(waves) = self.waves.get(self.graph) else {
            return;
        };
        let number = if waves.has(number) {
            number
        } else {
            waves.total().max(1)
        };
        let wave = waves.wave(number);
        let waits = number == 1 && waves.waits(number);

        self.state.phase = RoundPhase::Roaming;
        self.state.enemies.clear();
        self.state.arrivals.clear();
        self.lay_out(wave.hp);
        if wave.enemies > 0 && !waits {
            self.start_wave(number);
            self.admit_arrivals();
            return;
        }

        let number = if waits { 0 } else { number };
        self.state.wave = Wave {
            number,
            is_final: false,
            enemies: 0,
            ..wave
        };
        self.state.start_stream();
    }

    fn start_wave(&mut self, number: u32) {
        let Some(waves) = self.waves.get(self.graph) else {
            return;
        };
        let mut wave = waves.wave(number);
        wave.damage = multiplied(wave.damage, self.together.damage_share(self.graph));

        let state = &mut *self.state;
        let is_called_early = state.phase == RoundPhase::Fighting;
        if !is_called_early {
            state.oldest_wave = number;
        }
        state.phase = RoundPhase::Fighting;
        state.wave = wave;
        state.wave_ticks = 0;
        state.tally.best_wave = state.tally.best_wave.max(wave.number);
        state.events.push(Event::WaveStarted);

        state.start_stream();
        self.queue_wave();
        self.state.pack_limit = self.together.most_at_once(&self.state.wave, self.graph);
    }
}

/// Whether a saved wave, which comes from a file, holds numbers that a match could have reached.
fn is_sane(saved: &WaveStart) -> bool {
    let player = &saved.player;
    let mut vectors = vec![
        player.body.position,
        player.body.velocity,
        player.body.facing,
        player.dash_direction,
    ];
    vectors.extend(saved.tally.cheeses.iter().map(|cheese| cheese.position));

    vectors.iter().all(|vector| vector.norm() < LONGEST_VECTOR)
        && (1..=MOST_WAVES).contains(&saved.wave)
        && player.hp > 0
        && player.tended_for == 0
        && saved.tally.rounds.iter().all(|won| *won <= MOST_ROUNDS)
}
