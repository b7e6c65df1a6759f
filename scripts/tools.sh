# Sourced by the other scripts. The tools that the site's build needs, and where a per-user cache keeps them.

tools="${XDG_CACHE_HOME:-$HOME/.cache}/postboard/tools"
cargo_leptos=0.3.11
binaryen=132
# The program must be exactly the library's version.
wasm_bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)

PATH="$tools/cargo-leptos-$cargo_leptos/bin:$tools/wasm-bindgen-$wasm_bindgen/bin:$tools/binaryen-$binaryen/node_modules/.bin:$PATH"

step() { printf '\n==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }
has_wasm_target() { [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; }

export PATH
