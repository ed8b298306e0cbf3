//! Live tables.

use boliche_proto::boardgame::v1::*;
use futures_util::future::join_all;
use tonic::{Code, Status};

use crate::support::{Server, blamed, next, refused};

/// With 100.00 each, whoever follows the buyer onto square 3 is out.
const BOARD: &str = "4\n1;1;2\n2;2;1\n3;3;3;4;100;150\n4;4;3;1;20.50;10\n";

fn seating(names: &[&str]) -> CreateTableRequest {
    let players = names.iter().map(|name| NewPlayer { name: (*name).into() }).collect();
    CreateTableRequest { players, ..Default::default() }
}

fn small(names: &[&str]) -> CreateTableRequest {
    CreateTableRequest { board: BOARD.into(), starting_cash_cents: Some(10_000), ..seating(names) }
}

fn precondition(reason: &str) -> (Code, String) {
    (Code::FailedPrecondition, reason.into())
}

async fn create(server: &Server, request: CreateTableRequest) -> Result<Table, Status> {
    Ok(server.board().create_table(request).await?.into_inner().table.unwrap())
}

async fn send(server: &Server, table: &Table, request: RollDieRequest) -> Result<Table, Status> {
    let request = RollDieRequest { table_id: table.id.clone(), ..request };
    Ok(server.board().roll_die(request).await?.into_inner().table.unwrap())
}

async fn roll(server: &Server, table: &Table, die: i32) -> Result<Table, Status> {
    send(server, table, RollDieRequest { die: Some(die), ..Default::default() }).await
}

async fn undo(server: &Server, table: &Table) -> Result<Table, Status> {
    let request = UndoDieRequest { table_id: table.id.clone(), ..Default::default() };
    Ok(server.board().undo_die(request).await?.into_inner().table.unwrap())
}

async fn end(server: &Server, table: &Table) -> Table {
    let request = EndTableRequest { table_id: table.id.clone(), ..Default::default() };
    server.board().end_table(request).await.unwrap().into_inner().table.unwrap()
}

async fn get(server: &Server, table: &Table) -> Result<Table, Status> {
    Ok(server.board().get_table(GetTableRequest { table_id: table.id.clone() }).await?.into_inner().table.unwrap())
}

#[tokio::test]
async fn the_state_shows_the_board_the_players_and_the_last_move() {
    let server = Server::start(&[]);
    let table = create(&server, small(&["Ana", " Bob ", "Cleo"])).await.unwrap();
    assert_eq!((table.revision, table.up_player, table.last_move, table.finished), (1, 1, None, false));
    for die in [1, 1, 6] {
        roll(&server, &table, die).await.unwrap();
    }
    let table = roll(&server, &table, 1).await.unwrap();

    let players: Vec<_> =
        table.players.iter().map(|it| (it.name.as_str(), it.position, it.cash_cents, it.out)).collect();
    assert_eq!(players, [("Ana", 4, 14_795, false), ("Bob", 3, -5_000, true), ("Cleo", 4, 58_155, false)]);
    assert_eq!(table.up_player, 3, "Bob is passed over");
    let squares: Vec<_> = table.squares.iter().map(|it| (it.kind(), it.rent_cents, it.owner)).collect();
    let property = SquareKind::Property;
    assert_eq!(
        squares,
        [(SquareKind::Skip, 0, 0), (SquareKind::Start, 0, 0), (property, 15_000, 1), (property, 205, 3)]
    );
    assert_eq!(table.squares[2].property_type(), PropertyType::Hotel);
    let landing = Landing::Rent.into();
    let paid = Move {
        player: 1,
        die: 1,
        from_position: 3,
        to_position: 4,
        laps: 0,
        landing,
        amount_cents: 205,
        owner: 3,
        salary_cents: 0,
    };
    assert_eq!((table.last_move, table.move_count), (Some(paid), 4));
    let anas_cash: Vec<_> = table.cash_history.iter().map(|point| (point.move_count, point.cash_cents[0])).collect();
    assert_eq!(anas_cash, [(0, 10_000), (1, 0), (2, 15_000), (3, 15_000), (4, 14_795)]);

    let ended = end(&server, &table).await;
    assert_eq!((ended.finished, ended.up_player, ended.close_time.is_some()), (true, 0, true));
    assert_eq!(ended.statistics.unwrap().players.iter().map(|player| player.rank).collect::<Vec<_>>(), [2, 3, 1]);
}

#[tokio::test]
async fn a_finished_table_can_be_undone_until_it_is_ended() {
    let server = Server::start(&[]);
    let table = create(&server, small(&["Ana", "Bob"])).await.unwrap();
    assert_eq!(refused(undo(&server, &table).await), precondition("NOTHING_TO_UNDO"));
    let before = roll(&server, &table, 1).await.unwrap();
    let finished = roll(&server, &table, 1).await.unwrap();
    assert_eq!((finished.finished, finished.up_player, finished.close_time), (true, 0, None));
    assert_eq!(refused(roll(&server, &table, 1).await), precondition("GAME_OVER"));
    assert_eq!(undo(&server, &table).await.unwrap(), Table { revision: 4, ..before });

    end(&server, &table).await;
    assert_eq!(refused(undo(&server, &table).await), precondition("TABLE_CLOSED"));
    assert_eq!(refused(roll(&server, &table, 1).await), precondition("TABLE_CLOSED"));
}

#[tokio::test]
async fn a_retry_never_rolls_again_even_after_a_crash() {
    let mut server = Server::start(&[]);
    let seated = CreateTableRequest { request_id: "seat".into(), ..seating(&["Ana", "Bob"]) };
    let table = create(&server, seated.clone()).await.unwrap();
    assert_eq!((table.squares.len(), table.players[0].cash_cents), (24, 300_000));
    let request = RollDieRequest { request_id: "roll".into(), expected_revision: Some(1), ..Default::default() };
    let answers = join_all((0..8).map(|_| send(&server, &table, request.clone()))).await;
    let rolled = get(&server, &table).await.unwrap();
    assert!(rolled.move_count == 1 && answers.into_iter().all(|answer| answer.unwrap() == rolled));

    server.restart();
    assert_eq!(send(&server, &table, request.clone()).await.unwrap(), rolled);
    assert_eq!(create(&server, seated).await.unwrap(), rolled);
    let other_die = RollDieRequest { die: Some(2), ..request.clone() };
    assert_eq!(refused(send(&server, &table, other_die).await).0, Code::AlreadyExists);
    let stale = RollDieRequest { request_id: "another".into(), ..request };
    assert_eq!(refused(send(&server, &table, stale).await).0, Code::Aborted);
}

#[tokio::test]
async fn a_table_survives_a_crash_and_its_export_replays_to_its_report() {
    let mut server = Server::start(&[]);
    let rules = Some(Rules { bankruptcy: Bankruptcy::Forfeit.into() });
    let mut table = create(&server, CreateTableRequest { rules, ..small(&["Ana", "Bob", "Cleo"]) }).await.unwrap();
    for die in [1, 1, 6, 4, 3, 5] {
        roll(&server, &table, die).await.unwrap();
    }
    table = undo(&server, &table).await.unwrap();
    server.restart();
    assert_eq!(get(&server, &table).await.unwrap(), table);
    table = end(&server, &table).await;
    server.restart();
    assert_eq!(get(&server, &table).await.unwrap(), table);

    let files = server.board().export_table(ExportTableRequest { table_id: table.id }).await.unwrap().into_inner();
    assert_eq!((files.board.as_str(), files.rules), (BOARD, rules));
    assert_eq!(files.plays, "6%3%100\n1;1;1\n2;2;1\n3;3;6\n4;1;4\n5;3;3\nDUMP\n");
    let request = ReplayGameRequest { board: files.board, plays: files.plays, rules, ..Default::default() };
    let replayed = server.board().replay_game(request).await.unwrap().into_inner();
    assert_eq!(replayed, ReplayGameResponse { report: table.report, statistics: table.statistics, warnings: vec![] });
}

#[tokio::test]
async fn watches_follow_a_table_until_it_closes() {
    let server = Server::start(&[]);
    let table = create(&server, seating(&["Ana", "Bob"])).await.unwrap();
    let request = WatchTableRequest { table_id: table.id.clone() };
    let mut states = server.board().watch_table(request).await.unwrap().into_inner();
    let mut overview = server.board().watch_overview(WatchOverviewRequest {}).await.unwrap().into_inner();
    assert_eq!(next(&mut states).await.table.unwrap(), table);
    assert_eq!(next(&mut overview).await.tables[0].id, table.id);

    let rolled = roll(&server, &table, 3).await.unwrap();
    assert_eq!(next(&mut states).await.table.unwrap(), rolled);
    let glance = OpenTable {
        id: table.id.clone(),
        revision: 2,
        players: rolled.players,
        up_player: 2,
        rounds: 1,
        demo: false,
        damaged: false,
    };
    assert_eq!(next(&mut overview).await.tables, [glance]);

    let ended = end(&server, &table).await;
    assert_eq!(next(&mut states).await.table.unwrap(), ended);
    assert_eq!(states.message().await.unwrap(), None);
    assert_eq!(next(&mut overview).await.tables, []);
}

#[tokio::test]
async fn lists_are_paged_newest_first_without_demos() {
    let server = Server::start(&[]);
    for name in ["A", "B", "C", "D", "E"] {
        let table = create(&server, CreateTableRequest { demo: name == "D", ..seating(&[name, "Z"]) }).await.unwrap();
        if name == "B" {
            end(&server, &table).await;
        }
    }
    let pages = async |closed| {
        let (mut pages, mut page_token) = (Vec::new(), String::new());
        while pages.is_empty() || !page_token.is_empty() {
            let request = ListTablesRequest { closed, page_size: 2, page_token };
            let page = server.board().list_tables(request).await.unwrap().into_inner();
            pages.push(page.tables.iter().map(|table| table.player_names[0].as_str()).collect::<String>());
            page_token = page.next_page_token;
        }
        pages
    };
    assert_eq!(pages(None).await, ["EC", "BA"]);
    assert_eq!(pages(Some(false)).await, ["EC", "A"]);
    assert_eq!(pages(Some(true)).await, ["B"]);
}

#[tokio::test]
async fn a_refused_call_names_its_field_and_stores_nothing() {
    let server = Server::start(&[]);
    let pair = || seating(&["Ana", "Bob"]);
    let skips = |squares| (2..=squares).fold(format!("{squares}\n1;1;1"), |text, at| format!("{text}\n{at};{at};2"));
    for (field, request) in [
        ("players", seating(&["Ana"])),
        ("players", seating(&["Ana"; 9])),
        ("players[1].name", seating(&["Ana", "B\nob"])),
        ("board", CreateTableRequest { board: "1\n1;1;2".into(), ..pair() }),
        ("board_file", CreateTableRequest { board_file: Some(Vec::new()), ..pair() }),
        ("board_file", CreateTableRequest { board: BOARD.into(), board_file: Some(BOARD.into()), ..pair() }),
        ("board", CreateTableRequest { board: skips(101), ..pair() }),
        ("starting_cash_cents", CreateTableRequest { starting_cash_cents: Some(-1), ..pair() }),
        ("rules.bankruptcy", CreateTableRequest { rules: Some(Rules { bankruptcy: 3 }), ..pair() }),
    ] {
        assert_eq!(blamed(create(&server, request).await), field);
    }
    let largest = CreateTableRequest { board: skips(100), ..seating(&["Ana"; 8]) };
    let table = create(&server, largest).await.unwrap();
    for die in [0, 7, -1, 257] {
        assert_eq!(blamed(roll(&server, &table, die).await), "die");
    }
    assert_eq!(refused(get(&server, &Table { id: "none".into(), ..table }).await).0, Code::NotFound);
    let richest = CreateTableRequest { starting_cash_cents: Some(i64::MAX), ..small(&["Ana", "Bob"]) };
    let table = create(&server, richest).await.unwrap();
    assert_eq!(refused(roll(&server, &table, 4).await), precondition("MONEY_OVERFLOW"));

    let open = server.board().get_overview(GetOverviewRequest {}).await.unwrap().into_inner().tables;
    assert_eq!(open.iter().map(|table| table.revision).collect::<Vec<_>>(), [1, 1]);
}
