//! `boliche replay` and `ReplayGame`.

use std::{fs, io::Write, path::Path, process::Stdio};

use boliche_proto::boardgame::v1::{Bankruptcy, ReplayGameRequest, Rules};
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Ran, Server, blamed, boliche, http, run_with};

const BOARD: &str = include_str!("../examples/board-game/tabuleiro.txt");
const PLAYS: &str = include_str!("../examples/board-game/jogadas.txt");
const REPORT: &str = "\
1:5
2:1-1;2-1;3-0
3:1-1268.00;2-690.00;3--128.00
4:1-768.00;2-0.00;3-0.00
5:1-0.00;2-0.00;3-768.00
6:1-900.00;2-710.00;3-260.00
7:1-1;2-0;3-0
";

fn folder(plays: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tabuleiro.txt"), BOARD).unwrap();
    fs::write(folder.path().join("jogadas.txt"), plays).unwrap();
    folder
}

fn replay(folder: &TempDir, args: &[&str]) -> Ran {
    run_with(boliche().current_dir(folder).arg("replay").args(args), "")
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn file_count(folder: impl AsRef<Path>) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn it_writes_the_report_and_prints_the_table_in_the_manual() {
    let folder = folder(PLAYS);
    let ran = replay(&folder, &[]);
    assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""));
    assert_eq!((read(&folder, "estatistica.txt").as_str(), file_count(&folder)), (REPORT, 3));
    let table = ran.stdout.strip_suffix("Wrote estatistica.txt\n").unwrap();
    assert!(table.ends_with("Winner: player 1\n") && include_str!("../docs/board-game.md").contains(table), "{table}");
}

#[test]
fn tied_players_all_win() {
    assert!(replay(&folder("1%2%100\nDUMP"), &[]).stdout.contains("Winners, tied: players 1, 2\n"));
}

#[test]
fn options_choose_the_rule_and_the_form_and_warnings_stay_off_the_report() {
    let folder = folder(&format!("Sábado\n{PLAYS}"));
    let ran = replay(&folder, &["--bankruptcy", "forfeit", "--drop-zero-cents", "--trace", "--output", "-"]);
    assert_eq!((ran.stdout.lines().count(), ran.stdout.lines().nth(2)), (7, Some("3:1-500;2-690;3-640")));
    assert!(ran.stderr.contains("line 8: player 3 rolls 4, 3 -> 7, cannot pay 768.00 to player 1 and is out"));
    assert!(ran.stderr.contains("warning: jogadas.txt:1: \"Sábado\""), "{ran:?}");
    assert_eq!(file_count(&folder), 2);
}

#[test]
fn a_malformed_file_is_located_and_replaces_nothing() {
    let folder = folder(&PLAYS.replace("4;1;2", "4;1;7"));
    fs::write(folder.path().join("estatistica.txt"), "earlier").unwrap();
    let ran = replay(&folder, &[]);
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), ""));
    assert_eq!(ran.stderr, "error: jogadas.txt:5: the die is \"7\"; expected 1 to 6\n");
    assert_eq!((read(&folder, "estatistica.txt").as_str(), file_count(&folder)), ("earlier", 3));
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_no_input_is_overwritten() {
    let folder = folder(PLAYS);
    for (args, message) in [
        (&["nowhere"][..], "tabuleiro.txt"),
        (&["jogadas.txt"], "give its folder"),
        (&["--plays", "gone.txt"], "cannot read gone.txt"),
        (&["--board", "."], ". is a folder"),
        (&["--output", "nowhere/out.txt"], "cannot write nowhere/out.txt"),
        (&["--output", "./jogadas.txt"], "is also an input"),
    ] {
        let ran = replay(&folder, args);
        assert!(ran.code == Some(1) && ran.stderr.contains(message), "{ran:?}");
    }
    assert_eq!((read(&folder, "jogadas.txt").as_str(), file_count(&folder)), (PLAYS, 2));
}

#[test]
#[cfg(unix)]
fn the_report_keeps_ordinary_permissions_and_follows_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder(PLAYS);
    let path = |name| folder.path().join(name);
    let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
    replay(&folder, &[]);
    assert_eq!(mode("estatistica.txt"), mode("jogadas.txt"));

    fs::set_permissions(path("estatistica.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("estatistica.txt", path("link")).unwrap();
    replay(&folder, &["--output", "link", "--drop-zero-cents"]);
    assert_eq!((read(&folder, "estatistica.txt"), mode("estatistica.txt")), (REPORT.replace(".00", ""), 0o640));

    symlink("tabuleiro.txt", path("alias")).unwrap();
    assert_eq!(replay(&folder, &["--output", "alias"]).code, Some(1));
}

#[test]
fn a_trace_that_nobody_reads_still_writes_the_report() {
    let (folder, (reader, writer)) = (folder(PLAYS), std::io::pipe().unwrap());
    drop(reader);
    assert!(boliche().current_dir(&folder).args(["replay", "--trace"]).stdout(writer).status().unwrap().success());
    assert_eq!(read(&folder, "estatistica.txt"), REPORT);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_moves() {
    let (folder, mut command) = (folder(""), boliche());
    command.current_dir(&folder).args(["replay", "--plays", "/dev/stdin", "--output", "-"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut pipe, status) = (child.stdin.take().unwrap(), format!("/proc/{}/status", child.id()));
    let mut peak_kib_after = |text: String| {
        pipe.write_all(text.as_bytes()).unwrap();
        let status = fs::read_to_string(&status).unwrap();
        status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).unwrap().parse::<u64>().unwrap()
    };
    let moves = |count| "1000000;1;5\n".repeat(count);
    let early = peak_kib_after(format!("1100000%2%900\n{}", moves(100_000)));
    let late = peak_kib_after(moves(1_000_000));
    drop(pipe);
    assert!(child.wait_with_output().unwrap().stdout.starts_with(b"1:1100000\n"));
    assert!(late < early + 4_096, "{early} KiB grew to {late} KiB");
}

#[tokio::test]
async fn the_service_answers_what_the_command_prints_as_json() {
    let (server, plays) = (Server::start(&[]), format!("\u{FEFF}{PLAYS}more"));
    let url = format!("{}/boliche.boardgame.v1.BoardGameService/ReplayGame", server.url);
    let request = http().post(url).json(&serde_json::json!({ "board": BOARD, "plays": plays }));
    let served: Value = request.send().await.unwrap().json().await.unwrap();
    assert_eq!((served["report"].as_str(), served["warnings"].as_array().unwrap().len()), (Some(REPORT), 1));
    assert_eq!(served["statistics"]["players"][2]["cashCents"], "-12800");
    assert_eq!(serde_json::from_str::<Value>(&replay(&folder(&plays), &["--json"]).stdout).unwrap(), served);
}

#[tokio::test]
async fn the_service_takes_the_options_and_blames_the_right_field() {
    let server = Server::start(&[]);
    let call = async |board: &str, plays: &str, bankruptcy| {
        let (board, plays, rules) = (board.into(), plays.into(), Some(Rules { bankruptcy }));
        server.board().replay_game(ReplayGameRequest { board, plays, rules, drop_zero_cents: true }).await
    };
    let forfeit = call(BOARD, PLAYS, Bankruptcy::Forfeit.into()).await.unwrap().into_inner();
    assert!(forfeit.report.contains("3:1-500;2-690;3-640\n"));
    assert_eq!(blamed(call("", PLAYS, 0).await), "board");
    assert_eq!(blamed(call(BOARD, "1%1001%0", 0).await), "plays");
    assert_eq!(blamed(call(BOARD, PLAYS, 9).await), "rules.bankruptcy");
    assert!(call(BOARD, "2%2%0\n1;3;1", 0).await.unwrap_err().message().starts_with("jogadas.txt:2: "));
}
