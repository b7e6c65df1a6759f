//! What importing a file would do, given the posts that earlier imports made.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use crate::{
    plan::{Instant, Post, PostId, Result, Role, Team},
    server::{
        db::{self, Database, bulk::BATCH},
        sheets::{
            self, Incoming, Memory, Read, Reading,
            again::{self, Changed, Earlier, Known, Sorter},
        },
        turns::Turn,
    },
    wire::sheets::{Addition, Choices, OnChange},
};

#[derive(Clone)]
pub struct Upload {
    pub name: String,
    pub bytes: Arc<Vec<u8>>,
    pub choices: Choices,
    /// The importer's. Only an admin's import adds accounts.
    pub role: Role,
    pub turn: Turn,
}

pub struct Proposal {
    pub reading: Reading,
    pub posts: Vec<Incoming>,
    pub changed: Vec<Changed>,
    pub memory: Memory,
    /// The accounts that it adds or turns on.
    pub accounts: Vec<Addition>,
    /// With those accounts.
    pub team: Arc<Team>,
    /// The end of the imports that it has taken into account.
    pub last_import: i64,
}

impl Proposal {
    pub fn captions_of_added_accounts(&self) -> Vec<String> {
        self.accounts.iter().map(|added| self.team.settings.caption(added.key)).collect()
    }

    pub fn updates(&self) -> usize {
        self.changed.iter().filter(|changed| changed.is_to_be_updated).count()
    }
}

pub(super) struct Proposer<'a> {
    pub db: &'a Database,
    pub now: Instant,
}

impl Proposer<'_> {
    pub async fn propose(&self, upload: Upload) -> Result<Proposal> {
        let (team, last_import, memories) = {
            let db = &mut *self.db.reader().await?;
            (self.db.team(db).await?, db::imports::last_position(db).await?, db::imports::memories(db).await?)
        };
        let (now, retired, turn) = (self.now, team.settings.retired_accounts(), upload.turn.clone());
        let read = move || sheets::read(&upload.bytes, &upload.choices, &memories, &team, upload.role, now);
        let Read { reading, mut posts, mut scope, memory, mut accounts, team, is_our_export } =
            turn.run(read).await??;
        let team = Arc::new(team);

        let (mut pairs, mut taken) = (Vec::new(), HashSet::new());
        let most_rows = posts.iter().map(|new| new.rows.len()).max().unwrap_or(1);
        for posts in posts.chunks_mut((BATCH / most_rows).max(1)) {
            for made in self.made_for_certain(posts, last_import > 0).await? {
                pairs.push(made.into_iter().find(|id| taken.insert(*id)));
            }
        }
        // Before an update, even rows that are known for certain may turn out to have copy in another post.
        let is_updating = reading.layout.choices.on_change == OnChange::Update;
        if last_import > 0 && (is_updating || pairs.contains(&None)) {
            let (known, team) = (self.every_imported_post(&team).await?, team.clone());
            (posts, pairs, scope) = turn
                .run(move || {
                    again::pair(&mut posts, &mut pairs, known, &scope, &team);
                    (posts, pairs, scope)
                })
                .await?;
        }

        let (mut sorter, mut posts) = (Sorter::new(reading, scope), posts.into_iter());
        for pairs in pairs.chunks(BATCH) {
            let ids: Vec<PostId> = pairs.iter().flatten().copied().collect();
            let mut earlier = self.earlier(&ids).await?;
            for (id, new) in pairs.iter().zip(posts.by_ref()) {
                sorter.take(new, id.and_then(|id| earlier.remove(&id)), &team);
            }
        }
        let (reading, posts, changed) = sorter.finish(&team);
        if !accounts.is_empty() {
            let updated =
                changed.iter().filter(|changed| changed.is_to_be_updated).map(|changed| &changed.content);
            let contents = posts.iter().map(|new| &new.post.content).chain(updated);
            let used: HashSet<_> = contents
                .flat_map(|content| content.texts().keys())
                .filter_map(|field| field.account())
                .collect();
            // Our own export brings a team's accounts along even before they have a post.
            let comes_along = |key| is_our_export && !posts.is_empty() && !retired.contains(key);
            accounts = accounts
                .iter()
                .filter(|added| used.contains(&added.key) || comes_along(&added.key))
                .cloned()
                .collect();
        }
        Ok(Proposal { reading, posts, changed, memory, accounts, team, last_import })
    }

    /// For each: the post that has its id, or else those that its very rows made.
    async fn made_for_certain(&self, posts: &mut [Incoming], has_imports: bool) -> Result<Vec<Vec<PostId>>> {
        let ids: Vec<PostId> = posts.iter().filter(|new| new.has_id).map(|new| new.post.id).collect();
        let (mut held, mut made) = (Vec::new(), HashMap::new());
        if !ids.is_empty() {
            held = db::bulk::find(&mut *self.db.reader().await?, &ids).await?;
        }
        if has_imports {
            let rows: Vec<&str> =
                posts.iter().flat_map(|new| &new.rows).map(|(_, fingerprint)| fingerprint.as_str()).collect();
            made = db::imports::made_by(&mut *self.db.reader().await?, &rows).await?;
        }
        let each = |new: &mut Incoming| {
            match held.iter().find(|post| post.id == new.post.id) {
                Some(post) if !post.content.trashed => return vec![post.id],
                Some(_) => new.post.id = PostId::from_random(rand::random()),
                None => {}
            }
            new.rows.iter().filter_map(|(_, fingerprint)| made.get(fingerprint).copied()).collect()
        };
        Ok(posts.iter_mut().map(each).collect())
    }

    async fn every_imported_post(&self, team: &Team) -> Result<Vec<Known>> {
        let (mut known, mut after, now) = (Vec::new(), 0, self.now);
        loop {
            let db = &mut *self.db.reader().await?;
            let (imports, posts): (Vec<i64>, Vec<Post>) =
                db::imports::posts_after(db, after).await?.into_iter().unzip();
            let Some(last) = posts.last() else { return Ok(known) };
            after = last.number;
            let imported = db::imports::as_imported(db, &posts).await?;
            known.extend(posts.iter().zip(imports).map(|(post, import)| {
                Known::new(post, imported.get(&post.id).unwrap_or(&post.content), import, team, now)
            }));
        }
    }

    async fn earlier(&self, ids: &[PostId]) -> Result<HashMap<PostId, Earlier>> {
        if ids.is_empty() {
            return Ok(HashMap::new());
        }
        let db = &mut *self.db.reader().await?;
        let posts = db::bulk::find(db, ids).await?;
        let mut imported = db::imports::as_imported(db, &posts).await?;
        let earlier = |post: Post| {
            let imported = imported.remove(&post.id).unwrap_or_else(|| post.content.clone());
            (post.id, Earlier { post, imported })
        };
        Ok(posts.into_iter().map(earlier).collect())
    }
}
