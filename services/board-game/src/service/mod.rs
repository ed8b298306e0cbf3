//! The gRPC service: thin over the rules and the journal.

mod model;
mod requests;
mod view;

use std::{future::ready, sync::Arc};

use boliche_journal::{Conditions, Decision, Failure, Journal, Record, Storage, StorageError, Store, Subject, Target};
use boliche_journal_grpc::{Erasures, Paging, conditions, guests, record_id, replies};
use boliche_proto::boardgame::{
    events::v1::{self as stored, event::Kind},
    v1::{
        self as api,
        board_game_service_server::{BoardGameService, BoardGameServiceServer},
    },
};
use boliche_proto::erasure::v1::erasure_service_server::ErasureServiceServer;
use boliche_runtime::{App, Caller, ReplyStream, refusal};
use tokio::sync::Mutex;
use tonic::{Code, Request, Response, Status};

use self::model::{LIST, State, Tables};
use crate::files;

const MAX_OPEN_TABLES: usize = 1_000;

type Reply<T> = Result<Response<T>, Status>;

/// The board-game service, with its tables in `storage`.
pub async fn app(storage: &Storage) -> Result<App, StorageError> {
    let service = Service::open(storage, MAX_OPEN_TABLES).await?;
    let app = App::builder("board-game").healthy_when(service.tables.health());
    let app = app.host(ErasureServiceServer::new(Erasures(service.tables.clone())));
    Ok(app.host(BoardGameServiceServer::new(service)).build())
}

/// The journal of tables.
pub fn journal() -> Journal {
    Journal::of(Tables)
}

struct Service {
    tables: Store<Tables>,
    max_open: usize,
    /// Held from counting the open tables to storing one more.
    creating: Mutex<()>,
}

impl Service {
    async fn open(storage: &Storage, max_open: usize) -> Result<Self, StorageError> {
        let tables = Store::open(storage, Tables).await?;
        Ok(Self { tables, max_open, creating: Mutex::new(()) })
    }

    /// Stores the event that `decide` gives, if the rules allow it.
    async fn change(
        &self,
        caller: Caller,
        conditions: Conditions,
        id: &str,
        decide: impl Fn() -> Result<Kind, Status> + Sync,
    ) -> Result<Arc<Record<State>>, Status> {
        let decide = |before: Arc<Record<State>>, _| {
            ready(decide().and_then(|kind| match (before.whole(), kind) {
                (Ok(state), kind) => {
                    let after = state.clone().apply(&kind)?;
                    Ok(Decision::Apply(stored::Event { kind: Some(kind) }, after))
                }
                (Err(_), kind @ Kind::Ended(_)) => Ok(Decision::CloseDamaged(stored::Event { kind: Some(kind) })),
                (Err(damaged), _) => Err(status(damaged)),
            }))
        };
        let (target, permit) =
            (Target::Id(record_id::<Tables>(id)?), |subject: Subject| guests::permit(&caller, subject));
        self.tables.change(&conditions, target, permit, decide).await.map_err(status)
    }
}

fn status(failure: impl Into<Failure<Status>>) -> Status {
    boliche_journal_grpc::status::<Tables>(failure)
}

fn whole_table(record: &Record<State>) -> Result<Option<api::Table>, Status> {
    view::whole_table(record).map(Some).map_err(status)
}

#[tonic::async_trait]
impl BoardGameService for Service {
    type WatchTableStream = ReplyStream<api::WatchTableResponse>;
    type WatchOverviewStream = ReplyStream<api::WatchOverviewResponse>;

    async fn replay_game(&self, request: Request<api::ReplayGameRequest>) -> Reply<api::ReplayGameResponse> {
        requests::replay(request.get_ref()).map(Response::new)
    }

    async fn create_table(&self, request: Request<api::CreateTableRequest>) -> Reply<api::CreateTableResponse> {
        let conditions = conditions(request.get_ref(), &request.get_ref().request_id, None)?;
        let created = requests::created(request.get_ref());
        let _creating = self.creating.lock().await;
        let record = self.tables.create(&conditions, |_| async {
            let created = created?;
            if self.tables.all_open().await.map_err(status)?.len() >= self.max_open {
                let message = format!("the limit of {} open tables is reached; end one first", self.max_open);
                return Err(refusal(Code::FailedPrecondition, "TOO_MANY_TABLES", message));
            }
            let state = State::new(&created)?;
            Ok((stored::Event { kind: Some(Kind::Created(created)) }, state))
        });
        Ok(Response::new(api::CreateTableResponse { table: whole_table(&*record.await.map_err(status)?)? }))
    }

    async fn roll_die(&self, request: Request<api::RollDieRequest>) -> Reply<api::RollDieResponse> {
        let api::RollDieRequest { table_id, die, expected_revision, request_id } = request.get_ref();
        let conditions = conditions(request.get_ref(), request_id, *expected_revision)?;
        let record = self
            .change(Caller::of(&request), conditions, table_id, || requests::rolled(*die).map(Kind::Rolled))
            .await?;
        Ok(Response::new(api::RollDieResponse { table: whole_table(&record)? }))
    }

    async fn undo_die(&self, request: Request<api::UndoDieRequest>) -> Reply<api::UndoDieResponse> {
        let api::UndoDieRequest { table_id, expected_revision, request_id } = request.get_ref();
        let conditions = conditions(request.get_ref(), request_id, *expected_revision)?;
        let record =
            self.change(Caller::of(&request), conditions, table_id, || Ok(Kind::Undone(stored::Undone {}))).await?;
        Ok(Response::new(api::UndoDieResponse { table: whole_table(&record)? }))
    }

    async fn end_table(&self, request: Request<api::EndTableRequest>) -> Reply<api::EndTableResponse> {
        let api::EndTableRequest { table_id, expected_revision, request_id } = request.get_ref();
        let conditions = conditions(request.get_ref(), request_id, *expected_revision)?;
        let record =
            self.change(Caller::of(&request), conditions, table_id, || Ok(Kind::Ended(stored::Ended {}))).await?;
        Ok(Response::new(api::EndTableResponse { table: Some(view::table(&record)) }))
    }

    async fn get_table(&self, request: Request<api::GetTableRequest>) -> Reply<api::GetTableResponse> {
        let record = guests::get(&self.tables, &Caller::of(&request), &request.get_ref().table_id).await?;
        Ok(Response::new(api::GetTableResponse { table: whole_table(&record)? }))
    }

    async fn export_table(&self, request: Request<api::ExportTableRequest>) -> Reply<api::ExportTableResponse> {
        let record = guests::get(&self.tables, &Caller::of(&request), &request.get_ref().table_id).await?;
        let table = &record.whole().map_err(status)?.table;
        let game = table.game();
        let (board, plays) = (files::write_board(game.board()), files::write_plays(table));
        Ok(Response::new(api::ExportTableResponse { board, plays, rules: Some(game.into()) }))
    }

    async fn list_tables(&self, request: Request<api::ListTablesRequest>) -> Reply<api::ListTablesResponse> {
        let api::ListTablesRequest { closed, page_size, page_token } = request.into_inner();
        let paging = Paging { size: page_size, token: &page_token };
        let page = paging.list(&self.tables, LIST.to_owned(), closed, i64::MIN..i64::MAX).await?;
        let tables = page.items.into_iter().map(view::summary).collect();
        Ok(Response::new(api::ListTablesResponse { tables, next_page_token: page.next_token }))
    }

    async fn watch_table(&self, request: Request<api::WatchTableRequest>) -> Reply<Self::WatchTableStream> {
        let records = guests::watch(&self.tables, &Caller::of(&request), &request.get_ref().table_id).await?;
        Ok(Response::new(replies::<Tables, _, _>(records, |record| {
            Ok(api::WatchTableResponse { table: Some(view::whole_table(&record)?) })
        })))
    }

    async fn get_overview(&self, _: Request<api::GetOverviewRequest>) -> Reply<api::GetOverviewResponse> {
        Ok(Response::new(api::GetOverviewResponse {
            tables: view::overview(self.tables.all_open().await.map_err(status)?),
        }))
    }

    async fn watch_overview(&self, _: Request<api::WatchOverviewRequest>) -> Reply<Self::WatchOverviewStream> {
        let states = self.tables.watch_open().await.map_err(status)?;
        Ok(Response::new(replies::<Tables, _, _>(states, |open| {
            Ok(api::WatchOverviewResponse { tables: view::overview(open) })
        })))
    }
}

#[cfg(test)]
mod tests {
    use boliche_journal::Database;
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn the_limit_on_open_tables_holds_in_a_rush_and_ending_one_makes_room() {
        let folder = tempfile::tempdir().unwrap();
        let service = Service::open(&Storage::new(Database::Sqlite(folder.path().into())), 3).await.unwrap();
        let players = vec![api::NewPlayer { name: "Ana".into() }; 2];
        let request = api::CreateTableRequest { players, ..Default::default() };
        let create = || service.create_table(Request::new(request.clone()));

        let (mut opened, refused): (Vec<_>, Vec<_>) =
            join_all((0..10).map(|_| create())).await.into_iter().partition(Result::is_ok);
        assert_eq!(opened.len(), 3);
        assert!(refused.into_iter().all(|outcome| outcome.unwrap_err().message().contains("limit of 3 open tables")));

        let table_id = opened.remove(0).unwrap().into_inner().table.unwrap().id;
        service.end_table(Request::new(api::EndTableRequest { table_id, ..Default::default() })).await.unwrap();
        create().await.unwrap();
    }
}
