//! Opening a table, playing at it, and ending it.

use std::future::ready;

use boliche_journal::{Conditions, Current, Decision, Record, Subject, Target};
use boliche_journal_grpc::{conditions, guests, record_id};
use boliche_proto::boardgame::{
    events::v1::{Ended, Event, Rolled, Undone, event::Kind},
    v1::*,
};
use boliche_runtime::{Caller, Reply, refusal};
use tonic::Code;

use super::{Service, show, state};
use crate::{
    model::{State, Tables},
    wire::{request, status::status, view},
};

impl Service {
    pub(super) async fn create_table(&self, asked: CreateTableRequest) -> Reply<CreateTableResponse> {
        let (conditions, created) = (conditions(&asked, &asked.request_id, None)?, request::created(&asked));
        let _creating = self.creating.lock().await;
        let record = self.store.create(&conditions, |_| async {
            let created = created?;
            if self.store.all_open().await.map_err(status)?.len() >= self.max_open {
                let message = format!("the limit of {} open tables is reached; end one first", self.max_open);
                return Err(refusal(Code::FailedPrecondition, "TOO_MANY_TABLES", message));
            }
            let state = State::new(&created)?;
            Ok((Event { kind: Some(Kind::Created(created)) }, state))
        });
        Ok(CreateTableResponse { table: show(&*record.await.map_err(status)?)? })
    }

    pub(super) async fn roll_die(&self, caller: Caller, asked: RollDieRequest) -> Reply<RollDieResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let decide = |record: &Record<State>| {
            let die = request::die(asked.die)?;
            state(record)?.table.clone().roll(die)?;
            Ok(Kind::Rolled(Rolled { die: die.pips().into(), by_server: asked.die.is_none() }))
        };
        Ok(RollDieResponse { table: show(&*self.change(caller, conditions, &asked.table_id, decide).await?)? })
    }

    pub(super) async fn undo_die(&self, caller: Caller, asked: UndoDieRequest) -> Reply<UndoDieResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let decide = |record: &Record<State>| {
            state(record)?.table.clone().undo()?;
            Ok(Kind::Undone(Undone {}))
        };
        Ok(UndoDieResponse { table: show(&*self.change(caller, conditions, &asked.table_id, decide).await?)? })
    }

    pub(super) async fn end_table(&self, caller: Caller, asked: EndTableRequest) -> Reply<EndTableResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let record = self.change(caller, conditions, &asked.table_id, |_| Ok(Kind::Ended(Ended {}))).await?;
        Ok(EndTableResponse { table: Some(view::table(&record)) })
    }

    /// Stores the event that `decide` gives. That tries a move first, since one that fails to fold counts as damage.
    async fn change(
        &self,
        caller: Caller,
        conditions: Conditions,
        id: &str,
        decide: impl Fn(&Record<State>) -> Reply<Kind> + Sync,
    ) -> Reply<Current<Tables>> {
        let decide = |record: Current<Tables>, now| {
            ready(decide(&record).and_then(|kind| {
                let event = Event { kind: Some(kind) };
                match (&event.kind, &record.state) {
                    (Some(Kind::Ended(_)), Err(_)) => Ok(Decision::CloseDamaged(event)),
                    _ => Decision::folded(&record, event, now, &conditions.actor).map_err(status),
                }
            }))
        };
        let permit = |subject: Subject| guests::permit(&caller, subject);
        self.store.change(&conditions, Target::Id(record_id::<Tables>(id)?), permit, decide).await.map_err(status)
    }
}

#[cfg(test)]
mod tests {
    use boliche_journal::{Database, Storage, Store};
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn the_limit_on_open_tables_holds_in_a_rush_and_ending_one_makes_room() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&Storage::new(Database::Sqlite(folder.path().into())), Tables).await.unwrap();
        let service = Service::new(store, 3);
        let players = vec![NewPlayer { name: "Ana".into() }; 2];
        let request = CreateTableRequest { players, ..Default::default() };
        let create = || service.create_table(request.clone());

        let (mut opened, refused): (Vec<_>, Vec<_>) =
            join_all((0..10).map(|_| create())).await.into_iter().partition(Result::is_ok);
        assert_eq!(opened.len(), 3);
        assert!(refused.into_iter().all(|outcome| outcome.unwrap_err().message().contains("limit of 3 open tables")));

        let table_id = opened.remove(0).unwrap().table.unwrap().id;
        service.end_table(Caller::Staff, EndTableRequest { table_id, ..Default::default() }).await.unwrap();
        create().await.unwrap();
    }
}
