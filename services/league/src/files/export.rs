//! Writes the tables that an import reads back to the same results.

use std::{collections::HashMap, iter};

use boliche_table::Cell;

use super::Kind;
use crate::rules::{LineResult, MatchResult, OPEN, Score, Season, Week};

type Rows = Vec<Vec<Cell>>;

const ROSTER: &str = "Key,Name,Team#,Team,Pos#,Entering Average,Carried Pins,Carried Games";
const BEFORE_GAMES: &str = "Week,Date,Lane,Team#,Team,Pos#,Key,Name";
const AFTER_GAMES: &str = "Typed Average,Forfeit,Postponed,Match Date,Position Round,Starts Part";

/// With a header. Of scores, `week` picks one.
pub(crate) fn export(season: &Season, kind: Kind, week: Option<i32>) -> Rows {
    match kind {
        Kind::Rules => {
            let rule =
                |(name, value): (&str, String)| vec![text(name), value.parse().map_or(Cell::Text(value), Cell::Number)];
            iter::once(header("Rule,Value")).chain(season.rules.written().map(rule)).collect()
        }
        Kind::Roster => roster(season),
        Kind::Scores => scores(season, week),
    }
}

fn header(names: &str) -> Vec<Cell> {
    names.split(',').map(text).collect()
}

fn text(text: impl ToString) -> Cell {
    Cell::Text(text.to_string())
}

fn maybe<T>(value: Option<T>, cell: impl Fn(T) -> Cell) -> Cell {
    value.map_or(text(""), cell)
}

fn flag(on: bool) -> Cell {
    text(if on { "yes" } else { "" })
}

fn team(season: &Season, number: i32) -> [Cell; 2] {
    [Cell::Number(number), maybe(season.team(number), |team| text(&team.name))]
}

fn roster(season: &Season) -> Rows {
    let bowlers = season.bowlers.iter().map(|bowler| {
        let (position, entering) = (Cell::Number(bowler.position), maybe(bowler.entering_average, Cell::Number));
        let figures = [position, entering, Cell::Number(bowler.carried_pins), Cell::Number(bowler.carried_games)];
        [text(&bowler.key), text(&bowler.name)].into_iter().chain(team(season, bowler.team)).chain(figures).collect()
    });
    let empty = season.teams.iter().filter(|team| season.roster(team.number).is_empty());
    let empty = empty.map(|empty| [[text(""), text("")], team(season, empty.number)].concat());
    iter::once(header(ROSTER)).chain(bowlers).chain(empty).collect()
}

fn scores(season: &Season, only: Option<i32>) -> Rows {
    let games = String::from_iter((1..=season.rules.games).map(|game| format!("Game {game},")));
    let has_reliefs = season.sides().any(|side| side.starters() < side.lines.len());
    let from_game = if has_reliefs { "From Game," } else { "" };
    let mut rows = vec![header(&format!("{BEFORE_GAMES},{games}{from_game}{AFTER_GAMES}"))];
    let names = HashMap::<&str, &str>::from_iter(season.bowlers.iter().map(|it| (it.key.as_str(), it.name.as_str())));
    let line = |found: Option<(i32, &LineResult)>| {
        let (place, result) = found.unzip();
        let key = result.map_or("", |result| &result.line.bowler);
        let relief = result.and_then(|result| result.line.relief);
        let from_game = has_reliefs.then(|| maybe(relief, |relief| Cell::Number(relief.first_game)));
        let who =
            [maybe(relief.map(|relief| relief.place).or(place), Cell::Number), text(key), maybe(names.get(key), text)];
        let games =
            (0..season.rules.game_count()).map(|index| maybe(result.and_then(|it| game(it, index)), |cell| cell));
        let typed = maybe(result.and_then(|result| result.line.typed_average), Cell::Number);
        Vec::from_iter(who.into_iter().chain(games).chain(from_game).chain([typed]))
    };
    let results = season.results(only).matches;
    for week in season.weeks.iter().filter(|week| only.is_none_or(|only| only == week.number)) {
        if week.matches.is_empty() {
            rows.push(framed(week, [vec![text(""); 3], line(None), vec![text(""); 3]].concat()));
        }
        for MatchResult { entered, sides, .. } in results.iter().filter(|result| result.week.number == week.number) {
            for (lane, side) in (entered.lane..).zip(sides) {
                let team = if side.entered.team == OPEN { [text(""), text("")] } else { team(season, side.team) };
                let marks = [flag(side.entered.forfeit), flag(entered.postponed), maybe(entered.date, text)];
                let lines = (1..).zip(&side.lines).map(Some).chain(side.lines.is_empty().then_some(None));
                let row = |found| framed(week, [&[Cell::Number(lane)][..], &team, &line(found), &marks].concat());
                rows.extend(lines.map(row));
            }
        }
    }
    rows
}

/// Adds the columns of the week.
fn framed(week: &Week, middle: Vec<Cell>) -> Vec<Cell> {
    let flags = [flag(week.position_round), flag(week.starts_part)];
    [Cell::Number(week.number), maybe(week.date, text)].into_iter().chain(middle).chain(flags).collect()
}

fn game(result: &LineResult, index: usize) -> Option<Cell> {
    Some(match *result.line.games.get(index.checked_sub(result.line.skipped())?)? {
        Score::Bowled(pins) => Cell::Number(pins),
        Score::Absent => text(format!("{}{}", result.line.written(Score::Absent), result.absent_score)),
        partial => text(result.line.written(partial)),
    })
}
