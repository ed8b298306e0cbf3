use super::*;

fn played() -> Season {
    let mut season = season(1, 1, &[("ana", Some(150)), ("anna", None), ("bia", None), ("caio", Some(170))]);
    season.bowl(&["1: ana 100 | 2: bia 180", "3: | 4:"]).bowl(&["1: anna 121 | 2: bia 180"]);
    season
}

#[test]
fn a_fault_names_its_field() {
    let fault = |text| match played().record_match(1, on_lane(1, text)) {
        Err(Error::Invalid(fault)) => format!("{} {}", fault.field, fault.reason),
        other => panic!("{other:?}"),
    };
    assert_eq!(fault("1: | 2: bia 301"), "match.sides[1].lines[0].games[0].pins IMPOSSIBLE_SCORE");
    assert_eq!(fault("1: ana i-1"), "match.sides[0].lines[0].games[0].pins IMPOSSIBLE_SCORE");
    assert_eq!(fault("1: ana=301"), "match.sides[0].lines[0].average INVALID_AVERAGE");
    assert_eq!(fault("1: ana 1 2"), "match.sides[0].lines[0].games TOO_MANY_SCORES");
    assert_eq!(fault("1: ana, bia"), "match.sides[0].lines TOO_MANY_LINES");
    assert_eq!(fault("1: nobody"), "match.sides[0].lines[0].bowler UNKNOWN_BOWLER");
    assert_eq!(fault("1: | 3:"), "match.sides[1].team TEAM_TWICE");
    assert_eq!(fault("0:"), "match.sides[0].team UNKNOWN_TEAM");
    assert_eq!(fault("1: | 2: | 2:"), "match.sides INVALID_MATCH");
}

#[test]
fn five_pin_goes_up_to_450_and_then_cannot_become_ten_pin() {
    let mut season = played();
    season.set_rules(Rules { discipline: Discipline::FivePin, ..season.rules }).unwrap();
    season.bowl(&["1: ana 450"]);
    assert!(season.clone().record_match(9, on_lane(1, "1: ana 451")).is_err());
    assert!(matches!(
        season.set_rules(Rules { discipline: Discipline::Duckpin, ..season.rules }),
        Err(Error::RulesDoNotFit(_))
    ));
}

#[test]
fn a_match_can_grow_only_in_the_first_week() {
    let mut season = played();
    for rules in [Rules { games: 2, ..season.rules }, Rules { team_size: 2, ..season.rules }] {
        assert!(matches!(played().set_rules(rules), Err(Error::RulesDoNotFit(_))));
        season.weeks.truncate(1);
        assert_eq!(season.set_rules(rules), Ok(()));
    }
}

#[test]
fn merged_bowlers_have_one_average() {
    let mut season = played();
    (season.bowlers[0].carried_pins, season.bowlers[0].carried_games, season.bowlers[0].team) = (200, 2, 1);
    season.merge_bowlers("ana", "anna").unwrap();
    let merged = season.results(None).bowlers.remove(0);
    assert_eq!(
        (merged.tally.pins, merged.tally.games, merged.bowler.entering_average, merged.bowler.team),
        (421, 4, Some(150), 1)
    );
    assert_eq!((season.bowler("ana"), season.check()), (None, Ok(())));
    assert!(season.merge_bowlers("bia", "bia").is_err());
}

#[test]
fn a_roster_makes_room_for_a_position() {
    let mut season = played();
    for (key, position) in [("ana", 0), ("bia", 0), ("caio", 2), ("bia", 1)] {
        season.set_bowler(Bowler { team: 1, position, ..season.bowler(key).unwrap().clone() }).unwrap();
    }
    assert_eq!(Vec::from_iter(season.roster(1).iter().map(|bowler| &*bowler.key)), ["bia", "ana", "caio"]);
}

#[test]
fn nothing_with_scores_can_be_removed() {
    assert_eq!(played().remove_team(2), Err(Error::HasScores(1)));
    assert_eq!(played().remove_week(2), Err(Error::HasScores(2)));
    assert_eq!(played().remove_bowler("anna"), Err(Error::OnALine(2)));
    let mut season = played();
    season.bowlers[3].team = 3;
    season.remove_team(3).unwrap();
    assert_eq!((&season.weeks[0].matches[1], season.bowlers[3].team), (&on_lane(3, "4:"), SUBSTITUTES));
}

#[test]
fn next_season_enters_with_the_present_averages() {
    let mut season = played();
    season.rules.entering_games = 2;
    let next = season.next_season("Next".into()).unwrap();
    let averages = Vec::from_iter(next.bowlers.iter().map(|bowler| bowler.entering_average));
    assert_eq!((averages, next.weeks.len(), next.rules), ([150, 121, 180, 170].map(Some).into(), 0, season.rules));
}

#[test]
fn differences_say_what_was_and_what_is() {
    let before = League { season: played(), ..League::default() };
    let mut after = League { published: true, ..before.clone() };
    after.season.rules.handicap.cap = Some(60);
    after.season.record_match(2, on_lane(1, "1: caio=160 a | 2: bia 180")).unwrap();
    let listed = Differences::between(&before, &after).first;
    let listed =
        Vec::from_iter(listed.iter().map(|it| (it.subject, &*it.name, it.week, it.team, &*it.before, &*it.after)));
    assert_eq!(
        listed,
        [
            (Subject::Published, "", 0, 0, "", "yes"),
            (Subject::Rule, "handicap cap", 0, 0, "", "60"),
            (Subject::Line, "", 2, 1, "anna: 121", "caio (160): a"),
        ]
    );
}
