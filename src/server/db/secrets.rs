//! Sign-ins, tokens and links: random secrets, of which only the hashes are kept.

use sha2::{Digest, Sha256};

use super::{
    Connection,
    convert::id_from,
    sql,
    users::{count_access_change, role_from},
};
use crate::{
    plan::{Instant, Person, Result, Role, TokenId, UserId},
    wire::{Invitation, Issued, Token},
};

const HOUR: i64 = 3_600;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    SignIn,
    /// Opens nothing: it only shows that a browser has signed in to an account before.
    Browser,
    Token,
    Setup,
    PasswordReset,
    Invitation,
    Feed,
    /// Lets a member connect their own profile to the account in its name.
    Connecting,
}

impl Kind {
    fn key(self) -> &'static str {
        match self {
            Self::SignIn => "sign_in",
            Self::Browser => "browser",
            Self::Token => "token",
            Self::Setup => "setup",
            Self::PasswordReset => "password_reset",
            Self::Invitation => "invitation",
            Self::Feed => "feed",
            Self::Connecting => "connecting",
        }
    }

    /// In seconds.
    pub const fn lifetime(self) -> i64 {
        match self {
            Self::SignIn => 30 * 24 * HOUR,
            Self::Browser => 365 * 24 * HOUR,
            Self::Token | Self::Feed => i64::MAX,
            Self::Setup => HOUR,
            Self::PasswordReset => 24 * HOUR,
            Self::Invitation | Self::Connecting => 7 * 24 * HOUR,
        }
    }
}

pub struct Grant<'a> {
    pub kind: Kind,
    pub user: Option<UserId>,
    pub issuer: Option<UserId>,
    pub name: &'a str,
    pub role: Role,
}

impl Grant<'_> {
    /// Without a name, and with no limit below its owner's role.
    pub fn of(kind: Kind, user: Option<UserId>) -> Self {
        Self { kind, user, issuer: None, name: "", role: Role::Admin }
    }
}

pub struct Held {
    pub id: TokenId,
    pub name: String,
    /// The most that it allows.
    pub role: Role,
    pub expires_at: Instant,
    pub owner: Option<Person>,
    pub team_revision: i64,
}

fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

pub async fn issue(db: &mut Connection, grant: Grant<'_>, now: Instant) -> Result<Issued> {
    sql::query("DELETE FROM secrets WHERE expires_at <= $1").bind(now.0).execute(&mut *db).await?;
    let secret = format!("pb_{}", hex::encode(rand::random::<[u8; 24]>()));
    let id = TokenId::from_random(rand::random());
    sql::query(
        "INSERT INTO secrets (hash, id, kind, user_id, name, role, made_at, expires_at, issuer)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
    )
    .bind(hash(&secret))
    .bind(id.to_string())
    .bind(grant.kind.key())
    .bind(grant.user.map(|user| user.to_string()))
    .bind(grant.name)
    .bind(grant.role.key())
    .bind(now.0)
    .bind(now.plus(grant.kind.lifetime()).0)
    .bind(grant.issuer.map(|user| user.to_string()))
    .execute(db)
    .await?;
    Ok(Issued { id, secret })
}

pub async fn find(db: &mut Connection, kind: Kind, secret: &str, now: Instant) -> Result<Option<Held>> {
    type Text = Option<String>;
    type Row = (String, String, String, i64, i64, Text, Text, Text, Text);
    let row: Option<Row> = sql::query_as(
        "SELECT s.id, s.name, s.role, s.expires_at, team.revision, u.id, u.name, u.email, u.role
         FROM secrets s CROSS JOIN team LEFT JOIN users u ON u.id = s.user_id
         WHERE s.hash = $1 AND s.kind = $2 AND s.expires_at > $3",
    )
    .bind(hash(secret))
    .bind(kind.key())
    .bind(now.0)
    .brief()
    .fetch_optional(db)
    .await?;
    let Some((id, name, role, expires_at, team_revision, user, user_name, email, user_role)) = row else {
        return Ok(None);
    };
    let owner = match (user, user_name, email, user_role) {
        (Some(id), Some(name), Some(email), Some(role)) => {
            Some(Person { id: id_from(&id)?, name, email, role: role_from(&role)? })
        }
        _ => None,
    };
    let (id, role, expires_at) = (id_from(&id)?, role_from(&role)?, Instant(expires_at));
    Ok(Some(Held { id, name, role, expires_at, owner, team_revision }))
}

pub async fn exists(db: &mut Connection, id: TokenId) -> Result<bool> {
    let query = sql::query("SELECT id FROM secrets WHERE id = $1").bind(id.to_string());
    Ok(query.fetch_optional(db).await?.is_some())
}

/// Of the latest secret of that kind.
pub async fn made_at(db: &mut Connection, kind: Kind, user: UserId) -> Result<Option<Instant>> {
    let query = sql::query_scalar("SELECT MAX(made_at) FROM secrets WHERE user_id = $1 AND kind = $2");
    let at: Option<i64> = query.bind(user.to_string()).bind(kind.key()).fetch_one(db).await?;
    Ok(at.map(Instant))
}

/// Who holds the secret of that kind and name, and until when.
pub async fn named(
    db: &mut Connection,
    kind: Kind,
    name: &str,
    now: Instant,
) -> Result<Option<(Option<UserId>, Instant)>> {
    let query = sql::query_as(
        "SELECT user_id, expires_at FROM secrets WHERE kind = $1 AND name = $2 AND expires_at > $3",
    );
    let row: Option<(Option<String>, i64)> =
        query.bind(kind.key()).bind(name).bind(now.0).fetch_optional(db).await?;
    let Some((user, expires_at)) = row else { return Ok(None) };
    Ok(Some((user.as_deref().map(id_from).transpose()?, Instant(expires_at))))
}

pub async fn hand_to(db: &mut Connection, id: TokenId, user: UserId) -> Result<()> {
    let update = sql::query("UPDATE secrets SET user_id = $1 WHERE id = $2");
    Ok(update.bind(user.to_string()).bind(id.to_string()).execute(db).await?)
}

pub async fn tokens_of(db: &mut Connection, user: UserId) -> Result<Vec<Token>> {
    type Row = (String, String, String, i64, Option<i64>);
    let rows: Vec<Row> = sql::query_as(
        "SELECT id, name, role, made_at, used_at FROM secrets WHERE user_id = $1 AND kind = $2 ORDER BY made_at, name",
    )
    .bind(user.to_string())
    .bind(Kind::Token.key())
    .fetch_all(db)
    .await?;
    let token = |(id, name, role, made_at, used_at): Row| {
        Ok(Token {
            id: id_from(&id)?,
            name,
            read_only: role_from(&role)? == Role::Viewer,
            made_at: Instant(made_at),
            used_at: used_at.map(Instant),
        })
    };
    rows.into_iter().map(token).collect()
}

pub async fn note_use(db: &mut Connection, id: TokenId, now: Instant) -> Result<()> {
    let update = sql::query("UPDATE secrets SET used_at = $1 WHERE id = $2");
    Ok(update.bind(now.0).bind(id.to_string()).brief().execute(db).await?)
}

/// Ends one secret, if it is `user`'s.
pub async fn revoke(db: &mut Connection, user: UserId, id: TokenId) -> Result<()> {
    let delete = sql::query("DELETE FROM secrets WHERE user_id = $1 AND id = $2");
    delete.bind(user.to_string()).bind(id.to_string()).execute(&mut *db).await?;
    count_access_change(db).await
}

/// Ends every secret of a kind that is `user`'s, or that is nobody's.
pub async fn revoke_all(db: &mut Connection, kind: Kind, user: Option<UserId>) -> Result<()> {
    let delete = sql::query("DELETE FROM secrets WHERE kind = $1 AND user_id IS NOT DISTINCT FROM $2");
    delete.bind(kind.key()).bind(user.map(|user| user.to_string())).execute(&mut *db).await?;
    count_access_change(db).await
}

/// Ends every secret that is `user`'s, or that they handed out.
pub async fn revoke_everything(db: &mut Connection, user: UserId) -> Result<()> {
    let delete = sql::query("DELETE FROM secrets WHERE user_id = $1 OR issuer = $1");
    delete.bind(user.to_string()).execute(&mut *db).await?;
    count_access_change(db).await
}

pub async fn revoke_other_sign_ins(db: &mut Connection, user: UserId, kept: TokenId) -> Result<()> {
    let delete = sql::query("DELETE FROM secrets WHERE kind = $1 AND user_id = $2 AND id <> $3");
    delete.bind(Kind::SignIn.key()).bind(user.to_string()).bind(kept.to_string()).execute(&mut *db).await?;
    count_access_change(db).await
}

pub async fn revoke_issued_by(db: &mut Connection, issuer: UserId) -> Result<()> {
    sql::query("DELETE FROM secrets WHERE issuer = $1").bind(issuer.to_string()).execute(db).await?;
    count_access_change(db).await
}

pub async fn revoke_invitation(db: &mut Connection, id: TokenId) -> Result<()> {
    let delete = sql::query("DELETE FROM secrets WHERE kind = $1 AND id = $2");
    delete.bind(Kind::Invitation.key()).bind(id.to_string()).execute(db).await?;
    count_access_change(db).await
}

pub async fn revoke_named(db: &mut Connection, kind: Kind, name: &str) -> Result<()> {
    let delete = sql::query("DELETE FROM secrets WHERE kind = $1 AND name = $2");
    delete.bind(kind.key()).bind(name).execute(&mut *db).await?;
    count_access_change(db).await
}

pub async fn invitations(db: &mut Connection, now: Instant) -> Result<Vec<Invitation>> {
    let query = sql::query_as(
        "SELECT id, name, role, expires_at FROM secrets WHERE kind = $1 AND expires_at > $2 ORDER BY made_at, name",
    );
    let rows: Vec<(String, String, String, i64)> =
        query.bind(Kind::Invitation.key()).bind(now.0).fetch_all(db).await?;
    let invitation = |(id, name, role, until): (String, String, String, i64)| {
        Ok(Invitation { id: id_from(&id)?, name, role: role_from(&role)?, expires_at: Instant(until) })
    };
    rows.into_iter().map(invitation).collect()
}
