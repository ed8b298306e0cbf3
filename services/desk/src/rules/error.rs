//! What the rules do not allow.

use boliche_journal::Time;
use jiff::civil::{Date, DateTime};

use super::{
    Cents, Lane,
    account::{MAX_PAYMENTS, MAX_SALES},
    party::MAX_ON_A_LANE,
};

/// Why a request is refused.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Error {
    #[error(
        "{players} players do not suit {lanes} lanes, since each takes 1 to {MAX_ON_A_LANE}; change one or the other"
    )]
    PartySize { players: i32, lanes: i32 },
    #[error("there are more names than the party's {0} players; raise the head count, or leave some out")]
    TooManyNames(i32),
    #[error("the venue has only {0} lanes; ask for fewer")]
    TooManyLanes(i32),
    #[error("the venue has no lane {0}")]
    NoSuchLane(Lane),
    #[error("the start is in the past; give the present minute or a later one")]
    StartPassed,
    #[error("the start is more than the limit of two years ahead")]
    StartTooFar,
    #[error("the venue's clocks skip {}; give a time before or after the change", .0.strftime("%F %H:%M"))]
    SkippedTime(DateTime),
    #[error("the venue's clocks show {} twice; say which is meant by giving start_time", .0.strftime("%F %H:%M"))]
    RepeatedTime(DateTime),
    #[error("the venue's clocks skip {0}; give another date")]
    SkippedDay(Date),
    /// With the next start that would fit, if one was found, and the same on the venue's clocks.
    #[error("too few lanes are free for that long")]
    NoLaneFree(Option<(Time, DateTime)>),
    #[error("lane {0} is taken; choose other lanes, or close its session")]
    LaneTaken(Lane),
    #[error("lane {0} is out of service; choose other lanes, or put it back in service")]
    LaneBlocked(Lane),
    #[error("its lanes are being opened, which the desk finishes by itself; read it again shortly")]
    BeingSeated,
    #[error("the reservation has not begun, so its party may still come; cancel it instead")]
    NotYetDue,
    #[error("the price list has no extra of that name; use one that the bill offers, or give cents")]
    ExtraNotOffered,
    #[error("the bill has no extra with the number {0}")]
    NoSuchExtra(i32),
    #[error("the bill has had the limit of {MAX_SALES} extras")]
    TooManyExtras,
    #[error("the bill has the limit of {MAX_PAYMENTS} payments and refunds")]
    TooManyPayments,
    #[error("only {0} cents have been paid by that method; refund no more, or name the method that was used")]
    RefundTooLarge(Cents),
}

/// Why an event cannot follow those before it. No event that the rules give is such a one.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("it cannot be a record's first")]
    NotFirst,
    #[error("it belongs to another kind of record, or to another stage of this one")]
    OutOfPlace,
}
