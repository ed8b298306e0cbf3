//! Verifies every checksum, replays every record, and compares what is derived with that replay.

use super::{folder, report::Report};
use crate::{
    error::{Error, StorageError},
    journal::{Journal, Replayed},
    projection::Projection,
    sql::{
        Connection, FORMAT, Location,
        derived::{self, Changes, Lifetime},
        facts, migrate,
        replay::{self, Visit},
        sqlite,
    },
    storage::{Database, Storage},
    time::Time,
};

/// What to do about faults in what is derived.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Report,
    /// With the tag for a feed that has to be made anew.
    Repair(i64),
}

/// Checks one moment of each journal, and changes nothing. The venue may be running.
pub async fn check(storage: &Storage, journals: &[Journal]) -> Result<Vec<Report>, StorageError> {
    let mut reports = Vec::new();
    for (location, journal) in locate(&storage.database, journals).await? {
        let report = check_one(&location, journal, Mode::Report).await;
        reports.push(report.map_err(|error| location.error(error))?);
    }
    Ok(reports)
}

/// The journals that a database has, at least one.
pub(super) async fn locate<'j>(
    database: &Database,
    journals: &'j [Journal],
) -> Result<Vec<(Location, &'j Journal)>, StorageError> {
    let candidates = match database {
        Database::Sqlite(data) => folder::journals_in(data, journals)?,
        Database::Postgres(_) => journals.iter().collect(),
    };
    let mut found = Vec::new();
    for journal in candidates {
        let location = Location::new(database, journal.name)?;
        if !location.is_shared()
            || location.with_connection(migrate::format).await.map_err(|error| location.error(error))? > 0
        {
            found.push((location, journal));
        }
    }
    if found.is_empty() {
        return Err(StorageError::new("the PostgreSQL database", "it holds no venue's data; check its URL"));
    }
    Ok(found)
}

pub(super) async fn check_one(location: &Location, journal: &Journal, mode: Mode) -> Result<Report, Error> {
    let mut report = Report::new(location, journal.name);
    let checked = location.with_connection(async |connection| {
        match mode {
            Mode::Report => connection.begin_snapshot().await?,
            Mode::Repair(_) => {
                connection.begin().await?;
                connection.lock_out_others().await?;
            }
        }
        let format = migrate::existing_format(connection).await?;
        if !location.is_shared() {
            sqlite::verify_indexes(connection).await?;
        }
        Checker { connection, journal, format, mode, report: &mut report }.run().await?;
        connection.commit().await
    });
    checked.await.map(|()| report)
}

struct Checker<'a> {
    connection: &'a mut Connection,
    journal: &'a Journal,
    format: i64,
    mode: Mode,
    report: &'a mut Report,
}

impl Checker<'_> {
    async fn run(mut self) -> Result<(), Error> {
        let (mut after, mut least_facts) = (String::new(), 0);
        loop {
            let visits = replay::next(self.connection, self.journal, self.format, &after).await?;
            let Some(last) = visits.last() else { break };
            after.clone_from(&last.id);
            for visit in visits {
                least_facts += visit.replayed.as_ref().map_or(0, |replayed| replayed.facts.len());
                self.check_record(visit).await?;
            }
        }
        for (id,) in derived::without_events(self.connection).await? {
            self.report.add_damaged(&id, "it has no events");
        }
        // What an older format derived is replaced when it is upgraded.
        if self.format == FORMAT {
            for (id,) in derived::without_record(self.connection).await? {
                self.compare(&id, &Projection::default(), None).await?;
            }
            self.check_feed(least_facts).await?;
        }
        Ok(())
    }

    async fn check_record(&mut self, Visit { id, head, replayed }: Visit) -> Result<(), Error> {
        self.report.records += 1;
        if let Err(damage) = &replayed {
            self.report.add_damaged(&id, damage);
        }
        let stored = head.map(|head| Lifetime { opened: head.opened, closed: head.closed, retention: head.retention });
        match replayed {
            _ if self.format < FORMAT => Ok(()),
            Ok(Replayed { opened, closed, projection, .. }) => {
                let lifetime = Some(Lifetime { opened, closed, retention: projection.retention });
                self.compare(&id, &projection, lifetime.filter(|_| lifetime != stored)).await
            }
            Err(_) if stored.is_some() => Ok(()),
            // Nothing is known of it any more, so it can only be kept as closed.
            Err(_) => {
                let lifetime = Lifetime { opened: Time::default(), closed: Some(Time::default()), retention: None };
                self.compare(&id, &Projection::default(), Some(lifetime)).await
            }
        }
    }

    async fn compare(&mut self, id: &str, projection: &Projection, lifetime: Option<Lifetime>) -> Result<(), Error> {
        let changes = Changes::between(&derived::stored(self.connection, id).await?, projection, lifetime);
        if changes.is_empty() {
            return Ok(());
        }
        let name = self.journal.name;
        self.report
            .add_derived(format!("the lists and claims of {name} {} disagree with its events", id.escape_debug()));
        if matches!(self.mode, Mode::Repair(_)) { changes.overwrite(self.connection, id).await } else { Ok(()) }
    }

    /// The feed has at least the facts that the records now give, since each of those was once news.
    async fn check_feed(&mut self, least_facts: usize) -> Result<(), Error> {
        match facts::verify(self.connection).await {
            Ok(length) if usize::try_from(length).is_ok_and(|length| length >= least_facts) => return Ok(()),
            Ok(_) => self.report.add_derived("the feed lacks entries"),
            Err(Error::Damaged(damage)) => self.report.add_derived(damage),
            Err(error) => return Err(error),
        }
        match self.mode {
            Mode::Report => Ok(()),
            Mode::Repair(tag) => replay::rebuild_feed(self.connection, self.journal, tag, |_, _| {}).await,
        }
    }
}
