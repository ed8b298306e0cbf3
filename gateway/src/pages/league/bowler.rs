//! A bowler's page: their lines, and a chart of their games and average.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::league::v1::{Bowler, BowlerResult, LineResult, MatchResult, ScoreKind, View};

use super::{Asked, shown::Shown};
use crate::pages::{
    problem::Problem,
    text::Lang,
    trend::{Score, TrendChart},
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "league/bowler.html")]
struct BowlerPage<'a> {
    visit: Visit,
    league: &'a Shown,
    bowler: &'a Bowler,
    result: &'a BowlerResult,
    lines: Vec<(&'a MatchResult, &'a LineResult)>,
    chart: Option<TrendChart>,
}

pub(super) async fn page(visit: Visit, Path(id): Path<String>, Query(Asked { key, .. }): Query<Asked>) -> Page {
    let league = &Shown::get(&visit, id, View { bowler: key.clone(), ..Default::default() }).await?;
    let (bowler, result) = league.bowler(&key).ok_or(Problem::NotFound)?;
    let all = league
        .results
        .matches
        .iter()
        .flat_map(|it| it.sides.iter().flat_map(|side| &side.lines).map(move |line| (it, line)));
    let lines = Vec::from_iter(all.filter(|(_, line)| line.bowler == key && !line.games.is_empty()));
    let chart = chart(&Vec::from_iter(lines.iter().map(|(result, line)| (result.week, *line))), visit.lang);
    render(&BowlerPage { visit, league, bowler, result, lines, chart })
}

/// The bowled games of each week, and the true average after it. `None` with neither.
fn chart(lines: &[(i32, &LineResult)], lang: Lang) -> Option<TrendChart> {
    let (first, last) = (lines.first()?.0, lines.last()?.0);
    let score = |(week, pins): (i32, i32)| Score { step: week - first, pins, title: pins.to_string() };
    let games = lines.iter().flat_map(|&(week, line)| {
        line.kinds().zip(&line.games).filter(|(kind, _)| *kind == ScoreKind::Bowled).map(move |(_, &pins)| (week, pins))
    });
    let mut averages = Vec::from_iter(lines.iter().map(|(week, line)| (*week, line.new_average)));
    averages.retain(|&(_, average)| average > 0);
    averages.dedup();
    let weeks = (first..=last).map(|week| week.to_string()).collect();
    TrendChart::new(lang.trend_key(), weeks, games.map(score).collect(), averages.into_iter().map(score).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_bowled_games_are_plotted() {
        let kinds = vec![ScoreKind::Bowled.into(), ScoreKind::Absent.into()];
        let line = LineResult { games: vec![140, 10], kinds, new_average: 140, ..Default::default() };
        let shown = chart(&[(2, &line), (4, &line)], Lang::English).unwrap();
        assert_eq!(Vec::from_iter(shown.dots.iter().map(|dot| (dot.x, &*dot.title))), [(100, "140"), (500, "140")]);
        assert!(chart(&[], Lang::English).is_none());
    }
}
