-- Format 2: actors, claims, rows, facts and consumers.

-- Servers of format 1 never look at the format again. Their writes name this column, and so fail from now on.
ALTER TABLE {j}_events RENAME COLUMN fingerprint TO request_digest;
ALTER TABLE {j}_events ADD COLUMN actor TEXT;

-- The check fails their health probe too, which negates the version. Later probes write to the second column.
DROP TABLE {j}_format;
CREATE TABLE {j}_format (version BIGINT NOT NULL CHECK (version > 0), probe {bytes});
INSERT INTO {j}_format (version) VALUES (2);

-- Restoring a dump of format 1 over format 2 leaves these behind.
DROP TABLE IF EXISTS {j}_claims;
DROP TABLE IF EXISTS {j}_rows;
DROP TABLE IF EXISTS {j}_facts;
DROP TABLE IF EXISTS {j}_feed;
DROP TABLE IF EXISTS {j}_cursors;
DROP TABLE IF EXISTS {j}_entries;

-- Records, claims, rows and facts are derived from the events, and written in the same commits.
ALTER TABLE {j}_records RENAME TO {j}_former_records;
CREATE TABLE {j}_records (
    id        TEXT NOT NULL,
    opened    BIGINT NOT NULL,
    closed    BIGINT,
    retention BIGINT,
    -- 1 once an operator has accepted that the record is damaged.
    accepted  BIGINT NOT NULL DEFAULT 0,
    -- How often its events have been rewritten. A server whose memory has another count reads them all again.
    rewrites  BIGINT NOT NULL DEFAULT 0,
    CONSTRAINT {j}_records_by_id PRIMARY KEY (id)
) {clustered};
INSERT INTO {j}_records (id, opened, closed) SELECT id, opened, closed FROM {j}_former_records;

CREATE TABLE {j}_claims (key TEXT NOT NULL PRIMARY KEY, record TEXT NOT NULL) {clustered};
CREATE INDEX {j}_claims_by_record ON {j}_claims (record);

CREATE TABLE {j}_rows (
    record TEXT NOT NULL,
    list   TEXT {bytewise} NOT NULL,
    part   BIGINT NOT NULL,
    sort   BIGINT NOT NULL,
    value  {bytes} NOT NULL,
    PRIMARY KEY (record, list, part)
) {clustered};

-- The model's own SQL goes here. It fills in retention, claims and rows from what format 1 had.
{from_format_1}

DROP TABLE {j}_former_records;
CREATE INDEX {j}_records_open ON {j}_records (opened) WHERE closed IS NULL;
CREATE INDEX {j}_records_expiring ON {j}_records (closed) WHERE retention IS NOT NULL;
CREATE INDEX {j}_rows_in_order ON {j}_rows (list, sort, record, part);

CREATE TABLE {j}_facts (
    position {row_number} NOT NULL PRIMARY KEY,
    tag      BIGINT NOT NULL,
    payload  {bytes} NOT NULL,
    checksum BIGINT NOT NULL,
    -- The record that gave it.
    record   TEXT NOT NULL
);
CREATE INDEX {j}_facts_by_record ON {j}_facts (record);

-- The last position given out. The lock on this one row keeps positions gapless, and in the order of their commits.
CREATE TABLE {j}_feed (position BIGINT NOT NULL);
INSERT INTO {j}_feed (position) VALUES (0);

-- What this journal's consumers have read from other feeds. A null value is one that was taken back.
CREATE TABLE {j}_cursors (consumer TEXT NOT NULL PRIMARY KEY, cursor TEXT NOT NULL) {clustered};
CREATE TABLE {j}_entries (
    consumer TEXT NOT NULL,
    key      TEXT {bytewise} NOT NULL,
    revision BIGINT NOT NULL,
    value    {bytes},
    PRIMARY KEY (consumer, key)
) {clustered};
