//! Files that are errors, each with its line, its cause and what was expected.

use std::io;

use super::*;

#[track_caller]
fn refused(outcome: Result<ReplayGameResponse, String>, place: &str, cause: &str) {
    let error = outcome.unwrap_err();
    assert!(error.starts_with(&format!("{place}: ")) && error.contains(cause), "{error}");
    assert!(error.contains("; expected "), "{error}");
}

#[track_caller]
fn board_line(number: usize, line: &str, cause: &str) {
    refused(replay(with_line(BOARD, number, line), PLAYS), &format!("board:{number}"), cause);
}

#[track_caller]
fn plays_line(number: usize, line: &str, cause: &str) {
    refused(replay(BOARD, with_line(PLAYS, number, line)), &format!("plays:{number}"), cause);
}

#[test]
fn a_line_that_does_not_parse() {
    plays_line(4, "3:1;2", "\"3:1;2\" has 2 fields; expected id;player;die");
    plays_line(4, "3;1;24;2;6", "has 5 fields");
    plays_line(4, "3,1,2", "has 1 field;");
    plays_line(4, "3;;2", "the player is \"\"");
    plays_line(4, "id;jogador;dado", "the id is \"id\"");
    plays_line(4, "3;1;DUMP", "the die is \"DUMP\"");
    plays_line(1, "7%2", "expected instructions%players%cash");
    board_line(3, "2;2;3;200;10", "expected id;position;3;type;price;rent");
    board_line(3, "2;2;3;1;200;10;9", "has 7 fields");
    board_line(4, "3;4", "expected id;position;kind");
}

#[test]
fn a_malformed_first_line_of_data_is_no_title() {
    for line in ["l;1;1", "x;y;1", "1;um;um", "1 1 1", "1 1 x", "1:1:1", "l:1:1", "-1;1;1", ";1;1;1", "1"] {
        board_line(2, line, "");
        plays_line(2, line, "");
    }
}

#[test]
fn a_missing_or_mistyped_header() {
    for first in ["1;1;1", "7;2;6", "7,2,5", "7 2 1000", "7%x", "DUMP"] {
        plays_line(1, first, "the header is missing");
    }
    for first in ["1;1;1", "5O", "-5", "cinco"] {
        board_line(1, first, "the header is missing");
    }
    refused(replay("", PLAYS), "board:1", "empty");
    refused(replay(BOARD, "\u{FEFF}\n;;\n"), "plays:1", "empty");
}

#[test]
fn a_die_outside_1_to_6() {
    for die in ["0", "7", "-1", "2.5", "257", "18446744073709551617"] {
        plays_line(5, &format!("4;2;{die}"), "expected 1 to 6");
    }
}

#[test]
fn an_unknown_player_kind_or_type() {
    plays_line(3, "2;3;1", "the player is \"3\"; expected 1 to 2");
    plays_line(3, "2;0;1", "the player is \"0\"");
    board_line(4, "3;4;4", "the kind is \"4\"");
    board_line(3, "2;2;3;6;200;10", "the property type is \"6\"");
}

#[test]
fn a_position_repeated_or_missing() {
    board_line(4, "3;2;2", "position 2 is already on line 3");
    board_line(4, "3;9;2", "4 is missing");
    board_line(4, "3;0;2", "the position is \"0\"");
}

#[test]
fn no_start_or_several() {
    refused(replay(with_line(BOARD, 2, "1;1;2"), PLAYS), "board:1", "no start");
    refused(replay("0", PLAYS), "board:1", "no start");
    board_line(4, "3;4;1", "the start is already on line 2");
}

#[test]
fn a_negative_ambiguous_or_malformed_amount() {
    for (cause, amounts) in [
        ("is negative", &["-200", "-0.01", "-R$ 5"][..]),
        ("is ambiguous", &["1.000", "1,000", "150.500"]),
        ("too many decimals", &["0.125", "1000.000", "1.2345"]),
        ("is not a number", &["x", "1e3", "NaN", "1.2.3", "10.00,5", "2 00", "1,000,00", "5.", "+5"]),
        ("is too large", &["92233720368547758.08"]),
    ] {
        for amount in amounts {
            board_line(3, &format!("2;2;3;1;{amount};10"), cause);
            board_line(3, &format!("2;2;3;1;200;{amount}"), cause);
            plays_line(1, &format!("7%2%{amount}"), cause);
        }
    }
    board_line(3, "2;2;3;1;10%;R$ 200", "the price \"10%\" is not a number");
}

#[test]
fn overflow() {
    board_line(3, "2;2;3;1;92233720368547758;200", "overflows");
    let plays = format!("0%2%92233720368546000\n{}", "1;1;1\n".repeat(20));
    refused(replay("1\n1;1;1", plays), "plays:5", "overflows");
}

#[test]
fn past_the_limits() {
    plays_line(1, "7%0%1000", "1 to the limit of 1000");
    plays_line(1, "7%1001%1000", "1 to the limit of 1000");
    board_line(4, "3;100001;2", "limit is 100000");
    assert_eq!(replay(BOARD, "1%1000%0\n1;1000;1").unwrap().statistics.unwrap().players.len(), 1_000);
}

#[test]
fn an_endless_line() {
    for byte in [0, b'1', b' ', b';'] {
        let plays = Input::new("plays", io::Read::chain(&b"7%2%1000\n"[..], io::repeat(byte)));
        let outcome = Replay::default().run(Input::new("board", BOARD.as_bytes()), plays);
        refused(outcome.map_err(|error| error.to_string()), "plays:2", "too long");
    }
}

#[test]
fn the_first_fault_is_the_one_named_counting_blank_lines() {
    let plays = with_line(&with_line(PLAYS, 3, "\n\n2;2;9"), 7, "junk").replace('\n', "\r\n");
    refused(replay(BOARD, plays), "plays:5", "the die");
}

#[test]
fn echoed_text_is_escaped_and_cut_short() {
    let error = replay(BOARD, with_line(PLAYS, 3, &format!("\u{1B}[2J\u{202E}{}", "x".repeat(999)))).unwrap_err();
    assert!(error.contains(r"\u{1b}[2J\u{202e}") && error.len() < 150, "{error}");
}
