//! A disk that is tight, full or read-only: a small one of the test's own, in a mount namespace.

use std::process::{Command, Stdio};

use crate::support::*;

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
