use proptest::{collection::vec, prelude::*};

use super::*;

/// A Friday.
const EVENING: &str = "2026-03-13T19:00Z";

fn house(game: Cents, hour: Cents, bands: Vec<Band>) -> Calendar {
    calendar("UTC", vec![Edition { prices: Prices { game, hour, bands, extras: Vec::new() }, ..Edition::default() }])
}

fn usage(opened: Time, minutes_bought: i32, seconds_used: i64, frames_begun: i32) -> Usage {
    let clock = Clock { minutes_bought, used_micros: seconds_used * 1_000_000, running_since: None };
    Usage { opened, clock, frames_begun, ..Usage::default() }
}

fn total(house: &Calendar, usage: &Usage) -> Cents {
    Bill::new(usage, Balance::default(), house, usage.opened).total()
}

#[test]
fn minutes_are_billed_if_any_were_bought_and_frames_if_not() {
    let house = house(2000, 9000, Vec::new());
    let total = |bought, seconds, frames| total(&house, &usage(at(EVENING), bought, seconds, frames));
    assert_eq!([total(50, 0, 0), total(50, 50 * 60 + 59, 23), total(50, 51 * 60, 0)], [7500, 7500, 7650]);
    assert_eq!([total(0, 9_000, 23), total(0, 9_000, 0)], [4600, 0]);
}

#[test]
fn each_item_is_rounded_half_up() {
    let bill = |game, hour, bought| total(&house(game, hour, Vec::new()), &usage(at(EVENING), bought, 0, 1));
    assert_eq!([bill(14, 0, 0), bill(15, 0, 0), bill(0, 89, 1), bill(0, 90, 1)], [1, 2, 1, 2]);
    assert_eq!(
        [Reduction::Percent(10).of(14), Reduction::Percent(10).of(15), Reduction::Amount(99).of(15)],
        [1, 2, 15]
    );
}

#[test]
fn each_price_comes_from_the_first_band_that_has_it() {
    let night = Band { weekdays: vec![5], from: 22 * 60, to: 2 * 60, hour: Some(120), ..Band::default() };
    let weekend = Band { weekdays: vec![6, 7], game: Some(30), hour: Some(100), ..Band::default() };
    let house = house(20, 90, vec![night, weekend]);
    for (opened, game, hour) in [
        ("2026-03-13T01:00Z", 20, 90),
        ("2026-03-13T21:59Z", 20, 90),
        ("2026-03-13T22:00Z", 20, 120),
        ("2026-03-14T01:59Z", 30, 120),
        ("2026-03-14T02:00Z", 30, 100),
        ("2026-03-15T23:59Z", 30, 100),
        ("2026-03-16T00:00Z", 20, 90),
    ] {
        assert_eq!([0, 60].map(|bought| total(&house, &usage(at(opened), bought, 0, 10))), [game, hour], "{opened}");
    }
}

#[test]
fn the_largest_bill_is_exact_and_a_full_one_takes_no_more() {
    let (mut account, most) = (Account::default(), 1_000_000_000);
    let sale = AccountEntry::Sale(Sale { extra: Extra { name: "Gold".into(), price: most }, quantity: 1_000 });
    while account.check(&sale).is_ok() {
        account.apply(sale.clone(), Signature { time: at(EVENING), actor: String::new() });
    }
    account.discount.reduction = Reduction::Percent(100);
    let for_ever = usage(at(EVENING), 1, i64::MAX / 1_000_000, 0);
    let bill = Bill::new(&for_ever, account.balance(), &house(most, most, Vec::new()), at(EVENING));
    assert_eq!((bill.balance.extras, bill.total()), (100_000 * most, 0));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_report_adds_up_whichever_way_it_is_read(
        parties in vec((0..1_440, 0..3, 1..600, 0..200, 0..=100, 0..30_000_i64), 0..30),
    ) {
        let house = house(1999, 8999, Vec::new());
        let day = house.day_of(at(EVENING));
        let (mut report, mut bills, mut used) = (Report::new(day), Vec::new(), (0, 0));
        for (minute, hours_bought, stayed, frames, percent, paid) in parties {
            let stay = Span::of_minutes(day.span.start.plus_minutes(minute), stayed);
            let usage = usage(stay.start, hours_bought * 60, i64::from(stayed) * 60, frames);
            let usage = Usage { stays: vec![(frames % 3, stay)], frames: vec![(frames % 3, stay.end, frames)], ..usage };
            let reduction = Reduction::Percent(percent);
            let balance = Balance { extras: paid / 3, reduction, paid: [(Method::Card, paid)].into() };
            let bill = Bill::new(&usage, balance, &house, stay.end);
            report.add(&usage, &bill);
            bills.push(bill);
            used = (used.0 + stayed, used.1 + frames);
        }
        let sum = |part: fn(&Bill) -> Cents| bills.iter().map(part).sum::<Cents>();
        prop_assert_eq!((report.whole.billed, report.whole.paid), (sum(Bill::total), sum(Bill::paid)));
        prop_assert_eq!(report.bowling + report.extras - report.discounts, sum(Bill::total));
        prop_assert_eq!(report.by_hour.iter().map(|hour| hour.billed).sum::<Cents>(), sum(Bill::total));
        let hours = report.lanes.values().flatten();
        prop_assert_eq!(hours.fold((0, 0), |sum, hour| (sum.0 + hour.minutes(), sum.1 + hour.frames)), used);
    }
}
