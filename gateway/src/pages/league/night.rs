//! A week's matches on the lanes: starting them, and seeing how far they are.

use askama::Template;
use axum::{
    extract::{Path, Query},
    response::{IntoResponse, Response},
};
use boliche_proto::{
    lane::v1::Lane,
    league::v1::{Detail, MatchResult},
    venue::v1::Venue,
};

use super::{Asked, shown::Shown};
use crate::pages::{
    desk::vacancy::Vacancy,
    problem::Problem,
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "league/night.html")]
struct Night {
    visit: Visit,
    league: Shown,
    asked: Asked,
    venue: Venue,
}

pub(super) async fn page(
    visit: Visit,
    Path(id): Path<String>,
    Query(asked): Query<Asked>,
) -> Result<Response, Problem> {
    visit.require_staff()?;
    if asked.week == 0 {
        return Shown::to_week_in_hand(&visit, id, "night").await;
    }
    let (league, venue) = tokio::join!(Shown::week_of(&visit, id, asked.week, Detail::Sides), visit.venue(Vec::new()));
    render(&Night { visit, league: league?, asked, venue: venue? }).map(IntoResponse::into_response)
}

impl Night {
    fn lane(&self, number: i32) -> Option<&Lane> {
        self.venue.lanes.iter().find(|lane| lane.number == number)
    }

    /// The odd lane of a match that is being bowled.
    fn under_way(&self, result: &MatchResult) -> Option<&Lane> {
        let session_id = &result.night.as_ref()?.session_id;
        self.venue.lanes.iter().chain(&self.venue.parked).find(|lane| lane.session_id == *session_id)
    }

    fn is_parked(&self, lane: &Lane) -> bool {
        self.venue.parked.iter().any(|parked| parked.session_id == lane.session_id)
    }

    fn is_practice(&self, lane: &Lane) -> bool {
        lane.fixture.as_ref().is_some_and(|fixture| fixture.practice)
    }

    fn can_start(&self, result: &MatchResult) -> bool {
        let has_games = result.sides.iter().any(|side| !side.forfeit && !side.totals.is_empty());
        let was_bowled = result.night.as_ref().is_some_and(|night| !night.closed || has_games);
        !self.league.archived && !result.finished && !was_bowled
    }

    fn can_start_week(&self) -> bool {
        let is_ready = |result| self.can_start(result) && self.obstacles(result).is_empty();
        self.league.results.matches.iter().any(|result| is_ready(result) && !result.postponed)
    }

    /// What keeps a match from its own pair.
    fn obstacles(&self, result: &MatchResult) -> Vec<String> {
        let lang = self.visit.lang;
        let obstacle = |number| match self.lane(number) {
            None if self.venue.lanes.is_empty() => None,
            None => Some(lang.pair_lane_missing(number)),
            Some(lane) if lane.block.is_some() => Some(lang.pair_lane_blocked(number)),
            Some(lane) => (!lane.session_id.is_empty()).then(|| lang.pair_lane_taken(number)),
        };
        [result.lane, result.lane + 1].into_iter().filter_map(obstacle).collect()
    }

    /// The free pairs: its own first, and last those that the week's other matches still need.
    fn pairs_for(&self, result: &MatchResult) -> Vec<i32> {
        let is_needed = |lane| self.league.results.matches.iter().any(|it| it.lane == lane && self.can_start(it));
        let mut pairs = Vec::from_iter(Vacancy::pairs(&self.venue).into_iter().map(|free| free.lane));
        pairs.sort_by_key(|&lane| (lane != result.lane, is_needed(lane)));
        pairs
    }
}

#[derive(Template)]
#[template(path = "league/date.html")]
struct Date {
    visit: Visit,
    league: Shown,
    asked: Asked,
}

/// What the desk's timeline shows of a league's date.
pub(super) async fn date(visit: Visit, Path(id): Path<String>, Query(asked): Query<Asked>) -> Page {
    render(&Date { league: Shown::for_staff(&visit, id).await?, visit, asked })
}
