-- Gives what model.rs projects, from the derived tables of format 1. So even a damaged table keeps its place in the list.
UPDATE table_records SET retention = 600000000 WHERE id IN (SELECT id FROM table_former_records WHERE demo = 1);

INSERT INTO table_rows (record, list, part, sort, value)
SELECT id, 'all', 0, opened, summary FROM table_former_records WHERE demo = 0;

DROP TABLE table_scores;
