//! An agent's logged change, in plain words.

use chrono::NaiveDate;

use crate::{
    client::platform::locale,
    plan::{Team, limits::counted},
    tools::Tool,
    wire::Activity,
};

/// A headline and a detail.
pub fn describe(entry: &Activity, team: &Team, today: NaiveDate) -> (String, String) {
    let what = match entry.posts.as_slice() {
        [only] => format!("“{}”", only.heading),
        several => counted(several.len(), "post"),
    };
    let times = || entry.posts.iter().filter_map(|post| post.moved_to).map(|at| team.zone.local(at));
    let when = match times().min().zip(times().max()) {
        Some((first, last)) if first == last => locale::moment(first, today),
        Some((first, last)) if first.date() == last.date() => locale::day(first.date(), today),
        Some((first, last)) => {
            format!("{} to {}", locale::day(first.date(), today), locale::day(last.date(), today))
        }
        None => String::new(),
    };
    match Tool::named(&entry.tool) {
        Some(Tool::CreatePost) => (format!("Wrote the draft {what}"), when),
        Some(Tool::PlanPosts) => (format!("Planned {what}"), when),
        Some(Tool::SchedulePost) => (format!("Scheduled {what}"), when),
        Some(Tool::UnschedulePost) => (format!("Moved {what} to the drafts"), when),
        Some(Tool::DeletePost) => (format!("Moved {what} to the trash"), when),
        _ => {
            let fields = entry.posts.first().map(|post| post.fields.join(", ")).unwrap_or_default();
            (format!("Edited {what}"), format!("Changed the {fields}"))
        }
    }
}
