//! Tables, their lists and their files, and replays. Nothing here is stored.

use boliche_journal_grpc::{Paging, guests, replies};
use boliche_proto::boardgame::v1::*;
use boliche_runtime::{Caller, Reply, ReplyStream};

use super::{Service, show, state};
use crate::{
    files,
    model::{LIST, Tables},
    wire::{request, status::status, view},
};

impl Service {
    pub(super) async fn replay_game(&self, asked: ReplayGameRequest) -> Reply<ReplayGameResponse> {
        request::replay(&asked)
    }

    pub(super) async fn get_table(&self, caller: Caller, asked: GetTableRequest) -> Reply<GetTableResponse> {
        let record = guests::get(&self.store, &caller, &asked.table_id).await?;
        Ok(GetTableResponse { table: show(&record)? })
    }

    pub(super) async fn export_table(&self, caller: Caller, asked: ExportTableRequest) -> Reply<ExportTableResponse> {
        let record = guests::get(&self.store, &caller, &asked.table_id).await?;
        let table = &state(&record)?.table;
        let game = table.game();
        let (board, plays) = (files::write_board(game.board()), files::write_plays(table));
        Ok(ExportTableResponse { board, plays, rules: Some(game.into()) })
    }

    pub(super) async fn list_tables(&self, asked: ListTablesRequest) -> Reply<ListTablesResponse> {
        let paging = Paging { size: asked.page_size, token: &asked.page_token };
        let page = paging.list(&self.store, LIST.to_owned(), asked.closed, i64::MIN..i64::MAX).await?;
        let tables = page.items.into_iter().map(view::summary).collect();
        Ok(ListTablesResponse { tables, next_page_token: page.next_token })
    }

    pub(super) async fn watch_table(
        &self,
        caller: Caller,
        asked: WatchTableRequest,
    ) -> Reply<ReplyStream<WatchTableResponse>> {
        let records = guests::watch(&self.store, &caller, &asked.table_id).await?;
        Ok(replies::<Tables, _, _>(records, |record| {
            Ok(WatchTableResponse { table: Some(view::whole_table(&record)?) })
        }))
    }

    pub(super) async fn get_overview(&self, _: GetOverviewRequest) -> Reply<GetOverviewResponse> {
        Ok(GetOverviewResponse { tables: view::overview(self.store.all_open().await.map_err(status)?) })
    }

    pub(super) async fn watch_overview(&self, _: WatchOverviewRequest) -> Reply<ReplyStream<WatchOverviewResponse>> {
        let states = self.store.watch_open().await.map_err(status)?;
        Ok(replies::<Tables, _, _>(states, |open| Ok(WatchOverviewResponse { tables: view::overview(open) })))
    }
}
