use std::sync::Arc;

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};

use super::*;

pub(crate) fn config() -> ProptestConfig {
    ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(300), failure_persistence: None, ..ProptestConfig::default() }
}

/// With every option, byes, forfeits, vacancies and substitutes. Unless `finished`, some matches are not.
pub(crate) fn any_season(seed: u64, finished: bool) -> Season {
    let random = &mut StdRng::seed_from_u64(seed);
    let mut season = season(random.random_range(1..=3), random.random_range(1..=3), &[]);
    let [team_game, team_series, bowler_game, bowler_series] =
        [(); 4].map(|()| Points(250 * random.random_range(0..9)));
    let [negative, by_team, has_cap] = random.random::<[bool; 3]>();
    season.rules.handicap = Handicap { base: 160, percent: 90, cap: has_cap.then_some(20), negative, by_team };
    season.rules.points = PointSystem { team_game, team_series, bowler_game, bowler_series };
    season.rules.entering_games = random.random_range(0..5);
    season.teams =
        (1..=random.random_range(2..8)).map(|number| Team { number, name: format!("=Team {}", number % 5) }).collect();
    for index in 0..12 {
        let name =
            ["Ana", "Souza, Bia", "-5", "Name", "'=1;@2", "Vacant", "Total", "\"美咲\" 🎳"][index % 8].to_owned();
        let (team, carried_games) = (random.random_range(0..3), random.random_range(0..3));
        let entering_average = random.random_bool(0.6).then(|| random.random_range(140..180));
        let (key, carried_pins) = (format!("+{index}"), 151 * carried_games);
        season.bowlers.push(Bowler {
            key,
            name,
            team,
            entering_average,
            carried_pins,
            carried_games,
            ..Bowler::default()
        });
    }
    let (first_date, position_rounds) = ("2027-01-04".parse().ok(), if finished { vec![] } else { vec![4] });
    let plan = Plan {
        weeks: 5,
        first_lane: 3,
        first_date,
        days_apart: 7,
        skipped_dates: vec![],
        position_rounds,
        part_starts: vec![3],
    };
    season.make_schedule(&plan).unwrap();
    let rules = season.rules;
    for entered in season.weeks.iter_mut().flat_map(|week| &mut Arc::make_mut(week).matches) {
        entered.postponed = random.random_bool(0.1);
        entered.date = first_date.filter(|_| random.random_bool(0.1));
        for side in entered.sides.iter_mut().filter(|side| side.team != OPEN) {
            side.forfeit = random.random_bool(0.1);
            let mut up_to = |all| if finished || random.random_bool(0.8) { all } else { random.random_range(0..=all) };
            let lengths =
                Vec::from_iter((0..up_to(rules.team_size)).collect::<Vec<_>>().into_iter().map(|_| up_to(rules.games)));
            side.lines = lengths.into_iter().map(|games| any_line(random, games)).collect();
        }
    }
    season.checked().unwrap()
}

fn any_line(random: &mut StdRng, games: i32) -> Line {
    let bowler = if random.random_bool(0.1) { String::new() } else { format!("+{}", random.random_range(0..12)) };
    let typed_average = random.random_bool(0.1).then_some(155);
    // A narrow range, so that there are ties.
    let mut game = |_| match (random.random_range(0..10), random.random_range(148..153)) {
        (0, _) => Score::Absent,
        (1, pins) => Score::Partial(pins),
        (_, pins) => Score::Bowled(pins),
    };
    Line { bowler, typed_average, games: (0..games).map(&mut game).collect(), relief: None }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn points_won_and_lost_add_up_to_those_on_offer(seed: u64) {
        let season = any_season(seed, true);
        let (results, offer) = (season.results(None), season.rules.on_offer());
        for result in &results.matches {
            prop_assert!(result.is_finished(&season.rules));
            prop_assert!(result.sides.iter().all(|side| side.won + side.lost == offer && side.unearned <= side.lost));
            if let [first, second] = &result.sides[..] {
                let both_forfeit = first.entered.forfeit && second.entered.forfeit;
                let unclaimed = if both_forfeit { offer } else { first.unearned + second.unearned };
                prop_assert_eq!(first.won + second.won + unclaimed, offer);
            }
        }
        for row in &results.standings {
            let parts = results.parts.iter().flat_map(|part| &part.standings).filter(|part| part.team == row.team);
            prop_assert_eq!((row.won + row.lost, parts.map(|part| part.won).sum()), (offer * 5, row.won));
        }
    }

    #[test]
    fn the_order_in_which_matches_are_entered_changes_nothing(seed: u64) {
        let whole = any_season(seed, false);
        let matches = whole.weeks.iter().flat_map(|week| week.matches.iter().map(|it| (week.number, it)));
        let mut matches = Vec::from_iter(matches);
        matches.shuffle(&mut StdRng::seed_from_u64(seed));
        let weeks = whole.weeks.iter().map(|week| Arc::new(week.heading())).collect();
        let mut entered = League { season: Season { weeks, ..whole.clone() }, ..League::default() };
        let mut replayed = League::default();
        Patch::whole(&entered).apply(&mut replayed);
        for (week, each) in matches {
            let before = entered.clone();
            entered.season.record_match(week, each.clone()).unwrap();
            Patch::between(&before, &entered).apply(&mut replayed);
        }
        prop_assert_eq!(entered.season.results(None).standings, whole.results(None).standings);
        prop_assert_eq!(&entered.season, &whole);
        prop_assert_eq!(&replayed.season, &whole);
    }

    #[test]
    fn a_stored_patch_turns_any_season_into_any_other(one: u64, other: u64) {
        let any_league = |seed| League { season: any_season(seed, false), ..League::default() };
        let (mut league, wanted) = (any_league(one), any_league(other));
        let event = boliche_proto::league::events::v1::Event::from(&Patch::between(&league, &wanted));
        Patch::try_from(event).unwrap().apply(&mut league);
        prop_assert_eq!(league, wanted);
    }

    #[test]
    fn as_of_a_week_the_later_ones_do_not_exist(seed: u64, week in 1..5) {
        let whole = any_season(seed, false);
        let mut cut = whole.clone();
        cut.weeks.retain(|each| each.number <= week);
        let (then, cut) = (whole.results(Some(week)), cut.results(None));
        prop_assert_eq!((then.standings, then.season_highs), (cut.standings, cut.season_highs));
    }
}
