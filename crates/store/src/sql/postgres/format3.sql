-- Step: the settings
-- The changes of ../sqlite/format3.sql, which explains them. Tables are filled before they get
-- their keys, which is faster.
SET LOCAL work_mem = '64MB';
SET LOCAL maintenance_work_mem = '256MB';
SET LOCAL jit = off;

ALTER TABLE pool DROP COLUMN plan_held_until;
ALTER TABLE pool ADD COLUMN keep_finished_games BIGINT;
ALTER TABLE pool ADD COLUMN keep_abandoned_games BIGINT;
ALTER TABLE pool ADD COLUMN keep_request_ids BIGINT;
ALTER TABLE pool ADD COLUMN upgraded_at BIGINT;

-- A table that is published for logical replication cannot be updated without a key.
ALTER TABLE pool ADD COLUMN id BIGINT NOT NULL DEFAULT 1 PRIMARY KEY;
ALTER TABLE pool REPLICA IDENTITY DEFAULT;

-- Citus lets no write depend on `clock_timestamp()`.
CREATE OR REPLACE VIEW ninefold_clock AS
SELECT CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT) AS now;

UPDATE pool SET per_technique = NULL WHERE per_technique = 0;
UPDATE pool SET upgraded_at = (SELECT now FROM ninefold_clock)
WHERE EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM requests) OR EXISTS (SELECT 1 FROM receipts);

ALTER TABLE pool ADD COLUMN stamp BIGINT NOT NULL DEFAULT 0;
UPDATE pool SET stamp = random() * 1e18;
CREATE TABLE revisions (
    number BIGINT NOT NULL PRIMARY KEY,
    stamp BIGINT NOT NULL
);
INSERT INTO revisions SELECT revision, stamp FROM pool;

ALTER TABLE puzzles ADD COLUMN left_collection BIGINT NOT NULL DEFAULT 0;
CREATE INDEX collections_by_puzzle ON collections (puzzle);

ALTER TABLE demand ADD COLUMN band BIGINT NOT NULL DEFAULT 0,
                   ADD COLUMN min_seconds BIGINT, ADD COLUMN max_seconds BIGINT,
                   DROP CONSTRAINT demand_pkey, ADD PRIMARY KEY (level, technique, band);

ALTER TABLE watches RENAME TO uptime_spans;

CREATE TABLE feed_head (
    id BIGINT NOT NULL PRIMARY KEY,
    position BIGINT NOT NULL,
    shared_until BIGINT NOT NULL,
    learnt_until TEXT COLLATE "C" NOT NULL DEFAULT '0//0',
    learnt_at BIGINT NOT NULL DEFAULT 0
);
INSERT INTO feed_head
SELECT 1, last, last
FROM greatest((SELECT max(position) FROM results), ninefold_position(pg_current_xact_id())) AS last;

ALTER TABLE game_pages RENAME TO old_pages;
ALTER TABLE requests RENAME TO old_requests;
ALTER TABLE results RENAME TO old_results;

-- Step: the attempts
ANALYZE untimed_games;
UPDATE games AS g SET attempt = 0 WHERE attempt = 1 AND NOT EXISTS (
    SELECT 1 FROM daily_games d JOIN puzzles p ON p.id = d.puzzle
    WHERE d.player = g.player AND d.puzzle = g.puzzle
    AND (d.game = g.id OR p.position IS NULL
         OR g.created_at >= extract(epoch FROM CAST(p.day AS DATE) - 8) * 1000
            AND NOT EXISTS (SELECT 1 FROM untimed_games u WHERE u.id = g.id)));

CREATE VIEW endings AS
SELECT position, r.game, number, r.player, r.puzzle, level, own,
       CASE WHEN d.game IS NOT NULL AND g.attempt IS DISTINCT FROM 0 THEN day END AS day,
       r.attempt, r.state, play_time, by_device, mistakes, hints, reveals, lives_granted, hints_granted, r.ended_at,
       false AS pending
FROM old_results r
LEFT JOIN daily_games d ON d.player = r.player AND d.puzzle = r.puzzle
LEFT JOIN games g ON g.id = r.game
UNION ALL
SELECT ended_at * 1000, g.id, 1, player, puzzle, level, 0, CASE WHEN attempt > 0 THEN day END, 1, state,
       ended_at - created_at, 0, mistakes, hints, 0, lives_granted, 0, ended_at, true
FROM untimed_games u JOIN games g ON g.id = u.id JOIN puzzles p ON p.id = g.puzzle
WHERE endings = 0 AND ended_at IS NOT NULL;

CREATE VIEW mentions AS
SELECT player, puzzle, game, number, attempt, state, day, ended_at, position, 0 AS is_current FROM endings
UNION ALL SELECT player, puzzle, id, 0, attempt, '', NULL, 0, 0, 0 FROM games
UNION ALL SELECT player, puzzle, game, 0, attempts, '', NULL, 0, 0, 1 FROM daily_games;

CREATE TABLE progress (
    player TEXT COLLATE "C" NOT NULL,
    puzzle TEXT COLLATE "C" NOT NULL,
    attempts BIGINT NOT NULL,
    game TEXT COLLATE "C" NOT NULL,
    daily BIGINT NOT NULL,
    won BIGINT NOT NULL DEFAULT 0,
    solution_seen BIGINT NOT NULL DEFAULT 0,
    daily_win TEXT COLLATE "C"
);
INSERT INTO progress
SELECT player, puzzle, greatest(max(attempt), count(DISTINCT game)),
       coalesce(max(game) FILTER (WHERE is_current = 1), max(game)), max(is_current),
       max(CAST(state = 'won' AS INT)), max(CAST(state IN ('won', 'resigned') AS INT)),
       min(game) FILTER (WHERE state = 'won' AND day IS NOT NULL)
FROM mentions GROUP BY player, puzzle;
ALTER TABLE progress ADD PRIMARY KEY (player, puzzle);
ANALYZE progress;

CREATE TABLE replays AS
SELECT game, number, greatest(attempt, dense_rank() OVER (PARTITION BY player, puzzle ORDER BY game)) AS attempt,
       count(*) FILTER (WHERE state = 'won') OVER earlier > 0 AS was_won,
       count(*) FILTER (WHERE state IN ('won', 'resigned')) OVER earlier > 0 AS was_seen
FROM mentions WHERE (player, puzzle) IN (SELECT player, puzzle FROM progress WHERE attempts > 1)
WINDOW earlier AS (PARTITION BY player, puzzle ORDER BY ended_at, position
                   ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING);
ANALYZE replays;
DROP VIEW mentions;

-- Step: the games' histories
CREATE TABLE game_pages (
    player TEXT COLLATE "C" NOT NULL,
    game TEXT COLLATE "C" NOT NULL,
    kind TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    bytes BYTEA NOT NULL
);
INSERT INTO game_pages SELECT player, game, kind, number, bytes FROM old_pages JOIN games ON id = game;
DROP TABLE old_pages;
ALTER TABLE game_pages ADD PRIMARY KEY (player, game, kind, number);

-- Step: the results
CREATE TABLE results (
    player TEXT COLLATE "C" NOT NULL,
    position BIGINT NOT NULL,
    game TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    replaces BIGINT,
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
    finished_at BIGINT NOT NULL,
    paused_time BIGINT,
    options BYTEA,
    first_win BIGINT NOT NULL,
    solution_seen BIGINT NOT NULL,
    ranked BIGINT NOT NULL,
    in_streak BIGINT NOT NULL
);
CREATE TABLE feed (LIKE results);
ALTER TABLE results ADD COLUMN voided BIGINT NOT NULL DEFAULT 0;
INSERT INTO feed
SELECT player, e.position, game, number, nullif(number - 1, 0), puzzle, e.level, own, e.day, coalesce(r.attempt, 1),
       state, play_time, by_device, mistakes, hints, reveals, lives_granted, hints_granted, ended_at, ended_at,
       NULL, NULL, CAST(state = 'won' AND was_won IS NOT TRUE AS INT), CAST(was_seen IS TRUE AS INT),
       CAST((state = 'won' AND own = 0 AND hints = 0 AND coalesce(r.attempt, 1) = 1 AND was_seen IS NOT TRUE
             AND play_time >= 200 * (length(givens) - length(replace(givens, '.', '')))) IS TRUE AS INT),
       CAST(state = 'won' AND e.day IS NOT NULL AS INT)
FROM endings e LEFT JOIN replays r USING (game, number) LEFT JOIN puzzles p ON p.id = e.puzzle;

-- Step: each player's results
CREATE TABLE pending_results (
    player TEXT COLLATE "C" NOT NULL,
    position BIGINT NOT NULL,
    game TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    claimed BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (player, position, game, number)
);
CREATE INDEX pending_results_in_order ON pending_results (position);
INSERT INTO pending_results SELECT player, position, game, number FROM endings WHERE pending;
INSERT INTO results SELECT * FROM feed ORDER BY player;
CREATE TABLE totals (
    player TEXT COLLATE "C" NOT NULL,
    level TEXT COLLATE "C" NOT NULL,
    played BIGINT NOT NULL,
    won BIGINT NOT NULL,
    flawless BIGINT NOT NULL,
    best_time BIGINT,
    ranked BIGINT NOT NULL,
    ranked_time BIGINT NOT NULL,
    PRIMARY KEY (player, level)
);
INSERT INTO totals
SELECT player, level, count(*) FILTER (WHERE replaces IS NULL), count(*) FILTER (WHERE state = 'won'),
       count(*) FILTER (WHERE state = 'won' AND attempt = 1 AND mistakes = 0 AND hints = 0 AND solution_seen = 0),
       min(play_time) FILTER (WHERE ranked = 1), sum(ranked), sum(ranked * play_time)
FROM results WHERE own = 0 GROUP BY player, level;
DROP VIEW endings, ninefold_feed;
DROP TABLE old_results, daily_games;
DROP FUNCTION ninefold_position;
ALTER TABLE pool DROP COLUMN feed_epoch, DROP COLUMN results_due_from;

-- Step: the games
ALTER TABLE games RENAME COLUMN attempt TO daily_attempt;
ALTER TABLE games ADD COLUMN attempt BIGINT NOT NULL DEFAULT 1,
                  ADD COLUMN kind TEXT COLLATE "C" NOT NULL DEFAULT 'ordinary',
                  ADD COLUMN expected_time BIGINT,
                  ADD COLUMN microsecond BIGINT NOT NULL DEFAULT 0;
UPDATE games SET kind = CASE WHEN own_puzzle IS NULL THEN 'daily' ELSE 'own' END
WHERE daily_attempt > 0 OR own_puzzle IS NOT NULL;
UPDATE games SET attempt = r.attempt FROM replays r WHERE r.game = id AND r.number = 0 AND r.attempt > 1;
ALTER TABLE games DROP COLUMN daily_attempt;
DROP TABLE replays;
ALTER TABLE games RENAME COLUMN endings TO last_result;
UPDATE games g
SET snapshot = u.snapshot,
    last_result = CASE WHEN last_result = 0 AND ended_at IS NOT NULL THEN 1 ELSE last_result END
FROM untimed_games u WHERE u.id = g.id;
DROP TABLE untimed_games;
DROP INDEX games_by_player;
ALTER TABLE games DROP CONSTRAINT games_pkey, ADD PRIMARY KEY (player, id);
CREATE INDEX active_dailies ON games (player) WHERE ended_at IS NULL AND kind IN ('daily', 'separate_daily');
ALTER TABLE game_pages ADD FOREIGN KEY (player, game) REFERENCES games ON DELETE CASCADE;

-- Step: the results' indexes
ALTER TABLE results ADD PRIMARY KEY (player, position, game, number);
CREATE INDEX results_by_day ON results (player, day) WHERE day IS NOT NULL;
ALTER TABLE feed ADD PRIMARY KEY (position, game, number);
DELETE FROM feed WHERE (position, game, number) IN (SELECT position, game, number FROM pending_results);
CREATE INDEX feed_by_player ON feed (player);
CREATE INDEX feed_by_game ON feed (game);

-- Step: the request ids
-- The column of a fixed size comes first, so that it is not padded.
CREATE TABLE requests (
    created_at BIGINT NOT NULL,
    player TEXT COLLATE "C" NOT NULL,
    id BYTEA NOT NULL,
    method TEXT COLLATE "C" NOT NULL,
    fingerprint BYTEA,
    game BYTEA,
    reply BYTEA NOT NULL
);
INSERT INTO requests
SELECT created_at, name, id, method, fingerprint, game, reply
FROM old_requests JOIN players ON number = player;
DROP TABLE old_requests;
ALTER TABLE requests ADD PRIMARY KEY (player, id);
INSERT INTO requests
SELECT created_at, player,
       CASE WHEN length(replace(request_id, '-', '')) = 32
             AND translate(lower(request_id), '0123456789abcdef-', '') = ''
             AND (length(request_id) = 32 OR request_id LIKE '________-____-____-____-____________')
             AND request_id IN (lower(request_id), upper(request_id))
            THEN decode('0' || (2 * CAST(length(request_id) = 32 AS INT) + CAST(request_id <> lower(request_id) AS INT))
                        || replace(request_id, '-', ''), 'hex')
            ELSE convert_to(request_id, 'UTF8') END,
       CASE method WHEN 'FetchPuzzles' THEN 'F' WHEN 'CreateGame' THEN 'c' WHEN 'MakeMoves' THEN 'm'
                   WHEN 'TakeHint' THEN 'h' WHEN 'GrantLife' THEN 'l' ELSE method END,
       NULL, decode(replace(game, '-', ''), 'hex'), reply
FROM receipts ON CONFLICT DO NOTHING;
DROP TABLE receipts;

-- Step: the request ids' index
-- The rows of ten seconds share one key, which leaves six bytes for each. A BRIN index would be
-- smaller still, but its ranges never narrow, so once space is reused every sweep reads it all.
CREATE INDEX requests_by_age ON requests ((created_at / 10000));

-- Step: the players
ALTER TABLE players RENAME COLUMN name TO player;
ALTER TABLE players DROP COLUMN number, ADD COLUMN deleting BIGINT NOT NULL DEFAULT 0;
INSERT INTO players SELECT DISTINCT player, 0 FROM progress ON CONFLICT DO NOTHING;
CREATE TABLE adjustments (
    player TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    list BYTEA NOT NULL
);
ANALYZE games, game_pages, results, feed, requests;

-- Step: the puzzles' figures
CREATE TABLE puzzle_stats (
    puzzle TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    started BIGINT NOT NULL DEFAULT 0,
    won BIGINT NOT NULL DEFAULT 0,
    times BYTEA NOT NULL DEFAULT '',
    log_time BIGINT NOT NULL DEFAULT 0,
    weight BIGINT NOT NULL DEFAULT 0,
    learnt_at BIGINT NOT NULL DEFAULT 0
);
INSERT INTO puzzle_stats (puzzle, started)
SELECT puzzle, sum(attempts) FROM progress GROUP BY puzzle HAVING puzzle IN (SELECT id FROM puzzles);
CREATE INDEX puzzle_stats_by_time ON puzzle_stats (learnt_at, puzzle);
CREATE TABLE shelf_stats (
    level TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    log_time BIGINT NOT NULL,
    weight BIGINT NOT NULL,
    log_crowd BIGINT NOT NULL,
    wins BIGINT NOT NULL
);
CREATE TABLE paces (
    player TEXT COLLATE "C" NOT NULL,
    variant TEXT COLLATE "C" NOT NULL,
    log_pace BIGINT NOT NULL,
    weight BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    latest_level TEXT COLLATE "C" NOT NULL,
    latest_log_pace BIGINT NOT NULL,
    PRIMARY KEY (player, variant)
);
CREATE TABLE pending_starts (
    player TEXT COLLATE "C" NOT NULL,
    position BIGINT NOT NULL,
    game TEXT COLLATE "C" NOT NULL,
    puzzle TEXT COLLATE "C" NOT NULL,
    claimed BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (player, position, game)
);
CREATE INDEX pending_starts_in_order ON pending_starts (position);
