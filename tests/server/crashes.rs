//! Being killed, being told to stop, and running out of room.

use std::{
    cell::Cell,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Command, Stdio},
    time::Duration,
};

use futures::future::join_all;
use postboard::plan::{Action, NewPost, Op, Outcome};

use crate::support::*;

#[tokio::test]
async fn kills_during_concurrent_writes_lose_nothing_that_was_confirmed() {
    let kills = std::env::var("POSTBOARD_TEST_KILLS").map_or(5, |kills| kills.parse().unwrap());
    let folder = Folder::new().await;
    let (mut serving, mut ada) = Serving::with_ada(&folder).await;
    let mut finished = Vec::new();
    for _ in 0..kills {
        let mut typists: [Typist; 6] = Default::default();
        let (saves, never, enough) = (Cell::new(0), Cell::new(false), rand::random_range(1..20));
        let typing = join_all(typists.iter_mut().map(|typist| typist.keep_saving(&ada, &saves, &never)));
        tokio::join!(typing, async {
            eventually(async || saves.get() >= enough).await;
            tokio::time::sleep(Duration::from_millis(rand::random_range(0..10))).await;
            drop(serving);
        });

        (serving, ada) = Serving::again(&folder, &ada);
        for typist in &mut typists {
            assert!(typist.save(&ada).await);
        }
        finished.extend(typists);
    }

    folder.assert_sound().await;
    let mut logged = folder.sql("SELECT id FROM commands").await;
    let mut confirmed: Vec<_> =
        finished.iter().flat_map(|typist| &typist.confirmed).map(|(id, _)| id.to_string()).collect();
    logged.sort();
    confirmed.sort();
    assert_eq!(logged, confirmed);
    for post in finished.iter().filter_map(Typist::post) {
        assert_eq!(ada.stored(post.id).await, **post);
    }
    println!("{kills} kills, {} confirmed changes", confirmed.len());
}

#[tokio::test]
async fn sigterm_ends_streams_and_finishes_a_request_that_has_begun() {
    let folder = Folder::new().await;
    let (serving, ada) = Serving::with_ada(&folder).await;
    let mut stream = ada.follow().await;
    let id = new_id();
    let body = serde_json::to_string(&command(Action::on(id, Op::Create(titled("In flight"))))).unwrap();
    let host = ada.address.trim_start_matches("http://");
    let mut socket = BufReader::new(TcpStream::connect(host).unwrap());
    let (cookie, length) = (ada.cookie(), body.len());
    let head = format!(
        "POST /api/commands HTTP/1.1\r\nhost: {host}\r\ncookie: {cookie}\r\ncontent-type: application/json\r\n\
         content-length: {length}\r\nexpect: 100-continue\r\n\r\n"
    );
    socket.get_mut().write_all(head.as_bytes()).unwrap();
    let mut answer = String::new();
    socket.read_line(&mut answer).unwrap();
    assert_says(&answer, &["100 Continue"]);

    serving.terminate();
    assert_eq!(stream.news().await, None);
    socket.get_mut().write_all(body.as_bytes()).unwrap();
    socket.read_to_string(&mut answer).unwrap();
    assert_says(&answer, &["200 OK", "In flight"]);
    assert_eq!(serving.exit_code(), Some(0));

    let (_serving, ada) = Serving::again(&folder, &ada);
    assert_eq!(ada.stored(id).await.heading(), "In flight");
}

/// The same command, unable to make any file larger than so many blocks of 512 bytes.
fn short_of_room(command: &Command, blocks: u32) -> Command {
    let mut limited = Command::new("sh");
    limited.arg("-c").arg(format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\"")).arg("sh");
    limited.arg(command.get_program()).args(command.get_args()).env_remove("POSTBOARD_DATABASE_URL");
    limited.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    limited
}

#[tokio::test]
async fn a_full_disk_refuses_plainly_and_keeps_exactly_what_was_confirmed() {
    let folder = Folder::sqlite();
    let (_, ada) = Serving::with_ada(&folder).await;
    let (serving, [address]) = Serving::by(&mut short_of_room(&postboard(folder.path(), SERVE), 2_000));
    let ada = ada.moved_to(&Caller::new(address));
    let long = || NewPost { text: [(LINKEDIN, "word ".repeat(4_000))].into(), ..NewPost::default() };
    let mut confirmed = 0;
    let (refused, response) = loop {
        let sent = command(Action::on(new_id(), Op::Create(long())));
        let response = ada.post("/api/commands", &sent).await;
        if response.status != 200 || confirmed == 500 {
            break (sent, response);
        }
        confirmed += 1;
    };
    assert_eq!(response.verdict(), "503 unavailable");
    assert_says(&response.message(), &["disk is full", "not saved"]);
    assert!(confirmed > 0);
    assert_eq!(ada.every_post().await.len(), confirmed);
    drop(serving);

    let (_serving, ada) = Serving::again(&folder, &ada);
    assert_eq!(ada.every_post().await.len(), confirmed);
    ada.post("/api/commands", &refused).await.ok::<Outcome>();
    folder.assert_sound().await;
}

#[tokio::test]
async fn a_backup_or_restore_without_room_leaves_the_last_backup_and_the_data_alone() {
    let (folder, elsewhere) = (Folder::sqlite(), Folder::sqlite());
    let file = elsewhere.path().join("plan.backup");
    drop(Serving::with_ada(&folder).await);
    folder.run("backup", &file).await.ok();
    let before = (std::fs::read(&file).unwrap(), folder.rows().await);
    for command in ["backup", "restore"] {
        let ran = run(&mut short_of_room(postboard(folder.path(), command).arg(&file), 100), "");
        assert_eq!(ran.code, Some(1), "{}", ran.stderr);
        assert!((std::fs::read(&file).unwrap(), folder.rows().await) == before);
        assert_eq!(elsewhere.path().read_dir().unwrap().count(), 1);
    }
}
