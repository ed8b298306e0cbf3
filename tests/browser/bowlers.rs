//! Picking a bowler at the desk and in a league, and looking after their page.

use boliche_proto::{bowler::v1::*, lane::v1::*};
use thirtyfour::Key;

use super::driver::Browser;
use crate::{
    league::{Stored, singles},
    support::{Party, Server, figures_equal_the_balls, linked, new_bowler},
};

/// Her average is 80.
async fn celia(server: &Server) -> String {
    let id = new_bowler(&server.bowlers(), "Célia Ramos").await;
    let game =
        OpenSessionRequest { lane: 9, players: vec![linked("Célia", &id)], rolls: vec![4; 20], ..Default::default() };
    Party::open_with(server.lanes(), game).await.unwrap();
    figures_equal_the_balls(server.channel(), &[&id]).await;
    id
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_picked_bowler_shows_their_average_and_gets_a_handicap_only_if_asked() {
    let server = Server::start(&[]);
    let (id, desk) = (celia(&server).await, Browser::at(&server, "/").await);
    desk.tap("[data-panel='open-lane/1']").await;
    for seat in 1..=3 {
        desk.fill(&format!("[name='players.{seat}.name']"), "ram").await;
        desk.see(".offers li", "Célia RamosAverage 80 · Games 1").await;
        desk.press(&format!("{}{}", Key::Down.value(), Key::Enter.value())).await;
    }
    desk.see(".picked b", "80 80 80").await;
    desk.tap("[data-pick='players.2'] [type=checkbox]").await;
    desk.fill("[name='players.3.name']", "Zoe").await;
    desk.tap("#open").await;
    desk.count("#open-lane", 0).await;

    let lane = server.lanes().get_lane(GetLaneRequest { lane: 1 }).await.unwrap().into_inner().session.unwrap();
    desk.visit(&server, &format!("/sessions/{}/keypad", lane.id)).await;
    desk.tap("[data-panel^=players]").await;
    desk.fill("[name='player.name']", "cel").await;
    desk.tap(".offers li").await;
    desk.tap("#add-player .primary").await;
    desk.count(".member", 4).await;
    desk.fill("[name='player.name']", "Yuri\n").await;
    desk.count(".member", 5).await;

    let lane = server.lanes().get_lane(GetLaneRequest { lane: 1 }).await.unwrap().into_inner().session.unwrap();
    let players = Vec::from_iter(lane.players.iter().map(|it| (it.name.as_str(), it.handicap, it.bowler_id == id)));
    let her = |handicap| ("Célia Ramos", handicap, true);
    assert_eq!(players, [her(0), her(126), ("Zoe", 0, false), her(0), ("Yuri", 0, false)]);
    desk.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_leagues_bowler_is_added_on_the_spot_and_then_renamed_and_merged() {
    let server = Server::start(&[]);
    let (kept, league) = (celia(&server).await, Stored::create(&server, singles()).await);
    let desk = Browser::at(&server, &format!("/leagues/{}/teams", league.id)).await;
    desk.tap("[data-panel$='key=b1']").await;
    desk.tap("[data-enrol]").await;
    desk.see(".picked .tag", "Games are kept").await;
    desk.tap("#bowler .primary").await;
    desk.count("#bowler", 0).await;
    let id = league.get().await.season.unwrap().bowlers.remove(0).bowler_id.unwrap();

    desk.visit(&server, "/bowlers").await;
    desk.fill("[name=name]", "an\n").await;
    desk.see("#bowlers a", "Ana").await;
    desk.tap("#bowlers a").await;
    desk.tap("#rename").await;
    desk.fill("#bowler-name [name=name]", "Ana Célia\n").await;
    desk.see("h1", "Ana Célia").await;
    desk.tap("#double").await;
    desk.fill("#find-double input", "celia\n").await;
    desk.tap("#doubles input").await;
    desk.tap("#confirm-merge").await;
    desk.see("h1, #highs dd", "Célia Ramos 80 1 80 –").await;
    let merged = server.bowlers().get_bowler(GetBowlerRequest { bowler_id: id }).await.unwrap();
    assert_eq!(merged.into_inner().bowler.unwrap().id, kept);
    desk.assert_no_errors().await;
}
