//! Accounts in imports, exports, the feed and the command line.

use postboard::{
    plan::{
        AccountKey, CommandId, Field, Network, NewPost, Op, Outcome, account::AccountChange,
        team::SettingsChange,
    },
    wire::sheets::{Import, Preview},
};
use serde_json::{Value, json};

use crate::{exports::events, support::*};

const SHEET: &str = "Title,Date,Time,LinkedIn,LinkedIn (Maya),X\nLaunch,2029-03-13,9:00,Ours,Hers,Short\n";

async fn import(caller: &Caller, file: impl Into<Vec<u8>>, choices: Value) -> Option<Import> {
    let id = CommandId::from_random(rand::random());
    caller.post_bytes(&format!("/api/imports/{id}?choices={choices}"), file).await.ok()
}

fn printed(site: &Site, arguments: &str) -> Value {
    serde_json::from_str(site.cli(arguments).ok()).unwrap()
}

fn keys_on(site: &Site) -> String {
    let mut accounts = printed(site, "account list --json");
    accounts.as_array_mut().unwrap().retain(|account| account["on"] == true);
    each(&accounts, "/key").join(" ")
}

fn own_time(account: AccountKey, time: &str) -> Op {
    Op::SetTimes { when: None, times: [(account, time.parse().ok())].into() }
}

#[tokio::test]
async fn the_command_line_adds_and_lists_accounts() {
    let (site, _ada) = Site::with_ada().await;
    assert_eq!(site.cli("account add linkedin --name Maya --handle @maya").ok(), "linkedin_maya");
    assert_eq!(site.cli("account add instagram --name Acme").ok(), "instagram");
    let before = site.cli("account list").ok().to_owned();
    assert_says(&before, &["linkedin_maya  LinkedIn  Maya  @maya\n"]);
    assert_says(
        &site.cli("account add linkedin --name Tom --handle maya").stderr,
        &["already a LinkedIn account"],
    );
    assert_says(&site.cli("account add linkedin").stderr, &["Give it a name"]);
    assert_says(&site.cli("account add orkut --name Tom").stderr, &["linkedin, x, bluesky"]);
    assert_eq!(site.cli("account list").ok(), before);
    let maya = json!({"key": "linkedin_maya", "network": "linkedin", "name": "Maya", "handle": "maya", "limit": 3000, "on": true});
    assert_eq!(printed(&site, "account list --json")[1], maya);
}

#[tokio::test]
async fn an_import_adds_an_account_once_and_undoing_it_retires_that_unless_it_is_used() {
    let (site, ada) = Site::with_ada().await;
    let preview: Preview = ada.post_bytes("/api/import-preview", SHEET).await.ok();
    assert_eq!(
        (preview.added_accounts, keys_on(&site)),
        (vec!["LinkedIn (Maya)".into()], "linkedin x".into())
    );
    let made = import(&ada, SHEET, json!({})).await.unwrap();
    let state = ada.state().await;
    assert_eq!((import(&ada, SHEET, json!({})).await, ada.state().await), (None, state));

    let undo: Outcome = ada.undo(&[made.command], false).await.ok();
    assert_eq!(keys_on(&site), "linkedin x");
    let redo: Outcome = ada.undo(&[undo.logged.unwrap()], false).await.ok();
    assert_eq!(keys_on(&site), "linkedin linkedin_maya x");
    ada.undo(&[redo.logged.unwrap()], false).await.ok::<Outcome>();
    assert_eq!(keys_on(&site), "linkedin x");

    let again = import(&ada, "Title,LinkedIn (Maya)\nAnother,Hers again", json!({})).await.unwrap();
    let text = [(Field::Copy("linkedin_maya".parse().unwrap()), "Mine".into())].into();
    ada.create(NewPost { text, ..NewPost::default() }).await;
    ada.undo(&[again.command], false).await.ok::<Outcome>();
    assert_eq!(keys_on(&site), "linkedin linkedin_maya x");
}

#[tokio::test]
async fn undoing_an_import_keeps_an_account_that_has_been_connected() {
    let (site, ada) = Site::with_ada().await;
    let made = import(&ada, SHEET, json!({})).await.unwrap();
    site.cli("account connect linkedin_maya --webhook https://hooks.example/1").ok();
    ada.undo(&[made.command], false).await.ok::<Outcome>();
    assert_eq!(keys_on(&site), "linkedin linkedin_maya x");
}

#[tokio::test]
async fn an_editor_is_told_that_it_takes_an_admin_and_gets_the_rest_later() {
    let (site, ada) = Site::with_ada().await;
    let eve = site.member("eve", "editor").await;
    let preview: Preview = eve.post_bytes("/api/import-preview", SHEET).await.ok();
    assert_says(&preview.warnings.first[0].message, &["LinkedIn (Maya)", "only an admin"]);
    assert_eq!(preview.posts.first[0].notes, "LinkedIn (Maya): Hers");
    let turning_on =
        eve.post_bytes(r#"/api/imports/000000000001?choices={"turn_on":["instagram"]}"#, SHEET).await;
    assert_eq!(turning_on.status, 403);
    import(&eve, SHEET, json!({})).await.unwrap();
    assert_eq!(keys_on(&site), "linkedin x");

    ada.add_account(Network::Linkedin, "Maya").await;
    assert_eq!(import(&eve, SHEET, json!({"on_change": "update"})).await.unwrap().updated, 1);
    let post = &printed(&site, "export --format json")["posts"][0];
    assert_eq!([&post["copy"]["linkedin_maya"], &post["notes"]], ["Hers", ""]);
}

#[tokio::test]
async fn the_command_line_turns_a_network_on_only_if_asked_and_used() {
    let (site, _ada) = Site::with_ada().await;
    let import = "import tests/spreadsheets/network-header.csv";
    assert_says(site.cli(import).ok(), &["Instagram is turned off", "add --turn-on instagram."]);
    assert_says(
        site.cli(&format!("{import} --turn-on instagram,tiktok")).ok(),
        &["account instagram", "Imported 1 post;"],
    );
    assert_eq!(keys_on(&site), "linkedin x instagram");
}

#[tokio::test]
async fn an_update_keeps_what_the_sheet_does_not_speak_of_and_moves_own_times_along() {
    let (site, ada) = Site::with_ada().await;
    import(&ada, SHEET, json!({})).await;
    let (post, tom) = (ada.state().await.2.remove(0), ada.add_account(Network::X, "Tom").await);
    ada.change(post.id, edit(&post, Field::FirstComment(AccountKey::LINKEDIN), "Link")).await;
    ada.change(post.id, own_time(AccountKey::X, "17:00")).await;
    let chosen = ada.change(post.id, Op::AddAccount(tom)).await.content.chosen.clone();
    for (day, copy) in [("2029-03-27", "Hers again"), ("2029-04-03", "Hers at last")] {
        let changed = SHEET.replace("2029-03-13", day).replace("Hers", copy);
        assert_eq!(import(&ada, changed, json!({"on_change": "update"})).await.unwrap().updated, 1);
        let now = &printed(&site, "export --format json")["posts"][0];
        assert_eq!([&now["date"], &now["copy"]["linkedin_maya"], &now["times"]["x"]], [day, copy, "17:00"]);
        assert_eq!([&now["first_comment"]["linkedin"], &now["copy"]["x_tom"]], ["Link", "Short"]);
        assert_eq!(ada.stored(post.id).await.content.chosen, chosen);
    }
}

#[tokio::test]
async fn an_export_brings_its_accounts_to_another_team_but_not_for_an_editor() {
    let (site, ada) = Site::with_ada().await;
    import(&ada, SHEET, json!({})).await;
    let (post, maya) = (ada.state().await.2.remove(0), "linkedin_maya".parse().unwrap());
    ada.change(post.id, own_time(maya, "12:15")).await;
    ada.set(SettingsChange::Account(AccountKey::LINKEDIN, AccountChange::Name("=Acme".into()))).await;
    ada.set(SettingsChange::Account(maya, AccountChange::Name("The founder".into()))).await;
    ada.add_account(Network::X, "Jobs").await;
    for format in ["csv", "xlsx", "json"] {
        let file = ada.get(&format!("/api/export?format={format}")).await.bytes;
        assert_eq!(import(&ada, file.clone(), json!({})).await, None);
        let (other, bo) = Site::with_ada().await;
        let refused =
            other.member("eve", "editor").await.post_bytes("/api/imports/000000000001", file.clone()).await;
        assert_eq!(refused.verdict(), "400 invalid_input accounts");
        import(&bo, file, json!({})).await;
        for command in ["export", "account list --json"] {
            assert_eq!(other.cli(command).stdout, site.cli(command).stdout, "{format}");
        }
    }
}

#[tokio::test]
async fn another_teams_export_renames_no_account_that_has_posts() {
    let (theirs, them) = Site::with_ada().await;
    them.set(SettingsChange::Account(AccountKey::X, AccountChange::Name("Rival".into()))).await;
    them.add_account(Network::X, "Maya").await;
    them.create(titled("Theirs")).await;
    let (_site, ada) = Site::with_ada().await;
    ada.create(titled("Ours")).await;
    import(&ada, theirs.cli("export --format json").ok(), json!({})).await.unwrap();
    assert_eq!(ada.session().await.team.settings.account(AccountKey::X).name, "");
    assert_eq!(ada.titles(json!({})).await.len(), 2);
}

#[tokio::test]
async fn an_editor_who_undoes_an_import_retires_no_account() {
    let (site, ada) = Site::with_ada().await;
    let id = CommandId::from_random(1);
    ada.post_bytes(&format!("/api/imports/{id}"), SHEET).await.ok::<Value>();
    site.member("ben", "editor").await.undo(&[id], false).await.ok::<Outcome>();
    assert!(ada.titles(json!({})).await.is_empty());
    assert_eq!(keys_on(&site), "linkedin linkedin_maya x");
}

#[tokio::test]
async fn a_first_name_is_the_one_account_that_starts_with_it() {
    for (names, keys) in
        [(&["Maya Okafor"][..], "linkedin_maya_okafor"), (&["Maya Lin", "Maya Okafor"], "linkedin_maya")]
    {
        let (_site, ada) = Site::with_ada().await;
        for name in names {
            ada.add_account(Network::Linkedin, name).await;
        }
        import(&ada, SHEET, json!({})).await.unwrap();
        assert_eq!(
            ada.data("list_posts", json!({})).await["posts"][0]["accounts"],
            json!(["linkedin", keys, "x"])
        );
    }
}

#[tokio::test]
async fn a_network_filters_by_all_of_its_accounts_and_lists_a_post_once() {
    let (site, ada) = Site::with_ada().await;
    import(&ada, format!("{SHEET}Hers,,,,Alone,\nOurs,,,Alone,,\nShort,,,,,Alone"), json!({})).await;
    let titles = |filter: &str| {
        each(&printed(&site, &format!("export --format json {filter}"))["posts"], "/title").join(" ")
    };
    assert_eq!(titles("--network linkedin"), "Launch Hers Ours");
    assert_eq!(titles("--account linkedin_maya"), "Launch Hers");
    assert_says(&site.cli("export --network linkedin_maya").stderr, &["linkedin, x, bluesky"]);
    assert_says(&site.cli("export --account x_tom").stderr, &["linkedin, linkedin_maya and x"]);
    let found = ada
        .post("/api/search", &json!({"query": "", "filter": {"network": "linkedin"}, "limit": 9}))
        .await
        .json();
    assert_eq!((&found["total"], each(&found["posts"], "/id").len()), (&json!(3), 3));
    assert_eq!(
        ada.get(r#"/api/export?format=csv&filter={"network":"orkut"}"#).await.verdict(),
        "400 invalid_input filter"
    );
}

#[tokio::test]
async fn the_feed_names_accounts_and_gives_an_own_time_its_own_event() {
    let (site, ada) = Site::with_ada().await;
    import(&ada, SHEET, json!({})).await;
    let (id, maya) = (ada.state().await.2[0].id, "linkedin_maya".parse().unwrap());
    let path: String = ada.post("/api/me/feed", &()).await.ok();
    assert_says(
        &events(&site.anonymous.get(&path).await.bytes)[0]["DESCRIPTION"],
        &[r"LinkedIn (Maya):\nHers"],
    );
    for (time, start) in [("12:00", "20290313T110000Z"), ("13:00", "20290313T120000Z")] {
        ada.change(id, own_time(maya, time)).await;
        let [shared, own] = &events(&site.anonymous.get(&path).await.bytes)[..] else {
            panic!("not two events")
        };
        assert_eq!([&shared["UID"], &shared["DTSTART"]], [&format!("{id}@postboard"), "20290313T080000Z"]);
        assert!(!shared["DESCRIPTION"].contains("Hers"));
        let uid = format!("{id}-linkedin_maya@postboard");
        assert_eq!(
            [&own["UID"], &own["DTSTART"], &own["SUMMARY"]],
            [&uid, start, "Launch · LinkedIn (Maya)"]
        );
    }
}
