//! Groups, and seating that is cut short.

use std::{
    future::{pending, poll_fn},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
};

use boliche_proto::{desk::v1::*, lane::v1 as lane};
use tokio::{net::TcpListener, sync::Notify, time::timeout};
use tonic::codegen::Service;

use super::{FRIDAY, House, call, figure, in_minutes, reservation};
use crate::support::{Party, Server, WAIT_LIMIT, ball, eventually, players, retried};

#[tokio::test]
async fn a_group_is_dealt_out_evenly_and_ranked_as_one() {
    let house = House::at(FRIDAY).await;
    house.open(1, 0, &[]).await;
    let (name, player_names) = ("Acme".into(), vec!["Ana".into(), "Bia".into()]);
    let opened = call!(
        house.desk(), open_group, OpenGroupRequest,
        name, players: 14, player_names, bumper_places: vec![6], games_bought: Some(2)
    );
    let group = opened.unwrap().group.unwrap();
    assert_eq!((&group.lanes[..], house.board().await.groups), (&[2, 3, 4][..], vec![group.clone()]));
    for (lane, pins) in [(2, 3), (3, 4), (4, 3)] {
        for _ in 0..2 {
            call!(house.lanes(), record_roll, lane::RecordRollRequest, lane, ball: Some(ball(pins))).unwrap();
        }
    }
    house.close(&group.session_ids[1]).await;
    call!(
        house.control(), resume_session, lane::ResumeSessionRequest, session_id: group.session_ids[1].clone(), lane: 3
    )
    .unwrap();

    let standings = call!(house.desk(), get_group, GetGroupRequest, group_id: group.id).unwrap().standings;
    let leaders = standings[..4].iter().map(|it| (it.rank, it.name.as_str(), it.total, it.bumpers));
    assert_eq!(
        Vec::from_iter(leaders),
        [(1, "#6", 8, true), (2, "Ana", 6, false), (2, "#11", 6, false), (4, "Bia", 0, false)]
    );
    assert_eq!([2, 3, 4].map(|lane| standings.iter().filter(|it| it.lane == lane).count()), [5, 5, 4]);
}

#[tokio::test]
async fn a_reservation_whose_lane_is_taken_is_seated_elsewhere_only_if_asked() {
    let house = House::at(FRIDAY).await;
    let id = house.reserve(reservation("2026-03-13T13:00", 60, 2)).await.unwrap().id;
    house.open(2, 0, &[]).await;
    let seat = async |any_lanes| {
        call!(
            house.desk(), seat_reservation, SeatReservationRequest, reservation_id: id.clone(), any_lanes
        )
    };
    assert_eq!(figure(seat(false).await, "lane"), "2");
    assert_eq!(seat(true).await.unwrap().reservation.unwrap().lanes, [3, 4]);
    assert_eq!(house.board().await.open_bills.len(), 3);
}

#[tokio::test]
async fn a_group_still_ranks_a_player_who_has_left() {
    let house = House::at(FRIDAY).await;
    let group = call!(house.desk(), open_group, OpenGroupRequest, name: "Acme".into(), players: 1);
    let group = group.unwrap().group.unwrap();
    let id = || group.session_ids[0].clone();
    for _ in 0..12 {
        call!(house.lanes(), record_roll, lane::RecordRollRequest, lane: 1, ball: Some(ball(10))).unwrap();
    }
    let (session_id, player_id, substitute) = (id(), "p1".into(), players(&["Bia"]).pop());
    call!(house.control(), substitute_player, lane::SubstitutePlayerRequest, session_id, player_id, substitute)
        .unwrap();
    call!(house.lanes(), start_next_game, lane::StartNextGameRequest, session_id: id()).unwrap();
    let standings = call!(house.desk(), get_group, GetGroupRequest, group_id: group.id).unwrap().standings;
    assert_eq!(Vec::from_iter(standings.iter().map(|it| (it.name.as_str(), it.total))), [("#1", 300), ("Bia", 0)]);
}

#[tokio::test]
async fn an_early_party_keeps_off_a_lane_that_is_reserved_before_it_and_its_bill_has_its_name() {
    let house = House::with_prices(FRIDAY, Vec::new()).await;
    house.reserve(reservation("2026-03-13T12:10", 60, 1)).await.unwrap();
    let later = CreateReservationRequest {
        name: "Souza".into(),
        phone: "555".into(),
        ..reservation("2026-03-13T13:10", 60, 1)
    };
    let Reservation { id: reservation_id, lanes, .. } = house.reserve(later).await.unwrap();
    let seated =
        call!(house.desk(), seat_reservation, SeatReservationRequest, reservation_id, any_lanes: true).unwrap();
    assert_eq!((lanes, seated.reservation.unwrap().lanes), (vec![1], vec![2]));

    let (id, contact) = (&seated.session_ids[0], Some(Contact { name: "Souza".into(), phone: "555".into() }));
    house.close(id).await;
    assert_eq!(house.report("", 1).await.owing[0].contact, contact);
    let walk_in = house.open(3, 0, &[]).await;
    assert_eq!((house.bill(id).await.contact, house.bill(&walk_in).await.contact), (contact, None));

    assert!(!house.board().await.next_reservations[0].clashes);
    call!(house.control(), block_lane, lane::BlockLaneRequest, lane: 1).unwrap();
    assert!(house.board().await.next_reservations[0].clashes);
}

#[tokio::test]
async fn a_reservation_gets_the_lanes_that_a_new_head_count_needs() {
    let house = House::at(FRIDAY).await;
    let id = house.reserve(reservation("2026-03-13T19:00", 60, 1)).await.unwrap().id;
    for (players, lanes) in [(8, vec![1, 2]), (4, vec![1, 2]), (1, vec![1])] {
        let (reservation_id, players) = (id.clone(), Some(players));
        let moved = call!(house.desk(), update_reservation, UpdateReservationRequest, reservation_id, players);
        assert_eq!(moved.unwrap().reservation.unwrap().lanes, lanes);
    }
}

/// Passes calls on to the lanes, but keeps back the reply that opens the second session, and says when it has.
async fn losing_the_second_opening(lanes: &Server) -> (String, Arc<Notify>) {
    let (listener, channel) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), lanes.channel());
    let (url, openings, kept) =
        (format!("http://{}", listener.local_addr().unwrap()), Arc::new(AtomicUsize::new(0)), Arc::new(Notify::new()));
    let notify = kept.clone();
    let relay = move |request: axum::extract::Request| {
        let (mut channel, openings, notify) = (channel.clone(), openings.clone(), notify.clone());
        async move {
            let is_second = request.uri().path().ends_with("/OpenSession") && openings.fetch_add(1, SeqCst) == 1;
            poll_fn(|context| channel.poll_ready(context)).await.unwrap();
            let response = channel.call(request.map(tonic::body::Body::new)).await.unwrap();
            if is_second {
                notify.notify_one();
                pending::<()>().await;
            }
            response
        }
    };
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(relay)).into_future());
    (url, kept)
}

/// Kills the desk while it seats a reservation on lanes 1 to 3: it has noted the first lane, the second is open without its
/// knowing, and the third is still free. A walk-in then takes `taken`. Gives the lanes that the reservation ends up on,
/// and how many players are left without one.
async fn killed_while_seating(taken: &[i32]) -> (Vec<i32>, i32) {
    let venue = Server::start(&["--lanes", "5"]);
    let (url, kept) = losing_the_second_opening(&venue).await;
    let mut desk = Server::start(&["desk", "--lane-session", &url]);
    let request = CreateReservationRequest { start_time: in_minutes(60), ..reservation("", 60, 3) };
    let created = retried(async || desk.desk().create_reservation(request.clone()).await).await;
    let reservation_id = created.unwrap().into_inner().reservation.unwrap().id;
    let seat = SeatReservationRequest {
        reservation_id: reservation_id.clone(),
        request_id: "seat".into(),
        ..Default::default()
    };
    let (mut client, first_try) = (desk.desk(), seat.clone());
    tokio::spawn(async move { client.seat_reservation(first_try).await });
    timeout(WAIT_LIMIT, kept.notified()).await.unwrap();
    desk.kill();
    for &lane in taken {
        Party::open(venue.lanes(), lane, &["Walk-in"], &[]).await;
    }

    desk.restart();
    let seated = eventually("the desk has finished unasked", async || {
        let reply = call!(desk.desk(), get_reservation, GetReservationRequest, reservation_id: reservation_id.clone());
        reply.unwrap().reservation.filter(|it| it.state() == BookingState::Seated)
    })
    .await;
    assert_eq!(desk.desk().seat_reservation(seat).await.unwrap().into_inner().session_ids, seated.session_ids);
    let sessions = call!(venue.lanes(), list_sessions, lane::ListSessionsRequest).unwrap().sessions;
    let party = sessions.into_iter().rev().filter(|session| session.player_names != ["Walk-in"]);
    assert_eq!(Vec::from_iter(party.map(|session| session.id)), seated.session_ids);
    (seated.lanes, seated.unseated_players)
}

#[tokio::test]
async fn a_kill_in_the_middle_of_seating_leaves_one_party() {
    assert_eq!(killed_while_seating(&[]).await, (vec![1, 2, 3], 0));
}

#[tokio::test]
async fn a_lane_that_is_taken_meanwhile_is_replaced_by_the_nearest() {
    assert_eq!(killed_while_seating(&[3]).await, (vec![1, 2, 4], 0));
}

#[tokio::test]
async fn players_for_whom_no_lane_is_left_are_counted() {
    assert_eq!(killed_while_seating(&[3, 4, 5]).await, (vec![1, 2], 4));
}
