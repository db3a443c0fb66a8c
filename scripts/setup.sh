# shellcheck shell=bash
# Sourced by the other scripts. Each `need_*` function puts tools on PATH, and installs any that are missing.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools=${NOUGHTS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/noughts}
bindgen_version=$(awk -F'"' '$0 == "name = \"wasm-bindgen\"" { getline; print $2 }' Cargo.lock)
bindgen_root=$tools/wasm-bindgen-$bindgen_version
export PATH=$bindgen_root/bin:$tools/rust/bin:$tools/trunk/bin:$PATH:$tools/bin
# Older ones, such as Debian 12's, do not know all of the flags in index.html.
oldest_wasm_opt=121

# By convention any value turns colour off, but Trunk stops on all except true and false.
if [ -n "${NO_COLOR:-}" ]; then export NO_COLOR=true; else unset NO_COLOR; fi

say() { echo "noughts: $*" >&2; }
has() { command -v "$1" >/dev/null; }
give_up() { say "$*"; exit 1; }

# from_conda NAME PACKAGE...: installs conda-forge packages in a folder of that name.
from_conda() {
  local folder=$tools/$1
  shift
  has micromamba || return 1
  say "installing $* from conda-forge in $folder"
  micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@" >&2
}

# from_debian PACKAGE...
from_debian() {
  has apt-get || return 1
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  say "installing $* system-wide with apt-get"
  "${as_root[@]}" apt-get update -qq && "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$@" >/dev/null
}

# need_program PROGRAM [PACKAGE]: a program that conda-forge has.
need_program() {
  PATH=$PATH:$tools/$1/bin
  has "$1" || from_conda "$1" "${2:-$1}" || give_up "please install $1 (or micromamba, and we will)"
}

has_wasm_target() { has rustc && [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; }

has_recent_wasm_opt() { has wasm-opt && [ "$(wasm-opt --version | awk '{ print $3 + 0 }')" -ge $oldest_wasm_opt ]; }

need_trunk() {
  # Trunk downloads wasm-opt and wasm-bindgen itself where it can, but not every network allows that.
  if ! has trunk || ! has_recent_wasm_opt; then
    from_conda trunk trunk=0.21.14 "binaryen>=$oldest_wasm_opt" || true
    hash -r
  fi
  if has wasm-opt && ! has_recent_wasm_opt; then
    give_up "$(command -v wasm-opt) is too old: please remove it, or install version $oldest_wasm_opt or later (or micromamba, and we will)"
  fi
  if ! has trunk; then
    say "building Trunk in $tools/bin, which takes a few minutes"
    cargo install --quiet --locked trunk --version 0.21.14 --root "$tools"
  fi
}

need_rust() {
  if ! has_wasm_target; then
    { has rustup && say "adding the wasm32 target with rustup" && rustup target add wasm32-unknown-unknown; } ||
      from_conda rust rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 ||
      give_up "please install Rust 1.95 or later with its wasm32-unknown-unknown target: see https://rustup.rs"
    hash -r
  fi
}

need_wasm_bindgen() {
  if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $bindgen_version" ]; then
    say "building wasm-bindgen $bindgen_version in $bindgen_root, which takes a few minutes"
    # Its default feature is TLS, which only its test runner uses.
    CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --debug --no-default-features --root "$bindgen_root" \
      wasm-bindgen-cli --version "$bindgen_version" --bin wasm-bindgen
    hash -r
  fi
}

need_build_tools() {
  need_rust
  need_trunk
  need_wasm_bindgen
}

need_node_packages() {
  need_program npm nodejs
  if [ ! tests/node_modules/.package-lock.json -nt tests/package-lock.json ]; then
    say "installing the browser tests' packages in tests/node_modules"
    npm ci --prefix tests --no-audit --no-fund --silent
  fi
  PATH=$PWD/tests/node_modules/.bin:$PATH
}

# The headless shell runs the tests in half the time that a whole browser takes.
need_chromium() {
  [ -n "${CHROMIUM:-}" ] || has chromium-headless-shell || from_debian chromium-headless-shell fonts-inter || true
  CHROMIUM=${CHROMIUM:-$(command -v chromium-headless-shell || command -v google-chrome || command -v chromium)} ||
    give_up "please install Chromium, or set CHROMIUM to its path"
  export CHROMIUM
}

# Text in a script with no font would be measured as empty boxes. Systems without fontconfig come with their own.
need_fonts() {
  local language
  has fc-list || return 0
  for language in ar hi ja; do
    if [ -z "$(fc-list ":lang=$language")" ]; then
      from_debian fonts-dejavu-core fonts-lohit-deva fonts-droid-fallback || give_up "please install a font for the language $language"
      return
    fi
  done
}

# Debian's package would also start Caddy as a public service, so only its program is unpacked.
need_caddy() {
  PATH=$PATH:$tools/caddy/bin:$tools/caddy/usr/bin
  has caddy || from_conda caddy caddy ||
    { has apt-get && mkdir -p "$tools/caddy" && (cd "$tools/caddy" && apt-get download -qq caddy && dpkg-deb --extract caddy_*.deb .); } ||
    give_up "please install Caddy (or micromamba, and we will)"
}
