//! Uploading videos and PDFs, and reading them back in ranges.

use std::{
    io::{BufRead, BufReader, Write},
    net::{Shutdown, TcpStream},
};

use postboard::plan::{
    AccountKey, Action, Media, MediaId, Op,
    account::AccountChange,
    limits,
    media::{Container, Kind, Placement},
    team::SettingsChange,
};
use tokio::task::spawn_blocking;

use crate::support::{files::*, *};

fn size_of(file: &[u8]) -> u32 {
    file.len().try_into().unwrap()
}

#[tokio::test]
async fn a_video_says_its_container_its_length_and_its_size_as_shown() {
    let (_site, ada) = Site::with_ada().await;
    for (movie, container, media_type, shown) in [
        (MP4, Container::Mp4, "video/mp4", (1920, 1080)),
        (Movie { is_fragmented: true, ..MP4 }, Container::Mp4, "video/mp4", (1920, 1080)),
        (Movie { brand: b"qt  ", is_turned: true, ..MP4 }, Container::Mov, "video/quicktime", (1080, 1920)),
    ] {
        let file = movie.with(&noise(20_000));
        let video = ada.with_header("content-type", "text/html").upload(&file).await;
        assert_eq!((video.width, video.height), shown);
        assert_eq!(video.kind, Kind::Video { container, bytes: size_of(&file), milliseconds: 2_500 });
        let download = ada.with_header("accept-encoding", "gzip").original(&video).await;
        assert_eq!((download.header("content-type"), &download.bytes), (media_type, &file));
        let named = ada.get(&format!("/api/images/{}/original?name=Caf%C3%A9%22%0D%0A", video.id)).await;
        assert_says(named.header("content-disposition"), &["filename*=UTF-8''Caf%C3%A9%22%0D%0A.m"]);
        assert_eq!(ada.get(&format!("/api/images/{}/thumbnail", video.id)).await.verdict(), "404 not_found");
    }
}

#[tokio::test]
async fn a_pdf_says_its_pages_where_they_can_be_counted_and_opens_without_a_sandbox() {
    let (_site, ada) = Site::with_ada().await;
    let unreadable = b"%PDF-1.7\nNo objects.\n%%EOF\n".to_vec();
    for (file, pages) in [(pdf(7, 20_000), Some(7)), (pdf(7, 21 * MB), None), (unreadable, None)] {
        let media = ada.upload(&file).await;
        assert_eq!(
            (media.width, media.height, media.kind),
            (0, 0, Kind::Pdf { bytes: size_of(&file), pages })
        );
        let download = ada.with_header("accept-encoding", "gzip").original(&media).await;
        assert!(download.bytes == file);
        assert_eq!(
            ["content-type", "x-content-type-options", "content-security-policy"]
                .map(|name| download.header(name)),
            ["application/pdf", "nosniff", "default-src 'none'; frame-ancestors 'none'"]
        );
    }
}

#[tokio::test]
async fn what_only_looks_like_a_video_or_is_cut_short_is_refused_in_plain_words() {
    let (site, ada) = Site::with_ada().await;
    let (video, document) = (MP4.with(&noise(100)), pdf(2, 0));
    let still = |brand: &[u8; 4]| [boxed(b"ftyp", &[brand, &[0; 4]]), boxed(b"meta", &[&[0; 40]])].concat();
    let cut = (8..video.len()).map(|length| (video[..length].to_vec(), "cut short"));
    for (file, says) in cut.chain([
        (still(b"heic"), "Save it as a JPEG"),
        (still(b"avif"), "Save it as a JPEG"),
        (Movie { brand: b"M4A ", handler: b"soun", ..MP4 }.with(b"sound"), "no picture"),
        (document[..document.len() - 10].into(), "PDF is cut short"),
        (b"\x1a\x45\xdf\xa3 a WebM".into(), "MP4 or MOV"),
    ]) {
        let refusal = ada.post_bytes("/api/images", file).await;
        assert_eq!(refusal.verdict(), "400 invalid_input image");
        assert_says(&refusal.message(), &[says]);
    }
    assert_eq!(site.folder.stored_files().await, [0; 3]);
}

#[tokio::test]
async fn a_video_with_any_byte_changed_is_taken_or_refused_and_never_a_fault() {
    let (_site, ada) = Site::with_ada().await;
    let video = Movie { is_fragmented: true, ..MP4 }.with(b"frames");
    for index in 0..video.len() {
        let mut changed = video.clone();
        changed[index] ^= 0xff;
        let verdict = ada.post_bytes("/api/images", changed).await.verdict();
        assert!(["200", "400 invalid_input image"].contains(&verdict.as_str()), "{index}: {verdict}");
    }
}

/// An upload that has sent `start`, and no more as yet.
fn begin_upload(caller: &Caller, framing: &str, start: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(caller.address.trim_start_matches("http://")).unwrap();
    let cookie = caller.cookie();
    write!(stream, "POST /api/images HTTP/1.1\r\nhost: localhost\r\ncookie: {cookie}\r\n{framing}\r\n\r\n")
        .unwrap();
    stream.write_all(start).unwrap();
    stream
}

#[tokio::test]
async fn too_large_a_file_is_refused_before_it_has_all_been_sent() {
    let (site, ada) = Site::with_ada().await;
    let declaring = |most: usize| format!("content-length: {}", most + 1);
    let endless = [format!("{:x}\r\n", 200 * MB).as_bytes(), &pdf(1, limits::PDF_BYTES + MB)].concat();
    for (framing, start) in [
        (declaring(limits::VIDEO_BYTES), Vec::new()),
        (declaring(limits::PDF_BYTES), pdf(1, 0)),
        (declaring(limits::IMAGE_BYTES), png(1)),
        ("transfer-encoding: chunked".to_owned(), endless),
    ] {
        let ada = ada.clone();
        let answer =
            spawn_blocking(move || BufReader::new(begin_upload(&ada, &framing, &start)).lines().next());
        assert_says(&answer.await.unwrap().unwrap().unwrap(), &["413"]);
    }
    assert_eq!(site.folder.stored_files().await, [0; 3]);
}

#[tokio::test]
async fn an_upload_that_is_cancelled_while_it_arrives_or_is_stored_leaves_nothing() {
    let (site, ada) = Site::with_ada().await;
    let file = MP4.with(&noise(40 * MB));
    let send = async |length: usize| {
        let (ada, framing, start) =
            (ada.clone(), format!("content-length: {}", file.len()), file[..length].to_vec());
        spawn_blocking(move || begin_upload(&ada, &framing, &start)).await.unwrap()
    };
    drop(send(3 * MB).await);
    let whole = send(file.len()).await;
    eventually(async || site.folder.stored_files().await[2] > 0).await;
    drop(whole);
    eventually(async || site.folder.stored_files().await == [0; 3]).await;
}

#[tokio::test]
async fn an_upload_that_is_cut_off_may_be_sent_again() {
    let (_site, ada) = Site::with_ada().await;
    let answer = spawn_blocking(move || {
        let stream = begin_upload(&ada, &format!("content-length: {MB}"), &MP4.with(&noise(20_000)));
        stream.shutdown(Shutdown::Write).unwrap();
        std::io::read_to_string(stream).unwrap()
    });
    assert_says(&answer.await.unwrap(), &["HTTP/1.1 503", "unavailable"]);
}

#[tokio::test]
async fn without_a_temporary_folder_an_upload_waits_for_its_sender_to_try_again() {
    let folder = Folder::new().await;
    let (_first, ada) = Serving::with_ada(&folder).await;
    let temporary = folder.path().join("temporary");
    let (_second, [address]) = Serving::by(postboard(folder.path(), SERVE).env("TMPDIR", &temporary));
    let (ada, file) = (ada.moved_to(&Caller::new(address)), MP4.with(&noise(3 * MB)));
    let refusal = ada.post_bytes("/api/images", file.clone()).await;
    assert_eq!(refusal.verdict(), "500 fault");
    assert_says(&refusal.message(), &["no room", "try again"]);
    std::fs::create_dir(temporary).unwrap();
    assert!(ada.original(&ada.upload(&file).await).await.bytes == file);
}

#[tokio::test]
async fn any_range_of_a_file_can_be_read() {
    let (_site, ada) = Site::with_ada().await;
    let gif =
        [b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;", &*noise(3 * MB)];
    for file in [MP4.with(&noise(3 * MB)), gif.concat()] {
        let (media, size) = (ada.upload(&file).await, file.len());
        let whole = ada.original(&media).await;
        assert!(whole.bytes == file && whole.header("accept-ranges") == "bytes");
        let asking = |range: &str| ada.with_header("range", range);
        for (range, first, last) in [
            ("bytes=0-0".to_owned(), 0, 0),
            (format!("bytes={}-{}", MB - 1, 2 * MB), MB - 1, 2 * MB),
            (format!("bytes={MB}-"), MB, size - 1),
            (format!("bytes=5-{}", 9 * MB), 5, size - 1),
            ("bytes=-10".to_owned(), size - 10, size - 1),
        ] {
            let part = asking(&range).with_header("if-range", whole.header("etag")).original(&media).await;
            assert_eq!(
                (part.status, part.header("content-range")),
                (206, &*format!("bytes {first}-{last}/{size}"))
            );
            assert!(part.bytes == file[first..=last], "{range}");
        }
        let past = asking(&format!("bytes={size}-")).original(&media).await;
        assert_eq!((past.status, past.header("content-range")), (416, &*format!("bytes */{size}")));
        for caller in
            [asking("bytes=0-1,5-6"), asking("pages=1"), asking("bytes=0-1").with_header("if-range", "\"x\"")]
        {
            let answer = caller.original(&media).await;
            assert!(answer.status == 200 && answer.bytes == file);
        }
        assert_eq!(ada.with_header("if-none-match", whole.header("etag")).original(&media).await.status, 304);
    }
}

#[tokio::test]
async fn readers_that_stall_hold_up_nobody() {
    let (_site, ada) = Site::with_ada().await;
    let file = MP4.with(&noise(24 * MB));
    let (video, cookie) = (ada.upload(&file).await, ada.cookie());
    let stall = |_| {
        let mut stream = TcpStream::connect(ada.address.trim_start_matches("http://")).unwrap();
        let address = format!("/api/images/{}/original", video.id);
        write!(stream, "GET {address} HTTP/1.1\r\nhost: localhost\r\ncookie: {cookie}\r\n\r\n").unwrap();
        stream
    };
    // More than there are connections to either database.
    let _stalled: Vec<TcpStream> = (0..12).map(stall).collect();
    assert!(ada.original(&video).await.bytes == file);
    ada.create(titled("Meanwhile")).await;
}

#[tokio::test]
async fn the_same_bytes_sent_at_once_are_stored_once() {
    let (site, ada) = Site::with_ada().await;
    let file = MP4.with(&noise(3 * MB));
    let (one, other) = tokio::join!(ada.upload(&file), ada.upload(&file));
    assert_eq!((&one, site.folder.stored_files().await), (&other, [1, 1, 4]));
    assert!(ada.original(&one).await.bytes == file);
}

#[tokio::test]
async fn a_post_takes_only_true_facts_and_an_account_only_a_stored_image() {
    let (_site, ada) = Site::with_ada().await;
    let (video, image) = (ada.upload(&MP4.with(b"frames")).await, ada.upload(&png(1)).await);
    let post = ada.create(titled("Launch")).await;
    let adding = async |media| ada.attempt(Action::on(post.id, Op::AddMedia(media))).await.verdict();
    let Kind::Video { container, bytes, .. } = video.kind else { panic!("not a video") };
    for kind in [Kind::Image, Kind::Video { container, bytes, milliseconds: 1 }] {
        assert_eq!(adding(Media { kind, ..video.clone() }).await, "400 invalid_input images");
    }
    let placement = Placement { accounts: [AccountKey::X].into(), part: 1 };
    assert_eq!(adding(Media { placement, ..video.clone() }).await, "200");

    let refused = "400 invalid_input picture";
    for (id, verdict) in [(video.id, refused), (MediaId::from_random(1), refused), (image.id, "200")] {
        let change = SettingsChange::Account(AccountKey::X, AccountChange::Picture(Some(id)));
        assert_eq!(ada.attempt(Action::Settings(change)).await.verdict(), verdict);
    }
}
