//! A league night, from its start to the printed recap.

use boliche_proto::league::v1::*;
use serde_json::json;

use super::driver::Browser;
use crate::{
    league::{Stored, call},
    match_night::{OnPair, doubles},
    support::{Party, Server},
};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_whole_week_or_one_match_starts_without_practice_if_its_box_is_cleared() {
    for form in ["#start-week", "#start-1"] {
        let server = Server::start(&[]);
        let league = Stored::create(&server, doubles(1)).await;
        let browser = Browser::at(&server, &format!("/leagues/{}/night", league.id)).await;
        browser.tap(&format!("{form} [name=practice]")).await;
        browser.tap(&format!("{form} button")).await;
        browser.see("#pair-1 h3 .tag", "On the lanes").await;
        let id = league.get().await.results.unwrap().matches.remove(0).night.unwrap().session_id;
        assert!(!OnPair { league, lanes: server.lanes(), id }.session().await.fixture.unwrap().practice);
    }
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_night_runs_from_the_start_of_a_match_to_the_printed_recap() {
    let server = Server::start(&[]);
    let league = Stored::create(&server, doubles(2)).await;
    call!(league, update_league, UpdateLeagueRequest { published: Some(true) }).unwrap();
    let home = format!("/leagues/{}", league.id);
    Party::open(server.lanes(), 2, &["Zé"], &[]).await;

    let browser = Browser::at(&server, &format!("{home}/night")).await;
    let desk = browser.driver.window().await.unwrap();
    let at = async |tab: &thirtyfour::WindowHandle| browser.driver.switch_to_window(tab.clone()).await.unwrap();
    browser.see("#pair-1 .warning", "Lane 2 is taken.").await;
    assert!(!browser.driver.find(thirtyfour::By::Id("start-week")).await.unwrap().is_displayed().await.unwrap());
    browser.tap("#start-1 button").await;
    browser.see("#pair-1 h3 .tag", "On the lanes 3–4").await;
    let id = league.get().await.results.unwrap().matches.remove(0).night.unwrap().session_id;
    let pair = OnPair { league, lanes: server.lanes(), id };

    let standings = browser.new_tab(&server, &home).await;
    let odd = browser.new_tab(&server, "/lanes/3").await;
    browser.see(".call .name", "Practice").await;
    let even = browser.new_tab(&server, "/lanes/4").await;
    let keypad = browser.new_tab(&server, "/lanes/3/keypad").await;
    pair.roll(3, 4).await.unwrap();
    browser.tap("#tools [data-panel]").await;
    browser.tap("#player-p4 summary").await;
    browser.tap("#player-p4 .presence button").await;
    browser.see("#player-p4 .presence button", "Has arrived").await;
    browser.tap("#dismiss button").await;
    browser.tap("#end-practice button").await;

    // A ball on the other lane neither clears the pins that are tapped, nor is it what Undo takes back.
    browser.tap("[data-mode=deck]").await;
    browser.tap(".deck [data-pin='7']").await;
    pair.roll(4, 9).await.unwrap();
    browser.see("#team-2 .mark", "9").await;
    browser.tap(".deck .clear").await;
    browser.see("#team-1 .mark", "9").await;
    pair.roll(4, 0).await.unwrap();
    browser.tap("#undo button").await;
    browser.see("#scores .mark", "9 -").await;
    browser.tap("[data-mode=counts]").await;
    browser.press("x").await;
    browser.see("#turn .name", "Bia").await;
    at(&even).await;
    browser.see(".call .name, .team h2", "Ana South").await;

    pair.finish_game(9).await;
    browser.see(".team .points b, .margin b, .team-total b", "0 −345 335").await;
    at(&odd).await;
    browser.see(".awards b, .team .points b, .margin b, .team-total b", "1 · · 1 +345 680").await;
    at(&standings).await;
    browser.see("#year tbody :is(td:nth-child(2), td:nth-child(3))", "North 1 South 0").await;

    at(&keypad).await;
    browser.tap("#tools [data-panel]").await;
    browser.tap("#player-p4 summary").await;
    browser.fill("#player-p4 .relief input[list]", "Rui\n").await;
    browser.see("#player-p4 .tag.next", "Next game: Rui").await;
    browser.tap("#dismiss button").await;
    browser.tap("#next-game button").await;
    browser.see("#turn .name", "Caio").await;
    pair.finish_game(9).await;

    at(&desk).await;
    browser.see("#pair-1 .sides b", "3 0").await;
    browser.tap("#close-1 button").await;
    browser.see("#pair-1 h3 .tag", "Entered").await;
    browser.visit(&server, &format!("{home}/scores?week=1")).await;
    browser.fill(".side[data-team='2'] [data-game]", "95").await;
    browser.tap(".match .primary").await;
    browser.count(".overrides li", 1).await;

    browser.visit(&server, &format!("{home}/recaps")).await;
    browser.devtools("Emulation.setEmulatedMedia", json!({"media": "print"})).await;
    let south = "Caio 175 40 95 90 185 265 Davi 175 40 a165 165 205 Rui (in place 2) 200 18 90 90 108";
    browser.see(".recap section:last-child tbody td", south).await;
    browser.see(".overrides", "Caio, Game 1: changed by the secretary; the lanes have 90.").await;
    browser.see(".tabs", "").await;
    browser.assert_no_errors().await;
}
