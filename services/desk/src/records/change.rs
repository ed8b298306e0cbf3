//! Stores the events that the service decides on.

use boliche_journal::{Conditions, Current, Decision, Error, Failure, Model, Stored, Target, Time};
use boliche_proto::desk::events::v1::{self as stored, event::Kind};
use tonic::Status;

use super::Records;
use crate::{model::Bookings, wire::status::status};

/// How often a change starts again because another took its turn first.
const MAX_ATTEMPTS: usize = 64;

pub(crate) type Outcome = Result<Current<Bookings>, Failure<Status>>;

impl Records {
    /// Opens a record with the event that `decide` gives. A repeated request gets its record, even if it is now refused.
    pub(crate) async fn create<F>(&self, conditions: &Conditions, decide: impl FnOnce(Time) -> F) -> Outcome
    where
        F: Future<Output = Result<Kind, Status>>,
    {
        let decide = |time| async move {
            let event = stored::Event { kind: Some(decide(time).await?) };
            let first = Stored { revision: 1, time, actor: conditions.actor.clone(), event: event.clone() };
            Ok((event, Bookings::fold(None, first).map_err(|damage| status(Error::from(damage)))?))
        };
        self.store.create(conditions, decide).await
    }

    /// The same for a change.
    pub(crate) async fn change<F>(
        &self,
        conditions: &Conditions,
        target: Target<'_>,
        decide: impl Fn(Current<Bookings>, Time) -> F,
    ) -> Outcome
    where
        F: Future<Output = Result<Kind, Status>>,
    {
        let decide = |record: Current<Bookings>, time: Time| {
            let decided = decide(record.clone(), time);
            async move {
                let event = stored::Event { kind: Some(decided.await?) };
                match (&event.kind, &record.state) {
                    (Some(Kind::Ended(_)), Err(_)) => Ok(Decision::CloseDamaged(event)),
                    _ => Decision::folded(&record, event, time, &conditions.actor).map_err(status),
                }
            }
        };
        self.store.change(conditions, target, |_| Ok(()), decide).await
    }
}

/// Makes an attempt again for as long as another record takes the claim that it was decided on.
pub(crate) async fn in_turn<F: Future<Output = Outcome>>(attempt: impl Fn() -> F) -> Outcome {
    for _ in 0..MAX_ATTEMPTS {
        match attempt().await {
            Err(Failure::Journal(Error::Claimed(_))) => {}
            outcome => return outcome,
        }
    }
    Err(Error::Contended.into())
}
