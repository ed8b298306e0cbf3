//! What reservations, waiting parties and groups have in common as records.

use boliche_journal::{Conditions, Current, Error, Failure, Target, Time};
use boliche_journal_grpc::status_of;
use boliche_runtime::{Reply, check_id, refusal};
use tonic::{Code, Status};

use super::Service;
use crate::{
    model::{Bookings, State},
    records::{Booked, Outcome},
    rules::{Booking, BookingEvent, Floor, Hold, Kind, Planner},
    wire::projection::is_account,
};

/// What a request takes a booking to be.
#[derive(Clone, Copy)]
pub(super) enum Noun {
    Reservation,
    Party,
    /// A booking of any kind.
    Group,
}

impl Noun {
    fn word(self) -> &'static str {
        match self {
            Self::Reservation => "reservation",
            Self::Party => "party",
            Self::Group => "group",
        }
    }

    pub(super) fn status(self, failure: impl Into<Failure<Status>>) -> Status {
        let word = self.word();
        match failure.into() {
            Failure::Journal(Error::Closed) => {
                let message = format!("the {word} has been seated or given up, and can no longer change");
                refusal(Code::FailedPrecondition, &format!("{}_CLOSED", word.to_uppercase()), message)
            }
            failure => status_of(word, failure),
        }
    }

    /// The booking in a record, if it is of this kind.
    pub(super) fn read(self, record: &Current<Bookings>) -> Reply<Booked> {
        match (self, record.whole().map_err(|error| self.status(error))?) {
            (noun, State::Booking(booking)) if noun.fits(&booking.kind) => Ok(Booked {
                id: record.id.clone(),
                made: record.opened,
                booking: (**booking).clone(),
                league_week: None,
            }),
            _ => Err(self.status(Error::NotFound)),
        }
    }

    pub(super) fn read_outcome(self, outcome: Outcome) -> Reply<Booked> {
        self.read(&outcome.map_err(|failure| self.status(failure))?)
    }

    fn fits(self, kind: &Kind) -> bool {
        matches!(
            (self, kind),
            (Self::Group, _) | (Self::Reservation, Kind::Reservation(_)) | (Self::Party, Kind::Waiting { .. })
        )
    }

    fn id(self, id: &str) -> Reply<&str> {
        check_id(&format!("{}_id", self.word()), id)
    }
}

impl Service {
    pub(super) async fn booking(&self, noun: Noun, id: &str) -> Reply<Booked> {
        noun.read(&self.records.store.get(noun.id(id)?).await.map_err(|error| noun.status(error))?)
    }

    /// Changes a booking that is yet to be seated.
    pub(super) async fn change_expected<F>(
        &self,
        noun: Noun,
        id: &str,
        conditions: &Conditions,
        decide: impl Fn(Booking, Time) -> F,
    ) -> Outcome
    where
        F: Future<Output = Reply<BookingEvent>>,
    {
        let decide = |record: Current<Bookings>, now| {
            let decided = noun.read(&record).and_then(|Booked { booking, .. }| {
                booking.require_expected()?;
                Ok(decide(booking, now))
            });
            async move { Ok(decided?.await?.into()) }
        };
        self.records.change(conditions, Target::Id(noun.id(id).map_err(Failure::Refused)?), decide).await
    }

    /// Gives a booking up. One that is damaged is given up too, so that it holds no lane, and comes back as `None`.
    pub(super) async fn end(
        &self,
        noun: Noun,
        id: &str,
        conditions: &Conditions,
        no_show: bool,
    ) -> Reply<Option<Booked>> {
        let decide = |record: Current<Bookings>, now| async move {
            if record.state.is_err() && !is_account(&record.projection) {
                return Ok(BookingEvent::Ended { no_show }.into());
            }
            Ok(noun.read(&record)?.booking.end(no_show, now)?.into())
        };
        let outcome = self.records.change(conditions, Target::Id(noun.id(id)?), decide).await;
        let record = outcome.map_err(|failure| noun.status(failure))?;
        record.state.is_ok().then(|| noun.read(&record)).transpose()
    }

    pub(super) fn planner<'a>(&'a self, floor: &'a Floor, holds: &'a [Hold], now: Time) -> Planner<'a> {
        Planner { floor, holds, now, zone: &self.records.zone }
    }
}
