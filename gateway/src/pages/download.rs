//! Scores as CSV: a row for each player in each game.

use axum::{
    body::Body,
    extract::{Path, Query},
    response::{IntoResponse, Response},
};
use boliche_proto::lane::v1::{ListSessionsResponse, Session, SessionSummary};
use futures_util::stream::BoxStream;
use http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use serde::Serialize;
use tonic::{Code, Status};

use super::{
    problem::Problem,
    records::{Search, every_game},
    visit::Visit,
};

/// The byte order mark makes spreadsheets read the names as UTF-8.
const HEADER: &str =
    "\u{feff}session,opened,lane,discipline,game,player,frames,scratch,handicap,total,finished,rank\r\n";

const TIME_FORMAT: &str = "%Y-%m-%d %H:%M:%S";

pub(super) fn attachment(name: &str, content_type: &str, body: impl Into<Body>) -> Response {
    let content_type = format!("{content_type}; charset=utf-8");
    ([(CONTENT_TYPE, content_type), (CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))], body.into())
        .into_response()
}

pub(super) async fn one_session(visit: Visit, Path(id): Path<String>) -> Result<Response, Problem> {
    let rows = rows(&visit, &visit.session(id).await?).await?;
    Ok(attachment("scores.csv", "text/csv", [HEADER.as_bytes(), &rows].concat()))
}

/// Sends every session that the search finds, one at a time. Any failure but damage breaks the download off.
pub(super) async fn search(visit: Visit, Query(search): Query<Search>) -> Result<Response, Problem> {
    let mut request = search.request(&visit.site.time_zone)?;
    let mut page = visit.api().lanes().list_sessions(request.clone()).await?.into_inner();
    let chunks: BoxStream<Result<Vec<u8>, Status>> = Box::pin(async_stream::try_stream! {
        yield HEADER.into();
        loop {
            let ListSessionsResponse { sessions, next_page_token } = page;
            for summary in sessions {
                yield rows_or_damage(&visit, summary).await?;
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
async fn rows_or_damage(visit: &Visit, summary: SessionSummary) -> Result<Vec<u8>, Status> {
    let read = async { rows(visit, &visit.session(summary.id.clone()).await?).await };
    match read.await {
        Err(status) if status.code() == Code::DataLoss => {
            let opened = visit.clock(&summary.open_time, TIME_FORMAT);
            to_csv([(&summary.id, opened, summary.lane, [""; 3], "damaged", [""; 5])])
        }
        outcome => outcome,
    }
}

async fn rows(visit: &Visit, session: &Session) -> Result<Vec<u8>, Status> {
    let opened = visit.clock(&session.open_time, TIME_FORMAT);
    let discipline = session.discipline().as_str_name().trim_start_matches("DISCIPLINE_").to_lowercase();
    let games = every_game(visit, session).await?;
    let lines = games.into_iter().flat_map(|game| game.lines.into_iter().map(move |line| (game.number, line)));
    to_csv(lines.map(|(number, line)| {
        let card = line.scorecard.unwrap_or_default();
        let game = (&session.id, &opened, session.lane, &discipline, number);
        let score = (card.text, card.total, line.handicap, line.total, card.complete);
        (game, as_text(&line.name), score, Some(line.rank).filter(|&rank| rank > 0))
    }))
}

fn to_csv(rows: impl IntoIterator<Item = impl Serialize>) -> Result<Vec<u8>, Status> {
    let mut format = csv::WriterBuilder::new();
    let mut csv = format.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::NonNumeric).from_writer(vec![]);
    for row in rows {
        csv.serialize(row).map_err(|error| Status::from_error(error.into()))?;
    }
    csv.into_inner().map_err(|error| error.into_error().into())
}

/// Puts an apostrophe wherever a spreadsheet could start a formula: at the start, and after a semicolon, which is the
/// separator where the decimal mark is a comma.
fn as_text(name: &str) -> String {
    let guard = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            format!("'{part}")
        } else {
            part.to_owned()
        }
    };
    Vec::from_iter(name.split(';').map(guard)).join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_a_formula() {
        for name in ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "\"=1"] {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        assert_eq!(as_text("a; =1;b"), "a;' =1;b");
        assert_eq!(as_text("Ana-Maria"), "Ana-Maria");
    }
}
