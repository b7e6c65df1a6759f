//! From nothing to a first post on LinkedIn, X and Threads, through their own sign-in.

use postboard::{
    plan::connection::Remote,
    wire::connecting::{Outcome, Standing, TeamApp},
};
use serde_json::json;
use url::Position;

use super::{
    fakes::{APP_ID, APP_SECRET, Call, Kind},
    rig::{KINDS, Rig},
};
use crate::support::*;

const DAY: i64 = 24 * 3_600;

/// As another profile than the rig's own, which it then becomes.
async fn sign_in(rig: &mut Rig, kind: Kind, secret: &str) -> Result<Vec<Remote>, String> {
    let (path, is_for_a_page) = (format!("/api/connections/{}", rig.account), kind == Kind::LinkedinPage);
    let app = json!({"app": TeamApp::of(kind.network(), is_for_a_page), "id": APP_ID, "secret": secret});
    rig.ada.post("/api/network-apps", &app).await.ok::<()>();
    let address = rig.ada.post(&format!("{path}/sign-in"), &json!({"is_for_a_page": is_for_a_page})).await;
    rig.remote = rig.fakes.add(kind, "Maya Lin");
    let back = rig.fakes.approve(&address.ok::<String>(), &rig.remote.id);
    rig.ada.get(&back[Position::BeforePath..]).await;
    match rig.ada.get(&path).await.ok::<Standing>().outcome.unwrap() {
        Outcome::Failed { reason, .. } => Err(reason),
        Outcome::Found { remotes, .. } => {
            let choice = json!({"remote": rig.remote.id, "is_own": false});
            rig.ada.post(&format!("{path}/choice"), &choice).await.ok::<()>();
            rig.checked().await;
            Ok(remotes)
        }
    }
}

#[tokio::test]
async fn a_sign_in_names_the_profile_and_gives_a_token_that_posts_and_lasts() {
    for (kind, is_partner, days_left, renewals) in [
        (Kind::LinkedinMember, false, Some(60), 0),
        (Kind::LinkedinPage, true, Some(365), 1),
        (Kind::X, false, None, 1),
        (Kind::Threads, false, Some(60), 1),
    ] {
        let mut rig = Rig::with(kind, |rules| rules.linkedin_gives_refresh_tokens = is_partner).await;
        let start = rig.site.clock.now();
        assert_eq!(sign_in(&mut rig, kind, APP_SECRET).await, Ok(vec![rig.remote.clone()]));
        assert_eq!(rig.connection().await.ends_at.map(|end| (end.0 - start.0) / DAY), days_left, "{kind:?}");

        rig.skip_days(55).await;
        rig.ada = rig.site.sign_in("ada@example.com").await;
        assert_eq!(rig.post(rig.with_comment("Hello", "And more")).await.len(), 2);
        assert_eq!(rig.fakes.count(Call::Renew), renewals, "{kind:?}");
    }
}

#[tokio::test]
async fn a_wrong_secret_says_what_to_check() {
    for kind in KINDS {
        let reason = sign_in(&mut Rig::new(kind).await, kind, "mistyped").await.unwrap_err();
        assert_says(&reason, &["did not accept the sign-in", "its secret"]);
    }
}
