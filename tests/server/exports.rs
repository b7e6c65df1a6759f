//! Exports and the calendar feed.

use std::collections::BTreeMap;

use postboard::plan::{AccountKey, Field, NewPost, Op, When, team::SettingsChange};
use serde_json::Value;

use crate::support::*;

const AWKWARD: &str = "=1+1; Q&A <live> isn't far…\n\n- \"two\", 🚀 \\ ";

async fn planned() -> (Site, Caller) {
    let (site, ada) = Site::with_ada().await;
    let text = [(Field::Title, "@all".into()), (X, AWKWARD.into()), (LINKEDIN, "-é ".repeat(40))].into();
    let new = NewPost {
        text,
        labels: vec!["a, b".into()],
        when: Some(at("2027-03-16 15:30")),
        ..NewPost::default()
    };
    ada.change(ada.create(new).await.id, mark_posted(AccountKey::X)).await;
    ada.create(titled("A draft")).await;
    (site, ada)
}

/// Each event's properties, as another library reads them.
pub fn events(calendar: &[u8]) -> Vec<BTreeMap<String, String>> {
    let calendar = ical::IcalParser::new(calendar).next().unwrap().unwrap();
    let pair = |property: ical::property::Property| (property.name, property.value.unwrap());
    calendar.events.into_iter().map(|event| event.properties.into_iter().map(pair).collect()).collect()
}

#[tokio::test]
async fn an_export_moves_the_plan_to_another_team_and_adds_nothing_to_its_own() {
    let (site, ada) = planned().await;
    let csv = site.cli("export").stdout;
    assert_says(&csv, &["\"'@all\"", "\"'=1+1;", "\"'-é"]);
    for format in ["csv", "xlsx", "json"] {
        let file = ada.get(&format!("/api/export?format={format}")).await;
        assert_eq!(
            file.header("content-disposition"),
            format!("attachment; filename=\"postboard-2027-01-02.{format}\"")
        );
        assert_eq!(ada.post_bytes("/api/imports/000000000001", file.bytes.clone()).await.text(), "null");
        let (other, bo) = Site::with_ada().await;
        bo.post_bytes("/api/imports/000000000001", file.bytes).await.ok::<Value>();
        assert_eq!(other.cli("export").stdout, csv);
    }
}

#[tokio::test]
async fn an_export_holds_the_posts_that_pass_the_filter() {
    let (site, ada) = planned().await;
    let json = |arguments: &str| serde_json::from_str::<Value>(site.cli(arguments).ok()).unwrap();
    let dated = json("export --format json --from 2027-03-16 --network linkedin");
    assert_eq!(
        (each(&dated["posts"], "/copy/x"), each(&dated["posts"], "/utc")),
        (vec![AWKWARD], vec!["2027-03-16T14:30:00Z"])
    );
    let drafts = ada.get("/api/export?format=json&filter={\"status\":\"draft\"}").await.json();
    assert_eq!(each(&drafts["posts"], "/title"), ["A draft"]);
    assert_eq!(events(site.cli("export --format ics").stdout.as_bytes()).len(), 1);
}

#[tokio::test]
async fn the_feed_gives_instants_stable_ids_and_links_to_whoever_has_its_address() {
    let (site, ada) = Site::with_ada().await;
    ada.set(SettingsChange::Timezone("America/Chicago".into())).await;
    let text = [(Field::Title, "Early; or, not".into()), (X, "é".repeat(80) + "\nEND:VEVENT\u{7}")].into();
    let post = ada.create(NewPost { text, when: Some(at("2027-01-05 07:00")), ..NewPost::default() }).await;
    let path: String = ada.post("/api/me/feed", &()).await.ok();
    let feed = site.anonymous.get(&path).await;
    assert_eq!(feed.header("content-type"), "text/calendar; charset=utf-8");
    assert!(feed.text().split("\r\n").all(|line| line.len() <= 75 && !line.contains(char::is_control)));
    let [event] = &events(&feed.bytes)[..] else { panic!("not one event") };
    let link = format!("{}/post/{}", ada.address, post.id);
    assert_eq!(
        [&event["DTSTART"], &event["SUMMARY"], &event["URL"]],
        ["20270105T130000Z", r"Early\; or\, not", &link]
    );
    assert_eq!(event["DESCRIPTION"], format!(r"{link}\n\nX:\n{}\nEND:VEVENT", "é".repeat(80)));

    site.clock.set(NOW.plus(3_600));
    assert_eq!(site.anonymous.get(&path).await.bytes, feed.bytes);
    ada.change(post.id, Op::Schedule(When::Day("2027-07-05".parse().unwrap()))).await;
    let moved = events(&site.anonymous.get(&path).await.bytes).remove(0);
    assert_eq!(
        [&moved["UID"], &moved["DTSTART"], &moved["SEQUENCE"]],
        [&event["UID"], "20270705T120000Z", "2"]
    );
    assert!(moved["DTSTAMP"] > event["DTSTAMP"]);
    ada.change(post.id, Op::Trash).await;
    let empty = site.anonymous.get(&path).await.bytes;
    assert_eq!(events(&empty), []);
    assert_eq!(ical::IcalParser::new(&empty[..]).next().unwrap().unwrap().timezones.len(), 1);
}

#[tokio::test]
async fn a_feed_opens_nothing_else_and_ends_when_replaced_or_turned_off_or_its_owner_leaves() {
    let (site, ada) = Site::with_ada().await;
    let vic = site.member("vic", "viewer").await;
    let make = async |caller: &Caller| caller.post("/api/me/feed", &()).await.ok::<String>();
    let status = async |path: &str| site.anonymous.get(path).await.status;
    let (old, new, vics) = (make(&ada).await, make(&ada).await, make(&vic).await);
    assert_eq!([status(&old).await, status(&new).await], [404, 200]);
    let secret = new.trim_start_matches("/feed/").trim_end_matches(".ics");
    assert_eq!(ada.with_token(secret).post("/api/tools/list_posts", &()).await.status, 401);
    assert_eq!(status(&format!("/feed/{}.ics", ada.secret())).await, 404);
    ada.delete("/api/me/feed").await.ok::<()>();
    assert_eq!([status(&new).await, status(&vics).await], [404, 200]);
    ada.delete(&format!("/api/people/{}", vic.session().await.me.id)).await.ok::<Value>();
    assert_eq!(status(&vics).await, 404);
}
