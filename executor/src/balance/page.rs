//! Lays the report out as one HTML page that needs no other file.
//!
//! With an earlier report to compare, that gets its own summary, and dashed lines in every chart.

use anyhow::Result;
use arcade::Skill;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    chart::{self, Line},
    study::{BotFindings, Findings},
    tables,
};

const CURVE_COLOR: [u8; 3] = [150, 170, 255];
/// The charts' widths and heights, in pixels.
const BOT_CHART_SIZE: (u32, u32) = (1000, 280);
const CURVE_CHART_SIZE: (u32, u32) = (476, 220);
const STYLE: &str = "
body { background: #0a1026; color: #e4ecff; font: 16px/1.5 system-ui, sans-serif; margin: 2rem auto; max-width: 1040px; padding: 0 1rem }
figure { background: #111a3a; border: 1px solid #26325c; border-radius: 12px; display: inline-block; margin: 0 1rem 1rem 0; padding: .75rem }
figcaption { font-weight: 600 } svg { height: auto; max-width: 100% } code { color: #ffcd5c }
table { border-collapse: collapse; margin-bottom: 1.5rem } td, th { border-bottom: 1px solid #26325c; padding: .3rem 1.5rem .3rem 0; text-align: left }";

/// Whether a page is one of ours. Every release's reports have these headings in their summary.
pub fn is_report(page: &str) -> bool {
    page.contains("<th>Bot</th><th>Median wave</th>")
}

/// A bot has the same colour in every report.
fn color_of(bot: &BotFindings) -> [u8; 3] {
    match bot.name.parse() {
        Ok(Skill::Idle) => [255, 122, 122],
        Ok(Skill::Novice) => [255, 205, 92],
        Ok(Skill::Expert) => [92, 225, 255],
        Ok(Skill::Regular) => [140, 240, 150],
        // Two different bots, in versus.
        Err(_) => [220, 160, 255],
    }
}

/// One of the reports that the page shows.
struct Report<'a> {
    findings: &'a Findings,
    is_earlier: bool,
}

pub fn render(findings: &Findings, earlier: Option<&Findings>) -> Result<String> {
    let mut reports = vec![Report {
        findings,
        is_earlier: false,
    }];
    if let Some(findings) = earlier {
        reports.push(Report {
            findings,
            is_earlier: true,
        });
    }

    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { "Balance of " (findings.game) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { "Balance of " (findings.game) }
                @if findings.versus {
                    p { "All runs are bot-played. Each is a whole match of versus." }
                } @else {
                    p { "All runs are bot-played. Each starts at wave 1 and lasts one round." }
                }
                @for report in &reports {
                    (summary(report))
                }
                @if findings.versus {
                    (tables::seats(findings))
                } @else {
                    (bot_charts(&reports)?)
                }

                @if !findings.heroes.is_empty() {
                    (tables::heroes(findings))
                }
                @if !findings.weapons.is_empty() {
                    (tables::weapons(findings))
                }
                (tables::triggers(findings))
                @if !findings.versus {
                    (tables::deaths(findings))

                    h2 { "Difficulty curves" }
                    @for series in &findings.difficulty {
                        (curve_chart(&series.name, &reports)?)
                    }
                }
            }
        }
    };
    Ok(page.into_string())
}

fn summary(report: &Report) -> Markup {
    let findings = report.findings;
    let legend = if report.is_earlier {
        "Dashed lines, the earlier report: "
    } else {
        "Solid lines, this report: "
    };

    html! {
        p {
            (legend) (findings.runs) " seeds for each bot"
            @if let Some(players) = findings.players.filter(|players| *players > 1) {
                ", in " (players) " seats"
            }
            @if let Some(level) = &findings.level {
                ", on " code { (level) }
            }
            @for set in &findings.sets {
                ", " code { (set) }
            }
            "."
        }
        table {
            (tables::headings(&["Bot", "Median wave", "Worst", "Best", "Median time", "Wins"]))
            @for bot in &findings.bots {
                (summary_row(bot))
            }
        }
    }
}

fn summary_row(bot: &BotFindings) -> Markup {
    let [red, green, blue] = color_of(bot);
    let waves = bot.last_wave_spread();
    html! {
        tr {
            th style=(format!("color: rgb({red},{green},{blue})")) { (bot.name) }
            td { (waves.median) }
            td { (waves.least) }
            td { (waves.most) }
            td { (tables::clock(bot.seconds_spread().median)) }
            td { (bot.wins()) }
        }
    }
}

fn bot_charts(reports: &[Report]) -> Result<Markup> {
    let survival = "Survival: runs that reach each wave, in percent";
    let time = "Time in each wave that was survived, in seconds";
    let damage = "Damage taken in each wave that was survived";
    Ok(html! {
        (bot_chart(survival, reports, BotFindings::survival)?)
        (bot_chart(time, reports, BotFindings::seconds)?)
        (bot_chart(damage, reports, BotFindings::damage)?)
    })
}

/// A chart with a line for each bot.
fn bot_chart(
    title: &str,
    reports: &[Report],
    values: fn(&BotFindings) -> Vec<f32>,
) -> Result<Markup> {
    let mut lines = Vec::new();
    for report in reports {
        for bot in &report.findings.bots {
            lines.push(Line {
                values: values(bot),
                color: color_of(bot),
                is_earlier: report.is_earlier,
            });
        }
    }
    figure(title, &lines, BOT_CHART_SIZE)
}

/// A chart of the game's difficulty curve of this name.
fn curve_chart(name: &str, reports: &[Report]) -> Result<Markup> {
    let mut lines = Vec::new();
    for report in reports {
        for series in &report.findings.difficulty {
            if series.name == name {
                lines.push(Line {
                    values: series.values.clone(),
                    color: CURVE_COLOR,
                    is_earlier: report.is_earlier,
                });
            }
        }
    }
    figure(name, &lines, CURVE_CHART_SIZE)
}

fn figure(title: &str, lines: &[Line], size: (u32, u32)) -> Result<Markup> {
    let svg = chart::render(lines, size)?;
    Ok(html! {
        figure {
            figcaption { (title) }
            (PreEscaped(svg))
        }
    })
}
