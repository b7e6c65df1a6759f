//! The options that say whom the server may call, and how it keeps credentials.

use url::Url;

use crate::server::{LinkedinVersion, Outside, Reach};

const SHORTEST_KEY: usize = 32;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Hosts that may be called although they are not public, also over plain HTTP
    #[arg(
        long,
        global = true,
        env = "POSTBOARD_ALLOW_PRIVATE_HOSTS",
        value_name = "HOSTS",
        value_delimiter = ','
    )]
    allow_private_hosts: Vec<String>,
    /// Encrypts the accounts' credentials: 32 random characters or more [default on SQLite: made in the data folder]
    #[arg(long, global = true, env = "POSTBOARD_SECRET_KEY", hide_env_values = true, value_name = "KEY")]
    secret_key: Option<String>,
    /// The version of LinkedIn's API to ask for. LinkedIn serves each for about a year
    #[arg(long, global = true, env = "POSTBOARD_LINKEDIN_VERSION", value_name = "YYYYMM", default_value_t)]
    linkedin_version: LinkedinVersion,
    /// For tests: send every request for another host to this address, as /HOST/PATH
    #[arg(long, global = true, env = "POSTBOARD_STAND_IN", value_name = "URL", hide = true)]
    stand_in: Option<Url>,
}

impl Arguments {
    pub fn checked(self) -> anyhow::Result<Outside> {
        let Self { allow_private_hosts, secret_key, linkedin_version, stand_in } = self;
        let secret_key = secret_key.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        // Not clap's own check, whose message would quote the key.
        anyhow::ensure!(
            secret_key.as_ref().is_none_or(|key| key.len() >= SHORTEST_KEY),
            "POSTBOARD_SECRET_KEY needs at least {SHORTEST_KEY} characters; `openssl rand -hex 32` makes one"
        );
        Ok(Outside {
            reach: Reach { private_hosts: allow_private_hosts, stand_in },
            secret_key,
            linkedin_version,
        })
    }
}
