//! The tools that change nothing.

use serde_json::json;

use crate::{
    plan::{Error, Filter, Result, Search, Settings, WarningCode, calendar::spell, limits},
    tools::{
        Answer, Planner, accounts,
        inputs::{ListPosts, OnePost},
        planner::post_id,
        results::{self, object},
    },
    wire::Comment,
};

pub async fn list_posts(planner: &impl Planner, input: ListPosts) -> Result<Answer> {
    let search = search_for(input, &planner.team().settings)?;
    let label = search.filter.label.clone();
    let page = planner.search(search).await?;
    let team = planner.team();

    let mut data = object([("posts", results::rows(&page.posts, &team)), ("total", page.total.into())]);
    if page.total_capped {
        data["total_capped"] = true.into();
    }
    if let Some(cursor) = page.next {
        data["next_cursor"] = cursor.to_string().into();
    }
    let words = page.unmatched.iter().map(|word| format!("No post holds “{word}”. Try without that word."));
    let label = label.filter(|name| team.settings.label(name).is_none());
    let label = label.map(|name| format!("There is no label “{name}”. Try it as a query."));
    let warnings = words.chain(label).map(|message| WarningCode::NoMatch.because(message)).collect();
    Ok(Answer { data, warnings, posts: page.posts, logged: None })
}

fn search_for(input: ListPosts, settings: &Settings) -> Result<Search> {
    let limit = input.limit.map_or(results::USUAL_PAGE, |limit| limit.0 as usize);
    if limit > limits::PAGE {
        return Err(Error::invalid("limit", "limit is at most 100. Use next_cursor for more."));
    }
    let (from, to) = (input.from.map(|date| date.0), input.to.map(|date| date.0));
    if from.zip(to).is_some_and(|(from, to)| to < from) {
        return Err(Error::invalid("to", "to is before from. Give the earlier date as from."));
    }
    let label = input.label.filter(|label| !label.trim().is_empty());
    limits::check_text("label", label.as_deref().unwrap_or_default(), limits::LABEL)?;
    let after = input.cursor.filter(|cursor| !cursor.is_empty()).map(|cursor| cursor.parse()).transpose();
    let after =
        after.map_err(|()| Error::invalid("cursor", "Pass next_cursor as it came, or leave cursor out."))?;
    let status = input.status.map(|status| status.0);
    let account = input.account.map(|key| accounts::named(&key, settings)).transpose()?;
    let filter = Filter {
        status,
        account,
        label,
        needs: input.needs.map(|needs| needs.0),
        from,
        to,
        ..Filter::default()
    };
    Ok(Search { query: input.query.unwrap_or_default(), filter, limit, after, in_titles_only: false })
}

pub async fn get_post(planner: &impl Planner, input: OnePost) -> Result<Answer> {
    let post = planner.post(post_id(&input.id)?).await?;
    if post.content.trashed {
        return Err(Error::no_such_post());
    }
    let mut data = json!({"post": results::whole(&post, planner)});
    let comments = if post.comments > 0 { planner.comments(post.id).await? } else { Vec::new() };
    let zone = &planner.team().zone;
    let comment = |comment: Comment| json!({"by": comment.by, "at": spell(zone.local(comment.at)), "text": comment.text});
    data["post"]["comments"] = comments.into_iter().map(comment).collect();
    Ok(Answer { data, warnings: Vec::new(), posts: vec![post], logged: None })
}
