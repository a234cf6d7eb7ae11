//! The site that a hosting desktop serves.

use std::{
    collections::BTreeMap,
    io::{Read, Write},
    net::Ipv4Addr,
    sync::mpsc,
    thread,
    time::Instant,
};

use super::{
    sockets::{PATIENCE, connect},
    *,
};

fn wasm() -> Vec<u8> {
    (0..6_000_000).map(|place| (place % 251) as u8).collect()
}

fn files() -> BTreeMap<String, Vec<u8>> {
    BTreeMap::from([
        ("index.html".into(), b"<p>Hi".to_vec()),
        ("a1.wasm".into(), wasm()),
    ])
}

fn start(site: Option<SiteMaker>) -> LocalRelay {
    LocalRelay::start_on(Ipv4Addr::LOCALHOST.into(), site).unwrap()
}

/// Sends a request's first lines, and gives the answer's head and body.
fn ask(relay: &LocalRelay, request: &str) -> (String, Vec<u8>) {
    let mut stream = connect(relay);
    write!(stream, "{request}\r\nHost: friend\r\n\r\n").unwrap();
    let mut head = Vec::new();
    stream.read_to_end(&mut head).unwrap();
    let length = head
        .windows(4)
        .position(|four| four == b"\r\n\r\n")
        .unwrap();
    let body = head.split_off(length + 4);
    (String::from_utf8(head).unwrap(), body)
}

fn status(relay: &LocalRelay, request: &str) -> u16 {
    ask(relay, request).0[9..12].parse().unwrap()
}

fn wait_for_site(relay: &LocalRelay) {
    let started = Instant::now();
    while status(relay, "GET / HTTP/1.1") != 200 {
        assert!(started.elapsed() < PATIENCE, "it never came");
        thread::sleep(ms(20));
    }
}

#[test]
fn it_serves_each_file_plain_or_packed() {
    let relay = start(Some(Box::new(files)));
    wait_for_site(&relay);
    assert_eq!(ask(&relay, "GET /?bot=expert HTTP/1.1").1, b"<p>Hi");
    assert!(ask(&relay, "GET /a1.wasm HTTP/1.1").1 == wasm());

    let (head, body) = ask(&relay, "HEAD /a1.wasm HTTP/1.1");
    assert!(head.contains("Content-Type: application/wasm"));
    assert!(head.contains("Content-Length: 6000000"));
    assert!(body.is_empty());

    let (head, body) = ask(&relay, "GET /a1.wasm HTTP/1.1\r\nAccept-Encoding: br, gzip");
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&body[..])
        .read_to_end(&mut unpacked)
        .unwrap();
    assert!(head.contains("Content-Encoding: gzip"));
    assert!(unpacked == wasm());
}

#[test]
fn it_serves_nothing_else_even_beside_a_download_that_has_stalled() {
    let relay = start(Some(Box::new(files)));
    wait_for_site(&relay);
    let mut stalled = connect(&relay);
    stalled.write_all(b"GET /a1.wasm HTTP/1.1\r\n\r\n").unwrap();

    for path in [
        "/Cargo.toml",
        "/../Cargo.toml",
        "/%2e%2e/Cargo.toml",
        "/a/../index.html",
        "//",
        "*",
    ] {
        assert_eq!(
            status(&relay, &format!("GET {path} HTTP/1.1")),
            404,
            "{path}"
        );
    }
    assert_eq!(status(&relay, "PUT /index.html HTTP/1.1"), 405);
    assert_eq!(status(&relay, "\u{16}\u{3}\u{1}"), 400);
    let long_path = "a".repeat(10 * limits::REQUEST_BYTES);
    assert_eq!(status(&relay, &format!("GET /{long_path} HTTP/1.1")), 431);
}

#[test]
fn a_browser_is_asked_to_try_again_while_the_site_is_made() {
    let (finish, wait) = mpsc::channel();
    let relay = start(Some(Box::new(move || wait.recv().unwrap())));
    assert_eq!(status(&relay, "GET / HTTP/1.1"), 503);
    finish.send(files()).unwrap();
    wait_for_site(&relay);
}

#[test]
fn an_invitation_is_a_link_only_where_there_is_a_site() {
    let text = |site| start(site).invitation(unknown_code()).to_string();
    assert!(text(None).starts_with("ws://127.0.0.1:"));
    assert!(text(Some(Box::new(BTreeMap::new))).starts_with("http://127.0.0.1:"));
}
