//! Marks as people type them.

use boliche_scoring::{Cause, Discipline, Error, Game, Mark, Rules};

fn read(marks: &str) -> Result<Game, Error> {
    Game::from_marks(Rules::default(), marks)
}

#[test]
fn a_game_reads_the_same_in_every_spelling() {
    for marks in [
        "X 7/ 9- X -8 8/ -6 X X X81",
        "X7/9-X-88/-6XXX81",
        "X|7/|9-|X|-8|8/|-6|X|X|X||81",
        "X, 7/, 9-, X, -8, 8/, -6, X, X, X81",
        "[X], [7, /], [9, -], [X], [-, 8], [8, /], [-, 6], [X], [X], [X, 8, 1]",
        " x\t73 90 x g8 82 06 x x x 8 1\r\n",
        "Ｘ\u{3000}７／，９－ × –8 8/\u{A0}−6;ｘ X X81",
    ] {
        let game = read(marks).unwrap();
        assert_eq!((game.notation().as_str(), game.total()), ("X 7/ 9- X -8 8/ -6 X X X81", 167), "{marks}");
    }
}

#[test]
fn parts_of_games_fouls_and_splits_are_read() {
    for (marks, notation) in [
        ("", ""),
        ("X 7 ", "X 7"),
        ("64", "6/"),
        ("f/ 5F", "F/ 5F"),
        ("S8/ s71 (8)1 8*- ⑧/ ①2", "S8/ S71 S81 S8- S8/ S12"),
        ("[1, /], [2, /], [X], [-, 7], [4, _]", "1/ 2/ X -7 4"),
        ("[4, /], [_, _]", "4/"),
        ("[1, 0], [4, /],", "1- 4/"),
        ("X10X", "X 1- X"),
        ("X X X X X X X X X X X X", "X X X X X X X X X XXX"),
        ("X X X X X X X X X X10", "X X X X X X X X X X1-"),
    ] {
        assert_eq!(read(marks).unwrap().notation(), notation, "{marks}");
    }
}

#[test]
fn what_is_not_a_game_is_refused_at_its_ball() {
    for (marks, index, cause) in [
        ("/5", 0, Cause::WrongMark { found: Mark::Spare, expected: Mark::Strike }),
        ("5X", 1, Cause::WrongMark { found: Mark::Strike, expected: Mark::Spare }),
        ("FX", 1, Cause::WrongMark { found: Mark::Strike, expected: Mark::Spare }),
        ("56", 1, Cause::TooManyPins { pins: 6, standing: 5 }),
        ("X 7 X", 2, Cause::ShortFrame),
        ("[7, _], [2, 1]", 1, Cause::ShortFrame),
        ("[_, 7]", 0, Cause::BallAfterBlank),
        ("X 10 X", 1, Cause::AmbiguousTen),
        ("10 81", 0, Cause::AmbiguousTen),
        ("7 2 81", 2, Cause::TooManyPins { pins: 81, standing: 10 }),
        ("X 7 2 81", 2, Cause::ShortFrame),
        ("X 7 2 06", 2, Cause::ShortFrame),
        ("2 9", 1, Cause::TooManyPins { pins: 9, standing: 8 }),
        ("[X, 7, 2], [X]", 1, Cause::MisplacedBracket),
        ("[X], [7, 2", 3, Cause::MisplacedBracket),
        ("7?", 1, Cause::UnknownMark { found: '?' }),
        ("٧", 0, Cause::UnknownMark { found: '٧' }),
        ("S", 0, Cause::MalformedSplit),
        ("(8", 0, Cause::MalformedSplit),
        ("X*", 1, Cause::MalformedSplit),
        ("⑨", 0, Cause::NotASplit),
        ("1S8", 1, Cause::NotASplit),
        ("72]", 2, Cause::MisplacedBracket),
        ("XXXXXXXXXXXXX", 12, Cause::GameOver),
    ] {
        let error = read(marks).unwrap_err();
        assert_eq!((error.ball_index(), error.cause()), (Some(index), cause), "{marks}");
    }
}

#[test]
fn errors_hint_and_never_repeat_raw_text() {
    let message = |marks: &str| read(marks).unwrap_err().to_string();
    assert!(message("X 10").contains("write X for a strike"));
    assert!(message("\u{1b}[2J").starts_with(r"roll 1 (frame 1) is '\u{1b}' (U+001B), which is not a mark"));
    assert!(message("X\u{202E}").is_ascii());
    assert_eq!(message(&" ".repeat(1025)), "the marks are longer than 1024 bytes; give one game");
}

#[test]
fn a_third_ball_is_marked_by_its_count_even_when_that_is_10() {
    let read = |marks| Game::from_marks(Rules::new(Discipline::Candlepin), marks);
    assert_eq!(read("--10 F-10").unwrap().total(), 20);
    assert_eq!(read("--1 010 1-0").unwrap().total(), 3);
    assert_eq!(read("33/").unwrap_err().cause(), Cause::WrongMark { found: Mark::Spare, expected: Mark::Count(4) });
    assert_eq!(read("33 X").unwrap_err().cause(), Cause::ShortFrame);
}

#[test]
fn under_no_tap_a_high_enough_count_reads_as_a_strike() {
    let read = |marks| Game::from_marks(Rules::default().with_no_tap(9).unwrap(), marks);
    assert_eq!(read("9 X 81").unwrap().notation(), "X X 81");
    assert!(read("9/").is_err() && read("9- X").is_err() && read("[9, /], [X]").is_err());
}
