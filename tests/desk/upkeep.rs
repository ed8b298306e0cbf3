//! The desk's data through a backup, a copy, a restore of the lanes, and damage.

use boliche_proto::desk::v1::*;

use super::{call, in_minutes, reservation};
use crate::support::{Data, Party, Server, becomes_healthy, eventually, refused};

/// Leaves a reservation, and a closed party that has paid part of its bill.
async fn do_business(server: &Server) -> Reservation {
    let mut desk = server.desk();
    call!(desk, set_prices, SetPricesRequest, prices: Some(Prices { game_cents: 2000, ..Default::default() })).unwrap();
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[10; 12]).await;
    party.close_session(Default::default()).await.unwrap();
    call!(desk, record_payment, RecordPaymentRequest, session_id: party.id(), cents: 500).unwrap();
    let request = CreateReservationRequest { start_time: in_minutes(60), ..reservation("", 60, 20) };
    desk.create_reservation(request).await.unwrap().into_inner().reservation.unwrap()
}

async fn board(server: &Server, owing: usize) -> Board {
    becomes_healthy(server).await;
    let read = async || call!(server.desk(), get_board, GetBoardRequest).unwrap().board;
    eventually("the takings catch up", async || read().await.filter(|board| board.owing.len() == owing)).await
}

#[tokio::test]
async fn a_backup_has_the_desk_and_the_takings_follow_lanes_that_went_back() {
    let (data, backup, restored) = (Data::sqlite(), Data::sqlite(), Data::sqlite());
    let mut server = data.serve();
    do_business(&server).await;
    let before = board(&server, 1).await;
    assert_eq!(data.run(&["backup", backup.flags()[1]]).code, Some(0));
    assert!(restored.run(&["restore", backup.flags()[1]]).stdout.contains("bookings restored: 3\n"));
    assert_eq!(board(&restored.serve(), 1).await, before);

    Party::open(server.lanes(), 1, &["Lost"], &[10]).await.close_session(Default::default()).await.unwrap();
    board(&server, 2).await;
    server.stop().await;
    std::fs::copy(backup.folder().join("sessions.sqlite"), data.folder().join("sessions.sqlite")).unwrap();
    assert_eq!(board(&data.serve(), 1).await, before);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_copy_into_postgres_has_the_desk() {
    let (data, postgres) = (Data::sqlite(), Data::postgres());
    let mut server = data.serve();
    do_business(&server).await;
    let before = board(&server, 1).await;
    server.stop().await;
    assert!(data.run(&[&["copy"], &postgres.flags()[..]].concat()).stdout.contains("bookings copied: 3\n"));
    assert_eq!(board(&postgres.serve(), 1).await, before);
    assert_eq!(postgres.run(&["check"]).code, Some(0));
}

#[tokio::test]
async fn a_damaged_reservation_can_be_cancelled_which_frees_its_lanes() {
    let data = Data::sqlite();
    let mut server = data.serve();
    let damaged = do_business(&server).await;
    server.stop().await;
    data.edit(&format!("UPDATE booking_events SET checksum = checksum + 1 WHERE record = '{}'", damaged.id)).await;
    assert!(data.run(&["check"]).stdout.contains("bookings checked: 3, damaged: 1\n"));

    server.restart();
    let (mut desk, reservation_id) = (server.desk(), damaged.id);
    let again = CreateReservationRequest { start_time: damaged.start_time, ..reservation("", 60, 20) };
    assert_eq!(refused(desk.create_reservation(again.clone()).await).1, "NO_LANE_FREE");
    let read = call!(desk, get_reservation, GetReservationRequest, reservation_id: reservation_id.clone());
    assert_eq!(refused(read).1, "DATA_DAMAGED");
    call!(desk, cancel_reservation, CancelReservationRequest, reservation_id).unwrap();
    desk.create_reservation(again).await.unwrap();
}

#[tokio::test]
async fn a_start_in_another_time_zone_than_the_prices_is_warned_of() {
    let mut server = crate::support::Server::prepare(&[]).env("BOLICHE_TIME_ZONE", "America/Sao_Paulo").started();
    let prices = Some(Prices { game_cents: 1_500, ..Default::default() });
    server.desk().set_prices(SetPricesRequest { prices, ..Default::default() }).await.unwrap();
    assert!(!server.log().contains("--time-zone"));
    server = server.env("BOLICHE_TIME_ZONE", "UTC").started();
    crate::support::until("the desk warns", async || server.log().contains("--time-zone America/Sao_Paulo")).await;
}
