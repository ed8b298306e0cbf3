//! The list of leagues, and each one's standings, highs and recaps.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::league::v1::{Detail, HighList, ListLeaguesRequest, ListLeaguesResponse, MatchResult};

use super::{Asked, schedule::my_team, shown::Shown};
use crate::pages::visit::{Page, Visit, render};

#[derive(Template)]
#[template(path = "league/list.html")]
struct List {
    visit: Visit,
    archived: bool,
    found: ListLeaguesResponse,
}

pub(super) async fn list(visit: Visit, Query(Asked { archived, page, .. }): Query<Asked>) -> Page {
    let request = ListLeaguesRequest { archived: Some(archived), page_size: 0, page_token: page };
    let found = visit.leagues()?.list_leagues(request).await?.into_inner();
    render(&List { visit, archived, found })
}

#[derive(Template)]
#[template(path = "league/standings.html")]
struct Standings {
    visit: Visit,
    league: Shown,
    asked: Asked,
    mine: i32,
}

pub(super) async fn standings(visit: Visit, Path(id): Path<String>, Query(asked): Query<Asked>) -> Page {
    let (league, mine) = (Shown::standings(&visit, id, asked.week).await?, my_team(&visit));
    render(&Standings { visit, league, asked, mine })
}

impl Standings {
    /// On the night itself that is this week's match, until it is finished.
    fn my_next(&self) -> Option<&MatchResult> {
        let results = &self.league.results;
        super::schedule::next_of(self.mine, results.last_matches.iter().chain(&results.next_matches))
    }
}

#[derive(Template)]
#[template(path = "league/highs.html")]
struct Highs {
    visit: Visit,
    league: Shown,
    asked: Asked,
}

impl Highs {
    fn spans(&self) -> [(String, &[HighList]); 2] {
        let results = &self.league.results;
        [
            (self.league.week_title(results.week), &results.week_highs),
            (self.visit.lang.whole_season(), &results.season_highs),
        ]
    }
}

pub(super) async fn highs(visit: Visit, Path(id): Path<String>, Query(asked): Query<Asked>) -> Page {
    let league = Shown::standings(&visit, id, asked.week).await?;
    render(&Highs { visit, league, asked })
}

#[derive(Template)]
#[template(path = "league/recaps.html")]
struct Recaps {
    visit: Visit,
    league: Shown,
    asked: Asked,
}

pub(super) async fn recaps(visit: Visit, Path(id): Path<String>, Query(mut asked): Query<Asked>) -> Page {
    if asked.week == 0 {
        let league = Shown::standings(&visit, id.clone(), 0).await?;
        asked.week = league.results.week.max(league.season.weeks.first().map_or(1, |first| first.number));
    }
    let mut league = Shown::week_of(&visit, id, asked.week, Detail::Awards).await?;
    league.results.matches.retain(|result| asked.lane == 0 || result.lane == asked.lane);
    render(&Recaps { visit, league, asked })
}
