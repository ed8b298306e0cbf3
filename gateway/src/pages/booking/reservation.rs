//! The panel of one reservation.

use askama::Template;
use axum::extract::Path;
use boliche_proto::desk::v1::{BookingState, CheckStayRequest, GetReservationRequest, Reservation};
use jiff::Timestamp;

use super::lane_list;
use crate::pages::visit::{Page, Visit, render};

#[derive(Template)]
#[template(path = "booking/reservation.html")]
struct Panel {
    visit: Visit,
    reservation: Reservation,
    begun: bool,
    /// Another reservation that it would run into if it were seated now, early or late.
    clash: Option<Reservation>,
    /// Those of its lanes that are out of service.
    blocked: Vec<i32>,
}

pub(super) async fn panel(visit: Visit, Path(reservation_id): Path<String>) -> Page {
    let reply = visit.desk()?.get_reservation(GetReservationRequest { reservation_id }).await?;
    let reservation = reply.into_inner().reservation.unwrap_or_default();
    let begun = reservation.start_time.is_some_and(|start| start.seconds <= Timestamp::now().as_second());

    let stay = CheckStayRequest { minutes_bought: reservation.minutes, ..Default::default() };
    let met = visit.desk()?.check_stay(stay).await?.into_inner().reservations;
    let shares_a_lane = |other: &Reservation| other.lanes.iter().any(|lane| reservation.lanes.contains(lane));
    let clash = met.into_iter().find(|other| other.id != reservation.id && shares_a_lane(other));

    // A venue that has shrunk no longer has the lanes, and the reservation must still open, to be moved.
    let lanes = visit.venue(reservation.lanes.clone()).await.unwrap_or_default().lanes;
    let blocked = lanes.iter().filter(|lane| lane.block.is_some()).map(|lane| lane.number).collect();
    render(&Panel { visit, reservation, begun, clash, blocked })
}
