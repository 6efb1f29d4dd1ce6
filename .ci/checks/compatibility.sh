#!/usr/bin/env bash
# Checks that programs written against each release still work: its API, and its examples unchanged.
set -euo pipefail

releases=(38e5d33)
semver_checks=0.51.0
repository=$PWD
tools=${XDG_CACHE_HOME:-$HOME/.cache}/ultradome-ci/semver-checks-$semver_checks
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Unoptimised, because it takes far longer to compile than to run.
[[ -x $tools/bin/cargo-semver-checks ]] || CARGO_PROFILE_DEV_DEBUG=0 \
    cargo install --locked --debug --root "$tools" "cargo-semver-checks@$semver_checks"

for release in "${releases[@]}"; do
    git cat-file -e "$release^{commit}" 2>/dev/null || git fetch --unshallow
    for features in --default-features --only-explicit-features; do
        "$tools/bin/cargo-semver-checks" semver-checks \
            --baseline-rev "$release" --release-type minor "$features"
    done

    user=$scratch/$release
    mkdir "$user"
    git archive "$release" examples tournament | tar -x -C "$user"
    cp Cargo.lock "$user"
    # The profile is ours, so that the dependencies are not compiled again.
    cat >"$user/Cargo.toml" <<TOML
[package]
name = "released-examples"
edition = "2024"

[dependencies]
ultradome = { path = "$repository" }

$(sed -n '/^\[profile\.dev\]/,$p' Cargo.toml)
TOML
    for example in "$user"/examples/*.rs; do
        # Under another name, or it would replace today's example in the shared target folder.
        name=released_$(basename "$example" .rs)
        mv "$example" "$user/examples/$name.rs"
        (cd "$user" && cargo run --quiet --target-dir "$repository/target" --example "$name")
    done
done
