//! The report, as one page that needs no other file.

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    chart::{self, Line},
    study::{BotFindings, Findings},
    tables,
};

/// In the order of `Skill::ALL`.
const COLORS: [[u8; 3]; 4] = [
    [255, 122, 122],
    [255, 205, 92],
    [92, 225, 255],
    [140, 240, 150],
];
const STYLE: &str = "
body { background: #0a1026; color: #e4ecff; font: 16px/1.5 system-ui, sans-serif; margin: 2rem auto; max-width: 1040px; padding: 0 1rem }
figure { background: #111a3a; border: 1px solid #26325c; border-radius: 12px; display: inline-block; margin: 0 1rem 1rem 0; padding: .75rem }
figcaption { font-weight: 600 } svg { height: auto; max-width: 100% } code { color: #ffcd5c }
table { border-collapse: collapse; margin-bottom: 1.5rem } td, th { border-bottom: 1px solid #26325c; padding: .3rem 1.5rem .3rem 0; text-align: left }";

/// Every version's reports have this in their table.
pub fn is_report(page: &str) -> bool {
    page.contains("<th>Bot</th><th>Median wave</th>")
}

fn bot_chart(
    title: &str,
    reports: &[(&Findings, bool)],
    values: fn(&BotFindings) -> Vec<f32>,
) -> Result<Markup> {
    let lines = reports.iter().flat_map(|&(findings, is_earlier)| {
        findings
            .bots
            .iter()
            .zip(COLORS)
            .map(move |(bot, color)| Line {
                values: values(bot),
                color,
                is_earlier,
            })
    });
    figure(title, &lines.collect::<Vec<_>>(), (1000, 280))
}

fn figure(title: &str, lines: &[Line], size: (u32, u32)) -> Result<Markup> {
    Ok(html! { figure { figcaption { (title) } (PreEscaped(chart::render(lines, size)?)) } })
}

fn summary(findings: &Findings, is_earlier: bool) -> Markup {
    html! {
        p {
            @if is_earlier { "Dashed lines, the earlier report: " } @else { "Solid lines, this report: " }
            (findings.runs) " seeds for each bot"
            @if let Some(level) = &findings.level { ", on " code { (level) } }
            @for set in &findings.sets { ", " code { (set) } }
            "."
        }
        table {
            tr { th { "Bot" } th { "Median wave" } th { "Worst" } th { "Best" } th { "Median time" } }
            @for (bot, [red, green, blue]) in findings.bots.iter().zip(COLORS) {
                @let ([least, median, most], seconds) = (bot.last_wave_spread(), bot.seconds_spread()[1]);
                tr {
                    th style={ "color: rgb(" (red) "," (green) "," (blue) ")" } { (bot.name) }
                    td { (median) } td { (least) } td { (most) } td { (tables::clock(seconds)) }
                }
            }
        }
    }
}

pub fn render(findings: &Findings, earlier: Option<&Findings>) -> Result<String> {
    let reports: Vec<_> = [(findings, false)]
        .into_iter()
        .chain(earlier.map(|earlier| (earlier, true)))
        .collect();
    let curve = |name: &str| {
        let lines = reports.iter().flat_map(|&(findings, is_earlier)| {
            let series = findings
                .difficulty
                .iter()
                .filter(move |series| series.name == name);
            series.map(move |series| Line {
                values: series.values.clone(),
                color: [150, 170, 255],
                is_earlier,
            })
        });
        figure(name, &lines.collect::<Vec<_>>(), (476, 220))
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head { meta charset="utf-8"; meta name="viewport" content="width=device-width"; title { "Balance of " (findings.game) } style { (PreEscaped(STYLE)) } }
            body {
                h1 { "Balance of " (findings.game) }
                p { "All runs are bot-played. Each starts at wave 1 and lasts one round." }
                @for (findings, is_earlier) in &reports { (summary(findings, *is_earlier)) }
                (bot_chart("Survival: runs that reach each wave, in percent", &reports, BotFindings::survival)?)
                (bot_chart("Time in each wave that was survived, in seconds", &reports, BotFindings::seconds)?)
                (bot_chart("Damage taken in each wave that was survived", &reports, BotFindings::damage)?)
                @if !findings.heroes.is_empty() { (tables::heroes(findings)) }
                @if !findings.weapons.is_empty() { (tables::weapons(findings)) }
                (tables::deaths(findings))
                h2 { "Difficulty curves" }
                @for series in &findings.difficulty { (curve(&series.name)?) }
            }
        }
    };
    Ok(page.into_string())
}
