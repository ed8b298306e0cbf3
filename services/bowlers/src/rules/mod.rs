//! Who a bowler is, and what their games add up to.

mod bowler;
mod game;
mod period;
mod tally;
#[cfg(test)]
mod tests;
mod trend;

pub(crate) use self::{
    bowler::{Bowler, End, Error, MAX_MERGED},
    game::{Game, Leave, Outing},
    period::{Day, Period, Span},
    tally::{Counts, Tally},
    trend::{Point, Step, Trend},
};
