//! JSON files that carry their format's `version`, with plain words for each way that one can be bad.

use serde::de::DeserializeOwned;

use crate::{assets::files::BYTE_ORDER_MARK, prelude::*};

/// One kind of file.
pub struct Format {
    pub version: u64,
    pub most_mebibytes: usize,
}

#[derive(Deserialize)]
struct Version {
    version: u64,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u64,
    #[serde(flatten)]
    content: &'a T,
}

/// The JSON itself, without what an editor may have put before it.
pub fn text_of(bytes: &[u8]) -> &[u8] {
    bytes
        .strip_prefix(BYTE_ORDER_MARK)
        .unwrap_or(bytes)
        .trim_ascii_end()
}

impl Format {
    /// The file's version. It fails for one that is too large, damaged or newer than this format.
    pub fn version_of(&self, bytes: &[u8]) -> Result<u64> {
        let most = self.most_mebibytes;
        ensure!(
            bytes.len() <= most << 20,
            "it is larger than the {most} MiB allowed"
        );
        let text = text_of(bytes);
        ensure!(!text.is_empty(), "it is empty");

        let Version { version } = serde_json::from_slice(text)
            .map_err(|error| anyhow!("it is damaged, near line {}", error.line()))?;
        ensure!(
            version <= self.version,
            "it is from a newer version of the game (format {version})"
        );
        Ok(version)
    }

    pub fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        self.version_of(bytes)?;
        serde_json::from_slice(text_of(bytes))
            .map_err(|_| anyhow!("it is damaged: a value in it is of the wrong kind"))
    }

    pub fn encode(&self, content: &impl Serialize) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(&self.versioned(content))?)
    }

    /// For a file that a player may read and edit.
    pub fn encode_indented(&self, content: &impl Serialize) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec_pretty(&self.versioned(content))?)
    }

    fn versioned<'a, T>(&self, content: &'a T) -> Versioned<'a, T> {
        Versioned {
            version: self.version,
            content,
        }
    }
}

/// For `skip_serializing_if`, which keeps usual values out of a file.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
