//! Turns the manual into web pages that open from the kit's folder, with no server.
//!
//! Each page of `docs/` keeps its name and its headings' anchors, so the links between them stay as
//! they are written. The first page becomes `index.html`, and the changelog joins the others.

use std::path::Path;

use anyhow::Result;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};
use xshell::Shell;

use super::copy_folder;

const PAGE: &str = include_str!("manual.html");

pub fn write(shell: &Shell, folder: &Path) -> Result<()> {
    copy_folder(shell, &shell.current_dir().join("docs"), folder)?;
    shell.copy_file("CHANGELOG.md", folder)?;
    shell.write_file(folder.join("style.css"), include_str!("manual.css"))?;

    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy();
        if name.ends_with(".md") {
            let way_up = "../".repeat(entry.depth() - 1);
            let page = page(&shell.read_file(entry.path())?, &way_up);
            shell.write_file(entry.path().with_file_name(address(&name)), page)?;
            shell.remove_path(entry.path())?;
        }
    }
    Ok(())
}

/// `way_up` leads from the page's folder to the manual's.
fn page(markdown: &str, way_up: &str) -> String {
    let mut events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let mut headings = headings(&events).into_iter().peekable();
    let mut title = String::new();
    if let Some(first) = headings.peek() {
        html::push_html(&mut title, [Event::Text(first.as_str().into())].into_iter());
    }

    for event in &mut events {
        match event {
            Event::Start(Tag::Heading { id, .. }) => {
                *id = headings.next().map(|words| anchor(&words).into());
            }
            Event::Start(Tag::Link { dest_url, .. }) => *dest_url = address(dest_url).into(),
            _ => {}
        }
    }
    let mut body = String::new();
    html::push_html(&mut body, events.into_iter());

    PAGE.replace("{up}", way_up)
        .replace("{title}", &title)
        .replace("{body}", &body)
}

/// The words of each heading, in order.
fn headings(events: &[Event]) -> Vec<String> {
    let mut headings = Vec::new();
    let mut words = String::new();
    for event in events {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words += text,
            Event::End(TagEnd::Heading(_)) => headings.push(words.clone()),
            _ => {}
        }
    }
    headings
}

/// A heading's anchor, as GitHub makes it.
fn anchor(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
    let kept: String = heading.chars().filter(is_kept).collect();
    kept.to_lowercase().replace(' ', "-")
}

/// Where a link to one of the manual's pages leads in the kit.
fn address(link: &str) -> String {
    if link.contains("://") {
        return link.into();
    }
    link.replace("../CHANGELOG.md", "CHANGELOG.md")
        .replace("README.md", "index.md")
        .replace(".md", ".html")
}
