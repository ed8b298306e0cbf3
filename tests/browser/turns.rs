//! Sorting out who bowls, from the keypad's panels, and where the focus goes afterwards.

use boliche_proto::lane::v1::*;

use super::{
    driver::Browser,
    keypad::{keypad_of, stored},
};
use crate::support::{Party, Server};

const ESCAPE: &str = "\u{e00c}";

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_order_changes_someone_is_put_up_and_substitutes_come_in() {
    let (_server, mut party, keypad) = keypad_of(&["Ana", "Bob", "Cleo"], &[]).await;
    let [ana, bob, cleo] = [0, 1, 2].map(|index| format!("#player-{}", party.player_id(index)));
    keypad.tap("#tools [data-panel]").await;
    for order in ["Ana Cleo Bob", "Cleo Ana Bob"] {
        keypad.tap(&format!("{cleo} .earlier")).await;
        keypad.see(".line .name", order).await;
    }
    for button in [".member > summary", "[name=bumpers]", ".put-up button"] {
        keypad.tap(&format!("{bob} {button}")).await;
    }
    keypad.see("#turn .name, .line.up .tag", "Bumpers Bob").await;

    let helped = UpdatePlayerRequest {
        player_id: party.player_id(0),
        handicap: Some(50),
        no_tap: Some(9),
        ..Default::default()
    };
    party.update_player(helped).await.unwrap();
    keypad.tap("#tools [data-panel]").await;
    for (player, name, when) in [(&ana, "Davi\n", "false"), (&cleo, "Eva\n", "true")] {
        for part in [".member > summary", ".substitute > summary", &format!("option[value={when}]")] {
            keypad.tap(&format!("{player} {part}")).await;
        }
        keypad.fill(&format!("{player} [name='substitute.name']"), name).await;
    }
    keypad.see(".line .name, .tag.next", "Cleo Davi Bob Next game: Eva").await;
    keypad.tap("#last-place button").await;
    keypad.count("#last-place [aria-checked=false]", 1).await;
    let session = party.read().await.unwrap();
    assert_eq!((session.no_last_place, session.players[1].handicap, session.players[1].no_tap), (true, 50, 9));
    keypad.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_frame_is_handed_over_and_two_are_exchanged() {
    let (_server, mut party, keypad) = keypad_of(&["Ana", "Bob"], &[1, 2, 3, 4, 10]).await;
    keypad.tap("#wrong-turn").await;
    keypad.see(".choice :enabled", "Hand over").await;
    keypad.tap(".choice .give").await;
    keypad.see("#undo button", "Undo: Bob Hand-over of frame 2").await;
    assert_eq!(stored(&mut party).await, [vec![vec![1, 2]], vec![vec![3, 4], vec![10]]]);

    for button in [".frame button", "#someone-else", ".choice [name=exchange]"] {
        keypad.tap(button).await;
    }
    keypad.see(".mark", "3 4 1 2 X").await;
    keypad.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_focus_returns_from_a_dialog_even_if_its_button_has_gone() {
    let (server, mut party, keypad) = keypad_of(&["Ana", "Bob"], &[1, 2, 3, 4]).await;
    let bobs_frame = ".line:nth-child(2) .frame button";
    keypad.tap(bobs_frame).await;
    keypad.count("dialog[open]", 1).await;
    keypad
        .run("const line = document.querySelector('.line:nth-child(2)'); line.replaceWith(line.cloneNode(true))")
        .await;
    keypad.press(ESCAPE).await;
    keypad.count(&format!("{bobs_frame}:focus"), 1).await;

    keypad.tap(bobs_frame).await;
    keypad.count("dialog[open]", 1).await;
    party.remove_player(RemovePlayerRequest { player_id: party.player_id(1), ..Default::default() }).await.unwrap();
    keypad.see(".line .name", "Ana").await;
    keypad.press(ESCAPE).await;
    keypad.count("#scores [data-panel]:focus", 1).await;

    // Here the button goes only after the dialog has closed.
    keypad.visit(&server, "/lanes/2/keypad").await;
    keypad.tap("#welcome button").await;
    keypad.tap(".dismiss").await;
    keypad.count("#welcome button:focus", 1).await;
    Party::open(server.lanes(), 2, &["Cleo"], &[]).await;
    keypad.see("#turn .name", "Cleo").await;
    keypad.count("#main:focus-within", 1).await;
    keypad.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_closed_sheet_is_resumed_parked_and_corrected() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[1, 2]).await;
    party.close_session(CloseSessionRequest::default()).await.unwrap();
    let desk = Browser::at(&server, &format!("/sessions/{}", party.id())).await;
    for button in ["[data-panel^=resume]", "#resume-parked button", ".frame button", "#draft .clear"] {
        desk.tap(button).await;
    }
    desk.tap("#correction button:enabled").await;
    desk.see(".heading .tag, .mark", "Parked X").await;
    desk.tap("#resumes a").await;
    desk.see(".mark", "1 2").await;
    desk.assert_no_errors().await;
}
