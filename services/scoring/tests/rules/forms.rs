//! The forms in which a game is written: frames, lists of balls, cells, and several players' turns.

use boliche_scoring::{Cause, Discipline, Error, Game, Rules, deal};

/// The marks of a text, which must be the same whichever way its plain numbers are taken first.
fn read_as(discipline: Discipline, text: &str) -> Result<String, (Option<usize>, Cause)> {
    let marks = |game: Result<Game, Error>| game.map(|game| game.notation()).map_err(|e| (e.ball_index(), e.cause()));
    let read = marks(Game::from_marks(Rules::new(discipline), text));
    assert_eq!(read.clone().ok(), marks(Game::from_text(Rules::new(discipline), text)).ok(), "{text}");
    read
}

fn read(text: &str) -> Result<String, (Option<usize>, Cause)> {
    read_as(Discipline::TenPin, text)
}

#[test]
fn frames_may_hold_counts_and_be_nested_quoted_or_printed() {
    for (text, marks) in [
        ("[10], [10], [8, 1]", "X X 81"),
        ("[ [1, 9], [2, 8], [10], [0, 7], [4, ] ]", "1/ 2/ X -7 4"),
        (r#""[10]","[10]","[8, 1]""#, "X X 81"),
        (r#"[["X"], ['7', '/']]"#, "X 7/"),
        (r#"["X", "7/", "9-"]"#, "X 7/ 9-"),
        ("{{10, 0}, {0, 10}, {3, 4}};", "X -/ 34"),
        ("[X, _], [7, 2]", "X 72"),
        ("8/9-X_X_6/4/X_8-X_XXX", "8/ 9- X X 6/ 4/ X 8- X XXX"),
        ("[1, /], [2, /] -> 12 pontos", "1/ 2/"),
        ("[4, /],        -> 0  points WINNER", "4/"),
        ("10, 7 / 2, 0 / 10", "X 72 -/"),
        ("7/3 8/1 9/0", "7/ 81 9-"),
        ("00000000000000000000", "-- -- -- -- -- -- -- -- -- --"),
        ("90 90 90 90 90 90 90 90 90 81", "9- 9- 9- 9- 9- 9- 9- 9- 9- 81"),
    ] {
        assert_eq!(read(text).as_deref(), Ok(marks), "{text}");
    }
}

#[test]
fn text_that_cannot_be_frames_is_read_ball_by_ball() {
    for (text, marks) in [
        ("6,3,9,0,X,9,1", "63 9- X 9/"),
        ("8 G 9 1 10 7 F", "8- 9/ X 7F"),
        ("{ 1,4, 4,5 };", "14 45"),
        ("[1, 9, 4, 6, 3]", "1/ 4/ 3"),
        ("[10, 0]", "X -"),
        ("[X, 10, X]", "X X X"),
        ("10 10 10", "X X X"),
        ("10.0;;8.0;1.0;;", "X 81"),
        ("X,,S7,/,X_,9,-", "X S7/ X 9-"),
        ("9 / 9 / 9", "9/ 9/ 9"),
        ("X\t\t7\t2", "X 72"),
    ] {
        assert_eq!(read(text).as_deref(), Ok(marks), "{text}");
    }
}

#[test]
fn plain_numbers_are_marks_or_counts_as_the_caller_says() {
    assert_eq!(Game::from_marks(Rules::default(), "81 72").unwrap().total(), 18);
    let refused = Game::from_text(Rules::default(), "81 72").unwrap_err();
    assert_eq!(refused.cause(), Cause::TooManyPins { pins: 81, standing: 10 });
}

#[test]
fn an_empty_cell_is_refused_unless_it_follows_a_strike_or_stands_before_fill_balls() {
    for (text, index, cause) in [
        ("X,7/,,X,-8,8/,-6,X,X,X81", 3, Cause::EmptyFrame),
        ("X;7/; ;X", 3, Cause::EmptyFrame),
        ("X\t7/\t\tX", 3, Cause::EmptyFrame),
        ("X|7/||X", 3, Cause::EmptyFrame),
        (r#""X","7/","","X""#, 3, Cause::EmptyFrame),
        ("X,,,7/", 1, Cause::EmptyFrame),
        ("[7, /], [], [X]", 2, Cause::EmptyFrame),
        ("X,7,/,,X", 3, Cause::EmptyCell),
        ("X,7,,2", 2, Cause::ShortFrame),
        ("3,4,7,,2", 3, Cause::EmptyCell),
    ] {
        assert_eq!(read(text), Err((Some(index), cause)), "{text}");
    }
    for (text, marks) in [("X,,7/,9-,,,", "X 7/ 9-"), (",,X,\t\t7/", "X 7/"), ("7,3,,10,,,1", "7/ X 1")] {
        assert_eq!(read(text).as_deref(), Ok(marks), "{text}");
    }
    assert!(read("5/|5/|5/|5/|5/|5/|5/|5/|5/|5/||5").unwrap().ends_with(" 5/5"));
}

#[test]
fn x_on_a_third_ball_takes_the_rest_with_no_bonus() {
    for discipline in [Discipline::Candlepin, Discipline::Duckpin] {
        assert_eq!(Game::from_marks(Rules::new(discipline), "35X 123").unwrap().total(), 16);
        assert_eq!(read_as(discipline, "X,,,7,/,,3,5,X").as_deref(), Ok("X 7/ 352"));
    }
}

#[test]
fn a_cell_holds_one_frame() {
    let read = |row: &str| Game::from_frames(Rules::default(), &Vec::from_iter(row.split(',')));
    for (row, total) in [
        ("10,7 / 3,9 / 0,10,0 / 8,8 / 2,0 / 6,10,10,10 / 8 / 1", 167),
        ("10 0,73,90.0,X-,08,8 2,[-6],X,10.0,X 8 1", 167),
        ("9/-,9/-,9/-,9/-,9/-,9/-,9/-,9/-,9/-,7/2/0", 90),
        ("9-,9-,9-,9-,9-,9-,9-,9-,9-,7/2", 93),
        ("X,81,,", 28),
    ] {
        assert_eq!(read(row).map(|game| game.total()), Ok(total), "{row}");
    }
    for (row, cause) in [("X,,X", Cause::EmptyFrame), ("7,2", Cause::ShortFrame), ("X7,2", Cause::FullFrame)] {
        assert_eq!(read(row).unwrap_err().cause(), cause, "{row}");
    }
}

#[test]
fn one_mark_is_one_ball() {
    let mut game = Game::new(Rules::default());
    for mark in ["10", " s8", "/", "G", "f", "x_"] {
        game.roll_mark(mark).unwrap();
    }
    for mark in ["7/", "", "7 2", "99999999999999999999"] {
        assert_eq!(game.roll_mark(mark).unwrap_err().cause(), Cause::NotOneBall, "{mark}");
    }
    assert_eq!(game.notation(), "X S8/ -F X");
}

#[test]
fn a_partys_balls_are_dealt_a_frame_each() {
    let frames = |players, text: &str| {
        deal(Rules::default(), players, text).map(|balls| Vec::from_iter(balls.iter().map(|ball| ball.frame)))
    };
    for text in ["{1, 9, 4, 6, 3}", "1/ 4/ 3", "[1, 9], [4, 6], [3, _]", "1,/,4,/,3"] {
        assert_eq!(frames(2, text), Ok(vec![1, 1, 1, 1, 2]), "{text}");
    }
    assert_eq!(frames(6, &"X ".repeat(72)).unwrap()[53..58], [9, 10, 10, 10, 10]);
    let refused = frames(2, &"X".repeat(25)).unwrap_err();
    assert_eq!((refused.ball_index(), refused.cause()), (Some(24), Cause::GameOver));
}
