//! Who a bowler is, and what their games add up to.

mod bowler;
mod error;
mod game;
mod period;
mod tally;
#[cfg(test)]
mod tests;
mod trend;

pub(crate) use self::{
    bowler::{Bowler, End, MAX_MERGED},
    error::Error,
    game::{Game, Leave, Outing},
    period::{Day, Period, Span},
    tally::{Counts, Tally},
    trend::{Point, Step, Trend},
};
