//! Makes a site of the web runtime and the data.
//!
//! The site is one flat folder. All but its two entry points, `index.html` and `service-worker.js`, are named by their
//! content, so a browser never mixes the files of two exports. The page learns those names from a `<meta>` tag, and the
//! service worker from a value that is written into its source.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use arcade::{Cover, Library};
use base64::{Engine, prelude::BASE64_STANDARD};
use lzma_rust2::{LzipOptions, LzipWriter};
use maud::html;
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use zip::CompressionMethod;

use super::{Files, archive, folder::fingerprint, licences, read};

const RUNTIME: &str = "web-runtime";
const PAGE: &str = "index.html";
const WORKER: &str = "service-worker.js";
/// What the worker's source has in place of this export's description.
const WORKER_BLANK: &str = r#"{ page: "", pageNames: [], files: {} }"#;
/// A browser offers to install a site only if its icon is this many pixels wide.
const LEAST_INSTALLABLE_ICON: u32 = 144;

/// What `site/export.js` reads from the page.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Downloads {
    program: String,
    /// The data that every game needs, with the `.meta` of every file.
    data: String,
    /// The rest of each game's folder, by the game's name.
    parts: BTreeMap<&'static str, Part>,
    /// The cards' pictures: each file's name, by its path in the data.
    pictures: BTreeMap<String, String>,
    /// In bytes, by name. Many hosts compress a file, and do not say how large it is.
    sizes: BTreeMap<String, usize>,
    save_place: String,
    /// Whether there is one game, which starts at once.
    is_alone: bool,
}

/// One game's own data, which a link to another game does not wait for.
#[derive(Serialize)]
struct Part {
    /// Its path in the data, with a slash at the end.
    folder: String,
    file: String,
}

impl Downloads {
    /// The names of the program and of the data's files.
    fn packed_files(&self) -> Vec<&str> {
        let mut names = vec![self.program.as_str(), &self.data];
        names.extend(self.parts.values().map(|part| part.file.as_str()));
        names
    }
}

/// The site's files, as they are gathered.
#[derive(Default)]
struct Site {
    files: Files,
}

impl Site {
    /// Adds a file with its fingerprint in its name, and gives that name.
    fn add(&mut self, name: &str, bytes: Vec<u8>) -> String {
        let name = stamped(name, &fingerprint(&bytes));
        self.files.insert(name.clone(), bytes);
        name
    }
}

/// The page's scripts and styles. They name each other, so they share one fingerprint.
struct Scripts {
    texts: BTreeMap<String, String>,
    fingerprint: String,
}

impl Scripts {
    fn read(runtime: &Path) -> Result<Self> {
        let mut texts = BTreeMap::new();
        for file in runtime.read_dir()? {
            let name = file?.file_name().to_string_lossy().into_owned();
            let is_script = name.ends_with(".js") || name.ends_with(".css");
            if is_script && !name.starts_with('.') && name != WORKER {
                let text = read_text(&runtime.join(&name))?;
                texts.insert(name, text);
            }
        }
        let all: String = texts.values().map(String::as_str).collect();
        Ok(Self {
            texts,
            fingerprint: fingerprint(all.as_bytes()),
        })
    }

    fn name(&self, plain_name: &str) -> String {
        stamped(plain_name, &self.fingerprint)
    }

    /// Puts each script's exported name in place of its plain one.
    fn with_exported_names(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for name in self.texts.keys() {
            text = text.replace(&format!("./{name}\""), &format!("./{}\"", self.name(name)));
        }
        text
    }
}

/// Every file of the site. `is_alone` says that it has one game or one level.
pub fn files(library: &Library, is_alone: bool) -> Result<Files> {
    let runtime = find_runtime()?;
    let cover = library.cover();
    let mut site = Site::default();
    let downloads = add_downloads(&mut site, library, &runtime, is_alone)?;

    let scripts = Scripts::read(&runtime)?;
    for (name, text) in &scripts.texts {
        site.files
            .insert(scripts.name(name), scripts.with_exported_names(text).into());
    }

    let icon = site.add("icon.png", cover.icon.clone());
    let manifest = manifest(&cover, &icon)?.to_string();
    let manifest = site.add("manifest.webmanifest", manifest.into());
    let head = html! {
        title { (cover.title) }
        link rel="icon" href=(icon);
        link rel="apple-touch-icon" href=(icon);
        link rel="manifest" href=(manifest);
        meta name="downloads" content=(serde_json::to_string(&downloads)?);
    };
    let page = scripts
        .with_exported_names(&read_text(&runtime.join(PAGE))?)
        .replace("<!-- head -->", &head.0)
        .replace("<!-- cover -->", &cards(&cover));

    let worker = worker(&runtime, &site, &page, &downloads, &scripts)?;
    site.files.insert(PAGE.into(), page.into());
    site.files.insert(WORKER.into(), worker.into());
    site.files.extend(licences(&runtime));
    Ok(site.files)
}

/// The folder with the compiled wasm and the page. It is beside the program in the kit, and one folder up
/// in a checkout.
pub fn find_runtime() -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    for folder in program.ancestors().skip(1).take(2) {
        let runtime = folder.join(RUNTIME);
        if runtime.is_dir() {
            return Ok(runtime);
        }
    }
    anyhow::bail!(
        "there is no web-runtime folder beside this program; use the designer's kit, \
        or in a checkout run `cargo xtask web --no-serve` once"
    )
}

fn read_text(file: &Path) -> Result<String> {
    String::from_utf8(read(file)?).with_context(|| format!("{} is not UTF-8 text", file.display()))
}

/// Puts a fingerprint before a name's extension, as in `main.0123456789ab.js`.
fn stamped(name: &str, fingerprint: &str) -> String {
    name.replacen('.', &format!(".{fingerprint}."), 1)
}

/// Adds the files that the page fetches behind its progress bar.
fn add_downloads(
    site: &mut Site,
    library: &Library,
    runtime: &Path,
    is_alone: bool,
) -> Result<Downloads> {
    let cards = library.cover().cards;
    let mut pictures = BTreeMap::new();
    let mut data = Vec::new();
    for (path, bytes) in library.used_files() {
        // The page shows the cards' pictures while it waits, and then hands them to the game.
        if cards
            .iter()
            .any(|card| card.picture.as_deref() == Some(path))
        {
            pictures.insert(path.into(), site.add("picture.img", bytes.into()));
        } else {
            data.push((path, bytes));
        }
    }

    let mut parts = BTreeMap::new();
    if !is_alone {
        for (game, folder) in library.game_folders() {
            let folder = format!("{folder}/");
            let own = take_part(&mut data, &folder);
            if !own.is_empty() {
                let file = site.add("data.bin", packed(own)?);
                parts.insert(game, Part { folder, file });
            }
        }
    }

    let program = site.add("arcade.wasm", read(&runtime.join("arcade_bg.wasm"))?);
    let data = site.add("data.bin", packed(data)?);
    let mut sizes = BTreeMap::new();
    for (name, bytes) in &site.files {
        sizes.insert(name.clone(), bytes.len());
    }
    Ok(Downloads {
        program,
        data,
        parts,
        pictures,
        sizes,
        save_place: library.save_place()?,
        is_alone,
    })
}

/// Takes out the files in this folder that have a `.meta`. That stays behind, and tells the game of its file.
fn take_part<'a>(data: &mut Vec<(&'a str, &'a [u8])>, folder: &str) -> Vec<(&'a str, &'a [u8])> {
    let paths = data.iter().map(|(path, _)| *path);
    let with_meta: BTreeSet<_> = paths
        .filter_map(|path| path.strip_suffix(".meta"))
        .collect();
    data.extract_if(.., |(path, _)| {
        path.starts_with(folder) && with_meta.contains(path)
    })
    .collect()
}

/// A zip that is compressed as a whole, with lzip. That finds what one scene repeats of another, which zlib is too
/// short-sighted to do, and comes out a third smaller.
///
/// It is not gzip: itch.io tells the browser to unpack any file that starts as gzip does, and other hosts do not.
fn packed(data: Vec<(&str, &[u8])>) -> Result<Vec<u8>> {
    let mut options = LzipOptions::with_preset(6);
    // Scenes repeat long stretches, so the search goes on up to the longest match that the format has.
    options.lzma_options.nice_len = 273;
    let mut packer = LzipWriter::new(Vec::new(), options);
    packer.write_all(&archive::of_data(data, CompressionMethod::Stored)?)?;
    Ok(packer.finish()?)
}

/// The service worker's source, with the list of the files that it keeps for playing offline.
fn worker(
    runtime: &Path,
    site: &Site,
    page: &str,
    downloads: &Downloads,
    scripts: &Scripts,
) -> Result<String> {
    let packed_files = downloads.packed_files();
    let mut files = BTreeMap::new();
    for (name, bytes) in &site.files {
        // A host may rewrite a script's line ends or squeeze a picture, so only the others must match byte for byte.
        let mut integrity = String::new();
        if packed_files.contains(&name.as_str()) {
            integrity = format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)));
        }
        files.insert(name, integrity);
    }
    let main_script = scripts.name("main.js");
    let mut page_names = packed_files;
    page_names.push(&main_script);
    let description = json!({
        "page": stamped(PAGE, &fingerprint(page.as_bytes())),
        "pageNames": page_names,
        "files": files,
    });

    let source = read_text(&runtime.join(WORKER))?;
    ensure!(
        source.contains(WORKER_BLANK),
        "{} is from another version of the program; use the one that came with it, \
        or in a checkout run `cargo xtask web --no-serve`",
        runtime.display()
    );
    Ok(source.replace(WORKER_BLANK, &description.to_string()))
}

/// The width in a PNG file's header. `None` for any other kind of file.
fn png_width(file: &[u8]) -> Option<u32> {
    if !file.starts_with(b"\x89PNG") {
        return None;
    }
    let width = file.get(16..20)?.try_into().ok()?;
    Some(u32::from_be_bytes(width))
}

/// What a browser needs to install the site as an app.
fn manifest(cover: &Cover, icon: &str) -> Result<Value> {
    let side = png_width(&cover.icon).unwrap_or(0);
    if side < LEAST_INSTALLABLE_ICON {
        writeln!(
            std::io::stderr(),
            "warning: icon.png: browsers will not offer to install the site; use a square PNG of {LEAST_INSTALLABLE_ICON} pixels or more"
        )?;
    }
    Ok(json!({
        "name": cover.title,
        "start_url": ".",
        "display": "standalone",
        "background_color": "#070a1a",
        "theme_color": "#070a1a",
        "icons": [{ "src": icon, "type": "image/png", "sizes": format!("{side}x{side}") }],
    }))
}

/// The title and the games' cards, which the page shows while it loads.
fn cards(cover: &Cover) -> String {
    let (start, last_word) = cover.title.rsplit_once(' ').unwrap_or((&cover.title, ""));
    let markup = html! {
        h1 { (start) " " span { (last_word) } }
        ul #cards {
            @for card in &cover.cards {
                @let [red, green, blue] = card.accent;
                li {
                    img alt="" data-picture=[&card.picture];
                    h2 style={ "color: rgb(" (red) "," (green) "," (blue) ")" } { (card.title) }
                    p { (card.blurb) }
                }
            }
        }
    };
    markup.0
}
