//! Erasing one of two namesakes.

use super::driver::Browser;
use crate::support::{Party, Server};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn staff_untick_a_namesake_and_the_lanes_screen_follows() {
    let server = Server::start(&[]);
    Party::open(server.lanes(), 1, &["Ana", "Bia"], &[]).await;
    let mut other = Party::open(server.lanes(), 2, &["ana", "Caio"], &[]).await;
    let desk = Browser::at(&server, "/lanes/1").await;
    let screen = desk.driver.window().await.unwrap();
    desk.new_tab(&server, "/sessions").await;
    desk.tap("[href='/erase']").await;
    desk.fill("#search [name=name]", "Ana\n").await;
    desk.see("#found .wide", "Ana Bia ana Caio").await;
    desk.tap(&format!("[value='{}']", other.id())).await;
    desk.tap("#erase").await;
    desk.count("#erased tbody tr", 1).await;
    assert_eq!(desk.driver.current_url().await.unwrap().as_str(), format!("{}/erase", server.url));
    assert_eq!(other.read().await.unwrap().players[0].name, "ana");

    let alias = desk.run("return document.querySelector('#erased .wide').textContent").await;
    desk.driver.switch_to_window(screen).await.unwrap();
    desk.see(".line .name", &format!("{} Bia", alias.as_str().unwrap())).await;
    desk.assert_no_errors().await;
}
