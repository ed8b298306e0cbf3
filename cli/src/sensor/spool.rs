//! A lane's balls on disk: those that wait, and those that could not be placed.

use std::{
    fs::{self, File, TryLockError},
    path::Path,
};

use anyhow::{Context, bail};
use boliche_journal::Time;
use boliche_proto::lane::v1::{RollError, SensedRoll};
use prost::Message;
use sqlx::{
    SqliteConnection, SqlitePool, query, query_as, query_scalar,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

/// Of those that wait, and again of those that were not placed. It is months of one lane's play.
pub(super) const MAX_BALLS: i64 = 100_000;

pub(super) struct Spool {
    pool: SqlitePool,
    /// The number of the present boot.
    boot: i64,
    /// Balls were waiting when it was opened.
    pub(super) has_backlog: bool,
    _lock: File,
}

/// A line as it was read.
pub(super) struct Reading {
    pub(super) line: String,
    pub(super) uptime: i64,
    pub(super) own_time: i64,
    pub(super) roll: Result<SensedRoll, RollError>,
}

pub(super) struct Waiting {
    pub(super) number: i64,
    pub(super) line: String,
    pub(super) roll: SensedRoll,
}

impl Spool {
    pub(super) async fn open(file: &Path, boot: &str) -> anyhow::Result<Self> {
        let open = async {
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            let lock = File::create(file.with_extension("lock"))?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => bail!("another boliche sensor is using it; stop that one first"),
                locked => locked?,
            }
            let options = SqliteConnectOptions::new().filename(file).create_if_missing(true);
            let options = options.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
            let pool =
                SqlitePoolOptions::new().max_connections(1).connect_with(options.pragma("fullfsync", "ON")).await?;
            let mut commit = pool.begin().await?;
            sqlx::raw_sql(include_str!("spool.sql")).execute(&mut *commit).await?;
            let begin = "INSERT INTO boots (id, time)
                VALUES (?, COALESCE((SELECT time + uptime FROM boots ORDER BY number DESC LIMIT 1), 0))
                ON CONFLICT (id) DO UPDATE SET id = id RETURNING number";
            let boot = query_scalar(begin).bind(boot).fetch_one(&mut *commit).await?;
            let forget = "DELETE FROM boots WHERE number < COALESCE((SELECT MIN(boot) FROM waiting), ?)";
            query(forget).bind(boot).execute(&mut *commit).await?;
            let has_backlog = query_scalar("SELECT EXISTS (SELECT 1 FROM waiting)").fetch_one(&mut *commit).await?;
            commit.commit().await?;
            Ok(Self { pool, boot, has_backlog, _lock: lock })
        };
        open.await.with_context(|| format!("cannot use {}", file.display()))
    }

    pub(super) async fn close(&self) {
        self.pool.close().await;
    }

    /// Balls leave only from the front, so the numbers have no gap.
    pub(super) async fn count_waiting(&self) -> sqlx::Result<i64> {
        let count = "SELECT COALESCE((SELECT MAX(number) FROM waiting) - (SELECT MIN(number) FROM waiting) + 1, 0)";
        query_scalar(count).fetch_one(&self.pool).await
    }

    pub(super) async fn keep(&self, readings: &[Reading]) -> sqlx::Result<()> {
        let mut commit = self.pool.begin().await?;
        for Reading { line, uptime, own_time, roll } in readings {
            let insert = match roll {
                Ok(roll) => query("INSERT INTO waiting (roll, boot, uptime, own_time, line) VALUES (?, ?, ?, ?, ?)")
                    .bind(roll.encode_to_vec()),
                Err(RollError { reason, message }) => {
                    let insert = "INSERT INTO unplaced (time, line, reason, message)
                        SELECT IIF(is_known, time + ?4, ?5), ?6, ?1, ?2 FROM boots WHERE number = ?3";
                    query(insert).bind(reason).bind(message)
                }
            };
            insert.bind(self.boot).bind(uptime).bind(own_time).bind(line).execute(&mut *commit).await?;
        }
        trim(&mut commit).await?;
        commit.commit().await
    }

    /// Notes the venue's time at the start of this boot, as it was learned at `uptime`.
    pub(super) async fn set_boot_time(&self, time: i64, uptime: i64) -> sqlx::Result<()> {
        let update = query("UPDATE boots SET time = ?, uptime = ?, is_known = 1 WHERE number = ?");
        update.bind(time).bind(uptime).bind(self.boot).execute(&self.pool).await.map(drop)
    }

    /// The first that wait, with their times by the venue's clock. That of this boot must be known.
    pub(super) async fn oldest(&self, limit: u8) -> anyhow::Result<Vec<Waiting>> {
        let select = query_as("SELECT number, line, roll, earliest, latest FROM timed ORDER BY number LIMIT ?");
        let read = |(number, line, roll, earliest, latest): (i64, String, Vec<u8>, i64, i64)| {
            let mut roll = SensedRoll::decode(roll.as_slice()).context("the spool is damaged")?;
            roll.bowl_time = Some(Time(latest).into());
            roll.earliest_bowl_time = (earliest < latest).then(|| Time(earliest).into());
            Ok(Waiting { number, line, roll })
        };
        select.bind(limit).fetch_all(&self.pool).await?.into_iter().map(read).collect()
    }

    /// Ends the wait of the oldest balls, and keeps those that were refused.
    pub(super) async fn settle(&self, answered: &[(Waiting, Option<RollError>)]) -> sqlx::Result<()> {
        let mut commit = self.pool.begin().await?;
        for (Waiting { number, .. }, error) in answered {
            if let Some(RollError { reason, message }) = error {
                let keep = "INSERT INTO unplaced (time, line, reason, message)
                    SELECT shown, line, ?, ? FROM timed WHERE number = ?";
                query(keep).bind(reason).bind(message).bind(number).execute(&mut *commit).await?;
            }
            query("DELETE FROM waiting WHERE number = ?").bind(number).execute(&mut *commit).await?;
        }
        trim(&mut commit).await?;
        commit.commit().await
    }
}

async fn trim(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    let trim = query("DELETE FROM unplaced WHERE number <= (SELECT MAX(number) FROM unplaced) - ?");
    trim.bind(MAX_BALLS).execute(connection).await.map(drop)
}

#[cfg(test)]
mod tests;
