//! The staff's pages as the server sends them: who sees what, with and without a desk service.

mod bookings;

use boliche_proto::{
    desk::v1::{desk_service_client::DeskServiceClient, *},
    lane::v1::*,
};

use crate::support::{Apart, Party, Server, eventually, free_port, http, players, with_token};

const TOKEN: &str = "the-staff-token-of-this-test";
/// In the bookings' names, which only staff may see.
const PRIVATE: &str = "<img src=x>\"Secret";
/// In what else people type.
const PUBLIC: &str = "=<img src=x>\"Zed";
const PHONE: &str = "5550123";

async fn get(server: &Server, path: &str, token: &str) -> (u16, String) {
    let response = http().get(format!("{}{path}", server.url)).bearer_auth(token).send().await.unwrap();
    (response.status().as_u16(), response.text().await.unwrap())
}

async fn page(server: &Server, path: &str) -> String {
    let (status, text) = get(server, path, TOKEN).await;
    assert_eq!(status, 200, "{path}: {text}");
    text
}

/// Makes a call as staff, with the fields that matter.
macro_rules! staff {
    ($client:expr, $method:ident, $request:ident { $($field:ident: $value:expr),* }) => {
        $client
            .$method(with_token(TOKEN, $request { $($field: $value,)* ..Default::default() }))
            .await
            .unwrap()
            .into_inner()
    };
}

/// A house with one of everything. An hour costs 1,234.50, and a party that bought one has left with 34.50 paid.
struct Evening {
    server: Server,
    date: String,
    /// Every page and panel for staff that shows something which people typed.
    paths: Vec<String>,
}

async fn evening() -> Evening {
    let server = Server::start(&["--staff-token", TOKEN, "--lanes", "6"]);
    let mut desk = DeskServiceClient::new(server.channel());
    let extras = vec![Extra { name: PUBLIC.into(), cents: 800 }];
    staff!(
        desk,
        set_prices,
        SetPricesRequest { prices: Some(Prices { hour_cents: 123_450, extras, ..Default::default() }) }
    );
    staff!(desk, update_settings, UpdateSettingsRequest { name: Some(PUBLIC.into()), currency: Some("BRL".into()) });
    let open = async |lane| {
        let opened = staff!(
            server.lanes(),
            open_session,
            OpenSessionRequest { lane: lane, players: players(&[PUBLIC]), minutes_bought: 60 }
        );
        opened.session.unwrap().id
    };
    let (left, playing) = (open(1).await, open(2).await);
    let paid = staff!(
        desk,
        record_payment,
        RecordPaymentRequest { session_id: left.clone(), cents: 3450, note: PUBLIC.into() }
    );
    staff!(server.lanes(), close_session, CloseSessionRequest { session_id: left.clone() });
    staff!(server.control(), block_lane, BlockLaneRequest { lane: 3, note: PUBLIC.into() });
    let group = staff!(desk, open_group, OpenGroupRequest { name: PRIVATE.into(), players: 2, lanes: vec![5, 6] });
    let waiting = staff!(
        desk,
        join_waiting_list,
        JoinWaitingListRequest { name: PRIVATE.into(), phone: PHONE.into(), players: 2 }
    );
    let soon = std::time::SystemTime::now() + std::time::Duration::from_secs(300);
    let booked = staff!(
        desk,
        create_reservation,
        CreateReservationRequest {
            name: PRIVATE.into(),
            phone: PHONE.into(),
            note: PRIVATE.into(),
            players: 2,
            lanes: vec![4],
            minutes: 60,
            start_time: Some(soon.into())
        }
    );
    let (booked, date) = (booked.reservation.unwrap(), paid.bill.unwrap().date);
    eventually("the report has the party", async || {
        let reply = desk.get_day_report(with_token(TOKEN, GetDayReportRequest { date: date.clone() })).await;
        reply.unwrap().into_inner().report.filter(|day| day.party_count == 1)
    })
    .await;
    let paths = vec![
        format!("/reservations?date={}", booked.date),
        format!("/report?date={date}"),
        format!("/groups/{}", group.group.unwrap().id),
        format!("/panels/reservation/{}", booked.id),
        format!("/panels/move-reservation/{}", booked.id),
        format!("/panels/waiting/{}", waiting.party.unwrap().id),
        format!("/panels/bill/{left}"),
        format!("/panels/manage/{playing}"),
        "/panels/open-lane/4".into(),
        "/panels/blocked/3".into(),
        "/settings".into(),
    ];
    Evening { server, date, paths }
}

#[tokio::test]
async fn what_people_typed_stays_text_and_only_staff_see_names_phones_and_money() {
    let Evening { server, paths, .. } = evening().await;
    for path in paths.iter().map(String::as_str).chain(["/"]) {
        let html = page(&server, path).await;
        assert!(html.contains("Zed") || html.contains("Secret"), "{path}");
        assert!(!html.contains("<img src=x") && !html.contains("\"Zed") && !html.contains("\"Secret"), "{path}");
    }
    let desk = page(&server, "/").await;
    assert!(desk.contains("Secret") && desk.contains("R$1,234.50") && desk.contains("R$1,200.00"), "{desk}");
    assert!(page(&server, "/?lang=pt").await.contains("R$\u{a0}1.234,50"));

    let others = ["/panels/book", "/panels/join", "/panels/open-group", "/panels/close-finished", "/report/bills.csv"];
    let watched = eventually("anyone sees the reservation", async || {
        Some(get(&server, "/", "nobody").await.1).filter(|html| html.contains("class=\"next"))
    });
    let mut seen = vec![watched.await, get(&server, "/lanes/4", "nobody").await.1];
    for path in paths.iter().map(String::as_str).chain(others) {
        let (status, html) = get(&server, path, "nobody").await;
        assert_eq!(status, 403, "{path}");
        seen.push(html);
    }
    for html in seen {
        assert!(["Secret", PHONE, "R$", "234.50"].iter().all(|private| !html.contains(private)), "{html}");
    }
}

#[tokio::test]
async fn a_party_from_the_waiting_list_keeps_its_name_on_the_timeline_and_among_the_swaps() {
    let server = Server::start(&[]);
    let mut desk = DeskServiceClient::new(server.channel());
    let waiting = staff!(desk, join_waiting_list, JoinWaitingListRequest { name: "Silva".into(), players: 2 });
    staff!(desk, seat_waiting_party, SeatWaitingPartyRequest { party_id: waiting.party.unwrap().id, lanes: vec![1] });
    let other = Party::open(server.lanes(), 2, &["Ana"], &[]).await;
    for path in ["/reservations".into(), format!("/panels/manage/{}", other.id())] {
        let html = page(&server, &path).await;
        assert!(html.contains("Silva") && !html.contains("#1"), "{path}: {html}");
    }
}

#[tokio::test]
async fn the_report_downloads_in_each_languages_numbers_and_without_formulas() {
    let Evening { server, date, .. } = evening().await;
    let rows = async |file: &str, separator: &str| {
        let csv = page(&server, &format!("/report/{file}.csv?date={date}&separator={separator}")).await;
        Vec::from_iter(csv.trim_start_matches('\u{feff}').lines().map(str::to_owned))
    };
    let columns = "date,currency,sessions,games,bowling,extras,discounts,billed,cash,card,transfer,other,paid,owed";
    let totals = format!("\"{date}\",\"BRL\",1,0,1234.50,0.00,0.00,1234.50,34.50,0.00,0.00,0.00,34.50,1200.00");
    assert_eq!(rows("totals", "comma").await, [columns, &totals]);
    let bills = rows("bills", "semicolon").await;
    assert_eq!((bills.len(), bills[0].as_str()), (2, "session;opened;closed;lane;name;phone;players;billed;paid;due"));
    assert!(bills[1].ends_with(r#";1;"";"";"'=<img src=x>""Zed";"1234,50";"34,50";"1200,00""#), "{}", bills[1]);
    assert_eq!(rows("lanes", "comma").await[0], "lane,hour,minutes,frames");

    assert!(page(&server, "/report?lang=pt").await.contains("separator=semicolon"));
    for path in ["/report?date=2030-02-30", "/reservations?date=soon", "/report/bills.csv?date=x"] {
        assert_eq!(get(&server, path, TOKEN).await.0, 400, "{path}");
    }
}

#[tokio::test]
async fn lanes_open_and_close_with_no_desk_service_and_with_one_that_is_down() {
    let Apart { scoring, lanes, board, .. } = &Apart::start();
    let old = ["gateway", "--scoring", &scoring.url, "--lane-session", &lanes.url, "--board-game", &board.url];
    let nowhere = format!("http://127.0.0.1:{}", free_port());
    let (without, down) = (Server::start(&old), Server::start(&[&old[..], &["--desk", &nowhere]].concat()));
    let party = Party::open(without.lanes(), 1, &["Ana"], &[7]).await;

    let desk = page(&without, "/").await;
    let hidden = ["/reservations", "/report", "/settings", "data-panel=\"book", "id=\"waiting", "id=\"outage"];
    assert!(desk.contains("Ana") && hidden.iter().all(|part| !desk.contains(part)), "{desk}");
    let desk = page(&down, "/").await;
    assert!(desk.contains("Ana") && desk.contains("The desk service is not answering."), "{desk}");

    for (gateway, status) in [(&without, 404), (&down, 503)] {
        for path in ["/reservations", "/report", "/report/totals.csv", "/settings", "/panels/join", "/panels/book"] {
            assert_eq!(get(gateway, path, TOKEN).await.0, status, "{path}");
        }
        assert!(page(gateway, "/panels/open-lane/2").await.contains("name=\"limitedGuests\" data-always checked"));
        let closing = page(gateway, &format!("/panels/bill/{}", party.id())).await;
        assert!(closing.contains("lanes/CloseSession") && closing.contains("The game is not finished."), "{closing}");
        assert_eq!(closing.contains("The bill cannot be read"), status == 503);
    }
}
