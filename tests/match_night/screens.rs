//! A match's pages, without a browser, and the demo's.

use super::*;
use crate::support::{http, read_feed};

#[tokio::test]
async fn every_page_of_a_match_shows_in_both_languages_and_names_stay_text() {
    let (server, mut season) = (Server::start(&[]), doubles(2));
    (season.name, season.teams[0].name, season.bowlers[0].name) = ("<img>".into(), "<img>".into(), "\"><img>".into());
    (season.bowlers[3].team, season.bowlers[4].name) = (0, "\"><img>2".into());
    let pair = OnPair::start(&server, season).await;
    pair.roll(1, 7).await.unwrap();
    let paths = "/ /lanes/1 /lanes/2 /lanes/2/keypad /sessions/ID/keypad?even=true /sessions/ID /sessions/ID/history \
        /panels/players/ID /panels/manage/ID /panels/bill/ID /leagues/LEAGUE/night?week=1 \
        /leagues/LEAGUE/history?with_lanes=true";
    for path in paths.replace("ID", &pair.id).replace("LEAGUE", &pair.league.id).split_whitespace() {
        let get = async |language| {
            let reply = http().get(format!("{}{path}", server.url)).header("accept-language", language).send().await;
            reply.unwrap().error_for_status().unwrap().text().await.unwrap()
        };
        let [english, portuguese] = [get("en").await, get("pt").await];
        assert!(english != portuguese && !english.contains("<img>"), "{path}");
    }
}

#[tokio::test]
async fn the_demo_has_a_league_with_a_match_under_way_and_leaves_no_trace() {
    let mut server = Server::prepare(&["--lanes", "4"]).env("BOLICHE_DEMO", "true").started();
    let list = async |server: &Server| {
        server.leagues().list_leagues(ListLeaguesRequest::default()).await.unwrap().into_inner().leagues
    };
    let id = eventually("the demo has a league", async || list(&server).await.pop()).await.id;
    let league = Stored { client: server.leagues(), id };
    until("the lanes have decided a point in week 6", async || {
        let matches = league.get().await.results.unwrap().matches;
        matches.iter().any(|it| it.week == 6 && it.night.is_some() && it.sides.iter().any(|side| side.points_won > 0.0))
    })
    .await;
    assert_eq!(read_feed(&server, "").await.0, []);

    server = server.env("BOLICHE_DEMO", "false").started();
    until("the league is gone", async || list(&server).await.is_empty()).await;
    let archived =
        server.leagues().list_leagues(ListLeaguesRequest { archived: Some(true), ..Default::default() }).await;
    assert_eq!(archived.unwrap().into_inner().leagues, []);
    let lane = server.lanes().get_lane(lane::GetLaneRequest { lane: 4 }).await.unwrap().into_inner();
    assert_eq!(lane.session, None);
}
