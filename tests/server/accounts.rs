//! Several accounts on a network: adding and retiring them, and which of them a post is for.

use postboard::plan::{
    AccountKey, Action, Field, Media, Network, NewPost, Op, Status, account::AccountChange, media::Placement,
    team::SettingsChange,
};
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn the_first_account_on_a_network_has_its_key_and_no_key_ever_changes() {
    let (_site, ada) = Site::with_ada().await;
    let mut keys = Vec::new();
    for (network, name) in [
        (Network::Linkedin, "Maya"),
        (Network::Instagram, "Shop"),
        (Network::Instagram, "Maya"),
        (Network::Linkedin, "Maya!"),
    ] {
        keys.push(ada.add_account(network, name).await);
    }
    assert_eq!(json!(keys), json!(["linkedin_maya", "instagram", "instagram_maya", "linkedin_maya_2"]));

    let team = ada
        .set(SettingsChange::Account(keys[0], AccountChange::Name("Maya Okafor".into())))
        .await
        .team
        .unwrap();
    assert_eq!(team.settings.caption(keys[0]), "LinkedIn (Maya Okafor)");
    for typed in ["@maya", "https://www.linkedin.com/in/maya/?trk=a/b", "social.example/@maya"] {
        ada.set(SettingsChange::Account(keys[0], AccountChange::Handle(typed.into()))).await;
        assert_eq!(ada.session().await.team.settings.account(keys[0]).handle, "maya");
    }
    ada.set(SettingsChange::Account(keys[0], AccountChange::On(false))).await;
    assert_eq!(ada.add_account(Network::Linkedin, "maya okafor").await, keys[0]);

    ada.set(SettingsChange::Account(AccountKey::LINKEDIN, AccountChange::On(false))).await;
    assert_eq!(
        ada.add_account(Network::Linkedin, "Ben").await.to_string(),
        "linkedin_ben",
        "the retired one has posts"
    );
}

#[tokio::test]
async fn a_bad_account_is_refused_and_changes_nothing() {
    let (_site, ada) = Site::with_ada().await;
    let maya = ada.add_account(Network::Linkedin, "Maya").await;
    ada.set(SettingsChange::Account(AccountKey::X, AccountChange::Occasional(true))).await;
    let add = |name: &str| SettingsChange::AddAccount { network: Network::Linkedin, name: name.into() };
    let stranger = "0000000000".parse().ok();
    let before = ada.state().await;
    for (change, verdict) in [
        (add(" MAYA "), "400 invalid_input name"),
        (add(" "), "400 invalid_input name"),
        (add(&"a".repeat(101)), "413 too_large name"),
        (
            SettingsChange::Account(AccountKey::LINKEDIN, AccountChange::Name("maya".into())),
            "400 invalid_input name",
        ),
        (
            SettingsChange::Account(AccountKey::LINKEDIN, AccountChange::Occasional(true)),
            "400 invalid_input networks",
        ),
        (SettingsChange::Account(maya, AccountChange::Poster(stranger)), "400 invalid_input poster"),
        (
            SettingsChange::Account("x_nobody".parse().unwrap(), AccountChange::On(true)),
            "400 invalid_input account",
        ),
    ] {
        assert_eq!(ada.attempt(Action::Settings(change)).await.verdict(), verdict);
    }
    assert_eq!(ada.state().await, before);
}

#[tokio::test]
async fn the_tools_write_find_and_count_by_account() {
    let (_site, ada) = Site::with_ada().await;
    let usual = ada.draft("Usual").await;
    assert_eq!(ada.data("list_posts", json!({})).await["posts"][0].get("accounts"), None);
    let maya = ada.add_account(Network::Linkedin, "Maya").await;
    assert_eq!(ada.read(&usual["id"]).await["length"], usual["length"]);
    assert_says(
        &ada.get("/api/openapi.json").await.text(),
        &["linkedin_maya", "LinkedIn (Maya). Up to 3,000"],
    );

    let long = json!({"title": "Story", "copy": {"linkedin_maya": "a".repeat(3_001)}});
    let story = ada.warned("create_post", long, &["over_limit"]).await["post"].take();
    assert_eq!(story["length"], json!({"linkedin_maya": {"used": 3_001, "limit": 3_000}}));
    for finding in
        [json!({"account": "linkedin_maya"}), json!({"needs": "shortening"}), json!({"query": "maya"})]
    {
        assert_eq!(
            ada.data("list_posts", finding).await["posts"]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| &row["accounts"])
                .collect::<Vec<_>>(),
            [&json!(["linkedin_maya"])]
        );
    }
    assert!(ada.titles(json!({"account": "linkedin"})).await.is_empty());
    let message = ada.refused("list_posts", json!({"account": "Maya"}), "400 invalid_input account").await;
    assert_says(&message, &["linkedin, linkedin_maya, x"]);

    ada.set(SettingsChange::Account(maya, AccountChange::On(false))).await;
    assert_eq!(ada.titles(json!({"account": "linkedin_maya"})).await, ["Story"]);
    let more = json!({"title": "More", "copy": {"linkedin_maya": "Hi"}});
    ada.refused("create_post", more, "400 invalid_input copy.linkedin_maya").await;
}

#[tokio::test]
async fn an_added_account_starts_from_the_copy_and_leaving_it_out_can_be_undone() {
    let (_site, ada) = Site::with_ada().await;
    let maya = ada.add_account(Network::Linkedin, "Maya").await;
    let post = ada.create(titled("Launch")).await;
    let post = ada.change(post.id, edit(&post, X, "One\n---\nTwo")).await;
    let post = ada.change(post.id, Op::AddAccount(maya)).await;
    assert_eq!(post.content.text(Field::Copy(maya)), "One\n\nTwo");
    let post = ada.change(post.id, edit(&post, Field::FirstComment(maya), "The link")).await;

    let left_out = ada.perform(Action::on(post.id, Op::RemoveAccount(maya))).await;
    assert!(left_out.posts[0].content.texts().keys().all(|field| field.account() != Some(maya)));
    ada.undo(&[left_out.logged.unwrap()], false).await.ok::<serde_json::Value>();
    assert_eq!(ada.stored(post.id).await.content, post.content);

    assert_eq!(ada.change(post.id, mark_posted(maya)).await.status(), Status::Scheduled);
    let too_late = ada.attempt(Action::on(post.id, Op::RemoveAccount(maya))).await;
    assert_eq!(too_late.verdict(), "409 already_posted copy.linkedin_maya");
    assert_eq!(ada.change(post.id, Op::RemoveAccount(AccountKey::X)).await.status(), Status::Posted);
}

#[tokio::test]
async fn an_agent_is_told_where_each_file_goes_and_what_a_network_would_refuse() {
    let (_site, ada) = Site::with_ada().await;
    ada.add_account(Network::Instagram, "Shop").await;
    ada.warned(
        "create_post",
        json!({"title": "No picture", "copy": {"instagram": "Hi"}}),
        &["media_refused"],
    )
    .await;

    let pdf: Media = ada.post_bytes("/api/images", files::pdf(3, 0)).await.ok();
    let post = ada.create(NewPost { media: vec![pdf.clone()], ..titled("Slides") }).await;
    let input = |date| json!({"id": post.id, "date": date});
    let reply = ada.tool("schedule_post", input("2027-02-01")).await.json();
    assert_says(reply["warnings"][0]["message"].as_str().unwrap(), &["X takes no PDFs."]);
    let placement = Placement { accounts: [AccountKey::LINKEDIN].into(), part: 0 };
    ada.change(post.id, Op::PlaceMedia(vec![(pdf.id, placement)])).await;
    ada.data("schedule_post", input("2027-02-02")).await;
    let read = ada.read(post.id).await;
    assert_eq!((&read["pdfs"], read.get("images")), (&json!([{"alt": "", "accounts": ["linkedin"]}]), None));
}

#[tokio::test]
async fn an_agent_is_told_that_a_time_or_a_first_comment_without_copy_goes_nowhere() {
    let (_site, ada) = Site::with_ada().await;
    let [one, other] = [ada.draft("One").await, ada.draft("Other").await].map(|post| id_of(&post));
    ada.warned(
        "schedule_post",
        json!({"id": one, "date": "2027-02-01", "times": {"linkedin": "17:00"}}),
        &["no_copy"],
    )
    .await;
    ada.warned(
        "update_post",
        json!({"id": other, "revision": 1, "first_comment": {"linkedin": "Link"}}),
        &["no_copy"],
    )
    .await;
}

#[tokio::test]
async fn an_approval_covers_the_accounts_and_all_their_text_but_not_their_times() {
    let (_site, ada) = Site::with_ada().await;
    let maya = ada.add_account(Network::Linkedin, "Maya").await;
    let mastodon = ada.add_account(Network::Mastodon, "Example").await;
    let id = ada.create(titled("Launch")).await.id;
    ada.change(id, Op::AddAccount(mastodon)).await;
    ada.change(id, Op::Schedule(at("2027-02-01 10:00"))).await;
    let writes = |field| Op::Edit {
        base: u32::MIN,
        text: [(field, "More".into())].into(),
        labels: None,
        starts_version: false,
    };
    for (op, stays) in [
        (Op::SetTimes { when: None, times: [(AccountKey::X, "17:00:00".parse().ok())].into() }, true),
        (Op::RemoveAccount(AccountKey::LINKEDIN), true),
        (Op::AddAccount(maya), false),
        (writes(Field::FirstComment(maya)), false),
        (writes(Field::ContentWarning(mastodon)), false),
        (Op::RemoveAccount(maya), false),
    ] {
        ada.change(id, Op::Approve { seen: ada.stored(id).await.revision }).await;
        assert_eq!(ada.change(id, op.clone()).await.content.is_approved(), stays, "{op:?}");
    }
}

#[tokio::test]
async fn a_first_comment_and_a_content_warning_count_as_their_network_counts_them() {
    let (_site, ada) = Site::with_ada().await;
    ada.add_account(Network::Mastodon, "Example").await;
    ada.add_account(Network::Tiktok, "Example").await;
    let new = json!({"title": "Launch", "copy": {"linkedin": "Hi", "x": "Hi", "mastodon": "a".repeat(490)}});
    let id = ada.data("create_post", new).await["post"]["id"].take();
    let update = async |name: &str, account: &str, text: String, warnings| {
        let revision = ada.read(&id).await["revision"].take();
        ada.warned("update_post", json!({"id": id, "revision": revision, name: {account: text}}), warnings)
            .await["post"]
            .take()
    };
    assert_eq!(
        update("content_warning", "mastodon", "w".repeat(11), &["over_limit"]).await["length"]["mastodon"]["used"],
        501
    );
    update("content_warning", "mastodon", "Spoiler".into(), &[]).await;
    assert_eq!(
        update("first_comment", "x", "a".repeat(281), &["over_limit"]).await["length"]["x"]["used"],
        2
    );
    assert_eq!(ada.titles(json!({"needs": "shortening"})).await, ["Launch"]);
    let approval =
        ada.attempt(Action::on(id.as_str().unwrap().parse().unwrap(), Op::Approve { seen: 99 })).await;
    assert_says(&approval.message(), &["The X copy has a first comment that is too long"]);
    update("first_comment", "x", String::new(), &[]).await;
    update("first_comment", "linkedin", "a".repeat(1_251), &["over_limit"]).await;
    update("first_comment", "linkedin", "See the brochure".into(), &[]).await;

    let post = ada.read(&id).await;
    assert_eq!(
        [&post["first_comment"], &post["content_warning"]],
        [&json!({"linkedin": "See the brochure"}), &json!({"mastodon": "Spoiler"})]
    );
    assert_eq!(ada.titles(json!({"query": "brochure"})).await, ["Launch"]);
    for (name, account) in [("content_warning", "x"), ("first_comment", "tiktok")] {
        let input = json!({"id": id, "revision": post["revision"], name: {account: "No"}});
        ada.refused("update_post", input, &format!("400 invalid_input {name}.{account}")).await;
    }
}
