//! `boliche league`.

use super::EXAMPLES;
use crate::support::run;

#[test]
fn it_scores_as_of_a_week_by_the_rules_given_and_names_a_bad_row() {
    let [rules, roster, scores] = ["rules", "roster", "scores"].map(|name| format!("{EXAMPLES}/{name}.csv"));
    let ran = run(&["league", &scores, &roster, &rules, "--week", "1", "--rule", "team game points=10", "--json"]);
    let results: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let first = &results["standings"][0];
    assert_eq!(first["pointsWon"].as_f64().unwrap() + first["pointsLost"].as_f64().unwrap(), 31.0);

    let ran = run(&["league", &roster, &scores]);
    assert!(
        ran.stderr.starts_with(&format!("warning: {scores}:2: team 1 has less than 4 lines of 3 games in week 1")),
        "{ran:?}"
    );
    let ran = run(&["league", &rules, &scores]);
    assert_eq!((ran.code, &*ran.stdout), (Some(1), ""));
    assert!(
        ran.stderr.starts_with(&format!("error: {scores}:2: \"Pin Pals\" is not a team of this league\n")),
        "{ran:?}"
    );
}
