//! No name and no size of party pushes anything off the screen.

use std::time::{Duration, SystemTime};

use boliche_proto::{
    boardgame::v1 as board,
    desk::v1::{self as desk, desk_service_client::DeskServiceClient},
    lane::v1::*,
};
use serde_json::json;

use super::driver::Browser;
use crate::support::{Party, Server, players};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_longest_names_in_any_script_fit_every_screen() {
    let server = Server::start(&[]);
    let names = ["W", "美", "ش", "🎳", "Ab ", "é"].map(|letters| letters.chars().cycle().take(40).collect::<String>());
    let player = |name: &String| NewPlayer { name: name.clone(), handicap: 300, no_tap: 9, ..Default::default() };
    for (lane, size) in (1..=6).zip(1..) {
        let players = names.iter().take(size).map(player).collect();
        let request = OpenSessionRequest { lane, players, rolls: vec![10; 12 * size], ..Default::default() };
        let mut party = Party::open_with(server.lanes(), request).await.unwrap();
        party.start_next_game(StartNextGameRequest::default()).await.unwrap();
    }
    let players = names.map(|name| board::NewPlayer { name }).into();
    let table = server.board().create_table(board::CreateTableRequest { players, ..Default::default() }).await;
    let table = format!("/tables/{}", table.unwrap().into_inner().table.unwrap().id);

    let browser = Browser::start(&[]).await;
    let television = (1..=6).map(|lane| (1920, 1080, format!("/lanes/{lane}")));
    let phone =
        ["/", "/lanes/6/keypad", "/lanes/7/keypad", "/sessions", "/reservations", "/settings", "/report", &table]
            .map(|path| (360, 640, path.into()));
    for (width, height, path) in television.chain(phone) {
        browser.resize(width, height).await;
        browser.visit(&server, &format!("{path}?lang=pt")).await;
        let size =
            browser.run("const all = document.documentElement; return [all.scrollWidth, all.scrollHeight]").await;
        assert_eq!(size[0], width, "{path}");
        if path.starts_with("/lanes/") {
            assert_eq!(size[1], height, "{path}");
        }
        let spilling = "const bottom = (element) => element.getBoundingClientRect().bottom;
            const spills = (part) => bottom(part) > bottom(part.parentNode) + 1;
            return [...document.querySelectorAll('.line > *')].filter(spills).map((part) => part.className)";
        assert_eq!(browser.run(spilling).await, json!([]), "{path}");
    }
    browser.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn twenty_four_lanes_fit_a_small_desk_beside_a_long_queue() {
    let server = Server::start(&[]);
    let (name, mut desk) = ("W".repeat(40), DeskServiceClient::new(server.channel()));
    let prices = Some(desk::Prices { hour_cents: 123_450, ..Default::default() });
    desk.set_prices(desk::SetPricesRequest { prices, ..Default::default() }).await.unwrap();
    let start_time = Some((SystemTime::now() + Duration::from_secs(3 * 3600)).into());
    for lane in 1..=24 {
        let party = OpenSessionRequest {
            lane,
            players: players(&[name.as_str(); 6]),
            minutes_bought: 90,
            ..Default::default()
        };
        Party::open_with(server.lanes(), party).await.unwrap();
        let (name, players) = (name.clone(), 6);
        let waiting = desk::JoinWaitingListRequest { name: name.clone(), players, ..Default::default() };
        desk.join_waiting_list(waiting).await.unwrap();
        let booking = desk::CreateReservationRequest { name, players, start_time, minutes: 60, ..Default::default() };
        desk.create_reservation(booking).await.unwrap();
    }
    let browser = Browser::start(&[]).await;
    // The whole display, and what a browser's bars and the taskbar leave of it.
    for (height, language) in [(768, "en"), (625, "pt")] {
        browser.resize(1366, height).await;
        browser.visit(&server, &format!("/?lang={language}")).await;
        browser.count(".pair > .lane:has(.countdown):has(.next):has(.due)", 24).await;
        let size = "const all = document.documentElement; return [all.scrollWidth, all.scrollHeight]";
        assert_eq!(browser.run(size).await, json!([1366, height]));
        let cut =
            "return [...document.querySelectorAll('.lane :is(.countdown, .state, .next b, .due)')].filter((part) => {
            const [inner, outer] = [part, part.closest('.lane')].map((box) => box.getBoundingClientRect());
            return inner.right > outer.right || inner.bottom > outer.bottom || outer.bottom > innerHeight;
        }).map((part) => part.textContent)";
        assert_eq!(browser.run(cut).await, json!([]));
    }
    browser.assert_no_errors().await;
}
