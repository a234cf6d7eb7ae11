//! The report's tables: which seats win, how the heroes compare, how the weapons do, which triggers fired,
//! and what killed each bot.

use arcade::rules::Outcome;
use maud::{Markup, html};

use super::{
    life::Ending,
    spread::Spread,
    study::{BotFindings, Findings, REPLAYS, TRIAL_SECONDS, TRIAL_WAVE},
    triggers::TriggerTally,
};

/// A bot's table of deaths starts folded if it has more rows than this.
const MOST_UNFOLDED_ROWS: usize = 12;

/// A length of time, as in "3 min 20 s".
pub fn clock(seconds: f64) -> String {
    let seconds = seconds as u64;
    format!("{} min {} s", seconds / 60, seconds % 60)
}

/// A table's top row.
pub fn headings(titles: &[&str]) -> Markup {
    html! {
        tr {
            @for title in titles {
                th { (title) }
            }
        }
    }
}

fn percent(part: f64, whole: usize) -> String {
    if whole == 0 {
        return "–".into();
    }
    format!("{:.0}%", 100.0 * part / whole as f64)
}

/// A row for each pairing of bots in versus, and a column for each seat.
pub fn seats(findings: &Findings) -> Markup {
    html! {
        h2 { "Wins by seat" }
        p {
            "In a fair level, equal bots win about as often from each seat. "
            "Where two bots differ, the first takes each seat in turn, and the Wins above are its own. "
            "The matches are in the folder " code { (REPLAYS) } "."
        }
        table {
            tr {
                th { "Bots" }
                @for seat in 1..=findings.players.unwrap_or(1) {
                    th { "Seat " (seat) }
                }
                th { "No winner" }
            }
            @for bot in &findings.bots {
                @let undecided = bot.endings.iter().filter(|it| it.winner.is_none()).count();
                tr {
                    th { (bot.name) }
                    @for share in bot.wins_by_seat() {
                        td { (share) }
                    }
                    td { (percent(undecided as f64, bot.endings.len())) }
                }
            }
        }
    }
}

/// The expert's runs with every hero.
fn heroes_runs(findings: &Findings) -> Vec<&Ending> {
    findings
        .heroes
        .iter()
        .flat_map(|hero| &hero.endings)
        .collect()
}

pub fn heroes(findings: &Findings) -> Markup {
    let runs = heroes_runs(findings);
    let usual_seconds = Spread::of(runs.iter().map(|run| run.seconds())).median;

    html! {
        h2 { "Heroes" }
        p { "The expert plays each." }
        table {
            (headings(&["Hero", "Median time", "Against all heroes'", "Worst", "Best"]))
            @for hero in &findings.heroes {
                @let seconds = hero.seconds_spread();
                tr {
                    th { (hero.name) }
                    td { (clock(seconds.median)) }
                    td { (format!("{:.2}", seconds.median / usual_seconds)) }
                    td { (clock(seconds.least)) }
                    td { (clock(seconds.most)) }
                }
            }
        }
    }
}

/// The damage that a weapon, or what it evolved into, dealt in a run. It is `None` if the run had neither.
fn damage(run: &Ending, weapon: &str) -> Option<f64> {
    let held = run
        .weapons
        .iter()
        .find(|held| held.name == weapon || held.evolved_from.as_deref() == Some(weapon))?;
    Some(held.damage as f64)
}

/// The median damage that a weapon dealt in its trials.
fn trial_damage(trials: &BotFindings) -> f64 {
    let runs = trials.endings.iter();
    Spread::of(runs.filter_map(|run| damage(run, &trials.name))).median
}

/// What became of one weapon in the heroes' runs.
#[derive(Default)]
struct WeaponTally {
    runs_offered: usize,
    /// Of the runs in which it was offered.
    runs_picked: usize,
    runs_held: usize,
    runs_evolved: usize,
    /// The sum of its shares of the damage, over the runs that held it.
    damage_shares: f64,
}

impl WeaponTally {
    fn of(weapon: &str, runs: &[&Ending]) -> Self {
        let mut tally = Self::default();
        for run in runs {
            let was_offered = run.offered.contains(weapon);
            if was_offered {
                tally.runs_offered += 1;
            }
            let Some(own_damage) = damage(run, weapon) else {
                continue;
            };

            tally.runs_held += 1;
            if was_offered {
                tally.runs_picked += 1;
            }
            if run.weapons.iter().all(|held| held.name != weapon) {
                tally.runs_evolved += 1;
            }
            let all_damage: f64 = run.weapons.iter().map(|held| held.damage as f64).sum();
            tally.damage_shares += own_damage / all_damage.max(1.0);
        }
        tally
    }
}

pub fn weapons(findings: &Findings) -> Markup {
    let runs = heroes_runs(findings);
    let usual_damage = Spread::of(findings.weapons.iter().map(trial_damage)).median;
    let titles = [
        "Weapon",
        "Pick rate, where offered",
        "Share of damage, where held",
        "Evolved",
        "Damage in a trial",
        "Against the median weapon's",
    ];

    html! {
        h2 { "Weapons" }
        p {
            "Picks and shares are from the heroes' runs, and count a weapon with its evolution. "
            "In a trial the expert has it at top rank, beside the first hero's own, for "
            (TRIAL_SECONDS) " seconds from wave " (TRIAL_WAVE) "."
        }
        table {
            (headings(&titles))
            @for trials in &findings.weapons {
                @let tally = WeaponTally::of(&trials.name, &runs);
                @let damage = trial_damage(trials);
                tr {
                    th { (trials.name) }
                    td { (percent(tally.runs_picked as f64, tally.runs_offered)) }
                    td { (percent(tally.damage_shares, tally.runs_held)) }
                    td { (percent(tally.runs_evolved as f64, tally.runs_held)) }
                    td { (damage.round()) }
                    td { (format!("{:.2}", damage / usual_damage.max(1.0))) }
                }
            }
        }
    }
}

/// A row for each trigger, and a column for each bot. A level with no trigger has no table.
pub fn triggers(findings: &Findings) -> Markup {
    let rows = findings.bots.first().map_or(&[][..], |bot| &bot.triggers);
    let mut titles = vec!["Node", "When"];
    titles.extend(findings.bots.iter().map(|bot| bot.name.as_str()));

    html! {
        @if !rows.is_empty() {
            h2 { "Triggers" }
            p {
                "How often each fired in a run, on average, and the share of runs in which it fired at all. "
                "Triggers with the same node name and When are counted together."
            }
            table {
                (headings(&titles))
                @for (row, trigger) in rows.iter().enumerate() {
                    tr {
                        th {
                            (trigger.node)
                            @if trigger.copies > 1 { " ×" (trigger.copies) }
                        }
                        td { (trigger.when) }
                        @for bot in &findings.bots {
                            td { (firings(&bot.triggers[row], bot.lives.len())) }
                        }
                    }
                }
            }
        }
    }
}

fn firings(trigger: &TriggerTally, runs: usize) -> String {
    if trigger.firings == 0 {
        return "never".into();
    }
    let mean = trigger.firings as f64 / runs as f64;
    format!("{mean:.1} ({})", percent(trigger.runs_fired.into(), runs))
}

pub fn deaths(findings: &Findings) -> Markup {
    // Only a game with heroes has bosses to count.
    let has_bosses = !findings.heroes.is_empty();
    html! {
        h2 { "What killed each bot" }
        p {
            "To watch a run, drop its replay on the game, or give it to "
            code { "executor replay" } "."
        }
        @for bot in &findings.bots {
            details open[bot.endings.len() <= MOST_UNFOLDED_ROWS] {
                summary { (bot.name) }
                (deaths_of(bot, has_bosses))
            }
        }
    }
}

fn killer(ending: &Ending) -> &str {
    match (&ending.killed_by, ending.outcome) {
        (_, Some(Outcome::Won)) => "nothing: it won",
        (Some(name), _) => name,
        (None, Some(Outcome::Lost)) => "nothing, but it lost",
        (None, None) => "nothing",
    }
}

fn deaths_of(bot: &BotFindings, has_bosses: bool) -> Markup {
    let mut titles = vec!["Seed", "Wave", "Time", "Killed by"];
    if has_bosses {
        titles.push("Bosses beaten");
    }
    titles.push("Replay");

    html! {
        table {
            (headings(&titles))
            @for (ending, waves) in bot.endings.iter().zip(&bot.lives) {
                tr {
                    td { (ending.seed) }
                    td { (waves.len()) }
                    td { (clock(ending.seconds())) }
                    td { (killer(ending)) }
                    @if has_bosses {
                        td { (ending.bosses_beaten) }
                    }
                    td { code { (ending.replay.as_deref().unwrap_or_default()) } }
                }
            }
        }
    }
}
