SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.ninefold_commit(route text, steps text[]) RETURNS SETOF bytea
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    SET search_path TO '$user', 'public'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$DECLARE step int := 1; one record; asked text[]; answer bytea; holds boolean := true;
BEGIN
IF current_setting('citus.version', true) <> '13.2.0' THEN
    SET LOCAL plan_cache_mode = force_custom_plan;
END IF;
IF current_setting('synchronous_commit') <> 'remote_apply' THEN
    SET LOCAL synchronous_commit = on;
END IF;
WHILE step <= cardinality(steps) LOOP CASE steps[step]
WHEN '1' THEN IF holds THEN DECLARE v1 games.player%TYPE := steps[step + 1]; v2 games.id%TYPE := steps[step + 2]; v3 games.version%TYPE := steps[step + 3]; v4 games.updated_at%TYPE := steps[step + 4]; v5 games.microsecond%TYPE := steps[step + 5]; v6 games.snapshot%TYPE := steps[step + 6]; v7 games.log%TYPE := steps[step + 7]; v8 games.version%TYPE := steps[step + 8]; v9 games.updated_at%TYPE := steps[step + 9];
    BEGIN UPDATE games SET version = v3, updated_at = v4, microsecond = v5, snapshot = v6, log = v7 WHERE player = v1 AND id = v2 AND version = v8 AND updated_at = v9; holds := FOUND; END; END IF;
    step := step + 10;
WHEN '2' THEN IF holds THEN DECLARE v1 requests.player%TYPE := steps[step + 1]; v2 requests.id%TYPE := steps[step + 2]; v3 requests.method%TYPE := steps[step + 3]; v4 requests.fingerprint%TYPE := steps[step + 4]; v5 requests.game%TYPE := steps[step + 5]; v6 requests.created_at%TYPE := steps[step + 6]; v7 requests.reply%TYPE := steps[step + 7];
    BEGIN INSERT INTO requests (player, id, method, fingerprint, game, created_at, reply) VALUES (v1, v2, v3, v4, v5, v6, v7); holds := FOUND; END; END IF;
    step := step + 8;
WHEN '3' THEN IF holds THEN DECLARE v1 games.player%TYPE := steps[step + 1]; v2 games.id%TYPE := steps[step + 2]; v3 games.version%TYPE := steps[step + 3]; v4 games.updated_at%TYPE := steps[step + 4]; v5 games.microsecond%TYPE := steps[step + 5]; v6 games.snapshot%TYPE := steps[step + 6]; v7 games.log%TYPE := steps[step + 7]; v8 games.state%TYPE := steps[step + 8]; v9 games.ended_at%TYPE := steps[step + 9]; v10 games.last_result%TYPE := steps[step + 10]; v11 games.version%TYPE := steps[step + 11]; v12 games.updated_at%TYPE := steps[step + 12];
    BEGIN UPDATE games SET version = v3, updated_at = v4, microsecond = v5, snapshot = v6, log = v7, state = v8, ended_at = v9, last_result = v10 WHERE player = v1 AND id = v2 AND version = v11 AND updated_at = v12; holds := FOUND; END; END IF;
    step := step + 13;
WHEN '4' THEN IF holds THEN DECLARE v1 games.player%TYPE := steps[step + 1]; v2 games.id%TYPE := steps[step + 2]; v3 games.updated_at%TYPE := steps[step + 3]; v4 games.version%TYPE := steps[step + 4];
    BEGIN UPDATE games SET updated_at = v3 WHERE player = v1 AND id = v2 AND version = v4; holds := FOUND; END; END IF;
    step := step + 5;
WHEN '5' THEN IF holds THEN DECLARE v1 results.player%TYPE := steps[step + 1]; v2 results.position%TYPE := steps[step + 2]; v3 results.game%TYPE := steps[step + 3]; v4 results.number%TYPE := steps[step + 4]; v5 results.replaces%TYPE := steps[step + 5]; v6 results.puzzle%TYPE := steps[step + 6]; v7 results.level%TYPE := steps[step + 7]; v8 results.own%TYPE := steps[step + 8]; v9 results.day%TYPE := steps[step + 9]; v10 results.attempt%TYPE := steps[step + 10]; v11 results.state%TYPE := steps[step + 11]; v12 results.play_time%TYPE := steps[step + 12]; v13 results.by_device%TYPE := steps[step + 13]; v14 results.mistakes%TYPE := steps[step + 14]; v15 results.hints%TYPE := steps[step + 15]; v16 results.reveals%TYPE := steps[step + 16]; v17 results.lives_granted%TYPE := steps[step + 17]; v18 results.hints_granted%TYPE := steps[step + 18]; v19 results.ended_at%TYPE := steps[step + 19]; v20 results.finished_at%TYPE := steps[step + 20]; v21 results.paused_time%TYPE := steps[step + 21]; v22 results.options%TYPE := steps[step + 22]; v23 results.first_win%TYPE := steps[step + 23]; v24 results.solution_seen%TYPE := steps[step + 24]; v25 results.ranked%TYPE := steps[step + 25]; v26 results.in_streak%TYPE := steps[step + 26];
    BEGIN INSERT INTO results (player, position, game, number, replaces, puzzle, level, own, day, attempt, state, play_time, by_device, mistakes, hints, reveals, lives_granted, hints_granted, ended_at, finished_at, paused_time, options, first_win, solution_seen, ranked, in_streak) VALUES (v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26); holds := FOUND; END; END IF;
    step := step + 27;
WHEN '6' THEN IF holds THEN DECLARE v1 pending_results.player%TYPE := steps[step + 1]; v2 pending_results.position%TYPE := steps[step + 2]; v3 pending_results.game%TYPE := steps[step + 3]; v4 pending_results.number%TYPE := steps[step + 4];
    BEGIN INSERT INTO pending_results (player, position, game, number) VALUES (v1, v2, v3, v4); holds := FOUND; END; END IF;
    step := step + 5;
WHEN '7' THEN IF asked IS DISTINCT FROM ARRAY[steps[step + 0], steps[step + 1], steps[step + 2]] THEN DECLARE v1 revisions.number%TYPE := steps[step + 1]; v2 revisions.stamp%TYPE := steps[step + 2];
    BEGIN SELECT 1 FROM revisions WHERE number = v1 AND stamp = v2 INTO one; answer := CASE WHEN FOUND THEN record_send(one) END; asked := ARRAY[steps[step + 0], steps[step + 1], steps[step + 2]]; END; END IF; holds := holds AND answer IS NOT NULL;
    step := step + 3;
WHEN '8' THEN IF holds THEN DECLARE v1 players.player%TYPE := steps[step + 1]; v2 players.version%TYPE := steps[step + 2];
    BEGIN INSERT INTO players (player, version) VALUES (v1, v2) ON CONFLICT DO NOTHING; holds := FOUND; END; END IF;
    step := step + 3;
WHEN '9' THEN IF holds THEN DECLARE v1 players.player%TYPE := steps[step + 1]; v2 players.version%TYPE := steps[step + 2]; v3 players.version%TYPE := steps[step + 3];
    BEGIN UPDATE players SET version = v2 WHERE player = v1 AND version = v3; holds := FOUND; END; END IF;
    step := step + 4;
WHEN '10' THEN IF holds THEN DECLARE v1 seen.player%TYPE := steps[step + 1]; v2 seen.level%TYPE := steps[step + 2]; v3 seen.count%TYPE := steps[step + 3]; v4 seen.positions%TYPE := steps[step + 4];
    BEGIN INSERT INTO seen (player, level, count, positions) VALUES (v1, v2, v3, v4) ON CONFLICT (player, level) DO UPDATE SET count = excluded.count, positions = excluded.positions; holds := FOUND; END; END IF;
    step := step + 5;
WHEN '11' THEN IF holds THEN DECLARE v1 games.player%TYPE := steps[step + 1]; v2 games.id%TYPE := steps[step + 2]; v3 games.puzzle%TYPE := steps[step + 3]; v4 games.state%TYPE := steps[step + 4]; v5 games.version%TYPE := steps[step + 5]; v6 games.created_at%TYPE := steps[step + 6]; v7 games.updated_at%TYPE := steps[step + 7]; v8 games.microsecond%TYPE := steps[step + 8]; v9 games.kind%TYPE := steps[step + 9]; v10 games.attempt%TYPE := steps[step + 10]; v11 games.last_result%TYPE := steps[step + 11]; v12 games.expected_time%TYPE := steps[step + 12]; v13 games.own_puzzle%TYPE := steps[step + 13]; v14 games.snapshot%TYPE := steps[step + 14]; v15 games.log%TYPE := steps[step + 15];
    BEGIN INSERT INTO games (player, id, puzzle, state, version, created_at, updated_at, microsecond, kind, attempt, last_result, expected_time, own_puzzle, snapshot, log) VALUES (v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15); holds := FOUND; END; END IF;
    step := step + 16;
WHEN '12' THEN IF holds THEN DECLARE v1 pending_starts.player%TYPE := steps[step + 1]; v2 pending_starts.position%TYPE := steps[step + 2]; v3 pending_starts.game%TYPE := steps[step + 3]; v4 pending_starts.puzzle%TYPE := steps[step + 4];
    BEGIN INSERT INTO pending_starts (player, position, game, puzzle) VALUES (v1, v2, v3, v4); holds := FOUND; END; END IF;
    step := step + 5;
WHEN '13' THEN IF holds THEN DECLARE v1 game_pages.player%TYPE := steps[step + 1]; v2 game_pages.game%TYPE := steps[step + 2]; v3 game_pages.kind%TYPE := steps[step + 3]; v4 game_pages.number%TYPE := steps[step + 4]; v5 game_pages.bytes%TYPE := steps[step + 5];
    BEGIN INSERT INTO game_pages (player, game, kind, number, bytes) VALUES (v1, v2, v3, v4, v5) ON CONFLICT (player, game, kind, number) DO UPDATE SET bytes = excluded.bytes; holds := FOUND; END; END IF;
    step := step + 6;
WHEN '14' THEN IF holds THEN DECLARE v1 progress.player%TYPE := steps[step + 1]; v2 progress.puzzle%TYPE := steps[step + 2]; v3 progress.attempts%TYPE := steps[step + 3]; v4 progress.game%TYPE := steps[step + 4]; v5 progress.daily%TYPE := steps[step + 5];
    BEGIN INSERT INTO progress (player, puzzle, attempts, game, daily) VALUES (v1, v2, v3, v4, v5); holds := FOUND; END; END IF;
    step := step + 6;
WHEN '15' THEN IF holds THEN DECLARE v1 progress.player%TYPE := steps[step + 1]; v2 progress.puzzle%TYPE := steps[step + 2]; v3 progress.attempts%TYPE := steps[step + 3]; v4 progress.game%TYPE := steps[step + 4]; v5 progress.daily%TYPE := steps[step + 5]; v6 progress.won%TYPE := steps[step + 6]; v7 progress.solution_seen%TYPE := steps[step + 7]; v8 progress.daily_win%TYPE := steps[step + 8];
    BEGIN UPDATE progress SET attempts = v3, game = v4, daily = v5, won = v6, solution_seen = v7, daily_win = v8 WHERE player = v1 AND puzzle = v2; holds := FOUND; END; END IF;
    step := step + 9;
WHEN '16' THEN IF holds THEN DECLARE v1 totals.player%TYPE := steps[step + 1]; v2 totals.level%TYPE := steps[step + 2]; v3 totals.played%TYPE := steps[step + 3]; v4 totals.won%TYPE := steps[step + 4]; v5 totals.flawless%TYPE := steps[step + 5]; v6 totals.best_time%TYPE := steps[step + 6]; v7 totals.ranked%TYPE := steps[step + 7]; v8 totals.ranked_time%TYPE := steps[step + 8];
    BEGIN INSERT INTO totals (player, level, played, won, flawless, best_time, ranked, ranked_time) VALUES (v1, v2, v3, v4, v5, v6, v7, v8) ON CONFLICT (player, level) DO UPDATE SET played = excluded.played, won = excluded.won, flawless = excluded.flawless, best_time = excluded.best_time, ranked = excluded.ranked, ranked_time = excluded.ranked_time; holds := FOUND; END; END IF;
    step := step + 9;
WHEN '17' THEN IF holds THEN DECLARE v1 adjustments.player%TYPE := steps[step + 1]; v2 adjustments.list%TYPE := steps[step + 2];
    BEGIN INSERT INTO adjustments (player, list) VALUES (v1, v2) ON CONFLICT (player) DO UPDATE SET list = excluded.list; holds := FOUND; END; END IF;
    step := step + 3;
WHEN '18' THEN IF holds THEN DECLARE v1 results.player%TYPE := steps[step + 1]; v2 results.position%TYPE := steps[step + 2]; v3 results.game%TYPE := steps[step + 3]; v4 results.number%TYPE := steps[step + 4]; v5 results.voided%TYPE := steps[step + 5];
    BEGIN UPDATE results SET voided = v5 WHERE player = v1 AND position = v2 AND game = v3 AND number = v4; holds := FOUND; END; END IF;
    step := step + 6;
WHEN '0' THEN
    RETURN NEXT CASE WHEN holds THEN bytea '' END;
    holds := true;
    step := step + 1;
END CASE; END LOOP;
END$$;
CREATE FUNCTION public.ninefold_read(route text, steps text[]) RETURNS SETOF bytea
    LANGUAGE plpgsql
    SET search_path TO '$user', 'public'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$DECLARE step int := 1; one record; asked text[]; answer bytea; 
BEGIN
IF current_setting('citus.version', true) <> '13.2.0' THEN
    SET LOCAL plan_cache_mode = force_custom_plan;
END IF;

WHILE step <= cardinality(steps) LOOP CASE steps[step]
WHEN '1' THEN DECLARE v1 games.player%TYPE := steps[step + 1]; v2 games.id%TYPE := steps[step + 2];
    BEGIN SELECT id, updated_at, microsecond, puzzle, version, created_at, ended_at, kind, attempt, last_result, expected_time, own_puzzle, state, snapshot, log FROM games WHERE player = v1 AND id = v2 INTO one; RETURN NEXT CASE WHEN FOUND THEN record_send(one) END; END;
    step := step + 3;
WHEN '2' THEN DECLARE v1 requests.player%TYPE := steps[step + 1]; v2 requests.id%TYPE := steps[step + 2];
    BEGIN SELECT id, method, fingerprint, game, created_at, reply FROM requests WHERE player = v1 AND id = v2 INTO one; RETURN NEXT CASE WHEN FOUND THEN record_send(one) END; END;
    step := step + 3;
WHEN '3' THEN DECLARE v1 players.player%TYPE := steps[step + 1];
    BEGIN SELECT version, deleting FROM players WHERE player = v1 INTO one; RETURN NEXT CASE WHEN FOUND THEN record_send(one) END; END;
    step := step + 2;
WHEN '4' THEN DECLARE v1 seen.player%TYPE := steps[step + 1]; v2 seen.level%TYPE := steps[step + 2];
    BEGIN SELECT positions FROM seen WHERE player = v1 AND level = v2 INTO one; RETURN NEXT CASE WHEN FOUND THEN record_send(one) END; END;
    step := step + 3;
WHEN '5' THEN DECLARE v1 progress.player%TYPE := steps[step + 1]; v2 progress.puzzle%TYPE := steps[step + 2];
    BEGIN SELECT puzzle, attempts, game, daily, won, solution_seen, daily_win FROM progress WHERE player = v1 AND puzzle = v2 INTO one; RETURN NEXT CASE WHEN FOUND THEN record_send(one) END; END;
    step := step + 3;
WHEN '6' THEN DECLARE v1 totals.player%TYPE := steps[step + 1]; v2 totals.level%TYPE := steps[step + 2];
    BEGIN SELECT level, played, won, flawless, best_time, ranked, ranked_time FROM totals WHERE player = v1 AND level = v2 INTO one; RETURN NEXT CASE WHEN FOUND THEN record_send(one) END; END;
    step := step + 3;
WHEN '7' THEN DECLARE v1 paces.player%TYPE := steps[step + 1]; v2 paces.variant%TYPE := steps[step + 2];
    BEGIN SELECT log_pace, weight, wins, latest_level, latest_log_pace FROM paces WHERE player = v1 AND variant = v2 INTO one; RETURN NEXT CASE WHEN FOUND THEN record_send(one) END; END;
    step := step + 3;
WHEN '8' THEN DECLARE v1 adjustments.player%TYPE := steps[step + 1];
    BEGIN SELECT list FROM adjustments WHERE player = v1 INTO one; RETURN NEXT CASE WHEN FOUND THEN record_send(one) END; END;
    step := step + 2;
WHEN '9' THEN IF asked IS DISTINCT FROM ARRAY[steps[step + 0], steps[step + 1]] THEN DECLARE v1 pool.id%TYPE := steps[step + 1];
    BEGIN SELECT revision, stamp FROM pool WHERE id = v1 INTO one; answer := CASE WHEN FOUND THEN record_send(one) END; asked := ARRAY[steps[step + 0], steps[step + 1]]; END; END IF; RETURN NEXT answer;
    step := step + 2;
END CASE; END LOOP;
END$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.adjustments (
    player text NOT NULL COLLATE pg_catalog."C",
    list bytea NOT NULL
);
CREATE TABLE public.collections (
    name text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    puzzle text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.demand (
    level text NOT NULL COLLATE pg_catalog."C",
    technique text NOT NULL COLLATE pg_catalog."C",
    wanted bigint NOT NULL,
    band bigint DEFAULT 0 NOT NULL,
    min_seconds bigint,
    max_seconds bigint
);
CREATE TABLE public.feed (
    player text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    replaces bigint,
    puzzle text NOT NULL COLLATE pg_catalog."C",
    level text NOT NULL COLLATE pg_catalog."C",
    own bigint NOT NULL,
    day text COLLATE pg_catalog."C",
    attempt bigint NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    play_time bigint NOT NULL,
    by_device bigint NOT NULL,
    mistakes bigint NOT NULL,
    hints bigint NOT NULL,
    reveals bigint NOT NULL,
    lives_granted bigint NOT NULL,
    hints_granted bigint NOT NULL,
    ended_at bigint NOT NULL,
    finished_at bigint NOT NULL,
    paused_time bigint,
    options bytea,
    first_win bigint NOT NULL,
    solution_seen bigint NOT NULL,
    ranked bigint NOT NULL,
    in_streak bigint NOT NULL
);
CREATE TABLE public.feed_head (
    id bigint NOT NULL,
    "position" bigint NOT NULL,
    shared_until bigint NOT NULL,
    learnt_until text DEFAULT '0//0'::text NOT NULL COLLATE pg_catalog."C",
    learnt_at bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.game_pages (
    player text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    bytes bytea NOT NULL
);
CREATE TABLE public.games (
    id text NOT NULL COLLATE pg_catalog."C",
    player text NOT NULL COLLATE pg_catalog."C",
    puzzle text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    ended_at bigint,
    snapshot bytea NOT NULL,
    log bytea NOT NULL,
    last_result bigint DEFAULT 0 NOT NULL,
    own_puzzle bytea,
    attempt bigint DEFAULT 1 NOT NULL,
    kind text DEFAULT 'ordinary'::text NOT NULL COLLATE pg_catalog."C",
    expected_time bigint,
    microsecond bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='70');
CREATE VIEW public.ninefold_clock AS
 SELECT ((EXTRACT(epoch FROM statement_timestamp()) * (1000)::numeric))::bigint AS now;
CREATE TABLE public.ninefold_format (
    version bigint NOT NULL
);
CREATE TABLE public.paces (
    player text NOT NULL COLLATE pg_catalog."C",
    variant text NOT NULL COLLATE pg_catalog."C",
    log_pace bigint NOT NULL,
    weight bigint NOT NULL,
    wins bigint NOT NULL,
    latest_level text NOT NULL COLLATE pg_catalog."C",
    latest_log_pace bigint NOT NULL
);
CREATE TABLE public.pending_results (
    player text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    claimed bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.pending_starts (
    player text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    puzzle text NOT NULL COLLATE pg_catalog."C",
    claimed bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.players (
    player text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    deleting bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='85');
CREATE TABLE public.pool (
    revision bigint NOT NULL,
    target bigint,
    cap bigint,
    days_back bigint,
    per_technique bigint,
    variants text DEFAULT 'classic'::text NOT NULL COLLATE pg_catalog."C",
    keep_finished_games bigint,
    keep_abandoned_games bigint,
    keep_request_ids bigint,
    upgraded_at bigint,
    id bigint DEFAULT 1 NOT NULL,
    stamp bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.progress (
    player text NOT NULL COLLATE pg_catalog."C",
    puzzle text NOT NULL COLLATE pg_catalog."C",
    attempts bigint NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    daily bigint NOT NULL,
    won bigint DEFAULT 0 NOT NULL,
    solution_seen bigint DEFAULT 0 NOT NULL,
    daily_win text COLLATE pg_catalog."C"
);
CREATE TABLE public.puzzle_stats (
    puzzle text NOT NULL COLLATE pg_catalog."C",
    started bigint DEFAULT 0 NOT NULL,
    won bigint DEFAULT 0 NOT NULL,
    times bytea DEFAULT '\x'::bytea NOT NULL,
    log_time bigint DEFAULT 0 NOT NULL,
    weight bigint DEFAULT 0 NOT NULL,
    learnt_at bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.puzzles (
    id text NOT NULL COLLATE pg_catalog."C",
    canonical text NOT NULL COLLATE pg_catalog."C",
    givens text NOT NULL COLLATE pg_catalog."C",
    level text NOT NULL COLLATE pg_catalog."C",
    techniques bigint NOT NULL,
    expected_seconds bigint,
    se_tenths bigint,
    grader bigint NOT NULL,
    "position" bigint,
    day text COLLATE pg_catalog."C",
    retired bigint NOT NULL,
    revision bigint NOT NULL,
    layout text COLLATE pg_catalog."C",
    solution text COLLATE pg_catalog."C",
    in_collection bigint DEFAULT 0 NOT NULL,
    left_collection bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.requests (
    created_at bigint NOT NULL,
    player text NOT NULL COLLATE pg_catalog."C",
    id bytea NOT NULL,
    method text NOT NULL COLLATE pg_catalog."C",
    fingerprint bytea,
    game bytea,
    reply bytea NOT NULL
);
CREATE TABLE public.results (
    player text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    replaces bigint,
    puzzle text NOT NULL COLLATE pg_catalog."C",
    level text NOT NULL COLLATE pg_catalog."C",
    own bigint NOT NULL,
    day text COLLATE pg_catalog."C",
    attempt bigint NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    play_time bigint NOT NULL,
    by_device bigint NOT NULL,
    mistakes bigint NOT NULL,
    hints bigint NOT NULL,
    reveals bigint NOT NULL,
    lives_granted bigint NOT NULL,
    hints_granted bigint NOT NULL,
    ended_at bigint NOT NULL,
    finished_at bigint NOT NULL,
    paused_time bigint,
    options bytea,
    first_win bigint NOT NULL,
    solution_seen bigint NOT NULL,
    ranked bigint NOT NULL,
    in_streak bigint NOT NULL,
    voided bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.revisions (
    number bigint NOT NULL,
    stamp bigint NOT NULL
);
CREATE TABLE public.seen (
    player text NOT NULL COLLATE pg_catalog."C",
    level text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    positions bytea NOT NULL
);
CREATE TABLE public.shelf_stats (
    level text NOT NULL COLLATE pg_catalog."C",
    log_time bigint NOT NULL,
    weight bigint NOT NULL,
    log_crowd bigint NOT NULL,
    wins bigint NOT NULL
);
CREATE TABLE public.totals (
    player text NOT NULL COLLATE pg_catalog."C",
    level text NOT NULL COLLATE pg_catalog."C",
    played bigint NOT NULL,
    won bigint NOT NULL,
    flawless bigint NOT NULL,
    best_time bigint,
    ranked bigint NOT NULL,
    ranked_time bigint NOT NULL
);
CREATE TABLE public.uptime_spans (
    number bigint NOT NULL,
    began_at bigint NOT NULL,
    ended_at bigint NOT NULL
);
INSERT INTO public.adjustments VALUES
	('p1', '\x0a80010a1022b243d85bdec044dbf9d723d4378e4910dd99dbb4ad341a180a066d656469756d1009180720012890bf05300738e0dc2a22038c9a012a3230316132643639362d636338312d373638332d613637612d3238306333636663313434352e31373938383936353336373639320a4f7572206f75746167653a067469636b6574');
INSERT INTO public.collections VALUES
	('campaign', 1, '19ae80d00d595b5c1246ea2368f9032a'),
	('campaign', 0, '80972813e22586b2db0920c48563c13f');
INSERT INTO public.feed VALUES
	('p1', 1798896536624001, '01a2d696-cb92-7138-b704-443bebbb3b8e', 1798896536487, NULL, 'c9933515200574641dbc304511d8c7e3', 'easy', 0, '2027-01-02', 1, 'won', 200000, 1, 0, 0, 0, 0, 0, 1798896536487, 1798896536487, 0, '\x0803', 1, 0, 1, 1),
	('p2', 1798896536624002, '01a2d696-cbb5-7258-9f55-66135e2351c0', 1798896536514, NULL, 'c9933515200574641dbc304511d8c7e3', 'easy', 0, '2027-01-02', 1, 'won', 300000, 1, 0, 0, 0, 0, 0, 1798896536514, 1798896536514, 0, '\x0803', 1, 0, 1, 1),
	('p3', 1798896536624003, '01a2d696-cbcb-71a8-b367-2fb7bfa3c5d7', 1798896536548, NULL, 'c9933515200574641dbc304511d8c7e3', 'easy', 0, '2027-01-02', 1, 'won', 400000, 1, 0, 0, 0, 0, 0, 1798896536548, 1798896536548, 0, '\x0803', 1, 0, 1, 1),
	('p1', 1798896536915001, '01a2d696-cc18-77a8-8ba7-572e1fbc54b9', 1798896536686, NULL, '80972813e22586b2db0920c48563c13f', 'easy', 0, NULL, 1, 'won', 250000, 1, 0, 1, 0, 0, 0, 1798896536686, 1798896536686, 0, '\x0803', 1, 0, 0, 0),
	('p1', 1798896536915002, '01a2d696-cc81-7683-a67a-280c3cfc1445', 1798896536769, NULL, '216a36784846af7ed121458ae8f88075', 'hard', 0, NULL, 1, 'won', 20000, 1, 0, 0, 0, 0, 0, 1798896536769, 1798896536769, 0, '\x0803', 1, 0, 1, 0),
	('phone', 1798896537195001, '01a2d696-cd83-7103-b3f7-41c51bbba701', 1798896536984, NULL, '9e6bf0c9c559585c366b58b1ad0f06bc', 'killer-6x6/hard', 0, NULL, 1, 'lost', 30000, 1, 1, 0, 0, 0, 0, 1798896536984, 1798891200000, 0, '\x0801', 0, 0, 0, 0);
INSERT INTO public.feed_head VALUES
	(1, 1798896537195001, 0, '1798896537195001/01a2d696-cd83-7103-b3f7-41c51bbba701/1798896536984', 1798896537203000);
INSERT INTO public.game_pages VALUES
	('late', '01a2d696-d5dd-760e-83fb-e37e49d8e84c', 'log', 0, '\x4eafd08603924000afd08603d2800400afd0860392810800afd08603d2810100afd0860392820200afd08603d2821000afd0860392830100afd0860392840200afd08603d2850800afd0860392860400afd08603d2860200afd0860392871000afd08603d24800afd0860392890800afd08603d28a0200afd08603928b1000afd08603d28b0400afd08603928c1000afd08603d24d00afd08603d28e0200afd08603928f0200afd08603d28f0800afd08603925000afd08603d2901000afd0860392910400afd08603d29101'),
	('p1', '01a2d696-cb92-7138-b704-443bebbb3b8e', 'log', 0, '\x15afa08d06d2804000afa08d0692810800afa08d06d2811000afa08d0692820400afa08d0692830100afa08d06d24300afa08d0692842000afa08d06d2840100afa08d06d2850200afa08d069287800100afa08d06d2874000afa08d0692880800afa08d06d2880400afa08d0692892000afa08d06928b0100afa08d06928c0200afa08d06d28c800100afa08d06928e0100afa08d06d28e1000afa08d06d28f0200afa08d0692904000afa08d06d291800100afa08d06d2922000afa08d06925300afa08d06d2930800afa08d069294800100afa08d06d2940400afa08d0692951000afa08d06d2954000afa08d06d2964000afa08d0692980100afa08d06d2981000afa08d06d25900afa08d06929a0400afa08d06d29b800100afa08d06929c0100afa08d06929d0800afa08d06929f4000afa08d06d29f0800afa08d0692a00200afa08d06d2a02000afa08d0692a1800100afa08d06d2a20400afa08d06d26300afa08d06926400afa08d06d2a40400afa08d0692a54000afa08d0692a62000afa08d06d2a61000afa08d0692a7800100afa08d06d2a701'),
	('p1', '01a2d696-cc18-77a8-8ba7-572e1fbc54b9', 'log', 0, '\x29002dafc8d00792800800afc8d007d2800100afc8d00792811000afc8d00792824000afc8d0079283800100afc8d00792850400afc8d007d2852000afc8d007d2861000afc8d0079287800100afc8d007d2870800afc8d00792880200afc8d007d2884000afc8d007d289800100afc8d007928b0800afc8d007d24b00afc8d007928c0400afc8d007d28c1000afc8d007928d0100afc8d007d24e00afc8d007928f0200afc8d00792904000afc8d00792910400afc8d007d2910800afc8d00792930400afc8d007d2930800afc8d00792942000afc8d007d2941000afc8d007925500afc8d007d2961000afc8d00792970200afc8d007925800afc8d00792990100afc8d007d2994000afc8d007929b0400afc8d007d25b00afc8d007929c4000afc8d007d29c800100afc8d007929d0200afc8d007d29e0800afc8d007d29f0200afc8d00792a00800afc8d007d2a0800100afc8d00792a11000afc8d007d2a10100afc8d007d2a22000afc8d00792a34000afc8d00792a50100afc8d007926600afc8d00792a70200afc8d007d2a7800100afc8d00792a804'),
	('p1', '01a2d696-cc81-7683-a67a-280c3cfc1445', 'log', 0, '\x40af904e92801000af904e924100af904ed2810200af904e92820400af904ed2824000af904ed2830800af904ed2842000af904e92854000af904ed285800100af904e92860800af904ed24600af904ed2870400af904ed2880200af904e92890200af904ed2890800af904e928a0400af904ed28a0100af904ed28b800100af904ed28c4000af904e924d00af904ed28d0100af904e928e0200af904e928f2000af904ed28f800100af904e92911000af904ed2910800af904e92932000af904e92940800af904e92954000af904ed25600af904e9297800100af904ed2984000af904e92990200af904e929a0400af904ed29a0100af904e929b800100af904ed29b0400af904ed29c4000af904ed25d00af904e929e0800af904ed29e2000af904e929f1000af904ed29f0800af904ed2a01000af904ed2a10100af904e92a22000af904ed2a20200af904e92a3800100af904ed2a34000af904ed2a42000af904ed2a5800100af904e92a61000af904ed2a60800af904e92a70100af904e92a804'),
	('p2', '01a2d696-cbb5-7258-9f55-66135e2351c0', 'log', 0, '\x0daff09309d2804000aff0930992810800aff09309d2811000aff0930992820400aff0930992830100aff09309d24300aff0930992842000aff09309d2840100aff09309d2850200aff093099287800100aff09309d2874000aff0930992880800aff09309d2880400aff0930992892000aff09309928b0100aff09309928c0200aff09309d28c800100aff09309928e0100aff09309d28e1000aff09309d28f0200aff0930992904000aff09309d291800100aff09309d2922000aff09309925300aff09309d2930800aff093099294800100aff09309d2940400aff0930992951000aff09309d2954000aff09309d2964000aff0930992980100aff09309d2981000aff09309d25900aff09309929a0400aff09309d29b800100aff09309929c0100aff09309929d0800aff09309929f4000aff09309d29f0800aff0930992a00200aff09309d2a02000aff0930992a1800100aff09309d2a20400aff09309d26300aff09309926400aff09309d2a40400aff0930992a54000aff0930992a62000aff09309d2a61000aff0930992a7800100aff09309d2a701'),
	('p3', '01a2d696-cbcb-71a8-b367-2fb7bfa3c5d7', 'log', 0, '\x19afc09a0cd2804000afc09a0c92810800afc09a0cd2811000afc09a0c92820400afc09a0c92830100afc09a0cd24300afc09a0c92842000afc09a0cd2840100afc09a0cd2850200afc09a0c9287800100afc09a0cd2874000afc09a0c92880800afc09a0cd2880400afc09a0c92892000afc09a0c928b0100afc09a0c928c0200afc09a0cd28c800100afc09a0c928e0100afc09a0cd28e1000afc09a0cd28f0200afc09a0c92904000afc09a0cd291800100afc09a0cd2922000afc09a0c925300afc09a0cd2930800afc09a0c9294800100afc09a0cd2940400afc09a0c92951000afc09a0cd2954000afc09a0cd2964000afc09a0c92980100afc09a0cd2981000afc09a0cd25900afc09a0c929a0400afc09a0cd29b800100afc09a0c929c0100afc09a0c929d0800afc09a0c929f4000afc09a0cd29f0800afc09a0c92a00200afc09a0cd2a02000afc09a0c92a1800100afc09a0cd2a20400afc09a0cd26300afc09a0c926400afc09a0cd2a40400afc09a0c92a54000afc09a0c92a62000afc09a0cd2a61000afc09a0c92a7800100afc09a0cd2a701'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'log', 0, '\x15af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961a864000af9875bf80de8ad9961a0c00af9875bf80de8ad9961aa28001'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 0, '\x24000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 1, '\x248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a330'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 2, '\x24000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 3, '\x248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a330'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 4, '\x24000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 5, '\x248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a330'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 6, '\x24000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 7, '\x248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a330'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 8, '\x24000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 9, '\x248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a330'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 10, '\x24000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 11, '\x248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a330'),
	('phone', '01a2d696-cd83-7103-b3f7-41c51bbba701', 'undo', 12, '\x24000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33024000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223');
INSERT INTO public.games VALUES
	('01a2d696-cbb5-7258-9f55-66135e2351c0', 'p2', 'c9933515200574641dbc304511d8c7e3', 'won', 51, 1798896536501, 1798896536514, 1798896536514, '\x08032a51090805060403020107020603070109080504070104080205030906040206010308050709030701050904060802080509020607010403060902040501070308050307090802040601010408030706090205326601010102010301040106010701080109010b010e010f011001110112011601180119011c011d011f0120012301250126012701280129012a012b012d013001310133013401370138013a013e013f0140014101420145014701480149014a014c014d014e014f403360018001e0a712900101', '\x', 1798896536514, NULL, 1, 'daily', 327000),
	('01a2d696-cbcb-71a8-b367-2fb7bfa3c5d7', 'p3', 'c9933515200574641dbc304511d8c7e3', 'won', 51, 1798896536523, 1798896536548, 1798896536548, '\x08032a51090805060403020107020603070109080504070104080205030906040206010308050709030701050904060802080509020607010403060902040501070308050307090802040601010408030706090205326601010102010301040106010701080109010b010e010f011001110112011601180119011c011d011f0120012301250126012701280129012a012b012d013001310133013401370138013a013e013f0140014101420145014701480149014a014c014d014e014f40336001800180b518900101', '\x', 1798896536548, NULL, 1, 'daily', 327000),
	('01a2d696-cb92-7138-b704-443bebbb3b8e', 'p1', 'c9933515200574641dbc304511d8c7e3', 'won', 51, 1798896536466, 1798896536487, 1798896536487, '\x08032a51090805060403020107020603070109080504070104080205030906040206010308050709030701050904060802080509020607010403060902040501070308050307090802040601010408030706090205326601010102010301040106010701080109010b010e010f011001110112011601180119011c011d011f0120012301250126012701280129012a012b012d013001310133013401370138013a013e013f0140014101420145014701480149014a014c014d014e014f403360018001c09a0c900101', '\x', 1798896536487, NULL, 1, 'daily', 327000),
	('01a2d696-cc18-77a8-8ba7-572e1fbc54b9', 'p1', '80972813e22586b2db0920c48563c13f', 'won', 52, 1798896536600, 1798896536686, 1798896536686, '\x08032a51050206040803090107010407020609050308080903070501040602020701030908060405090804050706010203060305010402080709040108090307020506030509060204070801070602080105030904326601000101010201040106010a010b010d010e010f0110011101130116011701180119011a011d011e0120012201230126012701280129012a012d012e0130013201330136013701380139013a013d013f014001410142014301450146014a014c014e014f015040335a0ba813349832983258902b006001800190a10f900101', '\x', 1798896536686, NULL, 1, 'ordinary', 336000),
	('01a2d696-cc81-7683-a67a-280c3cfc1445', 'p1', '216a36784846af7ed121458ae8f88075', 'won', 55, 1798896536705, 1798896536769, 1798896536769, '\x08032a51060201030408090507070809050106040203030504020709060801020308070904010605040607010502080309010905060803070402090402080301050706050106040207030908080703090605020104326e0100010201030104010501070109010a010b010c010d010f0111011201130114011501170119011a011b011c011e011f0122012301260128012a012d012e0131013201340135013601370139013b013c013d013e013f0141014301440145014601470149014b014c014d014e0150403760018001a09c01900101', '\x', 1798896536769, NULL, 1, 'ordinary', 814000),
	('01a2d696-ccf1-774c-b562-6d2db96dd7d2', 'p1', 'ea4084ba8cb6dd65ead62306357027bd', 'active', 0, 1798896536817, 1798896536817, NULL, '\x08032a1001000300000400020001000304000200800100c801e0d403', '\x', 0, '\x0a0c3478342f626567696e6e65721210312e332e2e342e322e312e33342e322e221031323334333431323231343334333231280330023810', 1, 'own', 16000),
	('01a2d696-cd83-7103-b3f7-41c51bbba701', 'phone', '9e6bf0c9c559585c366b58b1ad0f06bc', 'active', 42, 1798896536963, 1798896537015, NULL, '\x08012a24020000000000000000000000000000000000000000000000000000000000000000000000326b248030813082f00783e00784e00785f00786f00787f00788f00789f0078ae0078bf0078cf0078d80078ef0028ff00290f00791f00792800793800794f00295f00296f00797f00798f00799f0079af0079bf0079cf0079df0079ef0079ff007a0f007a1f007a230a33001004029480150016001680d8001b0ea01900101', '\x1f01', 1798896536984, NULL, 1, 'ordinary', 749000),
	('01a2d696-d5dd-760e-83fb-e37e49d8e84c', 'late', '37845020a8fa9009407efdade1ccfae0', 'won', 26, 1798896539101, 1798896539179, 1798896539179, '\x08032a24010405020306020603040105040306050201050102030604060204010503030501060402323401000101010201030104010501060108010b010c010d010e011101120115011601170118011b011d011e011f0120012101220123401a60018001a08d06900101', '\x', 1798896539179, NULL, 1, 'daily', 138000);
INSERT INTO public.ninefold_format VALUES
	(3);
INSERT INTO public.paces VALUES
	('p1', 'classic', -465238, 3333334, 2, 'hard', -1834544),
	('p2', 'classic', 18980, 2727273, 1, 'easy', 70254),
	('p3', 'classic', 96176, 2769231, 1, 'easy', 345474);
INSERT INTO public.pending_results VALUES
	('late', 1798896539179000, '01a2d696-d5dd-760e-83fb-e37e49d8e84c', 1798896539179, 0);
INSERT INTO public.pending_starts VALUES
	('late', 1798896539101000, '01a2d696-d5dd-760e-83fb-e37e49d8e84c', '37845020a8fa9009407efdade1ccfae0', 0);
INSERT INTO public.players VALUES
	('late', 2811860146868692119, 0),
	('p1', 1464748895610181143, 0),
	('p2', 2621535548139738997, 0),
	('p3', 2184723180557868403, 0),
	('phone', 4139060823620172281, 0);
INSERT INTO public.pool VALUES
	(22, 2, 2, 0, 0, 'classic,killer-6x6', 3155760000000, 3155760000000, 3155760000000, NULL, 1, 8622758513928381047);
INSERT INTO public.progress VALUES
	('late', '37845020a8fa9009407efdade1ccfae0', 1, '01a2d696-d5dd-760e-83fb-e37e49d8e84c', 1, 1, 1, '01a2d696-d5dd-760e-83fb-e37e49d8e84c'),
	('p1', '216a36784846af7ed121458ae8f88075', 1, '01a2d696-cc81-7683-a67a-280c3cfc1445', 0, 1, 1, NULL),
	('p1', '80972813e22586b2db0920c48563c13f', 1, '01a2d696-cc18-77a8-8ba7-572e1fbc54b9', 0, 1, 1, NULL),
	('p1', 'c9933515200574641dbc304511d8c7e3', 1, '01a2d696-cb92-7138-b704-443bebbb3b8e', 1, 1, 1, '01a2d696-cb92-7138-b704-443bebbb3b8e'),
	('p1', 'ea4084ba8cb6dd65ead62306357027bd', 1, '01a2d696-ccf1-774c-b562-6d2db96dd7d2', 0, 0, 0, NULL),
	('p2', 'c9933515200574641dbc304511d8c7e3', 1, '01a2d696-cbb5-7258-9f55-66135e2351c0', 1, 1, 1, '01a2d696-cbb5-7258-9f55-66135e2351c0'),
	('p3', 'c9933515200574641dbc304511d8c7e3', 1, '01a2d696-cbcb-71a8-b367-2fb7bfa3c5d7', 1, 1, 1, '01a2d696-cbcb-71a8-b367-2fb7bfa3c5d7'),
	('phone', '9e6bf0c9c559585c366b58b1ad0f06bc', 1, '01a2d696-cd83-7103-b3f7-41c51bbba701', 0, 0, 0, NULL);
INSERT INTO public.puzzle_stats VALUES
	('80972813e22586b2db0920c48563c13f', 1, 1, '\x', 0, 0, 1798896536927000),
	('c9933515200574641dbc304511d8c7e3', 3, 3, '\x0a12c09a0c010000a08d06010000a08d06010000', -125439, 2000000, 1798896536635000),
	('216a36784846af7ed121458ae8f88075', 1, 1, '\x0a06a09c01010000', -1711633, 727273, 1798896536927000),
	('9e6bf0c9c559585c366b58b1ad0f06bc', 1, 0, '\x', 0, 0, 0);
INSERT INTO public.puzzles VALUES
	('3be9f602bead0025ffe71c2a36776e88', '664e5f2c762094c688e795625bc40508', '.6.14...8382756..15.4..876.1..4......5.8.3.1......7..5.316..5.99..2816738...39.2.', 'beginner', 3, 189, 12, 2, 0, NULL, 0, 2, NULL, NULL, 0, 0),
	('aee7fa8e70e466096fe995ade453de4b', 'a21d84d03122db0070defd68afa8740d', '..75..4.3152.4.9...84..9..2..36.4.79549...83672.9.85..2..7..39...5.2.1874.1..36..', 'beginner', 3, 113, 12, 2, 1, NULL, 0, 2, NULL, NULL, 0, 0),
	('37e0fb45bfb1067f6d028e2c86697420', '77ef4ecd9d04d7c30ee9af1f3ca74afc', '51.73..2...74...5..8.......6...1...3.92...71.3...9...4.......4..2...61...5..82.67', 'easy', 7, 356, 15, 2, 0, NULL, 0, 3, NULL, NULL, 0, 0),
	('5ebdd4bc5ee82b08471c12a90827f682', '1b85962df6c7dd7a0bc7f94ec8a49e36', '9.38...6..6...52...1...6.7.1....48.6...9.3...3.27....9.3.6...4...43...8..5...93.7', 'easy', 7, 451, 15, 2, 1, NULL, 0, 3, NULL, NULL, 0, 0),
	('a0fd27664a5feeaebbc5b9354c36fc21', '0fd17dd5001f64b52a0db851deaf211e', '.....5.96.78.6..43......7...5..2...48..3.9..73...8..5...4......92..3.41.16.5.....', 'medium', 31, 653, 20, 2, 0, NULL, 0, 4, NULL, NULL, 0, 0),
	('8284911ff4f589e898738a8771364d36', '8e2730dd2c0a8b73b090cbd9025f39bd', '.45.6.....7....53.8.27.3...58...7.2.....8.....3.6...98...3.18.6.18....7.....7.21.', 'medium', 23, 599, 17, 2, 1, NULL, 0, 4, NULL, NULL, 0, 0),
	('216a36784846af7ed121458ae8f88075', 'fc304f25a04f4ff9c29ea29d750fd4da', '.2....9.7.....6.2.....7.6....8..41..46.1.2.39..56..7....2.3.....1.4.....8.3....1.', 'hard', 123, 921, 20, 2, 0, NULL, 0, 5, NULL, NULL, 0, 0),
	('096632ba00e94edded2affa82fbf3940', 'ab52f6afe026b42dff9d0c6c6d3bfcba', '.5....2.6..9.13...4..8......1...73..9..1.8..4..65...7......9..1...48.6..2.3....5.', 'hard', 95, 943, 26, 2, 1, NULL, 0, 5, NULL, NULL, 0, 0),
	('e81cd56ca67d2fff84094a525cc03e2d', 'd51cce8c0c1130b799027f9cb23cbab1', '.......4..2..9.7....67.4.28.72..1....1..2..8....4..91.65.1.24....9.5..7..8.......', 'expert', 16431, 786, 42, 2, 0, NULL, 0, 6, NULL, NULL, 0, 0),
	('99a6f9d2849158a4a7c1c24687592a3a', '36e829cfe15eaab2f3df5e98a7960773', '9.........74.6...1.2..5.9...9.8...57..2...8..45...7.2...3.8..4.6...2.31.........9', 'expert', 16479, 942, 66, 2, 1, NULL, 0, 6, NULL, NULL, 0, 0),
	('3fbd39398bedebd8e8dda019669db2ec', '573c5da3ef33f3feb5028d0ee5b7ed3e', '...5..8.7..89.26.3.5...7.24..73....5..2...7..5....69..93.2...6.7.56.34..8.6..5...', 'master', 8188559487, 1230, 78, 2, 0, NULL, 0, 7, NULL, NULL, 0, 0),
	('4c15d564dd3d6691dfe2f002ecedae75', '756b3ed489fe20c5883f2598987f6ee6', '.97...41..34.69.....6.7..3..6...8...7...3...4...6...2..2..8.9.....51.34..18...57.', 'master', 3222552607, 1186, 71, 2, 1, NULL, 0, 7, NULL, NULL, 0, 0),
	('f60860e9038d4a4fd522171836fc47f1', '0334c6f3b6b2c7c83c0c0e51cc4d662f', '..9.6....3....7.4...75...8..8...4.....1...6.....2...7..5...81...1.6....5....3.8..', 'extreme', 46305169535, 1935, 84, 2, 0, NULL, 0, 8, NULL, NULL, 0, 0),
	('88cd61fc8d569d499082cb221df28d1c', 'c7a714ef37a625dd071f5e9fb7685300', '...9...2.4.3..69...8..3...6..8..4.9.3...6...5.5.8..6..9...7..1...71..4.9.3...9...', 'extreme', 66974671103, 1918, 89, 2, 1, NULL, 0, 8, NULL, NULL, 0, 0),
	('c08f7ea7add0af7648aba68af6e40557', '755914e128826d52cf30d48c507d54f6', '2..1..89..6.392.5793..87...68.4..73.5.26734.9.43..8.61...71..2412.836.7..75..9..8', 'beginner', 3, 107, 12, 2, NULL, '2027-01-03', 0, 9, NULL, NULL, 0, 0),
	('c183a741c86494bfb8be63df8b3f6be1', '73b66ece5fa633b54f5084c7258e80fe', '..3...4.7.4.9...6..9..6...51.7....52...2.5...25....1.63...4..2..1...9.3.5.9...6..', 'easy', 7, 455, 15, 2, NULL, '2027-01-03', 0, 9, NULL, NULL, 0, 0),
	('8071d0e53d338f99552543f236b4a1d1', '0a3ae40c4eec8e9ba78a33738030e562', '.......5......9.84....639.23..47...6.1.8.2.4.7...31..59.134....54.2......3.......', 'medium', 23, 508, 20, 2, NULL, '2027-01-03', 0, 9, NULL, NULL, 0, 0),
	('157bdcfe33b841a7c99075c3bf3c220d', '6b087c6d54bf87034185fc5337eaa874', '.....8...8.7.....1.41769..8...436.8.4.......7.6.971...3..21794.6.....8.2...6.....', 'hard', 95, 861, 20, 2, NULL, '2027-01-03', 0, 9, NULL, NULL, 0, 0),
	('362c90cc7fa4cb8f3947c1ef587903c8', '12da18a06771a9e98d0ff4885c6ea2cb', '7..85........127..51...3.8..3......5..7.9.8..2......7..9.2...68..813........48..2', 'expert', 16591, 818, 42, 2, NULL, '2027-01-03', 0, 9, NULL, NULL, 0, 0),
	('f3d446d0c3af781cf822f14479a28048', '2fb6a5fe7f2a22f42ce9a4389312cde8', '6.2.4.....1...3..44.81..........6.75.6.4.5.1.95.7..........92.88..6...3.....2.4.7', 'master', 1082163455, 1373, 72, 2, NULL, '2027-01-03', 0, 9, NULL, NULL, 0, 0),
	('f836c6a906236d9b0d8c75f66af255d7', '264a0bb020604879675ba93ca9e3251c', '.64...5....89....17....6.2...2.3..5.6..2.7..8.7..9.2...1.8....55....91....6...47.', 'extreme', 271790911999, 1997, 89, 2, NULL, '2027-01-03', 0, 9, NULL, NULL, 0, 0),
	('caf76d68f04fc96295fc43103067a86c', '1673b4ca33299a2ed8b6237ff6dc650a', '8...762.4.9625..7.3.78416.5...6..128..2...3..618..2...5.91274.3.6..8571.1.436...2', 'beginner', 3, 102, 12, 2, NULL, '2027-01-02', 0, 9, NULL, NULL, 0, 0),
	('c9933515200574641dbc304511d8c7e3', 'd368e65d5cc02bcfd9b81122e8209c42', '9....3....6.71.....148.5..64..1..57.3.......2.59..7..36..4.173.....82.6....3....5', 'easy', 7, 327, 15, 2, NULL, '2027-01-02', 0, 9, NULL, NULL, 0, 0),
	('3e558542544f986ae66dad83e6670a5f', '51db824648fd3e0b8f6b75406b6edcc2', '.9....21.32...15.....723......2...35.7..8..9.54...9......957.....71...24.36....5.', 'medium', 31, 540, 26, 2, NULL, '2027-01-02', 0, 9, NULL, NULL, 0, 0),
	('1dc3b7efc5d352758a9956d48d506612', '4c5c1b26e0f91a3fe0abc0073758077a', '.7.4.53...4..8.6.1.....7....6....8..1...9...2..2....5....7.....3.7.4..1...41.8.9.', 'hard', 95, 1011, 20, 2, NULL, '2027-01-02', 0, 9, NULL, NULL, 0, 0),
	('c3575f9e3a343e2723ffc30deab069c3', '38e06d47f4f83acb43c63f58303a4013', '.3986.....21.53..8....2....6.....8..1.5...7.3..8.....5....3....4..18.23.....4751.', 'expert', 266367, 1069, 42, 2, NULL, '2027-01-02', 0, 9, NULL, NULL, 0, 0),
	('83c58785223fc7979d668821975744bc', '25431032c8a0fc6462fd60eda8f4293a', '6.95......7.......2519.7......6.3.891.......696.2.8......4.6173.......9......54.2', 'master', 2282618943, 1545, 72, 2, NULL, '2027-01-02', 0, 9, NULL, NULL, 0, 0),
	('9a4c70272e89e173be8dbb7a7e95a194', 'bda0bb044734943810bd230b54070537', '3.2...6....5.8..2..4.5.2..7.....1..91...2...62..9.....6..8.9.7..9..7.1....3...8.5', 'extreme', 42011230463, 1767, 85, 2, NULL, '2027-01-02', 0, 9, NULL, NULL, 0, 0),
	('fe7f97087ef0541bdedbb76552f2abf5', '5325cbb296cfb13fb2b77d21fda3a648', '.3.5.2..234..4........5..241..1.3.2.', 'killer-6x6/beginner', 274877906947, 54, NULL, 2, 0, NULL, 0, 10, '7:0,1 11:2,3 5:4,10 12:5,11,17,23 11:6,7,8,9 12:12,18,24,30 10:13,19 6:14,20 6:15,21 11:16,22 7:25,31 13:26,27,28,29 9:32,33 6:34,35', '436512512346345261261453624135153624', 0, 0),
	('71b20b3a83519eebf2ffc56c03a70d47', '1109526783f5c838d988a564950c0e42', '...5..54.6..6.2..11..2.5..1.56..5...', 'killer-6x6/beginner', 274877906947, 46, NULL, 2, 1, NULL, 0, 10, '14:0,1,6,12 11:2,3 9:4,5,11 14:7,8,13,14 10:9,10,15 5:16,17 4:18,19 7:20,25,26 17:21,22,27,28 16:23,29,34,35 13:24,30,31 6:32,33', '216534543612652341134265321456465123', 0, 0),
	('de0c473e1e46e794de9d1489b2bbc290', '8854033a5e01fabf842510d7eb942b16', '.6.......4...45.2..2.34...4.......1.', 'killer-6x6/easy', 274877906951, 148, NULL, 2, 0, NULL, 0, 11, '10:0,1 7:2,3,9 8:4,5 8:6,7 7:8,14 9:10,15,16 7:11,17 7:12,13 7:18,24 9:19,20,25 8:21,27 9:22,23 13:26,32,33 5:28,29 7:30,31 5:34,35', '461253532461345126126345614532253614', 0, 0),
	('13131b3b22a0861147294c9e7ecbe834', '13131b3b22a0861147294c9e7ecbe834', '...3...31..4..3......4..3..54...2...', 'killer-6x6/easy', 274877906951, 145, NULL, 2, 1, NULL, 0, 11, '16:0,6,7,12 6:1,2 12:3,8,9,10 6:4,5 15:11,16,17 12:13,14,20 7:15,21,22 10:18,19,24 10:23,28,29,35 14:25,26,27,32 9:30,31 9:33,34', '624315531264243156165423316542452631', 0, 0),
	('5bdf8c275ab5ab7a981abccf07895b1e', '2d7ee50bb2b8d1c11ef8bc27b7756519', '..............6......2..............', 'killer-6x6/medium', 1924145348615, 500, NULL, 2, 0, NULL, 0, 12, '8:0,6,12 10:1,2,3 11:4,5,11 12:7,13,14 14:8,9,10,15 8:16,17 8:18,19 12:20,25,26,27 12:21,22,28 10:23,29,35 13:24,30,31 8:32,33,34', '261354543612126435354261612543435126', 0, 0),
	('b24083ef98427d09d9325719fec92277', '142c932de6d12c09aacdb081110c2e72', '.......1....................3.......', 'killer-6x6/medium', 824633720847, 308, NULL, 2, 1, NULL, 0, 12, '12:0,6,12 7:1,7 8:2,3,9 7:4,5 10:8,13,14 11:10,11,17 8:15,16 8:18,24,25 8:19,20 15:21,22,27 9:23,29,35 9:26,32,33 4:28,34 10:30,31', '364125512346435261126453251634643512', 0, 0),
	('bc8d63fbf039e0a3d64a15dd57879168', '9d79a290aa9b8458cc94125b9d9ca3e0', '....................................', 'killer-6x6/hard', 3023656976415, 751, NULL, 2, 0, NULL, 0, 13, '5:0,1 10:2,3,4 10:5,11 13:6,7,8 11:9,15,21 4:10,16 10:12,13,18 12:14,20,26 10:17,22,23 9:19,25 7:24,30 9:27,28,29 8:31,32,33 8:34,35', '413526625314164235352641246153531462', 0, 0),
	('9e6bf0c9c559585c366b58b1ad0f06bc', '7cbdbc8f3c89ee4afc3810f5ddb43d14', '....................................', 'killer-6x6/hard', 4123168604191, 749, NULL, 2, 1, NULL, 0, 13, '3:0,1 11:2,8,9 13:3,4,10 7:5,11 10:6,7,12 15:13,18,19 11:14,15,20,21 11:16,17,22 12:23,28,29 7:24,30 12:25,31,32 11:26,27,33 3:34,35', '126435534162243516651243312654465321', 0, 0),
	('d223d601bc02d57de91433c8339b0071', '82f2a02677281286d1a5b59f7134e18b', '5...1.2.46....5..33..5....13.6.5...4', 'killer-6x6/beginner', 274877906945, 44, NULL, 2, NULL, '2027-01-03', 0, 14, '8:0,1 13:2,6,7,8 5:3,4 10:5,11,17 13:9,15,21 9:10,16 5:12,13 8:14,20,26 13:18,24,30 8:19,25 5:22,23 15:27,28,29,33 8:31,32 6:34,35', '536412214635145263362541421356653124', 0, 0),
	('b821bb4ab8735fc6eab9ccf1d97e305d', '70c6feb46a79cec95b3626383b2b8649', '6.....1.5.....26....64.....5.3.....4', 'killer-6x6/easy', 274877906951, 123, NULL, 2, NULL, '2027-01-03', 0, 14, '7:0,6 7:1,2 14:3,4,5,11 10:7,8,13 13:9,15,21 9:10,16 9:12,18 12:14,20,26 3:17,23 7:19,25 9:22,27,28 11:24,30,31,32 7:29,35 8:33,34', '643125125346432651516432264513351264', 0, 0),
	('28044588d9fa57a633f8f61eb5b3f904', '1af6ed714db4258a3bb5894a3b4d4f51', '2..........4............6..........1', 'killer-6x6/medium', 824633720843, 263, NULL, 2, NULL, '2027-01-03', 0, 14, '15:0,1,2,7 3:3,9 15:4,5,11 13:6,12,13,18 7:8,14 10:10,15,16 14:17,22,23,29 12:19,20,25 7:21,27 11:24,30,31 5:26,32 14:28,33,34,35', '243156165234432615516342651423324561', 0, 0),
	('84b469bf5c24f8665d6926a588d78f49', '2e23bece66a9db51b66010f8ad132039', '....................................', 'killer-6x6/hard', 3023656976399, 633, NULL, 2, NULL, '2027-01-03', 0, 14, '13:0,1,7 12:2,3,4 7:5,11 12:6,12,18 6:8,13,14 10:9,15 3:10,16 12:17,23,29 3:19,25 9:20,26 11:21,22,27 7:24,30 11:28,34,35 10:31,32,33', '264351351426432615516243123564645132', 0, 0),
	('49e7cc8c54de3e74a8e564f5fd89dc70', '1a23ee83dc00daf06925eca65a2e886f', '.5....6.2.313....22....343.1.5....4.', 'killer-6x6/beginner', 274877906947, 44, NULL, 2, NULL, '2027-01-02', 0, 14, '7:0,6 18:1,7,12,13 11:2,3,4 5:5,11 11:8,14,20 8:9,10 11:15,21,27 3:16,17 3:18,19 14:22,23,28,34 9:24,30 9:25,26 11:29,35 6:31,32,33', '153264642531365412214653436125521346', 0, 0),
	('37845020a8fa9009407efdade1ccfae0', '37845020a8fa9009407efdade1ccfae0', '.......6.41....52..12....24.5.......', 'killer-6x6/easy', 274877906951, 138, NULL, 2, NULL, '2027-01-02', 0, 14, '3:0,6 13:1,7,8 7:2,3 8:4,9,10 12:5,11,17 13:12,13,14 7:15,16 14:18,24,30 3:19,20 13:21,22,23 11:25,26,31 10:27,28,34 5:29,35 7:32,33', '145236263415436521512364624153351642', 0, 0),
	('c9b9e8b46202a8e246467b372873e662', '2b9f797e937f190679acdc0d7f4f9549', '.3...............45...............6.', 'killer-6x6/medium', 824633720847, 259, NULL, 2, NULL, '2027-01-02', 0, 14, '8:0,6 4:1,7 17:2,3,9,15 10:4,10,16 13:5,11,17 8:8,14 3:12,13 12:18,24,30 15:19,25,31 12:20,26,32,33 5:21,27 5:22,23 8:28,34 6:29,35', '234516615243123654546132361425452361', 0, 0),
	('2780df0a6340d45f4ace7ebeb32a5730', '24774651fe0eef2024e2b9d1552632f0', '....................................', 'killer-6x6/hard', 6322191859731, 671, NULL, 2, NULL, '2027-01-02', 0, 14, '10:0,1 11:2,3,4,5 11:6,7,8,12 7:9,10 7:11,17 8:13,19 7:14,20 6:15,21 10:16,22 7:18,24 12:23,27,28,29 9:25,26 12:30,31,32,33 9:34,35', '641325352614124563563142236451415236', 0, 0),
	('b8911793c2b09f21799814941d0c145c', 'ec1971c7bf18a0ec1bcd267c88e65804', '7.2.19..4.1..7.5.6.....5271...7.6.12.7493186.16.8.4...8315.....5.7.6..4.4..19.7.3', 'beginner', 3, 136, 12, 2, NULL, '2027-01-10', 0, 15, NULL, NULL, 0, 0),
	('a2151f4fe12c98f1b18b5958974dc906', '1c6b902f6470dd747ceaa7f880f1f2e2', '438.........5.7.....54..92...4....16.536.829.61....7...27..94.....3.5.........562', 'easy', 7, 346, 15, 2, NULL, '2027-01-10', 0, 15, NULL, NULL, 0, 0),
	('3a70be741a9db57f47d1555c0dae982a', '3bd15d598c6375e9c450510b5d3a31b4', '.6........9..48..7...2....6..6..5.94.45...26.82.9..5..3....7...6..83..4........5.', 'medium', 23, 550, 17, 2, NULL, '2027-01-10', 0, 15, NULL, NULL, 0, 0),
	('fe089df75795e09e629649a593693289', '151b05745d84243e508409e54a6db174', '.9.........48...6..16..75.32....9.5..7..5..9..3.1....61.39..48..5...86.........7.', 'hard', 95, 1103, 25, 2, NULL, '2027-01-10', 0, 15, NULL, NULL, 0, 0),
	('b48b3427d2caec715819d9ef82484179', 'd6995e16c74e6aa9de889365a70520f7', '..7.4..364...6..2..61.....87...21.4.3...9...1.1.75...35.....31..4..3...293..1.7..', 'expert', 393223, 885, 42, 2, NULL, '2027-01-10', 0, 15, NULL, NULL, 0, 0),
	('c9ee69087b4ef57e4b8284f69265ef33', '19609408d10d24ad2e4d19aed6604df5', '8......94..2.18..6.6...38.....3..2.9....5....6.3..1.....64...7.5..63.4..48......2', 'master', 1075576959, 1343, 71, 2, NULL, '2027-01-10', 0, 15, NULL, NULL, 0, 0),
	('d0200181a70a1cdccab178b71cd5f986', 'a4747bcc9fe88df197915b4a74ff460a', '..59...7...935.6.13..4.7.58743...56.58.6.4.37.26...18423.5.9..66.4.738...5...84..', 'beginner', 3, 120, 12, 2, NULL, '2027-01-08', 0, 15, NULL, NULL, 0, 0),
	('c25ae3e45e12332b3091db6c25c8507d', 'da0a8bc51660ca899c94769e1b40bcaa', '..8..1.5.1.....8..5.4..3716..1.48....2.....9....53.1..2198..6.4..6.....7.7.3..9..', 'easy', 7, 344, 15, 2, NULL, '2027-01-08', 0, 15, NULL, NULL, 0, 0),
	('2c2336ca89377de5b8a06690a9d0112d', '95554d946be444e2379570426efd5da7', '7.6...1...3.4..7...2.3.5.4.48.1...................8.19.6.9.7.2...4..1.8...1...3.4', 'medium', 31, 641, 26, 2, NULL, '2027-01-08', 0, 15, NULL, NULL, 0, 0),
	('2d7feeded5c68acdea3cbbed49cf6c4a', 'fd53e169cf3fbb2bc2033c577d7b6269', '..435..9.....97.8...9..83.5.38....27.........54....96.7.56..8...1.58.....9..742..', 'hard', 79, 719, 20, 2, NULL, '2027-01-08', 0, 15, NULL, NULL, 0, 0),
	('50d3fb172d853d55f4e4e6ff9573f934', '43af50d23a78275f928aae3902cb96e0', '..8...1....124......597...6.5.8..2...9.4.2.5...6..5.1.6...847......265....2...3..', 'expert', 704543, 981, 71, 2, NULL, '2027-01-08', 0, 15, NULL, NULL, 0, 0),
	('64b7f71e150f460714f5d9ddaba38535', '950c4a2233c6066cc1c387658edcbf57', '.7...8..6..1.7...2...91...3.8...12...46...93...24...8.8...63...6...9.7..9..2...6.', 'master', 1610973271, 1262, 69, 2, NULL, '2027-01-08', 0, 15, NULL, NULL, 0, 0),
	('18faf5637dba7570f41a8e97062b7023', 'd0b5b5e17c04a24cdfa16cd62d4875de', '6.51..739...762..1.7.5.3..6416.7...335.....477...3.1685..6.1.7.8..357...267..83.5', 'beginner', 3, 161, 12, 2, NULL, '2027-01-06', 0, 16, NULL, NULL, 0, 0),
	('f691f12f88113ab16f1180ab761ea7de', 'dd7aff680bb5fac041a704a1060d3f23', '....43.9.....81452.74..5....2..7.54.8.......7.45.3..2....3..27.91782.....3.59....', 'easy', 7, 343, 15, 2, NULL, '2027-01-06', 0, 16, NULL, NULL, 0, 0),
	('6910c8b73a2e564ede1eb06320afcc30', '2619efcdb58571d9eb3c83f7dd92c33d', '1.958..2...2...87..8.......6..3.1.8...1.5.4...4.6.8..2.......5..16...2...3..296.8', 'medium', 63, 750, 28, 2, NULL, '2027-01-06', 0, 16, NULL, NULL, 0, 0),
	('c4f99580838b5310a9732530f5b4496d', '165d74794cb4a5e8f41ba3fe6ca45413', '....284...19.3.......5..6.2.2.8....43...5...99....6.8.6.5..7.......6.52...241....', 'hard', 127, 852, 20, 2, NULL, '2027-01-06', 0, 16, NULL, NULL, 0, 0),
	('68e553e10cc951939abb44688fe0416d', '4c746fbfd236a2702ca70d547e5d6172', '9..6.78..4........216....3....4...9.1..9.6..5.8...5....6....573........1..75.1..9', 'expert', 16447, 1064, 66, 2, NULL, '2027-01-06', 0, 16, NULL, NULL, 0, 0),
	('ceb41c8840e85957b57ad9733c27b702', 'df65a8411c77e63e5c475e1dd40ccca2', '7.61..342..8..3..1...7..6.8.64......1.......7......81.6.7..9...3..6..1..481..57.6', 'master', 135889023, 1201, 68, 2, NULL, '2027-01-06', 0, 16, NULL, NULL, 0, 0),
	('1fec6b3e286a0197a993d51be0f1051b', '7a187173f84b1659c6aa78f36bf4acef', '...4...3.3....98..87..6...993....2..4...5...6..6....536...3..84..32....7.9...6...', 'extreme', 75296588223, 1634, 83, 2, NULL, '2027-01-06', 0, 16, NULL, NULL, 0, 0),
	('c3c8e9e0fa0a11bd80824bc48441e6b1', '9ef38a573140257540f6a36ce9188ba4', '8....2.7.32.174..9.76.9.......91573...14832...43726.......6.14.2..549.63.6.2....7', 'beginner', 3, 167, 12, 2, NULL, '2027-01-05', 0, 16, NULL, NULL, 0, 0),
	('8c947e2d3ee6ca7c0171d9352c40252e', '54d8923203799392f89458082c5a51a9', '....498.......6.9.469.....7..8.31.42.2..9..6.19.42.3..9.....254.5.9.......328....', 'easy', 7, 271, 15, 2, NULL, '2027-01-05', 0, 16, NULL, NULL, 0, 0),
	('ede1ab9ac4418e2813ff0a36a76a7093', '3996c1192e3f54e345fe321fdfa8c1d0', '7.4.52.3......8..7...19.5..2.8..49.............19..8.5..6.89...1..5......8.27.4.9', 'medium', 63, 581, 20, 2, NULL, '2027-01-05', 0, 16, NULL, NULL, 0, 0),
	('753bdcb94bef09535176bdb71c9936c3', '5513184db51cc3456f27759f061caf89', '.....5...6..3...8.237..4.....8...4.959.....737.6...5.....4..726.6...7..5...9.....', 'hard', 127, 1022, 23, 2, NULL, '2027-01-05', 0, 16, NULL, NULL, 0, 0),
	('fc4b70818e0b16b05e0ffa755d60557b', 'd9f27c0f2e03c11cb38eb47e4056caed', '6...5..1....6.74...97...........6..89.28.47.54..3...........97...59.1....4..8...6', 'expert', 16479, 896, 42, 2, NULL, '2027-01-05', 0, 16, NULL, NULL, 0, 0),
	('8dbf89c7e04156ea0d01f4b4cffcc1c6', '9ae9138180b8519b7dfb38b74e7235cc', '4.6...35...7.....4.3..1.9....1.25..97.......32..63.8....4.9..8.8.....4...53...2.1', 'master', 1074806911, 1199, 71, 2, NULL, '2027-01-05', 0, 16, NULL, NULL, 0, 0),
	('892f4ee89977e796c5ae423045a6d7ce', 'a0837471eeac6e8a74992e9e3830a51c', '...2....89....5.6..34.6......6.43.8.1..7.6..5.4.59.6......5.92..2.3....44....7...', 'extreme', 187910062335, 1594, 89, 2, NULL, '2027-01-05', 0, 16, NULL, NULL, 0, 0),
	('93e35592f226ae7c0421b9b0c547e1a3', '3e2e9b35ad3bab96b0179b62a5a44d03', '.9763...25..4.2...2.389..74..6.247....47.93....518.4..71..586.9...2.7..83...4621.', 'beginner', 3, 152, 12, 2, NULL, '2027-01-04', 0, 16, NULL, NULL, 0, 0),
	('e3730f6dba317ff0deb1780995b86177', '9b49de2d185d164b2ffe8434c57b4e11', '....52.....9..6....4....57.376.284..8..4.5..7..467.182.81....2....8..9.....26....', 'easy', 7, 371, 15, 2, NULL, '2027-01-04', 0, 16, NULL, NULL, 0, 0),
	('fbde40bc82ffd4c83e6db78568f7e32e', '3bc7463604b19baa382e5911a612b484', '2....8..363.45.....8...36...57....8.3.......4.2....73...37...9.....39.488..5....2', 'medium', 31, 644, 17, 2, NULL, '2027-01-04', 0, 16, NULL, NULL, 0, 0),
	('d77e794090a8287c3cd67f918b24cfb1', '0a03f43548084bfdbf6bf405ee19dbd5', '.24..961......4..37..2.58......867...1.....6...594......27.8..68..4......576..43.', 'hard', 79, 894, 20, 2, NULL, '2027-01-04', 0, 16, NULL, NULL, 0, 0),
	('4affa592e9f2e42bc388f257baa4540b', '97ad31fa9f1d978be0b7630af0ba1387', '4.6...7..5.87.63.......98..7.46......5..2..6......74.1..52.......74.51.3..3...2.4', 'expert', 606239, 871, 66, 2, NULL, '2027-01-04', 0, 16, NULL, NULL, 0, 0),
	('afa186e5313129937aa831791a256d4b', 'fe59e2e81b32657f3a7a046c0ba97afd', '7..........2..3.18.4..2....9..3.4.7...6.8.9...3.7.6..5....7..6.81.5..2..........1', 'master', 134479967, 1173, 67, 2, NULL, '2027-01-04', 0, 16, NULL, NULL, 0, 0),
	('77533db263d4cb3e4d3a8d18e49bce84', '24814fcea81ba7ec46775510e7190185', '3...8.5...8.2...9...2..7..8.....8..7..6.2.1..4..3.....5..7..4...2...3.6...8.5...3', 'extreme', 42011615359, 1716, 84, 2, NULL, '2027-01-04', 0, 16, NULL, NULL, 0, 0),
	('b7818665ea5b4d33ec9bc2581d1377ec', '40b43972361b83904c2d2b6010699a32', '.7.2...1...2.81...1....6.9.6....295..2..1..8..516....2.3.1....9...76.8...6...3.7.', 'extreme', 246960767167, 1434, 89, 2, NULL, '2027-01-10', 0, 17, NULL, NULL, 0, 0),
	('a449b7d2c11ab556fc11b34e1d6c831a', '95d198f4c7e4bc8cdb2c127542e69483', '..9.4..5..162..7..7....1..2..43.78.1.........3.14.62..9..8....7..7..352..5..7.3..', 'extreme', 41893287295, 1550, 83, 2, NULL, '2027-01-08', 0, 17, NULL, NULL, 0, 0),
	('e19410ad058ff504167dbfcb06bf0307', '9a24ae18f71985a4f0e346c895ce1019', '3.54....9.9738..6.68..2.3...6..5.18.758.1.932.31.9..7...6.3..15.2..7164.1....62.8', 'beginner', 3, 108, 12, 2, NULL, '2027-01-09', 0, 18, NULL, NULL, 0, 0),
	('8f9bdc8735d8efa3b683c726e3ed80e3', 'ba954b0f186e0f2643fc7c86498fe959', '5...1.2.87....839.3..2.6.........5.412.8.5.394.9.........3.9..2.751....39.3.8...7', 'easy', 7, 299, 15, 2, NULL, '2027-01-09', 0, 18, NULL, NULL, 0, 0),
	('3b7569a8fa7147bece5dad63e287ed2a', 'd0a9c5f8620398fcdc5295c65cf1cee2', '.8.1.5.96....63...4..9...3.64.2...832.......985...7.12.3...2..8...31....72.6.9.4.', 'medium', 31, 480, 26, 2, NULL, '2027-01-09', 0, 18, NULL, NULL, 0, 0),
	('03ba4f46d102546e818d48eeee25a967', '1d392ce8554b090460bc6b3f521a7f12', '2......8...31....7.1..486..6.89..7.5.........9.1..53.2..285..7.3....79...6......8', 'hard', 95, 952, 26, 2, NULL, '2027-01-09', 0, 18, NULL, NULL, 0, 0),
	('ff0fa5b167d755ac0af8866f5c70152d', 'afd817755f5bd10c3f938e1bf2578ece', '.....4.9...5.3.6.76.......8.1...5.8...86.72...2.1...6.4.......18.1.7.3...6.4.....', 'expert', 278559, 909, 66, 2, NULL, '2027-01-09', 0, 18, NULL, NULL, 0, 0),
	('0a1e896ac1f6fd25e62730edd4ab5097', 'dfed5655036c1dc724d7234b3ed4c79c', '..7..9....4.5.8...39......2.6...5..8.3..2..7.2..4...5.7......26...8.2.9....1..4..', 'master', 2283356415, 1522, 71, 2, NULL, '2027-01-09', 0, 18, NULL, NULL, 0, 0),
	('1c66bafbd02e740421cc74ccb2479b3f', '15eaf9928d57b3bff37108ce7cbd4e42', '5..2..7....2.8.9...9...3..43.....2..2...5...8..8.....11..9...4...9.2.3....7..6..2', 'extreme', 49393750111, 1642, 83, 2, NULL, '2027-01-09', 0, 18, NULL, NULL, 0, 0),
	('2cc5fcf93603cea6c5a5cfbf5153432d', '187a73a23b01b8a080f620f9d199bbb4', '.....42..9.182..5335.19.7..63.78...529.....375...32.86..3.61.7976..438.2..95.....', 'beginner', 3, 132, 12, 2, NULL, '2027-01-07', 0, 18, NULL, NULL, 0, 0),
	('98a0a84d87fdd80a0487490634caecf0', '2f2ee454c1d05af8e8fad9e7752283e1', '984....57....9.23....5.....2..143.78...7.6...37.952..1.....5....45.6....12....745', 'easy', 7, 321, 15, 2, NULL, '2027-01-07', 0, 18, NULL, NULL, 0, 0),
	('a305857daa825902653fef828fbc122c', 'cf677b4bdbf6c3024955d69b979c4f28', '5...16....3.....1....3...5.3...5.8.27..9.8..66.8.2...9.8...5....4.....9....46...3', 'medium', 23, 693, 20, 2, NULL, '2027-01-07', 0, 18, NULL, NULL, 0, 0),
	('78c6d3fb6053a7ad95786a991c77a427', '23533b31faea34ca528480536042debb', '.2...5..6..34.....657.8...3....27.....65.47.....13....2...5.681.....82..7..6...5.', 'hard', 247, 857, 20, 2, NULL, '2027-01-07', 0, 18, NULL, NULL, 0, 0),
	('df766eb3a6b6573566e2c7f8e0887bb8', '49e6a5fdf37531f017bf3bbd5359180b', '..13...2...2.45..647.........579..1...........3..127.........612..63.8...8...73..', 'expert', 1605759, 1159, 71, 2, NULL, '2027-01-07', 0, 18, NULL, NULL, 0, 0),
	('58271bafd4622628cfc7da20b17f70b1', '83b6e6af9cc87f3504380969831fa69c', '..748....624..1..8....7.6...68...3.22.5...9.47.3...51...6.2....8..7..163....638..', 'master', 1075740791, 1189, 72, 2, NULL, '2027-01-07', 0, 18, NULL, NULL, 0, 0),
	('083a9a3f1487ffa325894a4d2b8f360d', '4e065477fc48cd9fadef77ecfb42e094', '.3..9..5.8....29....6.....4.2.7...9...86531...1...8.3.1.....5....71....9.6..4..8.', 'extreme', 49392140415, 1724, 89, 2, NULL, '2027-01-07', 0, 18, NULL, NULL, 0, 0),
	('302b6567f80c0d8a807ba55af2e05a2d', '21c323c350d12088513d2d6e40461af7', '24.3..36....6....31....4....46..6.32', 'killer-6x6/beginner', 274877906947, 44, NULL, 2, NULL, '2027-01-10', 0, 19, '5:0,6 11:1,7,8 12:2,3,9 7:4,5 3:10,16 8:11,17 11:12,13 15:14,15,20,21 6:18,24 5:19,25 9:22,23 13:26,32,33 8:27,28,34 8:29,35 5:30,31', '245361361425654213123654532146416532', 0, 0),
	('febe04463248464155547cad0305e4b9', '48b3e01b7d08351fbd51fd69ba05c86a', '...3......26.15......15.35......1...', 'killer-6x6/easy', 274877906951, 188, NULL, 2, NULL, '2027-01-10', 0, 19, '9:0,6,7 11:1,2,3 11:4,5,11 11:8,9,10 11:12,13,18 10:14,19,20 9:15,16,21 12:17,22,23 9:24,30,31 15:25,26,27 8:28,29,35 10:32,33,34', '562341134526415263623154356412241635', 0, 0),
	('a0ea2d3baa2d7f0d9d1041f9105ada68', '07db8e86f69c82dd63029e19be79cab0', '.........2................3.........', 'killer-6x6/medium', 824633720847, 414, NULL, 2, NULL, '2027-01-10', 0, 19, '9:0,1,6 10:2,3,9,15 9:4,10 12:5,11,17,23 9:7,13,19 11:8,14 16:12,18,24,30 9:16,22,28 15:20,26,32,33 6:21,27 8:25,31 12:29,34,35', '241356356241635412412563563124124635', 0, 0),
	('e78e80122327255b755a42b334617c27', '3d5691b69e8727947b9c962b3488e9e1', '....................................', 'killer-6x6/hard', 3023656976415, 686, NULL, 2, NULL, '2027-01-10', 0, 19, '15:0,6,12 8:1,2,3 9:4,5,11 7:7,8 7:9,10 9:13,18,19 8:14,20 9:15,21 7:16,17,22 14:23,29,35 11:24,30,31 5:25,26 7:27,28 10:32,33,34', '621534543162456321132645314256265413', 0, 0),
	('f7c3beac67ad43b14896cc628121fb61', '5be461a03601fb3c854a1b1c9a0475c8', '23.4...6......354..452......5...6.12', 'killer-6x6/beginner', 274877906947, 47, NULL, 2, NULL, '2027-01-09', 0, 19, '13:0,6,12 10:1,2,7 15:3,4,5 9:8,13,14 8:9,10,15 8:11,16,17 8:18,19,24 8:20,25,26 11:21,22,27 12:23,29,35 9:28,33,34 15:30,31,32', '231465564123623541145236312654456312', 0, 0),
	('4f0ac75a941212b1253c8b7bf7e0630d', '0acea650adbd564b3ba3013124cc6a25', '1....4.6........4224........2.6....1', 'killer-6x6/easy', 274877906951, 116, NULL, 2, NULL, '2027-01-09', 0, 19, '9:0,1,2 3:3,9 13:4,5,10 12:6,7,8 11:11,16,17 6:12,13 9:14,20 11:15,21 9:18,19,24 4:22,23 13:25,30,31 5:26,32 12:27,28,29 9:33,34,35', '135264462135513642246513351426624351', 0, 0),
	('5aefa158bcf0928bcf891fb496fc754a', '0cd41cff92b800056ad5a84dc7d1fb45', '5...............2..4...............6', 'killer-6x6/medium', 824633720843, 273, NULL, 2, NULL, '2027-01-09', 0, 19, '14:0,1,2,7 15:3,4,5,11 9:6,12 9:8,9 14:10,16,17,22 10:13,18,19,25 8:14,20 5:15,21 4:23,29 12:24,30,31,32 8:26,27 18:28,33,34,35', '521634364512613425245163436251152346', 0, 0),
	('0da64c8d34bb60fc845b14ba02e3e6d0', '0da64c8d34bb60fc845b14ba02e3e6d0', '....................................', 'killer-6x6/hard', 3023656976407, 693, NULL, 2, NULL, '2027-01-09', 0, 19, '14:0,1,7 5:2,3 13:4,10,16 7:5,11 8:6,12,18 13:8,9,15 7:13,14 10:17,23,29 9:19,25,31 9:20,26,27 6:21,22 7:24,30 10:28,34,35 8:32,33', '654132132645243561561423425316316254', 0, 0),
	('072bdbe0f75234980650a3ebde528a3d', '072bdbe0f75234980650a3ebde528a3d', '23......5....465.23.264....2......16', 'killer-6x6/beginner', 274877906947, 64, NULL, 2, NULL, '2027-01-08', 0, 19, '6:0,6 14:1,2,3,7 14:4,5,11 15:8,13,14 3:9,10 4:12,18 8:15,16 3:17,23 7:19,20 12:21,22,27 13:24,30,31 4:25,26 13:28,32,33,34 10:29,35', '231465465123146532352641613254524316', 0, 0),
	('63424b9cf60c405661dc42e18c46fe28', '45a51317e50f696d35a7432549f18c41', '.......5....362.5151.236....4.......', 'killer-6x6/easy', 274877906951, 131, NULL, 2, NULL, '2027-01-08', 0, 19, '8:0,1 9:2,7,8 12:3,4,9 10:5,10,11,17 13:6,12,13 11:14,15,16 11:18,24,25,30 7:19,20,21 14:22,23,29 15:26,31,32 8:27,28,33 8:34,35', '623514451623362451514236236145145362', 0, 0),
	('0c2950c71f0740a0bf52c0fa4afbfe09', '0c2950c71f0740a0bf52c0fa4afbfe09', '................3..3................', 'killer-6x6/medium', 824633720843, 297, NULL, 2, NULL, '2027-01-08', 0, 19, '17:0,1,6,7 9:2,8,14 11:3,4 9:5,10,11 3:9,15 10:12,18 4:13,19 7:16,22 7:17,23 8:20,26 12:21,27,33 9:24,25,30 14:28,29,34,35 6:31,32', '241653563124415236632541356412124365', 0, 0),
	('37c4545cb4b2f16487408f35fb4bd543', '073f728c9cd3793fbe9cad1b08350527', '....................................', 'killer-6x6/hard', 4123168604191, 653, NULL, 2, NULL, '2027-01-08', 0, 19, '12:0,6,12 12:1,7,8 3:2,3 8:4,5 15:9,10,16,22 6:11,17 15:13,19,25,26 16:14,15,20,21 8:18,24 12:23,29,35 6:27,28,34 6:30,31 7:32,33', '462153315264531642624531246315153426', 0, 0),
	('3c00ec0c0ff730ff2c1112edb61632f8', '3c00ec0c0ff730ff2c1112edb61632f8', '6......51.6.426......624.6.14......6', 'killer-6x6/beginner', 274877906945, 54, NULL, 2, NULL, '2027-01-07', 0, 19, '10:0,1 9:2,3,9 6:4,5 7:6,12 10:7,13,19 12:8,14,20 11:10,11,17 12:15,21,27 7:16,22,28 9:18,24,25 9:23,29 9:26,32,33 6:30,31 9:34,35', '642351351462426513135624263145514236', 0, 0),
	('cb0dc133d427501578cfe0f1428d688b', '78a6bb65292bc90df19c5c46d5f99bb9', '........5....341.22.146....3........', 'killer-6x6/easy', 274877906951, 110, NULL, 2, NULL, '2027-01-07', 0, 19, '13:0,1,6,12 11:2,3,9 12:4,10,16 8:5,11,17 11:7,8 8:13,14,15 10:18,24,30 10:19,25,31 11:20,21,22 14:23,29,34,35 13:26,32,33 5:27,28', '123645465231634152251463516324342516', 0, 0),
	('2bc5d2a5a1b98b93bd83f1d2d970c154', '2bc5d2a5a1b98b93bd83f1d2d970c154', '3..............3....3..............4', 'killer-6x6/medium', 824633720839, 252, NULL, 2, NULL, '2027-01-07', 0, 19, '7:0,1 7:2,8 9:3,4,9 18:5,10,11,17 6:6,12 13:7,13,19 7:14,20 7:15,21 13:16,22,28 15:18,24,25,30 3:23,29 8:26,31,32 6:27,33 7:34,35', '346215521643154326263451435162612534', 0, 0),
	('8b892139ca7a59e732e09b980fe58913', '6e8d47b29e7ee292656605a010c5595e', '....................................', 'killer-6x6/hard', 4123168604215, 768, NULL, 2, NULL, '2027-01-07', 0, 19, '12:0,6,7 9:1,2,8 4:3,4 9:5,11 9:9,10,15 7:12,18,19 8:13,14 11:16,17,23 10:20,25,26 9:21,22 8:24,30 13:27,33,34 8:28,29,35 9:31,32', '562314341265435126126543613452254631', 0, 0),
	('f0795a08edb83268afa5361f972110ac', '51d8f215f123376ccd29f365110f76da', '...3.6..24.1.4.5....3.1.1.46..3.6...', 'killer-6x6/beginner', 274877906947, 45, NULL, 2, NULL, '2027-01-06', 0, 19, '8:0,1,7 8:2,3 13:4,5,10 12:6,12,13 10:8,14,20,26 17:9,15,21,27 10:11,16,17 12:18,19,24 10:22,23,29 10:25,30,31 9:28,34,35 7:32,33', '415326632451241563563214124635356142', 0, 0),
	('97f2178038c64dd396774c3ebb135bf1', '18a6fe2d8ef9e0f80cd256a7667ac1f7', '......2.3..534........435..1.6......', 'killer-6x6/easy', 274877906951, 133, NULL, 2, NULL, '2027-01-06', 0, 19, '15:0,1,2 15:3,4,9,15 8:5,11,17 5:6,12 10:7,13,19,25 8:8,14 13:10,16,22,28 12:18,24,30 13:20,26,31,32 6:21,27 9:23,29 12:33,34,35', '456231213465345612621543534126162354', 0, 0),
	('edbaac74bc75e2ab41a544fd6e91ed04', '257b2a65e98f4ac29ba840e8344789e5', '.2.....5.......5....5.......1.....4.', 'killer-6x6/medium', 824633720847, 280, NULL, 2, NULL, '2027-01-06', 0, 19, '12:0,1,2 14:3,4,9,10 7:5,11 9:6,7,8 8:12,18,19 13:13,14,15 9:16,17,23 12:20,21,22 7:24,30 14:25,26,31,32 12:27,28,29 9:33,34,35', '624351351426162534435162243615516243', 0, 0),
	('fcb1649f872494cabc941e96a51d134f', '5b2063bed0cf5f9ca4519b146e83bafd', '....................................', 'killer-6x6/hard', 6322191859735, 698, NULL, 2, NULL, '2027-01-06', 0, 19, '6:0,1 9:2,3 6:4,5 11:6,12,18 5:7,8 12:9,15,16 7:10,11 7:13,14 10:17,23,29 12:19,20,26 8:21,22 9:24,25 3:27,28 6:30,31 7:32,33 8:34,35', '516342423516652431134265365124241653', 0, 0),
	('207ce7748a14c21cde3f7b6a16c7803a', '207ce7748a14c21cde3f7b6a16c7803a', '...32..34561....3..1....62541..43...', 'killer-6x6/beginner', 274877906947, 40, NULL, 2, NULL, '2027-01-05', 0, 19, '11:0,1 4:2,3 13:4,5,11,17 9:6,7,8 14:9,10,16 12:12,13,14,15 14:18,24,30,31 8:19,25,26 17:20,21,22,23 8:27,28,29 9:32,33 7:34,35', '561324234561452136316245625413143652', 0, 0),
	('615df808c9eccd0329dc1b37a847130a', '18055dec5ec2704b4a6bc59fa89afd25', '..4..1..52......4..5......25..5..4..', 'killer-6x6/easy', 274877906951, 150, NULL, 2, NULL, '2027-01-05', 0, 19, '10:0,6,12,18 13:1,7,8 10:2,3 10:4,5,11 5:9,10 14:13,14,15,16 16:17,23,29,35 11:19,20,21,22 12:24,30,31 6:25,26 12:27,28,34 7:32,33', '324651165234236145451326642513513462', 0, 0),
	('39c4533fc1d1492d9160c4d318cf382c', '39c4533fc1d1492d9160c4d318cf382c', '............6.3......3.2............', 'killer-6x6/medium', 824633720847, 245, NULL, 2, NULL, '2027-01-05', 0, 19, '16:0,1,2,6 7:3,9 5:4,5 5:7,8 9:10,11 8:12,13 4:14,15 9:16,17 9:18,19 4:20,21 8:22,23 7:24,25 8:26,32 7:27,28 14:29,33,34,35 6:30,31', '365241214536623154541362432615156423', 0, 0),
	('3dc16af20da9e2e97b3a9c4231e35466', '3aab212880eb67bdf5c74b1e2dfcb3e1', '....................................', 'killer-6x6/hard', 6322191859735, 666, NULL, 2, NULL, '2027-01-05', 0, 19, '10:0,6,12 7:1,7 6:2,3 9:4,5 8:8,14 7:9,15 10:10,11,17 9:13,19 3:16,22 10:18,24,25 8:20,26 6:21,27 13:23,29,35 7:28,34 6:30,31 7:32,33', '514263362451256314143526635142421635', 0, 0),
	('75a4268eed9d97c863ec128c95c7ca9b', '75a4268eed9d97c863ec128c95c7ca9b', '.5..2.2....6.3..4246..1.5....3.2..5.', 'killer-6x6/beginner', 274877906947, 44, NULL, 2, NULL, '2027-01-04', 0, 19, '8:0,6 12:1,7,13 4:2,8 9:3,4,10 7:5,11 14:9,15,21 11:12,18,19 11:14,20,26 11:16,17,23 12:22,28,34 8:24,30 9:25,31,32 3:27,33 7:29,35', '653421241536135642462315514263326154', 0, 0),
	('f3cbd7efa50572bd7ea2ce0b210dc470', '473ac6955bcefa36458bd1eaf4b0049d', '.....3...26.1....44....5.21...6.....', 'killer-6x6/easy', 274877906951, 101, NULL, 2, NULL, '2027-01-04', 0, 19, '3:0,1 15:2,7,8 12:3,9,15 15:4,5,10,11 8:6,12,18 13:13,14,19 6:16,21,22 15:17,23,29 8:20,26,32 16:24,25,30,31 12:27,28,33 3:34,35', '216453345261152634463125521346634512', 0, 0),
	('cd201842b95bebea19c9949db36c29a2', '0dddaaab4a3d54bf96fec81a997357ae', '................1..5................', 'killer-6x6/medium', 824633720839, 294, NULL, 2, NULL, '2027-01-04', 0, 19, '7:0,1 8:2,8 9:3,4,5 6:6,7 6:9,10 12:11,16,17 13:12,13,14,20 15:15,21,22,23 10:18,19,24 5:25,26 7:27,33 9:28,29 14:30,31,32 5:34,35', '165432423156642315351624214563536241', 0, 0),
	('a92bffd7d9a395a1718ae0e1ea3656d2', '588051f3dd62134a7965dca1fd328678', '....................................', 'killer-6x6/hard', 4123168604175, 660, NULL, 2, NULL, '2027-01-04', 0, 19, '12:0,6,7,8 15:1,2,3 10:4,5,10 5:9,15 12:11,16,17,23 18:12,18,19,24 8:13,14 6:20,26 9:21,22 7:25,30,31 15:27,28,29,35 9:32,33,34', '154623236451362145541362615234423516', 0, 0),
	('80972813e22586b2db0920c48563c13f', '0a046c78d0e580fdb4ce19441d405ab1', '...4.3.171..2.....8.37.....27..9.6..98.....23..5.4..79.....72.6.....4..176.8.5...', 'easy', 7, 336, 15, 2, NULL, NULL, 0, 22, NULL, NULL, 1, 0),
	('19ae80d00d595b5c1246ea2368f9032a', '9b79ad2e00fbfd13a25ab75674464d0b', '83.7..2.62.98..13.........4.46.8..1...........5..2.37.6.........73..28.54.2..5.93', 'easy', 15, 394, 20, 2, NULL, NULL, 0, 22, NULL, NULL, 1, 0);
INSERT INTO public.requests VALUES
	(1798896536686, 'p1', '\x0001a2d000000070008000000000000001', 'm', '\xc5db5a4ec2', '\x01a2d696cc1877a88ba7572e1fbc54b9', '\x0a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a0208010a020801'),
	(1798896536600, 'p1', '\x63616d706169676e', 'c', '\x9da91ab2f9', '\x01a2d696cc1877a88ba7572e1fbc54b9', '\x'),
	(1798896536847, 'p1', '\x6475656c', 'f', '\xc7c48812c8', NULL, '\x00f60860e9038d4a4fd522171836fc47f1'),
	(1798896536641, 'p1', '\x68696e74', 'H', '\xa4838960c2', '\x01a2d696cc1877a88ba7572e1fbc54b9', '\x0a0d0a0ba813349832983258902b001a02656e2801'),
	(1798896536963, 'phone', '\x0269f883c2eb401d34b9aa766392e6dba1', 'c', '\xd35e6bda54', '\x01a2d696cd837103b3f741c51bbba701', '\x'),
	(1798896536984, 'phone', '\x0295b979bace0be10c649d14b6d97e94b3', 'm', '\x6ef1fef42d', '\x01a2d696cd837103b3f741c51bbba701', '\x0a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a0208030a020802'),
	(1798896537015, 'phone', '\x6164', 'l', '\x8649fdacf2', '\x01a2d696cd837103b3f741c51bbba701', '\x1001');
INSERT INTO public.results VALUES
	('late', 1798896539179000, '01a2d696-d5dd-760e-83fb-e37e49d8e84c', 1798896539179, NULL, '37845020a8fa9009407efdade1ccfae0', 'killer-6x6/easy', 0, '2027-01-02', 1, 'won', 100000, 1, 0, 0, 0, 0, 0, 1798896539179, 1798896539179, 0, '\x0803', 1, 0, 1, 1, 0),
	('p1', 1798896536487000, '01a2d696-cb92-7138-b704-443bebbb3b8e', 1798896536487, NULL, 'c9933515200574641dbc304511d8c7e3', 'easy', 0, '2027-01-02', 1, 'won', 200000, 1, 0, 0, 0, 0, 0, 1798896536487, 1798896536487, 0, '\x0803', 1, 0, 1, 1, 0),
	('p1', 1798896536686000, '01a2d696-cc18-77a8-8ba7-572e1fbc54b9', 1798896536686, NULL, '80972813e22586b2db0920c48563c13f', 'easy', 0, NULL, 1, 'won', 250000, 1, 0, 1, 0, 0, 0, 1798896536686, 1798896536686, 0, '\x0803', 1, 0, 0, 0, 0),
	('p1', 1798896536769000, '01a2d696-cc81-7683-a67a-280c3cfc1445', 1798896536769, NULL, '216a36784846af7ed121458ae8f88075', 'hard', 0, NULL, 1, 'won', 20000, 1, 0, 0, 0, 0, 0, 1798896536769, 1798896536769, 0, '\x0803', 1, 0, 1, 0, 1),
	('p2', 1798896536514000, '01a2d696-cbb5-7258-9f55-66135e2351c0', 1798896536514, NULL, 'c9933515200574641dbc304511d8c7e3', 'easy', 0, '2027-01-02', 1, 'won', 300000, 1, 0, 0, 0, 0, 0, 1798896536514, 1798896536514, 0, '\x0803', 1, 0, 1, 1, 0),
	('p3', 1798896536548000, '01a2d696-cbcb-71a8-b367-2fb7bfa3c5d7', 1798896536548, NULL, 'c9933515200574641dbc304511d8c7e3', 'easy', 0, '2027-01-02', 1, 'won', 400000, 1, 0, 0, 0, 0, 0, 1798896536548, 1798896536548, 0, '\x0803', 1, 0, 1, 1, 0),
	('phone', 1798896536984000, '01a2d696-cd83-7103-b3f7-41c51bbba701', 1798896536984, NULL, '9e6bf0c9c559585c366b58b1ad0f06bc', 'killer-6x6/hard', 0, NULL, 1, 'lost', 30000, 1, 1, 0, 0, 0, 0, 1798896536984, 1798891200000, 0, '\x0801', 0, 0, 0, 0, 0);
INSERT INTO public.revisions VALUES
	(0, 5201533326926346619),
	(1, -8904419613146541454),
	(2, -2928199076704814113),
	(3, -9117101910463421371),
	(4, -6504508409339791329),
	(5, 7632773759652836046),
	(6, -101911640090059446),
	(7, -5896272463570380071),
	(8, 4452186308767650886),
	(9, 2100097572784096916),
	(10, -4781592103391178961),
	(11, 6751401425633545174),
	(12, -5717585390985862900),
	(13, -1846399939593856699),
	(14, 4803018502634895703),
	(15, 8873558558790875179),
	(16, 6056453956221509661),
	(17, -8728647826135464241),
	(18, 7732863065951807979),
	(19, -7817428173301304446),
	(20, 1192352344664681835),
	(22, 8622758513928381047);
INSERT INTO public.seen VALUES
	('p1', 'hard', 1, '\x3a3000000100000000000000100000000000'),
	('p1', 'extreme', 1, '\x3a3000000100000000000000100000000000'),
	('p2', 'extreme', 1, '\x3a3000000100000000000000100000000000'),
	('phone', 'killer-6x6/hard', 1, '\x3a3000000100000000000000100000000100');
INSERT INTO public.shelf_stats VALUES
	('easy', -35253, 12350000, -1962, 3),
	('hard', -119416, 10750000, 8000, 1);
INSERT INTO public.totals VALUES
	('late', 'killer-6x6/easy', 1, 1, 1, 100000, 1, 100000),
	('p1', 'easy', 2, 2, 1, 200000, 1, 200000),
	('p1', 'hard', 1, 1, 1, 20000, 1, 20000),
	('p2', 'easy', 1, 1, 1, 300000, 1, 300000),
	('p3', 'easy', 1, 1, 1, 400000, 1, 400000),
	('phone', 'killer-6x6/hard', 1, 0, 0, NULL, 0, 0);
INSERT INTO public.uptime_spans VALUES
	(1, 1798896532495, 1798896538820);
ALTER TABLE ONLY public.adjustments
    ADD CONSTRAINT adjustments_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_pkey PRIMARY KEY (name, "position");
ALTER TABLE ONLY public.demand
    ADD CONSTRAINT demand_pkey PRIMARY KEY (level, technique, band);
ALTER TABLE ONLY public.feed_head
    ADD CONSTRAINT feed_head_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.feed
    ADD CONSTRAINT feed_pkey PRIMARY KEY ("position", game, number);
ALTER TABLE ONLY public.game_pages
    ADD CONSTRAINT game_pages_pkey PRIMARY KEY (player, game, kind, number);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (player, id);
ALTER TABLE ONLY public.ninefold_format
    ADD CONSTRAINT ninefold_format_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.paces
    ADD CONSTRAINT paces_pkey PRIMARY KEY (player, variant);
ALTER TABLE ONLY public.pending_results
    ADD CONSTRAINT pending_results_pkey PRIMARY KEY (player, "position", game, number);
ALTER TABLE ONLY public.pending_starts
    ADD CONSTRAINT pending_starts_pkey PRIMARY KEY (player, "position", game);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.pool
    ADD CONSTRAINT pool_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.progress
    ADD CONSTRAINT progress_pkey PRIMARY KEY (player, puzzle);
ALTER TABLE ONLY public.puzzle_stats
    ADD CONSTRAINT puzzle_stats_pkey PRIMARY KEY (puzzle);
ALTER TABLE ONLY public.puzzles
    ADD CONSTRAINT puzzles_canonical_key UNIQUE (canonical);
ALTER TABLE ONLY public.puzzles
    ADD CONSTRAINT puzzles_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (player, id);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (player, "position", game, number);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.seen
    ADD CONSTRAINT seen_pkey PRIMARY KEY (player, level);
ALTER TABLE ONLY public.shelf_stats
    ADD CONSTRAINT shelf_stats_pkey PRIMARY KEY (level);
ALTER TABLE ONLY public.totals
    ADD CONSTRAINT totals_pkey PRIMARY KEY (player, level);
ALTER TABLE ONLY public.uptime_spans
    ADD CONSTRAINT watches_pkey PRIMARY KEY (number);
CREATE INDEX active_dailies ON public.games USING btree (player) WHERE ((ended_at IS NULL) AND (kind = ANY (ARRAY['daily'::text, 'separate_daily'::text])));
CREATE INDEX collections_by_puzzle ON public.collections USING btree (puzzle);
CREATE INDEX feed_by_game ON public.feed USING btree (game);
CREATE INDEX feed_by_player ON public.feed USING btree (player);
CREATE INDEX games_by_age ON public.games USING btree (ended_at, created_at);
CREATE INDEX pending_results_in_order ON public.pending_results USING btree ("position");
CREATE INDEX pending_starts_in_order ON public.pending_starts USING btree ("position");
CREATE INDEX puzzle_stats_by_time ON public.puzzle_stats USING btree (learnt_at, puzzle);
CREATE UNIQUE INDEX puzzles_by_day ON public.puzzles USING btree (day, level) WHERE (day IS NOT NULL);
CREATE UNIQUE INDEX puzzles_by_position ON public.puzzles USING btree (level, "position");
CREATE INDEX puzzles_by_revision ON public.puzzles USING btree (revision);
CREATE INDEX requests_by_age ON public.requests USING btree (((created_at / 10000)));
CREATE INDEX results_by_day ON public.results USING btree (player, day) WHERE (day IS NOT NULL);
ALTER TABLE ONLY public.game_pages
    ADD CONSTRAINT game_pages_player_game_fkey FOREIGN KEY (player, game) REFERENCES public.games(player, id) ON DELETE CASCADE;
