-- The database's own time, so that one statement asks either kind for it.
CREATE VIEW ninefold_clock AS SELECT CAST(unixepoch('subsec') * 1000 AS INTEGER) AS now;

-- The stretches of time that a running process saw pass, in the order in which they came. Only
-- they count toward a row's age. The first ends at the last write of format 1.
CREATE TABLE watches (
    number INTEGER NOT NULL PRIMARY KEY,
    began_at INTEGER NOT NULL,
    ended_at INTEGER NOT NULL
) STRICT;
INSERT INTO watches
SELECT 1, max(at), max(at)
FROM (SELECT max(created_at) AS at FROM receipts
      UNION ALL SELECT max(ended_at) FROM games
      UNION ALL SELECT max(created_at) FROM games WHERE ended_at IS NULL) AS latest
HAVING max(at) IS NOT NULL;

-- Until when the plan belongs to a running stocker.
ALTER TABLE pool ADD COLUMN plan_held_until INTEGER NOT NULL DEFAULT 0;

-- Every column `level` now names a shelf: `hard` for a classic one, or else `killer/hard`. Only a
-- variant's puzzle has a `layout`, which pool/contents.rs explains, and a `solution`.
ALTER TABLE puzzles ADD COLUMN layout TEXT;
ALTER TABLE puzzles ADD COLUMN solution TEXT;
-- Those that the plan stocks, with commas between.
ALTER TABLE pool ADD COLUMN variants TEXT NOT NULL DEFAULT 'classic';

-- A player gets a row with the first write in this format. Starting a game or drawing a puzzle
-- raises `version` by compare-and-swap, and a deletion holds the row, so they have one order.
-- `number` is random, and stands for the name where rows are many.
CREATE TABLE players (
    name TEXT NOT NULL PRIMARY KEY,
    number INTEGER NOT NULL UNIQUE,
    version INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The older parts of a game's log, undo history and hints, which players/history.rs explains.
CREATE TABLE game_pages (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (game, kind, number)
) STRICT, WITHOUT ROWID;

-- It takes over from `receipts`, whose rows are still read until they expire.
-- players/receipt_codes.rs gives the forms of the columns.
CREATE TABLE requests (
    player INTEGER NOT NULL,
    digest INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    fingerprint BLOB NOT NULL,
    id BLOB NOT NULL,
    method TEXT NOT NULL,
    game BLOB,
    reply BLOB NOT NULL,
    PRIMARY KEY (player, digest)
) STRICT;
CREATE INDEX requests_by_age ON requests ((created_at / 10000));

-- A puzzle that is in a collection, or has a `day`, is off its shelf though it may keep a `position`.
ALTER TABLE puzzles ADD COLUMN in_collection INTEGER NOT NULL DEFAULT 0;
CREATE TABLE collections (
    name TEXT NOT NULL,
    position INTEGER NOT NULL,
    puzzle TEXT NOT NULL,
    PRIMARY KEY (name, position)
) STRICT, WITHOUT ROWID;

-- `attempt` counts a player's games of a daily, and is 0 for a game that is known to be of none.
-- `endings` counts its results. pool/own.rs gives the form of `own_puzzle`.
ALTER TABLE games ADD COLUMN attempt INTEGER NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN endings INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN own_puzzle BLOB;
ALTER TABLE daily_games ADD COLUMN attempts INTEGER NOT NULL DEFAULT 1;

-- Each ending of a game, numbered from 1. The feed is in the order of `position`, which is never
-- used again. With one writer, that is also the order of the commits.
CREATE TABLE results (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    number INTEGER NOT NULL,
    player TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    level TEXT NOT NULL,
    own INTEGER NOT NULL,
    day TEXT,
    attempt INTEGER NOT NULL,
    state TEXT NOT NULL,
    play_time INTEGER NOT NULL,
    by_device INTEGER NOT NULL,
    mistakes INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    reveals INTEGER NOT NULL,
    lives_granted INTEGER NOT NULL,
    hints_granted INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    UNIQUE (game, number)
) STRICT;
CREATE INDEX results_by_player ON results (player, position);
CREATE INDEX results_by_day ON results (player, day) WHERE day IS NOT NULL;
-- Every result with a lower position is there to be read.
CREATE VIEW ninefold_feed AS SELECT 9223372036854775807 AS horizon;
-- Only PostgreSQL uses this.
ALTER TABLE pool ADD COLUMN feed_epoch INTEGER NOT NULL DEFAULT 1;
-- Games of format 1 that ended from this time on may still lack their results.
ALTER TABLE pool ADD COLUMN results_due_from INTEGER;
UPDATE pool SET results_due_from = (SELECT min(ended_at) FROM games);
