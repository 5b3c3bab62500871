-- The settings of settings.rs are the database's, so no process holds them. NULL is the default.
ALTER TABLE pool DROP COLUMN plan_held_until;
-- A run with `--once` stored 0 whatever it was told, which later stockers would inherit.
UPDATE pool SET per_technique = NULL WHERE per_technique = 0;
ALTER TABLE pool ADD COLUMN keep_finished_games INTEGER;
ALTER TABLE pool ADD COLUMN keep_abandoned_games INTEGER;
ALTER TABLE pool ADD COLUMN keep_request_ids INTEGER;
-- When a database that had players, and did not know its periods, got these columns.
ALTER TABLE pool ADD COLUMN upgraded_at INTEGER;
UPDATE pool SET upgraded_at = (SELECT now FROM ninefold_clock)
WHERE EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM requests) OR EXISTS (SELECT 1 FROM receipts);

-- The one row's key, which only PostgreSQL needs.
ALTER TABLE pool ADD COLUMN id INTEGER NOT NULL DEFAULT 1;

-- 1 from the first write of a deletion until the last, which removes the row.
ALTER TABLE players ADD COLUMN deleting INTEGER NOT NULL DEFAULT 0;

ALTER TABLE watches RENAME TO uptime_spans;
