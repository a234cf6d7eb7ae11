//! `serve`: shows an exported site to this machine alone, since a browser runs none from a folder.

use std::{fs::File, io::Write, path::Path};

use anyhow::{Result, anyhow, ensure};
use tiny_http::{Header, Response, Server};

pub fn forever(site: &Path) -> Result<()> {
    ensure!(
        site.join("index.html").is_file(),
        "{} has no index.html; export a site there first",
        site.display()
    );
    let server = Server::http("127.0.0.1:8000")
        .or_else(|_| Server::http("127.0.0.1:0"))
        .map_err(|error| anyhow!(error))?;
    writeln!(
        std::io::stdout(),
        "Play at http://{}/ (Ctrl+C stops the server)",
        server.server_addr()
    )?;
    for request in server.incoming_requests() {
        // The site is one flat folder, so only a path's last part matters.
        let path = request.url().split('?').next().unwrap_or_default();
        let name = Path::new(path)
            .file_name()
            .map_or("index.html".into(), |name| {
                name.to_string_lossy().into_owned()
            });
        let content_type = match name.rsplit('.').next() {
            Some("html") => "text/html",
            Some("js") => "text/javascript",
            Some("css") => "text/css",
            Some("wasm") => "application/wasm",
            _ => "application/octet-stream",
        };
        // A visitor who leaves in mid-download is no reason to stop.
        let _ = match (
            File::open(site.join(&name)),
            Header::from_bytes("Content-Type", content_type),
        ) {
            // With no service worker, each visit shows the latest export.
            (Ok(file), Ok(header)) if name != "service-worker.js" => {
                request.respond(Response::from_file(file).with_header(header))
            }
            _ => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}
