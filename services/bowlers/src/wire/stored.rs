//! Games and tallies, as they are stored.

use boliche_journal::Time;
use boliche_proto::{bowler::events::v1 as stored, scoring::v1::Statistics};

use crate::rules::{Counts, Day, Game, Leave, Outing, Tally};

/// The order is stored, so a new figure goes last.
fn fields(all: &mut Statistics) -> [&mut i32; 10] {
    [
        &mut all.racks,
        &mut all.strikes,
        &mut all.first_ball_pins,
        &mut all.spare_chances,
        &mut all.spares,
        &mut all.single_pin_chances,
        &mut all.single_pin_spares,
        &mut all.split_chances,
        &mut all.split_spares,
        &mut all.open_frames,
    ]
}

pub(super) fn statistics_in_order(mut statistics: Statistics) -> Vec<i32> {
    fields(&mut statistics).map(|field| *field).into()
}

pub(super) fn statistics_of(in_order: impl IntoIterator<Item = i32>) -> Statistics {
    let mut statistics = Statistics::default();
    fields(&mut statistics).into_iter().zip(in_order).for_each(|(field, count)| *field = count);
    statistics
}

/// Both ways between two structs with the same fields. Those after the semicolon are converted by the functions given.
macro_rules! mirror {
    ($name:ident: $($same:ident),*; $($field:ident: $store:expr, $read:expr;)*) => {
        impl From<$name> for stored::$name {
            fn from(value: $name) -> Self {
                Self { $($same: value.$same,)* $($field: $store(value.$field),)* }
            }
        }

        impl From<stored::$name> for $name {
            fn from(value: stored::$name) -> Self {
                Self { $($same: value.$same,)* $($field: $read(value.$field),)* }
            }
        }
    };
}

mirror! {
    Game: bowler_id, session_id, player_id, number, discipline, score, no_tap, statistics;
    day: |day: Day| day.0, Day;
    finished: |time: Time| time.0, Time;
    leaves: store_leaves, read_leaves;
    converted: store_leaves, read_leaves;
}

mirror! {
    Tally: no_tap_games;
    games: store_counts, read_counts;
    pins: store_counts, read_counts;
    statistics: store_counts, read_counts;
    scores: store_counts, read_counts;
    series: store_counts, read_counts;
    leaves: store_counts, read_counts;
    converted: store_counts, read_counts;
}

fn store_leaves(leaves: Vec<Leave>) -> Vec<i32> {
    leaves.into_iter().map(|leave| leave.0).collect()
}

fn read_leaves(leaves: Vec<i32>) -> Vec<Leave> {
    leaves.into_iter().map(Leave).collect()
}

fn store_counts(counts: Counts) -> Option<stored::Counts> {
    let (keys, counts): (Vec<_>, _) = counts.0.into_iter().unzip();
    (!keys.is_empty()).then_some(stored::Counts { keys, counts })
}

fn read_counts(counts: Option<stored::Counts>) -> Counts {
    let stored::Counts { keys, counts } = counts.unwrap_or_default();
    Counts(keys.into_iter().zip(counts).collect())
}

impl From<Outing> for stored::Games {
    fn from(outing: Outing) -> Self {
        Self { games: outing.0.into_values().map(Into::into).collect() }
    }
}

impl From<stored::Games> for Outing {
    fn from(stored: stored::Games) -> Self {
        stored.games.into_iter().map(Game::from).collect()
    }
}
