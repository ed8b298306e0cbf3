//! No name and no size of party pushes anything off the screen.

use boliche_proto::{boardgame::v1 as board, lane::v1::*};
use serde_json::json;

use super::driver::Browser;
use crate::support::{Party, Server};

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
    let phone = ["/", "/lanes/6/keypad", "/lanes/7/keypad", "/sessions", &table].map(|path| (360, 640, path.into()));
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
