//! The command line.

use std::path::Path;

use chrono::Weekday;
use postboard::{
    plan::{Role, Settings},
    tools::catalogue,
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

fn add(folder: &Path, email: &str, password: &str) -> Ran {
    run(
        &mut postboard(folder, &format!("user add {email} --name Bo --role editor --password-stdin")),
        password,
    )
}

#[tokio::test]
async fn serve_prints_a_set_up_link_and_what_it_confirmed_survives_a_kill() {
    let folder = Folder::new().await;
    let (serving, [address, link]) = Serving::start(folder.path());
    let form = json!({
        "secret": link.strip_prefix(&format!("{address}/setup#")).unwrap(), "samples": false,
        "name": "Ada", "email": "ada@example.com", "password": PASSWORD, "timezone": "America/Vancouver",
    });
    let anonymous = Caller::new(address);
    let ada = anonymous.with_cookie(&anonymous.post("/api/setup", &form).await);
    let post = ada.create(titled("Launch")).await;
    let post = ada.change(post.id, postboard::plan::Op::Schedule(at("2027-01-15 09:00"))).await;
    assert_eq!(post.at(), Some(utc("2027-01-15 16:00")));
    drop(serving);

    let (_serving, [address]) = Serving::start(folder.path());
    assert_eq!(ada.moved_to(&Caller::new(address)).stored(post.id).await, *post);
}

#[tokio::test]
async fn people_tokens_and_settings_reach_a_running_server() {
    let (site, _) = Site::with_ada().await;
    assert_eq!(add(site.folder.path(), "Bo@Example.com", &format!("{PASSWORD}\r\nignored")).ok(), "");
    assert_eq!(site.cli("settings set week-start sunday").ok(), "");
    let bo = site.sign_in("bo@example.com").await;
    let session = bo.session().await;
    assert_eq!((session.me.role, session.team.settings.week_starts_on), (Role::Editor, Weekday::Sun));

    let create = "token create BO@example.com";
    let by_variable =
        |value| run(postboard(site.folder.path(), create).env("POSTBOARD_READ_ONLY", value), "");
    for (made, verdict) in [
        (site.cli(create), "200"),
        (site.cli(&format!("{create} --read-only")), "403 forbidden"),
        (by_variable("true"), "403 forbidden"),
        (by_variable("1"), "403 forbidden"),
        (by_variable("0"), "200"),
    ] {
        let response = bo.with_token(made.ok()).tool("create_post", json!({"title": "T", "copy": {}})).await;
        assert_eq!(response.verdict(), verdict);
    }
}

#[test]
fn commands_started_at_once_share_a_new_private_folder() {
    let parent = TempDir::new().unwrap();
    let folder = &parent.path().join("new").join("data");
    std::thread::scope(|scope| {
        for number in 0..6 {
            scope.spawn(move || assert_eq!(add(folder, &format!("{number}@example.com"), PASSWORD).ok(), ""));
        }
    });
    #[cfg(unix)]
    for path in [folder, &folder.join("postboard.db")] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[tokio::test]
async fn a_mistake_gets_a_plain_error_and_a_failing_exit_code() {
    let (site, ada) = Site::with_ada().await;
    let folder = site.folder.path();
    let damaged = TempDir::new().unwrap();
    let file = damaged.path().join("postboard.db");
    std::fs::write(&file, "Not a database. ".repeat(100)).unwrap();
    let taken = ada.address.trim_start_matches("http://");

    for (ran, code, says) in [
        (add(folder, "ADA@example.com", PASSWORD), 1, "ada@example.com already has an account"),
        (add(folder, "bo", PASSWORD), 1, "Give an email address"),
        (add(folder, "bo@example.com", "short"), 1, "at least 8 characters"),
        (add(folder, "bo@example.com", ""), 1, "no password"),
        (add(&file, "bo@example.com", PASSWORD), 1, "cannot write to"),
        (add(damaged.path(), "bo@example.com", PASSWORD), 1, "not a database"),
        (site.cli("user add bo@example.com --name Bo --role editor"), 2, "not provided:\n  --password-stdin"),
        (
            site.cli("user add bo@example.com --name Bo --role boss --password-stdin"),
            2,
            "admin, editor, viewer",
        ),
        (site.cli("user reset-password bo@example.com"), 1, "bo@example.com has no account"),
        (site.cli("token create bo@example.com"), 1, "bo@example.com has no account"),
        (site.cli("settings set timezone Berlin"), 1, "such as Europe/Berlin"),
        (site.cli("settings set week-start someday"), 1, "such as monday"),
        (site.cli(&format!("serve --listen {taken}")), 1, "try --listen"),
        (site.cli("serve --listen 127.0.0.1:0 --public-url https://plan.test/app"), 2, "with no path"),
    ] {
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(code), ""), "{says}: {}", ran.stderr);
        assert!(ran.stderr.starts_with("error: ") && ran.stderr.matches(says).count() == 1, "{}", ran.stderr);
    }
}

#[test]
fn tools_prints_and_checks_our_catalogue_without_a_database() {
    let folder = TempDir::new().unwrap();
    let printed = run(&mut postboard(folder.path(), "tools"), "");
    assert_eq!(serde_json::from_str::<Value>(printed.ok()).unwrap(), catalogue(&Settings::new("UTC")));
    assert_eq!(run(&mut postboard(folder.path(), "tools check"), "").ok(), "8 tools, 0 errors, 0 warnings");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn tools_check_reads_any_catalogue_and_fails_only_on_an_error() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("tools.json");
    let check = |code, says: &str| {
        let ran = run(postboard(folder.path(), "tools check").arg(&file), "");
        assert_eq!(ran.code, Some(code), "{says}");
        assert_says(&(ran.stdout + &ran.stderr), &[says]);
    };
    check(1, "cannot read");

    let ours = catalogue(&Settings::new("UTC"));
    let utf16 = format!("\u{feff}{ours}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let one = |name| json!([{"name": name, "description": "Does it."}]).to_string().into_bytes();
    for (bytes, code, says) in [
        (json!({"tools": ours}).to_string().into_bytes(), 0, "8 tools, 0 errors, 0 warnings"),
        (utf16, 0, "8 tools, 0 errors, 0 warnings"),
        (one("weather"), 0, "1 tool, 0 errors, 3 warnings"),
        (one("send_mail"), 1, "error: send_mail: the name says that it acts"),
        (b"[7]".into(), 1, "error: tool 1: the name must be"),
        (b"{}".into(), 1, "expected a list of tools"),
        (b"tools:".into(), 1, "is not JSON"),
    ] {
        std::fs::write(&file, bytes).unwrap();
        check(code, says);
    }
}
