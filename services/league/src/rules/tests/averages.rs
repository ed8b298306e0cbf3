use super::{AverageSource::*, *};

fn first_line(season: &Season) -> (i32, AverageSource, i32, Vec<i32>) {
    let line = season.latest().lines.remove(0);
    (line.average, line.source, line.handicap, line.games().collect())
}

#[test]
fn an_absentee_with_175_scores_165_and_40() {
    let mut season = season(1, 1, &[("ana", Some(175))]);
    assert_eq!(first_line(season.bowl(&["1: ana a"])), (175, Entering, 40, vec![165]));
    assert_eq!(Vec::from_iter(season.latest().totals()), [205]);
}

#[test]
fn an_absent_score_is_never_negative_and_a_vacancy_has_no_penalty() {
    let mut season = season(1, 1, &[("ana", Some(7)), ("new", None)]);
    assert_eq!(first_line(season.bowl(&["1: ana a"])).3, [0]);
    assert_eq!(first_line(season.bowl(&["1: - a"])), (120, VacancyScore, 90, vec![120]));
    assert_eq!(first_line(season.bowl(&["1: new a"])), (120, VacancyScore, 90, vec![110]));
    (season.rules.vacancy_score, season.rules.absent_penalty) = (140, 15);
    assert_eq!(first_line(&season), (140, VacancyScore, 72, vec![125]));
}

#[test]
fn a_line_takes_the_first_average_that_exists() {
    let mut season = season(1, 2, &[("ana", Some(175)), ("new", None)]);
    season.rules.entering_games = 4;
    let average = |season: &Season| (first_line(season).0, first_line(season).1);
    assert_eq!(average(season.bowl(&["1: ana 100 101"])), (175, Entering));
    assert_eq!(average(season.bowl(&["1: ana 100 102"])), (175, Entering));
    assert_eq!(average(season.bowl(&["1: ana 200 200"])), (100, EarlierWeeks));
    assert_eq!(average(season.bowl(&["1: ana=150 200 200"])), (150, Typed));
    assert_eq!(average(season.bowl(&["1: new 141 i20"])), (141, OwnGames));
    assert_eq!(average(season.bowl(&["1: new 200 200"])), (141, EarlierWeeks));
}

#[test]
fn with_no_entering_games_the_entering_average_holds_until_the_first_game() {
    let mut season = season(1, 1, &[("ana", Some(175))]);
    season.rules.entering_games = 0;
    assert_eq!(first_line(season.bowl(&["1: ana 100"])).0, 175);
    assert_eq!(first_line(season.bowl(&["1: ana 100"])).0, 100);
}

#[test]
fn only_bowled_games_count_in_an_average_whoever_they_are_for() {
    let mut season = season(1, 3, &[("ana", None)]);
    (season.bowlers[0].carried_pins, season.bowlers[0].carried_games) = (300, 2);
    season.bowl(&["1: ana a i90 200 | 2 forfeit: ana 100 101 102"]);
    let results = season.results(None);
    assert_eq!(Vec::from_iter(results.matches[0].sides.iter().map(|side| side.lines[0].average)), [150, 150]);
    assert_eq!(results.matches[0].sides[0].scratch_totals, [140, 90, 200]);
    let ana = &results.bowlers[0];
    assert_eq!((ana.tally.pins, ana.tally.games, ana.average), (803, 6, Some((133, EarlierWeeks))));
}

#[test]
fn a_handicap_is_rounded_down_capped_and_negative_only_by_choice() {
    let usual = Rules::default().handicap;
    assert_eq!([175, 219, 220, 235].map(|average| usual.of_bowler(average)), [40, 0, 0, 0]);
    assert_eq!(Handicap { percent: 0, ..usual }.of_bowler(100), 0);
    assert_eq!([100, 175].map(|average| Handicap { cap: Some(50), ..usual }.of_bowler(average)), [50, 40]);
    assert_eq!([221, 235].map(|average| Handicap { negative: true, ..usual }.of_bowler(average)), [0, -13]);
}

#[test]
fn a_team_handicap_goes_only_to_the_lower_side() {
    let mut season = season(2, 1, &[("a", Some(150)), ("b", Some(160)), ("c", Some(170)), ("d", Some(175))]);
    season.rules.handicap.by_team = true;
    season.bowl(&["1: a 150, b 150 | 2: c 165, d 165"]);
    let handicaps =
        |season: &Season| Vec::from_iter(season.results(None).matches[0].sides.iter().map(|side| side.handicaps[0]));
    assert_eq!((handicaps(&season), first_line(&season).2), (vec![31, 0], 0));
    assert_eq!(season.points(), [[2.0, 0.0, 0.0], [0.0, 2.0, 0.0]]);
    season.rules.handicap.cap = Some(20);
    assert_eq!(handicaps(&season), [20, 0]);
    season.record_match(1, on_lane(1, "1: a 150, b 150 | 2 forfeit: c, d")).unwrap();
    assert_eq!(handicaps(&season), [0, 0]);
}

#[test]
fn the_series_to_raise_or_drop_go_by_the_true_average() {
    let mut season = season(1, 3, &[("ana", Some(190))]);
    season.bowl(&["1: ana 150 150 152"]);
    let ana = season.results(None).bowlers.remove(0);
    assert_eq!((ana.average, ana.handicap, ana.series_to_move), (Some((190, Entering)), 27, Some((454, 447))));
    for (last, average) in [(154, 151), (153, 150), (148, 150), (147, 149)] {
        let mut season = season.clone();
        assert_eq!(season.bowl(&[&format!("1: ana 150 150 {last}")]).latest().lines[0].new_average, Some(average));
    }
}

#[test]
fn a_correction_flows_through_the_later_weeks() {
    let mut season = season(1, 1, &[("ana", None), ("bia", None)]);
    season.bowl(&["1: ana 150 | 2: bia 150"]).bowl(&["1: ana 150 | 2: bia 155"]);
    assert_eq!(season.points()[0][0], 0.0);
    season.record_match(1, on_lane(1, "1: ana 140 | 2: bia 150")).unwrap();
    assert_eq!((first_line(&season).2, season.points()[0][0]), (72, 2.0));
}
