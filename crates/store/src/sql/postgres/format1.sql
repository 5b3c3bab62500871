-- The tables of ../sqlite/format1.sql, which explains them. Text sorts by its bytes, as there.
-- Spare room in `games` lets a move rewrite its row without touching an index.

CREATE TABLE pool (
    revision BIGINT NOT NULL,
    target BIGINT,
    cap BIGINT,
    days_back BIGINT,
    per_technique BIGINT
);
INSERT INTO pool (revision) VALUES (0);

CREATE TABLE puzzles (
    id TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    canonical TEXT COLLATE "C" NOT NULL UNIQUE,
    givens TEXT COLLATE "C" NOT NULL,
    level TEXT COLLATE "C" NOT NULL,
    techniques BIGINT NOT NULL,
    expected_seconds BIGINT,
    se_tenths BIGINT,
    grader BIGINT NOT NULL,
    position BIGINT,
    day TEXT COLLATE "C",
    retired BIGINT NOT NULL,
    revision BIGINT NOT NULL
);
CREATE UNIQUE INDEX puzzles_by_position ON puzzles (level, position);
CREATE UNIQUE INDEX puzzles_by_day ON puzzles (day, level) WHERE day IS NOT NULL;
CREATE INDEX puzzles_by_revision ON puzzles (revision);

CREATE TABLE demand (
    level TEXT COLLATE "C" NOT NULL,
    technique TEXT COLLATE "C" NOT NULL,
    wanted BIGINT NOT NULL,
    PRIMARY KEY (level, technique)
);

CREATE TABLE seen (
    player TEXT COLLATE "C" NOT NULL,
    level TEXT COLLATE "C" NOT NULL,
    count BIGINT NOT NULL,
    positions BYTEA NOT NULL,
    PRIMARY KEY (player, level)
);

CREATE TABLE games (
    id TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    player TEXT COLLATE "C" NOT NULL,
    puzzle TEXT COLLATE "C" NOT NULL,
    state TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    ended_at BIGINT,
    snapshot BYTEA NOT NULL,
    log BYTEA NOT NULL
) WITH (fillfactor = 70);
CREATE INDEX games_by_player ON games (player, id);
CREATE INDEX games_by_age ON games (ended_at, created_at);

CREATE TABLE daily_games (
    player TEXT COLLATE "C" NOT NULL,
    puzzle TEXT COLLATE "C" NOT NULL,
    game TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (player, puzzle)
);

CREATE TABLE receipts (
    player TEXT COLLATE "C" NOT NULL,
    request_id TEXT COLLATE "C" NOT NULL,
    method TEXT COLLATE "C" NOT NULL,
    fingerprint BYTEA NOT NULL,
    game TEXT COLLATE "C",
    created_at BIGINT NOT NULL,
    reply BYTEA NOT NULL,
    PRIMARY KEY (player, request_id)
);
CREATE INDEX receipts_by_age ON receipts (created_at);
