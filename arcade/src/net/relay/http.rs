//! The one request of a connection, which asks either for a WebSocket or for a file of the site.

use std::sync::{Arc, OnceLock};

use tungstenite::handshake::derive_accept_key;

use super::site::Site;
use crate::net::limits;

const MOST_HEADERS: usize = 64;
/// Shown until the site is made. Chromium ignores a `Refresh` header where the address has a `#`, as an invitation does.
const WAITING_PAGE: &str = r#"<!doctype html><meta name="viewport" content="width=device-width">
<p>The game is nearly ready...</p><script>setTimeout(() => location.reload(), 1000)</script>"#;

/// A site that another thread may still be making.
pub type ComingSite = Arc<OnceLock<Site>>;

pub enum Answer {
    /// Send these bytes, and speak WebSocket from then on.
    Upgrade(String),
    /// Send these bytes and then those of the body, and close.
    Page(String, Arc<[u8]>),
}

/// The answer to a request and the request's length, or none while more of it is to come.
pub fn answer(bytes: &[u8], site: Option<&ComingSite>) -> Option<(Answer, usize)> {
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let status = match request.parse(&bytes[..bytes.len().min(limits::REQUEST_BYTES)]) {
        Ok(httparse::Status::Complete(length)) => {
            let mut answer = answer_whole(&request, site);
            if let Answer::Page(_, body) = &mut answer
                && request.method == Some("HEAD")
            {
                *body = Arc::default();
            }
            return Some((answer, length));
        }
        Ok(httparse::Status::Partial) if bytes.len() < limits::REQUEST_BYTES => return None,
        Ok(httparse::Status::Partial) => "431 Request Header Fields Too Large",
        Err(_) => "400 Bad Request",
    };
    Some((
        note(status, "", "That is no request that I can read."),
        bytes.len(),
    ))
}

fn answer_whole(request: &httparse::Request, site: Option<&ComingSite>) -> Answer {
    let header = |name: &str| {
        let found = request
            .headers
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(name));
        found.and_then(|header| str::from_utf8(header.value).ok())
    };
    if !matches!(request.method, Some("GET" | "HEAD")) {
        return note(
            "405 Method Not Allowed",
            "Allow: GET, HEAD\r\n",
            "Nothing can be sent here.",
        );
    }
    if header("Upgrade").is_some_and(|to| to.eq_ignore_ascii_case("websocket")) {
        return match (header("Sec-WebSocket-Key"), header("Sec-WebSocket-Version")) {
            (Some(key), Some("13")) => upgrade(key),
            _ => note(
                "400 Bad Request",
                "Sec-WebSocket-Version: 13\r\n",
                "That is no WebSocket.",
            ),
        };
    }

    let Some(site) = site else {
        let words = "This is a relay, and has no pages. Paste your invitation into the game.";
        return note("404 Not Found", "", words);
    };
    let Some(site) = site.get() else {
        let headers = "Content-Type: text/html\r\nCache-Control: no-store\r\n";
        let body = WAITING_PAGE.as_bytes().into();
        return page("503 Service Unavailable", headers, body);
    };
    let takes_gzip = header("Accept-Encoding").is_some_and(|kinds| kinds.contains("gzip"));
    match site.file(request.path.unwrap_or_default(), takes_gzip) {
        Some((headers, body)) => page("200 OK", &headers, body),
        None => note("404 Not Found", "", "There is no such file."),
    }
}

fn upgrade(key: &str) -> Answer {
    Answer::Upgrade(format!(
        "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Accept: {}\r\n\r\n",
        derive_accept_key(key.as_bytes())
    ))
}

/// A page of one line.
fn note(status: &str, headers: &str, words: &str) -> Answer {
    let headers = format!("{headers}Content-Type: text/plain\r\nCache-Control: no-store\r\n");
    page(status, &headers, format!("{words}\n").into_bytes().into())
}

fn page(status: &str, headers: &str, body: Arc<[u8]>) -> Answer {
    let head = format!(
        "HTTP/1.1 {status}\r\n{headers}Content-Length: {}\r\n\
         X-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n",
        body.len()
    );
    Answer::Page(head, body)
}
