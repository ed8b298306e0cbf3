//! Stores the events that the service decides on.

use boliche_journal::{Conditions, Current, Decision, Error, Failure, Model, Stored, Target, Time};
use boliche_proto::desk::events::v1::{self as stored, event::Kind};
use tonic::Status;

use super::Records;
use crate::{
    model::{Bookings, State},
    wire::status::status,
};

/// How often a change starts again because another took its turn first.
const MAX_ATTEMPTS: usize = 64;

pub(crate) type Outcome = Result<Current<Bookings>, Failure<Status>>;

impl Records {
    /// Opens a record with the event that `decide` gives. A repeated request gets its record, even if it is now refused.
    pub(crate) async fn create<F>(&self, conditions: &Conditions, decide: impl FnOnce(Time) -> F) -> Outcome
    where
        F: Future<Output = Result<Kind, Status>>,
    {
        let decide = |time: Time| async move { folded(None, decide(time).await?, time, &conditions.actor) };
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
                match (decided.await?, record.whole()) {
                    (kind @ Kind::Ended(_), Err(_)) => Ok(Decision::CloseDamaged(stored::Event { kind: Some(kind) })),
                    (kind, before) => {
                        let before = before.map_err(status)?.clone();
                        let (event, after) = folded(Some(before), kind, time, &conditions.actor)?;
                        Ok(Decision::Apply(event, after))
                    }
                }
            }
        };
        self.store.change(conditions, target, |_| Ok(()), decide).await
    }
}

/// The state comes from the very event that is stored, as it will at a replay.
fn folded(before: Option<State>, kind: Kind, time: Time, actor: &str) -> Result<(stored::Event, State), Status> {
    let event = stored::Event { kind: Some(kind) };
    let after = Bookings::fold(before, Stored { revision: 0, time, actor: actor.to_owned(), event: event.clone() });
    Ok((event, after.map_err(|damage| status(Error::from(damage)))?))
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
