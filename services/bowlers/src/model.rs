//! A bowler, as the journal keeps them. Their games are no part of the record: see `ledger`.

use std::sync::Arc;

use boliche_journal::{Damage, Model, Projection, Row, RowKey, Stored, Time};
use boliche_journal_grpc::DEMO_RETENTION;
use boliche_proto::bowler::events::v1::{self as stored, event::Kind};
use prost::Message;

use crate::{
    ledger::DemoEntries,
    rules::{Bowler, End},
    wire::search,
};

pub(crate) struct Bowlers;

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) bowler: Bowler,
    /// The games of a simulated bowler.
    pub(crate) demo: Option<Arc<DemoEntries>>,
}

impl State {
    pub(crate) fn new(stored::Created { name, demo }: stored::Created) -> Self {
        let demo = demo.map(|demo| Arc::new(DemoEntries::of(demo.games.into_iter().map(Into::into))));
        Self { bowler: Bowler { name, merged_ids: Vec::new(), demo: demo.is_some(), end: None }, demo }
    }

    fn apply(mut self, kind: Kind) -> Result<Self, Damage> {
        match kind {
            Kind::Created(_) => return Err(Damage::new("it was created twice")),
            Kind::Renamed(name) => self.bowler.name = name,
            Kind::Absorbed(absorbed) => self.bowler.merged_ids.extend(absorbed.ids),
            Kind::MergedInto(id) => self.bowler.end = Some(End::MergedInto(id)),
            Kind::Removed(_) => self.bowler.end = Some(End::Removed),
        }
        Ok(self)
    }
}

impl Model for Bowlers {
    const NAME: &'static str = "bowler";
    const ON_DEMAND: bool = true;

    type Event = stored::Event;
    type State = State;
    type Fact = ();

    fn fold(state: Option<State>, stored: Stored<stored::Event>) -> Result<State, Damage> {
        match (state, stored.event.kind.ok_or_else(Damage::unknown_kind)?) {
            (None, Kind::Created(created)) => Ok(State::new(created)),
            (None, _) => Err(Damage::new("it cannot be the first")),
            (Some(state), kind) => state.apply(kind),
        }
    }

    fn project(State { bowler, .. }: &State, _: Time) -> Projection {
        let Bowler { name, merged_ids, demo, end } = bowler.clone();
        let row = Row { sort: 0, value: stored::Listing { name, merged_ids, demo }.encode_to_vec() };
        let lists = search::lists_of(bowler).filter(|_| end.is_none());
        Projection {
            rows: lists.map(|list| (RowKey { list, part: 0 }, row.clone())).collect(),
            closed: end.is_some(),
            retention: demo.then_some(DEMO_RETENTION),
            ..Projection::default()
        }
    }
}
