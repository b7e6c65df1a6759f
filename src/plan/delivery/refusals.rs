//! What a network would refuse of a post, found before it is queued.

use crate::plan::{AccountKey, Error, Field, Network, Post, Result, Team, connection::Route, limits};

impl Post {
    pub(super) fn check_acceptable(&self, account: AccountKey, route: Route, team: &Team) -> Result<()> {
        let (settings, copy) = (&team.settings, Field::Copy(account));
        if let Some((_, length)) = self.too_long(settings).find(|(long, _)| *long == account) {
            let complaint = length.complaint(settings.limit(account));
            let message = format!("The {} {complaint}. Shorten it first.", copy.caption_in(settings));
            return Err(Error::invalid(copy, message));
        }
        let problems = self.content.media_problems(settings);
        if let Some(problem) =
            problems.iter().find(|problem| problem.account == account && problem.is_refusal())
        {
            return Err(Error::invalid("images", problem.to_string()));
        }
        let (payload, caption) = (self.content.payload(account), settings.caption(account));
        if payload.parts.is_empty() {
            return Err(Error::invalid(copy, format!("There is no {caption} copy to post.")));
        }
        let most = account.description().alt_text;
        for file in payload.parts.iter().flat_map(|part| &part.files) {
            if file.alt.chars().count() > most {
                let message =
                    format!("{caption} takes alt text of up to {} characters.", limits::grouped(most));
                return Err(Error::invalid(Field::Alt(file.id), message));
            }
            if (account.network(), route) == (Network::Threads, Route::Direct)
                && !team.publishing.is_reachable
            {
                let message = format!(
                    "{caption} fetches files from this server, which has no public HTTPS address. \
                     Leave the files out there, or post it by hand."
                );
                return Err(Error::invalid("images", message));
            }
        }
        Ok(())
    }
}
