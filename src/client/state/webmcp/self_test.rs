//! "Test connection".

use serde_json::json;

use super::binding::ModelContext;
use crate::{plan::limits::counted, tools::Tool};

/// Lists and calls a tool as an agent would, through the browser.
pub async fn test_connection() -> Result<String, String> {
    let context = ModelContext::find().ok_or("This page has no WebMCP, so there is nothing to test.")?;
    if !context.can_call_tools() {
        return Err(
            "This browser does not let a page call its own tools. Ask your agent to list the posts.".into()
        );
    }
    let listed =
        context.tools().await.map_err(|reason| format!("The browser could not list the tools: {reason}"))?;
    let entry = |tool: Tool| listed.iter().find(|(name, _)| name == tool.name()).map(|(_, entry)| entry);
    let missing: Vec<_> =
        Tool::ALL.into_iter().filter(|tool| entry(*tool).is_none()).map(Tool::name).collect();
    let Some(list_posts) = entry(Tool::ListPosts).filter(|_| missing.is_empty()) else {
        return Err(format!("The browser does not list {}.", missing.join(", ")));
    };
    let reply = context.call(list_posts, &json!({"limit": 1})).await;
    let reply = reply.map_err(|reason| format!("The browser could not call list_posts: {reason}"))?;
    match reply["error"]["message"].as_str() {
        _ if reply["ok"] == true => Ok(format!(
            "It works. The browser lists {}, and list_posts answered.",
            counted(Tool::ALL.len(), "tool")
        )),
        message => Err(format!("list_posts was called, but failed. {}", message.unwrap_or_default())),
    }
}
