//! Links: a page's address as the arcade reads it, and the one that a player shares.

use super::Launch;
use crate::{
    prelude::*,
    sim::{Day, LinkedReplay, Replay, Setup},
};

const GHOST: &str = "ghost=";

fn parts(link: &str) -> (&str, &str) {
    let (address, fragment) = link.trim().split_once('#').unwrap_or((link.trim(), ""));
    (address.split_once('?').unwrap_or_default().1, fragment)
}

pub fn parameter(link: &str, name: &str) -> Option<String> {
    form_urlencoded::parse(parts(link).0.as_bytes())
        .find(|(own, _)| own == name)
        .map(|(_, value)| value.into())
}

fn whole_number<T: std::str::FromStr>(link: &str, name: &str) -> Result<Option<T>> {
    let parse = |text: String| {
        text.trim().parse().map_err(|_| {
            anyhow!("the address has {name}={text:.40}, which is not a usable whole number")
        })
    };
    parameter(link, name).map(parse).transpose()
}

/// Fills in what the link asks for. A ghost that cannot be read is no reason not to play, so its error is
/// the result.
pub fn follow(link: &str, launch: &mut Launch, library: &Library) -> Result<Option<anyhow::Error>> {
    for (name, text) in [
        ("game", &mut launch.game),
        ("level", &mut launch.level),
        ("hero", &mut launch.hero),
    ] {
        *text = text.take().or(parameter(link, name));
    }
    launch.seed = launch.seed.or(whole_number(link, "seed")?);
    launch.wave = launch.wave.or(whole_number(link, "wave")?);
    launch.beat = launch.beat.or(whole_number(link, "beat")?);
    launch.bot = launch.bot.or(parameter(link, "bot")
        .map(|name| name.parse())
        .transpose()?);
    let day = |text: String| {
        if text.trim().is_empty() {
            Ok(Day::today())
        } else {
            text.parse()
        }
    };
    launch.daily = launch
        .daily
        .or(parameter(link, "daily").map(day).transpose()?);
    let ghost = parts(link)
        .1
        .strip_prefix(GHOST)
        .map(|text| LinkedReplay::decode(text, library))
        .transpose();
    Ok(ghost
        .map(|ghost| launch.ghost = launch.ghost.take().or(ghost))
        .err())
}

/// A link to the page at `site`, which challenges another player to beat this run.
pub fn challenge(site: &str, replay: &Replay, score: u64, library: &Library) -> Result<String> {
    let Setup {
        game,
        seed,
        wave,
        level,
        hero,
        ..
    } = replay.setup();
    let parameters = [
        ("game", Some(game)),
        ("level", level),
        ("seed", Some(seed.to_string())),
        ("wave", (wave > 1).then(|| wave.to_string())),
        ("hero", hero),
        ("beat", Some(score.to_string())),
    ];
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(
            parameters
                .into_iter()
                .filter_map(|(name, value)| Some((name, value?))),
        )
        .finish();
    let ghost = LinkedReplay::encode(replay, library)?.map(|ghost| format!("#{GHOST}{ghost}"));
    Ok(format!(
        "{}?{query}{}",
        site.split(['?', '#']).next().unwrap_or_default().trim(),
        ghost.unwrap_or_default()
    ))
}
