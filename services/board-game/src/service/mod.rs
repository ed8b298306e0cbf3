//! The gRPC face of the board game. Each method reads its request, asks the rules or the journal, and shows the answer.

mod change;
mod reading;

use boliche_journal::{Record, Store};
use boliche_proto::boardgame::v1::{board_game_service_server::BoardGameService, *};
use boliche_runtime::{Reply, ReplyStream, serve};
use tokio::sync::Mutex;

use crate::{
    model::{State, Tables},
    wire::{status::status, view},
};

pub(crate) struct Service {
    store: Store<Tables>,
    max_open: usize,
    /// Held from counting the open tables to storing one more.
    creating: Mutex<()>,
}

impl Service {
    pub(crate) fn new(store: Store<Tables>, max_open: usize) -> Self {
        Self { store, max_open, creating: Mutex::new(()) }
    }
}

fn state(record: &Record<State>) -> Reply<&State> {
    record.whole().map_err(status)
}

fn show(record: &Record<State>) -> Reply<Option<Table>> {
    view::whole_table(record).map(Some).map_err(status)
}

serve! {
    impl BoardGameService for Service, by |service| service;

    type WatchTableStream = ReplyStream<WatchTableResponse>;
    type WatchOverviewStream = ReplyStream<WatchOverviewResponse>;

    with_caller {
        roll_die(RollDieRequest) -> RollDieResponse;
        undo_die(UndoDieRequest) -> UndoDieResponse;
        end_table(EndTableRequest) -> EndTableResponse;
        get_table(GetTableRequest) -> GetTableResponse;
        export_table(ExportTableRequest) -> ExportTableResponse;
        watch_table(WatchTableRequest) -> Self::WatchTableStream;
    }
    without_caller {
        replay_game(ReplayGameRequest) -> ReplayGameResponse;
        create_table(CreateTableRequest) -> CreateTableResponse;
        list_tables(ListTablesRequest) -> ListTablesResponse;
        get_overview(GetOverviewRequest) -> GetOverviewResponse;
        watch_overview(WatchOverviewRequest) -> Self::WatchOverviewStream;
    }
}
