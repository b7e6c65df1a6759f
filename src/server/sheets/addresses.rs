//! Web addresses in cells, and what they lead to.

use super::words::is_among;
use crate::plan::Network;

#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    /// A post that has gone out.
    Post(Network),
    /// A picture, a design or a shared document: the team's own material, and not for readers.
    Material,
    Page,
}

const MATERIAL_HOSTS: &str = "drive.google.com photos.google.com photos.app.goo.gl canva.com canva.link figma.com \
    dropbox.com 1drv.ms onedrive.live.com notion.so trello.com app.asana.com airtable.com";

pub fn is_link(cell: &str) -> bool {
    // These endings are domains too, but in a plan they are files.
    let is_file = |word: &str| {
        !word.contains('/')
            && word.rsplit('.').next().is_some_and(|end| is_among(&end.to_lowercase(), "mov zip md"))
    };
    let is_address =
        |word: &str| word.contains("://") || (word.split('/').next().is_some_and(is_host) && !is_file(word));
    !cell.is_empty() && cell.split_whitespace().all(is_address)
}

fn is_host(host: &str) -> bool {
    host.rsplit_once('.').is_some_and(|(_, ending)| tld::exist(&ending.to_lowercase()))
}

/// A link, hashtag or mention without what varies between two spellings of it.
pub fn bare(word: &str) -> String {
    let word = word.split_once("://").map_or(word, |(_, rest)| rest);
    let word = word.trim_matches(|c: char| !c.is_alphanumeric() && !"#@_".contains(c));
    match word.split_once('/') {
        Some((host, path)) => format!("{}/{path}", host.to_lowercase()),
        None => word.to_lowercase(),
    }
}

/// These networks have many forms of address for a post. Under "Post URL", the host is enough to tell them.
pub fn network_of_host(link: &str) -> Option<Network> {
    let address = bare(link);
    let host = address.split('/').next()?;
    let hosts = [
        ("instagram.com", Network::Instagram),
        ("facebook.com", Network::Facebook),
        ("fb.watch", Network::Facebook),
        ("tiktok.com", Network::Tiktok),
    ];
    let is_at =
        |known: &str| host.strip_suffix(known).is_some_and(|start| start.is_empty() || start.ends_with('.'));
    hosts.into_iter().find(|(known, _)| is_at(known)).map(|(_, network)| network)
}

pub fn destination(link: &str) -> Destination {
    use Destination::{Material, Page, Post};

    let address = bare(link).to_lowercase();
    let mut parts = address.split(['?', '#']).next().unwrap_or_default().split('/');
    let host = parts.next().unwrap_or_default();
    let host = ["www.", "mobile.", "m."].iter().find_map(|start| host.strip_prefix(start)).unwrap_or(host);
    let is_media = |file: &str| {
        file.rsplit_once('.').is_some_and(|(_, end)| is_among(end, "png jpg jpeg gif webp heic mp4 mov"))
    };
    match (host, parts.collect::<Vec<_>>().as_slice()) {
        ("linkedin.com", ["posts", _, ..] | ["feed", "update", _, ..]) => Post(Network::Linkedin),
        ("x.com" | "twitter.com", [_, "status", _, ..] | ["i", "web", "status", _, ..]) => Post(Network::X),
        ("lnkd.in", [_, ..]) => Post(Network::Linkedin),
        ("bsky.app", ["profile", _, "post", _, ..]) => Post(Network::Bluesky),
        ("threads.net" | "threads.com", [_, "post", _, ..]) => Post(Network::Threads),
        ("instagram.com", ["p" | "reel", _, ..]) => Post(Network::Instagram),
        ("facebook.com", [_, "posts", _, ..]) => Post(Network::Facebook),
        ("tiktok.com", [_, "video", _, ..]) => Post(Network::Tiktok),
        (_, [user, id]) if user.starts_with('@') && id.parse::<u64>().is_ok() => Post(Network::Mastodon),
        ("docs.google.com", [kind, ..]) if *kind != "forms" => Material,
        (_, [.., file]) if is_media(file) => Material,
        _ if is_among(host, MATERIAL_HOSTS) || host.ends_with(".sharepoint.com") => Material,
        _ => Page,
    }
}
