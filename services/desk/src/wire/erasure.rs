//! Where bookings and bills tell of people.

use boliche_journal_grpc::{Erasable, Eraser};
use boliche_proto::{
    desk::events::v1::{self as stored, entered, event::Kind},
    erasure::v1::RecordKind,
};

use crate::model::Bookings;

impl Erasable for Bookings {
    const KIND: RecordKind = RecordKind::Booking;

    fn erase_event(event: &mut stored::Event, eraser: &mut Eraser) {
        let (party, plan) = match &mut event.kind {
            Some(Kind::Booked(booked)) => (booked.party.as_mut(), booked.plan.as_mut()),
            Some(Kind::Moved(moved)) => (moved.party.as_mut(), None),
            Some(Kind::SeatingBegun(plan)) => (None, Some(plan)),
            Some(Kind::Entered(stored::Entered { kind: Some(entry), .. })) => {
                return match entry {
                    entered::Kind::Discount(discount) => eraser.note(&mut discount.reason),
                    entered::Kind::Payment(payment) => eraser.note(&mut payment.note),
                    entered::Kind::Sale(_) | entered::Kind::Removed(_) => {}
                };
            }
            _ => return,
        };
        if let Some(stored::Party { name, phone, note, .. }) = party {
            eraser.contact(name, phone);
            eraser.note(note);
        }
        plan.into_iter().flat_map(|plan| &mut plan.names).for_each(|name| eraser.name(name));
    }
}
