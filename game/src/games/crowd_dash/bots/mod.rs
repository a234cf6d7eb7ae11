//! The bots. They know where their runner is, see the street late, and steer with an unsure hand.

use crate::games::crowd_dash::rules::{DashRules, pool::Placed};
use crate::sim::prelude::*;

/// How far up the street a player can tell the gaps in a row, in units.
const VIEW: f32 = 50.0;
/// People closer together than this along the street look like one row, in units.
const ROW_DEPTH: f32 = 2.0;
/// A bot weighs up this many lines across the street.
const LINES: usize = 61;
/// It minds passing a person more closely than this, in units.
const COMFORT: f32 = 0.9;
/// What it weighs against moving one unit sideways.
const COST_OF_A_HIT: f32 = 1000.0;
const COST_OF_A_BRUSH: f32 = 40.0;
const WORTH_OF_A_HEART: f32 = 6.0;

pub fn new(skill: Skill, seed: u64) -> Box<dyn Bot> {
    let (reaction_ticks, rows_ahead, wobble) = match skill {
        Skill::Idle => return Box::new(Idle),
        Skill::Novice => (21, 1, 0.8),
        Skill::Regular => (16, 2, 0.65),
        Skill::Expert => (11, 4, 0.5),
    };
    Box::new(Dodger {
        eyes: ReactionDelay::new(reaction_ticks),
        reaction: reaction_ticks as f32 * TICK_SECONDS,
        rows_ahead,
        wobble,
        random: Random::new(seed, Random::BOT_STREAM),
        facing: None,
        target: 0.0,
    })
}

/// What is ahead of the runner.
struct Sight {
    people: Vec<Placed>,
    hearts: Vec<Placed>,
}

/// Picks a line through the next row each time it sees that the last is behind it.
struct Dodger {
    eyes: ReactionDelay<Sight>,
    reaction: f32,
    rows_ahead: usize,
    /// The most by which it misses the line that it means to take, in units.
    wobble: f32,
    random: Random,
    /// The highest id in the row that it is steering through.
    facing: Option<u32>,
    target: f32,
}

impl Dodger {
    /// The line through the first of `rows` from which all of them can be passed most safely.
    fn best_line(&self, rules: &DashRules, x: f32, rows: &[&[Placed]], hearts: &[Placed]) -> f32 {
        let course = &rules.course;
        let lines: [f32; LINES] = std::array::from_fn(|line| {
            course.runner_limit * (2.0 * line as f32 / (LINES - 1) as f32 - 1.0)
        });
        let mut costs = [0.0; LINES];
        let mut choice = x;
        for (index, row) in rows.iter().enumerate().rev() {
            let starts = index
                .checked_sub(1)
                .map_or(0.0, |last| rows[last][0].position.y + ROW_DEPTH / 2.0);
            let ends = row[0].position.y;
            let range =
                ((ends - starts) / rules.speed() - self.reaction).max(0.0) * course.swerve_speed;
            for (cost, line) in costs.iter_mut().zip(lines) {
                let aside = |placed: &Placed| (placed.position.x - line).abs();
                let room_by = |one: &Placed| aside(one) - course.obstacles[one.kind].reach.x;
                let room = row.iter().map(room_by).fold(f32::INFINITY, f32::min);
                let tightness = (1.0 - room / COMFORT).max(0.0);
                *cost += if room > 0.0 {
                    COST_OF_A_BRUSH * tightness * tightness
                } else {
                    COST_OF_A_HIT
                };
                let is_taken = |heart: &Placed| {
                    (starts..ends).contains(&heart.position.y) && aside(heart) < 0.7
                };
                *cost -= if hearts.iter().any(is_taken) {
                    WORTH_OF_A_HEART
                } else {
                    0.0
                };
            }
            let cheapest = |from: f32| {
                let each = lines.iter().zip(costs).map(|(line, cost)| {
                    let way = (line - from).abs();
                    (cost + way + COST_OF_A_HIT * (way - range).max(0.0), *line)
                });
                each.min_by(|one, other| one.0.total_cmp(&other.0))
                    .unwrap_or_default()
            };
            (choice, costs) = (cheapest(x).1, lines.map(|line| cheapest(line).0));
        }
        choice
    }

    fn think(&mut self, rules: &DashRules, x: f32, mut seen: Sight) {
        if seen
            .people
            .iter()
            .any(|person| Some(person.id) <= self.facing)
        {
            return;
        }
        seen.people
            .sort_by(|one, other| one.position.y.total_cmp(&other.position.y));
        let rows = seen
            .people
            .chunk_by(|near, far| far.position.y - near.position.y < ROW_DEPTH);
        let rows: Vec<_> = rows.take(self.rows_ahead).collect();
        let Some(next) = rows.first() else { return };
        self.facing = next.iter().map(|person| person.id).max();
        // Small slips are common and large ones rare.
        let slip = (0..3)
            .map(|_| self.random.between(-self.wobble, self.wobble))
            .sum::<f32>()
            / 3.0;
        self.target = self.best_line(rules, x, &rows, &seen.hearts) + slip;
    }
}

impl Bot for Dodger {
    fn command(&mut self, graph: &Graph) -> Command {
        let found = graph
            .only::<DashRules>()
            .and_then(|rules| Some((rules, rules.runner.get(graph)?)));
        let Some((
            rules @ DashRules {
                state: race,
                course,
                ..
            },
            runner,
        )) = found
        else {
            return Command::default();
        };
        let is_in_view = |one: &Placed| (-course.deepest_reach..VIEW).contains(&one.position.y);
        // A player judges where something that moves will be.
        let foreseen = |one: &Placed| Placed {
            position: one.meeting,
            ..*one
        };
        let in_view = |placed: &[Placed]| placed.iter().map(foreseen).filter(is_in_view).collect();
        if let Some(seen) = self.eyes.pass(Sight {
            people: in_view(&race.people.out),
            hearts: in_view(&race.hearts.out),
        }) {
            self.think(rules, runner.x, seen);
        }
        Command::default()
            .walking(Vec2::x() * (self.target - runner.x) / (*runner.swerve_speed * TICK_SECONDS))
    }
}
