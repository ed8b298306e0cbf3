//! Checks and reads requests.

use boliche_journal_grpc::parse_date;
use boliche_proto::{
    bowler::{events::v1 as stored, v1 as api},
    scoring::v1::{Discipline, Scorecard},
};
use boliche_runtime::{check_name, invalid};
use jiff::tz::TimeZone;
use tonic::Status;

use super::lanes;
use crate::rules::{Day, Game, Span};

const MAX_DEMO_GAMES: usize = 300;

/// `None` if it is unspecified.
pub(crate) fn discipline(field: &str, number: i32) -> Result<Option<i32>, Status> {
    match Discipline::try_from(number) {
        Ok(Discipline::Unspecified) => Ok(None),
        Ok(_) => Ok(Some(number)),
        Err(_) => Err(invalid(field, "UNKNOWN_DISCIPLINE", format!("{field} is not one that this server knows"))),
    }
}

pub(crate) fn filter(filter: Option<api::Filter>) -> Result<(Option<i32>, Span), Status> {
    let filter = filter.unwrap_or_default();
    let first = day("filter.first_date", &filter.first_date)?.unwrap_or(Day::FIRST);
    let last = day("filter.last_date", &filter.last_date)?.unwrap_or(Day::LAST);
    if last < first {
        return Err(invalid("filter.last_date", "INVALID_DATE", "the last date is before the first"));
    }
    Ok((discipline("filter.discipline", filter.discipline)?, Span { first, last }))
}

fn day(field: &str, text: &str) -> Result<Option<Day>, Status> {
    let refusal = || invalid(field, "INVALID_DATE", "a date must be a real day, written as 2030-12-31");
    (!text.is_empty()).then(|| parse_date(text).map(Day::from).ok_or_else(refusal)).transpose()
}

pub(crate) fn max_leaves(most: i32) -> Result<usize, Status> {
    let refusal = |_| invalid("max_leaves", "INVALID_PAGE_SIZE", "max_leaves is negative; give 0 for all");
    if most == 0 { Ok(usize::MAX) } else { usize::try_from(most).map_err(refusal) }
}

pub(crate) fn created(asked: &api::CreateBowlerRequest, zone: &TimeZone) -> Result<stored::Created, Status> {
    let refusal = || {
        let message = format!("only a demo takes demo_games: up to {MAX_DEMO_GAMES} finished ones, each with its time");
        invalid("demo_games", "INVALID_DEMO_GAMES", message)
    };
    let name = check_name("name", &asked.name)?;
    if asked.demo_games.len() > if asked.demo { MAX_DEMO_GAMES } else { 0 } {
        return Err(refusal());
    }
    let mut games = Vec::<Game>::new();
    for made_up in &asked.demo_games {
        let card = made_up.scorecard.as_ref().filter(|card| could_be_ten_pin(card)).zip(made_up.finish_time);
        let game = card.and_then(|(card, time)| lanes::game(card, time.into(), zone)).ok_or_else(refusal)?;
        let number = games.iter().rfind(|earlier| earlier.day == game.day).map_or(1, |earlier| earlier.number + 1);
        games.push(Game { number, discipline: Discipline::TenPin.into(), ..game });
    }
    let demo = asked.demo.then(|| stored::Games { games: games.into_iter().map(Into::into).collect() });
    Ok(stored::Created { name, demo })
}

/// It only bounds what is stored. The rules of scoring are the scoring service's.
fn could_be_ten_pin(card: &Scorecard) -> bool {
    let is_count = |count: i32| (0..=300).contains(&count);
    let statistics = super::stored::statistics_in_order(card.statistics.unwrap_or_default());
    is_count(card.total)
        && statistics.into_iter().all(is_count)
        && card.frames.iter().map(|frame| frame.balls.len()).sum::<usize>() <= 21
}
