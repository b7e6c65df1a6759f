# Sourced by the other scripts. Installs what the build needs into a per-user cache, and puts it on PATH.

cd "$(dirname "${BASH_SOURCE[0]}")/.."
tools="${XDG_CACHE_HOME:-$HOME/.cache}/postboard/tools"

step() { printf '\n==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }

command -v cargo >/dev/null || fail "Rust is missing. Install it from https://rustup.rs"
command -v npm >/dev/null || fail "Node.js is missing. Install version 20 or later from https://nodejs.org"

has_wasm_target() { [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; }

use_wasm_target() {
  local rust="$tools/rust-1.96.0"
  has_wasm_target && return
  if [ ! -x "$rust/bin/cargo" ]; then
    step "Adding Rust's WebAssembly target"
    rustup target add wasm32-unknown-unknown && return
    command -v micromamba >/dev/null || fail "Add the target with: rustup target add wasm32-unknown-unknown"
    step "rustup could not, so taking a Rust that has it from conda-forge"
    micromamba create -y -q -p "$rust" -c conda-forge rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
  fi
  PATH="$rust/bin:$PATH"
}

# use_crate PROGRAM CRATE VERSION HOW_LONG. A debug build of these tools is ready in under half the time.
use_crate() {
  local root="$tools/$1-$3"
  if [ ! -x "$root/bin/$1" ]; then
    step "Building $1 $3, once ($4)"
    CARGO_PROFILE_DEV_DEBUG=0 cargo install --locked --debug --root "$root" --bin "$1" "$2@$3"
  fi
  PATH="$root/bin:$PATH"
}

use_wasm_opt() {
  local root="$tools/binaryen-132"
  if [ ! -x "$root/node_modules/.bin/wasm-opt" ]; then
    step "Installing wasm-opt"
    npm install --prefix "$root" binaryen@132
  fi
  PATH="$root/node_modules/.bin:$PATH"
}

use_browser_tests() {
  if ! cmp -s end2end/package-lock.json end2end/node_modules/.installed; then
    step "Installing the browser tests' packages"
    npm ci --prefix end2end
    cp end2end/package-lock.json end2end/node_modules/.installed
  fi
  if [ -z "${POSTBOARD_CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
    command -v apt-get >/dev/null || fail "Install Chromium 156 or later, or set POSTBOARD_CHROMIUM to its path"
    step "Installing Chromium"
    local root=()
    [ "$(id -u)" = 0 ] || root=(sudo)
    "${root[@]}" apt-get update
    "${root[@]}" apt-get install -y chromium fonts-inter fonts-noto-color-emoji
  fi
  export POSTBOARD_CHROMIUM="${POSTBOARD_CHROMIUM:-$(command -v chromium)}"
}

# Leaves the binary, with the site inside it, at target/release/postboard.
build_release() {
  local stamp=target/release/postboard.built
  local sources=(Cargo.toml Cargo.lock build.rs public src style)
  if [ -x target/release/postboard ] && [ -f "$stamp" ] && [ -z "$(find "${sources[@]}" -newer "$stamp")" ]; then
    return
  fi
  step "Building Postboard (several minutes the first time)"
  mkdir -p target/release
  touch "$stamp.new"
  # --precompress also makes cargo-leptos finish the site before it starts on the binary that embeds it.
  cargo leptos build --release --precompress
  mv "$stamp.new" "$stamp"
}

use_wasm_target
use_crate cargo-leptos cargo-leptos 0.3.10 "about seven minutes"
# The program must be exactly the library's version.
use_crate wasm-bindgen wasm-bindgen-cli "$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')" "about a minute"
use_wasm_opt
export PATH
