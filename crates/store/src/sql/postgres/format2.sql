-- The changes of ../sqlite/format2.sql, which explains them.

CREATE VIEW ninefold_clock AS
SELECT CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT) AS now;

CREATE TABLE watches (
    number BIGINT NOT NULL PRIMARY KEY,
    began_at BIGINT NOT NULL,
    ended_at BIGINT NOT NULL
);
INSERT INTO watches
SELECT 1, max(at), max(at)
FROM (SELECT max(created_at) AS at FROM receipts
      UNION ALL SELECT max(ended_at) FROM games
      UNION ALL SELECT max(created_at) FROM games WHERE ended_at IS NULL) AS latest
HAVING max(at) IS NOT NULL;

ALTER TABLE pool ADD COLUMN plan_held_until BIGINT NOT NULL DEFAULT 0;

ALTER TABLE puzzles ADD COLUMN layout TEXT COLLATE "C";
ALTER TABLE puzzles ADD COLUMN solution TEXT COLLATE "C";
ALTER TABLE pool ADD COLUMN variants TEXT COLLATE "C" NOT NULL DEFAULT 'classic';

CREATE TABLE players (
    name TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    number BIGINT NOT NULL UNIQUE,
    version BIGINT NOT NULL
) WITH (fillfactor = 85);

CREATE TABLE game_pages (
    game TEXT COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    kind TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (game, kind, number)
);

-- Columns of a fixed size come first, so that none is padded.
CREATE TABLE requests (
    player BIGINT NOT NULL,
    digest BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    fingerprint BYTEA NOT NULL,
    id BYTEA NOT NULL,
    method TEXT COLLATE "C" NOT NULL,
    game BYTEA,
    reply BYTEA NOT NULL,
    PRIMARY KEY (player, digest)
);
-- The rows of ten seconds share one key, which leaves six bytes for each. A BRIN index would be
-- smaller still, but its ranges never narrow, so once space is reused every sweep reads it all.
CREATE INDEX requests_by_age ON requests ((created_at / 10000));

ALTER TABLE puzzles ADD COLUMN in_collection BIGINT NOT NULL DEFAULT 0;
CREATE TABLE collections (
    name TEXT COLLATE "C" NOT NULL,
    position BIGINT NOT NULL,
    puzzle TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (name, position)
);

ALTER TABLE games ADD COLUMN attempt BIGINT NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN endings BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN own_puzzle BYTEA;
ALTER TABLE daily_games ADD COLUMN attempts BIGINT NOT NULL DEFAULT 1;

-- A sequence's numbers commit out of order, so a reader who followed them would skip some. A
-- result's position is therefore its transaction's id, and the feed is read only below the oldest
-- transaction under way. The epoch puts it after any results from SQLite or from another cluster.
ALTER TABLE pool ADD COLUMN feed_epoch BIGINT NOT NULL DEFAULT 1;
CREATE FUNCTION ninefold_position(xid8) RETURNS BIGINT LANGUAGE sql STABLE
AS 'SELECT (feed_epoch << 48) + CAST(CAST($1 AS TEXT) AS BIGINT) FROM pool';
CREATE TABLE results (
    position BIGINT NOT NULL DEFAULT ninefold_position(pg_current_xact_id()),
    game TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    player TEXT COLLATE "C" NOT NULL,
    puzzle TEXT COLLATE "C" NOT NULL,
    level TEXT COLLATE "C" NOT NULL,
    own BIGINT NOT NULL,
    day TEXT COLLATE "C",
    attempt BIGINT NOT NULL,
    state TEXT COLLATE "C" NOT NULL,
    play_time BIGINT NOT NULL,
    by_device BIGINT NOT NULL,
    mistakes BIGINT NOT NULL,
    hints BIGINT NOT NULL,
    reveals BIGINT NOT NULL,
    lives_granted BIGINT NOT NULL,
    hints_granted BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE INDEX results_in_order ON results (position);
CREATE INDEX results_by_player ON results (player, position);
CREATE INDEX results_by_day ON results (player, day) WHERE day IS NOT NULL;
CREATE VIEW ninefold_feed AS
SELECT ninefold_position(pg_snapshot_xmin(pg_current_snapshot())) AS horizon;
ALTER TABLE pool ADD COLUMN results_due_from BIGINT;
UPDATE pool SET results_due_from = (SELECT min(ended_at) FROM games);
