//! Turns a decision into one append, and publishes it once it is stored.

use std::sync::Arc;

use prost::Message;

use super::{
    locks::RecordLock,
    shared::{Current, Shared},
};
use crate::{
    command::{Conditions, Decision},
    error::{Damage, Error},
    model::{self, Model},
    projection::{Projection, REPLACES},
    record::{Record, Stamp},
    sql::{
        Append,
        derived::{Changes, Lifetime},
    },
    time::Time,
};

/// Bounds the time and memory that loading one record takes. Closing is always allowed.
pub const MAX_EVENTS: u16 = 50_000;

impl<M: Model> Shared<M> {
    pub(super) async fn commit(
        &self,
        lock: RecordLock,
        conditions: &Conditions,
        before: Option<&Record<M::State>>,
        time: Time,
        decision: Decision<M>,
    ) -> Result<Current<M>, Error> {
        let (append, after) = prepare(&lock, conditions, before, time, decision)?;
        self.store(append, [lock], [after]).await.map(|[after]| after)
    }

    /// The writer publishes and unlocks, so memory follows the disk even if this caller has gone.
    pub(super) async fn store<const N: usize>(
        &self,
        append: Append,
        locks: [RecordLock; N],
        after: [Current<M>; N],
    ) -> Result<[Current<M>; N], Error> {
        let (live, published) = (self.live.clone(), after.clone());
        let then = move |outcome: &Result<(), Error>| {
            if outcome.is_ok() {
                live.publish_all(&published);
            }
            drop(locks);
        };
        self.log.append(append, then).await.map(|()| after)
    }
}

/// What a decision writes, and the record after it.
pub(super) fn prepare<M: Model>(
    lock: &RecordLock,
    conditions: &Conditions,
    before: Option<&Record<M::State>>,
    time: Time,
    decision: Decision<M>,
) -> Result<(Append, Current<M>), Error> {
    let (revision, rewrites) = before.map_or((1, 0), |before| (before.revision.saturating_add(1), before.rewrites));
    let stamp = Stamp { revision, time, rewrites };
    prepare_at(lock, conditions, before, stamp, decision)
}

pub(super) fn prepare_at<M: Model>(
    lock: &RecordLock,
    conditions: &Conditions,
    before: Option<&Record<M::State>>,
    stamp: Stamp,
    decision: Decision<M>,
) -> Result<(Append, Current<M>), Error> {
    let opened = before.map_or(stamp.time, |before| before.opened);
    let (event, after) = match decision {
        Decision::Apply(event, state) => (event, model::record::<M>(lock.id(), opened, stamp, state, before)),
        Decision::CloseDamaged(event) => (event, closed_as_damaged(before.ok_or(Error::NotFound)?, stamp)),
    };
    if after.revision > i64::from(MAX_EVENTS) && after.closed.is_none() {
        return Err(Error::TooManyEvents);
    }
    let new_lifetime = Some(lifetime(&after)).filter(|new| before.map(lifetime) != Some(*new));
    let changes = match before {
        Some(before) if Arc::ptr_eq(&before.projection, &after.projection) => Changes::default(),
        Some(before) => Changes::between(&before.projection, &after.projection, new_lifetime),
        None => Changes::between(&Projection::default(), &after.projection, new_lifetime),
    };
    let append = Append {
        record: after.id.clone(),
        stamp,
        // What comes before the closing of a damaged record may be unreadable, or gone.
        previous: before.filter(|before| before.state.is_ok()).map(|before| before.changed),
        receipt: conditions.receipt.clone(),
        actor: conditions.actor.clone(),
        payload: event.encode_to_vec(),
        changes,
        facts: M::facts(before, &after).iter().map(|fact| fact.message.encode_to_vec()).collect(),
        earlier: Vec::new(),
        partner: None,
    };
    Ok((append, Arc::new(after)))
}

fn lifetime<S>(record: &Record<S>) -> Lifetime {
    Lifetime { opened: record.opened, closed: record.closed, retention: record.projection.retention }
}

fn closed_as_damaged<S>(before: &Record<S>, Stamp { revision, time, rewrites }: Stamp) -> Record<S> {
    let damage = before.state.as_ref().err().cloned().unwrap_or_else(|| Damage::new("it was closed as damaged"));
    let claims = before.projection.claims.iter().filter(|key| key.starts_with(REPLACES)).cloned().collect();
    let projection = Arc::new(Projection { closed: true, claims, ..Projection::clone(&before.projection) });
    let (id, opened) = (before.id.clone(), before.opened);
    Record { id, revision, rewrites, opened, changed: time, closed: Some(time), state: Err(damage), projection }
}
