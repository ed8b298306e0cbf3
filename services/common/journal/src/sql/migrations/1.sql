-- Format 1, as far as later formats build on it. {j} is the journal's name. Times are microseconds since 1970, in UTC.

CREATE TABLE {j}_format (version BIGINT NOT NULL);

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

CREATE TABLE {j}_records (id TEXT NOT NULL, opened BIGINT NOT NULL, closed BIGINT);
