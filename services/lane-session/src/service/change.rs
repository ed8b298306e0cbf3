//! The way of every change to an open session.

use boliche_journal::{Conditions, Current, Decision, Error, Target};
use boliche_journal_grpc::{conditions, record_id};
use boliche_runtime::{Caller, check_id, invalid, refusal};
use tonic::{Code, Request, Status};

use super::{
    Service,
    overview::{MAX_PARKED, parked},
    permit,
};
use crate::{
    api::Session,
    decide,
    model::{self, Sessions, party},
    rules::{Command, Event},
    scored::ScoredSession,
    scorer::Detail,
    wire::{
        projection::lane_key,
        request,
        status::{lane_free, status},
        view,
    },
};

/// Who asks for a change, and on what conditions.
pub(super) type Asker = (Caller, Conditions);

pub(super) fn asker<R: prost::Name>(
    request: &Request<R>,
    request_id: &str,
    revision: Option<i64>,
) -> Result<Asker, Status> {
    Ok((Caller::of(request), conditions(request.get_ref(), request_id, revision)?))
}

impl Service {
    pub(super) async fn change(
        &self,
        asker: Asker,
        id: &str,
        command: Command,
        reason: &str,
    ) -> Result<Option<Session>, Status> {
        let reason = request::reason(reason)?;
        self.change_at(asker, Target::Id(record_id::<Sessions>(id)?), command, reason).await
    }

    /// For a command that may name its lane in place of its session.
    pub(super) async fn change_on_lane(
        &self,
        asker: Asker,
        id: &str,
        command: Command,
        reason: &str,
    ) -> Result<Option<Session>, Status> {
        match command.lane().filter(|_| id.is_empty()).map(lane_key) {
            Some(claim) => self.change_at(asker, Target::Claim(&claim), command, request::reason(reason)?).await,
            None => self.change(asker, id, command, reason).await,
        }
    }

    async fn change_at(
        &self,
        (caller, mut conditions): Asker,
        target: Target<'_>,
        command: Command,
        reason: &str,
    ) -> Result<Option<Session>, Status> {
        let (scorer, caller, command) = (&self.store.model().scorer, &caller, &command);
        permit::naming(caller, command.lane())?;
        let closes = matches!(command, Command::Close);
        let expected_on_lane = command.lane().and_then(|lane| Some((lane, conditions.expected_revision.take()?)));
        let decide = |record: Current<Sessions>, now| async move {
            if closes && record.state.is_err() {
                return Ok(Decision::CloseDamaged(Event::Closed.store(reason)));
            }
            if let (Target::Claim(_), Some(block)) = (target, model::block(&record)) {
                return Err(lane_free(block.lane));
            }
            let before = party(&record).map_err(status)?;
            permit::on_lanes(caller, command.lane(), &before.session)?;
            if let (Target::Id(_), Some(_), None) = (target, command.lane(), &before.session.fixture) {
                return Err(invalid("lane", "CONFLICTING_FIELDS", "give session_id or lane, not both"));
            }
            if let Some((lane, expected)) = expected_on_lane
                && !(before.session.revision_on(lane)..=record.revision).contains(&expected)
            {
                return Err(status(Error::Stale { expected, actual: record.revision }));
            }
            let (event, after) = decide::decide(scorer, before, caller, command.clone(), now, Detail::Whole).await?;
            if let Event::Moved(_) = event {
                self.check_lanes(&after)?;
            }
            if event == Event::Parked {
                self.check_room_to_park().await?;
            }
            Ok(Decision::Apply(event.store(reason), after.into()))
        };
        let record = self.store.change(&conditions, target, |subject| permit::by_id(caller, subject), decide).await;
        let record = self.explained(record).await?;
        permit::as_answer(caller, &record)?;
        Ok(Some(if closes { view::session(&record) } else { view::whole_session(&record).map_err(status)? }))
    }

    /// Has two parties change lanes.
    pub(super) async fn swap(
        &self,
        conditions: &Conditions,
        id: &str,
        other_id: &str,
        reason: &str,
    ) -> Result<[Session; 2], Status> {
        let (id, reason) = (record_id::<Sessions>(id)?, request::reason(reason)?);
        if check_id("other_session_id", other_id)? == id {
            return Err(invalid("other_session_id", "CONFLICTING_FIELDS", "name two different sessions"));
        }
        let swapped = self.store.change_both(conditions, [id, other_id], |[one, other], now| {
            let moved = |this: &ScoredSession, that: &ScoredSession| -> Result<_, Status> {
                let event = this.session.swap_with(&that.session)?;
                let after = this.after(&event, now)?;
                Ok(Decision::Apply(event.store(reason), after.into()))
            };
            let (one, other) = (party(one).map_err(status)?, party(other).map_err(status)?);
            Ok([moved(one, other)?, moved(other, one)?])
        });
        let [one, other] = swapped.await.map_err(status)?.map(|record| view::whole_session(&record).map_err(status));
        Ok([one?, other?])
    }

    /// The venue's last lane may be an odd one, with no other for a pair.
    pub(super) fn check_lanes(&self, scored: &ScoredSession) -> Result<(), Status> {
        let mut held = scored.session.lanes().filter(|_| !scored.session.parked);
        held.try_for_each(|lane| self.lanes.check("lane", lane.get()).map(drop))
    }

    /// Lanes bound all other open sessions. Calls that race may pass this by a few.
    pub(super) async fn check_room_to_park(&self) -> Result<(), Status> {
        if parked(&self.store.all_open().await.map_err(status)?).count() < MAX_PARKED {
            return Ok(());
        }
        let message = format!("the limit of {MAX_PARKED} parties are parked; close one, or move it to a lane");
        Err(refusal(Code::FailedPrecondition, "TOO_MANY_PARKED", message))
    }
}
