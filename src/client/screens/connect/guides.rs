//! What has to be done at each network before it can be connected, and what it costs.

use leptos::prelude::*;

use crate::wire::connecting::TeamApp;

pub struct Guide {
    /// Where the steps are taken.
    site: Option<&'static str>,
    steps: &'static [&'static str],
    cost: &'static str,
}

pub const BLUESKY: Guide = Guide {
    site: Some("bsky.app/settings/app-passwords"),
    steps: &["Add an app password, and paste it here. Do not use the account’s own password."],
    cost: "Free.",
};

pub const MASTODON_TOKEN: Guide = Guide {
    site: None,
    steps: &[
        "On the account’s server, open Preferences → Development, and make a new application.",
        "Give it the scopes read:accounts, read:statuses, write:media and write:statuses.",
        "Paste its access token here.",
    ],
    cost: "Free.",
};

pub const WEBHOOK: Guide = Guide {
    site: None,
    steps: &[
        "In Zapier, Make, n8n or the like, start a workflow with a webhook, and let it post to this account.",
        "Paste the webhook’s address here. Postboard sends it each queued post at its time.",
    ],
    cost: "Whatever that service charges.",
};

pub fn of_app(app: TeamApp) -> Guide {
    match app {
        TeamApp::Linkedin => Guide {
            site: Some("www.linkedin.com/developers/apps"),
            steps: &[
                "Create an app.",
                "Under Products, add “Share on LinkedIn” and “Sign In with LinkedIn using OpenID Connect”.",
                "Under Auth, add the callback address as a redirect URL, and copy the client ID and secret.",
            ],
            cost: "Free. LinkedIn ends a connection after 60 days, and Postboard says so two weeks before.",
        },
        TeamApp::LinkedinPage => Guide {
            site: Some("www.linkedin.com/developers/apps"),
            steps: &[
                "Create an app for pages alone.",
                "Request “Community Management API” as its only product. LinkedIn reviews this, and admits only registered organisations. A webhook needs no review.",
                "Under Auth, add the callback address as a redirect URL, and copy the client ID and secret.",
            ],
            cost: "Free. LinkedIn may end a connection after 60 days, and Postboard says so two weeks before.",
        },
        TeamApp::X => Guide {
            site: Some("console.x.com"),
            steps: &[
                "Create an app, and buy credit.",
                "Set up its user authentication as a web app that may read and write, with the callback address.",
                "Copy its OAuth 2.0 client ID and secret.",
            ],
            cost: "X charges $0.015 for a post, or $0.20 if it holds a link, and a little for alt text and the daily check. Its console has today’s prices.",
        },
        TeamApp::Threads => Guide {
            site: Some("developers.facebook.com/apps"),
            steps: &[
                "Create an app with the Threads use case, and add the permissions threads_basic, threads_content_publish, threads_manage_replies and threads_read_replies.",
                "Add the profile as a Threads tester, and accept that in Threads. Then no review is needed.",
                "In the use case’s settings, add the callback address, which must be HTTPS, and copy the Threads app ID and secret.",
            ],
            cost: "Free. Threads fetches pictures and videos itself, so only a server that it can reach can send them.",
        },
    }
}

impl Guide {
    pub fn steps(&self) -> impl IntoView + use<> {
        let open = |site: &'static str| {
            view! {
                <li>
                    "Open " <a href=format!("https://{site}") target="_blank" rel="external noreferrer">
                        {site}
                    </a> "."
                </li>
            }
        };
        let steps = self.steps.iter().map(|step| view! { <li>{*step}</li> }).collect_view();
        view! { <ol class="guide">{self.site.map(open)} {steps}</ol> }
    }

    pub fn cost(&self) -> impl IntoView + use<> {
        view! {
            <p class="hint">
                <strong>"Cost: "</strong>
                {self.cost}
            </p>
        }
    }
}
