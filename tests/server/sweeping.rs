//! Files that nothing uses are removed, and no others.

use std::path::Path;

use postboard::{
    plan::{
        AccountKey, Action, Field, Media, NewPost, Op, Outcome, Step, WarningCode, account::AccountChange,
        media::Placement, team::SettingsChange,
    },
    wire::Restoration,
};

use crate::support::{files::*, *};

const DAY: i64 = 24 * 60;

async fn sweep_after(site: &Site, minutes: i64) {
    site.skip_minutes(minutes);
    site.app.media.sweep().await.unwrap();
}

#[tokio::test]
async fn a_file_stays_while_a_post_the_trash_history_or_an_account_can_bring_it_back() {
    let (site, ada) = Site::with_ada().await;
    let files = futures::future::join_all((1..=5).map(async |width| ada.upload(&png(width)).await)).await;
    let unused = ada.upload(&MP4.with(&noise(5 * MB))).await;
    let holding = |index: usize| NewPost { media: vec![files[index].clone()], ..titled("Post") };
    ada.create(holding(0)).await;
    ada.change(ada.create(holding(1)).await.id, Op::Trash).await;
    let changed = ada.create(holding(2)).await;
    let removal = ada.perform(Action::on(changed.id, Op::RemoveMedia(files[2].id))).await;
    for picture in &files[3..] {
        ada.set(SettingsChange::Account(AccountKey::X, AccountChange::Picture(Some(picture.id)))).await;
    }

    sweep_after(&site, 6 * DAY).await;
    assert_eq!(ada.original(&unused).await.status, 200);
    sweep_after(&site, 2 * DAY).await;
    assert_eq!((ada.original(&unused).await.status, site.folder.stored_files().await), (404, [5, 10, 10]));
    let late = ada.attempt(Action::on(changed.id, Op::AddMedia(unused))).await;
    assert_says(&late.message(), &["Add it again"]);
    assert_eq!(ada.undo(&[removal.logged.unwrap()], false).await.verdict(), "200");
    assert_eq!(ada.original(&ada.stored(changed.id).await.content.media[0]).await.bytes, png(3));
}

#[tokio::test]
async fn a_video_or_a_pdf_goes_once_no_post_has_had_it_for_thirty_days() {
    for is_derived_again in [false, true] {
        let (mut site, ada) = Site::with_ada().await;
        let files =
            [MP4.with(b"cut"), pdf(1, 0), MP4.with(b"shared"), MP4.with(b"back"), MP4.with(b"trash"), png(1)];
        let mut media = Vec::new();
        for file in &files {
            media.push(ada.upload(file).await);
        }
        let [cut, document, shared, taken_back, trashed, image] = &media[..] else { panic!("not six") };
        let post = ada.create(NewPost { media: media.clone(), ..titled("Launch") }).await.id;
        let other = ada.create(NewPost { media: vec![shared.clone()], ..titled("Other") }).await.id;
        for file in [cut, document, shared, taken_back, image] {
            ada.change(post, Op::RemoveMedia(file.id)).await;
        }
        ada.change(post, Op::AddMedia(taken_back.clone())).await;
        ada.change(post, Op::Trash).await;
        site.skip_minutes(5 * DAY);
        ada.change(other, Op::RemoveMedia(shared.id)).await;
        if is_derived_again {
            site.folder.sql("DELETE FROM media_uses; UPDATE counters SET is_indexed = 0").await;
            site = site.restart().await;
        }

        let lasting = [taken_back, trashed, image];
        for (days, also) in [(24, vec![cut, document, shared]), (2, vec![shared]), (5, vec![]), (900, vec![])]
        {
            sweep_after(&site, days * DAY).await;
            let mut expected: Vec<String> =
                lasting.iter().chain(&also).map(|file| file.id.to_string()).collect();
            expected.sort();
            assert_eq!(site.folder.sql("SELECT id FROM media ORDER BY id").await, expected, "{days}");
        }
        assert_eq!(site.folder.stored_files().await, [3, 4, 4]);
    }
}

#[tokio::test]
async fn a_version_or_an_undo_comes_back_without_a_removed_file_and_says_so() {
    let (site, ada) = Site::with_ada().await;
    let (video, image) = (ada.upload(&MP4.with(b"frames")).await, ada.upload(&png(1)).await);
    let only_for =
        |account, file| Media { placement: Placement { accounts: [account].into(), part: 0 }, ..file };
    let (video, image) = (only_for(AccountKey::X, video), only_for(AccountKey::LINKEDIN, image));
    let mut new = NewPost { media: vec![video.clone(), image.clone()], ..titled("Launch") };
    new.text.insert(LINKEDIN, "Hello".into());
    let mut changed = Vec::new();
    for _ in 0..2 {
        let made = ada.create(new.clone()).await;
        ada.change(made.id, Op::Approve { seen: made.revision }).await;
        let ops = [edit(&made, X, "Rewritten"), Op::RemoveMedia(video.id), Op::RemoveMedia(image.id)];
        let outcome = ada.perform(Action::Posts(ops.map(|op| Step { post: made.id, op }).into())).await;
        changed.push((made.id, outcome.logged.unwrap()));
    }
    sweep_after(&site, 31 * DAY).await;
    let ada = site.sign_in("ada@example.com").await;

    let preview: Restoration = ada.get(&format!("/api/posts/{}/restoration/1", changed[0].0)).await.ok();
    let restored = ada.perform(Action::on(changed[0].0, Op::RestoreVersion(1))).await;
    assert_eq!(
        (&preview.to, preview.left_out.as_ref()),
        (&restored.posts[0].content, restored.warnings.first())
    );
    let undone: Outcome = ada.undo(&[changed[1].1], false).await.ok();
    for (outcome, (post, _)) in [restored, undone].iter().zip(changed) {
        let content = ada.stored(post).await.content;
        assert_eq!((content.text(X), content.text(Field::Title)), ("Hello", "Launch"));
        assert_eq!(content.media, std::slice::from_ref(&image));
        assert!(!content.is_approved(), "it was approved with the video");
        assert_eq!(outcome.warnings[0].code, WarningCode::FileLeftOut);
        assert_says(&outcome.warnings[0].message, &["“Launch”", "1 video"]);
    }
    let (backup, elsewhere) = (site.folder.path().join("plan.backup"), Folder::new().await);
    site.folder.run("backup", &backup).await.ok();
    assert_says(elsewhere.run("restore", &backup).await.ok(), &["Restored 2 posts."]);
}

#[tokio::test]
async fn an_upgrade_finds_the_files_that_only_history_names() {
    let (site, ada) = Site::with_ada().await;
    let image = ada.upload(&png(1)).await;
    let post = ada.create(NewPost { media: vec![image.clone()], ..titled("Post") }).await;
    ada.change(post.id, Op::RemoveMedia(image.id)).await;
    site.folder.sql("DELETE FROM media_uses; UPDATE counters SET is_indexed = 0").await;
    let site = site.restart().await;
    sweep_after(&site, 8 * DAY).await;
    assert_eq!(site.folder.stored_files().await, [1, 2, 2]);
}

#[tokio::test]
async fn an_upload_of_the_same_bytes_survives_sweeps_before_during_and_after_it() {
    let (site, ada) = Site::with_ada().await;
    let file = MP4.with(&noise(3 * MB));
    for delay in [0, 20, 100] {
        ada.upload(&file).await;
        site.folder.sql("UPDATE media SET uploaded_at = 0").await;
        let sweeping = async {
            tokio::time::sleep(std::time::Duration::from_millis(delay)).await;
            tokio::join!(sweep_after(&site, 0), sweep_after(&site, 0));
        };
        let (video, ()) = tokio::join!(ada.upload(&file), sweeping);
        sweep_after(&site, DAY).await;
        assert!(ada.original(&video).await.bytes == file);
        assert_eq!(site.folder.stored_files().await, [1, 1, 4]);
    }
}

#[tokio::test]
async fn what_a_killed_server_had_stored_of_an_upload_is_removed() {
    let folder = Folder::new().await;
    let (serving, ada) = Serving::with_ada(&folder).await;
    tokio::select! {
        _ = ada.post_bytes("/api/images", MP4.with(&noise(60 * MB))) => panic!("it was stored too soon"),
        () = eventually(async || folder.stored_files().await[2] > 0) => drop(serving),
    }
    let site = Site::on(folder).await;
    sweep_after(&site, 30).await;
    assert_eq!(site.folder.stored_files().await[..2], [0, 1], "another instance might still be storing it");
    sweep_after(&site, 60).await;
    assert_eq!(site.folder.stored_files().await, [0; 3]);
}

#[tokio::test]
async fn an_earlier_formats_images_are_split_into_parts_and_stay_in_use() {
    let folder = Folder::sqlite();
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1.backup");
    std::fs::copy(kept, folder.path().join("postboard.db")).unwrap();
    let grow = "UPDATE image_files SET bytes = randomblob(2500000) WHERE size = 'thumbnail';
        SELECT image || ' ' || hex(bytes) FROM image_files WHERE size = 'thumbnail'";
    let thumbnails = folder.sql(grow).await;
    let site = Site::on(folder).await;
    sweep_after(&site, 36_500 * DAY).await;
    let ada = site.sign_in("ada@example.com").await;
    let (id, bytes) = thumbnails[0].split_once(' ').unwrap();
    assert!(hex::encode_upper(ada.get(&format!("/api/images/{id}/thumbnail")).await.bytes) == bytes);
}
