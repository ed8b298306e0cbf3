//! What a Friday leaves out: groups, no-shows, a tap on the timeline, and bands.

use std::time::{Duration, SystemTime};

use boliche_proto::{
    desk::v1::{desk_service_client::DeskServiceClient, *},
    lane::v1::RecordRollRequest,
};

use super::driver::Browser;
use crate::support::{Server, ball, eventually};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_group_is_opened_on_chosen_lanes_and_ranked_as_it_bowls() {
    let server = Server::start(&[]);
    let desk = Browser::at(&server, "/").await;
    desk.tap("#new-group").await;
    desk.fill("#open-group [name=name]", "Acme").await;
    desk.fill("#open-group textarea", "Ana, Bia").await;
    desk.tap("#choose summary").await;
    desk.tap("#free-7 input").await;
    desk.tap("#free-12 input").await;
    desk.tap("#open-group .primary").await;
    desk.see("#group-lanes [data-panel^=manage]", "Lane 7 Lane 12").await;

    let roll = RecordRollRequest { lane: 12, ball: Some(ball(4)), ..Default::default() };
    for roll in [roll.clone(), roll] {
        server.lanes().record_roll(roll).await.unwrap();
    }
    desk.see("#standings td", "1 Bia 12 8 2 Ana 7 0").await;
    desk.tap("#standings .toggle").await;
    desk.count("#standings tr:first-child [aria-checked=true]", 1).await;
    desk.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_timeline_shows_another_desks_booking_takes_a_no_show_and_books_where_it_is_tapped() {
    let server = Server::start(&[]);
    let (desk, api) = (Browser::at(&server, "/reservations").await, DeskServiceClient::new(server.channel()));
    // Seconds are dropped, so it has begun. It is refused only if the minute turns on the way.
    eventually("the present minute is booked", async || {
        let (name, start_time) = ("Silva".into(), Some(SystemTime::now().into()));
        let booking = CreateReservationRequest { name, start_time, players: 2, minutes: 60, ..Default::default() };
        api.clone().create_reservation(booking).await.ok()
    })
    .await;
    desk.tap("#reservations .link").await;
    desk.tap("#no-show summary").await;
    desk.tap("#no-show button").await;
    desk.see("#reservations .tag, #timeline .bar", "No-show").await;

    let later = jiff::Timestamp::now() + Duration::from_secs(7 * 24 * 3600);
    desk.visit(&server, &format!("/reservations?date={}", later.strftime("%F"))).await;
    // The middle of a track from noon to midnight is 18:00, give or take a pixel.
    desk.tap("#track-3 svg").await;
    desk.fill("#book [name=name]", "Costa\n").await;
    desk.see("#track-3 bdi", "Costa").await;
    let times = desk.run("return document.querySelector('#track-3 small').textContent").await;
    assert!(times == "17:30–18:30" || times == "18:00–19:00", "{times}");
    desk.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_band_is_added_in_portuguese_and_removed() {
    let server = Server::start(&[]);
    let bands = async || {
        let reply = DeskServiceClient::new(server.channel()).get_prices(GetPricesRequest {}).await.unwrap();
        reply.into_inner().prices.unwrap().bands
    };
    let desk = Browser::at(&server, "/settings?lang=pt").await;
    desk.tap("[name='prices.bands.0.weekdays.5']").await;
    desk.fill("[name='prices.bands.0.hourCents']", "1.120,35\n").await;
    desk.see("#notice", "Cada faixa precisa dos dois horários e de ao menos um preço. Cabem 24.").await;
    desk.run("prices['prices.bands.0.startTimeOfDay'].value = '18:00'").await;
    desk.run("prices['prices.bands.0.endTimeOfDay'].value = '02:00'").await;
    desk.tap("#prices .primary").await;
    desk.see("#prices output", "Salvo").await;
    let (start_time_of_day, end_time_of_day) = ("18:00".into(), "02:00".into());
    assert_eq!(
        bands().await,
        [Band {
            weekdays: vec![5],
            start_time_of_day,
            end_time_of_day,
            hour_cents: Some(112_035),
            ..Default::default()
        }]
    );

    desk.tap(".band [data-clear]").await;
    desk.tap("#prices .primary").await;
    desk.count(".band", 1).await;
    assert_eq!(bands().await, []);
    desk.assert_only_requests_failed().await;
}
