-- Step: the settings
-- The settings of settings.rs are the database's, so no process holds them. NULL is the default.
ALTER TABLE pool DROP COLUMN plan_held_until;
ALTER TABLE pool DROP COLUMN feed_epoch;
ALTER TABLE pool DROP COLUMN results_due_from;
-- A run with `--once` stored 0 whatever it was told, which later stockers would inherit.
UPDATE pool SET per_technique = NULL WHERE per_technique = 0;
ALTER TABLE pool ADD COLUMN keep_finished_games INTEGER;
ALTER TABLE pool ADD COLUMN keep_abandoned_games INTEGER;
ALTER TABLE pool ADD COLUMN keep_request_ids INTEGER;
-- When a database that had players, and did not know its periods, got these columns.
ALTER TABLE pool ADD COLUMN upgraded_at INTEGER;
UPDATE pool SET upgraded_at = (SELECT now FROM ninefold_clock)
WHERE EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM requests) OR EXISTS (SELECT 1 FROM receipts);

-- The one row's key.
ALTER TABLE pool ADD COLUMN id INTEGER NOT NULL DEFAULT 1;

-- After lost writes a revision's number comes again, but its random stamp does not.
ALTER TABLE pool ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0;
UPDATE pool SET stamp = random();
CREATE TABLE revisions (
    number INTEGER NOT NULL PRIMARY KEY,
    stamp INTEGER NOT NULL
) STRICT;
INSERT INTO revisions SELECT revision, stamp FROM pool;

ALTER TABLE watches RENAME TO uptime_spans;
DROP VIEW ninefold_feed;

ALTER TABLE players RENAME TO old_players;
ALTER TABLE games RENAME TO old_games;
ALTER TABLE game_pages RENAME TO old_pages;
ALTER TABLE requests RENAME TO old_requests;
ALTER TABLE results RENAME TO old_results;
DROP INDEX games_by_player;
DROP INDEX games_by_age;
DROP INDEX requests_by_age;
DROP INDEX results_by_player;
DROP INDEX results_by_day;

-- Step: the games
-- Format 2 gave every game of format 1 the `attempt` of a daily. A puzzle that has a `position` was
-- on a shelf before it had a date, and no daily can be started over eight days early.
UPDATE old_games AS g SET attempt = 0 WHERE attempt = 1 AND NOT EXISTS (
    SELECT 1 FROM daily_games d JOIN puzzles p ON p.id = d.puzzle
    WHERE d.player = g.player AND d.puzzle = g.puzzle
    AND (d.game = g.id OR p.position IS NULL
         OR g.created_at >= unixepoch(p.day, '-8 days') * 1000
            AND NOT EXISTS (SELECT 1 FROM untimed_games u WHERE u.id = g.id)));

-- `last_result` is the `number` of its latest result, or 0. players/record.rs and players/log.rs
-- give the forms of the blobs.
CREATE TABLE games (
    id TEXT NOT NULL,
    player TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    state TEXT NOT NULL,
    version INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    ended_at INTEGER,
    snapshot BLOB NOT NULL,
    log BLOB NOT NULL,
    attempt INTEGER NOT NULL,
    last_result INTEGER NOT NULL,
    own_puzzle BLOB,
    PRIMARY KEY (player, id)
) STRICT;
INSERT INTO games
SELECT g.id, player, puzzle, state, version, created_at, updated_at, ended_at,
       coalesce(u.snapshot, g.snapshot), log, attempt,
       iif(endings = 0 AND ended_at IS NOT NULL AND u.id IS NOT NULL, 1, endings), own_puzzle
FROM old_games g LEFT JOIN untimed_games u ON u.id = g.id;
CREATE INDEX games_by_age ON games (ended_at, created_at);

-- Step: the games' histories
CREATE TABLE game_pages (
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (player, game, kind, number),
    FOREIGN KEY (player, game) REFERENCES games (player, id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
INSERT INTO game_pages
SELECT g.player, g.id, kind, number, bytes FROM games g CROSS JOIN old_pages ON game = g.id
ORDER BY g.player, g.id;
DROP TABLE old_pages;

-- Step: the results
-- Each ending of a game. Its `number` rises within the game, and `replaces` is that of the one
-- before. `position` is its place among its player's.
CREATE TABLE results (
    player TEXT NOT NULL,
    position INTEGER NOT NULL,
    game TEXT NOT NULL,
    number INTEGER NOT NULL,
    replaces INTEGER,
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
    PRIMARY KEY (player, position, game, number)
) STRICT, WITHOUT ROWID;

-- The results that the tally has yet to put in the feed. Only a tally ever sees `claimed` as 1.
CREATE TABLE pending_results (
    player TEXT NOT NULL,
    position INTEGER NOT NULL,
    game TEXT NOT NULL,
    number INTEGER NOT NULL,
    claimed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, position, game, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX pending_results_in_order ON pending_results (position);

-- A copy of every other result, whose `position` is its place among everyone's.
CREATE TABLE feed (
    player TEXT NOT NULL,
    position INTEGER NOT NULL,
    game TEXT NOT NULL,
    number INTEGER NOT NULL,
    replaces INTEGER,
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
    PRIMARY KEY (position, game, number)
) STRICT, WITHOUT ROWID;

-- One row. No result has a later `position`. Up to `shared_until`, several may have the same one.
CREATE TABLE feed_head (
    id INTEGER NOT NULL PRIMARY KEY,
    position INTEGER NOT NULL,
    shared_until INTEGER NOT NULL
) STRICT;
INSERT INTO feed_head SELECT 1, coalesce(max(seq), 0), 0 FROM sqlite_sequence WHERE name = 'old_results';

INSERT INTO feed
SELECT player, position, game, number, nullif(number - 1, 0), puzzle, level, own,
       CASE WHEN day IS NOT NULL
             AND EXISTS (SELECT 1 FROM daily_games d WHERE d.player = r.player AND d.puzzle = r.puzzle)
             AND NOT EXISTS (SELECT 1 FROM games g WHERE g.player = r.player AND g.id = r.game AND g.attempt = 0)
       THEN day END,
       attempt, state, play_time, by_device, mistakes, hints, reveals, lives_granted, hints_granted, ended_at
FROM old_results r ORDER BY position;
DROP TABLE old_results;

-- Step: each player's results
INSERT INTO results SELECT * FROM feed ORDER BY player, position;
INSERT INTO results
SELECT player, ended_at * 1000, g.id, 1, NULL, puzzle, level, 0, iif(attempt > 0, day, NULL), 1, state,
       ended_at - created_at, 0, mistakes, hints, 0, lives_granted, 0, ended_at
FROM untimed_games u CROSS JOIN old_games g ON g.id = u.id JOIN puzzles p ON p.id = g.puzzle
WHERE endings = 0 AND ended_at IS NOT NULL;
INSERT INTO pending_results
SELECT player, ended_at * 1000, g.id, 1, 0 FROM untimed_games u CROSS JOIN old_games g ON g.id = u.id
WHERE endings = 0 AND ended_at IS NOT NULL;
DROP TABLE untimed_games;
DROP TABLE old_games;

-- Step: the results' indexes
CREATE INDEX results_by_day ON results (player, day) WHERE day IS NOT NULL;
CREATE INDEX feed_by_player ON feed (player);

-- Step: the request ids
-- players/receipt_codes.rs gives the forms of the columns. An id with no `fingerprint` matches any
-- request of its method.
CREATE TABLE requests (
    created_at INTEGER NOT NULL,
    player TEXT NOT NULL,
    id BLOB NOT NULL,
    method TEXT NOT NULL,
    fingerprint BLOB,
    game BLOB,
    reply BLOB NOT NULL,
    PRIMARY KEY (player, id)
) STRICT, WITHOUT ROWID;
INSERT INTO requests
SELECT created_at, name, id, method, fingerprint, game, reply
FROM old_requests CROSS JOIN old_players ON number = player ORDER BY name, id;
DROP TABLE old_requests;
INSERT INTO requests
SELECT created_at, player,
       CASE WHEN length(unhex(replace(request_id, '-', ''))) = 16
             AND (length(request_id) = 32 OR request_id GLOB '????????-????-????-????-????????????')
             AND request_id IN (lower(request_id), upper(request_id))
            THEN unhex('0' || (2 * (length(request_id) = 32) + (request_id <> lower(request_id)))
                       || replace(request_id, '-', ''))
            ELSE CAST(request_id AS BLOB) END AS id,
       CASE method WHEN 'FetchPuzzles' THEN 'F' WHEN 'CreateGame' THEN 'c' WHEN 'MakeMoves' THEN 'm'
                   WHEN 'TakeHint' THEN 'h' WHEN 'GrantLife' THEN 'l' ELSE method END,
       NULL, unhex(game, '-'), reply
FROM receipts WHERE true ORDER BY player, id ON CONFLICT DO NOTHING;
DROP TABLE receipts;

-- Step: the request ids' index
CREATE INDEX requests_by_age ON requests ((created_at / 10000));

-- Step: the players
-- Starting a game or drawing a puzzle raises `version` by compare-and-swap, and a deletion or a
-- merge holds the row, so they have one order. `deleting` is 1 from the first write of a deletion
-- until the last, which removes the row.
CREATE TABLE players (
    player TEXT NOT NULL PRIMARY KEY,
    version INTEGER NOT NULL,
    deleting INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
INSERT INTO players SELECT name, version, 0 FROM old_players;
DROP TABLE old_players;
