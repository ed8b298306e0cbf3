//! An import's report and a league's history, as the API shows them.

use boliche_journal::Stored;
use boliche_proto::league::{events::v1 as stored, v1 as pb};

use crate::{
    files::{Column, Remark, Report},
    rules::Differences,
};

pub(crate) fn report(report: Report, differences: Differences) -> pb::ImportReport {
    let column = |(heading, column): (String, Option<Column>)| pb::ColumnReading {
        heading,
        column: column.map(pb::Column::from).unwrap_or_default().into(),
        game: if let Some(Column::Game(game)) = column { game } else { 0 },
    };
    let headers = report.headers.into_iter().map(|header| pb::Header {
        file: header.file,
        row: header.row,
        kind: pb::FileKind::from(header.kind).into(),
        columns: header.columns.into_iter().map(column).collect(),
    });
    let names = report.names.into_iter();
    let names = names.map(|it| pb::NameReading { written: it.written, bowler: it.key, name: it.name, added: it.added });
    let remark =
        |Remark { file, row, reason, cell, message }| pb::Remark { file, row, reason: reason.into(), cell, message };
    pb::ImportReport {
        headers: headers.collect(),
        names: names.collect(),
        errors: report.errors.into_iter().map(remark).collect(),
        warnings: report.warnings.into_iter().map(remark).collect(),
        differences: differences.first.into_iter().map(|each| difference(each.into())).collect(),
        difference_count: differences.count,
    }
}

pub(crate) fn change(Stored { revision, time, actor, event }: Stored<stored::Event>) -> pb::Change {
    let stored::Event { author, reason, differences, difference_count, nights, .. } = event;
    let differences = differences.into_iter().map(difference).collect();
    pb::Change {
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
) -> pb::Difference {
    pb::Difference { subject, name, week, lane, team, place, before, after }
}
