//! Threads' containers.

use image::ImageFormat;
use serde_json::json;
use url::{Position, Url};

use super::errors::{error, invalid, not_found};
use crate::{
    publishing::fakes::{
        exchange::{Answer, Answered, Incoming},
        world::{Container, DAY, File, Published, World},
    },
    support::Caller,
};

/// Only ever from `site`, whatever host the link names.
pub async fn fetch_file(site: Option<String>, request: &Incoming) -> Option<Vec<u8>> {
    let link = Url::parse(&[request.parameter("image_url"), request.parameter("video_url")].concat()).ok()?;
    let site = site.filter(|_| link.scheme() == "https")?;
    let file = Caller::new(site).get(&link[Position::BeforePath..]).await;
    (file.status == 200).then_some(file.bytes)
}

pub fn create(world: &mut World, author: &str, request: &Incoming, fetched: Option<Vec<u8>>) -> Answered {
    let (text, alt) = (request.parameter("text").to_owned(), request.parameter("alt_text").to_owned());
    invalid("Param text must be at most 500 characters long.").unless(text.chars().count() <= 500)?;
    invalid("THREADS_API__LINK_LIMIT_EXCEEDED").unless(text.matches("https://").count() <= 5)?;
    invalid("Param alt_text is too long.").unless(alt.chars().count() <= 1_000)?;
    let parent = Some(request.parameter("reply_to_id").to_owned()).filter(|parent| !parent.is_empty());
    not_found().unless(
        parent.as_ref().is_none_or(|parent| world.live_posts(author).any(|post| post.id == *parent)),
    )?;
    let unfetched = || error(9_004, 2_207_052, "The media could not be fetched from this URI");
    let files = match request.parameter("media_type") {
        "TEXT" if !text.is_empty() => Vec::new(),
        "IMAGE" if !request.parameter("image_url").is_empty() => {
            let bytes = fetched.ok_or_else(unfetched)?;
            let is_taken = matches!(image::guess_format(&bytes), Ok(ImageFormat::Jpeg | ImageFormat::Png));
            invalid("The image is not a JPEG or PNG of up to 8 MB.")
                .unless(is_taken && bytes.len() <= 8 << 20)?;
            vec![File { kind: "image", bytes, alt }]
        }
        "VIDEO" if !request.parameter("video_url").is_empty() => {
            vec![File { kind: "video", bytes: fetched.ok_or_else(unfetched)?, alt }]
        }
        "CAROUSEL" => children(world, author, request.parameter("children"))?,
        _ => return Err(invalid("media_type is missing, or lacks its content.")),
    };
    let container = Container {
        is_item: request.parameter("is_carousel_item") == "true",
        is_published: false,
        looks_left: if files.is_empty() { 0 } else { world.rules.processing_looks },
        misses_left: world.rules.container_misses,
        post: Published {
            author: author.to_owned(),
            at: world.now(),
            text,
            parent,
            files,
            ..Published::default()
        },
    };
    let id = world.new_id();
    world.containers.insert(id.clone(), container);
    Answer::ok(json!({"id": id}))
}

fn children(world: &World, author: &str, ids: &str) -> Result<Vec<File>, Answer> {
    let file = |id: &str| {
        let item = world
            .containers
            .get(id)
            .filter(|item| item.is_item && item.post.author == author && item.looks_left == 0);
        item?.post.files.first().cloned()
    };
    let files: Option<Vec<File>> = ids.split(',').map(file).collect();
    files.filter(|files| (2..=20).contains(&files.len())).ok_or_else(|| invalid("Invalid carousel children"))
}

/// The container, and its status as of this look.
fn look<'a>(
    world: &'a mut World,
    author: &str,
    id: &str,
) -> Result<(&'a mut Container, &'static str), Answer> {
    let (now, fails) = (world.now(), world.rules.processing_fails);
    let container = world
        .containers
        .get_mut(id)
        .filter(|container| container.post.author == author)
        .ok_or_else(not_found)?;
    if container.misses_left > 0 {
        container.misses_left -= 1;
        return Err(not_found());
    }
    let status = match container.looks_left {
        _ if container.is_published => "PUBLISHED",
        _ if now >= container.post.at.plus(DAY) => "EXPIRED",
        _ if fails && !container.post.files.is_empty() => "ERROR",
        0 => "FINISHED",
        _ => "IN_PROGRESS",
    };
    container.looks_left = container.looks_left.saturating_sub(1);
    Ok((container, status))
}

pub fn status(world: &mut World, author: &str, id: &str) -> Answered {
    Answer::ok(match look(world, author, id)?.1 {
        "ERROR" => json!({"id": id, "status": "ERROR", "error_message": "FAILED_PROCESSING_VIDEO"}),
        status => json!({"id": id, "status": status}),
    })
}

pub fn publish(world: &mut World, author: &str, id: &str) -> Answered {
    let is_reply = world.containers.get(id).is_some_and(|container| container.post.parent.is_some());
    let counts = |post: &&Published| post.parent.is_some() == is_reply && world.now() < post.at.plus(DAY);
    error(9, 2_207_042, "The publishing limit is reached")
        .unless(world.live_posts(author).filter(counts).count() < if is_reply { 1_000 } else { 250 })?;
    let (container, status) = look(world, author, id)?;
    invalid("The container cannot be published").unless(status == "FINISHED" && !container.is_item)?;
    container.is_published = true;
    let post = container.post.clone();
    Answer::ok(json!({"id": world.publish(author, post)}))
}
