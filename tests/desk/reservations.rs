//! Reservations, free times and the timeline.

use boliche_proto::{desk::v1::*, lane::v1 as lane};
use tonic::Code;

use super::{FRIDAY, House, call, figure, reservation, time};
use crate::support::{blamed, refused};

#[tokio::test]
async fn a_refusal_gives_the_next_start_even_past_midnight() {
    let house = House::at(FRIDAY).await;
    house.reserve(reservation("2026-03-13T23:30", 45, 3)).await.unwrap();
    let late = house.reserve(reservation("2026-03-14T00:14", 60, 2)).await;
    assert_eq!(refused(late.clone()), (Code::FailedPrecondition, "NO_LANE_FREE".into()));
    assert_eq!(figure(late.clone(), "next_start_time"), "2026-03-14T00:15:00Z");
    let granted = house.reserve(reservation(&figure(late, "next_local_start"), 60, 2)).await.unwrap();
    assert_eq!((granted.lanes, granted.date.as_str()), (vec![1, 2], "2026-03-13"));
}

#[tokio::test]
async fn blocked_lanes_and_bought_time_are_not_offered() {
    let house = House::at(FRIDAY).await;
    call!(house.control(), block_lane, lane::BlockLaneRequest, lane: 3).unwrap();
    house.open(1, 50, &[]).await;
    let free = call!(house.desk(), list_free_times, ListFreeTimesRequest, players: 7, minutes: 60).unwrap().free_times;
    assert_eq!((free[0].local_start.as_str(), free[0].first_lane), ("2026-03-13T13:00", 1));
    assert_eq!(free.last().unwrap().local_start, "2026-03-14T04:45");
    assert_eq!(
        figure(house.reserve(reservation("2026-03-13T12:00", 60, 2)).await, "next_local_start"),
        "2026-03-13T12:50"
    );

    let timeline = house.timeline("").await;
    assert_eq!((timeline.lane_count, timeline.blocked_lanes), (4, vec![3]));
    assert_eq!((timeline.stays[0].lane, timeline.stays[0].end_time), (1, time("2026-03-13T12:50Z")));
    assert!(house.timeline("2026-03-14").await.stays.is_empty());
}

#[tokio::test]
async fn a_move_keeps_its_lanes_if_it_can_and_a_refused_one_changes_nothing() {
    let house = House::at(FRIDAY).await;
    let id = || async { house.timeline("").await.reservations.into_iter().find(|it| it.name == "Silva").unwrap().id };
    house
        .reserve(CreateReservationRequest { lanes: vec![2, 4], ..reservation("2026-03-13T19:00", 60, 2) })
        .await
        .unwrap();
    let other =
        CreateReservationRequest { name: "Costa".into(), lanes: vec![4], ..reservation("2026-03-13T21:00", 60, 1) };
    house.reserve(other).await.unwrap();
    let move_to = async |start: &str, lane_count| {
        let (reservation_id, local_start) = (id().await, start.into());
        call!(house.desk(), update_reservation, UpdateReservationRequest, reservation_id, local_start, lane_count)
            .map(|reply| reply.reservation.unwrap())
    };
    assert_eq!(move_to("2026-03-13T19:30", None).await.unwrap().lanes, [2, 4]);
    let moved = move_to("2026-03-13T20:30", None).await.unwrap();
    assert_eq!(moved.lanes, [1, 2]);
    assert_eq!(refused(move_to("", Some(4)).await).1, "NO_LANE_FREE");
    let stale = call!(
        house.desk(), cancel_reservation, CancelReservationRequest,
        reservation_id: id().await, expected_revision: Some(1)
    );
    assert_eq!(figure(stale, "revision"), "3");
    assert_eq!(house.timeline("").await.reservations[0], moved);
    assert_eq!(house.reserve(reservation("2026-03-13T19:00", 90, 4)).await.unwrap().lanes, [1, 2, 3, 4]);
}

#[tokio::test]
async fn a_no_show_frees_its_lanes_once_its_start_has_come() {
    let house = House::at(FRIDAY).await;
    let request = CreateReservationRequest { request_id: "call".into(), ..reservation("2026-03-13T12:30", 60, 4) };
    let id = house.reserve(request.clone()).await.unwrap().id;
    let mark = async || call!(house.desk(), mark_no_show, MarkNoShowRequest, reservation_id: id.clone());
    assert_eq!(refused(mark().await).1, "NOT_YET_DUE");
    house.pass_minutes(45);
    mark().await.unwrap();
    assert_eq!(refused(mark().await).1, "RESERVATION_CLOSED");
    assert_eq!(house.reserve(request).await.unwrap().state(), BookingState::NoShow, "a late repeat is still one");
    house.reserve(reservation("2026-03-13T12:45", 60, 4)).await.unwrap();
    let states = Vec::from_iter(house.timeline("").await.reservations.iter().map(Reservation::state));
    assert_eq!(states, [BookingState::NoShow, BookingState::Expected]);
}

#[tokio::test]
async fn a_walk_in_is_warned_of_the_reservation_within_its_stay() {
    let house = House::at(FRIDAY).await;
    house.reserve(reservation("2026-03-13T12:40", 60, 1)).await.unwrap();
    let met = async |lane, players, minutes_bought| {
        call!(house.desk(), check_stay, CheckStayRequest, lane, players, minutes_bought).unwrap().reservations.len()
    };
    assert_eq!([met(1, 4, 0).await, met(1, 5, 0).await, met(1, 1, 41).await, met(2, 1, 41).await], [0, 1, 1, 0]);
    house.open(1, 41, &[]).await;
    let next = house.board().await.next_reservations.remove(0);
    assert_eq!((next.lane, next.name.as_str(), next.clashes), (1, "Silva", true));
}

#[tokio::test]
async fn the_nights_on_which_the_clocks_change_have_their_own_hours() {
    let house = House::at(FRIDAY).await;
    for (start, reason) in [("2026-03-29T01:30", "SKIPPED_TIME"), ("2026-10-25T01:30", "REPEATED_TIME")] {
        let outcome = house.reserve(reservation(start, 60, 1)).await;
        assert_eq!((blamed(outcome.clone()), refused(outcome).1), ("local_start".into(), reason.into()));
    }
    let spring = house.reserve(reservation("2026-03-29T00:30", 60, 4)).await.unwrap();
    assert_eq!(spring.end_time, time("2026-03-29T02:30+01:00"));
    for start in ["2026-10-25T01:00+01:00", "2026-10-25T01:00+00:00"] {
        let booked =
            house.reserve(CreateReservationRequest { start_time: time(start), ..reservation("", 60, 4) }).await;
        let Reservation { id: reservation_id, local_start, .. } = booked.unwrap();
        let changed = call!(house.desk(), update_reservation, UpdateReservationRequest, reservation_id, local_start);
        assert_eq!(changed.unwrap().reservation.unwrap().start_time, time(start));
    }
    for (date, small_hours, reservations) in
        [("2026-03-28", &[0, 2, 3, 4][..], 1), ("2026-10-24", &[0, 1, 1, 2, 3, 4], 2)]
    {
        let timeline = house.timeline(date).await;
        assert_eq!(Vec::from_iter(timeline.day.unwrap().hours[19..].iter().map(|hour| hour.hour)), small_hours);
        assert_eq!(timeline.reservations.len(), reservations);
    }
}

#[tokio::test]
async fn a_timeline_comes_in_pages() {
    let house = House::at(FRIDAY).await;
    for start in ["2026-03-14T04:30", "2026-03-14T19:00", "2026-03-14T19:00", "2026-03-15T05:00"] {
        house.reserve(reservation(start, 60, 1)).await.unwrap();
    }
    let page = async |page_token| {
        call!(
            house.desk(), get_timeline, GetTimelineRequest, date: "2026-03-14".into(), page_size: 2, page_token
        )
    };
    let first = page(String::new()).await.unwrap();
    let second = page(first.next_page_token).await.unwrap();
    let paged = [first.timeline.unwrap().reservations, second.timeline.unwrap().reservations].concat();
    assert_eq!((paged.len(), second.next_page_token.as_str()), (3, ""));
    assert_eq!(paged, house.timeline("2026-03-14").await.reservations);
    assert_eq!(blamed(page("7".into()).await), "page_token");
}

#[tokio::test]
async fn a_demo_gives_way_to_a_real_reservation() {
    let house = House::at(FRIDAY).await;
    let demo = || CreateReservationRequest { demo: true, ..reservation("2026-03-13T19:00", 60, 3) };
    house.reserve(demo()).await.unwrap();
    assert_eq!(house.reserve(reservation("2026-03-13T19:00", 60, 1)).await.unwrap().lanes, [4]);
    assert_eq!(house.reserve(reservation("2026-03-13T19:00", 60, 1)).await.unwrap().lanes, [1]);
    assert!(house.timeline("").await.reservations.iter().map(|it| it.demo).eq([false; 2]));
    assert_eq!(refused(house.reserve(demo()).await).1, "NO_LANE_FREE");
}

#[tokio::test]
async fn a_lane_that_the_venue_lacks_is_not_found_as_on_the_lanes() {
    let house = House::at(FRIDAY).await;
    let asked = CreateReservationRequest { lanes: vec![5], ..reservation("2026-03-13T19:00", 60, 1) };
    assert_eq!(refused(house.reserve(asked).await), (Code::NotFound, "LANE_NOT_FOUND".into()));
}
