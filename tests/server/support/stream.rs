//! Reading the stream of server-sent events.

use postboard::wire::LiveUpdate;
use reqwest::Method;

use super::Caller;

pub struct Stream {
    pub response: reqwest::Response,
    unread: Vec<u8>,
}

impl Caller {
    /// For a log that has never been restored.
    pub async fn listen(&self, after: i64) -> Stream {
        self.listen_in(0, after).await
    }

    pub async fn listen_in(&self, epoch: i64, after: i64) -> Stream {
        let path = format!("/api/events?epoch={epoch}&after={after}");
        let response = self.request(Method::GET, &path).send().await.unwrap();
        assert_eq!(response.status(), 200);
        Stream { response, unread: Vec::new() }
    }

    /// A stream that has caught up.
    pub async fn follow(&self) -> Stream {
        let mut stream = self.listen(self.session().await.position).await;
        assert_eq!(stream.event().await.unwrap().posts, []);
        stream
    }
}

impl Stream {
    /// `None` once the server has ended the stream.
    pub async fn event(&mut self) -> Option<LiveUpdate> {
        loop {
            if let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") {
                let event: Vec<u8> = self.unread.drain(..end + 2).collect();
                return Some(serde_json::from_slice(event.strip_prefix(b"data: ").unwrap()).unwrap());
            }
            self.unread.extend(self.response.chunk().await.unwrap()?);
        }
    }

    /// The next event that is more than a sign of life.
    pub async fn news(&mut self) -> Option<LiveUpdate> {
        loop {
            let news = self.event().await?;
            if news.position != news.after {
                return Some(news);
            }
        }
    }
}
