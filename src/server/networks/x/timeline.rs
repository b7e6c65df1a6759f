//! Finding a part among the account's latest posts on X.

use reqwest::Method;
use serde::Deserialize;

use super::api;
use crate::{
    plan::{
        Instant,
        delivery::Sent,
        length::{Mentions, mentions},
    },
    server::networks::{
        Failure, Job, Lookup,
        likeness::{CLOCK_SLACK_SECONDS, recognise},
    },
};

#[derive(Deserialize)]
struct Timeline {
    #[serde(default)]
    data: Vec<Post>,
    meta: Meta,
}

#[derive(Deserialize)]
struct Meta {
    next_token: Option<String>,
}

/// X's guides say "tweet" in the names where its specification says "post".
#[derive(Deserialize)]
struct Post {
    id: String,
    #[serde(flatten)]
    start: Text,
    /// The whole of a long post.
    #[serde(alias = "note_post")]
    note_tweet: Option<Text>,
    #[serde(default, alias = "referenced_posts")]
    referenced_tweets: Vec<Reference>,
}

#[derive(Deserialize)]
struct Text {
    text: String,
    #[serde(default)]
    entities: Entities,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entities {
    urls: Vec<Link>,
}

#[derive(Deserialize)]
struct Link {
    url: String,
    expanded_url: Option<String>,
    media_key: Option<String>,
}

#[derive(Deserialize)]
struct Reference {
    r#type: String,
    id: String,
}

pub fn sent(id: &str) -> Sent {
    Sent { id: id.to_owned(), link: Some(format!("https://x.com/i/status/{id}")), version: None }
}

/// X charges for each post that it lists, so this asks only for those of the last minutes.
pub async fn look_up(job: &Job<'_>, since: Instant) -> Result<Lookup, Failure> {
    let start = since.plus(-CLOCK_SLACK_SECONDS).utc().format("%Y-%m-%dT%H:%M:%SZ").to_string();
    let request =
        api::request(job.session, Method::GET, &format!("users/{}/tweets", job.remote.id))?.query(&[
            ("start_time", start.as_str()),
            ("max_results", "100"),
            ("tweet.fields", "entities,note_tweet,referenced_tweets"),
        ]);
    let reply = api::call(job.session, request).await?;
    let timeline = Timeline::deserialize(&reply.json).map_err(|_| reply.unreadable())?;
    // A 200 can come with errors, and without some of the posts.
    if timeline.meta.next_token.is_some() || reply.json.get("errors").is_some() {
        return Ok(Lookup::CannotTell);
    }
    let parent = job.sent.last().map(|parent| parent.id.as_str());
    let in_place =
        timeline.data.iter().rev().filter(|post| post.parent().is_none_or(|id| Some(id) == parent));
    let as_typed = |post: &Post| {
        let text = post.note_tweet.as_ref().unwrap_or(&post.start).expanded();
        if parent.is_some() { without_added_mentions(&text, &job.part.text).to_owned() } else { text }
    };
    Ok(recognise(job, in_place.map(|post| (sent(&post.id), as_typed(post))).collect()))
}

impl Post {
    fn parent(&self) -> Option<&str> {
        let parent = self.referenced_tweets.iter().find(|reference| reference.r#type == "replied_to");
        parent.map(|parent| parent.id.as_str())
    }
}

impl Text {
    /// X escapes three signs as HTML does, shortens each link, and adds one for the files.
    fn expanded(&self) -> String {
        let text = self.text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
        self.entities.urls.iter().fold(text, |text, link| match (&link.media_key, &link.expanded_url) {
            (Some(_), _) => text.replace(&link.url, ""),
            (None, Some(whole)) => text.replace(&link.url, whole),
            (None, None) => text,
        })
    }
}

/// X starts a reply with those whom the posts above it mention.
fn without_added_mentions<'a>(mut text: &'a str, typed: &str) -> &'a str {
    let leading = |text: &str| mentions(text, Mentions::Word).next().filter(|mention| mention.start == 0);
    let own = leading(typed).map(|mention| &typed[mention]);
    while let Some(mention) = leading(text)
        && own.is_none_or(|own| !own.eq_ignore_ascii_case(&text[mention.clone()]))
    {
        text = text[mention.end..].trim_start();
    }
    text
}
