//! X's posts.

use chrono::DateTime;
use postboard::plan::length::{Counting, measure};
use serde_json::{Value, json};

use super::errors::{invalid, problem, too_many};
use crate::publishing::fakes::{
    exchange::{Answer, Answered, Incoming, text},
    world::{DAY, File, Published, World},
};

const WINDOW_SECONDS: i64 = 15 * 60;

pub fn create(world: &mut World, author: &str, body: &Value) -> Answered {
    let is_known = |key: &String| ["text", "media", "reply"].contains(&key.as_str());
    invalid("The body has an unknown field.")
        .unless(body.as_object().is_some_and(|body| body.keys().all(is_known)))?;
    let (words, now) = (text(&body["text"]), world.now());
    let recent: Vec<_> = world.live_posts(author).filter(|post| now < post.at.plus(WINDOW_SECONDS)).collect();
    if recent.len() >= 100 {
        return Err(too_many(recent[0].at.plus(WINDOW_SECONDS)));
    }
    // The count itself is tested against X's conformance files.
    problem(403, "Your post is too long.")
        .unless(measure(Counting::Weighted, words, 280).over_from.is_none())?;
    let is_cashtag =
        |word: &&str| word.strip_prefix('$').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    problem(403, "Posts are limited to one cashtag.")
        .unless(words.split_whitespace().filter(is_cashtag).count() <= 1)?;
    let parent = body.get("reply").map(|reply| text(&reply["in_reply_to_tweet_id"]).to_owned());
    problem(403, "You attempted to reply to a post that is deleted or not visible to you.").unless(
        parent.as_ref().is_none_or(|parent| world.live_posts(author).any(|post| post.id == *parent)),
    )?;
    let files =
        body.get("media").map_or(Ok(Vec::new()), |media| files(world, author, &media["media_ids"]))?;
    let is_repeated =
        |post: &Published| post.text == words && post.parent == parent && now < post.at.plus(DAY);
    problem(403, "You are not allowed to create a Tweet with duplicate content.")
        .unless(!world.rules.refuses_duplicates || !world.live_posts(author).any(is_repeated))?;
    let post =
        Published { text: words.to_owned(), parent, files, request: body.clone(), ..Published::default() };
    Ok(Answer::new(201, json!({"data": {"id": world.publish(author, post), "text": words}})))
}

fn files(world: &World, author: &str, ids: &Value) -> Result<Vec<File>, Answer> {
    let file = |id: &Value| {
        let upload = world.uploads.get(text(id)).filter(|upload| upload.owner == author)?;
        (upload.is_complete && upload.looks_left == 0 && world.now() < upload.at.plus(DAY))
            .then(|| upload.file.clone())
    };
    let files: Option<Vec<File>> = ids.as_array().and_then(|ids| ids.iter().map(file).collect());
    let files = files.ok_or_else(|| invalid("Your media IDs are invalid."))?;
    let most = if files.iter().all(|file| file.kind == "image") { 4 } else { 1 };
    invalid("A post takes four images, or one GIF or video.").unless((1..=most).contains(&files.len()))?;
    Ok(files)
}

pub fn timeline(world: &World, author: &str, request: &Incoming) -> Answered {
    let start = DateTime::parse_from_rfc3339(request.parameter("start_time"));
    let start = start.map_err(|_| invalid("start_time is not a time."))?.timestamp();
    let most = request.parameter("max_results").parse().unwrap_or(10);
    invalid("max_results is from 5 to 100.").unless((5..=100).contains(&most))?;
    let posts: Vec<_> = world.listed_posts(author).filter(|post| post.at.0 >= start).collect();
    let mut answer = json!({"meta": {"result_count": posts.len().min(most)}});
    if !posts.is_empty() {
        let fields = request.parameter("tweet.fields");
        answer["data"] = posts.iter().take(most).map(|post| listed(world, post, fields)).collect();
    }
    if posts.len() > most {
        answer["meta"]["next_token"] = "more".into();
    }
    Answer::ok(answer)
}

/// With its links shortened, one more for its files, HTML's escapes, and in front the mentions of the post above.
fn listed(world: &World, post: &Published, fields: &str) -> Value {
    let above = world.posts.iter().filter(|above| Some(&above.id) == post.parent.as_ref());
    let mentions = above.flat_map(|above| above.text.split(' ')).filter(|word| word.starts_with('@'));
    let (mut words, mut urls) = (Vec::from_iter(mentions.map(str::to_owned)), Vec::new());
    for word in post.text.split(' ') {
        if word.starts_with("https://") {
            words.push(format!("https://t.co/link{}", urls.len()));
            urls.push(json!({"url": words.last(), "expanded_url": word}));
        } else {
            words.push(word.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"));
        }
    }
    if !post.files.is_empty() {
        words.push("https://t.co/files".to_owned());
        urls.push(json!({"url": words.last(), "expanded_url": "https://x.com/a/status/1/photo/1", "media_key": "3_1"}));
    }
    let mut listed = json!({"id": post.id, "text": words.join(" ")});
    if fields.contains("entities") && !urls.is_empty() {
        listed["entities"] = json!({"urls": urls});
    }
    if fields.contains("referenced_tweets") && post.parent.is_some() {
        listed["referenced_tweets"] = json!([{"type": "replied_to", "id": post.parent}]);
    }
    listed
}
