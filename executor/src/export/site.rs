//! Makes a site of the web runtime and the data. All but its entry points are named by their content.

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use arcade::{Cover, Library};
use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::GzEncoder};
use maud::html;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use zip::CompressionMethod;

use super::{Files, folder::fingerprint, licences, read, zip};

const RUNTIME: &str = "web-runtime";
/// In pixels.
const LEAST_INSTALLABLE_ICON: u32 = 144;

#[derive(Default)]
struct Site(Files);

impl Site {
    /// Gives the name that the file gets.
    fn add(&mut self, name: &str, bytes: Vec<u8>) -> String {
        let name = stamped(name, &fingerprint(&bytes));
        self.0.insert(name.clone(), bytes);
        name
    }
}

fn stamped(name: &str, fingerprint: &str) -> String {
    name.replacen('.', &format!(".{fingerprint}."), 1)
}

/// It is beside the program in the kit, and one folder up in a checkout.
fn runtime() -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    program.ancestors().skip(1).take(2).map(|folder| folder.join(RUNTIME)).find(|folder| folder.is_dir()).context(
        "there is no web-runtime folder beside this program; use the designer's kit, or in a checkout run `cargo xtask web --no-serve` once",
    )
}

pub fn files(library: &Library) -> Result<Files> {
    let (runtime, cover, mut site) = (runtime()?, library.cover(), Site::default());
    let text = |name: &str| Ok::<_, anyhow::Error>(String::from_utf8(read(&runtime.join(name))?)?);

    // The scripts name each other, so they share one fingerprint.
    let mut names: Vec<_> = runtime
        .read_dir()?
        .flatten()
        .filter_map(|file| file.file_name().into_string().ok())
        .collect();
    names.retain(|name| {
        (name.ends_with(".js") || name.ends_with(".css"))
            && !name.starts_with('.')
            && name != "service-worker.js"
    });
    names.sort();
    let scripts = names
        .iter()
        .map(|name| text(name))
        .collect::<Result<Vec<_>>>()?;
    let shared = fingerprint(scripts.concat().as_bytes());
    let relinked = |text: String| {
        names.iter().fold(text, |text, name| {
            text.replace(
                &format!("./{name}\""),
                &format!("./{}\"", stamped(name, &shared)),
            )
        })
    };
    site.0.extend(
        names
            .iter()
            .zip(scripts)
            .map(|(name, script)| (stamped(name, &shared), relinked(script).into())),
    );

    // The page shows the cards' pictures while it waits, and then hands them to the game.
    let is_shown = |path: &str| {
        cover
            .cards
            .iter()
            .any(|card| card.picture.as_deref() == Some(path))
    };
    let (pictures, data): (Vec<_>, Vec<_>) = library
        .used_files()
        .into_iter()
        .partition(|(path, _)| is_shown(path));
    let pictures = pictures
        .into_iter()
        .map(|(path, bytes)| (path, site.add("picture.img", bytes.into())));
    let pictures = Value::from_iter(pictures);
    let (program, data) = (
        site.add("arcade.wasm", read(&runtime.join("arcade_bg.wasm"))?),
        site.add("data.bin", packed(data)?),
    );
    let counted = site.0.iter().filter(|(name, _)| !name.contains(&shared));
    // Many hosts compress a file, and do not say how large it is.
    let downloads = json!({
        "program": program, "data": data, "pictures": pictures,
        "bytes": counted.map(|(_, bytes)| bytes.len()).sum::<usize>(),
    });

    let icon = site.add("icon.png", cover.icon.clone());
    let manifest = site.add(
        "manifest.webmanifest",
        manifest(&cover, &icon)?.to_string().into(),
    );
    let head = html! {
        title { (cover.title) }
        link rel="icon" href=(icon);
        link rel="apple-touch-icon" href=(icon);
        link rel="manifest" href=(manifest);
        meta name="downloads" content=(downloads);
    };
    let page = relinked(text("index.html")?)
        .replace("<!-- head -->", &head.0)
        .replace("<!-- cover -->", &cards(&cover));

    let integrity = |bytes| format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)));
    let all = json!({ "page": page, "files": Value::from_iter(site.0.iter().map(|(name, bytes)| (name, integrity(bytes)))) });
    let worker = text("service-worker.js")?.replace("{ page: \"\", files: {} }", &all.to_string());
    site.0.extend([
        ("index.html".into(), page.into()),
        ("service-worker.js".into(), worker.into()),
    ]);
    site.0.extend(licences(&runtime));
    Ok(site.0)
}

/// A zip that is compressed as a whole, which is a fifth smaller than one that is so file by file.
fn packed(data: Vec<(&str, &[u8])>) -> Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&zip(data, CompressionMethod::Stored)?)?;
    Ok(packer.finish()?)
}

fn manifest(cover: &Cover, icon: &str) -> Result<Value> {
    // A PNG file gives its width here.
    let side = cover
        .icon
        .get(16..20)
        .and_then(|bytes| bytes.try_into().ok())
        .map_or(0, u32::from_be_bytes);
    if side < LEAST_INSTALLABLE_ICON || !cover.icon.starts_with(b"\x89PNG") {
        writeln!(
            std::io::stderr(),
            "warning: icon.png: browsers will not offer to install the site; use a square PNG of {LEAST_INSTALLABLE_ICON} pixels or more"
        )?;
    }
    Ok(json!({
        "name": cover.title, "start_url": ".", "display": "standalone",
        "background_color": "#070a1a", "theme_color": "#070a1a",
        "icons": [{ "src": icon, "type": "image/png", "sizes": format!("{side}x{side}") }],
    }))
}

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
