-- Format 1. {j} is the journal's name. Times are microseconds since 1970, in UTC.

-- The truth. The key is also the optimistic lock.
CREATE TABLE {j}_events (
    record      TEXT NOT NULL,
    revision    BIGINT NOT NULL,
    time        BIGINT NOT NULL,
    request_id  TEXT,
    fingerprint {bytes},
    payload     {bytes} NOT NULL,
    checksum    BIGINT NOT NULL,
    PRIMARY KEY (record, revision)
) {clustered};
CREATE UNIQUE INDEX {j}_events_by_request ON {j}_events (request_id) WHERE request_id IS NOT NULL;

-- The other tables are derived from the events, and written in the same commits.
CREATE TABLE {j}_records (
    id      TEXT NOT NULL PRIMARY KEY,
    lane    BIGINT NOT NULL,
    demo    BIGINT NOT NULL,
    opened  BIGINT NOT NULL,
    closed  BIGINT,
    summary {bytes} NOT NULL
);
CREATE UNIQUE INDEX {j}_records_one_per_lane ON {j}_records (lane) WHERE closed IS NULL AND lane > 0;
CREATE INDEX {j}_records_open ON {j}_records (opened, id) WHERE closed IS NULL;
CREATE INDEX {j}_records_by_time ON {j}_records (opened, id);
CREATE INDEX {j}_records_by_lane ON {j}_records (lane, opened, id);
CREATE INDEX {j}_records_demo ON {j}_records (closed) WHERE demo = 1;

CREATE TABLE {j}_scores (
    record  TEXT NOT NULL,
    part    BIGINT NOT NULL,
    points  BIGINT NOT NULL,
    time    BIGINT NOT NULL,
    summary {bytes} NOT NULL,
    PRIMARY KEY (record, part)
) {clustered};
CREATE INDEX {j}_scores_by_points ON {j}_scores (points DESC, time);

INSERT INTO {j}_format (version) VALUES (1);
