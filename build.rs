//! Cargo does not see a new file in the folders that macros embed.

fn main() {
    println!("cargo::rerun-if-changed=src/server/db/migrations");
}
