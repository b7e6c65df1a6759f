//! LinkedIn's posts and comments.

use serde_json::{Value, json};

use super::errors::{denied, error, invalid, missing};
use crate::publishing::fakes::{
    exchange::{Answer, Answered, Incoming, text},
    world::{File, Published, World},
};

const RESERVED: &str = r"\|{}@[]()<>#*_~";

pub fn create(world: &mut World, author: &str, body: &Value) -> Answered {
    denied().unless(body["author"] == author)?;
    let is_complete = body["visibility"] == "PUBLIC"
        && body["lifecycleState"] == "PUBLISHED"
        && body["distribution"]["feedDistribution"] == "MAIN_FEED"
        && body["commentary"].is_string();
    invalid("A required field is missing").unless(is_complete)?;
    let shown = shown(text(&body["commentary"]));
    error(400, "FIELD_LENGTH_TOO_LONG", "commentary is too long")
        .unless(shown.encode_utf16().count() <= 3_000)?;
    let files = body.get("content").map_or(Ok(Vec::new()), |content| files(world, author, content))?;
    // Deleted posts count too.
    let is_repeated = |post: &&Published| {
        post.author == author
            && post.parent.is_none()
            && post.text == shown
            && world.now() < post.at.plus(600)
    };
    if let Some(earlier) = world.posts.iter().find(is_repeated).filter(|_| world.rules.refuses_duplicates) {
        return Err(invalid(&format!("Content is a duplicate of {}", earlier.id)));
    }
    let id = world
        .publish(author, Published { text: shown, files, request: body.clone(), ..Published::default() });
    Ok(Answer::new(201, Value::Null).with("x-restli-id", id))
}

/// What a reader gets. It ends at the first reserved sign that is neither escaped nor markup.
fn shown(mut little: &str) -> String {
    let mut shown = String::new();
    loop {
        let mut characters = little.chars();
        match (characters.next(), characters.as_str()) {
            (Some('\\'), _) => shown.extend(characters.next()),
            (Some('#'), rest) if rest.starts_with(char::is_alphanumeric) => shown.push('#'),
            (Some('@'), rest)
                if let Some((name, rest)) =
                    rest.strip_prefix('[').and_then(|rest| rest.split_once("](urn:li:"))
                    && let Some((_, after)) = rest.split_once(')') =>
            {
                shown += &self::shown(name);
                characters = after.chars();
            }
            (Some(plain), _) if !RESERVED.contains(plain) => shown.push(plain),
            _ => return shown,
        }
        little = characters.as_str();
    }
}

fn files(world: &World, author: &str, content: &Value) -> Result<Vec<File>, Answer> {
    let file = |id: &Value, alt: &Value| {
        let upload =
            world.uploads.get(text(id)).filter(|upload| upload.owner == author && upload.is_complete);
        let upload = upload
            .filter(|upload| upload.looks_left == 0)
            .ok_or_else(|| invalid("The media is not ready"))?;
        invalid("altText is too long").unless(text(alt).chars().count() <= 4_086)?;
        Ok(File { alt: text(alt).to_owned(), ..upload.file.clone() })
    };
    let kinds: Vec<_> = content.as_object().into_iter().flatten().collect();
    let [(kind, inner)] = kinds[..] else { return Err(invalid("content takes one member")) };
    match kind.as_str() {
        "media" if text(&inner["id"]).starts_with("urn:li:document:") => {
            invalid("A document needs a title").unless(!text(&inner["title"]).is_empty())?;
            Ok(vec![file(&inner["id"], &inner["title"])?])
        }
        "media" => Ok(vec![file(&inner["id"], &inner["altText"])?]),
        "multiImage" => {
            let images = inner["images"].as_array().filter(|images| (2..=20).contains(&images.len()));
            let images = images.ok_or_else(|| invalid("multiImage takes 2 to 20 images"))?;
            images.iter().map(|image| file(&image["id"], &image["altText"])).collect()
        }
        "article" => {
            let is_whole =
                text(&inner["source"]).starts_with("http") && (1..400).contains(&text(&inner["title"]).len());
            invalid("An article needs a source and a title").unless(is_whole)?;
            inner.get("thumbnail").map(|id| file(id, &Value::Null)).into_iter().collect()
        }
        _ => Err(invalid("content has an unknown member")),
    }
}

pub fn list(world: &World, author: &str, request: &Incoming) -> Answered {
    denied().unless(request.parameter("q") == "author" && request.parameter("author") == author)?;
    let count = request.parameter("count").parse().unwrap_or(10);
    invalid("count is at most 100").unless(count <= 100)?;
    let posts: Vec<_> = world.listed_posts(author).filter(|post| post.parent.is_none()).collect();
    let element = |post: &&Published| {
        let commentary = as_stored(post.request["commentary"].as_str().unwrap_or(&post.text));
        json!({"id": post.id, "commentary": commentary, "createdAt": post.at.0 * 1_000, "lifecycleState": "PUBLISHED"})
    };
    let links = Vec::from_iter((posts.len() > count).then(|| json!({"rel": "next"})));
    Answer::ok(
        json!({"elements": Vec::from_iter(posts.iter().take(count).map(element)), "paging": {"links": links}}),
    )
}

/// Hashtags become templates, and long links are shortened.
fn as_stored(commentary: &str) -> String {
    let word = |word: &str| match word.strip_prefix('#') {
        Some(tag) => format!(r"{{hashtag|\#|{tag}}}"),
        None if word.starts_with("https://") && word.len() > 26 => "https://lnkd.in/eXaMpLe".to_owned(),
        None => word.to_owned(),
    };
    Vec::from_iter(commentary.split(' ').map(word)).join(" ")
}

pub fn comment(world: &mut World, actor: &str, post: &str, body: &Value) -> Answered {
    denied().unless(body["actor"] == actor)?;
    missing().unless(body["object"] == post && world.live_posts(actor).any(|live| live.id == post))?;
    let words = text(&body["message"]["text"]).to_owned();
    invalid("The comment is empty or too long")
        .unless((1..=1_250).contains(&words.encode_utf16().count()))?;
    let id = world
        .publish(actor, Published { text: words, parent: Some(post.to_owned()), ..Published::default() });
    Ok(Answer::new(201, json!({"id": id})).with("x-restli-id", id))
}

pub fn comments(world: &World, post: &str) -> Answered {
    let comments = world.posts.iter().filter(|comment| comment.parent.as_deref() == Some(post));
    let element = |comment: &Published| json!({"id": comment.id, "actor": comment.author, "message": {"text": comment.text}});
    Answer::ok(json!({"elements": Vec::from_iter(comments.map(element)), "paging": {"links": []}}))
}
