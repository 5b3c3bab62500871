#!/usr/bin/env bash
# Checks that the stable crates offer all that release 1 did. It needs cargo-semver-checks, and
# the release's commit in the repository. crates/proto/Cargo.toml lists the growth that is allowed.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo semver-checks --baseline-rev 444c90b --release-type minor --default-features \
  -p ninefold-core -p ninefold-formats -p ninefold-generator -p ninefold-proto
