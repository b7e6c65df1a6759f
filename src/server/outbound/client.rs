//! Sending a request: within a deadline and a size limit, and only to where it may go.

use std::{
    error::Error as _,
    iter::successors,
    net::IpAddr,
    sync::{Arc, OnceLock},
    time::Duration,
};

use reqwest::{Client, Method, Request, RequestBuilder, StatusCode, header::HeaderMap, redirect};
use url::{Host, Url};

use super::addresses::{NotPublic, PublicResolver, is_public};

/// For a request that names none of its own.
const DEADLINE: Duration = Duration::from_secs(30);
const CONNECTING: Duration = Duration::from_secs(10);
const MOST_BYTES: usize = 2 << 20;
const MOST_REDIRECTS: usize = 5;

/// What the operator lets the server call besides public HTTPS addresses.
#[derive(Clone, Default)]
pub struct Reach {
    /// Names or IP addresses, which may also be called over plain HTTP.
    pub private_hosts: Vec<String>,
    /// For tests: a request for any other host goes here instead, as `/HOST/PATH`.
    pub stand_in: Option<Url>,
}

#[derive(Clone)]
pub struct Outbound {
    private_hosts: Arc<[String]>,
    stand_in: Option<Url>,
    /// Made on first use: the system's certificates take memory that most servers never need.
    client: Arc<OnceLock<Result<Client, String>>>,
}

pub struct Answer {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
    /// There was more than the limit, and `body` is its start.
    pub is_cut: bool,
}

/// Each holds a sentence that names the host, and never the rest of the address, which may be a secret.
#[derive(Debug)]
pub enum Unanswered {
    /// It may not go there.
    Barred(String),
    /// No connection was made, so nothing has left.
    NotSent(String),
    /// It may have arrived.
    Lost(String),
}

impl Outbound {
    pub fn new(Reach { private_hosts, stand_in }: Reach) -> Self {
        let spelled = |host: &String| host.trim().trim_matches(['[', ']']).to_lowercase();
        Self { private_hosts: private_hosts.iter().map(spelled).collect(), stand_in, client: Arc::default() }
    }

    fn client(&self) -> Result<&Client, Unanswered> {
        let made = self.client.get_or_init(|| {
            // It fails only if that has been done already.
            #[expect(deprecated, reason = "aws-lc, which has post-quantum key exchange, would be a second library beside sqlx’s")]
 let _ = rustls::crypto::ring::default_provider().install_default();
            Client::builder()
                .dns_resolver(PublicResolver { private_hosts: self.private_hosts.clone() })
                // A proxy would resolve names itself, past that guard.
                .no_proxy()
                .redirect(redirect::Policy::none())
                .retry(reqwest::retry::never())
                // A kept connection can close just as a request leaves, and that looks like a lost answer.
                .pool_max_idle_per_host(0)
                .connect_timeout(CONNECTING)
                .timeout(DEADLINE)
                .user_agent(concat!("Postboard/", env!("CARGO_PKG_VERSION")))
                .build()
                .map_err(|error| format!("The server cannot make requests: {}.", cause(&error)))
        });
        made.as_ref().map_err(|reason| Unanswered::NotSent(reason.clone()))
    }

    /// To be finished, and given to [`send`](Self::send). `RequestBuilder::timeout` replaces the usual deadline.
    pub fn request(&self, method: Method, url: &str) -> Result<RequestBuilder, Unanswered> {
        Ok(self.client()?.request(method, url))
    }

    /// Follows no redirect, so credentials go only where they were addressed.
    pub async fn send(&self, request: RequestBuilder) -> Result<Answer, Unanswered> {
        let malformed = |_| Unanswered::Barred("The address or the credentials are malformed.".to_owned());
        let request = request.build().map_err(malformed)?;
        if request.url().scheme() != "https" && !self.is_named(request.url()) {
            return Err(Unanswered::Barred(format!("{} must be called over HTTPS.", host_of(request.url()))));
        }
        self.execute(request, MOST_BYTES).await
    }

    /// Gets a public page or file, also over plain HTTP and through redirects. Returns where it was found too.
    pub async fn fetch(&self, mut url: Url, most_bytes: usize) -> Result<(Url, Answer), Unanswered> {
        for _ in 0..=MOST_REDIRECTS {
            let mut request = Request::new(Method::GET, url.clone());
            *request.timeout_mut() = Some(CONNECTING);
            let answer = self.execute(request, most_bytes).await?;
            let location = answer.headers.get("location").filter(|_| answer.status.is_redirection());
            match location.and_then(|location| url.join(location.to_str().ok()?).ok()) {
                Some(next) => url = next,
                None => return Ok((url, answer)),
            }
        }
        Err(Unanswered::Barred(format!("{} redirects too often.", host_of(&url))))
    }

    fn is_named(&self, url: &Url) -> bool {
        self.private_hosts.contains(&host_of(url))
    }

    /// The resolver never sees an IP address that stands in the URL.
    fn destination(&self, url: &Url) -> Result<Url, Unanswered> {
        let address = match url.host().filter(|_| matches!(url.scheme(), "http" | "https")) {
            Some(Host::Ipv4(address)) => Some(IpAddr::from(address)),
            Some(Host::Ipv6(address)) => Some(IpAddr::from(address)),
            Some(Host::Domain(_)) => None,
            None => return Err(Unanswered::Barred("That is not a web address.".to_owned())),
        };
        if self.is_named(url) {
            return Ok(url.clone());
        }
        if address.is_some_and(|address| !is_public(address)) {
            return Err(not_public(&host_of(url)));
        }
        let Some(mut stand_in) = self.stand_in.clone() else { return Ok(url.clone()) };
        stand_in.set_path(&format!("{}{}", host_of(url), url.path()));
        stand_in.set_query(url.query());
        Ok(stand_in)
    }

    async fn execute(&self, mut request: Request, most_bytes: usize) -> Result<Answer, Unanswered> {
        let host = host_of(request.url());
        *request.url_mut() = self.destination(request.url())?;
        let unanswered = |error: reqwest::Error| {
            if successors(error.source(), |cause| (*cause).source()).any(|cause| cause.is::<NotPublic>()) {
                not_public(&host)
            } else if error.is_connect() {
                Unanswered::NotSent(format!("{host} could not be reached ({}).", cause(&error)))
            } else {
                Unanswered::Lost(format!("{host} did not answer."))
            }
        };
        let mut response = self.client()?.execute(request).await.map_err(unanswered)?;
        let (status, headers, mut body) = (response.status(), response.headers().clone(), Vec::new());
        while body.len() <= most_bytes
            && let Some(chunk) = response.chunk().await.map_err(unanswered)?
        {
            body.extend(chunk);
        }
        let is_cut = body.len() > most_bytes;
        body.truncate(most_bytes);
        Ok(Answer { status, headers, body, is_cut })
    }
}

fn host_of(url: &Url) -> String {
    url.host_str().unwrap_or_default().trim_matches(['[', ']']).to_owned()
}

fn not_public(host: &str) -> Unanswered {
    Unanswered::Barred(format!(
        "{host} is not a public address. The server’s operator can allow it in POSTBOARD_ALLOW_PRIVATE_HOSTS."
    ))
}

/// The innermost, since the error's own text quotes the address.
fn cause(error: &reqwest::Error) -> String {
    let causes = successors(error.source(), |cause| (*cause).source());
    causes.last().map_or_else(|| "no cause is known".to_owned(), ToString::to_string)
}
