//! What a pack says of itself. The export fills all of it in.

use crate::{assets::files::BYTE_ORDER_MARK, engine::*};

/// How a pack's id begins. A level's own id is eight hex digits, so the two never meet.
const ID_START: &str = "pack-";
const ID_DIGITS: usize = 16;
const MOST_BYTES: usize = 16 << 10;
const DAMAGED: &str = "its manifest is damaged";

/// What a pack says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The version of the pack format.
    pub format: u64,
    /// The version of the arcade that exported it.
    pub made_with: String,
    /// What saves, replays and links know its level by. Every version of the pack has the same.
    pub id: String,
    /// The level's name, for players.
    pub title: String,
    /// Who made it. It may be empty.
    pub author: String,
    /// Higher for each export: the time of that, in milliseconds since 1970.
    pub version: u64,
    /// The game whose level it is, by the name that `--game` takes.
    pub game: String,
    /// The path of the level's scene.
    pub level: String,
}

/// The one field that every format will have.
#[derive(Deserialize)]
struct Format {
    format: u64,
}

impl Manifest {
    /// The format that is written today.
    pub const FORMAT: u64 = 1;
    /// This version of the arcade.
    pub const ARCADE: &str = env!("CARGO_PKG_VERSION");
    /// The most letters in a title, and in an author's name.
    pub const LONGEST_NAME: usize = 60;

    pub(super) fn decode(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() <= MOST_BYTES, DAMAGED);
        let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        let Format { format } = serde_json::from_slice(bytes).ok().context(DAMAGED)?;
        ensure!(
            format <= Self::FORMAT,
            "it is from a newer version of the game (pack format {format})"
        );
        let manifest: Self = serde_json::from_slice(bytes).ok().context(DAMAGED)?;
        manifest.check()?;
        Ok(manifest)
    }

    /// Refuses one that this arcade cannot play, or whose words are unfit to be shown.
    pub(crate) fn check(&self) -> Result<()> {
        let made_with = numbers_of(&self.made_with).context(DAMAGED)?;
        ensure!(
            Some(made_with) <= numbers_of(Self::ARCADE),
            "it is from a newer version of the game ({}.{}.{})",
            made_with[0],
            made_with[1],
            made_with[2]
        );
        ensure!(self.format > 0 && is_pack_id(&self.id), DAMAGED);
        let has_title = !self.title.is_empty() && !is_pack_id(&self.title);
        ensure!(has_title, "it has no title");

        let most = Self::LONGEST_NAME;
        for name in [&self.title, &self.author, &self.game] {
            ensure!(
                *name == one_line(name, most),
                "its title, author and game must each be one line of at most {most} letters"
            );
        }
        Ok(())
    }

    /// The id of the pack of one project's level. The sum, 128-bit FNV-1a, never changes.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn id_for(project: &str, level: Uuid) -> String {
        let sum = crate::assets::catalog::id_from_path(&format!("{project}/{level}"));
        let (high, low) = sum.as_u64_pair();
        format!("{ID_START}{:016x}", high ^ low)
    }
}

/// The three numbers of a version such as `1.4.0` or `1.4.0-beta`.
fn numbers_of(version: &str) -> Option<[u32; 3]> {
    let mut parts = version.split(['.', '-', '+']);
    let mut next = || parts.next()?.parse().ok();
    Some([next()?, next()?, next()?])
}

/// Whether a save, a replay or a link that has this for its level means a pack's.
pub fn is_pack_id(level: &str) -> bool {
    let Some(digits) = level.strip_prefix(ID_START) else {
        return false;
    };
    let is_digit = |byte: u8| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
    digits.len() == ID_DIGITS && digits.bytes().all(is_digit)
}

/// A stranger's words as one line of at most `most` letters, with nothing that a terminal would obey.
pub fn one_line(words: &str, most: usize) -> String {
    let mut line = String::new();
    for letter in words.trim().chars().take(most) {
        line.push(if letter.is_control() { ' ' } else { letter });
    }
    line.trim().to_owned()
}
