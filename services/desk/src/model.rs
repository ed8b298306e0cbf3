//! The desk's records, as the journal keeps them. They share one journal, so that a request id is unique among them all.

use boliche_journal::{Damage, Model, Projection, Stored, Time};
use boliche_proto::desk::events::v1::{self as stored, event::Kind};

use crate::{
    rules::{Account, Booking, Edition, Misfit, Signature},
    wire::projection,
};

pub(crate) struct Bookings;

#[derive(Clone)]
pub(crate) enum State {
    Booking(Box<Booking>),
    Account(Account),
    Edition(Edition),
}

impl Model for Bookings {
    const NAME: &'static str = "booking";
    // A bill is never finished, and nobody need ever seat or cancel a reservation.
    const ON_DEMAND: bool = true;

    type Event = stored::Event;
    type State = State;
    type Fact = ();

    fn fold(state: Option<State>, stored: Stored<stored::Event>) -> Result<State, Damage> {
        let (time, actor, kind) = (stored.time, stored.actor, stored.event.kind);
        match (state, kind.ok_or_else(Damage::unknown_kind)?) {
            (None, Kind::Booked(booked)) => Ok(State::Booking(Booking::open(booked.into(), time).into())),
            (None, Kind::Edition(edition)) => Ok(State::Edition(edition.into())),
            (None, Kind::Entered(entered)) => {
                enter(Account::new(entered.first_session_id.clone(), entered.demo), entered, time, actor)
            }
            (None, _) => Err(Damage::new(Misfit::NotFirst)),
            (Some(State::Booking(mut booking)), kind) => {
                booking.apply(kind.try_into()?, time).map(|()| State::Booking(booking)).map_err(Damage::new)
            }
            (Some(State::Account(account)), Kind::Entered(entered)) => enter(account, entered, time, actor),
            (Some(State::Account(mut account)), Kind::Ended(_)) => {
                account.closed = true;
                Ok(State::Account(account))
            }
            (Some(_), _) => Err(Damage::new(Misfit::OutOfPlace)),
        }
    }

    fn project(state: &State, opened: Time) -> Projection {
        match state {
            State::Booking(booking) => projection::of_booking(booking, opened),
            State::Account(account) => projection::of_account(account, opened),
            State::Edition(edition) => projection::of_edition(edition),
        }
    }
}

fn enter(mut account: Account, entered: stored::Entered, time: Time, actor: String) -> Result<State, Damage> {
    account.apply(entered.try_into()?, Signature { time, actor });
    Ok(State::Account(account))
}
