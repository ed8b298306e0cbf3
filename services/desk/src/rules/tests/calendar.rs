use proptest::{prelude::*, sample::select};

use super::*;

#[test]
fn a_business_day_begins_at_five_on_the_venues_clocks() {
    let calendar = calendar("America/Sao_Paulo", Vec::new());
    let date = |time| calendar.day_of(at(time)).date.to_string();
    assert_eq!([date("2026-03-14T04:59:59-03:00"), date("2026-03-14T05:00-03:00")], ["2026-03-13", "2026-03-14"]);
}

#[test]
fn a_day_that_the_clocks_skip_is_refused() {
    let (calendar, date) = (calendar("Pacific/Apia", Vec::new()), "2011-12-30".parse().unwrap());
    assert_eq!(calendar.day(date), Err(Error::SkippedDay(date)));
    assert_eq!(calendar.day_of(at("2011-12-31T01:00+14:00")).date.to_string(), "2011-12-29");
}

proptest! {
    #![proptest_config(seeded())]

    /// Around clock changes, among them one at midnight and one of half an hour.
    #[test]
    fn every_moment_has_one_day_and_no_later_setting_moves_it(
        (zone, change) in select(&[
            ("Europe/Lisbon", "2026-03-29T01:00Z"),
            ("Europe/Lisbon", "2026-10-25T01:00Z"),
            ("America/Sao_Paulo", "2018-11-04T03:00Z"),
            ("Australia/Lord_Howe", "2026-04-04T15:00Z"),
        ][..]),
        minutes in -2_000..2_000,
        later in 1..2_000,
        hours in [0..24, 0..24],
    ) {
        let moment = at(change).plus_minutes(minutes);
        let edition = |since, day_start_hour| {
            Edition { since, settings: Settings { day_start_hour, ..Settings::default() }, ..Edition::default() }
        };
        let before = calendar(zone, vec![edition(Time(1), hours[0])]);
        let after = calendar(zone, vec![edition(moment.plus_minutes(later), hours[1]), edition(Time(1), hours[0])]);
        let day = after.day_of(moment);
        prop_assert!(day.span.overlaps(Span::at(moment)));
        prop_assert_eq!(day.date, before.day_of(moment).date);
        prop_assert_eq!(after.day_of(day.span.end).span.start, day.span.end);
    }
}
