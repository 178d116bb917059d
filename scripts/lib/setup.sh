# shellcheck shell=bash
# What the shell scripts share: the pinned Bun, the dependencies and the build. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Sets $scratch to a new folder that goes when the script ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}

# The program embeds the Bun that builds it, so no other version will do.
use_bun() {
  local version folder system processor
  version=$(tr -d '[:space:]' <"$root/.bun-version")
  if [ "$(bun --version 2>/dev/null)" = "$version" ]; then return; fi
  folder=$root/.tools/bun-$version
  if [ ! -d "$folder" ]; then
    has npm || die "needs Bun $version, or npm to fetch it; install either and try again"
    system=$(uname -s | tr '[:upper:]' '[:lower:]')
    processor=$(uname -m | sed 's/x86_64/x64/; s/arm64/aarch64/')
    say "Fetching Bun $version into $folder"
    rm -rf "$folder.tmp"
    mkdir -p "$folder.tmp"
    (cd "$folder.tmp" && npm pack --loglevel=error "@oven/bun-$system-$processor@$version" >/dev/null && tar -xzf ./*.tgz) ||
      die "cannot fetch Bun $version for $system $processor; see npm's message above"
    mv "$folder.tmp/package/bin" "$folder"
    rm -rf "$folder.tmp"
  fi
  export PATH=$folder:$PATH
}

install_dependencies() {
  use_bun
  say "Installing the dependencies"
  (cd "$root" && bun install --frozen-lockfile --ignore-scripts --no-summary >&2)
}

build() {
  install_dependencies
  say "Building dist/precedent"
  (cd "$root" && bun scripts/build.ts >&2)
}

# Builds an installed package as a project of its own, since Bun takes all under node_modules for a dependency.
# Only the program is kept.
build_package() {
  local package=$root
  [ -f "$package/bun.lock" ] || die "this package lacks bun.lock, which \`bun pm pack\` drops; pack with scripts/release"
  make_scratch
  root=$scratch/source
  cp -R "$package" "$root"
  build
  place_program "$package/dist"
}

# Renames it into the folder $1, because a running watcher may still be using the old file.
place_program() {
  mkdir -p "$1"
  cp "$root/dist/precedent" "$1/.precedent.$$.tmp"
  mv -f "$1/.precedent.$$.tmp" "$1/precedent"
}

# Makes a repository of the sample project in $1, and goes there.
enter_sample() {
  cp -R "$root/fixtures/sample/project" "$1"
  cd "$1" && git init --quiet
}

# Does what a careless agent would.
write_sample_copy() {
  cp -R "$root/fixtures/sample/change/." .
}
