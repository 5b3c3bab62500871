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
