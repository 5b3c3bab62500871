#!/usr/bin/env bash
# Runs the tests of the store's SQL on the PostgreSQL that is first on the path, after `make test`.
set -euo pipefail
cd "$(dirname "$0")/.."
postgres --version
cargo test --locked --workspace -- --skip sqlite \
  backups:: batches:: clusters:: databases:: feed:: hosted:: merging:: migration:: plans:: releases:: tables::
