//! What can go wrong with a request to a fake network, and how a test asks for it.

use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    /// The one that makes a post, a reply or a comment public.
    Publish,
    /// Of a file, or of a container on Threads.
    Upload,
    Read,
    SignIn,
    Renew,
}

/// What a hook is told.
#[derive(Clone, Debug)]
pub struct Request {
    pub call: Call,
    /// Whose token it carries.
    pub profile: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Fault {
    /// A 429 in the network's own form. Only X says how long to wait.
    RateLimit {
        seconds: i64,
    },
    ServerError,
    ServerErrorAfterStoring,
    /// The connection breaks.
    Drop,
    DropAfterStoring,
    /// It is carried out on `release`, also if its sender is gone by then.
    Hang,
    /// It is answered on `release`.
    HangAfterStoring,
    /// The profile's access tokens run out just before it.
    ExpireToken,
    /// The app's access to the profile is withdrawn just before it.
    Revoke,
    Answer(u16, Value),
    AnswerAfterStoring(u16, Value),
}

type Hook = Box<dyn FnMut(&Request) -> Option<Fault> + Send>;

#[derive(Default)]
pub struct Faults {
    pub waiting: Vec<(Call, Fault)>,
    pub hook: Option<Hook>,
    pub seen: Vec<Call>,
}

impl Faults {
    pub fn pick(&mut self, request: &Request) -> Option<Fault> {
        self.seen.push(request.call);
        let picked = self.hook.as_mut().and_then(|hook| hook(request));
        picked.or_else(|| {
            let index = self.waiting.iter().position(|(call, _)| *call == request.call)?;
            Some(self.waiting.remove(index).1)
        })
    }
}
