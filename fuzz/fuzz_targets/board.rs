//! Any bytes as tabuleiro.txt give a report, or a short error that is safe to print.

#![no_main]

use boliche_board_game::{Input, Replay};

const PLAYS: &[u8] = b"7%3%1000\n1;1;1\n2;2;1\n3;3;6\n4;1;5\n5;2;2\n6;3;3\nDUMP\n";

libfuzzer_sys::fuzz_target!(|board: &[u8]| {
    match Replay::default().run(Input::new("board", board), Input::new("plays", PLAYS)) {
        Ok(replayed) => assert!(replayed.report.lines().count() == 7 && replayed.warnings.len() <= 4),
        Err(error) => assert!(error.to_string().len() < 600 && !error.to_string().contains(char::is_control)),
    }
});
