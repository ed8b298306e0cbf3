//! A league secretary's evenings, and a bowler's phone.

use std::fs;

use boliche_proto::league::v1::*;
use serde_json::json;
use thirtyfour::prelude::*;

use super::driver::Browser;
use crate::{
    league::{Stored, call, played, singles},
    support::{Server, until},
};

const TABLE: &str = "#year tbody :is(td:nth-child(2), td:nth-child(3))";

fn keys(text: &str) -> String {
    text.replace(' ', &Key::Enter.value().to_string())
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_roster_is_imported_two_weeks_are_typed_and_a_correction_moves_the_standings() {
    let (server, folder) = (Server::start(&[]), tempfile::tempdir().unwrap());
    let browser = Browser::at(&server, "/leagues/new").await;
    for (field, text) in [("name", "Doubles"), ("rules.teamSize", "2"), ("rules.games", "2"), ("teams", "2")] {
        browser.fill(&format!("[name='season.{field}']"), text).await;
    }
    browser.tap("#system-seven").await;
    browser.tap("#new-league .primary").await;
    browser.fill("#author", "Sec").await;
    let home = browser.driver.current_url().await.unwrap().path().replace("/teams", "");

    let roster = folder.path().join("roster.csv");
    let preview = async |text: &str| {
        fs::write(&roster, text).unwrap();
        browser.visit(&server, &format!("{home}/files")).await;
        browser.fill("[name=files]", roster.to_str().unwrap()).await;
        browser.tap("[data-preview]").await;
    };
    preview("Nome;Equipe\nAna;North;1\n").await;
    browser.see(".fault li:nth-child(2) b", "roster.csv, row 2").await;
    browser.count("#confirm-import", 0).await;
    preview("Nome;Equipe;Sexo\nSouza, Ana;North;F\nBia;North;F\nCaio;South;M\nDavi;South;M\nÉrica Luz;;F\n").await;
    browser.see(".columns dd", "name team not imported").await;
    browser.tap("#confirm-import").await;
    browser.see("#import output", "Saved").await;

    browser.visit(&server, &format!("{home}/schedule")).await;
    browser.tap("#make-schedule").await;
    browser.fill("#plan [name=weeks]", "2\n").await;
    browser.count(".weeks section", 2).await;

    // Everyone sets their own handicap on the first night: 63 for North, and 72 for South.
    browser.visit(&server, &format!("{home}/scores")).await;
    browser.tap("[data-game]").await;
    browser.press(&keys("150 150 150 150 140 140 140 ")).await;
    browser.see("[data-points]", "2 0").await;
    browser.press(&keys("410  ")).await;
    browser.count("[data-game]:invalid:focus", 1).await;
    browser.fill("[data-game]:invalid", "140\n\n").await;
    browser.see(".match h3 .tag", "Entered").await;
    browser.see("[data-points]", "5 0").await;

    // South is now on the odd lane. A substitute bowls for Davi, Ana is absent for a game, and Bia's place is vacant.
    browser.visit(&server, &format!("{home}/scores")).await;
    browser.see("#main .heading h2", "Week 2").await;
    browser.fill("tbody tr:nth-child(2) [data-bowler]", "eri").await;
    browser.tap("[data-game]").await;
    browser.press(&keys("140 i140 140 140 a 155 v v  ")).await;
    browser.see(".match h3 .tag", "Entered").await;
    browser.see("[data-total]", "424 424 413 428").await;
    assert_eq!(browser.value("tbody tr:nth-child(2) [data-bowler]").await, "Érica Luz");

    let grid = browser.driver.window().await.unwrap();
    let standings = browser.new_tab(&server, &home).await;
    browser.see(TABLE, "North 7 South 3").await;
    browser.driver.switch_to_window(grid).await.unwrap();
    browser.visit(&server, &format!("{home}/scores?week=1")).await;
    // Ana's 50 loses a game and the series of week 1. Her higher handicap then wins the series of week 2.
    browser.fill("[data-game]", "50").await;
    browser.fill(".match [name=reason]", "Misread\n").await;
    browser.count(".match[data-keep]", 0).await;
    browser.visit(&server, &format!("{home}/history")).await;
    browser
        .see("#changes tbody tr:first-child :is(b, p, del, ins)", "Sec Misread Ana Souza: 150 150 Ana Souza: 50 150")
        .await;
    browser.driver.switch_to_window(standings).await.unwrap();
    browser.see(TABLE, "North 5 South 5").await;
    browser.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_match_being_typed_survives_others_entries_and_overwrites_none_unasked() {
    let server = Server::start(&[]);
    let league = Stored::create(&server, singles()).await;
    call!(league, make_schedule, MakeScheduleRequest { weeks: 1 }).unwrap();
    let browser = Browser::at(&server, &format!("/leagues/{}/scores", league.id)).await;
    browser.tap("[data-game]").await;
    browser.press(&keys("150 140")).await;
    league.record(1, played(3, [(3, 100), (2, 110)]), None).await.unwrap();
    browser.see("[data-points]", "1 0 0 1").await;

    league.record(1, played(1, [(1, 1), (4, 2)]), None).await.unwrap();
    browser.tap("#match-1 .primary").await;
    browser.count("#notice:not(:empty)", 1).await;
    assert_eq!((browser.value("[data-game]").await, league.get().await.revision), (json!("150"), 4));
    browser.tap("#match-1 .primary").await;
    browser.count(".match[data-keep]", 0).await;
    assert_eq!(league.standings().await[..2], [(1, 1.0), (2, 1.0)]);

    browser.fill("[data-game]", "9").await;
    browser.see("#match-1 [data-points]", "0 1").await;
    browser.tap("#match-1 [type=reset]").await;
    browser.see("#match-1 [data-points]", "1 0").await;
    assert_eq!(browser.value("[data-game]").await, "150");
    browser.assert_only_requests_failed().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_secretarys_panels_change_bowlers_weeks_and_who_may_look() {
    let server = Server::start(&[]);
    let league = Stored::create(&server, singles()).await;
    let first_date = "2027-01-14".to_owned();
    call!(league, make_schedule, MakeScheduleRequest { weeks: 2, first_date: first_date, position_rounds: vec![2] })
        .unwrap();
    let home = format!("/leagues/{}", league.id);
    let browser = Browser::at(&server, &format!("{home}/teams")).await;
    browser.tap("#team-1 tbody .button").await;
    browser.fill("[name='bowler.position']", "1").await;
    browser.fill("[name='bowler.name']", "Anna\n").await;
    browser.see("#team-1 tbody .link", "Anna Ana").await;
    browser.tap("#team-1 tbody .link").await;
    browser.tap("#panel .fold summary").await;
    browser.tap("[name=intoBowler] [value=b1]").await;
    browser.tap("#merge button").await;
    browser.see("#team-1 tbody .link", "Ana").await;

    browser.visit(&server, &format!("{home}/schedule")).await;
    browser.tap("#week-1 .link").await;
    browser.fill("[name='week.matches.1.lane']", "7\n").await;
    browser.see("#week-1 th", "3–4 7–8").await;
    browser.tap("#week-1 .link").await;
    browser.tap("#skip-date").await;
    browser.tap("[data-call='league/SkipDate'] button").await;
    browser.see("#week-2 h3", "Week 2 · 28 Jan 2027 Position round Edit").await;

    // A position round's match that is cleared again goes back to the standings.
    browser.visit(&server, &format!("{home}/scores?week=2")).await;
    for (typed, team) in [("150".to_owned(), 1), (Key::Backspace.value().to_string(), 0)] {
        browser.tap("[data-game]").await;
        browser.press(&keys(&format!("{typed}   "))).await;
        let side = async || league.get().await.season.unwrap().weeks[1].matches[0].sides[0].team;
        until("the match is saved", async || side().await == team).await;
        browser.count(".match[data-keep]", 0).await;
    }

    browser.visit(&server, &format!("{home}/settings")).await;
    browser.tap("#publish button").await;
    browser.count("#publish svg", 1).await;
    browser.tap("#system-seven").await;
    browser.tap("#rules .primary").await;
    browser.see("#rules output", "Saved").await;
    let stored = league.get().await;
    assert!(stored.published && stored.season.unwrap().rules.unwrap().points.unwrap().team_game == Some(2.0));
    browser.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_longest_names_fit_a_phone_and_both_sizes_of_paper() {
    let (server, long, mut season) = (Server::start(&[]), "W".repeat(40), singles());
    season.name.clone_from(&long);
    season.teams.iter_mut().for_each(|team| team.name.clone_from(&long));
    season.bowlers.iter_mut().for_each(|bowler| bowler.name.clone_from(&long));
    season.rules.as_mut().unwrap().games = Some(3);
    let league = Stored::create(&server, season).await;
    call!(league, make_schedule, MakeScheduleRequest { weeks: 3 }).unwrap();
    let mut night = played(1, [(1, 300), (4, 300)]);
    night.sides.iter_mut().for_each(|side| side.lines[0].games = vec![side.lines[0].games[0]; 3]);
    league.record(1, night, None).await.unwrap();

    let browser = Browser::start(&[]).await;
    let cut = "return [document.documentElement, ...document.querySelectorAll('.ledger')]
        .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent.trim().slice(0, 60))";
    // What A4 and Letter leave between margins of 1 cm.
    for (width, media) in [(360, "screen"), (718, "print"), (740, "print")] {
        browser.resize(width, 800).await;
        browser.devtools("Emulation.setEmulatedMedia", json!({"media": media})).await;
        for page in ["/schedule?team=1&", "?", "/recaps?", "/highs?", "/bowler?key=b1&"] {
            browser.visit(&server, &format!("/leagues/{}{page}lang=pt", league.id)).await;
            assert_eq!(browser.run(cut).await, json!([]), "{page} at {width}");
        }
    }
    browser.assert_no_errors().await;
}
