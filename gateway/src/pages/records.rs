//! Past sessions: the list, a session's score sheet and its history.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::lane::v1::{
    Change, ChangeKind, Game, GetGameRequest, ListChangesRequest, ListSessionsRequest, ListSessionsResponse, Session,
};
use boliche_proto::scoring::v1::Ball;
use jiff::{ToSpan, civil::Date, tz::TimeZone};
use prost_types::Timestamp;
use serde::Deserialize;
use tonic::Status;

use super::{
    problem::Problem,
    sheet::Sheet,
    visit::{Page, Visit, render},
};

/// The search form as the browser sends it, where a field left blank is an empty text.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Search {
    state: String,
    lane: String,
    from: String,
    to: String,
    page: String,
}

impl Search {
    pub(super) fn request(&self, zone: &TimeZone) -> Result<ListSessionsRequest, Problem> {
        let lane = if self.lane.is_empty() { Ok(0) } else { self.lane.parse() };
        Ok(ListSessionsRequest {
            closed: (!self.state.is_empty()).then(|| self.state == "closed"),
            lane: lane.map_err(|_| Problem::BadRequest("the lane must be a number".to_owned()))?,
            opened_since: midnight(&self.from, 0, zone)?,
            opened_before: midnight(&self.to, 1, zone)?,
            page_token: self.page.clone(),
            ..Default::default()
        })
    }
}

/// When the day `days_later` than `date` begins at the venue.
fn midnight(date: &str, days_later: i32, zone: &TimeZone) -> Result<Option<Timestamp>, Problem> {
    if date.is_empty() {
        return Ok(None);
    }
    let start =
        date.parse().and_then(|date: Date| date.checked_add(days_later.days())?.to_zoned_datetime(zone.clone()));
    let start =
        start.map_err(|_| Problem::BadRequest("a date must be a real day, written as 2030-12-31".to_owned()))?;
    Ok(Some(Timestamp { seconds: start.timestamp().as_second(), nanos: 0 }))
}

#[derive(Template)]
#[template(path = "sessions.html")]
struct Sessions {
    visit: Visit,
    search: Search,
    found: ListSessionsResponse,
}

pub(super) async fn list(visit: Visit, Query(search): Query<Search>) -> Page {
    let found = visit.api().lanes().list_sessions(search.request(&visit.site.time_zone)?).await?.into_inner();
    render(&Sessions { visit, search, found })
}

#[derive(Template)]
#[template(path = "score_sheet.html")]
struct ScoreSheet {
    visit: Visit,
    session: Session,
    sheets: Vec<Sheet>,
}

pub(super) async fn score_sheet(visit: Visit, Path(id): Path<String>) -> Page {
    let session = visit.session(id).await?;
    let games = every_game(&visit, &session).await?;
    let sheets = games.into_iter().map(|game| Sheet::new(game, session.discipline())).collect();
    render(&ScoreSheet { visit, session, sheets })
}

/// The session has its latest game, so only the earlier ones are fetched.
pub(super) async fn every_game(visit: &Visit, session: &Session) -> Result<Vec<Game>, Status> {
    let (mut lanes, mut games) = (visit.api().lanes(), Vec::new());
    let latest = session.game.clone().unwrap_or_default();
    for game in 1..latest.number {
        games.extend(lanes.get_game(GetGameRequest { session_id: session.id.clone(), game }).await?.into_inner().game);
    }
    games.push(latest);
    Ok(games)
}

#[derive(Deserialize)]
pub(super) struct Paging {
    #[serde(default)]
    pub(super) page: String,
}

#[derive(Template)]
#[template(path = "history.html")]
struct History {
    visit: Visit,
    session: Session,
    changes: Vec<Change>,
    next_page: String,
}

impl History {
    fn kind(&self, change: &Change) -> String {
        let lang = self.visit.lang;
        match change.kind() {
            ChangeKind::Opened => lang.lane_opened(),
            ChangeKind::RollRecorded => lang.ball_recorded(),
            ChangeKind::Undone => lang.undone(),
            ChangeKind::FrameCorrected => lang.frame_corrected(),
            ChangeKind::PlayerAdded => lang.player_added(),
            ChangeKind::PlayerUpdated => lang.player_updated(),
            ChangeKind::PlayerRemoved => lang.player_removed(),
            ChangeKind::GameStarted => lang.game_started(),
            ChangeKind::GamesBought => lang.games_bought(),
            ChangeKind::Moved => lang.moved(),
            ChangeKind::Closed => lang.lane_closed(),
            ChangeKind::MinutesAdded if change.minutes < 0 => lang.minutes_taken_off(),
            ChangeKind::MinutesAdded => lang.minutes_added(),
            ChangeKind::ClockStopped => lang.clock_was_stopped(),
            ChangeKind::ClockStarted => lang.clock_was_started(),
            ChangeKind::Parked => lang.party_was_parked(),
            ChangeKind::Resumed => lang.session_was_resumed(),
            ChangeKind::PlayersReordered => lang.order_changed(),
            ChangeKind::PlayerPutUp => lang.player_put_up(),
            ChangeKind::FrameHandedOver => lang.frame_handed_over(),
            ChangeKind::PlayerSubstituted => lang.player_substituted(),
            ChangeKind::OptionsSet => lang.options_changed(),
            ChangeKind::Unspecified => lang.other_change(),
        }
    }

    fn counts(&self, balls: &[Ball]) -> String {
        let count = |ball: &Ball| match ball.pins {
            _ if ball.foul => "F".to_owned(),
            Some(pins) => pins.to_string(),
            None => self.visit.lang.left_standing(Vec::from_iter(ball.standing.iter().map(i32::to_string)).join("-")),
        };
        if balls.is_empty() { "∅".to_owned() } else { Vec::from_iter(balls.iter().map(count)).join(", ") }
    }
}

pub(super) async fn history(visit: Visit, Path(id): Path<String>, Query(Paging { page }): Query<Paging>) -> Page {
    let request = ListChangesRequest { session_id: id.clone(), page_size: 200, page_token: page };
    let found = visit.api().lanes().list_changes(request).await?.into_inner();
    let session = visit.session(id).await?;
    render(&History { visit, session, changes: found.changes, next_page: found.next_page_token })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_covers_whole_days_of_the_venue() {
        let search = Search { from: "2030-01-01".into(), to: "2030-01-01".into(), ..Default::default() };
        let request = search.request(&TimeZone::get("America/Sao_Paulo").unwrap()).unwrap();
        assert_eq!(request.opened_since.unwrap().to_string(), "2030-01-01T03:00:00Z");
        assert_eq!(request.opened_before.unwrap().to_string(), "2030-01-02T03:00:00Z");
    }
}
