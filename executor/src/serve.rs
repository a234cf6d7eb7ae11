//! `serve`: shows an exported site to this machine alone, since a browser runs none from a folder.
//!
//! A designer exports again and again, and must always see the latest. So nothing here may be kept by the browser.

use std::{fs::File, io::Write, path::Path};

use anyhow::{Result, anyhow, ensure};
use arcade::net::content_type;
use tiny_http::{Header, Response, ResponseBox, Server};

/// Served in place of the site's own service worker, which would keep an export for playing offline. Another server on
/// this port may have left one of those in the browser, and only a new worker can remove it.
const LEAVING_WORKER: &str = r#"
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(leave()));

async function leave() {
  const pagesOfOldWorker = await clients.matchAll({ type: "window" });
  await caches.delete(registration.scope);
  await registration.unregister();
  for (const page of pagesOfOldWorker) {
    page.navigate(page.url.split('#')[0]);
  }
}
"#;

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
        let response = answer(site, request.url());
        // A visitor who leaves in mid-download is no reason to stop.
        let _ = request.respond(response);
    }
    Ok(())
}

fn answer(site: &Path, url: &str) -> ResponseBox {
    // The site is one flat folder, so only a path's last part matters.
    let path = url.split('?').next().unwrap_or_default();
    let name = match Path::new(path).file_name() {
        Some(name) => name.to_string_lossy().into_owned(),
        None => "index.html".into(),
    };

    let mut response = if name == "service-worker.js" {
        Response::from_data(LEAVING_WORKER).boxed()
    } else if let Ok(file) = File::open(site.join(&name)) {
        Response::from_file(file).boxed()
    } else {
        return Response::empty(404).boxed();
    };
    for (field, value) in [
        ("Content-Type", content_type(&name)),
        ("Cache-Control", "no-cache"),
    ] {
        if let Ok(header) = Header::from_bytes(field, value) {
            response.add_header(header);
        }
    }
    response
}
