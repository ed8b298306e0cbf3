//! Opens a booking's lanes. The plan is stored first, and each lane once it is open, so a retry, a restart or another
//! replica can finish the job, and the party is seated once.

use std::future::ready;

use boliche_journal::{Conditions, Failure, Target, Time};
use boliche_journal_grpc::conditions;
use boliche_proto::desk::v1::{SeatReservationRequest, SeatReservationResponse};
use boliche_runtime::Reply;
use tonic::Code;

use super::{Service, bookings::Noun};
use crate::{
    records::{Booked, Outcome, holds},
    rules::{Booking, BookingEvent, Error, Party, Plan, Planner, Purchase, Seating, Stage, Wanted},
    wire::{lanes::opening, request::booking as request, view},
};

/// Whom to seat, and where.
pub(super) struct Order<'a> {
    /// Empty for a new group.
    pub(super) id: &'a str,
    pub(super) party: &'a Party,
    pub(super) wanted: Wanted,
    /// As many other lanes will do.
    pub(super) any_lanes: bool,
    pub(super) names: &'a [String],
    /// `None` for the house's default.
    pub(super) purchase: Option<Purchase>,
    pub(super) demo: bool,
}

impl Service {
    pub(super) async fn seat_reservation(&self, asked: SeatReservationRequest) -> Reply<SeatReservationResponse> {
        let (conditions, id) = (conditions(&asked, &asked.request_id, asked.expected_revision)?, &asked.reservation_id);
        let (named, names) = (&request::wanted(0, &asked.lanes)?, &request::player_names(&asked.player_names)?);
        let noun = Noun::Reservation;
        let decide = |booking: Booking, now| async move {
            let slot = booking.slot().ok_or_else(|| noun.status(boliche_journal::Error::NotFound))?;
            let wanted = named.clone().unwrap_or_else(|| Wanted::Named(slot.lanes.clone()));
            let (purchase, any_lanes) = (Some(Purchase { minutes: slot.minutes, games: 0 }), asked.any_lanes);
            let order = Order { id, party: &booking.party, wanted, any_lanes, names, purchase, demo: booking.demo };
            self.plan(order, now).await.map(BookingEvent::SeatingBegun)
        };
        let seated = self.seat(noun, self.change_expected(noun, id, &conditions, decide)).await?;
        let reservation = self.show_reservation(&seated).await?;
        Ok(SeatReservationResponse { session_ids: view::session_ids(&seated.booking), reservation })
    }

    pub(super) async fn plan(&self, order: Order<'_>, now: Time) -> Reply<Plan> {
        let Order { id, party, wanted, any_lanes, names, purchase, demo } = order;
        Plan::check(party, &wanted, names)?;
        let settings = self.records.house().await?.settings;
        let purchase = purchase.unwrap_or(settings.purchase);
        let others = holds(&self.records.reservations(Planner::wait_from(now)).await?, id);
        let (floor, minutes) = (self.lanes.floor().await?, purchase.expected_minutes(party.players, wanted.count()));
        let planner = self.planner(&floor, &others, now);
        let lanes = if any_lanes {
            planner.seat_anywhere(&wanted, minutes, demo)
        } else {
            planner.seat(&wanted, minutes, demo)
        };
        Ok(Plan { lanes: lanes?, names: names.to_vec(), bumpers: Vec::new(), purchase, options: settings.options })
    }

    /// Has `begin` store a plan, and carries it out.
    pub(super) async fn seat(&self, noun: Noun, begin: impl Future<Output = Outcome>) -> Reply<Booked> {
        let _lock = self.seating_lock.lock().await;
        let booked = self.finish_seating(noun, noun.read_outcome(begin.await)?).await?;
        match booked.booking.seating.as_ref().and_then(|seating| seating.lost.last()) {
            Some(&lost) if booked.booking.stage != Stage::Seated => Err(Error::LaneTaken(lost).into()),
            _ => Ok(booked),
        }
    }

    pub(super) async fn finish_seating(&self, noun: Noun, mut booked: Booked) -> Reply<Booked> {
        while let Some(seating) = booked.booking.pending() {
            let (step, minutes) = (self.open_next_lane(&booked, seating).await?, seating.plan.purchase.minutes);
            let unchanged = Conditions {
                receipt: None,
                expected_revision: Some(booked.booking.revision),
                actor: boliche_runtime::actor(),
            };
            let stored = self.records.change(&unchanged, Target::Id(&booked.id), |_, _| ready(Ok(step.clone().into())));
            booked = match stored.await {
                Err(Failure::Journal(boliche_journal::Error::Stale { .. })) => {
                    self.give_way(noun, &booked.id, step, minutes).await?
                }
                outcome => noun.read_outcome(outcome)?,
            };
        }
        Ok(booked)
    }

    async fn open_next_lane(&self, Booked { id, booking, .. }: &Booked, seating: &Seating) -> Reply<BookingEvent> {
        let request = opening(id, booking, seating);
        let lane = request.lane;
        let refusal = match self.lanes.open(request).await {
            Ok(session_id) => return Ok(BookingEvent::LaneOpened { session_id }),
            Err(refusal) => refusal,
        };
        match refusal.code() {
            Code::FailedPrecondition if booking.must_go_on() => {
                let (floor, now) = (self.lanes.floor().await?, self.records.now());
                let others = holds(&self.records.reservations(Planner::wait_from(now)).await?, id);
                let tried = [seating.plan.lanes.as_slice(), &seating.lost].concat();
                let minutes = seating.plan.purchase.expected_minutes(booking.party.players, 1);
                Ok(BookingEvent::LaneLost {
                    instead: self.planner(&floor, &others, now).instead_of(lane, &tried, minutes),
                })
            }
            Code::FailedPrecondition
            | Code::InvalidArgument
            | Code::NotFound
            | Code::AlreadyExists
            | Code::DataLoss => Ok(BookingEvent::LaneLost { instead: None }),
            // The lane may be open for all that, so the step stays to be taken again.
            _ => Err(refusal),
        }
    }

    /// Another replica has stored this step first. It may have found the lane taken just before this one found it free.
    async fn give_way(&self, noun: Noun, id: &str, step: BookingEvent, minutes: i32) -> Reply<Booked> {
        let booked = self.booking(noun, id).await?;
        if let BookingEvent::LaneOpened { session_id } = step
            && !view::session_ids(&booked.booking).contains(&session_id)
        {
            self.lanes.withdraw(&session_id, minutes).await?;
        }
        Ok(booked)
    }
}
