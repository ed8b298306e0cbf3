//! Replays every record of one journal, and compares what is derived with that replay.

use std::fmt::Display;

use super::report::Report;
use crate::{
    error::{Damage, Error},
    journal::{Journal, Replayed},
    projection::Projection,
    sql::{
        Connection, FORMAT,
        derived::{self, Changes, Lifetime},
        facts,
        read::Head,
        replay::{self, Rebuild, Visit},
    },
    time::Time,
};

/// What to do about faults.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Report,
    Repair {
        /// For a feed that has to be made anew.
        tag: i64,
        /// Marks the damaged records as known, so that they no longer count.
        accept_damage: bool,
    },
}

pub(super) struct Checker<'a> {
    pub(super) connection: &'a mut Connection,
    pub(super) journal: &'a Journal,
    pub(super) format: i64,
    pub(super) mode: Mode,
    pub(super) report: &'a mut Report,
}

impl Checker<'_> {
    pub(super) async fn run(mut self) -> Result<(), Error> {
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
            let head = replay::head(self.connection, self.format, &id).await?;
            self.damaged(&id, head, &Damage::new("it has no events")).await?;
        }
        if let strays @ 1.. = replay::count_strays(self.connection).await? {
            self.report.add(format!("events that name no record: {strays}"));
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

        let stored = head.map(|head| Lifetime { opened: head.opened, closed: head.closed, retention: head.retention });
        match replayed {
            Ok(_) if self.format < FORMAT => Ok(()),
            Ok(Replayed { opened, closed, projection, .. }) => {
                let lifetime = Some(Lifetime { opened, closed, retention: projection.retention });
                self.compare(&id, &projection, lifetime.filter(|_| lifetime != stored)).await
            }
            Err(damage) if stored.is_some() || self.format < FORMAT => self.damaged(&id, head, &damage).await,
            // Nothing is known of it any more, so it can only be kept as closed.
            Err(damage) => {
                let lifetime = Lifetime { opened: Time::default(), closed: Some(Time::default()), retention: None };
                self.compare(&id, &Projection::default(), Some(lifetime)).await?;
                self.damaged(&id, head, &damage).await
            }
        }
    }

    async fn damaged(&mut self, id: &str, head: Option<Head>, damage: &Damage) -> Result<(), Error> {
        let accepts = matches!(self.mode, Mode::Repair { accept_damage: true, .. });
        if accepts && self.format == FORMAT {
            derived::accept_damage(self.connection, id).await?;
        }
        let is_accepted = accepts || head.is_some_and(|head| head.accepted);
        self.report.damaged += u64::from(!is_accepted);
        let note = if is_accepted { " (accepted)" } else { "" };
        self.report.add(format!("{} {} is damaged: {damage}{note}", self.journal.name, id.escape_debug()));
        Ok(())
    }

    fn derived(&mut self, fault: impl Display) {
        self.report.derived += 1;
        self.report.add(format!("{fault}{}", if matches!(self.mode, Mode::Report) { "" } else { " (rebuilt)" }));
    }

    async fn compare(&mut self, id: &str, projection: &Projection, lifetime: Option<Lifetime>) -> Result<(), Error> {
        let changes = Changes::between(&derived::stored(self.connection, id).await?, projection, lifetime);
        if changes.is_empty() {
            return Ok(());
        }
        let name = self.journal.name;
        self.derived(format!("the lists and claims of {name} {} disagree with its events", id.escape_debug()));
        if matches!(self.mode, Mode::Repair { .. }) { changes.overwrite(self.connection, id).await } else { Ok(()) }
    }

    /// The feed has at least the facts that the records now give, since each of those was once news.
    async fn check_feed(&mut self, least_facts: usize) -> Result<(), Error> {
        match facts::verify(self.connection).await {
            Ok(length) if usize::try_from(length).is_ok_and(|length| length >= least_facts) => return Ok(()),
            Ok(_) => self.derived("the feed lacks entries"),
            Err(Error::Damaged(damage)) => self.derived(damage),
            Err(error) => return Err(error),
        }
        match self.mode {
            Mode::Report => Ok(()),
            Mode::Repair { tag, .. } => {
                replay::rebuild(self.connection, self.journal, Rebuild::Feed, tag, |_, _| {}).await
            }
        }
    }
}
