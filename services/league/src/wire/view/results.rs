//! Results, as the API shows them.

use boliche_proto::league::v1::{self as api, Detail};

use super::{
    date,
    season::{relief, score},
};
use crate::rules::{
    Award, BowlerResult, HighList, LineResult, MatchResult, NightKey, Override, Results, Season, SideResult, Standing,
};

pub(crate) fn results_without_matches(results: &Results, season: &Season) -> api::Results {
    let last = results.matches.iter().filter(|result| result.week.number == results.week);
    let pairing = |result: &MatchResult| {
        let side = |side: &SideResult| api::SideResult {
            team: side.team,
            by_place: side.by_place.unwrap_or(0),
            ..Default::default()
        };
        api::MatchResult { sides: result.sides.iter().map(side).collect(), finished: false, ..heading(result, season) }
    };
    api::Results {
        matches: Vec::new(),
        standings: standings(&results.standings),
        bowlers: results.bowlers.iter().map(bowler).collect(),
        parts: (results.parts.iter())
            .map(|part| api::Part { first_week: part.first_week, standings: standings(&part.standings) })
            .collect(),
        week: results.week,
        last_matches: last.map(|result| match_result(result, season, Detail::Sides)).collect(),
        next_matches: results.next_matches.iter().map(pairing).collect(),
        week_highs: results.week_highs.iter().map(highs).collect(),
        season_highs: results.season_highs.iter().map(highs).collect(),
        more_from_week: 0,
    }
}

fn heading(result: &MatchResult, season: &Season) -> api::MatchResult {
    let night = season.nights.get(&NightKey::of(result.week.number, result.entered));
    let typed =
        |Override { team, bowler, game, on_lanes }| api::Override { team, bowler, game, on_lanes: on_lanes.map(score) };
    api::MatchResult {
        // One whose session the lanes have lost has no id.
        night: night.filter(|night| !night.session_id.is_empty()).map(|night| api::Night {
            session_id: night.session_id.clone(),
            lane: night.lane,
            closed: night.closed,
            overrides: night.overrides(result.entered, season.rules.game_count()).into_iter().map(typed).collect(),
        }),
        week: result.week.number,
        sides: Vec::new(),
        lane: result.entered.lane,
        finished: result.is_finished(&season.rules),
        postponed: result.entered.postponed,
        date: date(result.entered.date.or(result.week.date)),
    }
}

pub(crate) fn match_result(result: &MatchResult, season: &Season, detail: Detail) -> api::MatchResult {
    let rules = &season.rules;
    let side = |(index, side): (usize, &SideResult)| {
        let awards = if detail == Detail::Awards { result.awards(rules, index) } else { Vec::new() };
        let lines = if detail >= Detail::Lines { side.lines.iter().map(line).collect() } else { Vec::new() };
        let or_zeros = |totals: Vec<i32>| if side.entered.forfeit { vec![0; rules.game_count()] } else { totals };
        api::SideResult {
            team: side.team,
            points_won: side.won.into(),
            totals: or_zeros(side.totals().collect()),
            lines,
            points_lost: side.lost.into(),
            points_unearned: side.unearned.into(),
            scratch_totals: or_zeros(side.scratch_totals.clone()),
            handicap: side.handicaps.first().copied().unwrap_or(0),
            forfeit: side.entered.forfeit,
            by_place: side.by_place.unwrap_or(0),
            awards: awards.iter().map(award).collect(),
        }
    };
    api::MatchResult { sides: result.sides.iter().enumerate().map(side).collect(), ..heading(result, season) }
}

fn line(result: &LineResult) -> api::LineResult {
    api::LineResult {
        average: result.average,
        handicap: result.handicap,
        games: result.games().collect(),
        bowler: result.line.bowler.clone(),
        kinds: result.line.games.iter().map(|&game| api::ScoreKind::from(game).into()).collect(),
        average_source: api::AverageSource::from(result.source).into(),
        earlier_pins: result.earlier.pins,
        earlier_games: result.earlier.games,
        new_average: result.new_average.unwrap_or(0),
        points_won: result.won.into(),
        relief: relief(result.line),
    }
}

fn award(award: &Award) -> api::Award {
    api::Award {
        game: award.game.unwrap_or(0),
        place: award.place.unwrap_or(0),
        score: award.score,
        against: award.against,
        outcome: api::Outcome::from(award.outcome).into(),
        points: award.won().into(),
    }
}

fn standings(rows: &[Standing]) -> Vec<api::Standing> {
    let row = |(place, row): (i32, &Standing)| api::Standing {
        place,
        team: row.team,
        points_won: row.won.into(),
        scratch_pins: row.scratch_pins,
        handicap_pins: row.handicap_pins,
        points_lost: row.lost.into(),
        points_unearned: row.unearned.into(),
        percentage: row.percentage(),
        average: row.average,
        handicap: row.handicap,
    };
    (1..).zip(rows).map(row).collect()
}

fn bowler(result: &BowlerResult) -> api::BowlerResult {
    let ((average, source), (series_to_raise, series_to_drop)) =
        (result.average.unzip(), result.series_to_move.unwrap_or_default());
    api::BowlerResult {
        key: result.bowler.key.clone(),
        pins: result.tally.pins,
        games: result.tally.games,
        average: average.unwrap_or(0),
        handicap: result.handicap,
        series_to_raise,
        series_to_drop,
        average_source: source.map(api::AverageSource::from).unwrap_or_default().into(),
        true_average: result.tally.average().unwrap_or(0),
        high_game: result.high_game.unwrap_or(0),
        high_series: result.high_series.unwrap_or(0),
    }
}

fn highs(list: &HighList) -> api::HighList {
    let highs = list.highs.iter().map(|high| api::High {
        team: high.team,
        bowler: high.bowler.to_owned(),
        score: high.score,
        week: high.week,
    });
    api::HighList { kind: api::HighKind::from(list.kind).into(), highs: highs.collect() }
}
