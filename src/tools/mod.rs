//! The one tool catalogue. WebMCP, HTTP and MCP all call [`run`], each with its own [`Planner`].

mod accounts;
mod catalogue;
pub mod check;
mod inputs;
mod parse;
mod planner;
mod reading;
mod results;
pub mod schemas;
mod writing;

pub use catalogue::{Tool, catalogue};
pub use planner::{LATEST_COMMENTS, Planner, Risk};
pub use results::{Answer, Reply, refusal};
use serde_json::Value;

use crate::plan::{Error, Result};

/// Never fails: an error is part of the reply.
pub async fn run(planner: &impl Planner, tool: Tool, input: &Value) -> Reply {
    Reply::new(planner, answer(planner, tool, input).await)
}

async fn answer(planner: &impl Planner, tool: Tool, input: &Value) -> Result<Answer> {
    match tool {
        Tool::ListPosts => reading::list_posts(planner, parse::input(input)?).await,
        Tool::GetPost => reading::get_post(planner, parse::input(input)?).await,
        Tool::CreatePost => writing::create_post(planner, parse::input(input)?).await,
        Tool::SchedulePost => writing::schedule_post(planner, parse::input(input)?).await,
        Tool::PlanPosts => writing::plan_posts(planner, parse::input(input)?).await,
        Tool::UpdatePost => writing::update_post(planner, parse::input(input)?).await,
        Tool::UnschedulePost => writing::unschedule_post(planner, parse::input(input)?).await,
        Tool::DeletePost => writing::delete_post(planner, parse::input(input)?).await,
    }
}

pub fn no_such_tool() -> Error {
    let names = Tool::ALL.map(Tool::name).join(", ");
    crate::plan::Code::NotFound.because(format!("There is no such tool. The tools are {names}."))
}
