//! Sessions, as the journal keeps them.

use boliche_journal::{Damage, Error, Fact, Model, Projection, Record, Stored, Time};
use boliche_proto::lane::{events::v1 as stored, v1 as api};
use boliche_runtime::Channel;

use crate::{
    rules::{Event, Misfit, Session},
    scored::ScoredSession,
    scorer::Scorer,
    wire::{facts, projection},
};

pub(crate) struct Sessions {
    pub(crate) scorer: Scorer,
}

impl Sessions {
    pub(crate) fn new(scoring: Channel) -> Self {
        Self { scorer: Scorer::new(scoring) }
    }
}

impl Model for Sessions {
    const NAME: &'static str = "session";
    const FROM_FORMAT_1: Option<&'static str> = Some(include_str!("wire/from-format-1.sql"));

    type Event = stored::Event;
    type State = ScoredSession;
    type Fact = api::Event;

    fn fold(state: Option<ScoredSession>, stored: Stored<stored::Event>) -> Result<ScoredSession, Damage> {
        let folded = match (state, Event::try_from(stored.event)?) {
            (Some(mut state), event) => state.session.apply(&event, stored.time).map(|()| state),
            (None, Event::Opened(opening)) => Session::open(&opening, stored.time).map(ScoredSession::new),
            (None, _) => Err(Misfit::NotOpened),
        };
        folded.map_err(Damage::new)
    }

    async fn complete(&self, state: ScoredSession) -> Result<ScoredSession, Error> {
        Ok(state.score(&self.scorer).await?)
    }

    fn project(state: &ScoredSession, _: Time) -> Projection {
        projection::of(&state.session)
    }

    fn facts(before: Option<&Record<ScoredSession>>, after: &Record<ScoredSession>) -> Vec<Fact<api::Event>> {
        facts::between(before, after)
    }
}
