//! The largest seasons, and those past them.

use prost::Message;

use super::*;
use crate::support::{blamed, largest_season, refused};

#[tokio::test]
async fn the_largest_league_comes_by_weeks_to_a_client_with_the_usual_limit() {
    let server = Server::start(&[]);
    let league = Stored::create(&server, largest_season()).await;
    let first = league.get().await;
    let from_week = first.results.as_ref().unwrap().more_from_week;
    assert!(from_week > 1 && first.encoded_len() > 4_000_000);
    let pages = [first, league.view(View { from_week, ..Default::default() }).await];
    let results = pages.each_ref().map(|page| page.results.as_ref().unwrap());
    assert_eq!((results[0].matches.len() + results[1].matches.len(), results[1].more_from_week), (50 * 60, 0));
    assert_eq!((results[0].standings[0].points_won, &results[0].standings), (120.0, &results[1].standings));
    let weeks = pages.iter().flat_map(|page| &page.season.as_ref().unwrap().weeks);
    assert_eq!(weeks.map(|week| week.matches.len()).sum::<usize>(), 50 * 60);
    assert_eq!(
        refused(
            league
                .record(
                    61,
                    Match { lane: 1, sides: vec![Side { team: 1, ..Default::default() }], ..Default::default() },
                    None
                )
                .await
        )
        .1,
        "LEAGUE_FULL"
    );
}

#[tokio::test]
async fn a_season_past_a_limit_or_against_the_rules_is_refused_by_its_field() {
    let server = Server::start(&[]);
    type Change = fn(&mut Season);
    let changes: [(&str, Change); 10] = [
        ("teams", |season| season.teams = vec![Team::default(); 101]),
        ("bowlers", |season| season.bowlers = vec![Bowler::default(); 2_001]),
        ("weeks", |season| season.weeks = vec![Week::default(); 61]),
        ("rules.games", |season| season.rules.as_mut().unwrap().games = Some(0)),
        ("rules.points.team_game", |season| {
            season.rules.as_mut().unwrap().points.as_mut().unwrap().team_game = Some(f64::NAN)
        }),
        ("bowlers[1].key", |season| season.bowlers[1].key = "b1".into()),
        ("bowlers[1].carried_pins", |season| season.bowlers[1].carried_pins = i32::MAX),
        ("weeks[0].date", |season| season.weeks[0].date = "2027-02-30".into()),
        ("weeks[1].matches[0].lane", |season| season.weeks[1].matches[0].lane = 2),
        ("weeks[1].matches[0].sides[1].lines[0].games[0].pins", |season| {
            season.weeks[1].matches[0] = played(1, [(1, 300), (2, 301)])
        }),
    ];
    for (field, change) in changes {
        let week = |number| Week { number, matches: vec![played(1, [(1, 1), (2, 1)])], ..Default::default() };
        let mut season = Season { weeks: vec![week(9), week(2)], ..singles() };
        change(&mut season);
        let scored = server.leagues().score_season(ScoreSeasonRequest { season: Some(season), view: None }).await;
        assert_eq!(blamed(scored), format!("season.{field}"));
    }
}
