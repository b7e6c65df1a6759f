//! Every address, and what answers it.

use axum::{
    Router, middleware,
    routing::{any, delete, get, post},
};
use tower_http::{
    CompressionLevel,
    compression::{
        CompressionLayer, Predicate,
        predicate::{DefaultPredicate, NotForContentType, SizeAbove},
    },
};

use super::{
    Web, connecting, errors, events, exports, feeds, guards, health, imports, log, mcp, media, openapi,
    people, posts, publishing, reports, session, site, tokens, tools,
};

pub fn router(web: Web) -> anyhow::Result<Router> {
    // Small answers gain nothing from compression, and the site's files are compressed when they are built.
    let worth_compressing = DefaultPredicate::new()
        .and(SizeAbove::new(16_384))
        // A player or a viewer asks for ranges only if the first answer has the file's own length.
        .and(NotForContentType::const_new("video/"))
        .and(NotForContentType::const_new("application/pdf"));
    let compression =
        CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(worth_compressing);

    let api = Router::new()
        .route("/session", get(session::show).post(session::sign_in).delete(session::sign_out))
        .route("/link", post(session::check_link))
        .route("/setup", post(session::set_up))
        .route("/password-reset", post(session::reset_password))
        .route("/join", post(session::join))
        .route("/invitations", get(people::invitations).post(people::invite))
        .route("/invitations/{id}", delete(people::withdraw))
        .route("/people/{id}", delete(people::remove))
        .route("/people/{id}/is-member", get(people::is_member))
        .route("/people/{id}/role", post(people::set_role))
        .route("/people/{id}/password-reset", post(people::reset_link))
        .route("/me/name", post(people::rename))
        .route("/me/password", post(people::change_password))
        .route("/me/other-sign-ins", delete(people::end_other_sign_ins))
        .route("/commands", post(posts::execute))
        .route("/search", post(posts::search))
        .route("/posts/{id}", get(posts::show).delete(posts::erase))
        .route("/posts/{id}/comments/{number}", get(posts::comments))
        .route("/posts/{id}/history/{number}", get(posts::history))
        .route("/posts/{id}/restoration/{number}", get(posts::restoration))
        .route("/presence", post(posts::presence))
        .route("/months/{month}", get(posts::month))
        .route("/activity", get(posts::activity))
        .route("/events", get(events::stream))
        .route("/images", post(media::upload))
        .route("/images/{id}/{size}", get(media::show))
        .route("/import-preview", post(imports::preview))
        .route("/imports", get(imports::recent))
        .route("/imports/{id}", get(imports::progress).post(imports::run))
        .route("/export", get(exports::download))
        .route("/me/feed", get(feeds::made_at).post(feeds::make).delete(feeds::end))
        .route("/network-apps", post(connecting::save_app))
        .route("/connection-warnings", get(connecting::warnings))
        .route("/connections/{key}", get(connecting::standing).delete(connecting::disconnect))
        .route("/connections/{key}/sign-in", post(connecting::begin_sign_in))
        .route("/connections/{key}/secret", post(connecting::try_secret))
        .route("/connections/{key}/choice", post(connecting::choose).delete(connecting::give_up))
        .route("/connections/{key}/webhook", post(connecting::connect_webhook))
        .route("/connections/{key}/check", post(connecting::check))
        .route("/connections/{key}/queuers", post(connecting::limit_queuers))
        .route("/connections/{key}/link", post(connecting::make_link).delete(connecting::withdraw_link))
        .route("/connections/{key}/opened-link", post(connecting::open_link))
        .route("/publishing/paused", post(publishing::set_paused))
        .route("/deliveries/{id}/report/{signature}", post(reports::receive))
        .route("/health", get(health::show))
        .route("/tokens", get(tokens::list).post(tokens::make))
        .route("/tokens/{id}", delete(tokens::revoke))
        .route("/tools/{name}", post(tools::call))
        .route("/openapi.json", get(openapi::document))
        .fallback(async || errors::no_such_address())
        .method_not_allowed_fallback(async || errors::wrong_method())
        .layer(middleware::from_fn(site::refuse_other_builds))
        .layer(compression);
    Ok(Router::new()
        .nest("/api", api)
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(health::ready))
        // MCP clients look here for OAuth, and would try to read the page as JSON.
        .route("/.well-known/{*name}", any(async || errors::no_such_address()))
        .route("/feed/{file}", get(feeds::calendar))
        .route("/files/{signature}/{*path}", get(media::linked))
        .route("/callback/{network}", get(connecting::callback))
        .route("/mcp", any(mcp::handler(&web)))
        .route("/assets/{version}/{*path}", get(site::asset))
        .fallback(get(site::shell))
        .layer(guards::refuse_other_sites(&web)?)
        .layer(middleware::from_fn_with_state(web.clone(), guards::refuse_other_hosts))
        .layer(middleware::map_response_with_state(web.clone(), guards::add_headers))
        .layer(middleware::from_fn(log::request))
        .with_state(web))
}
