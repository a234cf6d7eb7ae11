//! A page's URL as the arcade reads it, and the one that a player shares.
//!
//! The parameters after `?` name a run and a score to beat. What follows `#ghost=` is the run that set that
//! score, which a browser sends to no server.
//!
//! What players read calls these links. In the code, a link is always a field that leads to a node or a widget.

use super::{Launch, records::Challenge};
use crate::{
    assets::pack::{Manifest, is_pack_id, one_line},
    prelude::*,
    sim::{Conversions, Day, Seat, UrlGhost},
};

const GHOST: &str = "ghost=";
/// The most letters that chat programs take in one message.
const MOST_LETTERS: usize = 2000;
/// The parameter that names a character. URLs that players have shared spell it so.
const CHARACTER: &str = "hero";
/// The parameter with the title of the pack that the level is in, for a player who lacks that.
const PACK: &str = "pack";
/// The parameters that name a run.
const RUN_PARAMETERS: [&str; 12] = [
    "game", "level", PACK, CHARACTER, "seed", "wave", "found", "daily", "beat", "won", "players",
    "versus",
];
/// What a sentence may put straight after a URL, as it is written and as a browser encodes it.
const SENTENCE_ENDS: [&str; 21] = [
    ".",
    ",",
    ";",
    ":",
    "!",
    "?",
    ")",
    "]",
    ">",
    "\"",
    "'",
    "”",
    "。",
    "…",
    "%22",
    "%27",
    "%29",
    "%3E",
    "%E2%80%9D",
    "%E3%80%82",
    "%E2%80%A6",
];

/// A URL that a player can send.
pub struct SharedUrl {
    pub url: String,
    pub has_ghost: bool,
}

/// A URL's query and its fragment.
fn parts(url: &str) -> (&str, &str) {
    let mut url = url.trim();
    while let Some(shorter) = SENTENCE_ENDS.iter().find_map(|end| url.strip_suffix(end)) {
        url = shorter;
    }
    let (address, fragment) = url.split_once('#').unwrap_or((url, ""));
    let (_, query) = address.split_once('?').unwrap_or_default();
    (query, fragment)
}

/// The URL in a text that may be a whole message.
pub fn within(text: &str) -> &str {
    text.split_whitespace()
        .find(|word| word.contains("?game="))
        .unwrap_or(text)
}

pub fn parameter(url: &str, name: &str) -> Option<String> {
    let (query, _) = parts(url);
    form_urlencoded::parse(query.as_bytes())
        .find(|(own, _)| own == name)
        .map(|(_, value)| value.into())
}

fn whole_number<T: std::str::FromStr>(url: &str, name: &str) -> Result<Option<T>> {
    let Some(text) = parameter(url, name) else {
        return Ok(None);
    };
    match text.trim().parse() {
        Ok(number) => Ok(Some(number)),
        Err(_) => bail!("the address has {name}={text:.40}, which is not a usable whole number"),
    }
}

/// A URL that a player has shared outlasts the rewording of the character that it names.
fn character(url: &str, library: &Library) -> Option<String> {
    let name = parameter(url, CHARACTER)?;
    let is_shared = parameter(url, "beat").is_some();
    if is_shared && let Some(id) = Conversions::id_of_old_name(&name, library) {
        return Some(id);
    }
    Some(name)
}

/// The title of the pack that a URL needs, if the player lacks it.
pub fn missing_pack(url: &str, library: &Library) -> Option<String> {
    let id = parameter(url, "level").filter(|level| is_pack_id(level))?;
    if library.shelf.manifest(&id).is_some() {
        return None;
    }
    let title = parameter(url, PACK).unwrap_or(id);
    Some(one_line(&title, Manifest::LONGEST_NAME))
}

/// Whether the URL asks for anything but the launcher.
pub fn names_run(url: &str) -> bool {
    let (_, fragment) = parts(url);
    fragment.starts_with(GHOST)
        || RUN_PARAMETERS
            .iter()
            .any(|name| parameter(url, name).is_some())
}

/// The URL's query with `run` in place of the run that it names. A host's own parameters stay.
pub fn query_for(url: &str, run: &[(&str, String)]) -> String {
    let (query, _) = parts(url);
    let others = form_urlencoded::parse(query.as_bytes())
        .filter(|(name, _)| !RUN_PARAMETERS.contains(&name.as_ref()));
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(run)
        .extend_pairs(others)
        .finish();
    if query.is_empty() {
        query
    } else {
        format!("?{query}")
    }
}

/// Fills in what the URL asks for, wherever `launch` asks for nothing yet. A ghost that cannot be read is
/// no reason not to play, so its error is the result.
pub fn follow(url: &str, launch: &mut Launch, library: &Library) -> Result<Option<anyhow::Error>> {
    launch.game = launch.game.take().or(parameter(url, "game"));
    launch.level = launch.level.take().or(parameter(url, "level"));
    launch.character = launch.character.take().or(character(url, library));
    launch.seed = launch.seed.or(whole_number(url, "seed")?);
    launch.wave = launch.wave.or(whole_number(url, "wave")?);
    launch.beat = launch.beat.or(whole_number(url, "beat")?);
    launch.rival_won_at = launch.rival_won_at.or(whole_number(url, "won")?);

    if let Some(players) = whole_number(url, "players")? {
        let most = Seat::COUNT;
        ensure!(
            (1..=most).contains(&players),
            "the address has players={players}, and a run has from 1 to {most}"
        );
        launch.players.get_or_insert(players);
    }
    if let Some(value) = parameter(url, "versus") {
        launch.versus |= !matches!(value.trim(), "0" | "false");
    }
    if let Some(skill) = parameter(url, "bot") {
        launch.bot.get_or_insert(skill.parse()?);
    }
    if let Some(found) = parameter(url, "found") {
        let names = found.split_terminator(',').map(String::from);
        launch.found.get_or_insert(names.collect());
    }
    if let Some(date) = parameter(url, "daily") {
        let day = if date.trim().is_empty() {
            Day::today()
        } else {
            date.parse()?
        };
        launch.daily.get_or_insert(day);
    }

    let (_, fragment) = parts(url);
    if let Some(text) = fragment.strip_prefix(GHOST) {
        match UrlGhost::decode(text, library) {
            Ok(ghost) => launch.ghost.get_or_insert(ghost),
            Err(error) => return Ok(Some(error)),
        };
    }
    Ok(None)
}

/// A URL to the page at `site`, which challenges another player to beat a run. It fits a chat's message.
pub fn challenge(site: &str, challenge: &Challenge, library: &Library) -> Result<SharedUrl> {
    let site = site.split(['?', '#']).next().unwrap_or_default().trim();
    let setup = challenge.replay.setup();
    let mut run = vec![("game", setup.game)];
    if let Some(level) = setup.level {
        let pack = library.shelf.manifest(&level);
        run.push(("level", level));
        if let Some(pack) = pack {
            run.push((PACK, pack.title.clone()));
        }
    }
    run.push(("seed", setup.seed.to_string()));
    if setup.wave > 1 {
        run.push(("wave", setup.wave.to_string()));
    }
    if setup.players > 1 {
        run.push(("players", setup.players.to_string()));
    }
    if setup.versus {
        run.push(("versus", String::new()));
    }
    if let Some(character) = setup.character {
        run.push((CHARACTER, character));
    }
    if let Some(day) = challenge.day {
        run.push(("daily", day.to_string()));
    }
    if let Some(tick) = challenge.won_at {
        run.push(("won", tick.to_string()));
    }
    run.push(("beat", challenge.score.to_string()));

    let start = format!("{site}{}#{GHOST}", query_for("", &run));
    let room = MOST_LETTERS.saturating_sub(start.len());
    if let Some(ghost) = UrlGhost::encode(&challenge.replay, room, library)? {
        return Ok(SharedUrl {
            url: start + &ghost,
            has_ghost: true,
        });
    }

    // A ghost would have brought its unlocks, without which the same seed deals other cards.
    if let Some(found) = setup.found {
        run.insert(run.len() - 1, ("found", found.join(",")));
    }
    Ok(SharedUrl {
        url: format!("{site}{}", query_for("", &run)),
        has_ghost: false,
    })
}
