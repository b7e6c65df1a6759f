//! Searching and paging, in the order of `plan::search::Position`.

use std::{collections::HashSet, sync::Arc};

use super::{
    Connection,
    connection::Engine,
    convert::integer,
    posts,
    sql::{self, QueryBuilder},
};
use crate::{
    plan::{
        Filter, Instant, Need, Page, Post, Result, Search, Team, limits,
        search::{Cursor, Position, Section},
    },
    server::words,
};

type Sql = QueryBuilder;

/// How much of each word PostgreSQL's index holds: see `word_starts` in its first migration.
const INDEXED_LETTERS: usize = 8;

/// So few posts that it is quick to look at each.
const FEW: usize = 2_000;

/// Which posts a search is about.
#[derive(Clone, Copy)]
struct Scope<'a> {
    /// The tokens of each word of the query.
    phrases: &'a [String],
    filter: &'a Filter,
    team: &'a Team,
    /// Starts from the posts that hold the words. Otherwise it walks those that pass the filter, in order, which is
    /// quicker if few pass, or if so many match that a page is soon full.
    words_first: bool,
    /// A facet of the filter that so few posts have that it is best to start from those.
    rare: Option<&'a Facet>,
}

/// A kind in `post_facets`, and names of which a post needs one. Only of accounts can it have several.
struct Facet(&'static str, Vec<String>);

impl Facet {
    /// Adds the condition that a row of `post_facets` is this.
    fn push_to<'a>(&self, sql: &'a mut Sql) -> &'a mut Sql {
        sql.push("kind = ").push_bind(self.0).push(" AND name").push_in(&self.1)
    }
}

pub async fn page(db: &mut Connection, search: &Search, team: &Team, now: Instant) -> Result<Page> {
    limits::check_text("query", &search.query, limits::QUERY)?;
    limits::check_count("limit", search.limit, limits::PAGE, "posts on a page")?;
    let mut seen = HashSet::new();
    let (words, phrases): (Vec<&str>, Vec<String>) = search
        .query
        .split_whitespace()
        .map(|word| (word, if search.in_titles_only { words::of_title(word) } else { words::tokens(word) }))
        .filter(|(_, tokens)| !tokens.is_empty() && seen.insert(tokens.clone()))
        .unzip();
    let mut page =
        Page { posts: Vec::new(), total: 0, total_capped: false, next: None, unmatched: Vec::new() };
    if phrases.is_empty() && !search.query.trim().is_empty() {
        page.unmatched.push(search.query.trim().to_owned());
        return Ok(page);
    }

    let rare = rare_facet(db, &search.filter, team).await?;
    let filtered =
        Scope { phrases: &[], filter: &search.filter, team, words_first: false, rare: rare.as_ref() };
    let words_first = !phrases.is_empty() && count(db, filtered, FEW + 1).await? > FEW;
    let scope = Scope { phrases: &phrases, words_first, ..filtered };
    let matches = count(db, scope, limits::COUNTED_MATCHES + 1).await?;
    (page.total, page.total_capped) =
        (matches.min(limits::COUNTED_MATCHES), matches > limits::COUNTED_MATCHES);
    if matches == 0 {
        for (word, phrase) in words.into_iter().zip(&phrases) {
            let alone = Scope {
                phrases: std::slice::from_ref(phrase),
                filter: &Filter::default(),
                team,
                words_first: true,
                rare: None,
            };
            if count(db, alone, 1).await? == 0 {
                page.unmatched.push(word.to_owned());
            }
        }
        return Ok(page);
    }

    let scope = Scope { words_first: words_first && !page.total_capped, ..scope };
    let Cursor { now, last } = search.after.unwrap_or(Cursor::start_of(Section::Upcoming, now));
    // One more than a page tells whether there is another.
    let wanted = (search.limit + 1).min(matches);
    for section in Section::ALL.into_iter().filter(|section| *section >= last.section) {
        if page.posts.len() < wanted {
            let after = if section == last.section { last } else { Cursor::start_of(section, now).last };
            page.posts.extend(read(db, scope, after, wanted - page.posts.len()).await?);
        }
    }
    if page.posts.len() > search.limit {
        page.posts.truncate(search.limit);
        page.next = page.posts.last().map(|post| Cursor { now, last: Position::of(post, now) });
    }
    Ok(page)
}

/// The number of every post that passes the filter: in date order, and then the drafts.
pub async fn all_numbers(db: &mut Connection, filter: &Filter, team: &Team) -> Result<Vec<i64>> {
    let mut sql = Sql::new("SELECT number");
    Scope { phrases: &[], filter, team, words_first: false, rare: None }.push_to(&mut sql, db.engine());
    Ok(sql.push(" ORDER BY at NULLS LAST, number").build_query_scalar().fetch_all(db).await?)
}

fn facets(filter: &Filter, team: &Team) -> impl Iterator<Item = Facet> + use<> {
    let label = filter.label.as_ref().map(|name| team.settings.label(name).map_or(name, |label| &label.name));
    let awaited = |need: Need| {
        let second =
            (need == Need::Review && team.settings.require_approval).then_some(posts::SECOND_APPROVAL);
        Facet(posts::AWAITS, [need.key()].into_iter().chain(second).map(str::to_owned).collect())
    };
    let on_network = |network| {
        let accounts =
            team.settings.all_accounts().into_iter().filter(|account| account.network() == network);
        Facet(posts::ACCOUNT, accounts.map(String::from).collect())
    };
    let facets = [
        filter.needs.filter(|need| !matches!(need, Need::Shortening | Need::Queueing)).map(awaited),
        label.map(|name| Facet(posts::LABEL, vec![name.clone()])),
        filter.owner.map(|owner| Facet(posts::OWNER, vec![owner.to_string()])),
        filter.account.map(|account| Facet(posts::ACCOUNT, vec![account.to_string()])),
        filter.network.map(on_network),
    ];
    facets.into_iter().flatten()
}

/// Without this, finding the few posts of a rare label would take a walk through the whole plan.
async fn rare_facet(db: &mut Connection, filter: &Filter, team: &Team) -> Result<Option<Facet>> {
    // Starting from several accounts would list a post once for each.
    for facet in facets(filter, team).filter(|Facet(kind, names)| *kind != posts::ACCOUNT || names.len() == 1)
    {
        let mut beyond = Sql::new("SELECT post FROM post_facets WHERE ");
        facet.push_to(&mut beyond).push(" LIMIT 1 OFFSET ").push_bind(integer(FEW));
        if beyond.build().brief().fetch_optional(db).await?.is_none() {
            return Ok(Some(facet));
        }
    }
    Ok(None)
}

async fn count(db: &mut Connection, scope: Scope<'_>, most: usize) -> Result<usize> {
    let mut sql = Sql::new("SELECT COUNT(*) FROM (SELECT 1");
    scope.push_to(&mut sql, db.engine());
    sql.push(" LIMIT ").push_bind(integer(most)).push(") AS counted");
    let count: i64 = scope.query(&mut sql).fetch_one(db).await?;
    Ok(count.try_into().unwrap_or_default())
}

/// The posts that follow `after` in its section.
async fn read(db: &mut Connection, scope: Scope<'_>, after: Position, most: usize) -> Result<Vec<Arc<Post>>> {
    // Given both a date and a cursor on one side, the database may start from the farther and walk to the other.
    let (mut filter, zone) = (scope.filter.clone(), &scope.team.zone);
    let date = match after.section {
        Section::Upcoming => filter.from.take().map(|from| zone.start_of(from)),
        Section::Past => filter.to.take().map(|to| zone.end_of(to)),
        Section::Drafts => None,
    };
    let after = date.map_or(after, |at| after.max(Position { at, number: 0, ..after }));

    let mut sql = Sql::new("SELECT doc");
    Scope { filter: &filter, ..scope }.push_to(&mut sql, db.engine());
    let (comparison, order) = if after.section == Section::Upcoming { (">", "ASC") } else { ("<", "DESC") };
    if after.section == Section::Drafts {
        sql.push(" AND at IS NULL AND number < ").push_bind(i64::from(after.number));
    } else {
        sql.push(format!(" AND (at, number) {comparison} (")).push_bind(after.at.0);
        sql.push(", ").push_bind(i64::from(after.number)).push(")");
    }
    sql.push(format!(" ORDER BY at {order}, number {order} LIMIT ")).push_bind(integer(most));
    posts::parse(scope.query(&mut sql).fetch_all(db).await?)
}

impl Scope<'_> {
    fn query<T>(self, sql: &mut Sql) -> sql::Query<(T,), T> {
        let Filter { status, trashed, .. } = *self.filter;
        // The matches then lie side by side in one index, so no row is read that is not returned.
        let is_one_range =
            self.phrases.is_empty() && *self.filter == Filter { status, trashed, ..Filter::default() };
        sql.build_query_scalar().brief_if(is_one_range).planned_afresh_if(!is_one_range)
    }

    /// Adds `FROM` and `WHERE`.
    fn push_to(self, sql: &mut Sql, engine: Engine) {
        let Self { phrases, filter, team, words_first, rare } = self;
        if words_first {
            sql.push(" FROM post_words CROSS JOIN posts WHERE number = post_words.rowid AND ");
            matching(sql, engine, phrases).push(" AND ");
        } else if let Some(facet) = rare {
            sql.push(" FROM post_facets rare CROSS JOIN posts WHERE number = rare.post AND ");
            facet.push_to(sql).push(" AND ");
        } else {
            sql.push(" FROM posts WHERE ");
        }
        if !words_first && !phrases.is_empty() {
            // The sum keeps the database from starting here.
            sql.push("number + 0 IN (SELECT rowid FROM post_words WHERE ");
            matching(sql, engine, phrases).push(") AND ");
        }
        sql.push("trashed = ").push_bind(i64::from(filter.trashed));
        if let Some(status) = filter.status {
            sql.push(" AND status = ").push_bind(status.key());
        }
        if let Some(from) = filter.from {
            sql.push(" AND at >= ").push_bind(team.zone.start_of(from).0);
        }
        if let Some(to) = filter.to {
            sql.push(" AND at < ").push_bind(team.zone.end_of(to).0);
        }
        for facet in facets(filter, team) {
            sql.push(" AND EXISTS (SELECT 1 FROM post_facets WHERE post = number AND ");
            facet.push_to(sql).push(")");
        }
        if filter.left_to_people {
            sql.push(" AND NOT EXISTS (SELECT 1 FROM post_facets WHERE post = number AND ");
            Facet(posts::AWAITS, vec![posts::ITS_TIME.to_owned()]).push_to(sql).push(")");
        }
        if filter.needs == Some(Need::Queueing) {
            awaiting_go_ahead(sql, team);
        }
        if filter.needs == Some(Need::Shortening) {
            sql.push(" AND number IN (");
            for (index, account) in team.settings.all_accounts().into_iter().enumerate() {
                sql.push(if index == 0 { "" } else { " UNION ALL " });
                sql.push("SELECT post FROM post_facets WHERE kind = ").push_bind(posts::UNPOSTED);
                sql.push(" AND name = ").push_bind(account.to_string());
                sql.push(" AND amount > ").push_bind(i64::from(team.settings.limit(account)));
            }
            sql.push(")");
        }
    }
}

/// Dated, with unposted copy for a connected account that has no delivery. Connecting one thus changes no facet.
fn awaiting_go_ahead(sql: &mut Sql, team: &Team) {
    let connected: Vec<String> = team.publishing.connections.keys().map(ToString::to_string).collect();
    if connected.is_empty() {
        sql.push(" AND 1 = 0");
        return;
    }
    sql.push(" AND trashed = 0 AND at IS NOT NULL");
    sql.push(" AND EXISTS (SELECT 1 FROM post_facets unposted WHERE post = number AND ");
    Facet(posts::UNPOSTED, connected).push_to(sql);
    sql.push(" AND NOT EXISTS (SELECT 1 FROM post_facets given");
    sql.push(" WHERE given.post = unposted.post AND given.name = unposted.name AND given.kind = ");
    sql.push_bind(posts::DELIVERY).push("))");
}

/// Every phrase, its last token as a prefix. Tokens hold no quotation marks, so they stay text.
fn matching<'a>(sql: &'a mut Sql, engine: Engine, phrases: &[String]) -> &'a mut Sql {
    if engine == Engine::Sqlite {
        let phrases: Vec<String> = phrases.iter().map(|tokens| format!("\"{tokens}\"*")).collect();
        return sql.push("post_words MATCH ").push_bind(phrases.join(" "));
    }
    // PostgreSQL's own phrase search loses its place in long text, so the index only narrows, and the text decides.
    let start = |token: &str| format!("'{}':*", String::from_iter(token.chars().take(INDEXED_LETTERS)));
    let starts: Vec<String> = phrases.iter().flat_map(|tokens| tokens.split(' ')).map(start).collect();
    sql.push("starts @@ CAST(").push_bind(starts.join(" & ")).push(" AS tsquery)");
    for phrase in
        phrases.iter().filter(|phrase| phrase.contains(' ') || phrase.chars().count() > INDEXED_LETTERS)
    {
        sql.push(" AND strpos(' ' || words, ").push_bind(format!(" {phrase}")).push(") > 0");
    }
    sql
}
