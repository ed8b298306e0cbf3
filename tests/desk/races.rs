//! Reservations never overlap, whoever makes, moves and cancels them at once.

use boliche_proto::desk::v1::*;
use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tonic::{Code, Status};

use super::{call, reservation};
use crate::support::{Data, Server, becomes_healthy, refused, retried};

const CALLERS: u64 = 8;

/// Each caller works within a few hours of a midnight in UTC, where a reservation takes a turn on two days.
async fn never_overlap(servers: &[Server], seed: u64, rounds: usize) {
    let midnight = jiff::Timestamp::now().as_second() / 86_400 * 86_400 + 3 * 86_400 * (1 + seed.cast_signed());
    let callers = (0..CALLERS).zip(servers.iter().cycle()).map(async |(caller, server)| {
        let (mut random, mut desk, mut own) =
            (StdRng::seed_from_u64(seed * CALLERS + caller), server.desk(), Vec::<Reservation>::new());
        for round in 0..rounds {
            let start_time =
                Some(prost_types::Timestamp { seconds: midnight + 60 * random.random_range(-150..120), nanos: 0 });
            let (minutes, request_id) = (random.random_range(1..70), format!("{seed}/{caller}/{round}"));
            let outcome = match (random.random_range(0..4), own.pop()) {
                (0, Some(last)) => {
                    let request =
                        CancelReservationRequest { reservation_id: last.id, request_id, ..Default::default() };
                    retried(async || desk.cancel_reservation(request.clone()).await).await.unwrap();
                    continue;
                }
                (1, Some(last)) => {
                    let reservation_id = last.id.clone();
                    let request = UpdateReservationRequest {
                        reservation_id,
                        start_time,
                        minutes: Some(minutes),
                        request_id,
                        ..Default::default()
                    };
                    let moved = retried(async || desk.update_reservation(request.clone()).await).await;
                    own.extend(moved.is_err().then_some(last));
                    moved.map(|reply| reply.into_inner().reservation)
                }
                (_, last) => {
                    own.extend(last);
                    let request = CreateReservationRequest {
                        start_time,
                        request_id,
                        ..reservation("", minutes, random.random_range(1..=2))
                    };
                    retried(async || desk.create_reservation(request.clone()).await)
                        .await
                        .map(|reply| reply.into_inner().reservation)
                }
            };
            match outcome {
                Ok(granted) => own.extend(granted),
                Err(status) => {
                    assert_eq!(refused(Err::<(), Status>(status)), (Code::FailedPrecondition, "NO_LANE_FREE".into()))
                }
            }
        }
        own
    });
    let mut granted = join_all(callers).await.concat();
    granted.sort_by_key(|it| (it.start_time.unwrap().seconds, it.id.clone()));
    assert!(granted.len() >= 4, "seed {seed}");
    for (index, earlier) in granted.iter().enumerate() {
        for later in &granted[index + 1..] {
            let share_a_lane = earlier.lanes.iter().any(|lane| later.lanes.contains(lane));
            let overlap = later.start_time.unwrap().seconds < earlier.end_time.unwrap().seconds;
            assert!(!(share_a_lane && overlap), "seed {seed}: {earlier:?} and {later:?}");
        }
    }
    for server in servers {
        let timeline = call!(server.desk(), get_timeline, GetTimelineRequest, date: granted[0].date.clone());
        assert_eq!(timeline.unwrap().timeline.unwrap().reservations, granted, "seed {seed}");
    }
}

async fn serve(data: &Data) -> Server {
    let server = Server::start(&[&data.flags()[..], &["--lanes", "4", "--time-zone", "UTC"]].concat());
    becomes_healthy(&server).await;
    server
}

#[tokio::test]
async fn on_one_server() {
    let data = Data::sqlite();
    never_overlap(&[serve(&data).await], 0, 8).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_racing_replicas() {
    let data = Data::postgres();
    let servers = [serve(&data).await, serve(&data).await, serve(&data).await];
    for seed in 0..6 {
        never_overlap(&servers, seed, 10).await;
    }
    assert_eq!(data.run(&["check"]).code, Some(0));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn replicas_seat_a_party_once_and_keep_one_bill_and_one_price_list() {
    let data = Data::postgres();
    let servers = [serve(&data).await, serve(&data).await];
    let request = CreateReservationRequest { start_time: super::in_minutes(5), ..reservation("", 60, 4) };
    let id = servers[0].desk().create_reservation(request).await.unwrap().into_inner().reservation.unwrap().id;
    let racers = || servers.iter().cycle().take(6);
    let seat = async |server: &Server| {
        call!(
            server.desk(), seat_reservation, SeatReservationRequest, reservation_id: id.clone(), request_id: "seat".into()
        )
    };
    let mut seated = Vec::from_iter(join_all(racers().map(seat)).await.into_iter().map(|it| it.unwrap().session_ids));
    seated.dedup();
    assert_eq!((seated.len(), seated[0].len(), data.number("SELECT count(*) FROM session_records").await), (1, 4, 4));

    let session_id = || seated[0][0].clone();
    join_all(racers().map(async |server| {
        call!(server.desk(), record_payment, RecordPaymentRequest, session_id: session_id(), cents: 100).unwrap();
        call!(server.desk(), set_prices, SetPricesRequest, prices: Some(Prices::default())).unwrap();
    }))
    .await;
    for server in &servers {
        let bill = call!(server.desk(), get_bill, GetBillRequest, session_id: session_id()).unwrap().bill.unwrap();
        assert_eq!((bill.paid_cents, call!(server.desk(), get_prices, GetPricesRequest).unwrap().revision), (600, 6));
    }
}
