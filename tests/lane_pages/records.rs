//! The list of sessions, score sheets, histories and downloads.

use boliche_proto::lane::v1::*;

use super::{TOKEN, between, get, open, page, party_of};
use crate::support::{Party, Server, ball, boliche, http, run_with};

#[tokio::test]
async fn a_game_never_bowled_has_no_score_from_its_handicap_and_no_figures() {
    let server = Server::start(&[]);
    let mut request = party_of(&["Ana", "Bob"], &[]);
    request.players[1].handicap = 43;
    let mut party = open(&server, request).await;
    let away = |away| UpdatePlayerRequest { player_id: party.player_id(1), away: Some(away), ..Default::default() };
    let (leave, come_back) = (away(true), away(false));
    party.update_player(leave).await.unwrap();
    party.bowl(&[10; 12]).await;
    party.start_next_game(StartNextGameRequest::default()).await.unwrap();
    assert_eq!(party.game().lines[1].total, 43);

    let sheet = format!("/sessions/{}", party.id());
    let totals = async |path| between(&page(&server, path).await, "class=\"total\">", "<").join(" ");
    assert_eq!(totals(&sheet).await, "300 – 0 –");
    assert_eq!(totals("/lanes/1").await, "0 –");
    party.update_player(come_back).await.unwrap();
    party.bowl(&[1, 2, 5, 1]).await;
    assert_eq!(totals(&sheet).await, "300 – 3 49");
    let csv = page(&server, &format!("{sheet}/scores.csv")).await;
    assert_eq!(between(&csv, "\"Bob\",", "\r"), [r#""",0,43,"","false","""#, r#""[5, 1]",6,43,49,"false","""#]);

    // The figures sum the evening, and the command reads the download.
    let html = page(&server, &sheet).await;
    let figures = between(between(&html, "id=\"figures\"", "</table>")[0], "<b>", "</b>");
    assert_eq!(figures, ["300", "12/13", "0/1", "1", "9.3", "0/1", "0/1", "1", "5.0"]);
    let scored = run_with(boliche().args(["score", "--file", "-"]), csv);
    assert_eq!((between(&scored.stdout, "-> ", " "), scored.stderr.as_str()), (vec!["300", "3", "6"], ""));
}

#[tokio::test]
async fn only_the_address_turns_commas_into_semicolons() {
    let server = Server::start(&[]);
    let party = open(&server, party_of(&["a,=1;b"], &[1, 2])).await;
    let in_portuguese = async |path: &str| {
        let request = http().get(format!("{}{path}", server.url)).header("accept-language", "pt-BR");
        request.send().await.unwrap().text().await.unwrap()
    };
    let sheet = format!("/sessions/{}", party.id());
    let released = in_portuguese(&format!("{sheet}/scores.csv")).await;
    assert!(released.contains("session,opened,lane,") && released.contains(r#",1,"a,=1;b","[1, 2]",3,0,3,"#));
    assert_eq!(in_portuguese("/sessions.csv?lang=pt").await, released);

    let html = in_portuguese(&sheet).await;
    let brazilian = in_portuguese(between(&html, "id=\"csv\" class=\"button\" href=\"", "\"")[0]).await;
    assert!(brazilian.contains("session;opened;lane;") && brazilian.contains(r#";1;"a,'=1;b";"[1, 2]";3;0;3;"#));
    assert!(in_portuguese("/sessions").await.contains(r#"name="separator" value="semicolon""#));
    assert_eq!(page(&server, "/sessions.csv?separator=semicolon").await, brazilian);
    assert_eq!(get(&server, "/sessions.csv?separator=tab", TOKEN).await.0, 400);
}

#[tokio::test]
async fn sessions_are_found_by_a_name_and_by_any_lane_and_parked_ones_are_marked() {
    let server = Server::start(&[]);
    let mut moved = Party::open(server.lanes(), 1, &["João Silva"], &[]).await;
    moved.move_session(MoveSessionRequest { lane: 2, ..Default::default() }).await.unwrap();
    let session_id = Party::open(server.lanes(), 3, &["Bia"], &[]).await.id();
    server.control().park_session(ParkSessionRequest { session_id, ..Default::default() }).await.unwrap();

    for (search, expected) in
        [("player=joao", [true, false]), ("on_lane=1", [true, false]), ("lane=1", [false; 2]), ("player=+", [true; 2])]
    {
        for path in ["/sessions", "/sessions.csv"] {
            let found = page(&server, &format!("{path}?{search}")).await;
            assert_eq!(["Silva", "Bia"].map(|name| found.contains(name)), expected, "{path}?{search}");
        }
    }
    let list = page(&server, "/sessions").await;
    assert_eq!(between(&list, "<span class=\"tag ", "\""), ["parked", "live"]);
    assert_eq!(get(&server, "/sessions?on_lane=x", TOKEN).await.0, 400);
}

#[tokio::test]
async fn the_history_folds_the_balls_and_words_every_other_change() {
    let server = Server::start(&[]);
    let mut party = open(&server, OpenSessionRequest { minutes_bought: 60, ..party_of(&["Ana", "Bob"], &[]) }).await;
    let (ana, bob) = (party.player_id(0), party.player_id(1));
    party.bowl(&[1, 2, 3, 4, 5, 4]).await;
    let balls = vec![ball(10)];
    party
        .correct_frame(CorrectFrameRequest { player_id: ana.clone(), frame: 1, balls, ..Default::default() })
        .await
        .unwrap();
    macro_rules! control {
        ($($method:ident($request:ident { $($field:ident: $value:expr),* });)+) => {$(
            let request = $request { session_id: party.id(), $($field: $value,)* ..Default::default() };
            server.control().$method(request).await.unwrap();
        )+};
    }
    control! {
        hand_over_frame(HandOverFrameRequest { player_id: ana.clone(), to_player_id: bob.clone() });
        add_minutes(AddMinutesRequest { minutes: 15 });
        add_minutes(AddMinutesRequest { minutes: -1 });
        stop_clock(StopClockRequest {});
        start_clock(StartClockRequest {});
        reorder_players(ReorderPlayersRequest { player_ids: vec![bob.clone(), ana.clone()] });
        put_player_up(PutPlayerUpRequest { player_id: bob });
        substitute_player(SubstitutePlayerRequest { player_id: ana, substitute: party_of(&["Cleo"], &[]).players.pop() });
        update_session_options(UpdateSessionOptionsRequest { no_last_place: Some(true) });
    }
    party.bowl(&[1]).await;
    control! { park_session(ParkSessionRequest {}); }

    let history = page(&server, &format!("/sessions/{}/history", party.id())).await;
    let changes = "Lane opened, Frame corrected, Frame handed over, Time added, Time taken off, Clock stopped, \
        Clock started, Order changed, Put up next, Substitution, Options changed, Party parked";
    assert_eq!(between(&history, "<th scope=\"row\">", "<").join(", "), changes);
    assert_eq!(between(&history, "<summary>", "<"), ["6 balls", "1 ball"]);
    for detail in ["1, 2 → 10", ">15 minutes<", ">1 minute<", "No title for last place"] {
        assert!(history.contains(detail), "{detail}");
    }
}

#[tokio::test]
async fn a_closed_sheet_offers_to_resume_once_and_then_links_the_two_sessions() {
    let server = Server::start(&["--lanes", "4"]);
    let mut party = Party::open(server.lanes(), 3, &["Ana"], &[7]).await;
    let (old, panel) = (party.id(), format!("/panels/resume/{}", party.id()));
    assert!(!page(&server, &panel).await.contains("<form"));
    party.close_session(CloseSessionRequest::default()).await.unwrap();
    Party::open(server.lanes(), 1, &["Bob"], &[]).await;
    server.control().block_lane(BlockLaneRequest { lane: 2, ..Default::default() }).await.unwrap();
    assert!(page(&server, &format!("/sessions/{old}")).await.contains(&format!("data-panel=\"resume/{old}\"")));
    assert_eq!(between(&page(&server, &panel).await, "<option", "<"), [" value=\"3\" selected>3", " value=\"4\">4"]);

    let request = ResumeSessionRequest { session_id: old.clone(), ..Default::default() };
    let new = server.control().resume_session(request).await.unwrap().into_inner().session.unwrap().id;
    for (from, to) in [(&old, &new), (&new, &old)] {
        for rest in ["", "/history"] {
            let html = page(&server, &format!("/sessions/{from}{rest}")).await;
            assert!(html.contains(&format!("href=\"/sessions/{to}{rest}\"")) && !html.contains("\"resume/"));
        }
    }
    let again = page(&server, &panel).await;
    assert!(again.contains(&new) && !again.contains("<form"));
    assert!(page(&server, &format!("/sessions/{new}/history")).await.contains("Session resumed"));
}
