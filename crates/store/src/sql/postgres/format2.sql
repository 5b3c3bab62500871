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
