//! A week's score grid. Its script asks `PreviewMatch` for the figures, so no rule is repeated here.

use std::collections::HashMap;

use askama::Template;
use axum::{
    extract::{Path, Query},
    response::{IntoResponse, Response},
};
use boliche_proto::league::v1::{
    Bowler, BowlerResult, Detail, Line, LineResult, Match, MatchResult, Relief, Side, SideResult,
};

use super::{
    Asked,
    shown::{Shown, skipped},
};
use crate::pages::{
    problem::Problem,
    visit::{Visit, render},
};

#[derive(Template)]
#[template(path = "league/grid.html")]
struct Grid {
    visit: Visit,
    league: Shown,
    asked: Asked,
    /// What to type for each key. No two are alike.
    labels: HashMap<String, String>,
}

/// One place of a line-up, as its fields hold it.
struct Row {
    label: String,
    typed_average: String,
    games: Vec<String>,
    relief: Option<Relief>,
    result: Option<LineResult>,
}

pub(super) async fn page(
    visit: Visit,
    Path(id): Path<String>,
    Query(asked): Query<Asked>,
) -> Result<Response, Problem> {
    visit.require_staff()?;
    if asked.week == 0 {
        return Shown::to_week_in_hand(&visit, id, "scores").await;
    }
    let league = Shown::week_of(&visit, id, asked.week, Detail::Awards).await?;
    let labels = labels(&league.season.bowlers);
    render(&Grid { visit, league, asked, labels }).map(IntoResponse::into_response)
}

fn labels(bowlers: &[Bowler]) -> HashMap<String, String> {
    let mut namesakes = HashMap::<&str, usize>::new();
    bowlers.iter().for_each(|bowler| *namesakes.entry(&bowler.name).or_default() += 1);
    let label = |bowler: &Bowler| match namesakes.get(bowler.name.as_str()) {
        Some(2..) => format!("{} ({}, {})", bowler.name, bowler.team, bowler.key),
        _ => bowler.name.clone(),
    };
    bowlers.iter().map(|bowler| (bowler.key.clone(), label(bowler))).collect()
}

/// What a bowler's line will begin with, if they have an average.
fn expected(bowler: &BowlerResult) -> Option<LineResult> {
    let BowlerResult { average, handicap, average_source, pins: earlier_pins, games: earlier_games, .. } = *bowler;
    let line = LineResult { average, handicap, average_source, earlier_pins, earlier_games, ..Default::default() };
    (average_source != 0).then_some(line)
}

impl Grid {
    fn is_position_round(&self) -> bool {
        self.league.week(self.asked.week).is_some_and(|week| week.position_round)
    }

    /// Whether a line-up was saved ahead of its games.
    fn is_lined_up(&self, side: &Side) -> bool {
        !side.lines.is_empty() && side.lines.iter().all(|line| line.games.is_empty())
    }

    fn matches(&self) -> Vec<(&Match, &MatchResult)> {
        let entered = self.league.week(self.asked.week).into_iter().flat_map(|week| &week.matches);
        entered.zip(&self.league.results.matches).collect()
    }

    fn label(&self, key: &str) -> String {
        self.labels.get(key).cloned().unwrap_or_default()
    }

    /// A place that nothing was entered for gets its bowler from the roster. Substitutes who came in go last.
    fn rows(&self, side: &Side, result: &SideResult) -> Vec<Row> {
        let roster = if self.is_lined_up(side) { Vec::new() } else { self.league.line_up(result.team) };
        let starters = side.lines.iter().filter(|line| line.relief.is_none()).count();
        let starter = |place: usize| {
            let entered = side.lines.get(place).filter(|&line| place < starters && *line != Line::default());
            let usual = roster.get(place).filter(|it| side.lines.iter().all(|line| line.bowler != it.0.key));
            let bowler = usual.map(|it| it.0.key.clone()).unwrap_or_default();
            let result = entered.and(result.lines.get(place).cloned()).or_else(|| expected(usual?.1));
            self.row(entered.unwrap_or(&Line { bowler, ..Line::default() }), result)
        };
        let reliefs =
            side.lines.iter().zip(&result.lines).skip(starters).map(|(line, it)| self.row(line, Some(it.clone())));
        (0..self.league.rules.team_size().try_into().unwrap_or(0)).map(starter).chain(reliefs).collect()
    }

    /// What the script copies when a substitute is added.
    fn spare_row(&self) -> Row {
        self.row(&Line { relief: Some(Relief { place: 1, first_game: 2 }), ..Line::default() }, None)
    }

    fn row(&self, line: &Line, result: Option<LineResult>) -> Row {
        let games = line.games.iter().map(|game| self.league.written(game, &line.bowler));
        Row {
            label: self.label(&line.bowler),
            typed_average: line.average.map(|average| average.to_string()).unwrap_or_default(),
            games: self.league.padded(skipped(line.relief).chain(games)),
            relief: line.relief,
            result,
        }
    }
}
