//! The desk's pages with 100,000 past sessions and as many reservations, against 10,000 of each.

use boliche_proto::{
    desk::v1::*,
    lane::v1::{CloseSessionRequest, OpenSessionRequest},
};
use futures_util::{StreamExt, future::join_all, stream};
use jiff::{SignedDuration, Timestamp};

use crate::{
    rolls::Bowler,
    rounds::{Rounds, rate},
    support::{Clocked, Data, Server, eventually, http, players},
};

/// Each day has a party and a reservation on each of these lanes, in each of these hours.
const LANES: i32 = 20;
const HOURS: std::ops::Range<i64> = 12..22;

const DAYS_AT_ONCE: usize = 32;

/// Days are counted back from today, in UTC.
fn at(days_ago: i64, hour: i64) -> Timestamp {
    let midnight = Timestamp::from_second(Timestamp::now().as_second() / 86_400 * 86_400).unwrap();
    midnight + SignedDuration::from_hours(hour - 24 * days_ago)
}

fn date(days_ago: i64) -> String {
    at(days_ago, 0).strftime("%F").to_string()
}

/// The services run in this process, on a clock that is set back. Nobody seats or cancels a reservation.
async fn with_history(days: i64) -> Data {
    let data = Data::sqlite();
    let venue = Clocked::start(&data, 24, "UTC", at(days + 1, 0)).await;
    let prices = Some(Prices { game_cents: 2000, hour_cents: 9000, ..Default::default() });
    venue.desk().set_prices(SetPricesRequest { prices, ..Default::default() }).await.unwrap();
    stream::iter(1..=days).for_each_concurrent(DAYS_AT_ONCE, |day| reserve(&venue, day)).await;
    for (day, hour) in (1..=days).rev().flat_map(|day| HOURS.map(move |hour| (day, hour))) {
        venue.set(at(day, hour));
        bowl(&venue).await;
    }
    eventually("the takings catch up", async || {
        let report = venue.desk().get_day_report(GetDayReportRequest { date: date(1) }).await.unwrap();
        report.into_inner().report.filter(|report| report.party_count == 200)
    })
    .await;
    venue.storage.close().await;
    data
}

async fn reserve(venue: &Clocked, day: i64) {
    for hour in HOURS.flat_map(|hour| (0..LANES).map(move |_| hour)) {
        let start_time = Some(prost_types::Timestamp { seconds: at(day, hour).as_second(), nanos: 0 });
        let request = CreateReservationRequest {
            name: "Silva".into(),
            players: 4,
            start_time,
            minutes: 60,
            ..Default::default()
        };
        venue.desk().create_reservation(request).await.unwrap();
    }
}

/// The party on lane 1 leaves without paying.
async fn bowl(venue: &Clocked) {
    let ids = join_all((1..=LANES).map(async |lane| {
        let request =
            OpenSessionRequest { lane, players: players(&["Ana"]), rolls: vec![10; 12], ..Default::default() };
        venue.lanes().open_session(request).await.unwrap().into_inner().session.unwrap().id
    }))
    .await;
    venue.pass_minutes(45);
    join_all(ids.into_iter().enumerate().map(async |(index, session_id)| {
        let payment = RecordPaymentRequest { session_id: session_id.clone(), cents: 2000, ..Default::default() };
        if index > 0 {
            venue.desk().record_payment(payment).await.unwrap();
        }
        venue.lanes().close_session(CloseSessionRequest { session_id, ..Default::default() }).await.unwrap();
    }))
    .await;
}

pub(crate) async fn run() {
    let data = [with_history(50).await, with_history(500).await];
    let servers = data.each_ref().map(|data| Server::start(&[&data.flags()[..], &["--time-zone", "UTC"]].concat()));
    let _bowling = [Bowler::many(&servers[0], 24, 20).await, Bowler::many(&servers[1], 24, 20).await];
    let pages = [
        ("the desk", "/".to_owned(), "Ana"),
        ("a day's timeline", format!("/reservations?date={}", date(2)), "Silva"),
        ("a day's report", format!("/report?date={}", date(2)), "4,000.00"),
    ];
    for (what, path, expected) in pages {
        println!(" {what}");
        let microseconds = async |index: usize| {
            let fetch = async |client: &mut reqwest::Client| {
                let page = client.get(format!("{}{path}", servers[index].url)).send().await.unwrap();
                assert!(page.status() == 200 && page.text().await.unwrap().contains(expected));
            };
            1e6 / rate(&mut [http()], fetch).await
        };
        Rounds::run(["10,000", "100,000"], "µs", microseconds).await.print_ratio(1, 0);
    }
    println!("  peak memory: {:.0} and {:.0} MiB", servers[0].peak_mib(), servers[1].peak_mib());
}
