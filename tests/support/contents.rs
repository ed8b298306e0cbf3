//! Everything that a venue has stored, as its API shows it.

use boliche_proto::{boardgame::v1 as board, lane::v1::*};

use super::Server;

#[derive(Debug, PartialEq)]
pub(crate) struct Contents {
    /// The earliest opened first, each with all of its games and its history.
    pub(crate) sessions: Vec<(Session, Vec<Game>, Vec<Change>)>,
    pub(crate) tables: Vec<(board::Table, board::ExportTableResponse)>,
    pub(crate) best_games: Vec<BestGame>,
}

impl Contents {
    pub(crate) async fn of(server: &Server) -> Self {
        let (mut lanes, mut board) = (server.lanes(), server.board());
        let overview = GetOverviewRequest { best_since: Some(Default::default()), ..Default::default() };
        let best_games = lanes.get_overview(overview).await.unwrap().into_inner().overview.unwrap().best_games;
        let mut contents = Self { sessions: Vec::new(), tables: Vec::new(), best_games };

        let listed = lanes.list_sessions(ListSessionsRequest { page_size: 500, ..Default::default() }).await.unwrap();
        for summary in listed.into_inner().sessions.into_iter().rev() {
            let id = || summary.id.clone();
            let session = lanes.get_session(GetSessionRequest { session_id: id() }).await.unwrap().into_inner().session;
            let mut games = Vec::new();
            for game in 1..=summary.game_count {
                games
                    .extend(lanes.get_game(GetGameRequest { session_id: id(), game }).await.unwrap().into_inner().game);
            }
            let history =
                lanes.list_changes(ListChangesRequest { session_id: id(), page_size: 500, ..Default::default() });
            contents.sessions.push((session.unwrap(), games, history.await.unwrap().into_inner().changes));
        }
        let listed =
            board.list_tables(board::ListTablesRequest { page_size: 500, ..Default::default() }).await.unwrap();
        for summary in listed.into_inner().tables.into_iter().rev() {
            let table =
                board.get_table(board::GetTableRequest { table_id: summary.id.clone() }).await.unwrap().into_inner();
            let files =
                board.export_table(board::ExportTableRequest { table_id: summary.id }).await.unwrap().into_inner();
            contents.tables.push((table.table.unwrap(), files));
        }
        contents
    }
}
