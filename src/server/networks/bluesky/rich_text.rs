//! A post's text as the preview shows it, and the facets without which nothing in it could be clicked.

use serde_json::{Value, json};
use unicode_segmentation::UnicodeSegmentation;

use super::xrpc;
use crate::{
    plan::Network,
    server::networks::{Failure, Session, cards::address_of},
};

/// In graphemes, and ten times as many bytes. A longer one would fail the whole post.
const LONGEST_TAG: usize = 64;

/// Links are shortened in the text, which is how their length was counted. Offsets are in bytes.
pub async fn with_facets(session: &Session, copy: &str) -> Result<(String, Vec<Value>), Failure> {
    let shown = Network::Bluesky.description().markup.show(copy);
    let mut facets = Vec::new();
    for (range, typed) in shown.coloured.iter().zip(shown.typed) {
        if let Some(feature) = feature(session, &copy[typed]).await? {
            facets.push(
                json!({"index": {"byteStart": range.start, "byteEnd": range.end}, "features": [feature]}),
            );
        }
    }
    Ok((shown.text, facets))
}

async fn feature(session: &Session, typed: &str) -> Result<Option<Value>, Failure> {
    Ok(if let Some(tag) = typed.strip_prefix('#') {
        let fits = tag.graphemes(true).count() <= LONGEST_TAG && tag.len() <= 10 * LONGEST_TAG;
        fits.then(|| json!({"$type": "app.bsky.richtext.facet#tag", "tag": tag}))
    } else if let Some(handle) = typed.strip_prefix('@') {
        did_of(session, handle)
            .await?
            .map(|did| json!({"$type": "app.bsky.richtext.facet#mention", "did": did}))
    } else {
        Some(json!({"$type": "app.bsky.richtext.facet#link", "uri": address_of(typed)}))
    })
}

/// `None` if nobody has that handle. It then stays plain text, as in Bluesky's own composer.
async fn did_of(session: &Session, handle: &str) -> Result<Option<String>, Failure> {
    let request = xrpc::query(session, "com.atproto.identity.resolveHandle")?;
    match xrpc::call(session, request.query(&[("handle", handle.to_lowercase())])).await {
        Ok(reply) => reply.required("/did").map(Some),
        Err(Failure::Refused(_)) => Ok(None),
        Err(failure) => Err(failure),
    }
}
