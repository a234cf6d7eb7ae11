//! Room codes, and the one line of text that leads a friend to a room.

use std::{fmt, net::SocketAddr};

use serde::{Deserialize, Serialize};

/// The letters of a code. It leaves out I, L, O and U, which are easily misread.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// The bytes of the longest invitation or relay address.
const LONGEST_TEXT: usize = 500;

/// The secret name of a room: twelve letters and digits, which hold sixty bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoomCode([u8; 12]);

impl RoomCode {
    /// The code that these random bytes give.
    pub fn from_random(bytes: [u8; 12]) -> Self {
        Self(bytes.map(|byte| byte % 32))
    }

    /// Reads a code as someone has typed it, in either case.
    pub fn parse(text: &str) -> Option<Self> {
        let mut code = <[u8; 12]>::try_from(text.as_bytes()).ok()?;
        for letter in &mut code {
            let meant = match letter.to_ascii_uppercase() {
                b'O' => b'0',
                b'I' | b'L' => b'1',
                other => other,
            };
            *letter = ALPHABET.iter().position(|&known| known == meant)? as u8;
        }
        Some(Self(code))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for place in self.0 {
            write!(out, "{}", char::from(ALPHABET[usize::from(place % 32)]))?;
        }
        Ok(())
    }
}

/// Where a room is. As text, it has one of three forms:
///
/// - `ws://host:7777/CODE`, where no site is known;
/// - `http://host:7777/#join=CODE`, where the relay serves the site too;
/// - `https://site/#join=wss://relay/CODE`, where the site is elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// The relay's address, as [`relay_address`] gives it.
    pub relay: String,
    /// The room's code.
    pub code: RoomCode,
    /// The `http://` or `https://` URL of a page that plays the game, with no `#` in it.
    pub site: Option<String>,
}

impl Invitation {
    /// Reads any of the three forms, with or without spaces and quotes around it.
    pub fn parse(text: &str) -> Option<Self> {
        let text = without_wrapping(text);
        if text.len() > LONGEST_TEXT {
            return None;
        }
        // Whoever types a desktop's invitation from its screen may well leave out how it begins.
        let (start, _) = text.split_once('/')?;
        if start.parse::<SocketAddr>().is_ok() {
            let scheme = if text.contains('#') { "http" } else { "ws" };
            return Self::parse(&format!("{scheme}://{text}"));
        }

        let Some((site, fragment)) = text.split_once('#') else {
            return Self::from_relay_url(text, None);
        };
        let own_relay = relay_at_site(site)?;
        let target = fragment
            .split('&')
            .find_map(|part| part.strip_prefix("join="))?;
        let target = percent_encoding::percent_decode_str(target)
            .decode_utf8()
            .ok()?;
        let site = Some(site.to_owned());
        match RoomCode::parse(&target) {
            Some(code) => Some(Self {
                relay: own_relay,
                code,
                site,
            }),
            None => Self::from_relay_url(&target, site),
        }
    }

    fn from_relay_url(url: &str, site: Option<String>) -> Option<Self> {
        let (relay, code) = url.trim_end_matches('/').rsplit_once('/')?;
        Some(Self {
            relay: relay_address(relay)?,
            code: RoomCode::parse(code)?,
            site,
        })
    }

    /// The relay's host and port, to show a player where joining leads.
    pub fn destination(&self) -> &str {
        scheme_and_host(&self.relay).map_or("", |(_, host)| host)
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { relay, code, site } = self;
        match site {
            None => write!(out, "{relay}/{code}"),
            Some(site) if relay_at_site(site).as_ref() == Some(relay) => {
                write!(out, "{site}#join={code}")
            }
            Some(site) => write!(out, "{site}#join={relay}/{code}"),
        }
    }
}

/// A relay's `ws://` or `wss://` URL in its usual form, with no slash at its end.
/// It is none if the text is no such URL.
pub fn relay_address(text: &str) -> Option<String> {
    let text = without_wrapping(text).trim_end_matches('/');
    let (scheme, host) = scheme_and_host(text)?;
    let path = &text[scheme.len() + "://".len() + host.len()..];
    let scheme = scheme.to_ascii_lowercase();
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
    let is_valid = matches!(scheme.as_str(), "ws" | "wss")
        && path.bytes().all(is_plain)
        && text.len() <= LONGEST_TEXT;
    is_valid.then(|| format!("{scheme}://{host}{path}"))
}

/// The address of a relay that has the same host and port as a site.
fn relay_at_site(site: &str) -> Option<String> {
    let (scheme, host) = scheme_and_host(site)?;
    match scheme.to_ascii_lowercase().as_str() {
        "http" => Some(format!("ws://{host}")),
        "https" => Some(format!("wss://{host}")),
        _ => None,
    }
}

/// A URL's scheme, and its host with its port. A host with a user's name before it is refused, since
/// that would hide where the URL leads.
fn scheme_and_host(url: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = url.split_once("://")?;
    let host = rest.split(['/', '?']).next()?;
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._:[]".contains(&byte);
    let is_valid = !host.is_empty() && host.bytes().all(is_plain);
    is_valid.then_some((scheme, host))
}

/// The text without what copying it from a chat or a terminal leaves around it.
fn without_wrapping(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || "\"'`<>“”‘’.,".contains(letter))
}
