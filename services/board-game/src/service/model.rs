//! How stored events add up to a table. A new event goes the same way as one read back.

use std::{sync::Arc, time::Duration};

use boliche_journal::{Damage, Model, Projection, Row, RowKey, Stored, Time};
use boliche_journal_grpc::{Erasable, Eraser};
use boliche_proto::boardgame::{
    events::v1::{self as stored, event::Kind},
    v1 as api,
};
use boliche_proto::erasure::v1::RecordKind;
use boliche_runtime::refusal;
use prost::Message;
use tonic::{Code, Status};

use super::requests;
use crate::rules::{Die, Game, Money, Table, TableError};

/// The list of all tables but demos, sorted by the time of opening.
pub(super) const LIST: &str = "all";

const DEMO_RETENTION: Duration = Duration::from_secs(10 * 60);

pub(super) struct Tables;

#[derive(Clone)]
pub(super) struct State {
    pub(super) names: Arc<[String]>,
    pub(super) demo: bool,
    pub(super) ended: bool,
    pub(super) table: Table,
}

/// Why an event cannot follow those before it.
#[derive(Debug, thiserror::Error)]
pub(super) enum Misfit {
    #[error(transparent)]
    Refused(#[from] TableError),
    /// No request can bring this about.
    #[error("{0}")]
    Malformed(&'static str),
}

impl State {
    pub(super) fn new(created: &stored::Created) -> Result<Self, Misfit> {
        let board = requests::board(&created.board).map_err(|_| Misfit::Malformed("its board cannot be read"))?;
        let bankruptcy =
            api::Bankruptcy::try_from(created.bankruptcy).map_err(|_| Misfit::Malformed("its rule is unknown"))?;
        let (names, cash) = (&created.player_names, Money::from_cents(created.starting_cash_cents));
        let table = Table::new(Game::new(board, names.len(), cash, bankruptcy.into()));
        Ok(Self { names: names.as_slice().into(), demo: created.demo, ended: false, table })
    }

    pub(super) fn apply(mut self, event: &Kind) -> Result<Self, Misfit> {
        match event {
            Kind::Created(_) => return Err(Misfit::Malformed("the table is created twice")),
            Kind::Rolled(rolled) => {
                self.table.roll(Die::new(rolled.die).ok_or(Misfit::Malformed("the die is impossible"))?)?
            }
            Kind::Undone(_) => self.table.undo()?,
            Kind::Ended(_) => self.ended = true,
        }
        Ok(self)
    }

    /// The seat that rolls next, unless the game is finished.
    pub(super) fn up(&self) -> Option<u8> {
        self.table.up().filter(|_| !self.ended)
    }
}

impl Model for Tables {
    const NAME: &'static str = "table";
    const FROM_FORMAT_1: Option<&'static str> = Some(include_str!("from-format-1.sql"));

    type Event = stored::Event;
    type State = State;
    type Fact = ();

    fn fold(state: Option<State>, stored: Stored<stored::Event>) -> Result<State, Damage> {
        let folded = match (state, stored.event.kind) {
            (_, None) => Err(Misfit::Malformed("this release does not know its kind")),
            (Some(state), Some(kind)) => state.apply(&kind),
            (None, Some(Kind::Created(created))) => State::new(&created),
            (None, _) => Err(Misfit::Malformed("the table is not created first")),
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

impl Erasable for Tables {
    const KIND: RecordKind = RecordKind::Table;

    fn erase_event(event: &mut stored::Event, eraser: &mut Eraser) {
        if let Some(Kind::Created(created)) = &mut event.kind {
            created.player_names.iter_mut().for_each(|name| eraser.name(name));
        }
    }
}

impl From<Misfit> for Status {
    fn from(misfit: Misfit) -> Self {
        let reason = match misfit {
            Misfit::Refused(TableError::GameOver) => "GAME_OVER",
            Misfit::Refused(TableError::TooManyMoves) => "TOO_MANY_MOVES",
            Misfit::Refused(TableError::NothingToUndo) => "NOTHING_TO_UNDO",
            Misfit::Refused(TableError::Overflow(_)) => "MONEY_OVERFLOW",
            Misfit::Malformed(cause) => return refusal(Code::DataLoss, "DATA_DAMAGED", cause),
        };
        refusal(Code::FailedPrecondition, reason, misfit.to_string())
    }
}
