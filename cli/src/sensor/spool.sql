-- Times are microseconds: since 1970 in UTC, or for an uptime since its boot.

CREATE TABLE IF NOT EXISTS boots (
    number INTEGER PRIMARY KEY,
    id     TEXT NOT NULL UNIQUE,
    -- The venue's time at uptime 0 if it is known, and otherwise the earliest that it can have been.
    time     INTEGER NOT NULL,
    is_known INTEGER NOT NULL DEFAULT 0,
    -- It lasted at least this long.
    uptime INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE IF NOT EXISTS waiting (
    number INTEGER PRIMARY KEY,
    boot   INTEGER NOT NULL,
    uptime INTEGER NOT NULL,
    -- By this machine's clock. It is only ever shown.
    own_time INTEGER NOT NULL,
    line     TEXT NOT NULL,
    -- A boliche.lane.v1.SensedRoll with no times.
    roll BLOB NOT NULL
);

CREATE TABLE IF NOT EXISTS unplaced (
    number  INTEGER PRIMARY KEY,
    time    INTEGER NOT NULL,
    line    TEXT NOT NULL,
    reason  TEXT NOT NULL,
    message TEXT NOT NULL
);

-- A ball of a boot that never reached the venue was bowled before the next boot that did.
CREATE VIEW IF NOT EXISTS timed AS
SELECT waiting.number, line, roll,
    time + waiting.uptime AS earliest,
    IIF(is_known, time + waiting.uptime,
        (SELECT time FROM boots WHERE number > boot AND is_known ORDER BY number LIMIT 1)) AS latest,
    IIF(is_known, time + waiting.uptime, own_time) AS shown
FROM waiting JOIN boots ON boots.number = boot;
