//! Other people's clients, with their defaults. The manual's examples run Python's `connectrpc` too.

use std::process::Command;

use super::{LANES, SCORE_FRAMES};
use crate::support::{Certificate, Party, Ran, Server, run_with};

fn tool(name: &str, args: &[&str]) -> Ran {
    run_with(Command::new(name).args(args).env("no_proxy", "127.0.0.1"), "")
}

#[test]
#[ignore = "needs buf"]
fn buf_curl_learns_the_types_by_reflection_over_connect() {
    let own = Certificate::new();
    let server = Server::start(&["--tls-cert", &own.cert, "--tls-key", &own.key]);
    let url = format!("https://{}/{SCORE_FRAMES}", server.address);
    let score = |game| tool("buf", &["curl", "--cacert", &own.cert, "-d", game, &url]);
    let (scored, refused) = (score(r#"{"rolls": [10, 8, 1]}"#), score(r#"{"rolls": [2, 9]}"#));
    assert!(scored.code == Some(0) && scored.stdout.contains(r#""total": 28"#), "{scored:?}");
    assert!(["invalid_argument", "TOO_MANY_PINS"].iter().all(|word| refused.stderr.contains(word)), "{refused:?}");
}

#[tokio::test]
#[ignore = "needs buf and grpcurl"]
async fn buf_curl_reads_a_stream_by_the_protos_that_grpcurl_got() {
    let (server, folder) = (Server::start(&[]), tempfile::tempdir().unwrap());
    let protos = folder.path().to_str().unwrap();
    assert_eq!(tool("grpcurl", &["-plaintext", "-proto-out-dir", protos, &server.address, "list"]).code, Some(0));
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[4; 20]).await;
    party.close_session(Default::default()).await.unwrap();

    let url = format!("{}/{LANES}/WatchSession", server.url);
    let watch =
        |id: &str| tool("buf", &["curl", "--schema", protos, "-d", &format!(r#"{{"sessionId": "{id}"}}"#), &url]);
    let (watched, refused) = (watch(&party.id()), watch("nobody"));
    assert!(watched.code == Some(0) && watched.stdout.contains(r#""total": 80"#), "{watched:?}");
    assert!(refused.stderr.contains("not_found"), "{refused:?}");
}

#[test]
#[ignore = "needs grpcurl"]
fn describe_explains_the_board_games_files_by_an_example_that_replays() {
    let server = Server::start(&["board-game"]);
    let request = "boliche.boardgame.v1.ReplayGameRequest";
    let described = tool("grpcurl", &["-plaintext", &server.address, "describe", request]).stdout;
    let examples =
        Vec::from_iter(described.lines().filter_map(|line| line.split_once("For example: ")?.1.strip_suffix('.')));
    let game = format!(r#"{{"board": {}, "plays": {}}}"#, examples[0], examples[1]);
    let replay = "boliche.boardgame.v1.BoardGameService/ReplayGame";
    let replayed = tool("grpcurl", &["-plaintext", "-d", &game, &server.address, replay]).stdout;
    assert!(replayed.contains("3:1-880.00;2-970.00") && !replayed.contains("warnings"), "{replayed}");
}
