//! What the API shows.

use boliche_journal::{Found, Record};
use boliche_proto::{
    bowler::{events::v1::Listing, v1 as api},
    scoring::v1::Statistics,
};
use boliche_runtime::count;

use super::stored::statistics_of;
use crate::{
    model::State,
    rules::{Bowler, Game, Leave, Point, Step, Tally, Trend},
};

pub(crate) fn bowler(record: &Record<State>, bowler: &Bowler, ten_pin: &Tally) -> api::Bowler {
    api::Bowler {
        id: record.id.clone(),
        name: bowler.name.clone(),
        games: ten_pin.games.total(),
        average: ten_pin.average(),
        high_game: ten_pin.scores.highest(),
        statistics: Some(statistics(ten_pin)),
        revision: record.revision,
        create_time: Some(record.opened.into()),
        merged_ids: bowler.merged_ids.clone(),
        demo: bowler.demo,
    }
}

pub(crate) fn summary((found, brief): (Found<Listing>, Tally)) -> api::BowlerSummary {
    let Found { id, opened, value: Listing { name, demo, .. }, .. } = found;
    let (games, average) = (brief.games.total(), brief.average());
    api::BowlerSummary { id, name, games, average, create_time: Some(opened.into()), demo }
}

pub(crate) fn figures(discipline: i32, tally: &Tally, trend: Trend, max_leaves: usize) -> api::Figures {
    let leave = |(leave, chances, spares): (Leave, _, _)| api::Leave {
        standing: leave.standing(),
        split: leave.is_split(),
        chances,
        spares,
    };
    api::Figures {
        discipline,
        games: tally.games.total(),
        pins: tally.pins.total(),
        average: tally.average(),
        high_game: tally.scores.highest(),
        high_series: tally.series.highest(),
        statistics: Some(statistics(tally)),
        no_tap_games: tally.no_tap_games,
        leaves: tally.commonest_leaves(max_leaves).map(leave).collect(),
        leave_count: count(tally.leaves.0.len()),
        trend: Some(trend.into()),
    }
}

fn statistics(tally: &Tally) -> Statistics {
    statistics_of((0..).map(|place| tally.statistics.get(place)))
}

impl From<Trend> for api::Trend {
    fn from(Trend { step, points }: Trend) -> Self {
        let step = match step {
            Step::Game => api::Step::Game,
            Step::Day => api::Step::Day,
            Step::Month => api::Step::Month,
            Step::Year => api::Step::Year,
        };
        let point = |Point { first_day, games, average, running_average }| api::TrendPoint {
            date: first_day.to_string(),
            games,
            average,
            running_average,
        };
        Self { step: step.into(), points: points.into_iter().map(point).collect() }
    }
}

impl From<Game> for api::Game {
    fn from(game: Game) -> Self {
        Self {
            session_id: game.session_id,
            game: game.number,
            finish_time: Some(game.finished.into()),
            scratch: game.score,
            no_tap: game.no_tap,
            statistics: Some(statistics_of(game.statistics)),
        }
    }
}
