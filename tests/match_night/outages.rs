//! A league service that is away, and lanes that go back in time.

use super::*;
use crate::support::{Data, http};

#[tokio::test]
async fn a_match_whose_session_is_damaged_does_not_hold_its_league_for_good() {
    let data = Data::sqlite();
    let mut server = data.serve();
    let pair = OnPair::start(&server, doubles(1)).await;
    pair.roll(1, 7).await.unwrap();
    server.stop().await;
    data.edit("DELETE FROM session_events WHERE revision = 1").await;
    server.restart();
    let league = pair.league.at(&server);
    until("the week can go", async || call!(league, remove_week, RemoveWeekRequest { week: 1 }).is_ok()).await;
}

#[tokio::test]
async fn bowling_goes_on_without_the_league_which_catches_up_and_follows_a_restore_of_the_lanes() {
    let (data, backup, scoring) = (Data::sqlite(), tempfile::tempdir().unwrap(), Server::start(&["scoring"]));
    let mut lanes = Server::start(&[&["lane-session", "--scoring", &scoring.url][..], &data.flags()].concat());
    let mut league = Server::start(&["league", "--lane-session", &lanes.url]);
    let gateway = Server::start(&["gateway", "--lane-session", &lanes.url, "--league", &league.url]);
    let pair = OnPair::start(&gateway, doubles(2)).await;

    league.kill();
    pair.substitute(&gateway, "p1", "Rui", false).await;
    pair.finish_game(5).await;
    let screen = http().get(format!("{}/lanes/2", gateway.url)).send().await.unwrap().text().await.unwrap();
    assert!(screen.contains("<b>−500</b>") && !screen.contains("awards"));
    league.restart();
    pair.comes_to(&[&[300], &[300], &[50], &[50]]).await;
    pair.handicaps_become([18, 40, 40, 40]).await;

    let copy = backup.path().join("copy");
    assert_eq!(data.run(&["backup", copy.to_str().unwrap()]).code, Some(0));
    pair.next_game().await;
    pair.finish_game(6).await;
    pair.comes_to(&[&[300, 300], &[300, 300], &[50, 60], &[50, 60]]).await;
    let mut entered = pair.league.get().await.season.unwrap().weeks.remove(0).matches.remove(0);
    entered.sides[1].lines[1].games[0].pins = 99;
    pair.league.record(1, entered, None).await.unwrap();

    lanes.stop().await;
    let restored = data.run(&["restore", copy.to_str().unwrap()]);
    assert_eq!(restored.code, Some(0), "{restored:?}");
    lanes.restart();
    pair.comes_to(&[&[300], &[300], &[50], &[99]]).await;
}
