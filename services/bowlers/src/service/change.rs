//! Adding, renaming, merging and removing bowlers.

use std::future::ready;

use boliche_journal::{Conditions, Current, Decision, Record, Target, Time};
use boliche_journal_grpc::{conditions, record_id};
use boliche_proto::bowler::{
    events::v1::{Absorbed, Event, Removed, event::Kind},
    v1::*,
};
use boliche_runtime::{Reply, check_id, check_name};

use super::{Service, state};
use crate::{
    model::{Bowlers, State},
    rules::Error,
    wire::{request, status::status},
};

impl Service {
    pub(super) async fn create_bowler(&self, asked: CreateBowlerRequest) -> Reply<CreateBowlerResponse> {
        let (conditions, created) =
            (conditions(&asked, &asked.request_id, None)?, request::created(&asked, &self.zone)?);
        let decide = |_| ready(Ok((Event { kind: Some(Kind::Created(created.clone())) }, State::new(created))));
        let record = self.store.create(&conditions, decide).await.map_err(status)?;
        Ok(CreateBowlerResponse { bowler: Some(self.show(&record.id).await?) })
    }

    pub(super) async fn update_bowler(&self, asked: UpdateBowlerRequest) -> Reply<UpdateBowlerResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let name = asked.name.map(|name| check_name("name", &name)).transpose()?;
        let kept = self.kept(&asked.bowler_id).await?;
        // Even a change of nothing is stored, so that a repeat of its request is known as one.
        let decide = |record: Current<Bowlers>, now| {
            let name = state(&record).map(|state| name.as_ref().unwrap_or(&state.bowler.name).clone());
            ready(name.and_then(|name| decision(&record, Kind::Renamed(name), now, &conditions)))
        };
        self.store.change(&conditions, Target::Id(&kept.id), |_| Ok(()), decide).await.map_err(status)?;
        Ok(UpdateBowlerResponse { bowler: Some(self.show(&kept.id).await?) })
    }

    pub(super) async fn merge_bowlers(&self, asked: MergeBowlersRequest) -> Reply<MergeBowlersResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let id = record_id::<Bowlers>(&asked.bowler_id)?;
        let kept = self.kept(check_id("into_bowler_id", &asked.into_bowler_id)?).await?;
        if kept.id == id {
            return Err(Error::SameBowler.into());
        }
        let decide = |[other, kept]: [&Record<State>; 2], now| {
            let ids = state(kept)?.bowler.absorb(&other.id, &state(other)?.bowler)?;
            Ok([
                decision(other, Kind::MergedInto(kept.id.clone()), now, &conditions)?,
                decision(kept, Kind::Absorbed(Absorbed { ids }), now, &conditions)?,
            ])
        };
        self.store.change_both(&conditions, [id, &kept.id], decide).await.map_err(status)?;
        Ok(MergeBowlersResponse { bowler: Some(self.show(&kept.id).await?) })
    }

    pub(super) async fn remove_bowler(&self, asked: RemoveBowlerRequest) -> Reply<RemoveBowlerResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let decide = |record: Current<Bowlers>, now| {
            let removed = Kind::Removed(Removed {});
            ready(match &record.state {
                Err(_) => Ok(Decision::CloseDamaged(Event { kind: Some(removed) })),
                Ok(state) if state.bowler.demo => decision(&record, removed, now, &conditions),
                Ok(_) => Err(Error::NotRemovable.into()),
            })
        };
        let target = Target::Id(record_id::<Bowlers>(&asked.bowler_id)?);
        self.store.change(&conditions, target, |_| Ok(()), decide).await.map_err(status)?;
        Ok(RemoveBowlerResponse {})
    }
}

fn decision(record: &Record<State>, kind: Kind, now: Time, conditions: &Conditions) -> Reply<Decision<Bowlers>> {
    Decision::folded(record, Event { kind: Some(kind) }, now, &conditions.actor).map_err(status)
}
