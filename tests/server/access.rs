//! Every command and route, against every role, a read-only token and a stranger. A refusal leaves no trace.

use std::collections::BTreeSet;

use postboard::{
    plan::{
        AccountKey, Action, Media, MediaId, Network, Op, Role, When,
        account::AccountChange,
        labels::Colour,
        slots::Slot,
        team::{SettingsChange, USUAL_TIME},
    },
    tools::Tool,
};
use serde_json::{Value, json};

use crate::support::*;

#[derive(Clone, Copy, Debug)]
enum Who {
    Stranger,
    ReadOnlyToken,
    Person(Role),
}

#[derive(Clone, Copy)]
enum Needs {
    Nothing,
    /// A sign-in with at least this role.
    Page(Role),
    /// The same, or a token.
    Tool(Role),
    Token,
}

/// Method, route, what it needs, and a body. Ids are made up: it is enough to get past the guard.
type Row = (&'static str, String, Needs, Value);

const ID: &str = "0000000000";

fn routes() -> Vec<Row> {
    use Needs::{Nothing, Page, Token};
    use Role::{Admin, Editor, Viewer};
    let none = || Value::Null;
    let rows = [
        ("GET", "/healthz", Nothing, none()),
        ("GET", "/readyz", Nothing, none()),
        ("GET", "/.well-known/{*name}", Nothing, none()),
        ("GET", "/api/health", Page(Admin), none()),
        ("GET", "/assets/{version}/{*path}", Nothing, none()),
        ("POST", "/mcp", Token, none()),
        ("GET", "/api/openapi.json", Nothing, none()),
        ("GET", "/api/session", Nothing, none()),
        ("POST", "/api/link", Nothing, none()),
        ("GET", "/api/people/{id}/is-member", Nothing, none()),
        ("POST", "/api/setup", Nothing, none()),
        ("POST", "/api/join", Nothing, none()),
        ("POST", "/api/password-reset", Nothing, none()),
        ("GET", "/api/invitations", Page(Admin), none()),
        ("POST", "/api/invitations", Page(Admin), json!({"name": "New", "role": "admin"})),
        ("DELETE", "/api/invitations/{id}", Page(Admin), none()),
        ("DELETE", "/api/people/{id}", Page(Admin), none()),
        ("POST", "/api/people/{id}/role", Page(Admin), json!("admin")),
        ("POST", "/api/people/{id}/password-reset", Page(Admin), none()),
        ("POST", "/api/me/name", Page(Viewer), json!("Renamed")),
        ("POST", "/api/me/password", Page(Viewer), json!({"current": "wrong", "new": PASSWORD})),
        ("DELETE", "/api/me/other-sign-ins", Page(Viewer), none()),
        ("POST", "/api/search", Page(Viewer), json!({"query": "", "filter": {}, "limit": 1})),
        ("GET", "/api/posts/{id}", Page(Viewer), none()),
        ("DELETE", "/api/posts/{id}", Page(Admin), none()),
        ("GET", "/api/posts/{id}/comments/{number}", Page(Viewer), none()),
        ("GET", "/api/posts/{id}/history/{number}", Page(Viewer), none()),
        ("GET", "/api/posts/{id}/restoration/{number}", Page(Viewer), none()),
        ("POST", "/api/presence", Page(Viewer), json!({"editor": ID, "post": ID})),
        ("GET", "/api/months/{month}", Page(Viewer), none()),
        ("GET", "/api/activity", Page(Viewer), none()),
        ("GET", "/api/events", Page(Viewer), none()),
        ("POST", "/api/images", Page(Editor), none()),
        ("GET", "/api/images/{id}/{size}", Page(Viewer), none()),
        ("POST", "/api/import-preview", Page(Editor), none()),
        ("GET", "/api/imports", Page(Editor), none()),
        ("GET", "/api/imports/{id}", Page(Editor), none()),
        ("POST", "/api/imports/{id}", Page(Editor), none()),
        ("GET", "/api/export", Page(Viewer), none()),
        ("GET", "/api/me/feed", Page(Viewer), none()),
        ("POST", "/api/me/feed", Page(Viewer), none()),
        ("DELETE", "/api/me/feed", Page(Viewer), none()),
        ("POST", "/api/network-apps", Page(Admin), json!({"app": "threads", "id": "id", "secret": "secret"})),
        ("GET", "/api/connection-warnings", Page(Viewer), none()),
        ("GET", "/api/connections/{key}", Page(Viewer), none()),
        ("DELETE", "/api/connections/{key}", Page(Admin), none()),
        ("POST", "/api/connections/{key}/sign-in", Page(Admin), json!({})),
        ("POST", "/api/connections/{key}/secret", Page(Admin), json!({"server": "", "secret": ""})),
        ("POST", "/api/connections/{key}/choice", Page(Admin), json!({"remote": "", "is_own": true})),
        ("DELETE", "/api/connections/{key}/choice", Page(Viewer), none()),
        ("POST", "/api/connections/{key}/webhook", Page(Admin), json!("")),
        ("POST", "/api/connections/{key}/check", Page(Admin), none()),
        ("POST", "/api/connections/{key}/queuers", Page(Viewer), json!("only its owner gets further")),
        ("POST", "/api/connections/{key}/link", Page(Admin), none()),
        ("DELETE", "/api/connections/{key}/link", Page(Admin), none()),
        ("POST", "/api/connections/{key}/opened-link", Page(Viewer), none()),
        ("POST", "/api/publishing/paused", Page(Admin), json!(false)),
        ("POST", "/api/deliveries/{id}/report/{signature}", Nothing, none()),
        ("GET", "/files/{signature}/{*path}", Nothing, none()),
        ("GET", "/callback/{network}", Nothing, none()),
        ("GET", "/feed/{file}", Nothing, none()),
        ("GET", "/api/tokens", Page(Viewer), none()),
        ("POST", "/api/tokens", Page(Viewer), json!({"name": "New", "read_only": false})),
        ("DELETE", "/api/tokens/{id}", Page(Viewer), none()),
    ];
    rows.map(|(method, route, needs, body)| (method, route.to_owned(), needs, body)).into()
}

fn commands(post: &postboard::plan::Post) -> Vec<Row> {
    let (label, image) = (|| "news".to_owned(), MediaId::from_random(1));
    let slot = Slot { day: chrono::Weekday::Sun, time: USUAL_TIME, account: None };
    let ops = [
        Op::Create(titled("New")),
        edit(post, X, "Edited"),
        Op::AddLabel(label()),
        Op::RemoveLabel(label()),
        Op::Schedule(When::NEXT_FREE_SLOT),
        Op::Unschedule,
        Op::AddMedia(Media::new(image, 1, 1, Default::default())),
        Op::RemoveMedia(image),
        Op::MoveMedia { media: image, to: 0 },
        Op::PlaceMedia(vec![(image, Default::default())]),
        mark_posted(AccountKey::X),
        Op::UnmarkPosted(AccountKey::X),
        Op::CorrectPosted { account: AccountKey::X, link: None, time: None },
        Op::LeaveOut(AccountKey::X),
        Op::TrashIfBlank,
        Op::Trash,
        Op::Restore,
        Op::Keep,
        Op::Expect(1),
        Op::RestoreVersion(1),
        Op::SetOwner(None),
        Op::RequestReview,
        Op::RequestChanges("Please".into()),
        Op::Approve { seen: 1 },
        Op::ClearReview,
    ];
    let by_editors = [
        SettingsChange::AddSlots(vec![slot]),
        SettingsChange::RemoveSlot(slot),
        SettingsChange::AddLabel(label()),
        SettingsChange::ColourLabel(label(), Colour::Teal),
        SettingsChange::RenameLabel { from: label(), to: "News".into() },
        SettingsChange::RemoveLabel("News".into()),
    ];
    let by_admins = [
        SettingsChange::Timezone("Europe/Paris".into()),
        SettingsChange::WeekStartsOn(slot.day),
        SettingsChange::NarrowWeekends(true),
        SettingsChange::RequireApproval(true),
        SettingsChange::Account(AccountKey::first(Network::Bluesky), AccountChange::On(true)),
    ];
    let comment = || Op::Comment("Hello".into());
    let smuggled = [comment(), Op::Trash].map(|op| postboard::plan::Step { post: post.id, op });
    let others = [
        (Action::on(post.id, comment()), Role::Viewer),
        (Action::Posts(smuggled.into()), Role::Editor),
        (Action::Each(Vec::new()), Role::Editor),
        (Action::KeepRun(1), Role::Editor),
        (Action::UndoRun { run: 1, overwrite_up_to: None }, Role::Editor),
        (Action::Undo { commands: Vec::new(), overwrite_up_to: None }, Role::Editor),
    ];
    (ops.into_iter().map(|op| (Action::on(post.id, op), Role::Editor)))
        .chain(by_editors.map(|change| (Action::Settings(change), Role::Editor)))
        .chain(by_admins.map(|change| (Action::Settings(change), Role::Admin)))
        .chain(others)
        .map(|(action, role)| ("POST", "/api/commands".to_owned(), Needs::Page(role), json!(command(action))))
        .collect()
}

fn tools(post: &postboard::plan::Post) -> Vec<Row> {
    let new = json!({"title": "New", "copy": {}});
    let row = |tool: Tool| {
        let input = match tool {
            Tool::ListPosts => json!({}),
            Tool::CreatePost => new.clone(),
            Tool::PlanPosts => json!({"posts": [new]}),
            Tool::SchedulePost => json!({"id": post.id, "date": "2027-03-01"}),
            Tool::UpdatePost => json!({"id": post.id, "revision": 1, "notes": "Edited"}),
            Tool::GetPost | Tool::UnschedulePost | Tool::DeletePost => json!({"id": post.id}),
        };
        let role = if tool.only_reads() { Role::Viewer } else { Role::Editor };
        ("POST", format!("/api/tools/{}", tool.name()), Needs::Tool(role), input)
    };
    Tool::ALL.map(row).into()
}

fn refusal(who: Who, needs: Needs) -> Option<u16> {
    match (who, needs) {
        (_, Needs::Nothing) | (Who::ReadOnlyToken, Needs::Token | Needs::Tool(Role::Viewer)) => None,
        (Who::ReadOnlyToken, Needs::Tool(_)) => Some(403),
        (Who::Person(role), Needs::Page(needed) | Needs::Tool(needed)) => (role < needed).then_some(403),
        _ => Some(401),
    }
}

#[tokio::test]
async fn each_caller_is_refused_exactly_what_is_not_theirs_and_a_refusal_leaves_no_trace() {
    let (site, ada) = Site::with_ada().await;
    let callers = [
        (Who::Stranger, site.anonymous.clone()),
        (Who::ReadOnlyToken, ada.token("Reader", true).await),
        (Who::Person(Role::Viewer), site.member("vic", "viewer").await),
        (Who::Person(Role::Editor), site.member("ben", "editor").await),
        (Who::Person(Role::Admin), ada.clone()),
    ];
    for (who, caller) in callers {
        let post = ada.create(titled("The secret plan")).await;
        for (method, route, needs, body) in [routes(), commands(&post), tools(&post)].concat() {
            let path = route
                .replace("{key}", "x")
                .split('/')
                .map(|part| if part.starts_with('{') { ID } else { part })
                .collect::<Vec<_>>()
                .join("/");
            let before = site.contents().await;
            let response = match method {
                "GET" => caller.get(&path).await,
                "DELETE" => caller.delete(&path).await,
                _ => caller.post(&path, &body).await,
            };
            let (expected, case) =
                (refusal(who, needs), format!("{who:?} {method} {route} {body}: {}", response.text()));
            assert_eq!(
                Some(response.status).filter(|status| [401, 403].contains(status)),
                expected,
                "{case}"
            );
            assert!(response.status < 500, "{case}");
            if expected.is_some() {
                assert!(
                    site.contents().await == before && !response.text().contains("secret plan"),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn the_table_has_every_route() {
    let source = include_str!("../../src/server/http/routes.rs");
    let served: BTreeSet<&str> =
        source.split(".route(").skip(1).filter_map(|call| call.split('"').nth(1)).collect();
    let routes = routes();
    let listed = routes.iter().map(|(_, route, ..)| route.strip_prefix("/api").unwrap_or(route));
    assert_eq!(served, listed.chain(["/commands", "/tools/{name}"]).collect());
}
