//! Imports and exports.

use std::sync::Arc;

use boliche_journal::Record;
use boliche_proto::league::v1::*;
use boliche_runtime::{Caller, Reply, check_reply_size, invalid};
use boliche_table::Format;
use parking_lot::Mutex;
use tonic::Status;

use super::{
    Service,
    change::{Change, change_of},
    league, work_on,
};
use crate::{
    files::{self, Import, Kind},
    model::State,
    rules::{self, Differences, Error},
    wire::{request, status::malformed_files, view},
};

/// A small workbook can unpack to a large table, so the size of a request says nothing.
const ALWAYS_HEAVY: usize = usize::MAX;

/// Gives the report, and the refusal if it has errors. The league is then as it was.
fn import(import: &Import, league: &mut rules::League) -> Reply<(ImportReport, Option<Status>)> {
    import.bowler.as_ref().map(|key| league.season.bowler(key).ok_or(Error::NoSuchBowler)).transpose()?;
    let mut after = league.clone();
    let report = import.apply(&mut after.season);
    let (refusal, mut differences) = (malformed_files(&report.errors), Differences::default());
    if refusal.is_none() {
        differences = Differences::between(league, &after);
        *league = after;
    }
    Ok((view::report(report, differences), refusal))
}

impl Service {
    pub(super) async fn preview_import(&self, asked: PreviewImportRequest) -> Reply<PreviewImportResponse> {
        let files = request::import(asked.files, asked.week, asked.bowler)?;
        let preview = move |record: &Record<State>| {
            let (report, _) = import(&files, &mut league(record)?.clone())?;
            Ok(PreviewImportResponse { revision: record.revision, report: Some(report) })
        };
        work_on(&Caller::Staff, self.get(&asked.league_id).await?, ALWAYS_HEAVY, preview).await
    }

    pub(super) async fn import_files(&self, asked: ImportFilesRequest) -> Reply<ImportFilesResponse> {
        let change = Change { weight: ALWAYS_HEAVY, ..change_of!(asked) };
        let files = Arc::new(request::import(asked.files, asked.week, asked.bowler)?);
        let latest = Arc::new(Mutex::new(ImportReport::default()));
        let kept = latest.clone();
        let edit = move |league: &mut rules::League| {
            let (report, refusal) = import(&files, league)?;
            refusal.map_or(Ok(()), Err).map(|()| *kept.lock() = report)
        };
        let revision = self.change(change, edit).await?.revision;
        Ok(ImportFilesResponse { revision, report: Some(std::mem::take(&mut latest.lock())) })
    }

    pub(super) async fn export_file(&self, asked: ExportFileRequest) -> Reply<ExportFileResponse> {
        let (kind, stem) = match (asked.kind(), asked.week) {
            (FileKind::Rules, _) => (Kind::Rules, "rules".to_owned()),
            (FileKind::Roster, _) => (Kind::Roster, "roster".to_owned()),
            (FileKind::Scores, 0) => (Kind::Scores, "scores".to_owned()),
            (FileKind::Scores, week) => (Kind::Scores, format!("week-{week}")),
            (FileKind::Unspecified, _) => {
                return Err(invalid("kind", "INVALID_FILE_KIND", "kind must say what to export"));
            }
        };
        let (format, extension, content_type) = match FileFormat::try_from(asked.format) {
            Ok(FileFormat::Unspecified | FileFormat::Csv) => {
                (Format::Delimited(b','), "csv", "text/csv; charset=utf-8")
            }
            Ok(FileFormat::SemicolonCsv) => (Format::Delimited(b';'), "csv", "text/csv; charset=utf-8"),
            Ok(FileFormat::Tsv) => (Format::Delimited(b'\t'), "tsv", "text/tab-separated-values; charset=utf-8"),
            Ok(FileFormat::Xlsx) => {
                (Format::Xlsx, "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
            }
            Err(_) => return Err(invalid("format", "UNKNOWN_FILE_FORMAT", "format is not one that this server knows")),
        };
        let week = Some(asked.week).filter(|&week| week != 0 && kind == Kind::Scores);
        let export = move |record: &Record<State>| {
            let season = &league(record)?.season;
            week.map(|week| season.week(week).ok_or(Error::NoSuchWeek(week))).transpose()?;
            let content = boliche_table::write(files::export(season, kind, week), format)?;
            let file = Some(File { name: format!("{stem}.{extension}"), content });
            check_reply_size(
                ExportFileResponse { file, content_type: content_type.to_owned() },
                "export a week at a time",
            )
        };
        work_on(&Caller::Staff, self.get(&asked.league_id).await?, ALWAYS_HEAVY, export).await
    }
}
