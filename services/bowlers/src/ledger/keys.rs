//! Where each entry is. Keys are stored, and sort bytewise.

use std::ops::RangeInclusive;

use crate::rules::{Day, Game, Period, Span};

/// The exclusive bounds of some keys.
pub(super) type Between = (String, String);

/// The games of a player of a session, from which their next event tells what to take out of the sums.
pub(super) fn outing(session_id: &str, player_id: &str) -> String {
    format!("outing/{session_id}/{player_id}")
}

/// The start of the keys of one id's games in one discipline.
pub(super) fn folder(bowler_id: &str, discipline: i32) -> String {
    format!("{bowler_id}/{discipline}/")
}

/// The keys below are within a folder.
pub(super) const BRIEF: &str = "brief";

pub(super) fn sum(period: Period, number: i32) -> String {
    let name = match period {
        Period::Day => "day",
        Period::Month => "month",
        Period::Year => "year",
        Period::Ever => "ever",
    };
    // A bound may be one less than 0, whose sign sorts before any digit, or one more than the last day.
    format!("{name}/{number:09}")
}

pub(super) fn sums(period: Period, numbers: RangeInclusive<i32>) -> Between {
    (sum(period, numbers.start() - 1), sum(period, numbers.end() + 1))
}

pub(super) fn day_of_sum(key: &str) -> Option<Day> {
    key.split_once('/')?.1.parse().ok().map(Day)
}

/// It sorts the latest first.
pub(super) fn game(game: &Game) -> String {
    let (finished, number) = (i64::MAX - game.finished.0.max(0), i32::MAX - game.number.max(0));
    format!("{}/{finished:019}/{}/{number}/{}", games_of(game.day), game.session_id, game.player_id)
}

pub(super) fn games(span: Span) -> Between {
    (games_of(span.last), format!("{}~", games_of(span.first)))
}

fn games_of(day: Day) -> String {
    format!("game/{:08}", Day::LAST.0.saturating_sub(day.0))
}
