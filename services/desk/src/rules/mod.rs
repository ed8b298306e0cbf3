//! The desk's rules. They read no clock and call nobody.

mod account;
mod bill;
mod booking;
mod calendar;
mod error;
mod floor;
mod house;
mod party;
mod planner;
mod prices;
mod ranking;
mod report;
mod schedule;
mod seating;
#[cfg(test)]
mod tests;
mod time;

pub(crate) use self::{
    account::{Account, AccountEntry, Balance, Discount, Method, Payment, Reduction, Sale, Signature},
    bill::{Bill, Measure, Usage},
    booking::{Booking, BookingEvent, Kind, Opening, Stage, Turn},
    calendar::{Calendar, Day, from_local, nearest_to_local, to_local},
    error::{Error, Misfit},
    floor::{Clock, Floor, LaneState, Occupant},
    house::{Edition, Options, Settings},
    party::{Party, Purchase, Slot, Wanted},
    planner::{Hold, Planner, Wait},
    prices::{Band, Cents, Extra, Prices},
    ranking::ranked,
    report::{LaneUse, Report},
    seating::{Plan, Seat, Seating},
    time::Span,
};

/// A lane's number, from 1.
pub(crate) type Lane = i32;
