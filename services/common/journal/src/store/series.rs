//! Several commands for one record, in order and in one commit. Each may be refused or repeated by itself.

use std::sync::Arc;

use prost::Message;

use super::{
    Store,
    change::MAX_ATTEMPTS,
    commit::prepare_at,
    locks::RecordLock,
    shared::{Current, Shared},
};
use crate::{
    command::{Conditions, Decision, Outcome, Target},
    error::{Error, Failure},
    model::Model,
    record::{Record, Stamp},
    sql::{Append, derived::Changes},
    time::Time,
};

impl<M: Model> Store<M> {
    /// Changes an open record by a series of commands, whose request ids must differ. `decide` gets each command with the
    /// state that those before it leave. Its outer error ends the series with nothing stored, and its inner one refuses
    /// that command alone. The last state is [completed](Model::complete), and the feed hears of it only.
    pub async fn change_each<'a, C: AsRef<Conditions>, E, F>(
        &self,
        id: &str,
        commands: &'a [C],
        decide: impl Fn(&'a C, Arc<M::State>, Time) -> F,
    ) -> Result<Vec<Outcome<E>>, Failure<E>>
    where
        F: Future<Output = Result<Result<(M::Event, M::State), E>, E>>,
    {
        let (shared, none) = (&self.shared, Conditions::default());
        // As for one command, only a refusal or a conflict costs reads.
        let mut must_read = false;
        for _ in 0..MAX_ATTEMPTS {
            let (lock, before) = shared.begin(&none, Target::Id(id), |_| Ok(())).await?;
            let mut known = Vec::new();
            if must_read {
                known = shared.settled(id, commands).await?;
                if shared.refresh(&lock).await?.stamp() != before.stamp() {
                    continue;
                }
            }
            let (now, mut state, mut known) =
                (shared.storage.now(), Arc::new(before.whole()?.clone()), known.into_iter());
            let (mut outcomes, mut events) = (Vec::new(), Vec::new());
            for command in commands {
                outcomes.push(match known.next().flatten() {
                    Some(outcome) => outcome,
                    None => match decide(command, state.clone(), now).await.map_err(Failure::Refused)? {
                        Ok((event, after)) => {
                            events.push((command.as_ref(), event));
                            state = Arc::new(after);
                            Outcome::Stored(id.to_owned())
                        }
                        Err(refusal) => Outcome::Failed(Failure::Refused(refusal)),
                    },
                });
            }
            if must_read || events.len() == commands.len() {
                let state = self.model().complete(Arc::unwrap_or_clone(state)).await?;
                let Some((append, after)) = prepare::<M>(&lock, &before, now, events, state)? else {
                    return Ok(outcomes);
                };
                match shared.store(append, [lock], [after]).await {
                    Ok(_) => return Ok(outcomes),
                    Err(Error::Contended) => {}
                    Err(error) => return Err(error.into()),
                }
            }
            must_read = true;
        }
        Err(Error::Contended.into())
    }

    /// What has become of a request already; `None` if its id is unused.
    pub async fn outcome_of<E>(&self, conditions: &Conditions) -> Result<Option<Outcome<E>>, Error> {
        self.shared.outcome_of(conditions).await
    }
}

impl<M: Model> Shared<M> {
    async fn outcome_of<E>(&self, conditions: &Conditions) -> Result<Option<Outcome<E>>, Error> {
        match self.changed_by(conditions).await {
            Err(error @ Error::RequestIdReused) => Ok(Some(Outcome::Failed(error.into()))),
            found => Ok(found?.map(Outcome::Stored)),
        }
    }

    /// For each command of a series for the record `id`, its outcome if that needs no deciding.
    async fn settled<E>(
        &self,
        id: &str,
        commands: &[impl AsRef<Conditions>],
    ) -> Result<Vec<Option<Outcome<E>>>, Error> {
        let (mut settled, mut is_overtaken) = (Vec::new(), false);
        for command in commands.iter().rev() {
            let outcome = self.outcome_of(command.as_ref()).await?;
            is_overtaken |= matches!(&outcome, Some(Outcome::Stored(record)) if record == id);
            settled.push(outcome.or(is_overtaken.then_some(Outcome::Overtaken)));
        }
        settled.reverse();
        Ok(settled)
    }
}

/// What the events write, if there are any, and the record after them. The last one derives for all.
fn prepare<M: Model>(
    lock: &RecordLock,
    before: &Record<M::State>,
    time: Time,
    mut events: Vec<(&Conditions, M::Event)>,
    state: M::State,
) -> Result<Option<(Append, Current<M>)>, Error> {
    let Some((conditions, event)) = events.pop() else { return Ok(None) };
    let (mut stamp, mut previous) = (before.stamp(), Some(before.changed));
    let mut next_stamp = || {
        stamp = Stamp { revision: stamp.revision.saturating_add(1), time, ..stamp };
        stamp
    };
    let earlier = Vec::from_iter(events.into_iter().map(|(conditions, event)| Append {
        record: before.id.clone(),
        stamp: next_stamp(),
        // Only the first follows an event that is in the database.
        previous: previous.take(),
        receipt: conditions.receipt.clone(),
        actor: conditions.actor.clone(),
        payload: event.encode_to_vec(),
        changes: Changes::default(),
        facts: Vec::new(),
        earlier: Vec::new(),
        partner: None,
    }));
    let (last, after) = prepare_at::<M>(lock, conditions, Some(before), next_stamp(), Decision::Apply(event, state))?;
    Ok(Some((Append { previous, earlier, ..last }, after)))
}
