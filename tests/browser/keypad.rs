//! Bowling on the keypad.

use boliche_proto::{lane::v1::*, scoring::v1::Discipline};

use super::driver::Browser;
use crate::support::{Party, Server, eventually, players, rolls_of};

pub(super) async fn keypad_of(names: &[&str], rolls: &[i32]) -> (Server, Party, Browser) {
    let server = Server::start(&[]);
    let party = Party::open(server.lanes(), 1, names, rolls).await;
    let keypad = Browser::at(&server, "/lanes/1/keypad").await;
    (server, party, keypad)
}

pub(super) async fn stored(party: &mut Party) -> Vec<Vec<Vec<i32>>> {
    rolls_of(&party.read().await.unwrap().game.unwrap())
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_tapped_frame_is_corrected() {
    let (_server, mut party, keypad) = keypad_of(&["Ana", "Bob"], &[9, 0, 1, 2, 3, 4]).await;
    keypad.tap(".frame button").await;
    keypad.tap("#draft button[value='6']").await;
    keypad.see("#draft button:disabled, #correction :disabled", "5 6 7 8 9 Save").await;
    keypad.tap("#draft .clear").await;
    keypad.see("#revision .mark", "9 - 6 /").await;
    keypad.tap("#correction button").await;
    keypad.see(".total", "20 3").await;
    keypad.count("dialog[open]", 0).await;
    assert_eq!(stored(&mut party).await, [vec![vec![6, 4], vec![3, 4]], vec![vec![1, 2]]]);
    keypad.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_game_is_finished_from_the_keyboard_and_the_next_begins() {
    let (server, _party, keypad) = keypad_of(&["Ana", "Bob"], &[0; 36]).await;
    let overhead = Browser::at(&server, "/lanes/1").await;
    keypad.press("f3x7/").await;
    overhead.see(".call", "Final standings").await;
    overhead.see(".who, .total", "1 Bob Winner 20 2 Ana Last 3").await;

    keypad.press("u").await;
    keypad.see("#turn", "Bob Frame 10 · Ball 3").await;
    keypad.press("-").await;
    keypad.tap("#next-game button").await;
    overhead.see(".facts b, .outlook", "Game 2 Max 300Series 3 Max 300Series 17").await;
    keypad.assert_no_errors().await;
    overhead.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_pin_deck_records_the_pins_left() {
    let (_server, mut party, keypad) = keypad_of(&["Ana"], &[]).await;
    for button in ["[data-mode=deck]", "[data-pin='7'] input", "[data-pin='10'] input", ".deck .clear"] {
        keypad.tap(button).await;
    }
    keypad.see(".mark.split", "8").await;
    keypad.see(".deck input:enabled + span", "7 10").await;
    keypad.tap(".deck .clear").await;
    keypad.see(".mark", "8 /").await;
    keypad.tap("[data-pin='1'] input").await;
    keypad.tap(".deck .foul").await;
    keypad.see(".mark", "8 / F").await;
    assert_eq!(stored(&mut party).await, [[vec![8, 2], vec![0]]]);
    keypad.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn candlepin_has_a_third_ball() {
    let server = Server::start(&[]);
    let (discipline, players) = (Discipline::Candlepin.into(), players(&["Ana"]));
    let request = OpenSessionRequest { lane: 1, players, discipline, rolls: vec![3, 3], ..Default::default() };
    Party::open_with(server.lanes(), request).await.unwrap();
    let keypad = Browser::at(&server, "/lanes/1/keypad").await;
    keypad.tap("#counts .clear").await;
    keypad.see(".mark, .sum", "3 3 4 10").await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn players_join_step_away_are_renamed_and_leave() {
    let (_server, _party, keypad) = keypad_of(&["Ana"], &[]).await;
    keypad.tap("#tools [data-panel]").await;
    keypad.fill("#add-player [name='player.name']", "Bob\n").await;
    keypad.see(".member .name", "Ana Bob").await;
    keypad.tap(".member summary").await;
    keypad.fill(".member[open] [name=name]", "Anabela\n").await;
    keypad.tap(".member[open] [name=away]").await;
    keypad.see(".line .who, #turn .name", "Anabela Away Bob Bob").await;
    keypad.tap(".member[open] .confirm summary").await;
    keypad.tap(".member[open] .danger").await;
    keypad.see(".line .name", "Bob").await;
    keypad.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_double_tap_records_one_ball() {
    let (_server, mut party, keypad) = keypad_of(&["Ana"], &[]).await;
    let tap = "document.querySelector('#counts button[value=\"3\"]').click();";
    keypad.run(&tap.repeat(2)).await;
    keypad.settle().await;
    assert_eq!(stored(&mut party).await, [[[3]]]);

    // The page's clock stands still, so that the reply comes between the two taps on any machine.
    let stop = "window.held = []; window.later = setTimeout; setTimeout = (...timer) => void held.push(timer);";
    keypad.run(&format!("{stop} {tap}")).await;
    keypad.see(".mark", "3 3").await;
    let answered = "return performance.getEntries().filter((entry) => entry.name.endsWith('RecordRoll')).length";
    eventually("the tap is answered", async || (keypad.run(answered).await == 2).then_some(())).await;
    keypad.run(&format!("{tap} setTimeout = later; held.forEach(([step, delay]) => delay < 1000 && step());")).await;
    keypad.settle().await;
    assert_eq!(stored(&mut party).await, [[[3, 3]]]);
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_ball_whose_reply_is_lost_is_sent_again_and_recorded_once() {
    let (_server, mut party, keypad) = keypad_of(&["Ana"], &[]).await;
    let lose_two_replies = "const send = fetch; window.posts = 0; fetch = async (request) => {
        const reply = await send(request);
        if (request.method === 'POST' && ++posts <= 2) throw new TypeError('lost');
        return reply;
    }";
    keypad.run(lose_two_replies).await;
    keypad.tap("#counts button[value='4']").await;
    keypad.settle().await;
    assert_eq!(keypad.run("return posts").await, 3);
    assert_eq!(stored(&mut party).await, [[[4]]]);
    keypad.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_next_game_is_still_offered_when_someone_joins_after_the_last() {
    let (_server, mut party, keypad) = keypad_of(&["Ana"], &[10; 12]).await;
    party.add_player(AddPlayerRequest { player: players(&["Bob"]).pop(), ..Default::default() }).await.unwrap();
    keypad.see("#turn", "Bob Frame 1 · Ball 1").await;
    keypad.tap("#skip-to-next-game button").await;
    keypad.see("#turn", "Ana Frame 1 · Ball 1").await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn keys_typed_ahead_are_all_recorded_even_under_a_dialog() {
    let (_server, mut party, keypad) = keypad_of(&["Ana"], &[]).await;
    keypad.press("817263549018").await;
    keypad.run("document.querySelector('#tools [data-panel]').click()").await;
    keypad.count("dialog[open]", 1).await;
    keypad.see(".total", "54").await;
    assert_eq!(stored(&mut party).await, [[[8, 1], [7, 2], [6, 3], [5, 4], [9, 0], [1, 8]]]);
}
