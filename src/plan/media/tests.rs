use super::*;
use crate::plan::{
    Actor, Network, Op, Post, PostId, Review, Settings,
    change::Extras,
    fixtures::{NOW, team},
    post::Posted,
    rules::apply,
    scheduling::Placing,
};

const LINKEDIN: AccountKey = AccountKey::LINKEDIN;
const X: AccountKey = AccountKey::X;
const IMAGE: Kind = Kind::Image;
const CLIP: Kind = mp4(5_000_000, 40_000);
const MOV: Kind = Kind::Video { container: Container::Mov, bytes: 5_000_000, milliseconds: 40_000 };
const PDF: Kind = Kind::Pdf { bytes: 90_000, pages: Some(6) };

const fn mp4(bytes: u32, milliseconds: u32) -> Kind {
    Kind::Video { container: Container::Mp4, bytes, milliseconds }
}

fn post(copy: &[(AccountKey, &str)], kinds: &[Kind]) -> Post {
    let mut post = Post { revision: 1, ..Post::blank(PostId::from_random(1)) };
    for (account, copy) in copy {
        post.content.set_text(Field::Copy(*account), (*copy).to_owned());
    }
    post.content.media =
        kinds.iter().zip(1..).map(|(kind, id)| Media::new(MediaId::from_random(id), 4, 3, *kind)).collect();
    post
}

fn sentences(post: &Post, settings: &Settings) -> Vec<String> {
    post.content.media_problems(settings).iter().map(Problem::to_string).collect()
}

fn change(post: &mut Post, op: &Op) -> crate::plan::Result<()> {
    let (team, by) = (team(), Actor::command_line());
    let placing = Placing { team: &team, now: NOW, zone: None, free_slot: None };
    let content = apply(post, op, &by, &placing, &mut Vec::new())?;
    post.revise(content, Extras::default(), &by);
    Ok(())
}

fn place(post: &Post, index: usize, accounts: &[AccountKey], part: u8) -> Op {
    let placement = Placement { accounts: accounts.iter().copied().collect(), part };
    Op::PlaceMedia(vec![(post.content.media[index].id, placement)])
}

#[test]
fn each_network_has_its_own_rules() {
    use Network::*;
    let mixed_eleven = [&[CLIP][..], &[IMAGE; 10]].concat();
    let cases: &[(Network, &[Kind], &str)] = &[
        (Linkedin, &[], ""),
        (Linkedin, &[IMAGE; 20], ""),
        (Linkedin, &[Kind::Pdf { bytes: 1, pages: None }], ""),
        (Linkedin, &[Kind::Pdf { bytes: 1, pages: Some(300) }], ""),
        (Linkedin, &[Kind::Pdf { bytes: 1, pages: Some(301) }], "LinkedIn takes no PDF of over 300 pages."),
        (Linkedin, &[CLIP, PDF], "LinkedIn takes a PDF only by itself."),
        (Linkedin, &[CLIP, CLIP], "LinkedIn takes a video only by itself."),
        (Linkedin, &[MOV], "LinkedIn takes video as MP4, not as MOV."),
        (Linkedin, &[mp4(75_000, 3_000)], ""),
        (Linkedin, &[mp4(75_000, 2_999)], "LinkedIn takes no video under 3 seconds."),
        (Linkedin, &[mp4(74_999, 3_000)], "LinkedIn takes no video under 75 KB."),
        (X, &[MOV], ""),
        (X, &[IMAGE, PDF], "X takes no PDFs."),
        (X, &[IMAGE; 5], "X takes only the first 4 images."),
        (X, &[mp4(1, 140_000)], ""),
        (X, &[mp4(1, 140_001)], "X takes no video longer than 2:20."),
        (X, &[mp4(1, 499)], "X takes no video under 0.5 seconds."),
        (Bluesky, &[mp4(300_000_001, 9_000)], "Bluesky takes no video over 300 MB."),
        (Mastodon, &[mp4(104_000_000, 9_000)], "Mastodon takes no video over 99 MB."),
        (Threads, &[IMAGE, CLIP, MOV], ""),
        (Instagram, &[], "Instagram needs an image or a video."),
        (Instagram, &mixed_eleven, "Instagram takes at most 10 files."),
        (Facebook, &[mp4(1, 14_400_001)], "Facebook takes no video longer than 4:00:00."),
        (Tiktok, &[], "TikTok needs an image or a video."),
        (Tiktok, &[CLIP, IMAGE], "TikTok takes a video only by itself."),
    ];
    for (network, kinds, expected) in cases {
        let post = post(&[(AccountKey::first(*network), "Hello")], kinds);
        assert_eq!(sentences(&post, &team().settings).join(" "), *expected, "{network:?} {kinds:?}");
    }
}

#[test]
fn a_paid_account_takes_a_longer_video() {
    let mut settings = team().settings.clone();
    let account = crate::plan::Account { limit: 25_000, ..settings.account(X) };
    settings.accounts.insert(X, account);
    assert_eq!(sentences(&post(&[(X, "Hello")], &[mp4(1, 600_000)]), &settings), [""; 0]);
}

#[test]
fn each_part_of_a_thread_is_judged_by_itself() {
    let mut post = post(&[(X, "One\n---\nTwo")], &[IMAGE, CLIP]);
    assert_eq!(sentences(&post, &team().settings), ["X takes a video only by itself (part 1)."]);
    let past_the_end = place(&post, 1, &[], 7);
    change(&mut post, &past_the_end).unwrap();
    assert_eq!(sentences(&post, &team().settings), [""; 0]);
    assert_eq!(post.content.media_by_part(X), [[&post.content.media[0]], [&post.content.media[1]]]);
    assert_eq!(post.content.media_by_part(LINKEDIN).concat().len(), 2);
}

#[test]
fn an_account_that_has_posted_has_no_problem() {
    let mut post = post(&[(LINKEDIN, "Hello"), (X, "Hello")], &[PDF]);
    post.content.posted.insert(X, Posted { at: NOW, link: String::new() });
    assert_eq!(sentences(&post, &team().settings), [""; 0]);
}

#[test]
fn what_a_network_would_refuse_is_not_approved_but_extra_images_are() {
    let approve = Op::Approve { seen: 9 };
    let mut post = post(&[(LINKEDIN, "Hello"), (X, "Hello")], &[PDF]);
    assert_eq!(change(&mut post, &approve).unwrap_err().message, "X takes no PDFs.");
    let only_linkedin = place(&post, 0, &[LINKEDIN], 0);
    change(&mut post, &only_linkedin).unwrap();
    change(&mut post, &approve).unwrap();
    change(&mut self::post(&[(X, "Hello")], &[IMAGE; 5]), &approve).unwrap();
}

#[test]
fn an_approval_covers_placement() {
    for (accounts, part) in [(&[X][..], 0), (&[], 1)] {
        let mut post = post(&[(LINKEDIN, "Hello"), (X, "One\n---\nTwo")], &[IMAGE]);
        let id = post.content.media[0].id;
        let names: Vec<String> = post.content.material().into_iter().map(|(name, _)| name).collect();
        assert_eq!(names, ["copy.linkedin", "copy.x", &format!("alt.{id}")], "as in stored approvals");
        change(&mut post, &Op::Approve { seen: 1 }).unwrap();
        let op = place(&post, 0, accounts, part);
        change(&mut post, &op).unwrap();
        assert!(matches!(post.content.review, Some(Review::Requested { again: true, .. })));
    }
}

#[test]
fn a_placement_names_accounts_and_files_that_exist() {
    let mut post = post(&[(X, "Hello")], &[IMAGE]);
    let unknown = place(&post, 0, &["x_nobody".parse().unwrap()], 0);
    assert_eq!(change(&mut post, &unknown).unwrap_err().message, "The team has no account x_nobody.");
    let gone = Op::PlaceMedia(vec![(MediaId::from_random(9), Placement::default())]);
    assert_eq!(change(&mut post, &gone).unwrap_err().message, "That file is no longer on the post.");
}

#[test]
fn a_removed_account_takes_only_its_own_files_along() {
    let mut post = post(&[(LINKEDIN, "Hello"), (X, "Hello")], &[IMAGE; 3]);
    let ids: Vec<MediaId> = post.content.media.iter().map(|media| media.id).collect();
    for op in [place(&post, 0, &[X], 0), place(&post, 1, &[LINKEDIN, X], 0), Op::RemoveAccount(X)] {
        change(&mut post, &op).unwrap();
    }
    let left: Vec<_> = post.content.media.iter().map(|media| (media.id, media.placement.key())).collect();
    assert_eq!(left, [(ids[1], "0.linkedin".to_owned()), (ids[2], "0.".to_owned())]);
}

/// Takes the first problem's remedy, which must leave no problem.
fn remedied(mut post: Post) -> Option<String> {
    let settings = &team().settings;
    let remedy = post.content.remedy(&post.content.media_problems(settings)[0], settings)?;
    change(&mut post, &Op::PlaceMedia(remedy.placements)).unwrap();
    assert_eq!(sentences(&post, settings), [""; 0]);
    Some(remedy.caption)
}

#[test]
fn a_remedy_solves_the_problem_and_loses_no_file() {
    let both = [(LINKEDIN, "Hello"), (X, "Hello")];
    assert_eq!(remedied(post(&both, &[PDF])).unwrap(), "Use it for LinkedIn only");
    assert_eq!(remedied(post(&both, &[MOV])).unwrap(), "Use it for X only");
    assert_eq!(remedied(post(&both, &[mp4(5_000_000, 7_200_000)])), None);
    assert_eq!(remedied(post(&[(X, "One\n---\nTwo")], &[IMAGE, CLIP])).unwrap(), "Move the video to part 2");

    let mut crowded = post(&both, &[CLIP, PDF]);
    crowded.content.media[1].placement.accounts.insert(LINKEDIN);
    assert_eq!(remedied(crowded.clone()).unwrap(), "Keep only the PDF on LinkedIn");
    crowded.content.media[0].placement.accounts.insert(LINKEDIN);
    assert_eq!(remedied(crowded), None);
}

#[test]
fn history_says_what_became_of_the_files() {
    let files = post(&[], &[IMAGE, CLIP, IMAGE]).content.media;
    let said = |before: &[Media], after: &[Media]| wording::describe_change(before, after, &team().settings);
    assert_eq!(said(&[], &files), "Added 2 images and 1 video");
    assert_eq!(said(&files[..1], &files[1..2]), "Replaced 1 image with 1 video");
    assert_eq!(said(&files[..2], &[files[1].clone(), files[0].clone()]), "Put the files in another order");
    let mut placed = files.clone();
    placed[2].placement = Placement { accounts: [X].into(), part: 1 };
    assert_eq!(said(&files, &placed), "Used image 2 for X only, part 2");
}

#[test]
fn an_audience_names_an_account_so_that_it_cannot_be_mistaken() {
    use crate::plan::{account::AccountChange::Name, team::SettingsChange};
    let mut settings = team().settings.clone();
    let audience =
        |settings: &Settings| Placement { accounts: [LINKEDIN].into(), part: 0 }.audience(settings);
    settings.change(&SettingsChange::Account(LINKEDIN, Name("Example Ltd".into()))).unwrap();
    assert_eq!(audience(&settings), "LinkedIn only");
    settings.change(&SettingsChange::AddAccount { network: Network::Linkedin, name: "Maya".into() }).unwrap();
    assert_eq!(audience(&settings), "Example Ltd only");
    settings.change(&SettingsChange::Account(X, Name("Example Ltd".into()))).unwrap();
    assert_eq!(audience(&settings), "LinkedIn (Example Ltd) only");
}

#[test]
fn a_file_keeps_one_account_and_with_all_of_them_is_for_later_ones_too() {
    let all = [LINKEDIN, X].into();
    let only_x = Placement::default().toggled(LINKEDIN, &all).unwrap();
    assert_eq!(only_x.accounts, [X].into());
    assert_eq!(only_x.toggled(X, &all), None);
    assert_eq!(only_x.toggled(LINKEDIN, &all), Some(Placement::default()));
}

#[test]
fn the_files_that_went_out_on_one_account_stay_while_the_others_change() {
    let mut post = post(&[(LINKEDIN, "Hi"), (X, "Hi")], &[IMAGE, IMAGE]);
    post.content.schedule = Some(crate::plan::Schedule::new(NOW, &team().zone));
    post.content.posted.insert(LINKEDIN, Posted { at: NOW, link: String::new() });
    let [first, second, late] = [1, 2, 3].map(MediaId::from_random);
    let on = |post: &Post, account| post.content.media_for(account).map(|file| file.id).collect::<Vec<_>>();

    let only_x = Placement { accounts: [X].into(), part: 0 };
    for op in [Op::MoveMedia { media: second, to: 0 }, Op::PlaceMedia(vec![(first, only_x)])] {
        assert_eq!(change(&mut post, &op).unwrap_err().code, crate::plan::Code::AlreadyPosted);
    }
    change(&mut post, &Op::AddMedia(Media::new(late, 4, 3, IMAGE))).unwrap();
    change(&mut post, &Op::RemoveMedia(first)).unwrap();
    assert_eq!((on(&post, LINKEDIN), on(&post, X)), (vec![first, second], vec![second, late]));
    assert_eq!([first, second].map(|id| post.content.has_only_gone_out(id)), [true, false]);
}

#[test]
fn no_remedy_hands_a_file_to_accounts_that_have_no_copy() {
    let (post, settings) = (post(&[(LINKEDIN, "Hi")], &[MOV]), &team().settings);
    assert_eq!(post.content.remedy(&post.content.media_problems(settings)[0], settings), None);
}
