//! The desk's panels while other desks and the parties go on.

use std::time::{Duration, SystemTime};

use boliche_proto::{
    desk::v1::{CreateReservationRequest, UpdateSettingsRequest, desk_service_client::DeskServiceClient},
    lane::v1::*,
};

use super::driver::Browser;
use crate::support::{Party, Server, players};

async fn party_on(server: &Server, lane: i32) -> Session {
    server.lanes().get_lane(GetLaneRequest { lane }).await.unwrap().into_inner().session.unwrap()
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn pasted_names_survive_a_lost_lane_and_get_the_houses_default() {
    let server = Server::start(&[]);
    let house = UpdateSettingsRequest { default_minutes: Some(45), ..Default::default() };
    DeskServiceClient::new(server.channel()).update_settings(house).await.unwrap();
    let desk = Browser::at(&server, "/?lang=pt").await;
    desk.tap("#lane-1 .open").await;
    desk.see("#purchase summary b", "45 minutos").await;
    let paste = "const clipboardData = new DataTransfer(); clipboardData.setData('text', 'Ana, Bia,Caio');
        document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}))";
    desk.run(paste).await;
    desk.press("Du").await;

    Party::open(server.lanes(), 1, &["Bob"], &[]).await;
    desk.see("#lane-lost", "A pista 1 não está mais livre. Abra outra para o mesmo grupo:").await;
    desk.press("da\n\n").await;
    desk.tap("[name='players.2.bumpers']").await;
    desk.tap("#instead-3").await;
    desk.count("#lane-3.playing", 1).await;
    let session = party_on(&server, 3).await;
    let players = Vec::from_iter(session.players.iter().map(|player| (player.name.as_str(), player.bumpers)));
    assert_eq!(players, [("Ana", false), ("Bia", true), ("Caio", false), ("Duda", false)]);
    assert_eq!((session.clock.unwrap().minutes_bought, session.limited_guests), (45, true));
    desk.count(".lane.playing", 2).await;
    desk.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_walk_in_is_warned_of_a_reservation_within_its_stay_and_may_go_ahead() {
    let server = Server::start(&[]);
    let start_time = Some((SystemTime::now() + Duration::from_secs(3600)).into());
    let booking =
        CreateReservationRequest { name: "Silva".into(), players: 2, minutes: 60, start_time, ..Default::default() };
    let desk = Browser::at(&server, "/").await;
    DeskServiceClient::new(server.channel()).create_reservation(booking).await.unwrap();
    desk.see("#lane-1 .next bdi", "Silva").await;

    desk.tap("#lane-1 .open").await;
    desk.fill("[name='players.1.name']", "Ana").await;
    desk.see("#warnings, #open", "Open lane").await;
    desk.tap("#purchase summary").await;
    // Submitted before the server can have seen the minutes.
    desk.run("const form = document.forms['open-lane']; form.minutesBought.value = 90; form.elements.open.click()")
        .await;
    desk.see("#warnings bdi, #open", "Silva Open anyway").await;
    desk.count(".lane.playing", 0).await;
    desk.tap("#open").await;
    desk.see("#lane-1 .clash bdi", "Silva").await;
    desk.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_lanes_to_move_to_stay_current_and_a_full_house_can_swap_or_park() {
    let server = Server::start(&["--lanes", "3"]);
    Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let desk = Browser::at(&server, "/").await;
    desk.tap("#lane-1 .cover").await;
    desk.tap("#move summary").await;
    desk.see("#move .chip, #full-house", "2 3").await;
    desk.tap("#free-2 input").await;
    desk.fill("#move [name=reason]", "jam").await;

    Party::open(server.lanes(), 2, &["Bob"], &[]).await;
    desk.see("#move .chip, #full-house", "3").await;
    desk.count("#move input:checked", 0).await;
    assert_eq!(desk.value("#move [name=reason]").await, "jam");
    let cleo = Party::open(server.lanes(), 3, &["Cleo"], &[]).await;
    desk.see(
        "#move .chip, #full-house",
        "No lane is free. Swap with another party, or park this one until a lane is free.",
    )
    .await;
    desk.tap(&format!("#swap-{}", cleo.id())).await;
    desk.tap("#swap button").await;
    desk.see(".lane .name", "Cleo Bob Ana").await;

    desk.tap("#lane-3 .cover").await;
    desk.tap("#move summary").await;
    desk.tap("#park button").await;
    desk.tap("#lane-3 .open").await;
    desk.tap("#block summary").await;
    desk.fill("#block [name=note]", "no pins\n").await;
    desk.see("#lane-3 .state, #lane-3 .cause, #parked-parties .name", "Out of service no pins Ana").await;
    desk.tap("#lane-3 .cover").await;
    desk.tap("#unblock button").await;
    desk.tap("#parked-parties .party").await;
    desk.tap("#free-3 input").await;
    desk.tap("#move-to button").await;
    desk.see(".lane .name, #parked-parties", "Cleo Bob Ana").await;
    desk.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn closing_the_finished_lanes_leaves_a_party_that_has_gone_on() {
    let server = Server::start(&[]);
    let mut goes_on = Party::open(server.lanes(), 1, &["Ana"], &[10; 12]).await;
    Party::open(server.lanes(), 2, &["Bob"], &[10; 12]).await;
    Party::open(server.lanes(), 3, &["Cleo"], &[10; 12]).await;
    Party::open(server.lanes(), 4, &["Davi"], &[10]).await;
    let desk = Browser::at(&server, "/").await;
    desk.tap("#close-finished").await;
    desk.see("#close-all .name", "Ana Bob Cleo").await;

    goes_on.start_next_game(StartNextGameRequest::default()).await.unwrap();
    desk.see("#close-finished", "Close finished (2)").await;
    desk.tap("#close-all .danger").await;
    desk.see(".lane .name", "Ana Davi").await;
    desk.see(
        "#panel-notice",
        "A party has gone on since this list was made, and was left open. The others are closed.",
    )
    .await;
    desk.assert_only_requests_failed().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn games_that_are_typed_take_the_place_of_the_default_minutes() {
    let server = Server::start(&[]);
    let house = UpdateSettingsRequest { default_minutes: Some(45), ..Default::default() };
    DeskServiceClient::new(server.channel()).update_settings(house).await.unwrap();
    let desk = Browser::at(&server, "/").await;
    desk.tap("#lane-1 .open").await;
    desk.fill("[name='players.1.name']", "Ana").await;
    desk.tap("#purchase summary").await;
    desk.fill("[name=gamesBought]", "2").await;
    desk.see("#purchase summary b", "2 games").await;
    desk.fill("[name=minutesBought]", "45").await;
    desk.fill("[name=gamesBought]", "3").await;
    desk.see("#purchase summary b", "3 games · 45 minutes").await;
    desk.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_clock_is_stopped_minutes_are_taken_off_and_guests_are_limited() {
    let server = Server::start(&[]);
    let party = OpenSessionRequest { lane: 1, players: players(&["Ana"]), minutes_bought: 60, ..Default::default() };
    server.lanes().open_session(party).await.unwrap();
    let desk = Browser::at(&server, "/").await;
    desk.tap("#lane-1 .cover").await;
    for phase in ["stopped", "running"] {
        desk.tap("#clock button").await;
        desk.count(&format!("#lane-1 [data-phase={phase}]"), 1).await;
    }
    desk.tap("#adjust summary").await;
    desk.fill("#set-minutes [name=minutes]", "-56\n").await;
    desk.count("#lane-1.finishing", 1).await;
    desk.tap("#limit button").await;
    desk.see("#limit button", "Lift limits").await;
    let session = party_on(&server, 1).await;
    assert_eq!((session.clock.unwrap().minutes_bought, session.limited_guests), (4, true));
    desk.assert_no_errors().await;
}
