//! Sessions and blocked lanes, as the journal keeps them. They share it so that one claim decides who has a lane.

use boliche_journal::{Damage, Error, Fact, Model, Projection, Record, Stored, Time};
use boliche_proto::lane::events::v1::{self as stored, event::Kind};
use boliche_runtime::Channel;

use crate::{
    api,
    rules::{Event, LaneNumber, Misfit, Session},
    scored::ScoredSession,
    scorer::{Detail, Scorer},
    wire::{earlier, facts, projection},
};

pub(crate) struct Sessions {
    pub(crate) scorer: Scorer,
}

/// What a record is of.
#[derive(Clone)]
pub(crate) enum State {
    Party(Box<ScoredSession>),
    Block(Block),
}

/// A lane's time out of service.
#[derive(Clone)]
pub(crate) struct Block {
    pub(crate) lane: LaneNumber,
    pub(crate) note: String,
    pub(crate) lifted: bool,
}

/// The session of a record that is neither damaged nor a block.
pub(crate) fn party(record: &Record<State>) -> Result<&ScoredSession, Error> {
    match record.whole()? {
        State::Party(scored) => Ok(scored),
        State::Block(_) => Err(Error::NotFound),
    }
}

pub(crate) fn block(record: &Record<State>) -> Option<&Block> {
    if let Ok(State::Block(block)) = &record.state { Some(block) } else { None }
}

impl From<ScoredSession> for State {
    fn from(scored: ScoredSession) -> Self {
        Self::Party(Box::new(scored))
    }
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
    type State = State;
    type Fact = api::Event;

    fn fold(state: Option<State>, Stored { time, mut event, .. }: Stored<stored::Event>) -> Result<State, Damage> {
        match (state, &event.kind) {
            (Some(State::Party(mut scored)), _) => {
                scored.session.apply(&Event::try_from(event)?, time).map_err(Damage::new)?;
                Ok(State::Party(scored))
            }
            (Some(State::Block(block)), Some(Kind::Closed(_))) => Ok(State::Block(Block { lifted: true, ..block })),
            (Some(State::Block(_)), _) => Err(Damage::new("a block can only be lifted")),
            (None, Some(Kind::Blocked(blocked))) => {
                Ok(State::Block(Block { lane: LaneNumber::new(blocked.lane), note: event.reason, lifted: false }))
            }
            (None, _) => {
                let mut events = earlier::take(&mut event).chain([(time, event)]);
                let first = events.next().map(|(time, event)| Event::try_from(event).map(|event| (time, event)));
                let Some((time, Event::Opened(opening))) = first.transpose()? else {
                    return Err(Damage::new(Misfit::NotOpened));
                };
                let mut session = Session::open(&opening, time).map_err(Damage::new)?;
                events.try_for_each(|(time, event)| session.apply(&event.try_into()?, time).map_err(Damage::new))?;
                Ok(ScoredSession::new(session).into())
            }
        }
    }

    async fn complete(&self, state: State) -> Result<State, Error> {
        match state {
            State::Party(scored) => Ok(scored.score(&self.scorer, Detail::Whole).await?.into()),
            block @ State::Block(_) => Ok(block),
        }
    }

    fn project(state: &State, _: Time) -> Projection {
        match state {
            State::Party(scored) => projection::of_session(&scored.session),
            State::Block(block) => projection::of_block(block),
        }
    }

    fn projects_alike(before: &State, after: &State) -> bool {
        matches!((before, after), (State::Party(before), State::Party(after)) if after.session.only_bowled_on_since(&before.session))
    }

    fn facts(before: Option<&Record<State>>, after: &Record<State>) -> Vec<Fact<api::Event>> {
        facts::between(before, after)
    }
}
