//! What a network would refuse of a post, found before it is queued.

use super::Payload;
use crate::plan::{AccountKey, Error, Field, Network, Post, Result, Team, connection::Route, length, limits};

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
        }
        match (route, account.network()) {
            (Route::Direct, Network::X) => check_for_x(&payload, account),
            (Route::Direct, Network::Threads) => check_for_threads(&payload, &caption, team),
            _ => Ok(()),
        }
    }
}

fn check_for_x(payload: &Payload, account: AccountKey) -> Result<()> {
    let Some(part) = payload.parts.iter().find(|part| length::cashtags(&part.text).count() > 1) else {
        return Ok(());
    };
    let field = if part.is_comment { Field::FirstComment(account) } else { Field::Copy(account) };
    Err(Error::invalid(
        field,
        "X lets an app post only one cashtag, such as $ACME, at a time. Remove the others.",
    ))
}

fn check_for_threads(payload: &Payload, caption: &str, team: &Team) -> Result<()> {
    for file in payload.parts.iter().flat_map(|part| &part.files) {
        let message = if !team.publishing.is_reachable {
            format!(
                "{caption} fetches files from this server, which has no public HTTPS address. \
                 Leave the files out there, or post it by hand."
            )
        } else if file.kind.is_image() && file.width > file.height.saturating_mul(10) {
            format!("{caption} takes no image that is over ten times as wide as it is high. Crop it first.")
        } else {
            continue;
        };
        return Err(Error::invalid("images", message));
    }
    Ok(())
}
