//! Names on the overhead screen.

use boliche_proto::lane::v1::*;
use serde_json::json;

use super::driver::Browser;
use crate::support::{Party, Server};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn any_name_of_14_letters_is_whole_on_the_overhead_in_the_venues_own_font() {
    let (server, browser) = (Server::start(&[]), Browser::start(&[]).await);
    browser.resize(1920, 1080).await;
    let widest = ["W", "m", "Q", "g", "Щ", "🎳"].map(|letter| letter.repeat(14));
    let usual = ["Valentina", "Maria Fernanda", "GUILHERME", "Emmanuelle", "Christopherson", "Wanda"].map(String::from);
    let faults = "return document.fonts.ready.then((fonts) => [
        ...[...fonts].filter((font) => font.status !== 'loaded').map((font) => font.style),
        ...[...document.querySelectorAll('.name')].filter((name) => name.scrollWidth > name.clientWidth
            || name.getBoundingClientRect().right > name.parentNode.getBoundingClientRect().right + 1
        ).map((name) => name.textContent),
        ...[...document.querySelectorAll('.line > *')].filter((part) =>
            part.getBoundingClientRect().bottom > part.parentNode.getBoundingClientRect().bottom + 1
        ).map((part) => part.className),
    ])";
    let parties = [(&widest, 1), (&widest, 2), (&widest, 3), (&widest, 6), (&usual, 1), (&usual, 4), (&usual, 6)];
    for (lane, (names, size)) in (18..).zip(parties) {
        let player = |name| NewPlayer { name, handicap: 100, no_tap: 9, bumpers: true, ..Default::default() };
        let players = names.iter().take(size).cloned().map(player).collect();
        let (rolls, minutes_bought, games_bought) = (vec![10; 12 * size - 1], 120, 10);
        let request = OpenSessionRequest { lane, players, rolls, minutes_bought, games_bought, ..Default::default() };
        let mut party = Party::open_with(server.lanes(), request).await.unwrap();
        browser.visit(&server, &format!("/lanes/{lane}?lang=pt")).await;
        assert_eq!(browser.run(faults).await, json!([]), "in play on lane {lane}");
        party.bowl(&[1]).await;
        browser.count(".rank", size).await;
        assert_eq!(browser.run(faults).await, json!([]), "in the standings of lane {lane}");
    }
    browser.visit(&server, "/lanes/1").await;
    assert_eq!(browser.run(faults).await, json!([]), "among the day's best");
    browser.assert_no_errors().await;
}
