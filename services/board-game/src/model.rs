//! A table, as the journal keeps it.

use std::sync::Arc;

use boliche_journal::{Damage, Model, Projection, Row, RowKey, Stored, Time};
use boliche_journal_grpc::DEMO_RETENTION;
use boliche_proto::boardgame::{
    events::v1::{self as stored, event::Kind},
    v1 as api,
};
use prost::Message;

use crate::{
    rules::{Die, Game, Misfit, Money, Table},
    wire::request,
};

/// The list of all tables but demos, sorted by the time of opening.
pub(crate) const LIST: &str = "all";

pub(crate) struct Tables;

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) names: Arc<[String]>,
    pub(crate) demo: bool,
    pub(crate) ended: bool,
    pub(crate) table: Table,
}

impl State {
    pub(crate) fn new(created: &stored::Created) -> Result<Self, Misfit> {
        let board = request::board(&created.board).map_err(|_| Misfit::Board)?;
        let bankruptcy = api::Bankruptcy::try_from(created.bankruptcy).map_err(|_| Misfit::Rule)?;
        let (names, cash) = (&created.player_names, Money::from_cents(created.starting_cash_cents));
        let table = Table::new(Game::new(board, names.len(), cash, bankruptcy.into()));
        Ok(Self { names: names.as_slice().into(), demo: created.demo, ended: false, table })
    }

    fn apply(mut self, event: &Kind) -> Result<Self, Misfit> {
        match event {
            Kind::Created(_) => return Err(Misfit::CreatedTwice),
            Kind::Rolled(rolled) => self.table.roll(Die::new(rolled.die).ok_or(Misfit::Die)?)?,
            Kind::Undone(_) => self.table.undo()?,
            Kind::Ended(_) => self.ended = true,
        }
        Ok(self)
    }

    /// The seat that rolls next, unless the game is finished.
    pub(crate) fn up(&self) -> Option<u8> {
        self.table.up().filter(|_| !self.ended)
    }
}

impl Model for Tables {
    const NAME: &'static str = "table";
    const FROM_FORMAT_1: Option<&'static str> = Some(include_str!("wire/from-format-1.sql"));

    type Event = stored::Event;
    type State = State;
    type Fact = ();

    fn fold(state: Option<State>, stored: Stored<stored::Event>) -> Result<State, Damage> {
        let folded = match (state, stored.event.kind.ok_or_else(Damage::unknown_kind)?) {
            (Some(state), kind) => state.apply(&kind),
            (None, Kind::Created(created)) => State::new(&created),
            (None, _) => Err(Misfit::NotCreated),
        };
        folded.map_err(Damage::new)
    }

    fn project(state: &State, opened: Time) -> Projection {
        let summary = api::TableSummary { player_names: state.names.to_vec(), ..Default::default() };
        let row = (RowKey { list: LIST.to_owned(), part: 0 }, Row { sort: opened.0, value: summary.encode_to_vec() });
        let rows = (!state.demo).then_some(row).into_iter().collect();
        Projection { closed: state.ended, retention: state.demo.then_some(DEMO_RETENTION), claims: [].into(), rows }
    }
}
