//! Tables as the API's messages.

use std::sync::Arc;

use boliche_journal::{Listed, Record};
use boliche_proto::boardgame::v1 as pb;

use super::model::State;
use crate::wire;

pub(super) fn table(record: &Record<State>) -> pb::Table {
    let (state, table, game) = (&record.state, &record.state.table, record.state.table.game());
    pb::Table {
        id: record.id.clone(),
        revision: record.revision,
        finished: state.up().is_none(),
        report: game.report(false),
        squares: wire::squares(game),
        players: wire::players(game, &state.names),
        up_player: wire::number(state.up()),
        last_move: table.last_move().map(|played| wire::played(game, played)),
        statistics: Some(game.into()),
        rules: Some(game.into()),
        move_count: wire::int(table.move_count()),
        cash_history: wire::cash_history(table),
        open_time: Some(record.opened.into()),
        close_time: record.closed.map(Into::into),
        demo: state.demo,
        damaged: false,
    }
}

pub(super) fn summary(Listed { id, opened, closed, summary }: Listed<pb::TableSummary>) -> pb::TableSummary {
    pb::TableSummary { id, open_time: Some(opened.into()), close_time: closed.map(Into::into), ..summary }
}

pub(super) fn overview(records: &[Arc<Record<State>>]) -> Vec<pb::OpenTable> {
    let glance = |record: &Arc<Record<State>>| pb::OpenTable {
        id: record.id.clone(),
        revision: record.revision,
        players: wire::players(record.state.table.game(), &record.state.names),
        up_player: wire::number(record.state.up()),
        rounds: record.state.table.game().rounds(),
        demo: record.state.demo,
        damaged: false,
    };
    records.iter().map(glance).collect()
}
