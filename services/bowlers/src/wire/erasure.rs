//! Where a bowler's record tells of a person.

use boliche_journal_grpc::{Erasable, Eraser};
use boliche_proto::{
    bowler::events::v1::{self as stored, event::Kind},
    erasure::v1::RecordKind,
};

use crate::model::Bowlers;

impl Erasable for Bowlers {
    const KIND: RecordKind = RecordKind::Bowler;

    fn erase_event(event: &mut stored::Event, eraser: &mut Eraser) {
        if let Some(Kind::Created(stored::Created { name, .. }) | Kind::Renamed(name)) = &mut event.kind {
            eraser.name(name);
        }
    }
}
