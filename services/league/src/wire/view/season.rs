//! A season, as the API shows it.

use boliche_proto::{league::v1 as api, scoring::v1::Discipline};

use super::date;
use crate::rules::{Bowler, Handicap, Line, Match, Relief, Rules, Score, Season, Side, Team, Week};

pub(crate) fn season(season: &Season) -> api::Season {
    api::Season { weeks: season.weeks.iter().map(|each| week(each, true)).collect(), ..season_without_matches(season) }
}

pub(crate) fn season_without_matches(season: &Season) -> api::Season {
    api::Season {
        name: season.name.clone(),
        rules: Some(rules(&season.rules)),
        teams: season.teams.iter().map(team).collect(),
        bowlers: season.bowlers.iter().map(bowler).collect(),
        weeks: season.weeks.iter().map(|each| week(&each.heading(), false)).collect(),
    }
}

pub(crate) fn rules(rules: &Rules) -> api::Rules {
    let (Handicap { base, percent, cap, negative, by_team }, points) = (rules.handicap, rules.points);
    api::Rules {
        team_size: Some(rules.team_size),
        games: Some(rules.games),
        handicap: Some(api::Handicap { base: Some(base), percent: Some(percent), cap, negative, by_team }),
        entering_games: Some(rules.entering_games),
        absent_penalty: Some(rules.absent_penalty),
        vacancy_score: Some(rules.vacancy_score),
        forfeit_margin: Some(rules.forfeit_margin),
        points: Some(api::Points {
            team_game: Some(points.team_game.into()),
            team_series: Some(points.team_series.into()),
            bowler_game: Some(points.bowler_game.into()),
            bowler_series: Some(points.bowler_series.into()),
        }),
        discipline: Discipline::from(rules.discipline).into(),
    }
}

pub(crate) fn team(team: &Team) -> api::Team {
    api::Team { number: team.number, name: team.name.clone() }
}

pub(crate) fn bowler(bowler: &Bowler) -> api::Bowler {
    let Bowler { key, name, team, position, entering_average, carried_pins, carried_games, bowler_id } = bowler.clone();
    api::Bowler { key, name, team, entering_average, carried_pins, carried_games, bowler_id, position }
}

pub(crate) fn week(week: &Week, with_lines: bool) -> api::Week {
    let Week { number, position_round, starts_part, .. } = *week;
    let matches = week.matches.iter().map(|each| one_match(each, with_lines)).collect();
    api::Week { number, matches, date: date(week.date), position_round, starts_part }
}

pub(crate) fn one_match(entered: &Match, with_lines: bool) -> api::Match {
    let side = |side: &Side| {
        let lines = side.lines.iter().filter(|_| with_lines).map(line).collect();
        api::Side { team: side.team, forfeit: side.forfeit, lines }
    };
    let sides = entered.sides.iter().map(side).collect();
    api::Match { lane: entered.lane, sides, postponed: entered.postponed, date: date(entered.date) }
}

fn line(line: &Line) -> api::Line {
    let games = line.games.iter().copied().map(score).collect();
    api::Line { bowler: line.bowler.clone(), average: line.typed_average, games, relief: relief(line) }
}

pub(super) fn score(score: Score) -> api::Score {
    api::Score { pins: score.pins().unwrap_or(0), kind: api::ScoreKind::from(score).into() }
}

pub(super) fn relief(line: &Line) -> Option<api::Relief> {
    line.relief.map(|Relief { place, first_game }| api::Relief { place, first_game })
}
