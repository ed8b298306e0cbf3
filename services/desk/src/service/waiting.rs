//! The waiting list.

use boliche_journal::Time;
use boliche_journal_grpc::conditions;
use boliche_proto::desk::{events::v1::event, v1::*};
use boliche_runtime::{Reply, refusal};
use tonic::Code;

use super::{Service, bookings::Noun, seating::Order};
use crate::{
    lanes::if_prompt,
    records::{Booked, holds},
    rules::{Booking, BookingEvent, Floor, Kind, Opening, Planner, Wanted},
    wire::{request::booking as request, view},
};

const NOUN: Noun = Noun::Party;
const MAX_WAITING: usize = 200;

impl Service {
    pub(super) async fn join_waiting_list(&self, asked: JoinWaitingListRequest) -> Reply<JoinWaitingListResponse> {
        let conditions = conditions(&asked, &asked.request_id, None)?;
        let party = request::party(&asked.name, &asked.phone, "", asked.players)?;
        let lane_count = request::lanes_for(&party, asked.lane_count, &[])?.count();
        let purchase = request::purchase(asked.minutes_bought, asked.games_bought)?;
        let floor = &if_prompt(self.lanes.floor()).await;
        let decide = |_| async move {
            floor.as_ref().map_or(Ok(()), |floor| floor.require_room_for(lane_count))?;
            let ahead = self.records.waiting().await?;
            if ahead.iter().filter(|it| asked.demo || !it.booking.demo).count() >= MAX_WAITING {
                let message =
                    format!("the waiting list has the limit of {MAX_WAITING} parties; seat or remove some first");
                return Err(refusal(Code::FailedPrecondition, "WAITING_LIST_FULL", message));
            }
            let purchase = purchase.unwrap_or(self.records.house().await?.settings.purchase);
            let kind = Kind::Waiting { lane_count, purchase };
            Ok(event::Kind::Booked(Opening { party, kind, demo: asked.demo, turns: Vec::new(), plan: None }.into()))
        };
        let joined = NOUN.read_outcome(self.records.create(&conditions, decide).await)?;

        let now = self.records.now();
        let (queue, reserved) =
            tokio::try_join!(self.records.waiting(), self.records.reservations(Planner::wait_from(now)))?;
        let listed = self.with_waits(&queue, &reserved, floor.as_ref(), now).into_iter().find(|it| it.id == joined.id);
        Ok(JoinWaitingListResponse { party: listed.or_else(|| view::waiting_party(&joined, None)) })
    }

    pub(super) async fn leave_waiting_list(&self, asked: LeaveWaitingListRequest) -> Reply<LeaveWaitingListResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let left = self.end(NOUN, &asked.party_id, &conditions, false).await?;
        Ok(LeaveWaitingListResponse { party: left.and_then(|left| view::waiting_party(&left, None)) })
    }

    pub(super) async fn seat_waiting_party(&self, asked: SeatWaitingPartyRequest) -> Reply<SeatWaitingPartyResponse> {
        let (conditions, id) = (conditions(&asked, &asked.request_id, asked.expected_revision)?, &asked.party_id);
        let (named, names) = (&request::wanted(0, &asked.lanes)?, &request::player_names(&asked.player_names)?);
        let decide = |Booking { party, kind, demo, .. }, now| async move {
            let Kind::Waiting { lane_count, purchase } = kind else {
                return Err(NOUN.status(boliche_journal::Error::NotFound));
            };
            let (wanted, purchase) = (named.clone().unwrap_or(Wanted::Adjacent(lane_count)), Some(purchase));
            let order = Order { id, party: &party, wanted, any_lanes: false, names, purchase, demo };
            self.plan(order, now).await.map(BookingEvent::SeatingBegun)
        };
        let seated = self.seat(NOUN, self.change_expected(NOUN, id, &conditions, decide)).await?;
        let party = view::waiting_party(&seated, None);
        Ok(SeatWaitingPartyResponse { session_ids: view::session_ids(&seated.booking), party })
    }

    /// Without a floor, no wait is estimated.
    pub(super) fn with_waits(
        &self,
        queue: &[Booked],
        reservations: &[Booked],
        floor: Option<&Floor>,
        now: Time,
    ) -> Vec<WaitingParty> {
        let (holds, waits) = (holds(reservations, ""), Vec::from_iter(queue.iter().filter_map(|it| it.booking.wait())));
        let mut estimates =
            floor.map(|floor| self.planner(floor, &holds, now).waits(&waits)).unwrap_or_default().into_iter();
        queue.iter().filter_map(|party| view::waiting_party(party, estimates.next().flatten())).collect()
    }
}
