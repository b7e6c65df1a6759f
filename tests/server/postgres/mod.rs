//! What needs PostgreSQL itself. `scripts/with-postgres` also runs every other scenario on it.

mod failures;
mod instances;
mod moving;
mod tls;
mod upgrading;
