//! Any bytes as jogadas.txt give a report or a short, printable error, and the same with a trace, which turns off the
//! shortcut for clean lines.

#![no_main]

use boliche_board_game::{Input, Replay};

const BOARD: &[u8] = b"4\n1;1;2\n2;2;1\n3;3;3;1;100;10\n4;4;3;4;500.50;400\n";

libfuzzer_sys::fuzz_target!(|plays: &[u8]| {
    let run = |replay: Replay| {
        replay.run(Input::new("board", BOARD), Input::new("plays", plays)).map_err(|error| error.to_string())
    };
    let (mut traced, mut ignore) = (Replay::default(), |_: std::fmt::Arguments| ());
    traced.trace = Some(&mut ignore);
    let outcome = run(Replay::default());
    assert_eq!(outcome, run(traced));
    match outcome {
        Ok(replayed) => assert!(replayed.report.lines().count() == 7 && replayed.warnings.len() <= 3),
        Err(message) => assert!(message.len() < 600 && !message.contains(char::is_control)),
    }
});
