//! The files of the web game, which a hosting desktop serves from memory. No request reaches a disk.

use std::{collections::BTreeMap, io::Write, sync::Arc};

use flate2::{Compression, write::GzEncoder};

/// Every other file has its content's hash in its name, so a browser may keep it.
const FILES_THAT_CHANGE: [&str; 2] = ["index.html", "service-worker.js"];

struct File {
    plain: Arc<[u8]>,
    /// None if packing saves little.
    gzipped: Option<Arc<[u8]>>,
}

/// A flat folder of files, ready to send.
pub struct Site(BTreeMap<String, File>);

impl Site {
    /// Packs the files, which takes about a second.
    pub fn new(files: BTreeMap<String, Vec<u8>>) -> Self {
        let mut site = BTreeMap::new();
        for (name, bytes) in files {
            let gzipped = gzip(&bytes).filter(|packed| packed.len() < bytes.len() / 10 * 9);
            site.insert(
                name,
                File {
                    plain: bytes.into(),
                    gzipped: gzipped.map(Arc::from),
                },
            );
        }
        Self(site)
    }

    /// The headers and the bytes of the file at a URL's path.
    pub fn file(&self, path: &str, takes_gzip: bool) -> Option<(String, Arc<[u8]>)> {
        let name = match path.split('?').next()?.strip_prefix('/')? {
            "" => "index.html",
            name => name,
        };
        let file = self.0.get(name)?;
        let keeping = if FILES_THAT_CHANGE.contains(&name) {
            "no-cache"
        } else {
            "max-age=31536000, immutable"
        };
        let mut headers = format!(
            "Content-Type: {}\r\nCache-Control: {keeping}\r\nVary: Accept-Encoding\r\n",
            content_type(name)
        );
        let gzipped = file.gzipped.as_ref().filter(|_| takes_gzip);
        if gzipped.is_some() {
            headers += "Content-Encoding: gzip\r\n";
        }
        Some((headers, gzipped.unwrap_or(&file.plain).clone()))
    }
}

fn gzip(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(4));
    encoder.write_all(bytes).ok()?;
    encoder.finish().ok()
}

/// The media type of one of a site's files.
pub fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}
