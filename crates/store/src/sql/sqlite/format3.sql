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

-- 1 once a collection has lost the puzzle.
ALTER TABLE puzzles ADD COLUMN left_collection INTEGER NOT NULL DEFAULT 0;
CREATE INDEX collections_by_puzzle ON collections (puzzle);

-- A demand may be for a range of times. Each `band` of pool/bands.rs holds one, and 0 none.
ALTER TABLE demand RENAME TO old_demand;
CREATE TABLE demand (
    level TEXT NOT NULL,
    technique TEXT NOT NULL,
    wanted INTEGER NOT NULL,
    band INTEGER NOT NULL DEFAULT 0,
    min_seconds INTEGER,
    max_seconds INTEGER,
    PRIMARY KEY (level, technique, band)
) STRICT, WITHOUT ROWID;
INSERT INTO demand (level, technique, wanted) SELECT level, technique, wanted FROM old_demand;
DROP TABLE old_demand;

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

-- Step: the attempts
-- Format 2 gave every game of format 1 the `attempt` of a daily. A puzzle that has a `position` was
-- on a shelf before it had a date, and no daily can be started over eight days early.
UPDATE old_games AS g SET attempt = 0 WHERE attempt = 1 AND NOT EXISTS (
    SELECT 1 FROM daily_games d JOIN puzzles p ON p.id = d.puzzle
    WHERE d.player = g.player AND d.puzzle = g.puzzle
    AND (d.game = g.id OR p.position IS NULL
         OR g.created_at >= unixepoch(p.day, '-8 days') * 1000
            AND NOT EXISTS (SELECT 1 FROM untimed_games u WHERE u.id = g.id)));

-- Every ending so far. The games that format 1 finished may have no result yet.
CREATE VIEW endings AS
SELECT position, game, number, player, puzzle, level, own,
       CASE WHEN day IS NOT NULL
             AND EXISTS (SELECT 1 FROM daily_games d WHERE d.player = r.player AND d.puzzle = r.puzzle)
             AND NOT EXISTS (SELECT 1 FROM old_games g WHERE g.id = r.game AND g.attempt = 0)
       THEN day END AS day,
       attempt, state, play_time, by_device, mistakes, hints, reveals, lives_granted, hints_granted, ended_at,
       0 AS pending
FROM old_results r
UNION ALL
SELECT ended_at * 1000, g.id, 1, player, puzzle, level, 0, iif(attempt > 0, day, NULL), 1, state,
       ended_at - created_at, 0, mistakes, hints, 0, lives_granted, 0, ended_at, 1
FROM untimed_games u CROSS JOIN old_games g ON g.id = u.id JOIN puzzles p ON p.id = g.puzzle
WHERE endings = 0 AND ended_at IS NOT NULL;

-- Every mention of a game. Those that are no endings have the `number` 0.
CREATE VIEW mentions AS
SELECT player, puzzle, game, number, attempt, state, day, ended_at, position, 0 AS is_current FROM endings
UNION ALL SELECT player, puzzle, id, 0, attempt, '', NULL, 0, 0, 0 FROM old_games
UNION ALL SELECT player, puzzle, game, 0, attempts, '', NULL, 0, 0, 1 FROM daily_games;

-- players/progress.rs explains the columns.
CREATE TABLE progress (
    player TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    game TEXT NOT NULL,
    daily INTEGER NOT NULL,
    won INTEGER NOT NULL DEFAULT 0,
    solution_seen INTEGER NOT NULL DEFAULT 0,
    daily_win TEXT,
    PRIMARY KEY (player, puzzle)
) STRICT, WITHOUT ROWID;
INSERT INTO progress
SELECT player, puzzle, max(max(attempt), count(DISTINCT game)),
       coalesce(max(game) FILTER (WHERE is_current), max(game)), max(is_current),
       max(state = 'won'), max(state IN ('won', 'resigned')),
       min(game) FILTER (WHERE state = 'won' AND day IS NOT NULL)
FROM mentions GROUP BY player, puzzle;

-- What came before each game and ending of the puzzles that a player has started more than once.
-- Games' ids are in the order of their creation. A daily's stored attempt also counts games that
-- have expired with no result.
CREATE TABLE replayed (player, puzzle, PRIMARY KEY (player, puzzle)) WITHOUT ROWID;
INSERT INTO replayed SELECT player, puzzle FROM progress WHERE attempts > 1;
CREATE TABLE replays (game TEXT, number INTEGER, attempt, was_won, was_seen, PRIMARY KEY (game, number)) WITHOUT ROWID;
INSERT INTO replays
SELECT game, number, max(attempt, dense_rank() OVER (PARTITION BY player, puzzle ORDER BY game)),
       count(*) FILTER (WHERE state = 'won') OVER earlier > 0,
       count(*) FILTER (WHERE state IN ('won', 'resigned')) OVER earlier > 0
FROM mentions CROSS JOIN replayed USING (player, puzzle)
WINDOW earlier AS (PARTITION BY player, puzzle ORDER BY ended_at, position
                   ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
ORDER BY game, number ON CONFLICT DO NOTHING;
DROP TABLE replayed;
DROP VIEW mentions;

-- Step: the games
-- `last_result` is the `number` of its latest result, or 0. `microsecond` is that within the
-- millisecond of `updated_at`. players/snapshot.rs and players/log.rs give the forms of the blobs.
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
    last_result INTEGER NOT NULL,
    own_puzzle BLOB,
    attempt INTEGER NOT NULL,
    kind TEXT NOT NULL,
    expected_time INTEGER,
    microsecond INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, id)
) STRICT;
INSERT INTO games
SELECT g.id, player, puzzle, state, version, created_at, updated_at, ended_at,
       coalesce(u.snapshot, g.snapshot), log,
       iif(endings = 0 AND ended_at IS NOT NULL AND u.id IS NOT NULL, 1, endings), own_puzzle,
       coalesce(r.attempt, 1),
       CASE WHEN own_puzzle IS NOT NULL THEN 'own' WHEN g.attempt > 0 THEN 'daily' ELSE 'ordinary' END, NULL, 0
FROM old_games g LEFT JOIN untimed_games u ON u.id = g.id LEFT JOIN replays r ON r.game = g.id AND r.number = 0;
CREATE INDEX games_by_age ON games (ended_at, created_at);
CREATE INDEX active_dailies ON games (player) WHERE ended_at IS NULL AND kind IN ('daily', 'separate_daily');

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
SELECT g.player, g.id, old_pages.kind, number, bytes FROM games g CROSS JOIN old_pages ON game = g.id
ORDER BY g.player, g.id;
DROP TABLE old_pages;

-- Step: the results
-- Each ending of a game. Its `number` rises within the game, and `replaces` is that of the one
-- before. `position` is its place among its player's. `in_streak` is 1 for a win that counts toward a
-- streak, and `voided` for a result that an adjustment has taken out of the statistics.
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
    finished_at INTEGER NOT NULL,
    paused_time INTEGER,
    options BLOB,
    first_win INTEGER NOT NULL,
    solution_seen INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    in_streak INTEGER NOT NULL,
    voided INTEGER NOT NULL DEFAULT 0,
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
    finished_at INTEGER NOT NULL,
    paused_time INTEGER,
    options BLOB,
    first_win INTEGER NOT NULL,
    solution_seen INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    in_streak INTEGER NOT NULL,
    PRIMARY KEY (position, game, number)
) STRICT, WITHOUT ROWID;

-- One row. No result has a later `position`. Up to `shared_until`, several may have the same one.
-- The results up to the cursor `learnt_until` have been learnt from, the latest at the microsecond `learnt_at`.
CREATE TABLE feed_head (
    id INTEGER NOT NULL PRIMARY KEY,
    position INTEGER NOT NULL,
    shared_until INTEGER NOT NULL,
    learnt_until TEXT NOT NULL DEFAULT '0//0',
    learnt_at INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO feed_head (id, position, shared_until) SELECT 1, coalesce(max(seq), 0), 0 FROM sqlite_sequence WHERE name = 'old_results';

-- Nobody knows when a device won a daily, so every win counts toward a streak.
CREATE TABLE empty_cells (puzzle TEXT PRIMARY KEY, cells) WITHOUT ROWID;
INSERT INTO empty_cells SELECT id, length(givens) - length(replace(givens, '.', '')) FROM puzzles;
INSERT INTO feed
SELECT player, position, game, number, nullif(number - 1, 0), puzzle, level, own, day, coalesce(r.attempt, 1),
       state, play_time, by_device, mistakes, hints, reveals, lives_granted, hints_granted, ended_at, ended_at,
       NULL, NULL, state = 'won' AND was_won IS NOT 1, coalesce(was_seen, 0),
       CASE WHEN state = 'won' AND own = 0 AND hints = 0 AND coalesce(r.attempt = 1 AND was_seen = 0, 1)
            THEN EXISTS (SELECT 1 FROM empty_cells c WHERE c.puzzle = e.puzzle AND play_time >= 200 * cells)
            ELSE 0 END,
       state = 'won' AND day IS NOT NULL
FROM endings e LEFT JOIN replays r USING (game, number);
INSERT INTO pending_results SELECT player, position, game, number, 0 FROM endings WHERE pending = 1;
DROP VIEW endings;
DROP TABLE empty_cells;
DROP TABLE replays;
DROP TABLE old_results;
DROP TABLE daily_games;
DROP TABLE untimed_games;
DROP TABLE old_games;

-- Step: each player's results
INSERT INTO results SELECT *, 0 FROM feed ORDER BY player, position;
DELETE FROM feed WHERE (position, game, number) IN (SELECT * FROM (SELECT position, game, number FROM pending_results));

-- players/totals.rs explains the columns.
CREATE TABLE totals (
    player TEXT NOT NULL,
    level TEXT NOT NULL,
    played INTEGER NOT NULL,
    won INTEGER NOT NULL,
    flawless INTEGER NOT NULL,
    best_time INTEGER,
    ranked INTEGER NOT NULL,
    ranked_time INTEGER NOT NULL,
    PRIMARY KEY (player, level)
) STRICT, WITHOUT ROWID;
INSERT INTO totals
SELECT player, level, count(*) FILTER (WHERE replaces IS NULL), count(*) FILTER (WHERE state = 'won'),
       count(*) FILTER (WHERE state = 'won' AND attempt = 1 AND mistakes = 0 AND hints = 0 AND solution_seen = 0),
       min(play_time) FILTER (WHERE ranked = 1), sum(ranked), sum(ranked * play_time)
FROM results WHERE own = 0 GROUP BY player, level;

-- Step: the results' indexes
CREATE INDEX results_by_day ON results (player, day) WHERE day IS NOT NULL;
CREATE INDEX feed_by_player ON feed (player);
CREATE INDEX feed_by_game ON feed (game);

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
-- Whatever changes a player's `seen`, `progress` or `adjustments` raises `version` by compare-and-swap,
-- and a deletion or a merge holds the row, so they have one order.
-- `deleting` is 1 from the first write of a deletion
-- until the last, which removes the row.
CREATE TABLE players (
    player TEXT NOT NULL PRIMARY KEY,
    version INTEGER NOT NULL,
    deleting INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
INSERT INTO players SELECT name, version, 0 FROM old_players;
DROP TABLE old_players;
INSERT INTO players SELECT DISTINCT player, 0, 0 FROM progress WHERE true ON CONFLICT DO NOTHING;

-- players/adjustment_codes.rs gives the form of `list`.
CREATE TABLE adjustments (
    player TEXT NOT NULL PRIMARY KEY,
    list BLOB NOT NULL
) STRICT;

-- Step: the puzzles' figures
-- Only the starts are counted here. The tally learns the rest from the feed. Logarithms and weights
-- are in millionths, and time_model/mod.rs explains them. learning/win_times.rs gives the form of `times`.
CREATE TABLE puzzle_stats (
    puzzle TEXT NOT NULL PRIMARY KEY,
    started INTEGER NOT NULL DEFAULT 0,
    won INTEGER NOT NULL DEFAULT 0,
    times BLOB NOT NULL DEFAULT x'',
    log_time INTEGER NOT NULL DEFAULT 0,
    weight INTEGER NOT NULL DEFAULT 0,
    learnt_at INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO puzzle_stats (puzzle, started)
SELECT puzzle, sum(attempts) FROM progress GROUP BY puzzle HAVING puzzle IN (SELECT id FROM puzzles);
CREATE INDEX puzzle_stats_by_time ON puzzle_stats (learnt_at, puzzle);
CREATE TABLE shelf_stats (
    level TEXT NOT NULL PRIMARY KEY,
    log_time INTEGER NOT NULL,
    weight INTEGER NOT NULL,
    log_crowd INTEGER NOT NULL,
    wins INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE paces (
    player TEXT NOT NULL,
    variant TEXT NOT NULL,
    log_pace INTEGER NOT NULL,
    weight INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    latest_level TEXT NOT NULL,
    latest_log_pace INTEGER NOT NULL,
    PRIMARY KEY (player, variant)
) STRICT, WITHOUT ROWID;
CREATE TABLE pending_starts (
    player TEXT NOT NULL,
    position INTEGER NOT NULL,
    game TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    claimed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, position, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX pending_starts_in_order ON pending_starts (position);
