//! An import's report and a league's history, as the API shows them.

use boliche_journal::Stored;
use boliche_proto::league::{events::v1 as stored, v1 as api};

use crate::{
    files::{Column, Remark, Report},
    rules::Differences,
};

pub(crate) fn report(report: Report, differences: Differences) -> api::ImportReport {
    let column = |(heading, column): (String, Option<Column>)| api::ColumnReading {
        heading,
        column: column.map(api::Column::from).unwrap_or_default().into(),
        game: if let Some(Column::Game(game)) = column { game } else { 0 },
    };
    let headers = report.headers.into_iter().map(|header| api::Header {
        file: header.file,
        row: header.row,
        kind: api::FileKind::from(header.kind).into(),
        columns: header.columns.into_iter().map(column).collect(),
    });
    let names = report.names.into_iter();
    let names =
        names.map(|it| api::NameReading { written: it.written, bowler: it.key, name: it.name, added: it.added });
    let remark =
        |Remark { file, row, reason, cell, message }| api::Remark { file, row, reason: reason.into(), cell, message };
    api::ImportReport {
        headers: headers.collect(),
        names: names.collect(),
        errors: report.errors.into_iter().map(remark).collect(),
        warnings: report.warnings.into_iter().map(remark).collect(),
        differences: differences.first.into_iter().map(|each| difference(each.into())).collect(),
        difference_count: differences.count,
    }
}

pub(crate) fn change(Stored { revision, time, actor, event }: Stored<stored::Event>) -> api::Change {
    let stored::Event { author, reason, differences, difference_count, nights, .. } = event;
    let differences = differences.into_iter().map(difference).collect();
    api::Change {
        revision,
        time: Some(time.into()),
        actor,
        author,
        reason,
        differences,
        difference_count,
        from_lanes: !nights.is_empty(),
    }
}

fn difference(
    stored::Difference { subject, name, week, lane, team, place, before, after }: stored::Difference,
) -> api::Difference {
    api::Difference { subject, name, week, lane, team, place, before, after }
}
