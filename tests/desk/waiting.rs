//! The waiting list.

use boliche_proto::{desk::v1::*, lane::v1 as lane};

use super::{FRIDAY, House, call, reservation};
use crate::support::{refused, until};

async fn join(house: &House, players: i32, demo: bool) -> WaitingParty {
    call!(house.desk(), join_waiting_list, JoinWaitingListRequest, name: "Lima".into(), players, demo)
        .unwrap()
        .party
        .unwrap()
}

#[tokio::test]
async fn waits_count_what_is_left_what_is_reserved_and_who_is_ahead() {
    let house = House::at(FRIDAY).await;
    call!(house.desk(), update_settings, UpdateSettingsRequest, default_minutes: Some(30)).unwrap();
    let first = house.open(1, 0, &[10; 3]).await;
    house.open(2, 25, &[]).await;
    house.open(3, 90, &[]).await;
    house.reserve(CreateReservationRequest { lanes: vec![4], ..reservation("2026-03-13T12:20", 60, 1) }).await.unwrap();
    let mut ids = Vec::new();
    for (players, demo, wait) in [(2, true, 7), (2, false, 7), (3, false, 25), (8, false, 55)] {
        let party = join(&house, players, demo).await;
        assert_eq!(party.wait_minutes, Some(wait));
        ids.push(party.id);
    }
    call!(house.desk(), leave_waiting_list, LeaveWaitingListRequest, party_id: ids[0].clone()).unwrap();

    let seat =
        async |lanes| call!(house.desk(), seat_waiting_party, SeatWaitingPartyRequest, party_id: ids[2].clone(), lanes);
    assert_eq!(
        (refused(seat(vec![]).await).1, refused(seat(vec![1]).await).1),
        ("NO_LANE_FREE".into(), "LANE_TAKEN".into())
    );
    house.close(&first).await;
    assert_eq!(house.board().await.waiting[0].wait_minutes, Some(0));
    let session_id = seat(vec![]).await.unwrap().session_ids.remove(0);
    let session = call!(house.lanes(), get_session, lane::GetSessionRequest, session_id).unwrap().session.unwrap();
    assert_eq!(
        (session.lane, session.players.len(), session.clock.unwrap().minutes_bought, session.limited_guests),
        (1, 3, 30, true)
    );
    assert!(
        house
            .board()
            .await
            .waiting
            .iter()
            .map(|party| (&party.id, party.wait_minutes))
            .eq([(&ids[1], Some(25)), (&ids[3], Some(55))])
    );
}

#[tokio::test]
async fn a_forgotten_party_lapses_and_a_demo_is_not_kept() {
    let house = House::at(FRIDAY).await;
    let party_id = join(&house, 2, true).await.id;
    let session_id = call!(house.desk(), seat_waiting_party, SeatWaitingPartyRequest, party_id: party_id.clone())
        .unwrap()
        .session_ids
        .remove(0);
    assert!(
        call!(house.desk(), record_payment, RecordPaymentRequest, session_id, cents: 5).unwrap().bill.unwrap().demo
    );
    join(&house, 2, false).await;
    house.pass_minutes(12 * 60 + 1);
    until("the party has lapsed, and the demo is gone", async || {
        let (board, kept) =
            (house.board().await, format!("SELECT count(*) FROM booking_events WHERE record = '{party_id}'"));
        board.open_bills[0].paid_cents == 0 && board.waiting.is_empty() && house.data.number(&kept).await == 0
    })
    .await;
}
