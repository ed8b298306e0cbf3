mod properties;
mod refused;
mod tolerated;

use boliche_proto::boardgame::v1::ReplayGameResponse;

use crate::{Input, Replay};

const BOARD: &str = "5\n1;1;1\n2;2;3;1;200;10\n3;4;2\n4;3;3;4;500;10\n5;5;3;2;150;20\n";
const PLAYS: &str = "7%2%1000\n1;1;1\n2;2;1\n3;1;2\n4;2;6\n5;1;4\n6;2;3\nDUMP\n";
const REPORT: &str = "\
1:3
2:1-1;2-2
3:1-1270.00;2-1530.00
4:1-20.00;2-50.00
5:1-50.00;2-20.00
6:1-200.00;2-500.00
7:1-1;2-0
";

fn run(replay: Replay, board: impl AsRef<[u8]>, plays: impl AsRef<[u8]>) -> Result<ReplayGameResponse, String> {
    replay.run(Input::new("board", board.as_ref()), Input::new("plays", plays.as_ref())).map_err(|e| e.to_string())
}

fn replay(board: impl AsRef<[u8]>, plays: impl AsRef<[u8]>) -> Result<ReplayGameResponse, String> {
    run(Replay::default(), board, plays)
}

/// `text` with its line of that number replaced.
fn with_line(text: &str, number: usize, line: &str) -> String {
    (1..).zip(text.lines()).map(|(at, old)| format!("{}\n", if at == number { line } else { old })).collect()
}

#[test]
fn the_report_has_seven_lines() {
    assert_eq!(replay(BOARD, PLAYS).unwrap().report, REPORT);
}

#[test]
fn an_option_drops_zero_cents_and_no_others() {
    let replay = Replay { drop_zero_cents: true, ..Replay::default() };
    let report = run(replay, with_line(BOARD, 3, "2;2;3;1;200.50;10"), PLAYS).unwrap().report;
    assert_eq!(report.lines().nth(5), Some("6:1-200.50;2-500"));
}

#[test]
fn the_trace_tells_who_moved_where_and_who_paid_whom() {
    let mut lines = Vec::new();
    let mut trace = |line: std::fmt::Arguments| lines.push(line.to_string());
    let board = "4\n1;1;1\n2;2;3;1;100;150\n3;3;2\n4;4;3;1;900;10";
    let plays = "8%3%100\n1;1;1\n2;2;1\n3;2;6\n4;3;2\n5;3;1\n6;3;5\n7;3;1\n8;1;4";
    run(Replay { trace: Some(&mut trace), ..Replay::default() }, board, plays).unwrap();
    assert_eq!(
        lines,
        [
            "line 2: player 1 rolls 1, 1 -> 2, buys it for 100.00; cash 0.00",
            "line 3: player 2 rolls 1, 1 -> 2, pays 150.00 to player 1 and is out; cash -50.00",
            "line 4: player 2 is out; ignored",
            "line 5: player 3 rolls 2, 1 -> 3, stops on a skip-a-turn square; cash 100.00",
            "line 6: player 3 rolls 1, 3 -> 4, cannot afford to buy it for 900.00; cash 100.00",
            "line 7: player 3 rolls 5, 4 -> 1, collects 2 laps, stops on the start; cash 1100.00",
            "line 8: player 3 rolls 1, 1 -> 2, pays 150.00 to player 1; cash 950.00",
            "line 9: player 1 rolls 4, 2 -> 2, collects 1 lap, already owns it; cash 800.00",
        ]
    );
}
