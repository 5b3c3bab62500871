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
