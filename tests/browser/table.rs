//! A board game at a table.

use std::fs;

use super::driver::Browser;
use crate::support::Server;

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_table_is_started_on_an_uploaded_board_played_and_ended() {
    let server = Server::start(&[]);
    let folder = tempfile::tempdir().unwrap();
    let board = folder.path().join("tabuleiro.txt");
    let text = "\u{feff}5\r\n1;1;1\r\n2;2;3;1;200;10\r\n3;4;2\r\n4;3;3;4;500;10\r\n5;5;3;2;150;20\r\n";
    fs::write(&board, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();

    let page = Browser::at(&server, "/").await;
    page.tap("[data-panel=start-table]").await;
    page.fill("[name='players.1.name']", "Ana\nBob").await;
    page.fill("[name=startingCashCents]", "1000.10").await;
    page.fill("[name=boardFile]", board.to_str().unwrap()).await;
    page.tap("#start-table .primary").await;
    page.count(".sector", 5).await;

    page.tap("#roll button[value='1']").await;
    page.see("#last-move p", "Ana buys Residence 2 for $200.").await;
    page.count(".sector.p1", 1).await;
    page.press("6").await;
    page.see("#last-move", "Bob pays $20 in rent to Ana +$500 from the bank").await;
    page.see("#seats strong", "$820.10 $1,480.10").await;
    page.count(".chart polyline", 2).await;

    page.tap("#roll .primary").await;
    page.count("#die-3", 1).await;
    page.press("u").await;
    page.count("#die-2", 1).await;
    page.tap("#table-tools summary").await;
    page.tap("#table-tools .danger").await;
    page.see("#seats .who", "Bob Winner Ana").await;
    page.count("#roll", 0).await;
    page.assert_no_errors().await;
}
