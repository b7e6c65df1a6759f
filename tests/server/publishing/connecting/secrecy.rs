//! Credentials stay on the server, encrypted with a key that no backup holds.

use std::{fs, path::Path, process::Command};

use postboard::plan::{AccountKey, Network, connection::Outage};
use serde_json::json;

use super::{super::support::dated, support::*};
use crate::support::*;

const KEY: AccountKey = AccountKey::LINKEDIN;

fn serving(folder: &Folder) -> Command {
    postboard(folder.path(), &format!("{SERVE} --log trace"))
}

/// Starts it, lets `ada` use it, stops it and returns its log.
async fn logged(mut command: Command, ada: &Caller, usage: impl AsyncFnOnce(Caller)) -> String {
    let log = tempfile::NamedTempFile::new().unwrap();
    let (serving, [address]) = Serving::by(command.stderr(log.reopen().unwrap()));
    usage(ada.moved_to(&Caller::new(address))).await;
    serving.terminate();
    assert_eq!(tokio::task::spawn_blocking(|| serving.exit_code()).await.unwrap(), Some(0));
    read(log.path())
}

fn read(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned()
}

#[tokio::test]
async fn no_credential_is_in_an_answer_the_log_an_export_or_a_backup() {
    let (networks, folder) = (networks().await, Folder::new().await);
    folder.set_stand_in(&networks.address);
    let (_, ada) = Serving::with_ada(&folder).await;
    let (mut seen, mut signing_secret) = (Vec::new(), String::new());
    let log = logged(serving(&folder), &ada, async |ada| {
        ada.save_app("linkedin", APP_SECRET).await;
        ada.connect_as(KEY, "acme").await;
        ada.sign_in_as(KEY, "revoked").await;
        signing_secret =
            ada.post(&path(AccountKey::X, "webhook"), &"https://hooks.example/hush-hook").await.ok();
        assert_eq!(ada.post(&path(AccountKey::X, "check"), &()).await.verdict(), "200");
        let post = ada.queue(ada.create(dated(&[(KEY, "Hello"), (AccountKey::X, "Hi")])).await.id).await.id;
        let unconfirmed = ada.add_account(Network::Mastodon, "Acme").await;
        for secret in ["hush-wrong", "hush-token-acme"] {
            let pasted = json!({"server": "social.example", "secret": secret});
            seen.push(ada.post(&path(unconfirmed, "secret"), &pasted).await.text());
        }
        let post = format!("posts/{post}");
        let connections =
            ["connections/linkedin", "connections/x", "connections/mastodon", "connection-warnings"];
        for address in connections.into_iter().chain(["session", "health", "activity", &post]) {
            seen.push(ada.get(&format!("/api/{address}")).await.ok::<serde_json::Value>().to_string());
        }
    })
    .await;
    assert_says(&log, &["/callback/{network}"]);
    assert_eq!(networks.asked("hush-hook")[0].json()["type"], "webhook.test");

    let backup = folder.path().join("copy.backup");
    folder.run("backup", &backup).await.ok();
    assert_says(&read(&backup), &["urn:li:person:acme"]);
    seen.extend([log, read(&backup)]);
    for command in ["export --format json", "export --format csv", "account list --json"] {
        seen.push(run(&mut postboard(folder.path(), command), "").ok().to_owned());
    }
    let key = folder.outside().secret_key.unwrap_or_else(|| read(&folder.path().join("secret.key")));
    for text in seen {
        for secret in [HUSH, &signing_secret, key.trim()] {
            assert!(!text.contains(secret), "{secret} is in {text:.2000}");
        }
    }
}

#[tokio::test]
async fn a_wrong_or_missing_key_is_named_at_the_start_and_costs_only_connecting_again() {
    let folder = Folder::sqlite();
    let (_, ada) = Serving::with_ada(&folder).await;
    run(&mut postboard(folder.path(), "account connect x --webhook https://hooks.example/1"), "").ok();
    let start = async |command, outage: Option<Outage>| {
        let usage =
            async |ada: Caller| assert_eq!(ada.connection(AccountKey::X).await.unwrap().outage, outage);
        assert_eq!(logged(command, &ada, usage).await.contains("POSTBOARD_SECRET_KEY"), outage.is_some());
    };
    let mut wrong = serving(&folder);
    wrong.env("POSTBOARD_SECRET_KEY", "another key, which is long enough to be taken");
    start(wrong, Some(Outage::WrongKey)).await;
    start(serving(&folder), None).await;

    fs::remove_file(folder.path().join("secret.key")).unwrap();
    start(serving(&folder), Some(Outage::WrongKey)).await;
    run(&mut postboard(folder.path(), "account connect x --webhook https://hooks.example/1"), "").ok();
    start(serving(&folder), None).await;
}

mod postgres {
    use super::*;

    #[tokio::test]
    #[ignore = "needs PostgreSQL"]
    async fn nothing_is_connected_without_a_key() {
        let folder = Folder::postgres().await;
        let mut connect = postboard(folder.path(), "account connect x --webhook https://hooks.example/1");
        assert_says(&run(connect.env_remove("POSTBOARD_SECRET_KEY"), "").stderr, &["POSTBOARD_SECRET_KEY"]);
        assert_eq!(folder.sql("SELECT account FROM connections").await, [""; 0]);
    }
}
