//! The gRPC service: thin over the rules and the journal.

mod model;
mod requests;
mod view;
mod workers;

use boliche_journal::{Command, Database, Filter, Paging, Store, Target};
use boliche_proto::boardgame::{
    events::v1::{self as stored, event::Kind},
    v1::{
        self as pb,
        board_game_service_server::{BoardGameService, BoardGameServiceServer},
    },
};
use boliche_runtime::{App, Caller, ReplyStream, refusal};
use futures_util::{StreamExt, TryStreamExt};
use tokio::sync::Mutex;
use tonic::{Code, Request, Response, Status};

use self::{
    model::{State, Tables},
    workers::Workers,
};
use crate::files;

const MAX_OPEN_TABLES: usize = 1_000;

type Reply<T> = Result<Response<T>, Status>;

/// The board-game service, with its tables in `database`.
pub async fn app(database: &Database) -> Result<App, boliche_journal::Error> {
    let service = Service::open(database, MAX_OPEN_TABLES).await?;
    let app = App::builder("board-game").healthy_when(service.tables.health());
    Ok(app.host(BoardGameServiceServer::new(service)).build())
}

struct Service {
    tables: Store<Tables>,
    max_open: usize,
    /// Held from counting the open tables to storing one more.
    creating: Mutex<()>,
    workers: Workers,
}

impl Service {
    async fn open(database: &Database, max_open: usize) -> Result<Self, boliche_journal::Error> {
        let tables = Store::open(database, Tables).await?;
        Ok(Self { tables, max_open, creating: Mutex::new(()), workers: Workers::new() })
    }

    /// Stores the event that `decide` gives, if the rules allow it.
    async fn change(
        &self,
        command: Command,
        id: &str,
        decide: impl Fn() -> Result<Kind, Status> + Sync,
    ) -> Result<Option<pb::Table>, Status> {
        let decide = &decide;
        let record = self.tables.change(&command, Target::Id(id), |before, _| async move {
            let (kind, mut state) = (decide()?, before.state.clone());
            state.apply(&kind)?;
            Ok((stored::Event { kind: Some(kind) }, state))
        });
        Ok(Some(view::table(&*record.await?)))
    }
}

#[tonic::async_trait]
impl BoardGameService for Service {
    type WatchTableStream = ReplyStream<pb::WatchTableResponse>;
    type WatchOverviewStream = ReplyStream<pb::WatchOverviewResponse>;

    async fn replay_game(&self, request: Request<pb::ReplayGameRequest>) -> Reply<pb::ReplayGameResponse> {
        self.workers.run(move || requests::replay(request.get_ref())).await.map(Response::new)
    }

    async fn create_table(&self, request: Request<pb::CreateTableRequest>) -> Reply<pb::CreateTableResponse> {
        let command = Command::new(&request, &request.get_ref().request_id, None)?;
        let created = self.workers.run(move || requests::created(request.get_ref())).await;
        let _creating = self.creating.lock().await;
        let record = self.tables.create(&command, |_| async {
            let created = created?;
            if self.tables.all_open().await?.len() >= self.max_open {
                let message = format!("the limit of {} open tables is reached; end one first", self.max_open);
                return Err(refusal(Code::FailedPrecondition, "TOO_MANY_TABLES", message));
            }
            let state = State::new(&created)?;
            Ok((stored::Event { kind: Some(Kind::Created(created)) }, state))
        });
        Ok(Response::new(pb::CreateTableResponse { table: Some(view::table(&*record.await?)) }))
    }

    async fn roll_die(&self, request: Request<pb::RollDieRequest>) -> Reply<pb::RollDieResponse> {
        let pb::RollDieRequest { table_id, die, expected_revision, request_id } = request.get_ref();
        let command = Command::new(&request, request_id, *expected_revision)?;
        let table = self.change(command, table_id, || requests::rolled(*die).map(Kind::Rolled)).await?;
        Ok(Response::new(pb::RollDieResponse { table }))
    }

    async fn undo_die(&self, request: Request<pb::UndoDieRequest>) -> Reply<pb::UndoDieResponse> {
        let pb::UndoDieRequest { table_id, expected_revision, request_id } = request.get_ref();
        let command = Command::new(&request, request_id, *expected_revision)?;
        let table = self.change(command, table_id, || Ok(Kind::Undone(stored::Undone {}))).await?;
        Ok(Response::new(pb::UndoDieResponse { table }))
    }

    async fn end_table(&self, request: Request<pb::EndTableRequest>) -> Reply<pb::EndTableResponse> {
        let pb::EndTableRequest { table_id, expected_revision, request_id } = request.get_ref();
        let command = Command::new(&request, request_id, *expected_revision)?;
        let table = self.change(command, table_id, || Ok(Kind::Ended(stored::Ended {}))).await?;
        Ok(Response::new(pb::EndTableResponse { table }))
    }

    async fn get_table(&self, request: Request<pb::GetTableRequest>) -> Reply<pb::GetTableResponse> {
        let record = self.tables.get(&Caller::of(&request), &request.get_ref().table_id).await?;
        Ok(Response::new(pb::GetTableResponse { table: Some(view::table(&record)) }))
    }

    async fn export_table(&self, request: Request<pb::ExportTableRequest>) -> Reply<pb::ExportTableResponse> {
        let record = self.tables.get(&Caller::of(&request), &request.get_ref().table_id).await?;
        let (table, game) = (&record.state.table, record.state.table.game());
        let (board, plays) = (files::write_board(game.board()), files::write_plays(table));
        Ok(Response::new(pb::ExportTableResponse { board, plays, rules: Some(game.into()) }))
    }

    async fn list_tables(&self, request: Request<pb::ListTablesRequest>) -> Reply<pb::ListTablesResponse> {
        let pb::ListTablesRequest { closed, page_size, page_token } = request.into_inner();
        let filter = Filter { closed, ..Filter::default() };
        let page = self.tables.list(&filter, Paging { size: page_size, token: &page_token }).await?;
        let tables = page.items.into_iter().map(view::summary).collect();
        Ok(Response::new(pb::ListTablesResponse { tables, next_page_token: page.next_token }))
    }

    async fn watch_table(&self, request: Request<pb::WatchTableRequest>) -> Reply<Self::WatchTableStream> {
        let records = self.tables.watch(&Caller::of(&request), &request.get_ref().table_id).await?;
        Ok(Response::new(records.map_ok(|record| pb::WatchTableResponse { table: Some(view::table(&record)) }).boxed()))
    }

    async fn get_overview(&self, _: Request<pb::GetOverviewRequest>) -> Reply<pb::GetOverviewResponse> {
        Ok(Response::new(pb::GetOverviewResponse { tables: view::overview(&self.tables.all_open().await?) }))
    }

    async fn watch_overview(&self, _: Request<pb::WatchOverviewRequest>) -> Reply<Self::WatchOverviewStream> {
        let states = self.tables.watch_open().await?;
        Ok(Response::new(states.map_ok(|open| pb::WatchOverviewResponse { tables: view::overview(&open) }).boxed()))
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn the_limit_on_open_tables_holds_in_a_rush_and_ending_one_makes_room() {
        let folder = tempfile::tempdir().unwrap();
        let service = Service::open(&Database::Sqlite(folder.path().into()), 3).await.unwrap();
        let players = vec![pb::NewPlayer { name: "Ana".into() }; 2];
        let request = pb::CreateTableRequest { players, ..Default::default() };
        let create = || service.create_table(Request::new(request.clone()));

        let (mut opened, refused): (Vec<_>, Vec<_>) =
            join_all((0..10).map(|_| create())).await.into_iter().partition(Result::is_ok);
        assert_eq!(opened.len(), 3);
        assert!(refused.into_iter().all(|outcome| outcome.unwrap_err().message().contains("limit of 3 open tables")));

        let table_id = opened.remove(0).unwrap().into_inner().table.unwrap().id;
        service.end_table(Request::new(pb::EndTableRequest { table_id, ..Default::default() })).await.unwrap();
        create().await.unwrap();
    }
}
