//! Tables as the API's messages.

mod game;

use boliche_journal::{Current, Error, Listed, Record};
use boliche_proto::boardgame::v1 as api;
use boliche_runtime::count;

use crate::model::{State, Tables};

/// A table that is not damaged.
pub(crate) fn whole_table(record: &Record<State>) -> Result<api::Table, Error> {
    record.whole().map(|_| table(record))
}

/// Of a damaged table, the little that is known.
pub(crate) fn table(record: &Record<State>) -> api::Table {
    let known = api::Table {
        id: record.id.clone(),
        revision: record.revision,
        open_time: Some(record.opened.into()),
        close_time: record.closed.map(Into::into),
        ..Default::default()
    };
    let Ok(state) = &record.state else { return api::Table { finished: true, damaged: true, ..known } };
    let (table, game) = (&state.table, state.table.game());
    api::Table {
        finished: state.up().is_none(),
        report: game.report(false),
        squares: game::squares(game),
        players: game::players(game, &state.names),
        up_player: game::number(state.up()),
        last_move: table.last_move().map(|played| game::played(game, played)),
        statistics: Some(game.into()),
        rules: Some(game.into()),
        move_count: count(table.move_count()),
        cash_history: game::cash_history(table),
        demo: state.demo,
        ..known
    }
}

pub(crate) fn summary(Listed { id, opened, closed, value, .. }: Listed<api::TableSummary>) -> api::TableSummary {
    api::TableSummary { id, open_time: Some(opened.into()), close_time: closed.map(Into::into), ..value }
}

/// The earliest opened first.
pub(crate) fn overview(mut records: Vec<Current<Tables>>) -> Vec<api::OpenTable> {
    records.sort_unstable_by(|a, b| (a.opened, &a.id).cmp(&(b.opened, &b.id)));
    records.iter().map(|record| glance(record)).collect()
}

fn glance(record: &Record<State>) -> api::OpenTable {
    let known = api::OpenTable { id: record.id.clone(), revision: record.revision, ..Default::default() };
    let Ok(state) = &record.state else { return api::OpenTable { damaged: true, ..known } };
    api::OpenTable {
        players: game::players(state.table.game(), &state.names),
        up_player: game::number(state.up()),
        rounds: state.table.game().rounds(),
        demo: state.demo,
        ..known
    }
}
