//! Importing and exporting a league's files.

use askama::Template;
use axum::{
    extract::{Path, Query, Request},
    response::{IntoResponse, Response},
};
use boliche_proto::league::v1::{ExportFileRequest, FileFormat, FileKind, ImportReport, PreviewImportRequest, Remark};
use boliche_runtime::Caller;
use http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};

use super::shown::Shown;
use crate::{
    pages::{
        problem::Problem,
        visit::{Page, Visit, render},
    },
    web::posted,
};

#[derive(Template)]
#[template(path = "league/files.html")]
struct Files {
    visit: Visit,
    league: Shown,
}

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Page {
    let league = Shown::for_staff(&visit, id).await?;
    render(&Files { visit, league })
}

#[derive(Template)]
#[template(path = "league/preview.html")]
struct Preview {
    visit: Visit,
    league: Shown,
    revision: i64,
    report: ImportReport,
}

impl Preview {
    /// The errors and then the warnings, each with its class.
    fn remarks(&self) -> [(&str, &[Remark]); 2] {
        [("warning fault", &self.report.errors), ("warning", &self.report.warnings)]
    }
}

/// Takes a `PreviewImportRequest` as JSON.
pub(super) async fn preview(visit: Visit, request: Request) -> Page {
    visit.require_staff()?;
    let request: PreviewImportRequest = posted(&Caller::Staff, request).await?;
    let league = Shown::for_staff(&visit, request.league_id.clone()).await?;
    let reply = visit.leagues()?.preview_import(request).await?.into_inner();
    render(&Preview { visit, league, revision: reply.revision, report: reply.report.unwrap_or_default() })
}

#[derive(serde::Deserialize)]
pub(super) struct Wanted {
    kind: String,
    #[serde(default)]
    format: String,
    #[serde(default)]
    week: i32,
}

pub(super) async fn export(
    visit: Visit,
    Path(league_id): Path<String>,
    Query(wanted): Query<Wanted>,
) -> Result<Response, Problem> {
    let kind =
        FileKind::from_str_name(&format!("FILE_KIND_{}", wanted.kind.to_uppercase())).ok_or(Problem::NotFound)?;
    let format = Some(wanted.format.to_uppercase()).filter(|name| !name.is_empty()).unwrap_or_else(|| "CSV".to_owned());
    let format = FileFormat::from_str_name(&format!("FILE_FORMAT_{format}")).ok_or(Problem::NotFound)?;
    let request = ExportFileRequest { league_id, kind: kind.into(), format: format.into(), week: wanted.week };
    let reply = visit.leagues()?.export_file(request).await?.into_inner();
    let file = reply.file.unwrap_or_default();
    let disposition = format!("attachment; filename=\"{}\"", file.name);
    Ok(([(CONTENT_TYPE, reply.content_type), (CONTENT_DISPOSITION, disposition)], file.content).into_response())
}
