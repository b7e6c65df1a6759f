//! Posts as JSON.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::row::{own_times, utc};
use crate::{
    plan::{Field, Post, Team, calendar::spell_time},
    server::sheets::exported,
};

/// As `import --json` and the JSON export show a post. What only some posts have is left out of the others.
pub fn described(post: &Post, team: &Team) -> Value {
    let (content, local) = (&post.content, team.local_time(post));
    let copy =
        content.accounts().map(|account| (account.to_string(), content.text(Field::Copy(account)).into()));
    let mut value = json!({
        "title": content.text(Field::Title),
        "copy": copy.collect::<Map<_, _>>(),
        "date": local.map(|local| local.date()),
        "time": local.map(|local| spell_time(local.time())),
        "status": post.status(),
        "labels": content.labels,
        "notes": content.text(Field::Notes),
    });
    for (account, time) in own_times(post, &team.zone) {
        value["times"][account.to_string()] = json!(time);
    }
    for (field, text) in content.texts() {
        match field {
            Field::FirstComment(account) => value["first_comment"][account.to_string()] = json!(text),
            Field::ContentWarning(account) => value["content_warning"][account.to_string()] = json!(text),
            _ => {}
        }
    }
    value
}

/// `origin` starts the link to each post.
pub fn json(
    posts: impl Iterator<Item = io::Result<Post>>,
    team: &Team,
    origin: &str,
    mut into: impl Write,
) -> io::Result<()> {
    let settings = &team.settings;
    write!(into, "{{\"timezone\":{},", json!(team.zone.name))?;
    let mut accounts = settings.all_accounts();
    if accounts.iter().any(|account| !account.is_first()) {
        accounts.retain(|account| settings.is_on(*account) || settings.retired_accounts().contains(account));
        let each = accounts.into_iter().map(|key| {
            let mut account = json!(exported::account(key, settings));
            account["on"] = json!(settings.is_on(key));
            account
        });
        write!(into, "\"accounts\":{},", each.collect::<Value>())?;
    }
    into.write_all(b"\"posts\":[")?;
    for (index, post) in posts.enumerate() {
        let post = post?;
        let mut value = described(&post, team);
        let posted = post.content.posted.iter();
        let posted = posted.map(|(account, posted)| {
            (account.to_string(), json!({"utc": utc(posted.at), "link": posted.link}))
        });
        value["posted"] = Value::Object(posted.collect());
        value["utc"] = json!(post.at().map(utc));
        value["id"] = json!(post.id);
        value["url"] = json!(format!("{origin}/post/{}", post.id));
        into.write_all(if index == 0 { "\n" } else { ",\n" }.as_bytes())?;
        serde_json::to_writer(&mut into, &value)?;
    }
    into.write_all(b"\n]}\n")
}
