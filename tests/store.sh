#!/usr/bin/env bash
# Runs the tests of the store's SQL on the PostgreSQL that is first on the path, after `make test`.
set -euo pipefail
cd "$(dirname "$0")/.."
postgres --version
# The two tests that are skipped by name compare our client with psql, whose rules differ by version.
cargo test --locked --workspace --tests -- --test-threads 6 --skip sqlite \
  --skip parameters_and_variables_are_libpqs --skip tls_is_checked_as_the_url \
  adjustments:: backups:: batches:: clusters:: collections:: databases:: failover:: feed:: hosted:: merging:: migration:: plans:: releases:: \
  rewards:: tables::
