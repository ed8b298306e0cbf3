-- Gives what projection.rs does, from the derived tables of format 1. So even a damaged session keeps its lane and its
-- places in the lists. The lists of search.rs come from the replay that follows.
UPDATE session_records SET retention = 600000000 WHERE id IN (SELECT id FROM session_former_records WHERE demo = 1);

INSERT INTO session_claims (key, record) SELECT 'lane/' || lane, id FROM session_former_records WHERE closed IS NULL;

INSERT INTO session_rows (record, list, part, sort, value)
SELECT id, 'all', 0, opened, summary FROM session_former_records WHERE demo = 0
UNION ALL SELECT id, 'lane/' || lane, 0, opened, summary FROM session_former_records WHERE demo = 0
UNION ALL SELECT record, 'score/' || (9999 - points), part, time, summary FROM session_scores;

DROP TABLE session_scores;
