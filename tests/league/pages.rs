//! A league's pages, without a browser.

use super::*;
use crate::support::http;

#[tokio::test]
async fn every_page_shows_in_both_languages_and_names_stay_text() {
    let server = Server::start(&[]);
    let mut season = Season { name: "<img>".into(), ..singles() };
    (season.teams[0].name, season.bowlers[0].name) = ("<img>".into(), "\"><img>".into());
    let league = Stored::create(&server, season).await;
    call!(league, make_schedule, MakeScheduleRequest { weeks: 3, first_date: "2027-01-14".into() }).unwrap();
    league.record(1, played(1, [(1, 150), (4, 140)]), None).await.unwrap();
    let id = &league.id;
    let get = async |path: &str, cookie: &str| {
        let reply = http().get(format!("{}{path}", server.url)).header("cookie", cookie).send().await.unwrap();
        assert_eq!(reply.status(), 200, "{path}");
        (reply.headers().get("set-cookie").cloned(), reply.text().await.unwrap())
    };
    let pages = [
        "",
        "/schedule",
        "/recaps",
        "/highs",
        "/bowler?key=b1",
        "/scores?week=1",
        "/night?week=1",
        "/night?week=2",
        "/teams",
        "/files",
        "/settings",
        "/history",
    ];
    let panels = [
        "team/ID?team=1",
        "bowler/ID?key=b1",
        "bowler/ID",
        "schedule/ID",
        "week/ID?week=2",
        "week/ID",
        "postpone/ID",
        "date/ID?week=2",
    ];
    let paths =
        pages.map(|page| format!("/leagues/{id}{page}")).into_iter().chain(["/leagues".into(), "/leagues/new".into()]);
    for path in paths.chain(panels.map(|panel| format!("/panels/league-{}", panel.replace("ID", id)))) {
        let [english, portuguese] = [get(&path, "boliche_lang=en").await.1, get(&path, "boliche_lang=pt").await.1];
        assert!(english != portuguese && !english.contains("<img>"), "{path}");
    }

    let cookie = get(&format!("/leagues/{id}/schedule?team=4"), "").await.0.unwrap();
    assert!(cookie.to_str().unwrap().starts_with(&format!("boliche_team=4; Path=/leagues/{id};")));
    let standings = get(&format!("/leagues/{id}"), "boliche_team=4").await.1;
    assert!(standings.contains("My next lanes") && standings.contains("Week 2 · 21 Jan 2027"), "{standings}");
    let roster = get(&format!("/leagues/{id}/export?kind=roster&format=semicolon_csv"), "").await.1;
    assert!(roster.contains("b2;Bia;2;T2;"), "{roster}");
}

#[tokio::test]
async fn a_gateway_with_no_league_service_offers_none() {
    let gateway = Server::start(&["gateway"]);
    let reply = http().get(format!("{}/leagues", gateway.url)).send().await.unwrap();
    assert_eq!(reply.status(), 404);
    assert!(!reply.text().await.unwrap().contains("href=\"/leagues\""));
}
