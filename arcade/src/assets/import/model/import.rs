//! The reading of one model: the files that it links to, the pictures that it holds, what is left
//! of its limits, and its warnings so far.
//!
//! A link may differ from its file's name in letter case, or in how an accent is encoded. Windows
//! and macOS forgive that, so a model that works on the artist's computer is forgiven here too.

use std::path::{Path, PathBuf};

use fyrox::{
    asset::{io::ResourceIo, manager::ResourceManager},
    resource::texture::Texture,
};

use super::{limits::Limits, warnings::Warnings};
use crate::{
    assets::{
        files::extension,
        import::{
            formats, integrity,
            picture::{self, Sampling},
        },
        io::{beside, key},
        polling,
    },
    engine::*,
};

/// One of a model's own pictures, and the texture that will hold it.
struct Undecoded {
    name: String,
    bytes: Vec<u8>,
    sampling: Sampling,
    texture: TextureResource,
}

/// One model's file, while it is being read.
pub struct Import<'a> {
    pub path: &'a Path,
    io: &'a dyn ResourceIo,
    manager: &'a ResourceManager,
    undecoded: Vec<Undecoded>,
    pub limits: Limits,
    pub warnings: Warnings,
}

impl<'a> Import<'a> {
    pub fn new(path: &'a Path, io: &'a dyn ResourceIo, manager: &'a ResourceManager) -> Self {
        Self {
            path,
            io,
            manager,
            undecoded: Vec::new(),
            limits: Limits::default(),
            warnings: Warnings::default(),
        }
    }

    pub async fn read(&mut self, file: &Path) -> Result<Vec<u8>> {
        let bytes = self.io.load_file(file).await;
        let bytes = bytes.map_err(|error| anyhow!("{error}"))?;
        self.limits.bytes.spend(bytes.len())?;
        Ok(bytes)
    }

    /// The file that a link leads to from the model's folder, if there is one.
    pub async fn find(&self, link: &str) -> Result<Option<PathBuf>> {
        let wanted = beside(self.path, link);
        // The folders that the model is in need no looking for.
        let model = PathBuf::from(key(self.path));
        let known = model
            .ancestors()
            .skip(1)
            .find(|folder| wanted.starts_with(folder));
        let known = known.unwrap_or(Path::new(""));

        let mut matches = vec![known.to_path_buf()];
        for name in wanted.strip_prefix(known)? {
            let name = name.to_string_lossy();
            let mut next = Vec::new();
            for folder in &matches {
                next.extend(self.entries_called(&name, folder).await);
            }
            matches = next;
        }
        matches.retain(|file| file != known);
        matches.sort();

        match &matches[..] {
            [] => Ok(self.io.is_file(&wanted).await.then_some(wanted.clone())),
            [file] => Ok(Some(file.clone())),
            _ if matches.contains(&wanted) => Ok(Some(wanted)),
            [first, second, ..] => bail!(
                "it needs {}, which could be {} or {}; rename one of those",
                key(&wanted),
                key(first),
                key(second)
            ),
        }
    }

    async fn entries_called(&self, name: &str, folder: &Path) -> Vec<PathBuf> {
        let Ok(entries) = self.io.read_directory(folder).await else {
            return Vec::new();
        };
        let name = folded(name);
        let mut matches = Vec::new();
        for entry in entries {
            let own_name = entry.file_name().unwrap_or_default().to_string_lossy();
            if folded(&own_name) == name {
                matches.push(key(&entry).into());
            }
        }
        matches
    }

    /// A picture in a file of its own. Models share it, with the settings that it has in the
    /// editor, unless one asks for other sampling than the usual.
    pub async fn linked_picture(
        &mut self,
        file: &Path,
        sampling: Sampling,
    ) -> Result<TextureResource> {
        let name = key(file);
        if sampling == Sampling::default() && integrity::is_picture(&name) {
            let shared = polling::request::<Texture>(self.manager, file).await;
            return shared.map_err(|error| anyhow!("{name}: {error}"));
        }
        let bytes = self.read(file).await?;
        self.own_picture(&name, &bytes, sampling)
    }

    /// A picture that belongs to this model alone. It is empty until `decode_own_pictures`.
    /// `name` is for messages.
    pub fn own_picture(
        &mut self,
        name: &str,
        bytes: &[u8],
        sampling: Sampling,
    ) -> Result<TextureResource> {
        let ending = extension(name);
        let [width, height] = integrity::picture_size(bytes, &ending).map_err(|error| {
            let cause = formats::advice(name, bytes).unwrap_or(error.to_string());
            anyhow!("{name}: {cause}")
        })?;
        self.limits.pixels.spend(width * height)?;
        self.limits.bytes.spend(bytes.len())?;
        let texture = TextureResource::new_embedded(Texture::default());
        self.undecoded.push(Undecoded {
            name: name.into(),
            bytes: bytes.into(),
            sampling,
            texture: texture.clone(),
        });
        Ok(texture)
    }

    /// Decoding is slow, so it waits until the model is known to be within its limits.
    pub(super) fn decode_own_pictures(&mut self) -> Result<()> {
        for own in self.undecoded.drain(..) {
            let decoded = picture::decode(&own.bytes, &extension(&own.name), own.sampling);
            *own.texture.data_ref() = decoded.context(own.name)?;
        }
        Ok(())
    }
}

/// The same text for all the ways of writing a name.
fn folded(name: &str) -> String {
    with_accents_apart(&name.to_lowercase())
}

#[cfg(not(target_arch = "wasm32"))]
fn with_accents_apart(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfd(text).collect()
}

/// The browser has Unicode's tables, so the download need not.
#[cfg(target_arch = "wasm32")]
fn with_accents_apart(text: &str) -> String {
    let text = fyrox::core::js_sys::JsString::from(text);
    text.normalize("NFD").into()
}
