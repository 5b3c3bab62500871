-- The changes of ../sqlite/format3.sql, which explains them.

ALTER TABLE pool DROP COLUMN plan_held_until;
ALTER TABLE pool ADD COLUMN keep_finished_games BIGINT;
ALTER TABLE pool ADD COLUMN keep_abandoned_games BIGINT;
ALTER TABLE pool ADD COLUMN keep_request_ids BIGINT;
ALTER TABLE pool ADD COLUMN upgraded_at BIGINT;

-- A table that is published for logical replication cannot be updated without a key.
ALTER TABLE pool ADD COLUMN id BIGINT NOT NULL DEFAULT 1 PRIMARY KEY;
ALTER TABLE pool REPLICA IDENTITY DEFAULT;

UPDATE pool SET per_technique = NULL WHERE per_technique = 0;
UPDATE pool SET upgraded_at = (SELECT now FROM ninefold_clock)
WHERE EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM requests) OR EXISTS (SELECT 1 FROM receipts);

ALTER TABLE players ADD COLUMN deleting BIGINT NOT NULL DEFAULT 0;

ALTER TABLE watches RENAME TO uptime_spans;
