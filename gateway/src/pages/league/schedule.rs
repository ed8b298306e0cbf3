//! The schedule, a team's next lanes, and the secretary's panels for weeks and matches.

use askama::Template;
use axum::{
    extract::{Path, Query},
    response::{AppendHeaders, IntoResponse},
};
use boliche_proto::league::v1::{Detail, Match, MatchResult, View, Week};
use http::header::SET_COOKIE;
use jiff::{ToSpan, civil::Date};

use super::{Asked, shown::Shown};
use crate::{
    cookie,
    pages::{
        problem::Problem,
        visit::{Page, Visit, render},
    },
};

/// Each league's is kept under that league's path.
const TEAM_COOKIE: &str = "boliche_team=";
const BLANK_DATES: usize = 3;

/// The team that this browser last chose, or 0.
pub(super) fn my_team(visit: &Visit) -> i32 {
    cookie::values(&visit.headers, TEAM_COOKIE).find_map(|team| team.parse().ok()).unwrap_or(0)
}

pub(super) fn next_of<'a>(team: i32, mut matches: impl Iterator<Item = &'a MatchResult>) -> Option<&'a MatchResult> {
    matches.find(|it| team != 0 && !it.finished && !it.postponed && it.sides.iter().any(|side| side.team == team))
}

#[derive(Template)]
#[template(path = "league/schedule.html")]
struct Schedule {
    visit: Visit,
    league: Shown,
    mine: i32,
}

pub(super) async fn page(
    visit: Visit,
    Path(id): Path<String>,
    Query(asked): Query<Asked>,
) -> Result<impl IntoResponse, Problem> {
    let mine = asked.team.unwrap_or_else(|| my_team(&visit));
    let league =
        Shown::get(&visit, id, View { team: mine, detail: Detail::Sides.into(), ..Default::default() }).await?;
    let cookie = |team| format!("{TEAM_COOKIE}{team}; Path=/leagues/{}; Max-Age=31536000; SameSite=Lax", league.id);
    let cookie = AppendHeaders(asked.team.map(|team| (SET_COOKIE, cookie(team))));
    Ok((cookie, render(&Schedule { visit, league, mine })?))
}

impl Schedule {
    fn my_next(&self) -> Option<&MatchResult> {
        let results = &self.league.results;
        next_of(self.mine, results.matches.iter().filter(|result| result.week >= results.week))
    }

    fn matches(&self, week: &Week) -> Vec<&MatchResult> {
        self.league.results.matches.iter().filter(|result| result.week == week.number).collect()
    }
}

/// The schedule's own plan, as far as it shows, to make it again.
#[derive(Template)]
#[template(path = "league/plan.html")]
struct Plan {
    visit: Visit,
    league: Shown,
    weeks: usize,
    first_lane: i32,
    first_date: String,
    days_apart: i32,
    skipped_dates: Vec<String>,
    position_rounds: String,
    part_starts: String,
}

pub(super) async fn plan(visit: Visit, Path(id): Path<String>) -> Page {
    let league = Shown::for_staff(&visit, id).await?;
    let (all, results) = (&league.season.weeks, &league.results);
    let dates = Vec::from_iter(all.iter().filter_map(|week| week.date.parse::<Date>().ok()));
    let mut gaps = Vec::from_iter(dates.iter().zip(dates.iter().skip(1)).map(|(&a, &b)| (b - a).get_days()));
    gaps.sort_unstable();
    let days_apart = gaps.get(gaps.len().saturating_sub(1) / 2).copied().unwrap_or(7).clamp(1, 31);
    // A week that was moved by a day or two has not been skipped.
    let is_bowled = |day: &Date| dates.iter().any(|&date| 2 * (date - *day).get_days().abs() <= days_apart);
    let days = dates.first().into_iter().flat_map(|first| first.series(days_apart.days())).take(2 * all.len() + 60);
    let skipped = days.take_while(|day| Some(day) < dates.last()).filter(|day| !is_bowled(day)).take(60);
    let numbers =
        |is: fn(&&Week) -> bool| Vec::from_iter(all.iter().filter(is).map(|it| it.number.to_string())).join(", ");
    let round = league.season.teams.len().next_multiple_of(2).saturating_sub(1);
    render(&Plan {
        weeks: if all.is_empty() { round.clamp(1, 60) } else { all.len() },
        first_lane: results.next_matches.iter().chain(&results.last_matches).map(|it| it.lane).min().unwrap_or(1),
        first_date: all.first().map(|first| first.date.clone()).unwrap_or_default(),
        days_apart,
        skipped_dates: skipped.map(|day| day.to_string()).chain(vec![String::new(); BLANK_DATES]).collect(),
        position_rounds: numbers(|week| week.position_round),
        part_starts: numbers(|week| week.starts_part),
        visit,
        league,
    })
}

#[derive(Template)]
#[template(path = "league/week.html")]
struct WeekPanel {
    visit: Visit,
    league: Shown,
    /// Its matches end in blank ones, to add to them.
    week: Week,
    is_new: bool,
    has_scores: bool,
}

/// With no week asked for, the one after the last.
pub(super) async fn week(visit: Visit, Path(id): Path<String>, Query(asked): Query<Asked>) -> Page {
    visit.require_staff()?;
    let league = Shown::week_of(&visit, id, asked.week.max(1), Detail::Lines).await?;
    let number = league.season.weeks.last().map_or(1, |last| last.number + 1);
    let (is_new, mut week) =
        league.week(asked.week).map_or((true, Week { number, ..Default::default() }), |it| (false, it.clone()));
    let mut sides = week.matches.iter().flat_map(|each| &each.sides);
    let has_scores = sides.any(|side| side.forfeit || side.lines.iter().any(|line| !line.games.is_empty()));
    week.matches.resize(league.season.teams.len().div_ceil(2).max(week.matches.len()), Match::default());
    render(&WeekPanel { visit, league, week, is_new, has_scores })
}

impl WeekPanel {
    /// Blank where there is no side.
    fn team_at(&self, entered: &Match, index: &usize) -> String {
        entered.sides.get(*index).map(|side| side.team.to_string()).unwrap_or_default()
    }
}

#[derive(Template)]
#[template(path = "league/postpone.html")]
struct Postpone {
    visit: Visit,
    league: Shown,
    asked: Asked,
}

pub(super) async fn postpone(visit: Visit, Path(id): Path<String>, Query(asked): Query<Asked>) -> Page {
    let league = Shown::for_staff(&visit, id).await?;
    render(&Postpone { visit, league, asked })
}
