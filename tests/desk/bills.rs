//! Bills, as the clock runs.

use boliche_proto::{desk::v1::*, lane::v1 as lane};
use tonic::Code;

use super::{FRIDAY, House, call, figure};
use crate::support::{next, refused};

#[tokio::test]
async fn overtime_is_billed_by_the_whole_minute_but_a_pause_is_not() {
    let house = House::with_prices(FRIDAY, Vec::new()).await;
    let id = house.open(1, 50, &[10; 3]).await;
    house.pass_minutes(30);
    call!(house.control(), stop_clock, lane::StopClockRequest, session_id: id.clone()).unwrap();
    house.pass_minutes(40);
    call!(house.control(), start_clock, lane::StartClockRequest, session_id: id.clone()).unwrap();
    house.go_to("2026-03-13T13:30:59Z");
    assert_eq!(house.bill(&id).await.total_cents, 7500);
    house.go_to("2026-03-13T13:34:00Z");
    house.close(&id).await;
    house.pass_minutes(600);
    let bill = house.bill(&id).await;
    assert_eq!((bill.items[0].kind(), bill.items[0].quantity, bill.total_cents), (ItemKind::Minutes, 54, 8100));
}

#[tokio::test]
async fn a_party_keeps_the_band_and_the_prices_of_its_opening() {
    let (start_time_of_day, end_time_of_day) = ("22:00".into(), "02:00".into());
    let night = Band {
        name: "Night".into(),
        weekdays: vec![5],
        start_time_of_day,
        end_time_of_day,
        hour_cents: Some(12_000),
        game_cents: None,
    };
    let house = House::with_prices("2026-03-13T21:59Z", vec![night]).await;
    let mut ids = vec![house.open(1, 600, &[]).await];
    for (lane, now) in [(2, "2026-03-14T01:59Z"), (3, "2026-03-14T02:00Z")] {
        house.go_to(now);
        ids.push(house.open(lane, 600, &[]).await);
    }
    house.pass_minutes(1);
    let extras = vec![Extra { name: "Shoes".into(), cents: 1 }, Extra { name: "Socks".into(), cents: 300 }];
    call!(
        house.desk(), set_prices, SetPricesRequest, prices: Some(Prices { hour_cents: 1, extras, ..Default::default() })
    )
    .unwrap();
    let house = house.restart_at("2026-03-14T02:02Z").await;
    house.open(4, 600, &[]).await;

    assert!(house.board().await.open_bills.iter().map(|bill| bill.due_cents).eq([90_000, 120_000, 90_000, 10]));
    let bill = house.bill(&ids[1]).await;
    assert_eq!((bill.items[0].name.as_str(), bill.date.as_str()), ("Night", "2026-03-13"));
    assert!(bill.extras_offered.iter().map(|extra| extra.cents).eq([800, 300]));
}

#[tokio::test]
async fn extras_a_discount_payments_and_a_refund_add_up() {
    let house = House::with_prices(FRIDAY, Vec::new()).await;
    let (id, mut desk) = (house.open(1, 0, &[10; 12]).await, house.desk());
    let session_id = || id.clone();
    let shoes = AddExtraRequest {
        session_id: id.clone(),
        name: "Shoes".into(),
        quantity: 2,
        request_id: "shoes".into(),
        ..Default::default()
    };
    desk.add_extra(shoes.clone()).await.unwrap();
    call!(desk, add_extra, AddExtraRequest, session_id: session_id(), name: "Cake".into(), cents: Some(999)).unwrap();
    call!(desk, add_extra, AddExtraRequest, session_id: session_id(), name: "Soda".into(), cents: Some(405)).unwrap();
    call!(desk, remove_extra, RemoveExtraRequest, session_id: session_id(), number: 2).unwrap();
    call!(desk, set_discount, SetDiscountRequest, session_id: session_id(), percent: 10, reason: "Birthday".into())
        .unwrap();
    let method = PaymentMethod::Card.into();
    call!(desk, record_payment, RecordPaymentRequest, session_id: session_id(), cents: 5000, method).unwrap();
    let in_cash = call!(desk, record_refund, RecordRefundRequest, session_id: session_id(), cents: 1);
    assert_eq!(figure(in_cash, "paid_cents"), "0");
    call!(
        desk, record_refund, RecordRefundRequest,
        session_id: session_id(), cents: 1400, method, expected_revision: Some(6)
    )
    .unwrap();

    let bill = desk.add_extra(shoes).await.unwrap().into_inner().bill.unwrap();
    assert!(bill.items.iter().map(|item| (item.number, item.cents)).eq([(0, 2000), (1, 1600), (3, 405)]));
    assert_eq!(bill.subtotal_cents, 4005);
    assert_eq!((bill.discount.unwrap().cents, bill.total_cents, bill.paid_cents, bill.due_cents), (401, 3604, 3600, 4));
    assert!(bill.payments.iter().map(|payment| payment.cents).eq([5000, -1400]));
    let reused = call!(desk, set_prices, SetPricesRequest, prices: Some(Prices::default()), request_id: "shoes".into());
    assert_eq!(refused(reused), (Code::AlreadyExists, "REQUEST_ID_REUSED".into()));
}

#[tokio::test]
async fn a_bill_carries_on_over_a_resume_and_stays_with_its_first_day() {
    let house = House::with_prices(FRIDAY, Vec::new()).await;
    let first = house.open(1, 0, &[10; 3]).await;
    call!(house.desk(), record_payment, RecordPaymentRequest, session_id: first.clone(), cents: 600).unwrap();
    house.close(&first).await;
    assert_eq!(house.report("2026-03-13", 1).await.billed_cents, 600);

    house.go_to("2026-03-14T12:00Z");
    let resumed =
        call!(house.control(), resume_session, lane::ResumeSessionRequest, session_id: first.clone(), lane: 2);
    let second = resumed.unwrap().session.unwrap().id;
    house.report("2026-03-13", 0).await;
    call!(house.lanes(), record_roll, lane::RecordRollRequest, lane: 2, ball: Some(crate::support::ball(7))).unwrap();
    house.close(&second).await;
    let report = house.report("2026-03-13", 1).await;
    assert_eq!((report.billed_cents, report.paid_cents, report.owing[0].due_cents), (800, 600, 200));
    assert_eq!((house.bill(&first).await, house.report("", 0).await.billed_cents), (house.bill(&second).await, 0));
    assert_eq!(house.board().await.owing, report.owing);
}

#[tokio::test]
async fn the_boards_watch_follows_balls_closings_and_payments() {
    let house = House::with_prices(FRIDAY, Vec::new()).await;
    let mut boards = call!(house.desk(), watch_board, WatchBoardRequest).unwrap();
    let mut until = async |open: &[i64], owing: &[i64]| loop {
        let board = next(&mut boards).await.board.unwrap();
        let due = |bills: &[BillSummary]| Vec::from_iter(bills.iter().map(|bill| bill.due_cents));
        if due(&board.open_bills) == open && due(&board.owing) == owing {
            break;
        }
    };
    until(&[], &[]).await;
    let session_id = house.open(1, 0, &[10]).await;
    until(&[200], &[]).await;
    house.close(&session_id).await;
    until(&[], &[200]).await;
    call!(house.desk(), record_payment, RecordPaymentRequest, session_id, cents: 200).unwrap();
    until(&[], &[]).await;
}
