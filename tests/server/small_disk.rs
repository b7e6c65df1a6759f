//! A disk that is tight, full or read-only: a small one of the test's own, in a mount namespace.

use std::process::{Command, Stdio};

use postboard::{
    plan::{NewPost, Op},
    wire::health::{Health, Trouble},
};

use crate::support::{files::*, *};

/// Runs `script` with the folder's database on a disk `tenths` tenths of its size, and `pb` for the program there.
async fn on_a_small_disk(tenths: u64, script: &str) -> (Folder, Ran) {
    let folder = Folder::sqlite();
    run(
        &mut postboard(folder.path(), "user add ada@example.com --name Ada --role admin --password-stdin"),
        PASSWORD,
    )
    .ok();
    let rows: String = (0..2_000).map(|number| format!("Post {number},Hello\n")).collect();
    run(&mut postboard(folder.path(), "import -"), &format!("Title,X\n{rows}")).ok();
    let file = folder.path().join("plan.backup");
    folder.run("backup", &file).await.ok();
    let size = file.metadata().unwrap().len() * tenths / 10;
    let start = format!(
        r#"set -e; mkdir disk; mount -t tmpfs -o size={size} tmpfs disk
        pb() {{ "$0" --data disk "$@"; }}; pb restore plan.backup > /dev/null"#
    );
    let mut shell = Command::new("unshare");
    shell.args([
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        &format!("{start}\n{script}"),
        env!("CARGO_BIN_EXE_postboard"),
    ]);
    let ran = run(
        shell.current_dir(folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()),
        "",
    );
    (folder, ran)
}

#[tokio::test]
#[ignore = "needs mount namespaces"]
async fn a_tight_disk_gets_a_backup_each_day_and_leaves_room_to_restore_and_to_take_that_back() {
    let script = r#"for day in 10 11 12 13 14 15 16 17 18 19; do
            "$0" --data disk --clock 2027-01-${day}T07:00Z serve --listen 127.0.0.1:0 --log error > /dev/null &
            for _ in $(seq 600); do [ -f disk/backups/daily-2027-01-$day.backup ] && break; sleep 0.1; done
            sleep 0.3; kill $!; wait
        done
        pb restore disk/backups/daily-2027-01-19.backup
        pb restore disk/backups/before-restore-*"#;
    assert_eq!(on_a_small_disk(94, script).await.1.ok().matches("Restored 2,000 posts.").count(), 2);
}

#[tokio::test]
#[ignore = "needs mount namespaces"]
async fn a_restore_without_room_says_so_and_changes_nothing() {
    // Too little for the copy of the backup, and then for a backup of what it replaces.
    for tenths in [15, 25] {
        let (_folder, ran) = on_a_small_disk(tenths, "pb restore plan.backup || pb export").await;
        assert_says(&ran.stderr, &["needs room for the database twice"]);
        assert_eq!(ran.stdout.lines().count(), 2_001);
    }
}

#[tokio::test]
#[ignore = "needs mount namespaces"]
async fn a_full_or_read_only_disk_can_be_backed_up_and_exported() {
    for trouble in ["cat /dev/zero > disk/filler 2> /dev/null || true", "mount -o remount,ro disk"] {
        let (folder, ran) =
            on_a_small_disk(30, &format!("{trouble}; pb backup saved.backup; pb export")).await;
        assert_eq!(ran.ok().lines().count(), 2_001);
        assert_says(
            Folder::sqlite().run("restore", &folder.path().join("saved.backup")).await.ok(),
            &["2,000 posts"],
        );
    }
}

/// Serves a copy of `site` on a disk of so many megabytes, once `script` has run there.
async fn serve_on_a_small_disk(
    site: &Site,
    ada: &Caller,
    megabytes: usize,
    script: &str,
) -> (Serving, Caller) {
    site.folder.run("backup", &site.folder.path().join("plan.backup")).await.ok();
    let script = format!(
        r#"set -e; mkdir disk; mount -t tmpfs -o size={megabytes}m tmpfs disk
        "$0" --data disk restore plan.backup > /dev/null; {script}
        exec "$0" --data disk --clock 2027-01-02T08:15Z {SERVE}"#
    );
    let mut shell = Command::new("unshare");
    shell.args(["--map-root-user", "--mount", "sh", "-c", &script, env!("CARGO_BIN_EXE_postboard")]);
    let (serving, [address]) =
        Serving::by(shell.current_dir(site.folder.path()).stdout(Stdio::piped()).stderr(Stdio::null()));
    (serving, ada.moved_to(&Caller::new(address)))
}

#[tokio::test]
#[ignore = "needs mount namespaces"]
async fn without_room_for_a_videos_copy_the_text_is_backed_up_and_admins_are_told() {
    let site = Site::on(Folder::sqlite()).await;
    let ada = site.set_up().await;
    let media = vec![ada.upload(&MP4.with(&noise(16 * MB))).await, ada.upload(&png(1)).await];
    ada.create(NewPost { media, ..titled("Launch") }).await;
    let unneeded_copy =
        "mkdir -p disk/backups/files; cat /dev/zero > disk/backups/files/old 2> /dev/null || true
        truncate -s -300K disk/backups/files/old";
    let (_serving, ada) = serve_on_a_small_disk(&site, &ada, 58, unneeded_copy).await;
    let health = async || ada.get("/api/health").await.ok::<Health>();
    eventually(async || health().await.troubles.len() == 2).await;
    let Health { troubles, folder } = health().await;
    assert_eq!((troubles, folder.unwrap().backups), (vec![Trouble::FilesLeftOut(1), Trouble::LittleRoom], 1));
    assert_eq!(ada.get("/readyz").await.text(), "backup_incomplete\ndisk_nearly_full\n");

    let refusal = ada.post_bytes("/api/images", MP4.with(&noise(12 * MB))).await;
    assert_eq!(refusal.verdict(), "500 fault");
    assert_says(&refusal.message(), &["no room", "try again"]);
}

#[tokio::test]
#[ignore = "needs mount namespaces"]
async fn on_a_full_disk_a_small_upload_and_an_erasure_say_that_it_is_full() {
    let site = Site::on(Folder::sqlite()).await;
    let ada = site.set_up().await;
    let rows: String = (0..2_000).map(|number| format!("Post {number},Hello\n")).collect();
    assert_eq!(ada.post_bytes("/api/imports/000000000001", format!("Title,X\n{rows}")).await.status, 200);
    let post = ada.change(ada.create(titled("Doomed")).await.id, Op::Trash).await;
    let fill = "cat /dev/zero > disk/filler 2> /dev/null || true; truncate -s -500K disk/filler";
    let (_serving, ada) = serve_on_a_small_disk(&site, &ada, 12, fill).await;
    let erased = ada.delete(&format!("/api/posts/{}", post.id)).await;
    assert_says(&erased.message(), &["is erased, but", "disk is full"]);
    assert_eq!(ada.post_bytes("/api/images", MP4.with(&noise(900_000))).await.verdict(), "500 fault");
}
