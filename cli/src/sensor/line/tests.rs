use super::*;

fn all_mean(lines: &[&str], ball: Ball, mark: &str) {
    for line in lines {
        assert_eq!(read(line), Ok(Some(SensedRoll { mark: mark.into(), ..unmarked(ball.clone()) })), "{line:?}");
    }
}

fn count(pins: i32) -> Ball {
    Ball { pins: Some(pins), ..Ball::default() }
}

fn standing(pins: &[i32]) -> Ball {
    Ball { standing: pins.into(), cleared: pins.is_empty(), ..Ball::default() }
}

#[test]
fn counts_are_read_as_people_and_programs_write_them() {
    let sevens =
        ["7", " 7\t", "07", "7.0", "７", "\"7\",,", "\u{2}7\u{3}", "7 pins", "Pins: 7", "7 # Ana", r#"{"pins": 7}"#];
    all_mean(&sevens, count(7), "");
    all_mean(&["0", "-", "–", "g", "Gutter", "miss", r#"{"pins":0,"standing":[],"foul":false}"#], count(0), "");
    all_mean(&["1 pin"], count(1), "");
    all_mean(&["10"], count(10), "");
    all_mean(&["15"], count(15), "");
}

#[test]
fn marks_need_no_knowledge_of_the_game() {
    all_mean(&["X", "x", "×", "STRIKE!"], standing(&[]), "X");
    all_mean(&["/", "spare"], standing(&[]), "/");
    all_mean(&["F", "falta", r#"{"foul": true}"#], Ball { foul: true, ..Ball::default() }, "");
    all_mean(&["S8", "(8)", "8*", "⑧"], Ball { split: true, ..count(8) }, "");
    all_mean(&["5F"], Ball { foul: true, ..count(5) }, "");
    all_mean(&["H"], Ball { pins: Some(5), ..standing(&[1, 2, 4, 5]) }, "");
}

#[test]
fn the_pins_standing_are_a_list_or_follow_a_word() {
    let split =
        ["7-10", "7 10", "7,10", "[7, 10]", "{7;10}", "standing 7 and 10", "Pins left: 7-10", r#"{"standing":[7,10]}"#];
    all_mean(&split, standing(&[7, 10]), "");
    all_mean(&["[5]", "standing=5", "em pé: 5"], standing(&[5]), "");
    all_mean(&["left 10 7"], standing(&[10, 7]), "");
    all_mean(&["[]", "standing: none", "standing:", r#"{"standing": []}"#], standing(&[]), "");
}

#[test]
fn what_could_be_something_else_is_refused() {
    let frames = ["7 2", "[7, 2]", "[-]", "standing", "pin 7", "72", "7-", "7/", "X X", "9,0", "5 5"];
    let others =
        ["-3", "16", "7.5", "7-11", "0000000010", "S", "C", "ready", "12:30 7", "{}", "[", "2 left", "2 pins left"];
    for line in frames.into_iter().chain(others).chain([r#"{"lane": 2, "pins": 7}"#, r#"{"pins": [7]}"#]) {
        assert!(read(line).is_err(), "{line:?} gave {:?}", read(line));
    }
    for line in ["", " \t", "# lane 7", ",,"] {
        assert_eq!(read(line), Ok(None));
    }
}
