//! A link's card, for the networks that do not make one themselves. Whatever goes wrong, the post goes without.

use std::{collections::HashMap, time::Duration};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use html5gum::{DefaultEmitter, Token, Tokenizer};
use url::Url;

use super::{
    Session,
    files::{Image, ImageLimits},
};
use crate::{
    plan::length::{links, strip_scheme},
    server::{media, outbound::Answer, turns::PICTURES},
};

const PAGE_BYTES: usize = 1 << 20;
const IMAGE_BYTES: usize = 10 << 20;
/// For a page or a picture, with all of its redirects. A post that is due waits for both.
const PATIENCE: Duration = Duration::from_secs(8);
const TITLE_CHARACTERS: usize = 200;
const DESCRIPTION_CHARACTERS: usize = 300;

pub struct Card {
    /// As it was typed, so that its tags are kept.
    pub url: String,
    pub title: String,
    pub description: String,
    pub image: Option<Image>,
}

/// A link in copy, which may have no scheme, as an address.
pub fn address_of(link: &str) -> String {
    if strip_scheme(link).is_some() { link.to_owned() } else { format!("https://{link}") }
}

/// For the first link in `text`, if its page has a title.
pub async fn card(session: &Session, text: &str, limits: &ImageLimits) -> Option<Card> {
    let url = address_of(&text[links(text).into_iter().next()?]);
    let (found_at, page) = fetch(session, url.parse().ok()?, PAGE_BYTES).await?;
    if !page.headers.get("content-type")?.to_str().ok()?.contains("html") {
        return None;
    }
    let tags = tokio::task::spawn_blocking(move || tags(&decoded(&page.body))).await.ok()?;
    let first = |names: &[&str]| names.iter().find_map(|name| tags.get(*name));
    let title = cut(first(&["og:title", "twitter:title", "title"])?, TITLE_CHARACTERS);
    let description = first(&["og:description", "twitter:description", "description"]);
    let description = description.map(|text| cut(text, DESCRIPTION_CHARACTERS)).unwrap_or_default();
    let image = match first(&["og:image", "twitter:image"]).and_then(|image| found_at.join(image).ok()) {
        Some(address) => picture(session, address, *limits).await,
        None => None,
    };
    Some(Card { url, title, description, image })
}

async fn fetch(session: &Session, url: Url, most_bytes: usize) -> Option<(Url, Answer)> {
    let fetched = tokio::time::timeout(PATIENCE, session.outbound.fetch(url, most_bytes)).await;
    fetched.ok()?.ok().filter(|(_, answer)| answer.status.is_success())
}

async fn picture(session: &Session, url: Url, limits: ImageLimits) -> Option<Image> {
    let (_, answer) = fetch(session, url, IMAGE_BYTES).await.filter(|(_, answer)| !answer.is_cut)?;
    PICTURES.take().await.ok()?.run(move || media::fit(&answer.body, &limits)).await.ok()?.ok()
}

fn decoded(page: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Not as the last, since the page may have been cut in the middle of a character.
    detector.feed(page, false);
    detector.guess(None, Utf8Detection::Allow).decode(page).0.into_owned()
}

/// The first content of each `<meta>` name, and the `<title>` as `title`.
fn tags(page: &str) -> HashMap<String, String> {
    let mut emitter = DefaultEmitter::default();
    // So that what stands in a script is not taken for tags.
    emitter.naively_switch_states(true);
    let (mut tags, mut is_in_title) = (HashMap::new(), false);
    let mut note = |name: &[u8], content: &[u8]| {
        let content = String::from_utf8_lossy(content).split_whitespace().collect::<Vec<_>>().join(" ");
        if !content.is_empty() {
            tags.entry(String::from_utf8_lossy(name).to_lowercase()).or_insert(content);
        }
    };
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        match token {
            Token::StartTag(tag) if tag.name == b"meta" => {
                let attribute = |name: &str| tag.attributes.get(name.as_bytes());
                if let Some((name, content)) =
                    attribute("property").or(attribute("name")).zip(attribute("content"))
                {
                    note(name, content);
                }
            }
            Token::StartTag(tag) => is_in_title = tag.name == b"title",
            Token::EndTag(_) => is_in_title = false,
            Token::String(text) if is_in_title => note(b"title", &text),
            _ => {}
        }
    }
    tags
}

fn cut(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    text.chars().take(most - 1).chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_are_read_as_a_browser_reads_them() {
        let page = b"<TITLE>Caf\xe9 &amp;\n cr\xe8me br\xfbl\xe9e</TITLE><script>'<meta property=og:title content=No>'</script>
            <!-- <meta property=og:title content=No> --><meta property=og:title content=''>
            <meta content='A &quot;b&quot; > c' NAME=OG:Title><meta name=og:title content=Second><svg><title>Icon</title>";
        let tags = tags(&decoded(page));
        assert_eq!([&tags["title"], &tags["og:title"]], ["Café & crème brûlée", "A \"b\" > c"]);
    }
}
