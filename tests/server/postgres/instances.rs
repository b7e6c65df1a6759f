//! Two processes on one database.

use std::cell::Cell;

use futures::future::join_all;
use postboard::{
    plan::{Action, Actor, NewPost, Op, Outcome, When, team::SettingsChange},
    replica::{Received, Replica, Unsaved},
};
use serde_json::{Value, json};

use crate::support::*;

/// Ada as each of them sees her. The database's own defaults are ones that Postboard must not rely on.
async fn two_instances() -> ([Serving; 2], [Caller; 2], Folder) {
    let folder = Folder::postgres().await;
    let name = folder.database_name().unwrap();
    administer(format!("ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'")).await;
    let (one, here) = Serving::with_ada(&folder).await;
    let (other, there) = Serving::again(&folder, &here);
    ([one, other], [here, there], folder)
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn posts_settings_presence_and_signing_out_reach_the_other_instances_tabs() {
    let (_serving, [here, there], _folder) = two_instances().await;
    let mut stream = there.follow().await;
    let post = here.create(titled("Launch")).await;
    assert_eq!(stream.news().await.unwrap().posts, std::slice::from_ref(&post));
    here.set(SettingsChange::Timezone("Asia/Tokyo".into())).await;
    assert_eq!(stream.news().await.unwrap().team.unwrap().zone.name, "Asia/Tokyo");
    here.post("/api/presence", &json!({"editor": "0000000001", "post": post.id})).await.ok::<()>();
    eventually(async || !stream.event().await.unwrap().present.is_empty()).await;
    here.delete("/api/session").await.ok::<Value>();
    assert_eq!(stream.news().await, None);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn of_racing_edits_one_wins_and_no_command_or_slot_is_taken_twice() {
    let (_serving, callers, folder) = two_instances().await;
    let racers = || callers.iter().cycle().take(8).enumerate();
    for _ in 0..10 {
        let post = callers[0].create(titled("Contested")).await;
        let edits =
            racers().map(|(n, ada)| ada.attempt(Action::on(post.id, edit(&post, X, &format!("By {n}")))));
        let verdicts: Vec<String> = join_all(edits).await.iter().map(Response::verdict).collect();
        assert_eq!(verdicts.iter().filter(|verdict| verdict.starts_with("409 conflict")).count(), 7);
        let winner = verdicts.iter().position(|verdict| verdict == "200").unwrap();
        assert_eq!(callers[1].stored(post.id).await.content.text(X), format!("By {winner}"));

        let once = command(Action::on(post.id, Op::Comment("Once".into())));
        for response in join_all(racers().map(|(_, ada)| ada.post("/api/commands", &once))).await {
            assert_eq!(response.ok::<Outcome>().posts[0].comments, 1);
        }
    }

    let slotted =
        |n| NewPost { when: Some(When::NEXT_FREE_SLOT), labels: vec![format!("l{n}")], ..titled("Slot") };
    let posts = join_all(racers().map(|(n, ada)| ada.create(slotted(n)))).await;
    assert_eq!(std::collections::BTreeSet::from_iter(posts.iter().map(|post| post.at().unwrap())).len(), 8);
    for ada in &callers {
        assert_eq!(ada.session().await.team.settings.labels.len(), 8);
    }
    folder.assert_sound().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn tabs_and_writers_miss_nothing_when_their_instance_is_killed() {
    let ([doomed, _survivor], callers, folder) = two_instances().await;
    let [here, there] = &callers;
    let session = here.session().await;
    let new_tab = || {
        Replica::new(
            Actor::command_line(),
            session.team.clone(),
            session.epoch,
            session.position,
            Unsaved::default(),
        )
    };
    let (mut moved_tab, mut steady_tab) = (new_tab(), new_tab());
    let (mut doomed_stream, steady_stream) = (here.follow().await, there.follow().await);

    let mut typists: [Typist; 6] = Default::default();
    let (saves, stop) = (Cell::new(0), Cell::new(false));
    let typing = typists.iter_mut().zip(callers.iter().cycle());
    tokio::join!(join_all(typing.map(|(typist, ada)| typist.keep_saving(ada, &saves, &stop))), async {
        while moved_tab.position() < 30 {
            assert_eq!(moved_tab.receive(&doomed_stream.news().await.unwrap()), Received::Changes);
        }
        drop(doomed);
        let saved = saves.get();
        eventually(async || saves.get() > saved + 20).await;
        stop.set(true);
    });
    for typist in &mut typists {
        assert!(typist.save(there).await);
    }

    let end = there.session().await.position;
    let posts = typists.iter().filter_map(Typist::post).map(|post| (post.id, post.clone())).collect();
    let moved_stream = there.listen(moved_tab.position()).await;
    for (tab, mut stream) in [(&mut moved_tab, moved_stream), (&mut steady_tab, steady_stream)] {
        while tab.position() < end {
            assert_eq!(tab.receive(&stream.news().await.unwrap()), Received::Changes);
        }
        assert_eq!(*tab.confirmed(), posts);
    }
    folder.assert_sound().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn commands_started_at_once_share_a_new_database() {
    let folder = Folder::postgres().await;
    std::thread::scope(|scope| {
        for number in 0..4 {
            let add = format!("user add {number}@example.com --name Bo --role editor --password-stdin");
            let mut add = postboard(folder.path(), &add);
            scope.spawn(move || assert_eq!(run(&mut add, PASSWORD).ok(), ""));
        }
    });
    assert_eq!(folder.sql("SELECT email FROM users").await.len(), 4);
}
