//! The report's tables of heroes, weapons and deaths.

use maud::{Markup, html};

use super::{
    life::{Ending, TICKS_PER_SECOND},
    study::{BotFindings, Findings, TRIAL_SECONDS, TRIAL_WAVE, spread},
};

pub fn clock(seconds: f64) -> String {
    format!("{} min {} s", seconds as u64 / 60, seconds as u64 % 60)
}

fn percent(part: f64, whole: f64) -> String {
    if whole > 0.0 {
        format!("{:.0}%", 100.0 * part / whole)
    } else {
        "–".into()
    }
}

pub fn heroes(findings: &Findings) -> Markup {
    let all = findings.heroes.iter().flat_map(|hero| &hero.endings);
    let usual = spread(all.map(|ending| ending.ticks as f64 / TICKS_PER_SECOND as f64))[1];
    html! {
        h2 { "Heroes" }
        p { "The expert plays each." }
        table {
            tr { th { "Hero" } th { "Median time" } th { "Against all heroes'" } th { "Worst" } th { "Best" } }
            @for hero in &findings.heroes {
                @let [least, median, most] = hero.seconds_spread();
                tr { th { (hero.name) } td { (clock(median)) } td { (format!("{:.2}", median / usual)) } td { (clock(least)) } td { (clock(most)) } }
            }
        }
    }
}

/// With that of what it evolved into. `None` if the run did not have it.
fn damage(ending: &Ending, weapon: &str) -> Option<f64> {
    let mut held = ending.weapons.iter();
    held.find(|held| held.name == weapon || held.evolved_from.as_deref() == Some(weapon))
        .map(|held| held.damage as f64)
}

fn trial_damage(trials: &BotFindings) -> f64 {
    spread(
        trials
            .endings
            .iter()
            .filter_map(|ending| damage(ending, &trials.name)),
    )[1]
}

pub fn weapons(findings: &Findings) -> Markup {
    let runs: Vec<_> = findings
        .heroes
        .iter()
        .flat_map(|hero| &hero.endings)
        .collect();
    let usual = spread(findings.weapons.iter().map(trial_damage))[1];
    html! {
        h2 { "Weapons" }
        p {
            "Picks and shares are from the heroes' runs, and count a weapon with its evolution. In a trial the expert has it at top rank, beside the first hero's own, for "
            (TRIAL_SECONDS) " seconds from wave " (TRIAL_WAVE) "."
        }
        table {
            tr { th { "Weapon" } th { "Pick rate, where offered" } th { "Share of damage, where held" } th { "Evolved" } th { "Damage in a trial" } th { "Against the median weapon's" } }
            @for trials in &findings.weapons {
                @let name = &trials.name;
                @let offered: Vec<_> = runs.iter().filter(|run| run.offered.contains(name)).collect();
                @let held: Vec<_> = runs.iter().filter_map(|run| Some((run, damage(run, name)?))).collect();
                @let shares = held.iter().map(|(run, own)| own / run.weapons.iter().map(|it| it.damage as f64).sum::<f64>().max(1.0));
                @let evolved = held.iter().filter(|(run, _)| run.weapons.iter().all(|it| it.name != *name));
                tr {
                    th { (name) }
                    td { (percent(offered.iter().filter(|run| damage(run, name).is_some()).count() as f64, offered.len() as f64)) }
                    td { (percent(shares.sum(), held.len() as f64)) }
                    td { (percent(evolved.count() as f64, held.len() as f64)) }
                    td { (trial_damage(trials).round()) }
                    td { (format!("{:.2}", trial_damage(trials) / usual.max(1.0))) }
                }
            }
        }
    }
}

pub fn deaths(findings: &Findings) -> Markup {
    html! {
        h2 { "What killed each bot" }
        p { "To watch a run, drop its replay on the game, or give it to " code { "executor replay" } "." }
        @for bot in &findings.bots {
            details open[bot.endings.len() <= 12] {
                summary { (bot.name) }
                table {
                    tr { th { "Seed" } th { "Wave" } th { "Time" } th { "Killed by" } @if !findings.heroes.is_empty() { th { "Bosses beaten" } } th { "Replay" } }
                    @for (ending, life) in bot.endings.iter().zip(&bot.lives) {
                        tr {
                            td { (ending.seed) }
                            td { (life.len()) }
                            td { (clock(ending.ticks as f64 / TICKS_PER_SECOND as f64)) }
                            td { (ending.killed_by.as_deref().unwrap_or("nothing")) }
                            @if !findings.heroes.is_empty() { td { (ending.bosses_beaten) } }
                            td { code { (ending.replay.as_deref().unwrap_or_default()) } }
                        }
                    }
                }
            }
        }
    }
}
