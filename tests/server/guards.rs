//! Host names, slow requests, the data folder and the log.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    time::Duration,
};

use postboard::plan::{Action, Op};
use serde_json::json;
use tokio::task::spawn_blocking;

use crate::support::*;

fn connect(caller: &Caller, sent: &str) -> TcpStream {
    let mut socket = TcpStream::connect(caller.address.trim_start_matches("http://")).unwrap();
    // Only so that a hang fails the test.
    socket.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    socket.write_all(sent.as_bytes()).unwrap();
    socket
}

async fn read_until_closed(mut socket: TcpStream) -> String {
    spawn_blocking(move || std::io::read_to_string(&mut socket).unwrap()).await.unwrap()
}

/// Returns once the server has accepted the caller and asks for the body. Awaiting the result sends it.
async fn held_back<B: ToString>(
    caller: &Caller,
    path: &str,
    body: B,
) -> impl Future<Output = String> + use<B> {
    let (body, secret) = (body.to_string(), caller.secret());
    let head = format!(
        "POST {path} HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\ncookie: postboard={secret}\r\n\
         expect: 100-continue\r\ncontent-length: {}\r\n\r\n",
        body.len()
    );
    let mut socket = connect(caller, &head);
    let asked = spawn_blocking(move || {
        let mut answer = *b"HTTP/1.1 100 Continue\r\n\r\n";
        socket.read_exact(&mut answer).unwrap();
        assert!(answer.starts_with(b"HTTP/1.1 100"));
        socket
    });
    let mut socket = asked.await.unwrap();
    async move {
        socket.write_all(body.as_bytes()).unwrap();
        read_until_closed(socket).await
    }
}

#[tokio::test]
async fn with_a_public_address_other_host_names_are_refused() {
    let site = Site::with_options(|options| options.public_url = Some("https://plan.test".into())).await;
    let get = async |host, path| site.anonymous.with_header("host", host).get(path).await;
    for host in ["plan.test", "PLAN.test:443", "localhost:3000", "192.0.2.1:3000", "[::1]:3000"] {
        assert_eq!(get(host, "/api/session").await.verdict(), "200", "{host}");
    }
    for host in ["other.test", "plan.test.other.test", "127.0.0.1.other.test", "plan.test@other.test", ""] {
        for path in ["/", "/api/session", "/mcp"] {
            assert_eq!(get(host, path).await.verdict(), "403 forbidden", "{host} {path}");
        }
        assert_eq!(get(host, "/healthz").await.status, 200);
    }
}

#[tokio::test]
async fn only_an_https_address_tells_browsers_to_keep_to_https() {
    for (url, policy) in
        [(None, ""), (Some("http://plan.test"), ""), (Some("https://plan.test"), "max-age=31536000")]
    {
        let site = Site::with_options(|options| options.public_url = url.map(Into::into)).await;
        for path in ["/", "/api/nothing"] {
            assert_eq!(site.anonymous.get(path).await.header("strict-transport-security"), policy);
        }
    }
}

#[tokio::test]
async fn a_request_that_stalls_is_dropped_and_a_stream_is_not() {
    let (_site, ada) = Site::with_ada().await;
    let mut stream = ada.follow().await;
    let half_a_body = "POST /api/session HTTP/1.1\r\nhost: localhost\r\ncontent-length: 100\r\n\r\n{";
    let [silent, head, body] =
        ["", "GET / HTTP/1.1\r\nhost: local", half_a_body].map(|sent| connect(&ada, sent));
    assert_eq!([read_until_closed(silent).await, read_until_closed(head).await], ["", ""]);
    assert_says(&read_until_closed(body).await, &["HTTP/1.1 503", "did not arrive whole"]);

    let post = ada.create(titled("Later")).await;
    while !stream.news().await.unwrap().posts.contains(&post) {}
}

#[tokio::test]
async fn a_connection_that_has_been_used_outlasts_the_patience_for_a_new_one() {
    let site = Site::empty().await;
    let request = |more: &str| format!("GET /healthz HTTP/1.1\r\nhost: localhost\r\n{more}\r\n");
    let mut used = connect(&site.anonymous, &request(""));
    tokio::time::sleep(Duration::from_secs(1)).await;
    read_until_closed(connect(&site.anonymous, "")).await;
    used.write_all(request("connection: close\r\n").as_bytes()).unwrap();
    assert_eq!(read_until_closed(used).await.matches("200 OK").count(), 2);
}

#[tokio::test]
async fn a_large_file_leaves_no_large_log_and_a_reader_that_stalls_on_it_is_dropped() {
    const SIZE: usize = 20 << 20;
    let site = Site::on(Folder::sqlite()).await;
    let ada = site.set_up().await;
    let mut gif = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(1, 1).write_to(&mut gif, image::ImageFormat::Gif).unwrap();
    let image = ada.post_bytes("/api/images", [gif.into_inner(), vec![0; SIZE]].concat()).await.json();
    for title in ["One", "Two"] {
        ada.create(titled(title)).await;
    }
    assert!(site.folder.path().join("postboard.db-wal").metadata().unwrap().len() <= 8 << 20);

    let (id, secret) = (image["id"].as_str().unwrap(), ada.secret());
    let mut stalled = connect(
        &ada,
        &format!(
            "GET /api/images/{id}/original HTTP/1.1\r\nhost: localhost\r\ncookie: postboard={secret}\r\n\r\n"
        ),
    );
    tokio::time::sleep(Duration::from_secs(70)).await;
    let arrived =
        spawn_blocking(move || std::io::copy(&mut stalled, &mut std::io::sink()).unwrap()).await.unwrap();
    assert!((1..SIZE as u64).contains(&arrived), "{arrived}");
}

#[tokio::test]
async fn a_request_held_back_does_not_outlast_its_role_or_its_sign_in() {
    let (site, ada) = Site::with_ada().await;
    let (ben, laptop) = (site.member("ben", "editor").await, site.sign_in("ada@example.com").await);
    let post = ada.create(titled("Launch")).await;
    let trash = held_back(&ben, "/api/commands", json!(command(Action::on(post.id, Op::Trash)))).await;
    let import = held_back(&ben, "/api/imports/000000000001", "Title,X\nLate,Hello").await;
    let token = held_back(&laptop, "/api/tokens", json!({"name": "Kept", "read_only": false})).await;
    let invitation = held_back(&laptop, "/api/invitations", json!({"name": "Me", "role": "admin"})).await;

    ada.post(&format!("/api/people/{}/role", ben.session().await.me.id), &"viewer").await.ok::<()>();
    ada.delete("/api/me/other-sign-ins").await.ok::<()>();
    assert_says(&trash.await, &["HTTP/1.1 403"]);
    assert_says(&import.await, &["HTTP/1.1 403"]);
    assert_says(&token.await, &["HTTP/1.1 401"]);
    assert_says(&invitation.await, &["HTTP/1.1 401"]);
}

#[cfg(unix)]
#[test]
fn a_folder_that_others_could_read_is_closed_to_them_unless_it_holds_other_things() {
    use std::{fs, os::unix::fs::PermissionsExt};
    for (is_shared, folder_mode) in [(false, 0o700), (true, 0o755)] {
        let folder = tempfile::TempDir::new().unwrap();
        let (folder, database) = (folder.path(), folder.path().join("postboard.db"));
        let open = || drop(run(&mut postboard(folder, "settings set timezone UTC"), "").ok().to_owned());
        open();
        if is_shared {
            fs::write(folder.join("notes.txt"), "Not ours").unwrap();
        }
        fs::set_permissions(folder, fs::Permissions::from_mode(0o755)).unwrap();
        fs::set_permissions(&database, fs::Permissions::from_mode(0o644)).unwrap();
        open();
        let modes = [folder, &database].map(|path| path.metadata().unwrap().permissions().mode() & 0o777);
        assert_eq!(modes, [folder_mode, 0o600]);
    }
}

#[tokio::test]
async fn requests_sign_ins_and_refusals_reach_the_log_and_no_secret_does() {
    let (site, ada) = Site::with_ada().await;
    let mut server = postboard(site.folder.path(), "serve --listen 127.0.0.1:0").spawn().unwrap();
    let (mut output, mut greeting) = (BufReader::new(server.stdout.take().unwrap()), String::new());
    output.read_line(&mut greeting).unwrap();
    let ada = ada.moved_to(&Caller::new(greeting.split_whitespace().next_back().unwrap().to_owned()));

    let agent = ada.token("Claude", false).await.with_header("accept", "application/json, text/event-stream");
    let unknown = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "unknown"}});
    let refused = [
        agent.post("/mcp", &unknown).await.json()["error"].is_object(),
        ada.post("/api/session", &json!({"email": PASSWORD, "password": PASSWORD})).await.status == 401,
        ada.post("/api/password-reset", &json!({"secret": "pb_old", "password": PASSWORD})).await.status
            == 403,
    ];
    ada.get(&ada.post("/api/me/feed", &()).await.ok::<String>()).await;
    ada.post("/api/session", &json!({"email": "ada@example.com", "password": PASSWORD})).await;
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill {}", server.id())])
            .status()
            .unwrap()
            .success()
    );
    let errors = String::from_utf8(server.wait_with_output().unwrap().stderr).unwrap();
    let log = std::io::read_to_string(output).unwrap() + &errors;
    assert_eq!(refused, [true; 3]);
    assert_says(
        &log,
        &["route=/feed/{file}", "sign-in refused", "signed in", "refusal=Forbidden", "status=403", "user="],
    );
    assert!(!log.contains("pb_") && !log.contains(PASSWORD), "{log}");
}
