//! What the panels offer and warn of, given the reservations.

use std::time::{Duration, SystemTime};

use boliche_proto::{
    desk::v1::{desk_service_client::DeskServiceClient, *},
    lane::v1::{BlockLaneRequest, CloseSessionRequest, OpenSessionRequest, RecordRollRequest},
};

use super::page;
use crate::support::{Party, Server, ball, eventually, players};

/// Reserves lane 1 for 90 minutes.
async fn reserve(server: &Server, name: &str, in_minutes: u64) -> String {
    let start_time = Some((SystemTime::now() + Duration::from_secs(in_minutes * 60)).into());
    let (name, phone, lanes) = (name.into(), "5550123".into(), vec![1]);
    let booking =
        CreateReservationRequest { name, phone, lanes, players: 2, minutes: 90, start_time, ..Default::default() };
    let booked = DeskServiceClient::new(server.channel()).create_reservation(booking).await.unwrap();
    booked.into_inner().reservation.unwrap().id
}

#[tokio::test]
async fn the_free_starts_are_those_of_the_lanes_named_and_a_reservation_is_not_in_its_own_way() {
    let server = Server::start(&["--lanes", "2", "--time-zone", "UTC"]);
    let date = jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::UTC).date().tomorrow().unwrap();
    let (name, local_start) = ("Silva".into(), format!("{date}T19:00"));
    let booking = CreateReservationRequest { name, players: 2, minutes: 60, local_start, ..Default::default() };
    let booked = DeskServiceClient::new(server.channel()).create_reservation(booking).await.unwrap();
    let moving = format!("move-reservation/{}", booked.into_inner().reservation.unwrap().id);
    for (panel, lane, free) in [("book", "", true), ("book", "1", false), ("book", "2,1", false), (&moving, "1", true)]
    {
        let form = page(&server, &format!("/panels/{panel}?date={date}&time=19:15&lane={lane}")).await;
        assert_eq!(form.contains(&format!("id=\"start-{date}T19:15")), free, "{panel} on {lane}");
        assert!(form.contains(&format!("id=\"start-{date}T20:00")), "{panel} on {lane}");
    }
    let grown = page(&server, &format!("/panels/{moving}?players=8")).await;
    assert!(grown.contains(&format!("id=\"start-{date}T19:00")) && grown.contains("name=\"expectedRevision\""));
}

#[tokio::test]
async fn seating_early_resuming_and_blocking_warn_of_the_lanes_reservation() {
    let server = Server::start(&["--lanes", "2"]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[7]).await;
    party.close_session(CloseSessionRequest::default()).await.unwrap();
    let (first, later) = (reserve(&server, "Silva", 30).await, reserve(&server, "Costa", 240).await);
    assert!(!page(&server, &format!("/panels/reservation/{first}")).await.contains("class=\"warning"));
    let early = page(&server, &format!("/panels/reservation/{later}")).await;
    assert!(early.contains("would run into the reservation at") && early.contains("<bdi>Silva</bdi>"), "{early}");

    eventually("the lane to resume on is marked", async || {
        page(&server, &format!("/panels/resume/{}", party.id())).await.contains("1 · reserved").then_some(())
    })
    .await;
    for (lane, hidden) in [(1, false), (2, true)] {
        let panel = page(&server, &format!("/panels/open-lane/{lane}")).await;
        assert_eq!(panel.contains("id=\"block-warning\" class=\"warning\" hidden"), hidden, "lane {lane}");
    }
    server.control().block_lane(BlockLaneRequest { lane: 1, ..Default::default() }).await.unwrap();
    assert!(page(&server, &format!("/panels/reservation/{first}")).await.contains("Lane 1 is out of service."));
}

#[tokio::test]
async fn a_seated_party_owes_under_the_name_that_it_booked_with() {
    let server = Server::start(&[]);
    let mut desk = DeskServiceClient::new(server.channel());
    let prices = Some(Prices { hour_cents: 9000, ..Default::default() });
    desk.set_prices(SetPricesRequest { prices, ..Default::default() }).await.unwrap();
    let seat = SeatReservationRequest { reservation_id: reserve(&server, "Silva", 30).await, ..Default::default() };
    let session_id = desk.seat_reservation(seat).await.unwrap().into_inner().session_ids.remove(0);
    let bill = page(&server, &format!("/panels/bill/{session_id}")).await;
    assert!(bill.contains("<bdi>Silva</bdi>") && bill.contains("tel:5550123"), "{bill}");

    let date =
        desk.get_bill(GetBillRequest { session_id: session_id.clone() }).await.unwrap().into_inner().bill.unwrap().date;
    server.lanes().close_session(CloseSessionRequest { session_id, ..Default::default() }).await.unwrap();
    for path in ["/".into(), format!("/report?date={date}"), format!("/report/bills.csv?date={date}")] {
        eventually(&path, async || page(&server, &path).await.contains("Silva").then_some(())).await;
    }
}

#[tokio::test]
async fn a_party_with_time_left_is_not_ticked_for_closing() {
    let server = Server::start(&[]);
    let both = OpenSessionRequest {
        lane: 1,
        players: players(&["Ana"]),
        games_bought: 1,
        minutes_bought: 60,
        ..Default::default()
    };
    server.lanes().open_session(both).await.unwrap();
    for _ in 0..12 {
        let roll = RecordRollRequest { lane: 1, ball: Some(ball(10)), ..Default::default() };
        server.lanes().record_roll(roll).await.unwrap();
    }
    let panel = page(&server, "/panels/close-finished").await;
    assert!(panel.contains("Has time left") && !panel.contains("checked"), "{panel}");
}

#[tokio::test]
async fn no_start_is_offered_in_the_hour_that_the_clocks_repeat() {
    let server = Server::start(&["--time-zone", "America/New_York"]);
    let november =
        jiff::civil::date(jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::UTC).year() + 1, 11, 1);
    let date = november.nth_weekday_of_month(1, jiff::civil::Weekday::Sunday).unwrap();
    let form = page(&server, &format!("/panels/book?date={date}&time=01:30")).await;
    assert_eq!(
        ["00:45", "01:30", "02:00"].map(|time| form.contains(&format!("start-{date}T{time}"))),
        [true, false, true]
    );
}
