use std::collections::{HashMap, HashSet};

use super::*;

fn plan(weeks: i32) -> Plan {
    let (skipped_dates, position_rounds, part_starts) = Default::default();
    Plan { weeks, first_lane: 1, first_date: None, days_apart: 7, skipped_dates, position_rounds, part_starts }
}

fn scheduled(teams: i32, plan: &Plan) -> Season {
    let mut season =
        Season { teams: (1..=teams).map(|number| Team { number, name: String::new() }).collect(), ..season(1, 1, &[]) };
    season.make_schedule(plan).unwrap();
    season.check().unwrap();
    season
}

#[test]
fn every_round_of_2_to_100_teams_keeps_its_promises() {
    for teams in 2..=100 {
        let (season, length) = (scheduled(teams, &plan(60)), teams + teams % 2 - 1);
        for round in season.weeks.chunks(length.try_into().unwrap()) {
            let (mut met, mut on_pair, mut starts) = (HashSet::new(), HashMap::new(), HashMap::<i32, [i32; 2]>::new());
            for week in round {
                assert_eq!(week.sides().count(), season.teams.len());
                assert_eq!(week.matches.len(), season.teams.len().div_ceil(2));
                for entered in &week.matches {
                    let mut pair = Vec::from_iter(entered.sides.iter().map(|side| side.team));
                    for (index, &team) in pair.iter().enumerate() {
                        *on_pair.entry((team, entered.lane)).or_insert(0) += 1;
                        starts.entry(team).or_default()[index] += 1;
                    }
                    pair.sort_unstable();
                    assert!(met.insert(pair), "{teams} teams meet again, or have a second bye, too soon");
                }
            }
            assert!(on_pair.values().all(|&times| times <= if teams == 12 { 2 } else { 3 }), "{teams} teams");
            if i32::try_from(round.len()) == Ok(length) {
                assert!(starts.values().all(|[odd, even]| odd.abs_diff(*even) <= 1), "{teams} teams");
                assert!(teams != 12 || on_pair.len() == 12 * 6);
            }
        }
    }
}

#[test]
fn dates_are_skipped_and_a_position_round_takes_no_turn_of_the_rotation() {
    let date = |text: &str| text.parse().unwrap();
    let mut plan = Plan {
        first_lane: 7,
        first_date: Some(date("2027-01-28")),
        position_rounds: vec![2],
        part_starts: vec![3],
        ..plan(4)
    };
    plan.skipped_dates = vec![date("2027-02-11")];
    let (season, plain) = (scheduled(3, &plan), scheduled(3, &Plan { position_rounds: vec![], ..plan.clone() }));
    let dates = season.weeks.iter().map(|week| week.date.unwrap().to_string());
    assert_eq!(Vec::from_iter(dates), ["2027-01-28", "2027-02-04", "2027-02-18", "2027-02-25"]);
    assert_eq!(season.weeks[1].matches, [on_lane(7, "0:|0:"), on_lane(9, "0:")]);
    assert_eq!(season.weeks[2].matches, plain.weeks[1].matches);
    assert_eq!(Vec::from_iter(season.weeks.iter().map(|week| week.starts_part)), [false, false, true, false]);

    let mut snowed = season.clone();
    snowed.skip_date(2).unwrap();
    let dates = snowed.weeks.iter().map(|week| week.date.unwrap().to_string());
    assert_eq!(Vec::from_iter(dates), ["2027-01-28", "2027-02-18", "2027-02-25", "2027-03-04"]);
    assert!(snowed.weeks.iter().zip(&season.weeks).all(|(week, was)| week.matches == was.matches));

    plan.skipped_dates = vec![date("2027-02-12")];
    assert_eq!(
        season.clone().make_schedule(&plan).unwrap_err().to_string(),
        "skipped_dates has 2027-02-12, which is not a league day"
    );
}

#[test]
fn a_schedule_that_is_made_again_loses_no_score() {
    let mut season = scheduled(4, &plan(6));
    for week in [1, 5] {
        let mut entered = season.week(week).unwrap().matches[0].clone();
        entered.sides[0].forfeit = true;
        season.record_match(week, entered).unwrap();
    }
    let before = season.clone();
    season.make_schedule(&Plan { first_lane: 11, ..plan(2) }).unwrap();
    assert_eq!(
        Vec::from_iter(season.weeks.iter().map(|week| (week.number, week.matches[0].lane))),
        [(1, 1), (2, 11), (5, 1)]
    );
    assert_eq!((season.week(1), season.week(5)), (before.week(1), before.week(5)));
}
