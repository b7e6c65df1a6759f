//! A post or an account takes only a file that is stored, with the facts that the server found in it.

use super::work::Work;
use crate::{
    plan::{Content, Error, Media, MediaId, Result},
    server::db,
};

impl Work<'_> {
    pub async fn check_new_media(&mut self, before: &Content, after: &Content) -> Result<()> {
        let facts = |media: &Media| (media.id, media.width, media.height, media.kind);
        for media in &after.media {
            if before.media.iter().all(|held| facts(held) != facts(media))
                && db::media::find(self.db, media.id).await?.as_ref().map(facts) != Some(facts(media))
            {
                return Err(Error::invalid("images", "That file has not been uploaded. Add it again."));
            }
        }
        Ok(())
    }

    pub async fn check_picture(&mut self, id: MediaId) -> Result<()> {
        match db::media::find(self.db, id).await? {
            Some(media) if media.kind.is_image() => Ok(()),
            Some(_) => Err(Error::invalid("picture", "An account's picture must be an image.")),
            None => Err(Error::invalid("picture", "That image has not been uploaded. Add it again.")),
        }
    }
}
