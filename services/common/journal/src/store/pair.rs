//! A command that changes two records, both or neither.

use super::{Store, change::MAX_ATTEMPTS, commit::prepare, shared::Current};
use crate::{
    command::{Conditions, Decision, Target},
    error::{Error, Failure},
    model::Model,
    record::Record,
    time::Time,
};

impl<M: Model> Store<M> {
    /// As [`change`](Self::change), for two different open records, which may hand each other claims. The conditions are
    /// those of the first.
    pub async fn change_both<E>(
        &self,
        conditions: &Conditions,
        [first, second]: [&str; 2],
        decide: impl Fn([&Record<M::State>; 2], Time) -> Result<[Decision<M>; 2], E>,
    ) -> Result<[Current<M>; 2], Failure<E>> {
        let (shared, none) = (&self.shared, &Conditions { actor: conditions.actor.clone(), ..Conditions::default() });
        if first == second {
            return Err(Error::Contended.into());
        }
        for _ in 0..MAX_ATTEMPTS {
            let mut tried = Vec::new();
            let attempt = async {
                let begin = |conditions, id| shared.begin(conditions, Target::Id(id), |_| Ok(()));
                // Locks are taken in the order of their ids, or two such commands could wait for each other.
                let ((lock, one), (other_lock, other)) = if first < second {
                    (begin(conditions, first).await?, begin(none, second).await?)
                } else {
                    let later = begin(none, second).await?;
                    (begin(conditions, first).await?, later)
                };
                tried.extend([one.clone(), other.clone()]);
                conditions.check_revision(one.revision)?;
                let now = shared.storage.now();
                let [decision, other_decision] = decide([&one, &other], now).map_err(Failure::Refused)?;
                let (mut append, after) = prepare(&lock, conditions, Some(&one), now, decision)?;
                let (partner, other_after) = prepare(&other_lock, none, Some(&other), now, other_decision)?;
                append.partner = Some(Box::new(partner));
                Ok(shared.store(append, [lock, other_lock], [after, other_after]).await?)
            };
            let failure: Failure<E> = match attempt.await {
                Ok(records) => return Ok(records),
                Err(failure) => failure,
            };
            if shared.changed_by(conditions).await?.is_some() {
                let one = shared.refresh(&shared.locks.lock(first).await).await?;
                return Ok([one, shared.refresh(&shared.locks.lock(second).await).await?]);
            }
            if !shared.is_worth_retrying(failure.of_journal(), &tried).await? {
                return Err(failure);
            }
        }
        Err(Error::Contended.into())
    }
}
