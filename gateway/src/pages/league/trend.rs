//! A bowler's page: their lines, and a chart of their games and average in a plot of 400 by 160 units.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::league::v1::{Bowler, BowlerResult, LineResult, MatchResult, ScoreKind, View};

use super::{Asked, shown::Shown};
use crate::pages::{
    problem::Problem,
    visit::{Page, Visit, render},
};

const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 160.0;
const MOST_WEEK_LABELS: usize = 12;

#[derive(Template)]
#[template(path = "league/bowler.html")]
struct BowlerPage<'a> {
    visit: Visit,
    league: &'a Shown,
    bowler: &'a Bowler,
    result: &'a BowlerResult,
    lines: Vec<(&'a MatchResult, &'a LineResult)>,
    chart: Option<Chart>,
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
    let chart = Chart::new(&Vec::from_iter(lines.iter().map(|(result, line)| (result.week, *line))));
    render(&BowlerPage { visit, league, bowler, result, lines, chart })
}

struct Chart {
    /// Where each bowled game is.
    games: Vec<(f64, f64)>,
    /// The true average after each week, and where it is.
    averages: Vec<(i32, f64, f64)>,
    /// The score and the height of each grid line.
    grid: Vec<(i32, f64)>,
    weeks: Vec<(i32, f64)>,
}

impl Chart {
    /// `None` with no bowled game.
    fn new(lines: &[(i32, &LineResult)]) -> Option<Self> {
        let games = lines.iter().flat_map(|&(week, line)| {
            line.kinds()
                .zip(&line.games)
                .filter(|(kind, _)| *kind == ScoreKind::Bowled)
                .map(move |(_, &pins)| (week, pins))
        });
        let (games, mut averages) =
            (Vec::from_iter(games), Vec::from_iter(lines.iter().map(|(week, line)| (*week, line.new_average))));
        averages.retain(|&(_, average)| average > 0);
        averages.dedup();
        let scores = || games.iter().chain(&averages).map(|&(_, score)| score);
        let (least, most, first, last) = (scores().min()?, scores().max()?, lines.first()?.0, lines.last()?.0);
        let step = if most - least > 120 { 50 } else { 20 };
        let (bottom, top) = (least / step, most / step + 1);
        let y = |score: i32| HEIGHT * f64::from(top * step - score) / f64::from((top - bottom) * step);
        let x = |week: i32| WIDTH * (f64::from(week - first) + 0.5) / f64::from(last - first + 1);
        let every = (first..=last).count().div_ceil(MOST_WEEK_LABELS).max(1);
        Some(Self {
            games: games.iter().map(|&(week, pins)| (x(week), y(pins))).collect(),
            averages: averages.iter().map(|&(week, average)| (average, x(week), y(average))).collect(),
            grid: (bottom..=top).map(|line| (line * step, y(line * step))).collect(),
            weeks: (first..=last).step_by(every).map(|week| (week, x(week))).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_bowled_games_are_plotted_against_round_scores() {
        let kinds = vec![ScoreKind::Bowled.into(), ScoreKind::Absent.into()];
        let line = |pins, new_average| LineResult {
            games: vec![pins, 10],
            kinds: kinds.clone(),
            new_average,
            ..Default::default()
        };
        let chart = Chart::new(&[(1, &line(140, 140)), (2, &line(170, 155))]).unwrap();
        assert_eq!(chart.games, [(100.0, 160.0), (300.0, 40.0)]);
        assert_eq!(chart.averages, [(140, 100.0, 160.0), (155, 300.0, 100.0)]);
        assert_eq!(chart.grid, [(140, 160.0), (160, 80.0), (180, 0.0)]);
        assert!(Chart::new(&[]).is_none());
    }
}
