//! How every change is made: edit a copy of the league, and store what that left different.

use std::sync::Arc;

use boliche_journal::{Conditions, Current, Decision, Error as JournalError, Failure, Record, Target};
use boliche_journal_grpc::record_id;
use boliche_proto::league::events::v1::Event;
use boliche_runtime::{Caller, Reply, check_text, reason};
use tonic::Status;

use super::{Service, league, work_on};
use crate::{
    model::{Leagues, State},
    rules::{Differences, Error, League, Patch},
    wire::status::status,
};

const MAX_AUTHOR_CHARS: usize = 40;
const MAX_REASON_CHARS: usize = 200;

/// What every request for a change has.
pub(super) struct Change {
    pub(super) league_id: String,
    pub(super) conditions: Conditions,
    /// An event with only its author and reason.
    pub(super) signature: Event,
    /// The week and lane of the one match that the expected revision is about.
    pub(super) of_match: Option<(i32, i32)>,
    /// Work beyond that on the league itself, in bytes.
    pub(super) weight: usize,
}

impl Change {
    /// One that the lanes bring about.
    pub(super) fn unasked(league_id: &str) -> Self {
        let (conditions, signature) = Default::default();
        Self { league_id: league_id.to_owned(), conditions, signature, of_match: None, weight: 0 }
    }
}

/// Reads a request's [`Change`].
macro_rules! change_of {
    ($asked:expr) => {
        $crate::service::change::Change {
            league_id: $asked.league_id.clone(),
            conditions: boliche_journal_grpc::conditions(&$asked, &$asked.request_id, $asked.expected_revision)?,
            signature: $crate::service::change::signature(&$asked.author, &$asked.reason)?,
            of_match: None,
            weight: 0,
        }
    };
}
pub(super) use change_of;

pub(super) fn signature(author: &str, reason: &str) -> Reply<Event> {
    check_text("author", "INVALID_NAME", author, MAX_AUTHOR_CHARS)?;
    check_text("reason", "INVALID_REASON", reason, MAX_REASON_CHARS)?;
    Ok(Event { author: author.trim().to_owned(), reason: reason.trim().to_owned(), ..Event::default() })
}

type Edit = dyn Fn(&mut League) -> Reply<()> + Send + Sync;

/// Why nothing is stored.
enum NoEvent {
    Refused(Status),
    Unchanged(Current<Leagues>),
}

impl Service {
    /// Gives the league after the change, or as it is now if the request is a repeat. `edit` may run more than once.
    pub(super) async fn change<F>(&self, change: Change, edit: F) -> Reply<Current<Leagues>>
    where
        F: FnOnce(&mut League) -> Reply<()> + Clone + Send + Sync + 'static,
    {
        self.change_by(change, Arc::new(move |league| edit.clone()(league))).await
    }

    /// It has no type parameter, so that the journal's part is compiled once and not for each RPC.
    async fn change_by(&self, mut change: Change, edit: Arc<Edit>) -> Reply<Current<Leagues>> {
        let since = change.of_match.and_then(|of_match| Some((of_match, change.conditions.expected_revision.take()?)));
        let decide = |before: Current<Leagues>, _| {
            let (edit, signature) = (edit.clone(), change.signature.clone());
            let decided = work_on(&Caller::Staff, before.clone(), change.weight, move |before| {
                since.map(|(of_match, expected)| check_match(before, of_match, expected)).transpose()?;
                decide(before, signature, &*edit)
            });
            async { decided.await.map_err(NoEvent::Refused)?.ok_or(NoEvent::Unchanged(before)) }
        };
        let target = Target::Id(record_id::<Leagues>(&change.league_id)?);
        match self.store.change(&change.conditions, target, |_| Ok(()), decide).await {
            Ok(record) => {
                self.unsent.note(&record);
                Ok(record)
            }
            Err(Failure::Refused(NoEvent::Unchanged(record))) => Ok(record),
            Err(Failure::Refused(NoEvent::Refused(refusal))) => {
                // The match that is in its way may be one that the lanes have lost, which a look will show.
                if reason(&refusal) == "ON_THE_LANES" {
                    self.unsent.note(&*self.get(&change.league_id).await?);
                }
                Err(refusal)
            }
            Err(Failure::Journal(error)) => Err(status(error)),
        }
    }

    /// A repeat gets the league that the request first made, even if it could make none now.
    pub(super) async fn create(
        &self,
        conditions: Conditions,
        signature: Event,
        made: Reply<League>,
    ) -> Reply<Current<Leagues>> {
        let decide = |_| async {
            let patch = Patch::whole(&made?);
            Ok((Event { author: signature.author, ..Event::from(&patch) }, State::default().apply(patch, 1)))
        };
        self.store.create(&conditions, decide).await.map_err(status)
    }
}

fn check_match(record: &Record<State>, (week, lane): (i32, i32), expected: i64) -> Reply<()> {
    let (changed, actual) = (record.whole().map_err(status)?.match_revision(week, lane), record.revision);
    if (changed..=actual).contains(&expected) { Ok(()) } else { Err(status(JournalError::Stale { expected, actual })) }
}

/// `None` if the edit changes nothing.
fn decide(
    record: &Record<State>,
    Event { author, reason, .. }: Event,
    edit: &Edit,
) -> Reply<Option<Decision<Leagues>>> {
    let before = league(record)?;
    let mut after = before.clone();
    edit(&mut after)?;
    let patch = Patch::between(before, &after);
    if patch.is_empty() {
        return Ok(None);
    }
    if before.archived && after.archived && !patch.leaves_season_alone() {
        return Err(Error::Archived.into());
    }
    after.check_nights(before)?;
    let Differences { first, count } = Differences::between(before, &after);
    let differences = first.into_iter().map(Into::into).collect();
    let event = Event { author, reason, differences, difference_count: count, ..Event::from(&patch) };
    // By the patch, so that memory has just what a replay would give.
    Ok(Some(Decision::Apply(event, record.whole().map_err(status)?.clone().apply(patch, record.revision + 1))))
}
