//! Scores as CSV: a row for each player in each game.

use axum::{
    body::Body,
    extract::{Path, Query},
    response::{IntoResponse, Response},
};
use boliche_proto::lane::v1::{ListSessionsResponse, Session, SessionSummary};
use futures_util::stream::BoxStream;
use http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use tonic::{Code, Status};

use super::{
    problem::Problem,
    records::Search,
    score_sheet::{ReadOnly, every_game},
    sheet::sat_out,
    spreadsheet::Separator,
    visit::Visit,
};

#[rustfmt::skip]
const COLUMNS: &[&str] = &[
    "session", "opened", "lane", "discipline", "game", "player", "frames", "scratch", "handicap", "total", "finished",
    "rank",
];

const TIME_FORMAT: &str = "%Y-%m-%d %H:%M:%S";

pub(super) fn attachment(name: &str, content_type: &str, body: impl Into<Body>) -> Response {
    let content_type = format!("{content_type}; charset=utf-8");
    ([(CONTENT_TYPE, content_type), (CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))], body.into())
        .into_response()
}

pub(super) async fn one_session(
    visit: Visit,
    csv: Separator,
    Path(id): Path<String>,
    Query(link): Query<ReadOnly>,
) -> Result<Response, Problem> {
    let visit = link.visit(visit, &id);
    let rows = rows(&visit, csv, &visit.session(id).await?).await?;
    Ok(attachment("scores.csv", "text/csv", [csv.header(COLUMNS), rows].concat()))
}

/// Sends every session that the search finds, one at a time. Any failure but damage breaks the download off.
pub(super) async fn search(visit: Visit, csv: Separator, Query(search): Query<Search>) -> Result<Response, Problem> {
    let mut request = search.request(&visit.site.time_zone)?;
    let mut page = visit.api().lanes().list_sessions(request.clone()).await?.into_inner();
    let chunks: BoxStream<Result<Vec<u8>, Status>> = Box::pin(async_stream::try_stream! {
        yield csv.header(COLUMNS);
        loop {
            let ListSessionsResponse { sessions, next_page_token } = page;
            for summary in sessions {
                yield rows_or_damage(&visit, csv, summary).await?;
            }
            if next_page_token.is_empty() {
                break;
            }
            request.page_token = next_page_token;
            page = visit.api().lanes().list_sessions(request.clone()).await?.into_inner();
        }
    });
    Ok(attachment("sessions.csv", "text/csv", Body::from_stream(chunks)))
}

/// A damaged session gets one row, with `damaged` for its frames and nothing that could be taken for a score.
async fn rows_or_damage(visit: &Visit, csv: Separator, summary: SessionSummary) -> Result<Vec<u8>, Status> {
    let read = async { rows(visit, csv, &visit.session(summary.id.clone()).await?).await };
    match read.await {
        Err(status) if status.code() == Code::DataLoss => {
            let opened = visit.clock(&summary.open_time, TIME_FORMAT);
            csv.rows([(&summary.id, opened, summary.lane, [""; 3], "damaged", [""; 5])])
        }
        outcome => outcome,
    }
}

async fn rows(visit: &Visit, csv: Separator, session: &Session) -> Result<Vec<u8>, Status> {
    let opened = visit.clock(&session.open_time, TIME_FORMAT);
    let discipline = session.discipline().as_str_name().trim_start_matches("DISCIPLINE_").to_lowercase();
    let games = every_game(visit, session).await?;
    let lines = games.into_iter().flat_map(|game| game.lines.into_iter().map(move |line| (game.number, line)));
    csv.rows(lines.map(|(number, line)| {
        let counts = !sat_out(&line, number, session);
        let card = line.scorecard.unwrap_or_default();
        let game = (&session.id, &opened, session.lane, &discipline, number);
        let score = (card.text, card.total, line.handicap, counts.then_some(line.total), card.complete);
        (game, csv.text(&line.name), score, Some(line.rank).filter(|&rank| rank > 0))
    }))
}
