//! The day's report.

use boliche_proto::{desk::v1::*, lane::v1 as lane};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{FRIDAY, House, call};
use crate::support::players;

#[tokio::test]
async fn a_night_counts_by_the_hour_through_both_clock_changes() {
    for (date, opening, hours) in
        [("2026-03-28", "2026-03-28T23:30Z", &[23, 0, 2][..]), ("2026-10-24", "2026-10-24T23:30Z", &[0, 1, 1])]
    {
        let house = House::with_prices(opening, Vec::new()).await;
        let id = house.open(2, 120, &[10; 12]).await;
        house.pass_minutes(120);
        house.close(&id).await;
        let report = house.report(date, 1).await;
        let (day, used) = (report.day.unwrap(), &report.lanes[0]);
        let busy = day.hours.iter().zip(&used.minutes_by_hour).filter(|(_, minutes)| **minutes > 0);
        let (labels, minutes): (Vec<_>, Vec<_>) = busy.map(|(hour, &minutes)| (hour.hour, minutes)).unzip();
        assert_eq!((&labels[..], &minutes[..]), (hours, &[30, 60, 30][..]));
        assert_eq!((used.lane, used.minutes, used.frames, report.games, report.billed_cents), (2, 120, 10, 1, 18_000));
    }
}

#[tokio::test]
async fn new_settings_leave_the_days_that_have_begun_as_they_were() {
    let house = House::with_prices("2026-03-14T04:59Z", Vec::new()).await;
    let set = async |currency: &str, hour| {
        call!(
            house.desk(), update_settings, UpdateSettingsRequest,
            currency: Some(currency.into()), day_start_hour: Some(hour)
        )
        .unwrap()
    };
    set("eur", 5).await;
    for now in ["2026-03-14T04:59Z", "2026-03-14T05:00Z", "2026-03-15T06:59Z", "2026-03-15T07:00Z"] {
        house.go_to(now);
        house.close(&house.open(1, 0, &[]).await).await;
        if now == "2026-03-14T05:00Z" {
            set("BRL", 7).await;
        }
    }
    for (date, sessions, hours, currency) in
        [("2026-03-15", 1, 24, "BRL"), ("2026-03-14", 2, 26, "BRL"), ("2026-03-13", 1, 24, "EUR")]
    {
        let report = house.report(date, sessions).await;
        assert_eq!((report.hours.len(), report.currency.as_str()), (hours, currency));
    }
}

/// A party that buys, bowls, pays and is resumed at random. Gives its first session.
async fn visit(house: &House, random: &mut StdRng) -> String {
    let (lane, minutes_bought) = (random.random_range(1..=4), random.random_range(-60..90).max(0));
    let (rolls, demo, mut desk) = (vec![4; random.random_range(0..=40)], random.random_ratio(1, 6), house.desk());
    let opened = call!(
        house.lanes(), open_session, lane::OpenSessionRequest,
        lane, minutes_bought, rolls, demo, players: players(&["A", "B"])
    );
    let id = opened.unwrap().session.unwrap().id;
    house.pass_minutes(random.random_range(1..100));
    house.close(&id).await;
    if !demo && random.random_ratio(1, 4) {
        let resumed =
            call!(house.control(), resume_session, lane::ResumeSessionRequest, session_id: id.clone(), lane: 1);
        house.pass_minutes(random.random_range(1..30));
        house.close(&resumed.unwrap().session.unwrap().id).await;
    }
    for _ in 0..random.random_range(0..4) {
        let (session_id, cents, method) = (id.clone(), random.random_range(1..9_000), random.random_range(0..=4));
        match random.random_range(0..5) {
            0 => drop(
                call!(
                    desk, add_extra, AddExtraRequest, session_id, name: "Tea".into(), cents: Some(cents)
                )
                .unwrap(),
            ),
            1 => drop(
                call!(
                    desk, set_discount, SetDiscountRequest, session_id, percent: 17 * method + 1, reason: "Kind".into()
                )
                .unwrap(),
            ),
            2 => {
                let prices = Prices { game_cents: cents, hour_cents: 3 * cents + 1, ..Default::default() };
                call!(desk, set_prices, SetPricesRequest, prices: Some(prices)).unwrap();
            }
            _ => {
                call!(
                    desk, record_payment, RecordPaymentRequest, session_id: id.clone(), cents: cents + 50, method
                )
                .unwrap();
                call!(desk, record_refund, RecordRefundRequest, session_id, cents: cents % 50 + 1, method).unwrap();
            }
        }
    }
    id
}

#[tokio::test]
async fn the_report_equals_the_sum_of_the_bills() {
    let (house, mut random, mut bills) =
        (House::with_prices(FRIDAY, Vec::new()).await, StdRng::seed_from_u64(300), Vec::new());
    for _ in 0..36 {
        bills.push(house.bill(&visit(&house, &mut random).await).await);
    }
    bills.retain(|bill| !bill.demo);
    // The feed is in order, so all the rest has come once this party has.
    house.go_to("2026-03-20T12:00Z");
    house.close(&house.open(1, 0, &[]).await).await;
    house.report("", 1).await;

    let days = Vec::from_iter(bills.chunk_by(|a, b| a.date == b.date));
    assert!(days.len() > 1);
    for day in days {
        let report = house.report(&day[0].date, day.len().try_into().unwrap()).await;
        let sum = |part: fn(&Bill) -> i64| day.iter().map(part).sum::<i64>();
        let (billed, paid) = (sum(|bill| bill.total_cents), sum(|bill| bill.paid_cents));
        assert_eq!(
            (report.billed_cents, report.paid_cents, report.owing_cents),
            (billed, paid, sum(|bill| bill.due_cents.max(0)))
        );
        assert_eq!(report.bowling_cents + report.extras_cents - report.discount_cents, billed);
        assert_eq!(report.hours.iter().map(|hour| hour.billed_cents).sum::<i64>(), billed);
        for total in &report.methods {
            let payments = day.iter().flat_map(|bill| &bill.payments).filter(|payment| payment.method == total.method);
            assert_eq!(payments.map(|payment| payment.cents).sum::<i64>(), total.cents);
        }
        assert_eq!(report.methods.iter().map(|total| total.cents).sum::<i64>(), paid);

        let (mut listed, mut page_token) = (Vec::new(), String::new());
        while listed.is_empty() || !page_token.is_empty() {
            let page =
                call!(house.desk(), list_bills, ListBillsRequest, date: day[0].date.clone(), page_size: 5, page_token)
                    .unwrap();
            listed.extend(page.bills.into_iter().map(|bill| (bill.first_session_id, bill.due_cents)));
            page_token = page.next_page_token;
        }
        assert_eq!(
            listed,
            Vec::from_iter(day.iter().rev().map(|bill| (bill.first_session_id.clone(), bill.due_cents)))
        );
    }
}
