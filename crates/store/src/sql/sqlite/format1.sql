-- Times are milliseconds since 1970. Dates are YYYY-MM-DD.

-- Running processes watch this, and stop writing once a later release has migrated the database.
CREATE VIEW ninefold_format AS SELECT user_version AS version FROM pragma_user_version;

-- One row. Every change to `puzzles` raises `revision` by one, so such changes have one order.
CREATE TABLE pool (
    revision INTEGER NOT NULL,
    target INTEGER,
    cap INTEGER,
    days_back INTEGER,
    per_technique INTEGER
) STRICT;
INSERT INTO pool (revision) VALUES (0);

-- A puzzle has a `position` on its level's shelf, or is the daily of a `day`, or was withdrawn
-- from one. `revision` is that of its last change, and `canonical` the id of its canonical form.
CREATE TABLE puzzles (
    id TEXT NOT NULL PRIMARY KEY,
    canonical TEXT NOT NULL UNIQUE,
    givens TEXT NOT NULL,
    level TEXT NOT NULL,
    techniques INTEGER NOT NULL,
    expected_seconds INTEGER,
    se_tenths INTEGER,
    grader INTEGER NOT NULL,
    position INTEGER,
    day TEXT,
    retired INTEGER NOT NULL,
    revision INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX puzzles_by_position ON puzzles (level, position);
CREATE UNIQUE INDEX puzzles_by_day ON puzzles (day, level) WHERE day IS NOT NULL;
CREATE INDEX puzzles_by_revision ON puzzles (revision);

-- How many puzzles the keenest player needs. An empty `technique` means any.
CREATE TABLE demand (
    level TEXT NOT NULL,
    technique TEXT NOT NULL,
    wanted INTEGER NOT NULL,
    PRIMARY KEY (level, technique)
) STRICT;

-- `positions` is a Roaring bitmap in its portable form, and `count` its size.
CREATE TABLE seen (
    player TEXT NOT NULL,
    level TEXT NOT NULL,
    count INTEGER NOT NULL,
    positions BLOB NOT NULL,
    PRIMARY KEY (player, level)
) STRICT;

-- `version` is the number of entries in `log`. players/snapshot.rs and players/log.rs give the
-- forms of the blobs.
CREATE TABLE games (
    id TEXT NOT NULL PRIMARY KEY,
    player TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    state TEXT NOT NULL,
    version INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    ended_at INTEGER,
    snapshot BLOB NOT NULL,
    log BLOB NOT NULL
) STRICT;
CREATE INDEX games_by_player ON games (player, id);
CREATE INDEX games_by_age ON games (ended_at, created_at);

-- These outlive their games, so that a daily is never played afresh.
CREATE TABLE daily_games (
    player TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    game TEXT NOT NULL,
    PRIMARY KEY (player, puzzle)
) STRICT, WITHOUT ROWID;

CREATE TABLE receipts (
    player TEXT NOT NULL,
    request_id TEXT NOT NULL,
    method TEXT NOT NULL,
    fingerprint BLOB NOT NULL,
    game TEXT,
    created_at INTEGER NOT NULL,
    reply BLOB NOT NULL,
    PRIMARY KEY (player, request_id)
) STRICT;
CREATE INDEX receipts_by_age ON receipts (created_at);
