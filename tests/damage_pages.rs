//! What the pages and downloads say of a damaged session or table.

use boliche_proto::{boardgame::v1 as board, lane::v1::*, venue::v1::WatchVenueRequest};

use crate::support::{Party, Server, http, next};

const DAMAGED: [(&str, &str); 2] = [("en", "Damaged record"), ("pt", "Registro danificado")];

async fn get(server: &Server, path: &str) -> (u16, String) {
    let response = http().get(format!("{}{path}", server.url)).send().await.unwrap();
    (response.status().as_u16(), response.text().await.unwrap())
}

async fn assert_says_damaged(server: &Server, path: &str, expected: u16) {
    for (lang, words) in DAMAGED {
        let (status, html) = get(server, &format!("{path}?lang={lang}")).await;
        assert!(status == expected && html.contains(words), "{path}: {status} {html}");
    }
}

/// A venue where the session on lane 2 is damaged, between whole ones on lanes 1 and 3. Gives its id too.
async fn damaged_venue() -> (Server, String) {
    let mut server = Server::start(&["--lanes", "6"]);
    Party::open(server.lanes(), 1, &["Ana"], &[10]).await;
    let mut party = Party::open(server.lanes(), 2, &["Bob"], &[]).await;
    party.bowl(&[7, 2]).await;
    Party::open(server.lanes(), 3, &["Cleo"], &[10]).await;
    server.damage_sessions().await;
    (server, party.id())
}

async fn close(server: &Server, id: &str) {
    server.lanes().close_session(CloseSessionRequest { session_id: id.into(), ..Default::default() }).await.unwrap();
}

#[tokio::test]
async fn every_page_of_a_damaged_session_says_so() {
    let (server, id) = damaged_venue().await;
    let (_, desk) = get(&server, "/").await;
    assert!(desk.contains(r#"id="lane-2" class="lane damaged""#) && desk.contains("2 of 6 in play"), "{desk}");
    for path in ["/lanes/2", "/lanes/2/keypad", "/panels/damaged-lane/2"] {
        assert_says_damaged(&server, path, 200).await;
    }
    for rest in ["", "/history", "/keypad", "/scores.csv"] {
        assert_says_damaged(&server, &format!("/sessions/{id}{rest}"), 500).await;
    }
    assert!(get(&server, "/panels/damaged-lane/2").await.1.contains(&id));
    assert_eq!(get(&server, "/panels/damaged-lane/1").await.0, 410, "a whole session is offered for closing");

    close(&server, &id).await;
    assert!(get(&server, "/lanes/2").await.1.contains("Ready to roll"));
    assert!(get(&server, "/sessions?state=closed").await.1.contains(&id));
    assert_says_damaged(&server, &format!("/sessions/{id}"), 500).await;
}

#[tokio::test]
async fn only_staff_are_offered_to_close_it() {
    let (server, _) = damaged_venue().await;
    let offers = async |server: &Server, path| get(server, path).await.1.contains("damaged-lane/2");
    assert!(offers(&server, "/").await && offers(&server, "/lanes/2/keypad").await);

    let server = server.env("BOLICHE_STAFF_TOKEN", "the-staff-token-of-this-test").started();
    assert!(!offers(&server, "/").await && !offers(&server, "/lanes/2/keypad").await);
    assert_says_damaged(&server, "/lanes/2", 200).await;
    assert_eq!(get(&server, "/panels/damaged-lane/2").await.0, 403);
}

#[tokio::test]
async fn the_csv_marks_a_damaged_session_and_goes_on() {
    let (server, id) = damaged_venue().await;
    let (_, csv) = get(&server, "/sessions.csv").await;
    let rows = Vec::from_iter(csv.lines().map(|row| Vec::from_iter(row.split(',').map(|cell| cell.trim_matches('"')))));
    assert!(rows.iter().all(|row| row.len() == 12), "{csv}");
    assert!(rows.iter().map(|row| row[5]).eq(["player", "Cleo", "", "Ana"]), "{csv}");
    assert!(rows[2][0] == id && rows[2][1].starts_with("20"), "{csv}");
    assert_eq!(rows[2][2..].join(","), "2,,,,damaged,,,,,");

    close(&server, &id).await;
    assert_eq!(get(&server, "/sessions.csv").await.1, csv);
}

#[tokio::test]
async fn a_damaged_table_is_shown_until_it_is_ended() {
    let mut server = Server::start(&[]);
    let players = ["A", "B"].map(|name| board::NewPlayer { name: name.into() }).into();
    let created = server.board().create_table(board::CreateTableRequest { players, ..Default::default() }).await;
    let id = created.unwrap().into_inner().table.unwrap().id;
    server.board().roll_die(board::RollDieRequest { table_id: id.clone(), ..Default::default() }).await.unwrap();
    server.damage_tables().await;

    assert!(get(&server, "/").await.1.contains(&format!(r#"id="table-{id}" class="damaged""#)));
    assert_says_damaged(&server, &format!("/panels/damaged-table/{id}"), 200).await;
    for rest in ["", "/jogadas.txt", "/estatistica.txt"] {
        assert_says_damaged(&server, &format!("/tables/{id}{rest}"), 500).await;
    }
    server.board().end_table(board::EndTableRequest { table_id: id.clone(), ..Default::default() }).await.unwrap();
    assert!(!get(&server, "/").await.1.contains(&id));
    assert!(get(&server, "/tables").await.1.contains(&id));
}

#[tokio::test]
async fn the_demo_plays_around_a_damaged_lane() {
    let (server, id) = damaged_venue().await;
    let demo = server.env("BOLICHE_DEMO", "true").started();
    let mut states = demo.venue().watch_venue(WatchVenueRequest::default()).await.unwrap().into_inner();
    // It would take lanes 2 and 5.
    loop {
        let lanes = next(&mut states).await.venue.unwrap().lanes;
        assert!(lanes[1].damaged && lanes[1].session_id == id);
        if lanes[4].demo && lanes[4].revision > 1 {
            break;
        }
    }
}
