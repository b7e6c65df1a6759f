//! Just enough of the networks to sign in at, and the steps that the page takes.

use std::collections::HashMap;

use axum::response::Response as Answer;
use postboard::{
    plan::{AccountKey, connection::Connection},
    wire::connecting::{Outcome, Standing},
};
use reqwest::Url;
use serde_json::json;

use super::super::scripted::{Asked, Scripted, answer};
use crate::support::*;

/// Every credential starts so.
pub const HUSH: &str = "hush-";
pub const APP_SECRET: &str = "hush-app";
pub const MAYA: &str = "urn:li:person:maya";

/// A person's code is `hush-code-NAME`, and their token `hush-token-NAME`. That of `revoked` opens nothing.
fn network(asked: &Asked) -> Answer {
    let form = query_of(&format!("http://form/?{}", String::from_utf8_lossy(&asked.body)));
    let field = |name: &str| form.get(name).map_or("", String::as_str);
    let who =
        asked.header("authorization").strip_prefix("Bearer hush-token-").filter(|who| *who != "revoked");
    let page =
        |number| json!({"role": "ADMINISTRATOR", "organization": format!("urn:li:organization:{number}")});
    match (asked.path.rsplit(['/', '.']).next().unwrap(), who) {
        ("apps", _) => answer(200, json!({"client_id": "registered", "client_secret": APP_SECRET})),
        ("accessToken" | "token", _) if field("client_secret") == APP_SECRET => {
            let token = field("code").replace("code", "token");
            answer(200, json!({"access_token": token, "expires_in": 60 * 24 * 3_600}))
        }
        ("createSession", _) if asked.json()["password"] == "hush-aaaa-bbbb-cccc" => {
            let handle = &asked.json()["identifier"];
            let tokens = ["hush-token-acme", "hush-refresh"];
            answer(
                200,
                json!({"did": "did:plc:acme", "handle": handle, "accessJwt": tokens[0], "refreshJwt": tokens[1]}),
            )
        }
        ("getSession" | "hush-hook", _) => answer(200, json!({})),
        ("userinfo", Some(who)) => answer(200, json!({"sub": who, "name": who})),
        ("verify_credentials", Some(who)) => answer(200, json!({"id": who, "username": who})),
        ("organizationAcls", Some(_)) => answer(200, json!({"elements": [page(1), page(2)]})),
        (number @ ("1" | "2"), Some(_)) => answer(200, json!({"localizedName": format!("Acme {number}")})),
        _ => answer(401, json!({"error": "invalid_client", "message": "No"})),
    }
}

pub async fn networks() -> Scripted {
    Scripted::start(network).await
}

/// A team that has entered its LinkedIn apps.
pub async fn team() -> (Site, Caller, Scripted) {
    let networks = networks().await;
    let (site, ada) = Site::calling(&networks.address).await;
    for app in ["linkedin", "linkedin_page"] {
        ada.save_app(app, APP_SECRET).await;
    }
    (site, ada, networks)
}

pub fn query_of(address: &str) -> HashMap<String, String> {
    Url::parse(address).unwrap().query_pairs().into_owned().collect()
}

pub fn path(account: AccountKey, action: &str) -> String {
    format!("/api/connections/{account}/{action}")
}

impl Caller {
    pub async fn save_app(&self, app: &str, secret: &str) {
        self.post("/api/network-apps", &json!({"app": app, "id": app, "secret": secret})).await.ok::<()>();
    }

    pub async fn standing(&self, account: AccountKey) -> Standing {
        self.get(&format!("/api/connections/{account}")).await.ok()
    }

    pub async fn connection(&self, account: AccountKey) -> Option<Connection> {
        self.standing(account).await.connection
    }

    /// Returns the query of the address that the person is sent to.
    pub async fn leave_to_sign_in(
        &self,
        account: AccountKey,
        is_for_a_page: bool,
    ) -> HashMap<String, String> {
        let start = json!({"server": "social.example", "is_for_a_page": is_for_a_page});
        query_of(&self.post(&path(account, "sign-in"), &start).await.ok::<String>())
    }

    /// `answer` is what the network adds to the state. Returns the names found, or why there are none.
    pub async fn come_back(&self, account: AccountKey, state: &str, answer: &str) -> String {
        let page = self.get(&format!("/callback/{}?state={state}&{answer}", account.network().key())).await;
        assert_eq!(page.status, 200);
        match self.standing(account).await.outcome {
            Some(Outcome::Found { remotes, .. }) => {
                remotes.iter().map(|remote| remote.name.as_str()).collect::<Vec<_>>().join(", ")
            }
            Some(Outcome::Failed { reason, .. }) => reason,
            None => "nothing".to_owned(),
        }
    }

    pub async fn sign_in_as(&self, account: AccountKey, who: &str) -> String {
        let state = &self.leave_to_sign_in(account, false).await["state"];
        self.come_back(account, state, &format!("code=hush-code-{who}")).await
    }

    pub async fn choose(&self, account: AccountKey, remote: &str) -> Response {
        self.post(&path(account, "choice"), &json!({"remote": remote, "is_own": false})).await
    }

    pub async fn connect_as(&self, account: AccountKey, who: &str) {
        assert_eq!(self.sign_in_as(account, who).await, who);
        self.choose(account, &format!("urn:li:person:{who}")).await.ok::<()>();
    }
}
