//! Tells the server where the site is, and builds it first for a release that has none, such as `cargo install`'s.

use std::{env, path::PathBuf, process::Command};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Cargo does not see a new file in the folders that macros embed.
    println!("cargo::rerun-if-changed=src/server/db/migrations");
    println!("cargo::rerun-if-env-changed=POSTBOARD_BUILT_SITE");
    // Unoptimised, the editor's view needs more than WebAssembly's usual megabyte of stack.
    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" && env::var("PROFILE")? == "debug" {
        println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 16 << 20);
    }
    if env::var_os("CARGO_FEATURE_SERVER").is_none() {
        return Ok(());
    }
    let site = match env::var_os("POSTBOARD_BUILT_SITE") {
        Some(site) => {
            println!("cargo::rerun-if-changed={}", site.display());
            PathBuf::from(site)
        }
        None if env::var("PROFILE")? == "release" => build_site()?,
        None => PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("target/site"),
    };
    println!("cargo::rustc-env=POSTBOARD_SITE={}", site.display());
    Ok(())
}

fn build_site() -> Result<PathBuf, Box<dyn std::error::Error>> {
    for source in ["Cargo.lock", "public", "scripts", "src", "style"] {
        println!("cargo::rerun-if-changed={source}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (site, target) = (out.join("site"), out.join("target"));
    let mut build = Command::new("bash");
    // The outer build holds the locks on its own folders, and its flags and features are not the page's.
    build
        .arg("scripts/build-site")
        .arg(&site)
        .env("CARGO_TARGET_DIR", &target)
        .env("CARGO_BUILD_BUILD_DIR", &target);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.ends_with("RUSTFLAGS")
            || text.starts_with("CARGO_FEATURE_")
            || text == "RUSTC_WORKSPACE_WRAPPER"
        {
            build.env_remove(&name);
        }
    }
    if !build.stdout(std::io::stderr()).status()?.success() {
        return Err("the site could not be built; the reason is above".into());
    }
    Ok(site)
}
