//! Setting a league up and keeping it: its rules, teams, bowlers and history.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::{
    league::v1::{Bowler, Handicap, ListChangesRequest, ListChangesResponse, Points, Rules, Team},
    scoring::v1::Discipline,
};

use super::{Asked, shown::Shown};
use crate::pages::{
    invitation::Invitation,
    problem::Problem,
    visit::{Page, Visit, render},
};

/// The usual systems: a team's game and series, and a bowler's.
const SYSTEMS: [(&str, [f64; 4]); 3] =
    [("four", [1.0, 1.0, 0.0, 0.0]), ("seven", [2.0, 1.0, 0.0, 0.0]), ("match", [5.0, 5.0, 1.0, 1.0])];

/// The usual handicaps: a percentage and a base.
const HANDICAPS: [(i32, i32); 5] = [(90, 220), (90, 210), (80, 220), (100, 200), (0, 220)];

#[derive(Template)]
#[template(path = "league/new.html")]
struct New {
    visit: Visit,
    rules: Rules,
}

pub(super) async fn new(visit: Visit) -> Page {
    visit.leagues().and(visit.require_staff())?;
    render(&New { visit, rules: usual_rules() })
}

/// What the form for a new league begins with.
fn usual_rules() -> Rules {
    let ([(percent, base), ..], [(_, points), ..]) = (HANDICAPS, SYSTEMS);
    let [team_game, team_series, bowler_game, bowler_series] = points.map(Some);
    Rules {
        team_size: Some(4),
        games: Some(3),
        handicap: Some(Handicap { base: Some(base), percent: Some(percent), ..Default::default() }),
        entering_games: Some(9),
        absent_penalty: Some(10),
        vacancy_score: Some(120),
        forfeit_margin: Some(10),
        points: Some(Points { team_game, team_series, bowler_game, bowler_series }),
        discipline: Discipline::TenPin.into(),
    }
}

#[derive(Template)]
#[template(path = "league/settings.html")]
struct Settings {
    visit: Visit,
    rules: Rules,
    link: Invitation,
    league: Shown,
}

pub(super) async fn settings(visit: Visit, Path(id): Path<String>) -> Page {
    let league = Shown::for_staff(&visit, id).await?;
    let link = Invitation::at(&format!("/leagues/{}", league.id), &visit)?;
    render(&Settings { visit, rules: league.rules, link, league })
}

#[derive(Template)]
#[template(path = "league/teams.html")]
struct Teams {
    visit: Visit,
    league: Shown,
}

pub(super) async fn teams(visit: Visit, Path(id): Path<String>) -> Page {
    let league = Shown::for_staff(&visit, id).await?;
    render(&Teams { visit, league })
}

#[derive(Template)]
#[template(path = "league/team.html")]
struct TeamPanel {
    visit: Visit,
    league: Shown,
    team: Team,
    is_new: bool,
}

pub(super) async fn team(visit: Visit, Path(id): Path<String>, Query(asked): Query<Asked>) -> Page {
    let league = Shown::for_staff(&visit, id).await?;
    let find = |number| league.season.teams.iter().find(|team| Some(team.number) == number).cloned();
    let new = || Team { number: (1..).find(|&number| find(Some(number)).is_none()).unwrap_or(1), name: String::new() };
    let (is_new, team) = (asked.team.is_none(), asked.team.map_or_else(|| Some(new()), |_| find(asked.team)));
    render(&TeamPanel { visit, team: team.ok_or(Problem::NotFound)?, league, is_new })
}

#[derive(Template)]
#[template(path = "league/bowler_panel.html")]
struct BowlerPanel {
    visit: Visit,
    league: Shown,
    bowler: Bowler,
    is_new: bool,
}

pub(super) async fn bowler(visit: Visit, Path(id): Path<String>, Query(asked): Query<Asked>) -> Page {
    let (league, is_new) = (Shown::for_staff(&visit, id).await?, asked.key.is_empty());
    let bowler = if is_new {
        // No other change is made at this revision, so no other bowler gets this key.
        let key = (league.revision..).map(|number| format!("r{number}")).find(|key| league.bowler(key).is_none());
        Bowler { key: key.unwrap_or_default(), team: asked.team.unwrap_or(0), ..Default::default() }
    } else {
        league.bowler(&asked.key).ok_or(Problem::NotFound)?.0.clone()
    };
    render(&BowlerPanel { visit, league, bowler, is_new })
}

#[derive(Template)]
#[template(path = "league/history.html")]
struct History {
    visit: Visit,
    league: Shown,
    found: ListChangesResponse,
    with_lanes: bool,
}

pub(super) async fn history(visit: Visit, Path(id): Path<String>, Query(asked): Query<Asked>) -> Page {
    visit.require_reader()?;
    let (league, with_lanes) = (Shown::standings(&visit, id.clone(), 0).await?, asked.with_lanes);
    let request =
        ListChangesRequest { league_id: id, page_size: 0, page_token: asked.page, omit_from_lanes: !with_lanes };
    let found = visit.leagues()?.list_changes(request).await?.into_inner();
    render(&History { visit, league, found, with_lanes })
}
