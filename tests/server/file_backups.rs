//! Files in backups: whole in one that is asked for, and shared between the daily ones.

use std::path::PathBuf;

use postboard::{
    plan::{Media, NewPost, Op},
    wire::health::Trouble,
};

use crate::support::{files::*, *};

/// Lets the site take its backup of that day in January.
async fn daily(site: &Site, day: u32) -> PathBuf {
    site.clock.set(utc(&format!("2027-01-{day:02} 08:00")));
    let file = site.folder.path().join(format!("backups/daily-2027-01-{day:02}.backup"));
    let watching = tokio::spawn(site.app.health.clone().watch_the_folder());
    eventually(async || file.exists()).await;
    // It goes on to remove what is no longer needed.
    tokio::time::sleep(std::time::Duration::from_millis(300)).await;
    watching.abort();
    file
}

fn shared(site: &Site) -> Vec<PathBuf> {
    site.folder.path().join("backups/files").read_dir().unwrap().map(|file| file.unwrap().path()).collect()
}

async fn assert_restores(backup: &std::path::Path, ada: &Caller, files: &[(&Media, &[u8])]) {
    let folder = Folder::new().await;
    folder.run("restore", backup).await.ok();
    folder.assert_sound().await;
    let site = Site::on(folder).await;
    let ada = ada.moved_to(&site.anonymous);
    for (media, bytes) in files {
        assert!(ada.original(media).await.bytes == *bytes);
    }
    assert_eq!(ada.data("list_posts", serde_json::json!({"query": "launch"})).await["total"], 1);
}

#[tokio::test]
async fn a_backup_that_is_asked_for_holds_every_file_itself() {
    let (site, ada) = Site::with_ada().await;
    let file = MP4.with(&noise(5 * MB));
    let video = ada.upload(&file).await;
    ada.create(NewPost { media: vec![video.clone()], ..titled("Launch") }).await;
    let elsewhere = Folder::sqlite();
    let backup = elsewhere.path().join("plan.backup");
    site.folder.run("backup", &backup).await.ok();
    assert_restores(&backup, &ada, &[(&video, &file)]).await;
}

#[tokio::test]
async fn the_daily_backups_share_one_copy_of_a_file_for_as_long_as_one_of_them_needs_it() {
    let site = Site::on(Folder::sqlite()).await;
    let ada = site.set_up().await;
    let (movie, picture) = (MP4.with(&noise(5 * MB)), png(9));
    let (video, image) = (ada.upload(&movie).await, ada.upload(&picture).await);
    ada.create(NewPost { media: vec![image.clone()], ..titled("Launch") }).await;
    let doomed = ada.create(NewPost { media: vec![video.clone()], ..titled("Teaser") }).await;
    daily(&site, 3).await;
    let last_with_the_video = daily(&site, 4).await;
    ada.change(doomed.id, Op::Trash).await;
    ada.delete(&format!("/api/posts/{}", doomed.id)).await.ok::<()>();
    for day in 5..=10 {
        daily(&site, day).await;
    }
    assert!(last_with_the_video.metadata().unwrap().len() < MB as u64);
    assert_eq!(shared(&site).len(), 3);
    assert_restores(&last_with_the_video, &ada, &[(&video, &movie), (&image, &picture)]).await;

    let latest = daily(&site, 11).await;
    assert_eq!(shared(&site).len(), 2, "the image and its thumbnail");
    assert_restores(&latest, &ada, &[(&image, &picture)]).await;
}

#[tokio::test]
async fn a_daily_backup_whose_file_is_damaged_or_missing_is_restored_only_on_request() {
    let site = Site::on(Folder::sqlite()).await;
    let ada = site.set_up().await;
    let movie = MP4.with(&noise(MB));
    let video = ada.upload(&movie).await;
    ada.create(NewPost { media: vec![video.clone()], ..titled("Launch") }).await;
    let (backup, target) = (daily(&site, 3).await, Folder::new().await);
    let copy = shared(&site).remove(0);
    let mut damaged = std::fs::read(&copy).unwrap();
    damaged[1_000] ^= 1;
    std::fs::write(&copy, damaged).unwrap();
    assert_says(&target.run("restore", &backup).await.stderr, &["checksum does not match"]);
    std::fs::remove_file(&copy).unwrap();
    assert_says(&target.run("restore", &backup).await.stderr, &["`files` beside it", "--skip-missing-files"]);

    let ran = target.run("restore --skip-missing-files", &backup).await;
    assert_says(ran.ok(), &["Restored 1 post.", "Left out 1 file"]);
    let restored = Site::on(target).await;
    let ada = ada.moved_to(&restored.anonymous);
    assert_eq!(ada.original(&video).await.status, 404);
    ada.upload(&movie).await;
    assert!(ada.original(&video).await.bytes == movie);
}

#[tokio::test]
async fn damaged_copies_are_made_again_within_a_week_even_if_days_are_missed() {
    let site = Site::on(Folder::sqlite()).await;
    let ada = site.set_up().await;
    let (movies, mut media) = (Vec::from_iter((0..14).map(|_| MP4.with(&noise(2_000)))), Vec::new());
    for movie in &movies {
        media.push(ada.upload(movie).await);
    }
    ada.create(NewPost { media: media.clone(), ..titled("Launch") }).await;
    let first = daily(&site, 3).await;
    for copy in shared(&site) {
        let mut damaged = std::fs::read(&copy).unwrap();
        damaged[1_000] ^= 1;
        std::fs::write(&copy, damaged).unwrap();
    }
    for day in [4, 5, 9, 10] {
        daily(&site, day).await;
    }
    assert_restores(&first, &ada, &Vec::from_iter(media.iter().zip(movies.iter().map(Vec::as_slice)))).await;
}

#[tokio::test]
async fn a_file_that_cannot_be_copied_is_told_of_and_copied_later_and_the_text_is_backed_up() {
    let site = Site::on(Folder::sqlite()).await;
    let ada = site.set_up().await;
    let picture = png(9);
    let image = ada.upload(&picture).await;
    ada.create(NewPost { media: vec![image.clone()], ..titled("Launch") }).await;
    let in_the_way = site.folder.path().join("backups/files");
    std::fs::create_dir_all(in_the_way.parent().unwrap()).unwrap();
    std::fs::write(&in_the_way, "").unwrap();
    let watch_until = async |troubles: &[Trouble]| {
        let watching = tokio::spawn(site.app.health.clone().watch_the_folder());
        eventually(async || site.app.health.report().await.troubles == troubles).await;
        watching.abort();
    };
    watch_until(&[Trouble::FilesLeftOut(1)]).await;
    let backup = site.folder.path().join("backups/daily-2027-01-02.backup");
    let ran = Folder::new().await.run("restore --skip-missing-files", &backup).await;
    assert_says(ran.ok(), &["Restored 1 post.", "Left out 1 file"]);

    std::fs::remove_file(in_the_way).unwrap();
    watch_until(&[]).await;
    assert_restores(&backup, &ada, &[(&image, &picture)]).await;
}
