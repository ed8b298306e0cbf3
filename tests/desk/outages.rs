//! The desk and the lanes, each without the other.

use boliche_proto::{desk::v1::*, venue::v1::GetVenueRequest};
use tonic::Code;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use super::{call, in_minutes, reservation};
use crate::support::{Apart, Party, Server, eventually, http, refused, retried};

const DESK: &str = "boliche.desk.v1.DeskService";

#[tokio::test]
async fn each_goes_on_without_the_other_and_the_takings_catch_up() {
    let parts = Apart::prepare();
    let mut desk = Server::start(&["desk", "--lane-session", &parts.lanes.url]);
    let mut parts = Apart { gateway: parts.gateway.env("BOLICHE_DESK", &desk.url), ..parts }.map(Server::started);
    let set_price = async |game_cents| {
        let prices = Some(Prices { game_cents, ..Default::default() });
        retried(async || call!(parts.gateway.desk(), set_prices, SetPricesRequest, prices: prices.clone()))
            .await
            .unwrap();
    };
    set_price(2000).await;

    desk.kill();
    let mut party = Party::open(parts.gateway.lanes(), 1, &["Ana"], &[]).await;
    party.bowl(&[10; 3]).await;
    party.close_session(Default::default()).await.unwrap();
    let venue = call!(parts.gateway.venue(), get_venue, GetVenueRequest).unwrap().venue.unwrap();
    assert_eq!((venue.lanes.len(), venue.unavailable, venue.notices), (24, vec![DESK.into()], None));
    for path in ["/readyz", "/", "/lanes/1"] {
        assert_eq!(http().get(format!("{}{path}", parts.gateway.url)).send().await.unwrap().status(), 200, "{path}");
    }

    desk.restart();
    set_price(9999).await;
    let bill = retried(async || call!(desk.desk(), get_bill, GetBillRequest, session_id: party.id()))
        .await
        .unwrap()
        .bill
        .unwrap();
    let report =
        async || call!(desk.desk(), get_day_report, GetDayReportRequest, date: bill.date.clone()).unwrap().report;
    let caught_up = eventually("the takings catch up", async || report().await.filter(|it| it.party_count == 1)).await;
    assert_eq!(caught_up.billed_cents, 600);

    parts.lanes.kill();
    let booked = desk
        .desk()
        .create_reservation(CreateReservationRequest { start_time: in_minutes(5), ..reservation("", 60, 1) })
        .await;
    assert_eq!(refused(booked), (Code::Unavailable, "LANES_UNAVAILABLE".into()));
    call!(desk.desk(), join_waiting_list, JoinWaitingListRequest, name: "Lima".into(), players: 2).unwrap();
    let board = call!(desk.desk(), get_board, GetBoardRequest).unwrap().board.unwrap();
    assert_eq!((board.lanes_unavailable, board.waiting[0].wait_minutes, board.owing.len()), (true, None, 1));
    assert_eq!(report().await.unwrap().billed_cents, 600);
}

#[tokio::test]
async fn a_gateway_with_no_address_for_the_desk_hides_it() {
    let parts = Apart::start();
    let venue = eventually("the three services answer", async || {
        call!(parts.gateway.venue(), get_venue, GetVenueRequest).unwrap().venue.filter(|it| it.unavailable.is_empty())
    })
    .await;
    assert_eq!(venue.notices, None);
    assert_eq!(refused(call!(parts.gateway.desk(), get_prices, GetPricesRequest)).0, Code::Unimplemented);
    let health = call!(HealthClient::new(parts.gateway.channel()), check, HealthCheckRequest, service: DESK.into());
    assert_eq!(refused(health).1, "UNKNOWN_SERVICE");
}
