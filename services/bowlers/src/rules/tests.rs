use proptest::prelude::*;

use super::*;

fn game(number: i32, score: i32) -> Game {
    Game { number, score, day: Day(20300314), ..Game::default() }
}

fn tally(games: impl IntoIterator<Item = Game>) -> Tally {
    let (outing, none) = (Outing::from_iter(games), Outing::default());
    outing.without(&none).map(|(game, series)| Tally::of(game, series, 1)).collect()
}

#[test]
fn a_series_is_three_plain_games_in_a_row_by_one_bowler() {
    let four = || [game(1, 100), game(2, 150), game(3, 200), game(4, 181)];
    let whole = tally(four());
    assert_eq!((whole.average(), whole.scores.highest(), whole.series.highest()), (157, 200, 531));

    let [first, second, third, fourth] = four();
    assert_eq!(tally([first.clone(), third.clone(), fourth.clone()]).series.highest(), 0);
    let another = Game { bowler_id: "another".into(), ..second.clone() };
    assert_eq!(tally([first.clone(), another, third.clone()]).series.highest(), 0);
    let with_no_tap = tally([first, second, third, Game { no_tap: 9, score: 300, ..fourth }]);
    assert_eq!((with_no_tap.average(), with_no_tap.scores.highest(), with_no_tap.series.highest()), (150, 200, 450));
    assert_eq!((with_no_tap.games.total(), with_no_tap.no_tap_games), (3, 1));
}

#[test]
fn leaves_come_commonest_first_with_their_spares() {
    let (ten, split, seven) = (Leave::new(&[10], false), Leave::new(&[10, 7], true), Leave::new(&[7], false));
    assert_eq!((split.standing(), split.is_split(), ten.is_split()), (vec![7, 10], true, false));
    let all = tally([Game { leaves: vec![seven, split, ten, ten, split, ten], converted: vec![ten; 2], ..game(1, 0) }]);
    assert_eq!(Vec::from_iter(all.commonest_leaves(2)), [(ten, 3, 2), (split, 2, 0)]);
}

#[test]
fn a_trend_takes_larger_steps_as_the_games_spread() {
    let spread = |games: i32, months: i32| {
        let day = |month: i32| Day((2030 + month / 12) * 10_000 + (month % 12 + 1) * 100 + 9);
        tally((0..games).map(|number| Game { day: day(number % months), ..game(number, 100 + number % months) }))
    };
    let steps =
        [(50, 50), (51, 3), (51, 4), (60, 60), (61, 61)].map(|(games, months)| Step::fitting(&spread(games, months)));
    assert_eq!(steps, [Step::Game, Step::Day, Step::Month, Step::Month, Step::Year]);

    let second_year = Point { first_day: Day(20310101), games: 2, average: 112, running_average: 106 };
    assert_eq!(Trend::by_year(&spread(14, 14)).points[1], second_year);
    assert_eq!(Trend::by_month(&spread(14, 14)).points[13].first_day.to_string(), "2031-02-01");
    assert_eq!(Trend::by_year(&spread(1_500, 1_500)).points.len(), 100);
}

#[test]
fn a_merge_carries_earlier_ones_along_up_to_a_limit() {
    let with = |merged| Bowler { name: "Ana".into(), merged_ids: vec!["old".into(); merged], demo: false, end: None };
    assert_eq!(with(18).absorb("id", &with(1)).unwrap(), ["id", "old"]);
    assert_eq!(with(19).absorb("id", &with(1)), Err(Error::TooManyMerged));
    assert_eq!(with(0).absorb("id", &Bowler { demo: true, ..with(0) }), Err(Error::DemoMerged));
}

fn any_day() -> impl Strategy<Value = Day> {
    (2028..2033, 1..=12, 1..=31).prop_map(|(year, month, day)| Day(year * 10_000 + month * 100 + day))
}

fn any_outing() -> impl Strategy<Value = Outing> {
    let one = (1..6, 0..3, prop::sample::select(&[0, 0, 0, 9][..])).prop_map(|(number, kind, no_tap)| Game {
        no_tap,
        statistics: vec![10, kind],
        leaves: vec![Leave(kind)],
        ..game(number, 100 + kind)
    });
    prop::collection::vec(one, 0..8).prop_map(Outing::from_iter)
}

proptest! {
    #[test]
    fn a_span_has_each_of_its_days_once(
        first in prop_oneof![Just(Day::FIRST), any_day()],
        last in prop_oneof![Just(Day::LAST), any_day()],
        days in prop::collection::vec(any_day(), 50),
    ) {
        let runs = Span { first, last }.periods();
        prop_assert!(runs.len() <= 5);
        for day in days.into_iter().chain([first, last]) {
            let has = |(period, number)| runs.iter().filter(|(of, run)| *of == period && run.contains(&number)).count();
            prop_assert_eq!(day.periods().map(has).iter().sum::<usize>(), usize::from((first..=last).contains(&day)));
        }
    }

    #[test]
    fn following_changes_gives_what_counting_afresh_does(outings in prop::collection::vec(any_outing(), 1..6)) {
        let (mut sum, mut before) = (Tally::default(), Outing::default());
        for after in outings {
            before.without(&after).for_each(|(game, series)| sum.add(Tally::of(game, series, -1)));
            after.without(&before).for_each(|(game, series)| sum.add(Tally::of(game, series, 1)));
            prop_assert_eq!(&sum, &tally(after.0.values().cloned()));
            before = after;
        }
    }
}
