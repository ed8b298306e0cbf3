//! A league at the front desk.

use boliche_proto::desk::v1::{self as desk, GetTimelineRequest, Reservation};
use jiff::{Timestamp, ToSpan, tz::TimeZone};

use super::*;

#[tokio::test]
async fn a_date_holds_its_lanes_until_it_is_moved_and_a_match_is_not_billed() {
    let (server, mut season) = (Server::start(&["--lanes", "3", "--time-zone", "UTC"]), doubles(1));
    let date = (TimeZone::UTC.to_datetime(Timestamp::now()).date() + 7.days()).to_string();
    season.weeks[0].date.clone_from(&date);
    let league = Stored::create(&server, season).await;
    let held = async |expected: &[(&str, i32, &[i32])]| {
        until(&format!("the timeline has {expected:?}"), async || {
            let request = GetTimelineRequest { date: date.clone(), ..Default::default() };
            let all = server.desk().get_timeline(request).await.unwrap().into_inner().timeline.unwrap().reservations;
            let dates =
                all.iter().filter(|it: &&Reservation| (&*it.id, &it.league_id, it.league_week) == ("", &league.id, 1));
            dates.map(|it| (it.local_start.split_at(11).1, it.minutes, &it.lanes[..])).eq(expected.iter().copied())
        })
        .await;
    };
    held(&[("19:00", 35, &[1, 2])]).await;
    call!(league, update_league, UpdateLeagueRequest { start_time_of_day: Some("20:30".into()), minutes: Some(90) })
        .unwrap();
    held(&[("20:30", 90, &[1, 2])]).await;
    assert_eq!(
        refused(call!(league, update_league, UpdateLeagueRequest { start_time_of_day: Some("25:00".into()) })).1,
        "INVALID_TIME"
    );

    let party = desk::CreateReservationRequest {
        name: "Silva".into(),
        players: 4,
        local_start: format!("{date} 21:00"),
        minutes: 60,
        ..Default::default()
    };
    let reserve = async || server.desk().create_reservation(party.clone()).await;
    assert_eq!(reserve().await.unwrap().into_inner().reservation.unwrap().lanes, [3]);
    assert_eq!(refused(reserve().await).1, "NO_LANE_FREE");
    call!(league, postpone_match, PostponeMatchRequest { week: 1, lane: 1 }).unwrap();
    held(&[]).await;
    reserve().await.unwrap();

    let prices = Some(desk::Prices { game_cents: 1_000, hour_cents: 6_000, ..Default::default() });
    server.desk().set_prices(desk::SetPricesRequest { prices, ..Default::default() }).await.unwrap();
    let id = call!(league, start_match, StartMatchRequest { week: 1, lane: 1 }).unwrap().session_id;
    let pair = OnPair { league, lanes: server.lanes(), id };
    pair.finish_game(5).await;
    let bill = server.desk().get_bill(desk::GetBillRequest { session_id: pair.id.clone() }).await.unwrap();
    assert_eq!(bill.into_inner().bill.map(|bill| (bill.is_match, bill.total_cents)), Some((true, 0)));
    let usage = server.control().get_usage(lane::GetUsageRequest { session_id: pair.id.clone() }).await.unwrap();
    let lane::Usage { stays, frame_counts, .. } = usage.into_inner().usage.unwrap();
    let frames = |lane| frame_counts.iter().filter(|count| count.lane == lane).map(|count| count.frames).sum::<i32>();
    assert_eq!(Vec::from_iter(stays.iter().map(|stay| (stay.lane, frames(stay.lane)))), [(1, 20), (2, 20)]);
}
