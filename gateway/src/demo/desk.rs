//! Simulated reservations and a simulated queue, which come back when a visitor has seated them.

use boliche_proto::desk::v1::*;
use jiff::Timestamp;
use tonic::Status;

use super::{Desk, pause, request_id};

const QUARTER_HOUR: i64 = 15 * 60;

/// The name, the head count, the quarters of an hour from now, and the minutes.
const RESERVATIONS: [(&str, i32, i64, i32); 3] =
    [("Família Souza", 5, 4, 60), ("Aniversário da Malu", 16, 6, 120), ("Turma do escritório", 10, 10, 90)];
const QUEUE: [(&str, i32); 2] = [("Marina", 4), ("Rafael", 2)];

pub(super) async fn keep_busy(desk: Desk) {
    loop {
        let filled = fill(desk.clone()).await.is_ok();
        pause(if filled { 60.0 } else { 5.0 }).await;
    }
}

async fn fill(mut desk: Desk) -> Result<(), Status> {
    let board = read(&mut desk).await?;
    for (name, players) in QUEUE {
        if !board.waiting.iter().any(|party| party.demo && party.name == name) {
            let party = JoinWaitingListRequest {
                name: name.into(),
                players,
                minutes_bought: Some(30),
                demo: true,
                request_id: request_id(),
                ..Default::default()
            };
            desk.join_waiting_list(party).await?;
        }
    }
    for (name, players, quarters, minutes) in RESERVATIONS {
        if !board.reservations.iter().any(|booked| booked.demo && booked.name == name) {
            let seconds = (Timestamp::now().as_second() / QUARTER_HOUR + quarters) * QUARTER_HOUR;
            let reservation = CreateReservationRequest {
                name: name.into(),
                players,
                start_time: Some(prost_types::Timestamp { seconds, nanos: 0 }),
                minutes,
                demo: true,
                request_id: request_id(),
                ..Default::default()
            };
            // A small or busy venue has no room for it, which is no reason to leave out the next.
            desk.create_reservation(reservation).await.ok();
        }
    }
    Ok(())
}

pub(super) async fn clear(mut desk: Desk) -> Result<(), Status> {
    let board = read(&mut desk).await?;
    for party in board.waiting.into_iter().filter(|party| party.demo) {
        desk.leave_waiting_list(LeaveWaitingListRequest { party_id: party.id, ..Default::default() }).await?;
    }
    for booked in board.reservations.into_iter().filter(|booked| booked.demo) {
        desk.cancel_reservation(CancelReservationRequest { reservation_id: booked.id, ..Default::default() }).await?;
    }
    Ok(())
}

async fn read(desk: &mut Desk) -> Result<Board, Status> {
    Ok(desk.get_board(GetBoardRequest {}).await?.into_inner().board.unwrap_or_default())
}
