//! How stored events add up to a table. A new event goes the same way as one read back.

use std::sync::Arc;

use boliche_journal::{Index, Model, Stored, damaged};
use boliche_proto::boardgame::{
    events::v1::{self as stored, event::Kind},
    v1 as pb,
};
use boliche_runtime::refusal;
use prost::Message;
use tonic::{Code, Status};

use super::requests;
use crate::rules::{Die, Game, Money, Table, TableError};

pub(super) struct Tables;

#[derive(Clone)]
pub(super) struct State {
    pub(super) names: Arc<[String]>,
    pub(super) demo: bool,
    pub(super) ended: bool,
    pub(super) table: Table,
}

impl State {
    pub(super) fn new(created: &stored::Created) -> Result<Self, Status> {
        let board = requests::board(&created.board).map_err(damaged)?;
        let bankruptcy = pb::Bankruptcy::try_from(created.bankruptcy).map_err(damaged)?;
        let (names, cash) = (&created.player_names, Money::from_cents(created.starting_cash_cents));
        let table = Table::new(Game::new(board, names.len(), cash, bankruptcy.into()));
        Ok(Self { names: names.as_slice().into(), demo: created.demo, ended: false, table })
    }

    pub(super) fn apply(&mut self, event: &Kind) -> Result<(), Status> {
        match event {
            Kind::Created(_) => return Err(damaged("a table is created twice")),
            Kind::Rolled(rolled) => {
                self.table.roll(Die::new(rolled.die).ok_or_else(|| damaged("an impossible die"))?)?
            }
            Kind::Undone(_) => self.table.undo()?,
            Kind::Ended(_) => self.ended = true,
        }
        Ok(())
    }

    /// The seat that rolls next, unless the game is finished.
    pub(super) fn up(&self) -> Option<u8> {
        self.table.up().filter(|_| !self.ended)
    }
}

impl Model for Tables {
    const NAME: &'static str = "table";
    type Event = stored::Event;
    type State = State;

    async fn fold(&self, state: Option<&State>, events: Vec<Stored<stored::Event>>) -> Result<State, Status> {
        let mut kinds = events.into_iter().map(|stored| stored.event.kind);
        let mut state = match state {
            Some(state) => state.clone(),
            None => match kinds.next().flatten() {
                Some(Kind::Created(created)) => State::new(&created)?,
                _ => return Err(damaged("a table is never created")),
            },
        };
        for kind in kinds {
            let kind = kind.ok_or_else(|| damaged("an unknown event"))?;
            state.apply(&kind).map_err(|refused| match refused.code() {
                Code::DataLoss => refused,
                _ => damaged(refused.message()),
            })?;
        }
        Ok(state)
    }

    fn index(state: &State) -> Index {
        let summary = pb::TableSummary { player_names: state.names.to_vec(), ..Default::default() };
        Index { closed: state.ended, demo: state.demo, summary: summary.encode_to_vec(), ..Index::default() }
    }
}

impl From<TableError> for Status {
    fn from(error: TableError) -> Self {
        let reason = match error {
            TableError::GameOver => "GAME_OVER",
            TableError::TooManyMoves => "TOO_MANY_MOVES",
            TableError::NothingToUndo => "NOTHING_TO_UNDO",
            TableError::Overflow(_) => "MONEY_OVERFLOW",
        };
        refusal(Code::FailedPrecondition, reason, error.to_string())
    }
}
