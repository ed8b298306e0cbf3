//! The pages as the server sends them. `browser` tests what they do.

use boliche_proto::{
    boardgame::v1 as board,
    lane::v1::*,
    venue::v1::{GetGuestKeyRequest, get_guest_key_request::Subject},
};
use reqwest::StatusCode;

use crate::support::{Party, Server, http, players, with_token};

const TOKEN: &str = "the-staff-token-of-this-test";
const MARKUP: &str = "<img src=x>\"Zed'&";

async fn get(server: &Server, path: &str, token: &str) -> (StatusCode, String) {
    let response = http().get(format!("{}{path}", server.url)).bearer_auth(token).send().await.unwrap();
    (response.status(), response.text().await.unwrap())
}

async fn page(server: &Server, path: &str) -> String {
    let (status, text) = get(server, path, TOKEN).await;
    assert_eq!(status, StatusCode::OK, "{path}");
    text
}

/// A venue with a token, where `MARKUP` has bowled a game on lane 1 and moved at a table.
async fn busy_venue() -> (Server, Session, String) {
    let server = Server::start(&["--staff-token", TOKEN]);
    let party = OpenSessionRequest { lane: 1, players: players(&[MARKUP]), rolls: vec![1; 20], ..Default::default() };
    let session = server.lanes().open_session(with_token(TOKEN, party)).await.unwrap().into_inner().session.unwrap();
    let players = vec![board::NewPlayer { name: MARKUP.into() }; 2];
    let table = with_token(TOKEN, board::CreateTableRequest { players, ..Default::default() });
    let table_id = server.board().create_table(table).await.unwrap().into_inner().table.unwrap().id;
    let roll = board::RollDieRequest { table_id: table_id.clone(), ..Default::default() };
    server.board().roll_die(with_token(TOKEN, roll)).await.unwrap();
    (server, session, table_id)
}

/// The pages that show names: those open to all, and those for staff.
fn paths(session: &Session, table: &str) -> (Vec<String>, Vec<String>) {
    let open = "/ /lanes/1 /lanes/2 /lanes/1/keypad /sessions/ID /sessions/ID/keypad /tables/TABLE /panels/players/ID \
        /panels/correction/ID?game=1&frame=1&player=PLAYER /panels/wrong-turn/ID?game=1&frame=1&player=PLAYER";
    let staff = "/sessions /sessions/ID/history /tables /panels/manage/ID /panels/resume/ID /sessions/ID/slip";
    let fill =
        |path: &str| path.replace("ID", &session.id).replace("TABLE", table).replace("PLAYER", &session.players[0].id);
    (open.split(' ').map(fill).collect(), staff.split(' ').map(fill).collect())
}

#[tokio::test]
async fn a_name_stays_text_on_every_page() {
    let (server, session, table) = busy_venue().await;
    let (open, staff) = paths(&session, &table);
    for path in [open, staff].concat() {
        let html = page(&server, &path).await;
        assert!(html.contains("Zed") && !html.contains("<img src=x") && !html.contains("\"Zed"), "{path}");
    }
    assert!(!get(&server, "/sessions?page=<img src=x>", TOKEN).await.1.contains("<img src=x"));
}

#[tokio::test]
async fn only_staff_see_keys_and_records() {
    let (server, session, table) = busy_venue().await;
    let mut keys = Vec::new();
    let (manage, invite) = (format!("/panels/manage/{}", session.id), format!("/panels/invite/{table}"));
    for (subject, panel) in
        [(Subject::SessionId(session.id.clone()), &manage), (Subject::TableId(table.clone()), &invite)]
    {
        let request = with_token(TOKEN, GetGuestKeyRequest { subject: Some(subject) });
        let key = server.venue().get_guest_key(request).await.unwrap().into_inner().guest_key;
        assert!(page(&server, panel).await.contains(&format!("#key={key}\"")));
        keys.push(key);
    }

    let (open, staff) = paths(&session, &table);
    for visitor in ["nobody", &keys[0], &keys[1]] {
        for path in &open {
            let (status, html) = get(&server, path, visitor).await;
            assert_eq!(status, StatusCode::OK, "{path}");
            assert!(!keys.iter().any(|key| html.contains(key)) && !html.contains(TOKEN), "{path}");
        }
        for path in staff.iter().chain([&invite, &"/sessions.csv".to_owned()]) {
            let (status, html) = get(&server, path, visitor).await;
            assert!(status == StatusCode::FORBIDDEN && !html.contains("Zed") && !html.contains("#key"), "{path}");
        }
    }

    let close = CloseSessionRequest { session_id: session.id.clone(), ..Default::default() };
    server.lanes().close_session(with_token(TOKEN, close)).await.unwrap();
    for (rest, expected) in [("", 403), ("/scores.csv", 403), ("/keypad", 410)] {
        assert_eq!(get(&server, &format!("/sessions/{}{rest}", session.id), &keys[0]).await.0, expected, "{rest}");
    }
}

#[tokio::test]
async fn csv_has_a_row_for_each_line_of_each_game_and_no_formula() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 4, &["=1+1,\"é\""], &[10; 12]).await;
    party.start_next_game(StartNextGameRequest::default()).await.unwrap();
    party.bowl(&[1, 2]).await;

    let csv = page(&server, &format!("/sessions/{}/scores.csv", party.id())).await;
    let rows = Vec::from_iter(csv.lines().map(|row| row.splitn(3, ',').last().unwrap()));
    assert_eq!(rows.len(), 3);
    assert_eq!(rows[0], "lane,discipline,game,player,frames,scratch,handicap,total,finished,rank");
    assert!(rows[1].ends_with(r#"[X, X, X]",300,0,300,"true",1"#), "{}", rows[1]);
    assert_eq!(rows[2], r#"4,"ten_pin",2,"'=1+1,""é""","[1, 2]",3,0,3,"false","""#);
    assert_eq!(page(&server, "/sessions.csv?state=open&lane=4&from=&to=").await, csv);
}

#[tokio::test]
async fn the_list_of_sessions_has_pages_and_its_csv_has_them_all() {
    let server = Server::start(&["--lanes", "51"]);
    for lane in 1..=51 {
        Party::open(server.lanes(), lane, &["Ana"], &[]).await;
    }
    let first = page(&server, "/sessions?state=open").await;
    let next = first.split("rel=\"next\" href=\"").nth(1).unwrap().split('"').next().unwrap();
    let second = page(&server, &format!("/sessions{next}")).await;
    assert_eq!([&first, &second].map(|html| html.matches(">Ana<").count()), [50, 1]);
    assert!(next.contains("state=open") && !second.contains("rel=\"next\""));
    assert_eq!(page(&server, "/sessions.csv").await.matches("Ana").count(), 51);
    assert!(!page(&server, "/sessions?state=closed").await.contains(">Ana<"));
    assert!(!page(&server, "/sessions?to=2001-01-01").await.contains(">Ana<"));
}

#[tokio::test]
async fn a_tables_files_replay_to_its_report() {
    let (server, _, table) = busy_venue().await;
    let file = async |name: &str| page(&server, &format!("/tables/{table}/{name}.txt")).await;
    let (board, plays) = (file("tabuleiro").await, file("jogadas").await);
    let replay = server.board().replay_game(board::ReplayGameRequest { board, plays, ..Default::default() }).await;
    assert_eq!(replay.unwrap().into_inner().report, file("estatistica").await);
}

#[tokio::test]
async fn a_bad_address_gets_a_page_in_the_browsers_language_under_the_same_policy() {
    let server = Server::start(&[]);
    let missing = ["/lanes/25", "/lanes/x", "/lanes/99999999999", "/tables/x", "/sessions/x", "/assets/x", "/x"];
    let invalid = ["/sessions?from=2030-02-30", "/sessions?to=9999-12-31", "/sessions?lane=x", "/sessions?page=x"];
    for (path, status) in missing.map(|path| (path, 404)).into_iter().chain(invalid.map(|path| (path, 400))) {
        let request = http().get(format!("{}{path}", server.url)).header("accept-language", "pt-BR,en;q=0.8");
        let response = request.send().await.unwrap();
        assert_eq!(response.status(), status, "{path}");
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'self';") && !policy.contains("unsafe"), "{path}");
        assert!(response.text().await.unwrap().contains("<html lang=\"pt-BR\""), "{path}");
    }
}
