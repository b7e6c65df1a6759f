# Sourced by the other scripts. Installs whatever is missing, and builds a release.

cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/tools.sh

command -v cargo >/dev/null || fail "Rust is missing. Install it from https://rustup.rs"
command -v npm >/dev/null || fail "Node.js is missing. Install version 26 or later from https://nodejs.org"

use_wasm_target() {
  has_wasm_target && return
  step "Adding Rust's WebAssembly target"
  rustup target add wasm32-unknown-unknown || fail "Rust needs its standard library for wasm32-unknown-unknown."
}

# use_crate PROGRAM CRATE VERSION HOW_LONG. A debug build of these tools is ready in under half the time.
use_crate() {
  [ -x "$tools/$1-$3/bin/$1" ] && return
  step "Building $1 $3, once ($4)"
  CARGO_PROFILE_DEV_DEBUG=0 cargo install --locked --debug --root "$tools/$1-$3" --bin "$1" "$2@$3"
}

use_wasm_opt() {
  [ -x "$tools/binaryen-$binaryen/node_modules/.bin/wasm-opt" ] && return
  step "Installing wasm-opt"
  npm install --prefix "$tools/binaryen-$binaryen" "binaryen@$binaryen"
}

# use_debian WHAT DEBIAN_PACKAGE...
use_debian() {
  command -v apt-get >/dev/null || fail "Install $1. On Debian, it comes with: ${*:2}"
  step "Installing $1"
  local root=()
  [ "$(id -u)" = 0 ] || root=(sudo)
  "${root[@]}" apt-get update
  "${root[@]}" apt-get install -y "${@:2}"
}

# use_program PROGRAM DEBIAN_PACKAGE...
use_program() { command -v "$1" >/dev/null || use_debian "$@"; }

# use_packages FOLDER
use_packages() {
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return
  step "Installing the packages of $1"
  npm ci --prefix "$1"
  cp "$1/package-lock.json" "$1/node_modules/.installed"
}

# Debian's package also starts a service, so conda-forge's comes first.
use_nginx() {
  PATH="$PATH:/usr/sbin:$tools/nginx/sbin"
  if ! command -v nginx >/dev/null && command -v micromamba >/dev/null; then
    step "Installing nginx"
    micromamba create -y -q -p "$tools/nginx" -c conda-forge nginx
  fi
  use_program nginx nginx
  use_program openssl openssl
}

use_browser_tests() {
  use_packages end2end
  use_nginx
  [ -n "${POSTBOARD_CHROMIUM:-}" ] || use_program chromium chromium fonts-inter fonts-noto-color-emoji
  export POSTBOARD_CHROMIUM="${POSTBOARD_CHROMIUM:-$(command -v chromium)}"
}

# Bluesky's own server and an imitation of Mastodon, which the browser tests post to.
use_counterparts() {
  local into="$tools/counterparts"
  diff -r end2end/counterparts "$into/installed" >/dev/null 2>&1 && return
  step "Installing Bluesky's server and mastodon-mock, once (a few minutes)"
  python3 -c 'import ensurepip' 2>/dev/null || use_debian "Python 3.11 or later" python3-venv
  use_program c++ g++
  use_program make make
  rm -rf "$into"
  mkdir -p "$into"
  cp end2end/counterparts/* "$into"
  npm ci --prefix "$into" --ignore-scripts
  # Its own script would download a binary. Unoptimised, it compiles in a fraction of the time.
  CFLAGS="-O0 -w" CXXFLAGS="-O0 -w" npm_config_nodedir="$(node -p 'path.resolve(process.execPath, "../..")')" \
    npm run --silent --prefix "$into/node_modules/better-sqlite3" build-release >/dev/null
  python3 -m venv "$into/python"
  "$into/python/bin/pip" install --quiet --disable-pip-version-check --requirement "$into/requirements.txt"
  cp -R end2end/counterparts "$into/installed"
}

leptosfmt=0.1.33
use_leptosfmt() {
  use_crate leptosfmt leptosfmt "$leptosfmt" "about a minute"
  PATH="$tools/leptosfmt-$leptosfmt/bin:$PATH"
}

geckodriver=0.37.1
# Debian has no geckodriver. Without conda-forge, it is built from its crate.
use_geckodriver() {
  PATH="$PATH:$tools/geckodriver-$geckodriver/bin"
  command -v geckodriver >/dev/null && return
  if command -v micromamba >/dev/null; then
    step "Installing geckodriver"
    micromamba create -y -q -p "$tools/geckodriver-$geckodriver" -c conda-forge "geckodriver=$geckodriver"
  else
    use_crate geckodriver geckodriver "$geckodriver" "a few minutes"
  fi
}

use_other_engines() {
  [ -n "${POSTBOARD_FIREFOX:-}" ] || use_program firefox-esr firefox-esr
  use_geckodriver
  use_program WebKitWebDriver webkit2gtk-driver
  use_program Xvfb xvfb
  [ -f /usr/share/i18n/locales/en_GB ] || use_debian "the en_GB locale's source" locales
}

# is_fresh STAMP SOURCE...
is_fresh() { [ -f "$1" ] && [ -z "$(find "${@:2}" -newer "$1")" ]; }

# Leaves the binary, with the site inside it, at target/release/postboard.
build_release() {
  local stamp=target/release-site.built
  if [ ! -d target/release-site ] || ! is_fresh "$stamp" Cargo.* public scripts/build-site src/{lib.rs,client,plan,replica,tools,wire} style; then
    step "Building the site (a few minutes)"
    mkdir -p target
    rm -f "$stamp"
    touch "$stamp.new"
    scripts/build-site "$PWD/target/release-site"
    mv "$stamp.new" "$stamp"
  fi
  step "Building the server (a few minutes the first time)"
  POSTBOARD_BUILT_SITE="$PWD/target/release-site" cargo build --locked --release
}

use_wasm_target
use_crate cargo-leptos cargo-leptos "$cargo_leptos" "about seven minutes"
use_crate wasm-bindgen wasm-bindgen-cli "$wasm_bindgen" "about a minute"
use_wasm_opt
