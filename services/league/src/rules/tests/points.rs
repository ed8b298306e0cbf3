use super::*;

fn scratch(team_size: i32, games: i32, points: [i32; 4]) -> Season {
    let mut season = season(team_size, games, &["a", "b", "c", "d"].map(|key| (key, Some(160))));
    (season.rules.handicap.percent, season.rules.points, season.rules.entering_games) = (0, system(points), 99);
    season
}

#[test]
fn the_usual_systems_offer_4_7_and_36() {
    let offer = |points| f64::from(Rules { points: system(points), ..Rules::default() }.on_offer());
    assert_eq!([[1, 1, 0, 0], [2, 1, 0, 0], [5, 5, 1, 1]].map(offer), [4.0, 7.0, 36.0]);
    assert_eq!(Rules::default().points, system([1, 1, 0, 0]));
}

#[test]
fn a_tie_splits_the_points() {
    let night = ["1: a 150 150 100 | 2: b 149 150 110"];
    assert_eq!(scratch(1, 3, [1, 1, 0, 0]).bowl(&night).points(), [[1.5, 2.5, 0.0], [2.5, 1.5, 0.0]]);
    assert_eq!(scratch(1, 3, [2, 1, 0, 0]).bowl(&night).points(), [[3.0, 4.0, 0.0], [4.0, 3.0, 0.0]]);
}

#[test]
fn bowlers_meet_by_their_place_in_the_line_up_with_handicap() {
    let mut season = scratch(2, 2, [5, 5, 1, 1]);
    season.rules.handicap.percent = 100;
    season.bowl(&["1: a=150 150 150, b 100 100 | 2: c 159 160, d 200 200"]);
    assert_eq!(season.points(), [[2.5, 18.5, 0.0], [18.5, 2.5, 0.0]]);
    let awards = season.results(None).matches[0].awards(&season.rules, 0);
    let first = awards.iter().filter(|award| award.place == Some(1));
    assert_eq!(
        Vec::from_iter(first.map(|award| (award.game, award.score, award.against, award.outcome))),
        [(Some(1), 220, 219, Outcome::Won), (Some(2), 220, 220, Outcome::Tied), (None, 440, 439, Outcome::Won)]
    );
}

#[test]
fn points_wait_until_both_sides_have_finished() {
    let won = |night| scratch(2, 2, [1, 10, 0, 0]).bowl(&[night]).points()[0][0];
    assert_eq!(won("1: a 200 200, b 200 200 | 2:"), 0.0);
    assert_eq!(won("1: a 200 200, b 200 200 | 2: c 100 100"), 0.0);
    assert_eq!(won("1: a 200 200, b 200 200 | 2: c 100 100, d 100"), 1.0);
    assert_eq!(won("1: a 200 200, b 200 200 | 2: c 100 100, d 100 100"), 12.0);
}

#[test]
fn with_no_opponent_each_point_must_be_earned() {
    let lines = "1: a 150 149, b 150 151";
    let (bye, forfeit) = (lines.to_owned(), format!("{lines} | 2 forfeit: c 300 300, d 300 300"));
    // The team reaches 300, 300 and 600 exactly. Only the first bowler misses: a game, and the series.
    assert_eq!(scratch(2, 2, [5, 5, 1, 1]).bowl(&[&bye]).points(), [[19.0, 2.0, 2.0]]);
    let mut season = scratch(2, 2, [5, 5, 1, 1]);
    assert_eq!(season.bowl(&[&forfeit]).points(), [[19.0, 2.0, 2.0], [0.0, 21.0, 0.0]]);
    assert!(season.results(None).standings.iter().all(|row| row.team == 1 || row.handicap_pins == 0));

    // A handicap does not help, and a wider margin does.
    season.rules.handicap.percent = 100;
    assert_eq!(season.points()[0], [19.0, 2.0, 2.0]);
    season.rules.forfeit_margin = 11;
    assert_eq!(season.points()[0], [21.0, 0.0, 0.0]);
}

#[test]
fn when_both_forfeit_both_lose() {
    assert_eq!(scratch(1, 3, [1, 1, 0, 0]).bowl(&["1 forfeit: | 2 forfeit:"]).points(), [[0.0, 4.0, 0.0]; 2]);
}

#[test]
fn points_have_two_decimals_and_half_of_any_is_exact() {
    assert_eq!([0.0, 0.07, 2.5, 100.0].map(Points::new), [0, 70, 2_500, 100_000].map(|it| Some(Points(it))));
    assert_eq!([-1.0, 0.125, 100.01, f64::NAN, f64::INFINITY].map(Points::new), [None; 5]);
}
