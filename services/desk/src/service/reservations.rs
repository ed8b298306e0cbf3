//! Making, changing and giving up reservations.

use boliche_journal::Time;
use boliche_journal_grpc::conditions;
use boliche_proto::desk::{events::v1::event, v1::*};
use boliche_runtime::Reply;
use tokio::sync::MutexGuard;

use super::{Service, bookings::Noun};
use crate::{
    records::{Booked, holds, in_turn},
    rules::{Booking, BookingEvent, Kind, Lane, Opening, Planner, Slot, Span, Turn, Wanted},
    wire::{
        request::{booking as request, time::Start},
        view,
    },
};

const NOUN: Noun = Noun::Reservation;

/// What a reservation asks for.
struct Ask<'a> {
    /// Empty for a new one.
    id: &'a str,
    span: Span,
    /// The lanes that it has, and keeps if it can.
    kept: Option<Vec<Lane>>,
    wanted: &'a Wanted,
    demo: bool,
}

impl Service {
    pub(super) async fn create_reservation(&self, asked: CreateReservationRequest) -> Reply<CreateReservationResponse> {
        let conditions = conditions(&asked, &asked.request_id, None)?;
        let party = &request::party(&asked.name, &asked.phone, &asked.note, asked.players)?;
        let wanted = &request::lanes_for(party, asked.lane_count, &asked.lanes)?;
        let start = Start::required(Start::read(asked.start_time, &asked.local_start, &self.records.zone)?)?;
        let (span, demo) = (Span::of_minutes(start.moment, request::minutes(asked.minutes)?), asked.demo);
        let decide = |now| async move {
            start.check(now)?;
            let (slot, turns) = self.find_slot(Ask { id: "", span, kept: None, wanted, demo }, now).await?;
            let opening = Opening { party: party.clone(), kind: Kind::Reservation(slot), demo, turns, plan: None };
            Ok(event::Kind::Booked(opening.into()))
        };
        let lock = self.lock_day(span.start).await;
        let booked = NOUN.read_outcome(in_turn(|| self.records.create(&conditions, decide)).await)?;
        drop(lock);
        Ok(CreateReservationResponse { reservation: self.show_reservation(&booked).await? })
    }

    pub(super) async fn get_reservation(&self, asked: GetReservationRequest) -> Reply<GetReservationResponse> {
        let booked = self.booking(NOUN, &asked.reservation_id).await?;
        Ok(GetReservationResponse { reservation: self.show_reservation(&booked).await? })
    }

    pub(super) async fn update_reservation(&self, asked: UpdateReservationRequest) -> Reply<UpdateReservationResponse> {
        let (conditions, id) = (conditions(&asked, &asked.request_id, asked.expected_revision)?, &asked.reservation_id);
        let decide = |booking, now| self.decide_update(booking, &asked, now);
        let moved = NOUN.read_outcome(in_turn(|| self.change_expected(NOUN, id, &conditions, decide)).await)?;
        Ok(UpdateReservationResponse { reservation: self.show_reservation(&moved).await? })
    }

    async fn decide_update(
        &self,
        booking: Booking,
        asked: &UpdateReservationRequest,
        now: Time,
    ) -> Reply<BookingEvent> {
        let before = booking.slot().ok_or_else(|| NOUN.status(boliche_journal::Error::NotFound))?;
        let (party, own) = (request::changed_party(&booking.party, asked)?, Wanted::Named(before.lanes.clone()));
        let wanted = &request::changed_lanes(asked)?.unwrap_or(Wanted::Adjacent(party.nearest_lane_count(own.count())));
        party.check_lanes(wanted.count())?;
        let start = Start::read_change(asked.start_time, &asked.local_start, &self.records.zone, before.start)?;
        start.map_or(Ok(()), |start| start.check(now))?;
        let minutes = asked.minutes.map_or(Ok(before.minutes), request::minutes)?;
        let span = Span::of_minutes(start.map_or(before.start, |start| start.moment), minutes);
        let kept = [&own, &Wanted::Adjacent(own.count())].contains(&wanted).then(|| before.lanes.clone());
        let (slot, turns) = if span == before.span() && kept.is_some() {
            (before.clone(), Vec::new())
        } else {
            self.find_slot(Ask { id: &asked.reservation_id, span, kept, wanted, demo: booking.demo }, now).await?
        };
        Ok(BookingEvent::Moved { party, slot, turns })
    }

    pub(super) async fn cancel_reservation(&self, asked: CancelReservationRequest) -> Reply<CancelReservationResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let ended = self.end(NOUN, &asked.reservation_id, &conditions, false).await?;
        Ok(CancelReservationResponse { reservation: self.show_ended(ended).await? })
    }

    pub(super) async fn mark_no_show(&self, asked: MarkNoShowRequest) -> Reply<MarkNoShowResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let ended = self.end(NOUN, &asked.reservation_id, &conditions, true).await?;
        Ok(MarkNoShowResponse { reservation: self.show_ended(ended).await? })
    }

    /// The order of the reads matters. Whatever the holds miss has taken one of these turns, and a reservation that is
    /// being seated meanwhile is either still among the holds or already on the floor.
    async fn find_slot(&self, Ask { id, span, kept, wanted, demo }: Ask<'_>, now: Time) -> Reply<(Slot, Vec<Turn>)> {
        let turns = if demo { Vec::new() } else { self.records.next_turns(span).await? };
        let others = holds(&self.records.reservations(span).await?, id);
        let (floor, minutes) = (self.lanes.floor().await?, span.minutes_begun());
        let planner = self.planner(&floor, &others, now);
        let kept = kept.and_then(|lanes| planner.reserve(span, &Wanted::Named(lanes), demo).ok().flatten());
        if let Some(lanes) = kept.or(planner.reserve(span, wanted, demo)?) {
            return Ok((Slot { start: span.start, minutes, lanes }, turns));
        }
        let later = holds(&self.records.reservations(Planner::search_from(span.start, minutes)).await?, id);
        let planner = self.planner(&floor, &later, now);
        Err(planner.no_lane_free(planner.next_start(span.start, minutes, wanted, demo)).into())
    }

    async fn lock_day(&self, start: Time) -> Option<MutexGuard<'_, ()>> {
        let day = usize::try_from(*Span::at(start).utc_days().start()).ok()?;
        Some(self.day_locks.get(day % self.day_locks.len())?.lock().await)
    }

    pub(super) async fn show_reservation(&self, booked: &Booked) -> Reply<Option<Reservation>> {
        let Some(slot) = booked.booking.slot() else { return Ok(None) };
        Ok(view::reservation(booked, &self.records.calendar(slot.span()).await?))
    }

    async fn show_ended(&self, ended: Option<Booked>) -> Reply<Option<Reservation>> {
        let Some(booked) = ended else { return Ok(None) };
        self.show_reservation(&booked).await
    }
}
