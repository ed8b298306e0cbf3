//! What the overhead screen and the keypad say.

use boliche_proto::{
    desk::v1::{CreateReservationRequest, UpdateSettingsRequest, desk_service_client::DeskServiceClient},
    lane::v1::*,
};
use jiff::{Timestamp, ToSpan};

use super::{TOKEN, between, open, page, page_for, party_of};
use crate::support::{Apart, Server, ball, screen::WakeUps, until, with_token};

#[tokio::test]
async fn a_screen_is_woken_for_the_houses_name_and_its_own_reservation_which_has_no_name() {
    let server = Server::start(&["--time-zone", "UTC"]);
    let mut desk = DeskServiceClient::new(server.channel());
    open(&server, party_of(&["Ana"], &[])).await;
    let mut wake_ups = WakeUps::open(&server.url, "lane:1,lane:2").await;
    for _ in 0..2 {
        wake_ups.next().await.unwrap();
    }

    let start = Timestamp::now() + 2.hours();
    let local_start = start.strftime("%Y-%m-%dT%H:%M").to_string();
    let booking = CreateReservationRequest { name: "Souza".into(), players: 2, minutes: 60, ..Default::default() };
    desk.create_reservation(CreateReservationRequest { lanes: vec![2], local_start, ..booking }).await.unwrap();
    assert_eq!(wake_ups.next().await.unwrap(), "lane:2");
    let free = page(&server, "/lanes/2").await;
    assert!(free.contains(&format!("Reserved for {}", start.strftime("%H:%M"))) && !free.contains("Souza"));
    assert!(page(&server, "/lanes/3").await.contains("Ready to roll"));

    desk.update_settings(UpdateSettingsRequest { name: Some("Zé <b>".into()), ..Default::default() }).await.unwrap();
    while wake_ups.next().await.unwrap() != "lane:1" {}
    for path in ["/lanes/1", "/lanes/2"] {
        let html = page(&server, path).await;
        assert!(html.contains("<bdi>Zé ") && !html.contains("Zé <b>"), "{path}");
    }
}

#[tokio::test]
async fn a_blocked_lane_shows_its_note_as_text_and_cannot_be_opened_from_its_keypad() {
    let server = Server::start(&[]);
    let block = BlockLaneRequest { lane: 1, note: "Oiling <i>".into(), ..Default::default() };
    server.control().block_lane(block).await.unwrap();
    for path in ["/lanes/1", "/lanes/1/keypad"] {
        let html = page(&server, path).await;
        assert!(html.contains("Out of service") && html.contains("Oiling"), "{path}");
        assert!(!html.contains("<i>") && !html.contains("data-panel"), "{path}");
    }
}

#[tokio::test]
async fn the_countdown_runs_warns_and_stands_and_a_parked_keypad_takes_no_ball() {
    let server = Server::start(&[]);
    let id = open(&server, party_of(&["Ana"], &[])).await.id();
    let shown = async |path: &str| {
        let html = page(&server, path).await;
        (between(&html, "data-phase=\"", "\"").concat(), html.contains("data-left"))
    };
    let add = |minutes| AddMinutesRequest { session_id: id.clone(), minutes, ..Default::default() };
    assert_eq!(shown("/lanes/1").await, (String::new(), false));
    server.control().add_minutes(add(60)).await.unwrap();
    assert_eq!(shown("/lanes/1").await, ("running".into(), true));
    server.control().add_minutes(add(-55)).await.unwrap();
    assert_eq!(shown("/lanes/1/keypad").await, ("ending".into(), true));

    server.control().park_session(ParkSessionRequest { session_id: id.clone(), ..Default::default() }).await.unwrap();
    let keypad = format!("/sessions/{id}/keypad");
    assert_eq!(shown(&keypad).await, ("stopped".into(), false));
    let html = page(&server, &keypad).await;
    assert!(html.contains("id=\"parked\"") && !html.contains("RecordRoll") && !html.contains("Lane 1</h1>"));
}

#[tokio::test]
async fn undo_says_whose_ball_it_takes_back_also_after_a_player_is_removed() {
    let server = Server::start(&[]);
    let mut party = open(&server, party_of(&["Ana", "Bob"], &[7, 3, 1])).await;
    let undo = async |lang| {
        let html = page(&server, &format!("/lanes/1/keypad?lang={lang}")).await;
        let button = between(&html, "<form id=\"undo\"", "</form>")[0];
        [between(button, "<bdi>", "<"), between(button, "<small>", "<")].concat().join(": ")
    };
    assert_eq!(undo("en").await, "Bob: 1 pin in frame 1");
    party.remove_player(RemovePlayerRequest { player_id: party.player_id(1), ..Default::default() }).await.unwrap();
    assert_eq!(undo("en").await, "Ana: Spare in frame 1");
    party.bowl(&[0]).await;
    assert_eq!(undo("pt").await, "Ana: Zero no frame 2");
    let (player_id, balls) = (party.player_id(0), vec![ball(10)]);
    party.correct_frame(CorrectFrameRequest { player_id, frame: 1, balls, ..Default::default() }).await.unwrap();
    assert_eq!(undo("en").await, "Ana: Correction of frame 1");
}

#[tokio::test]
async fn a_limited_guest_is_not_offered_what_only_staff_may_do() {
    let server = Server::start(&["--staff-token", TOKEN]);
    let request = OpenSessionRequest { limited_guests: true, ..party_of(&["Ana", "Bob"], &[1; 6]) };
    let session = server.lanes().open_session(with_token(TOKEN, request)).await.unwrap().into_inner().session.unwrap();
    let slip = page(&server, &format!("/sessions/{}/slip", session.id)).await;
    let key = between(&slip, "#key=", "\"")[0];
    let offers = async |token| {
        let players = page_for(&server, &format!("/panels/players/{}", session.id), token).await;
        let keypad = page_for(&server, "/lanes/1/keypad", token).await;
        let fields = ["AddPlayer", "name=\"handicap\"", "name=\"noTap\"", "name=\"substitute.handicap\""];
        (fields.map(|field| players.contains(field)), keypad.contains("data-keys=\"u backspace\">"))
    };
    assert_eq!(offers(key).await, ([false, false, false, true], true));
    for _ in 0..3 {
        let undo = UndoRollRequest { session_id: session.id.clone(), ..Default::default() };
        server.lanes().undo_roll(with_token(key, undo)).await.unwrap();
    }
    assert_eq!(offers(key).await, ([false, false, false, true], false));
    assert_eq!(offers(TOKEN).await, ([true; 4], true));

    let late = AddPlayerRequest {
        session_id: session.id.clone(),
        player: party_of(&["Cleo"], &[]).players.pop(),
        ..Default::default()
    };
    let players =
        server.lanes().add_player(with_token(TOKEN, late)).await.unwrap().into_inner().session.unwrap().players;
    let (session_id, player_id) = (session.id.clone(), players[2].id.clone());
    let leave = RemovePlayerRequest { session_id, player_id, ..Default::default() };
    server.lanes().remove_player(with_token(key, leave)).await.unwrap();
    assert_eq!(offers(key).await.0, [true, false, false, true]);
}

#[tokio::test]
async fn an_overhead_keeps_the_houses_name_while_the_desk_hangs_and_when_it_is_gone() {
    let apart = Apart::prepare();
    let mut desk = Server::start(&["desk", "--lane-session", &apart.lanes.url]);
    let parts = Apart { gateway: apart.gateway.env("BOLICHE_DESK", &desk.url), ..apart }.map(Server::started);
    let name = UpdateSettingsRequest { name: Some("Vila".into()), ..Default::default() };
    DeskServiceClient::new(desk.channel()).update_settings(name).await.unwrap();
    open(&parts.gateway, party_of(&["Ana"], &[])).await;
    let is_named = async || page(&parts.gateway, "/lanes/1").await.contains("<bdi>Vila</bdi>");
    until("the gateway has heard the name", &is_named).await;
    desk.signal("STOP");
    assert!(is_named().await);
    desk.kill();
    assert!(is_named().await);
}
