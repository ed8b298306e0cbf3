use std::sync::Arc;

use super::*;

fn singles() -> Season {
    let mut season = season(1, 1, &["a", "b", "c", "d"].map(|key| (key, Some(200))));
    (season.rules.handicap.percent, season.rules.points) = (0, system([1, 0, 0, 0]));
    season
}

fn order(rows: &[Standing]) -> Vec<(i32, f64)> {
    rows.iter().map(|row| (row.team, row.won.into())).collect()
}

fn pairings(matches: &[MatchResult]) -> Vec<Vec<i32>> {
    matches.iter().map(|result| result.sides.iter().map(|side| side.team).collect()).collect()
}

#[test]
fn standings_go_by_points_then_pins_with_handicap_then_number() {
    let mut season = singles();
    season.bowl(&["1: a 100 | 4: d 150", "3: c 100 | 2: b 140"]);
    assert_eq!(order(&season.results(None).standings), [(4, 1.0), (2, 1.0), (1, 0.0), (3, 0.0)]);
    season.rules.handicap.percent = 100;
    season.bowlers[1].entering_average = Some(180);
    let second = season.results(None).standings[0];
    assert_eq!((second.team, second.scratch_pins, second.handicap_pins, second.percentage()), (2, 140, 180, 100.0));
}

#[test]
fn a_teams_average_is_that_of_its_usual_line_up() {
    let mut season = season(2, 1, &[("a", Some(175)), ("b", Some(200)), ("c", Some(100)), ("d", Some(220))]);
    for (bowler, (team, position)) in season.bowlers.iter_mut().zip([(1, 0), (1, 0), (1, 1), (2, 0)]) {
        (bowler.team, bowler.position) = (team, position);
    }
    let rows = season.results(None).standings;
    assert_eq!([0, 1].map(|row| (rows[row].average, rows[row].handicap)), [(275, 148), (340, 90)]);
}

#[test]
fn each_part_of_a_split_season_starts_from_0() {
    let mut season = singles();
    season.bowl(&["1: a 150 | 2: b 100"]).bowl(&["1: a 150 | 2: b 100"]).bowl(&["1: a 100 | 2: b 150"]);
    assert!(season.results(None).parts.is_empty());
    Arc::make_mut(&mut season.weeks[2]).starts_part = true;
    let results = season.results(None);
    assert_eq!(order(&results.standings[..2]), [(1, 2.0), (2, 1.0)]);
    let parts = Vec::from_iter(results.parts.iter().map(|part| (part.first_week, order(&part.standings[..2]))));
    assert_eq!(parts, [(1, vec![(1, 2.0), (2, 0.0)]), (3, vec![(2, 1.0), (1, 0.0)])]);
    assert_eq!(season.results(Some(2)).parts.len(), 1);
}

#[test]
fn a_position_round_follows_the_standings_until_it_is_entered() {
    let mut season = singles();
    season.bowl(&["1: a 100 | 4: d 150", "3: c 110 | 2: b 140"]);
    let matches = vec![on_lane(1, "0:|0:"), on_lane(3, "0:|0:")];
    season.set_week(Week { number: 2, position_round: true, matches, ..Week::default() }).unwrap();
    assert_eq!(pairings(&season.results(None).next_matches), [[4, 2], [3, 1]]);
    assert_eq!(pairings(&season.results(Some(1)).next_matches), [[4, 2], [3, 1]]);

    season.record_match(1, on_lane(1, "1: a 160 | 4: d 150")).unwrap();
    assert_eq!(pairings(&season.results(None).next_matches), [[1, 2], [4, 3]]);
    // No team gets two matches when a correction comes after one was bowled.
    season.record_match(2, on_lane(1, "1: a 160 | 2: b 150")).unwrap();
    season.record_match(1, on_lane(1, "1: a 100 | 4: d 150")).unwrap();
    assert_eq!(pairings(&season.results(None).matches[2..]), [[1, 2], [4, 3]]);
}

#[test]
fn a_postponed_or_pre_bowled_match_counts_in_its_own_week() {
    let mut season = singles();
    season.rules.entering_games = 0;
    season.bowl(&["1: | 2:", "3: c 100 | 4: d 150"]).bowl(&["1: a 120 | 3: c 100", "2: b 100 | 4: d 100"]);
    season.postpone_match(1, 1, "2027-03-01".parse().ok()).unwrap();
    let put_off = season.weeks[0].matches[0].clone();
    season.record_match(1, Match { sides: on_lane(1, "1: a 180 | 2: b 100").sides, ..put_off }).unwrap();
    assert_eq!(order(&season.results(Some(1)).standings[..1]), [(1, 1.0)]);
    assert_eq!(season.results(None).matches[2].sides[0].lines[0].average, 180);

    season.bowl(&["1: a 200", "2:", "3:"]);
    assert_eq!((season.results(None).week, season.results(Some(3)).week), (2, 3));
}

#[test]
fn highs_count_only_bowled_games_and_handicap_only_once_it_is_established() {
    let mut season = season(2, 2, &[("a", Some(150)), ("b", None)]);
    season.rules.entering_games = 2;
    season.bowl(&["1: a 200 i290, b 100 110"]).bowl(&["1: a 190 180, b 140 a"]);
    let listed = |lists: &[HighList], kind| {
        let highs = lists.iter().filter(|list| list.kind == kind).flat_map(|list| &list.highs);
        Vec::from_iter(highs.map(|high| format!("{}{} {} {}", high.bowler, high.team, high.score, high.week)))
            .join(", ")
    };
    let Results { season_highs: year, week_highs: week, bowlers, .. } = season.results(None);
    assert_eq!(listed(&year, HighKind::BowlerGame), "a0 200 1, b0 140 2");
    assert_eq!(listed(&year, HighKind::BowlerSeries), "a0 370 2, b0 210 1");
    assert_eq!(listed(&year, HighKind::BowlerHandicapGame), "b0 243 2");
    assert_eq!(listed(&year, HighKind::BowlerHandicapSeries), "");
    assert_eq!(listed(&year, HighKind::TeamGame), "1 400 1");
    assert_eq!(listed(&year, HighKind::TeamSeries), "1 700 1");
    assert_eq!(listed(&year, HighKind::TeamHandicapGame), "1 566 1");
    assert_eq!(listed(&year, HighKind::TeamHandicapSeries), "1 1032 1");
    assert_eq!(listed(&year, HighKind::Average), "a0 190 0, b0 116 0");
    assert_eq!(listed(&year, HighKind::MostImproved), "a0 40 0, b0 11 0");
    assert_eq!(listed(&week, HighKind::BowlerGame), "a0 190 2, b0 140 2");
    assert_eq!(listed(&week, HighKind::MostImproved), "a0 35 2, b0 35 2");
    assert_eq!((bowlers[0].high_game, bowlers[0].high_series), (Some(200), Some(370)));
    assert_eq!(listed(&season.results(Some(1)).week_highs, HighKind::Average), "a0 200 1, b0 105 1");
}
