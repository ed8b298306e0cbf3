//! Where a table tells of people.

use boliche_journal_grpc::{Erasable, Eraser};
use boliche_proto::{
    boardgame::events::v1::{self as stored, event::Kind},
    erasure::v1::RecordKind,
};

use crate::model::Tables;

impl Erasable for Tables {
    const KIND: RecordKind = RecordKind::Table;

    fn erase_event(event: &mut stored::Event, eraser: &mut Eraser) {
        if let Some(Kind::Created(created)) = &mut event.kind {
            created.player_names.iter_mut().for_each(|name| eraser.name(name));
        }
    }
}
