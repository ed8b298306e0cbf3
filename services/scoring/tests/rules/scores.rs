//! Worked examples of each discipline.

use boliche_scoring::{Cause, Discipline, Game, Mark, Rules, score_game};

fn ten_pin(rolls: &[i32]) -> Game {
    Game::from_rolls(Rules::default(), rolls).unwrap()
}

fn after_misses(misses: usize, rolls: &[i32]) -> Vec<i32> {
    [&vec![0; misses], rolls].concat()
}

fn last_frame(game: &Game) -> (String, Option<u16>) {
    (format!("[{}", game.text().rsplit('[').next().unwrap()), game.frames().last().unwrap().score)
}

#[test]
fn a_frame_counts_only_once_it_is_settled() {
    for (rolls, text, total) in [
        (&[][..], "", 0),
        (&[1], "[1, _]", 0),
        (&[1, 3], "[1, 3]", 4),
        (&[6, 4, 1, 6], "[6, /], [1, 6]", 18),
        (&[10, 8, 1], "[X], [8, 1]", 28),
        (&[10, 10, 8, 1], "[X], [X], [8, 1]", 56),
        (&[1, 9, 2, 8], "[1, /], [2, /]", 12),
        (&[1, 9, 2, 7], "[1, /], [2, 7]", 21),
        (&[1, 9, 2, 8, 10, 0, 7, 4], "[1, /], [2, /], [X], [-, 7], [4, _]", 56),
    ] {
        let game = ten_pin(rolls);
        assert_eq!((game.text().as_str(), game.total(), game.is_complete()), (text, total, false));
    }
}

#[test]
fn frames_carry_their_value_and_the_running_total() {
    let game = ten_pin(&[10, 7, 3, 9, 0, 10, 4]);
    let frames: Vec<_> = game.frames().map(|frame| (frame.score, frame.cumulative)).collect();
    assert_eq!(frames, [(Some(20), Some(20)), (Some(19), Some(39)), (Some(9), Some(48)), (None, None), (None, None)]);
}

#[test]
fn one_call_totals_a_finished_game() {
    assert_eq!(score_game(&[1, 4, 4, 5, 6, 4, 5, 5, 10, 0, 1, 7, 3, 6, 4, 10, 2, 8, 6]), Ok(133));
    assert_eq!(score_game(&after_misses(14, &[10, 2, 3, 0, 0])), Ok(20));
    assert_eq!(score_game(&after_misses(14, &[2, 8, 2, 3, 0, 0])), Ok(17));
    assert_eq!(score_game(&[10_u8; 12]), Ok(300));
    let unfinished = score_game(&[10; 11]).unwrap_err();
    assert_eq!(unfinished.to_string(), "roll 12 (frame 10) is missing, so the game is not finished");
}

#[test]
fn an_impossible_roll_is_named_with_its_frame_and_cause() {
    for (rolls, message) in [
        (&[2, 9][..], "roll 2 (frame 1) knocks down 9 pins, but only 8 are standing"),
        (&[9, 2], "roll 2 (frame 1) knocks down 2 pins, but only 1 is standing"),
        (&[3, 4, 266], "roll 3 (frame 2) knocks down 266 pins, but only 10 are standing"),
        (&[3, -1], "roll 2 (frame 1) has a count of -1, but it must be from 0 to 7"),
        (&[10; 13], "roll 13 (frame 10) comes after the game's last ball; start a new game for it"),
    ] {
        let error = score_game(rolls).unwrap_err();
        assert_eq!((error.to_string().as_str(), error.ball_index()), (message, Some(rolls.len() - 1)));
    }
}

#[test]
fn marks_in_the_tenth_follow_the_rack() {
    for (rolls, text, score) in [
        (&[10, 10, 10][..], "[X, X, X]", Some(30)),
        (&[9, 1, 10], "[9, /, X]", Some(20)),
        (&[10, 7, 3], "[X, 7, /]", Some(20)),
        (&[10, 0, 10], "[X, -, /]", Some(20)),
        (&[0, 10, 10], "[-, /, X]", Some(20)),
        (&[9, 0], "[9, -]", Some(9)),
        (&[10], "[X, _, _]", None),
        (&[9], "[9, _]", None),
        (&[9, 1], "[9, /, _]", None),
    ] {
        let game = ten_pin(&after_misses(18, rolls));
        assert_eq!(last_frame(&game), (text.into(), score));
        assert_eq!(game.is_complete(), score.is_some());
    }
    for (rolls, cause) in [
        ([10, 6, 10], Cause::TooManyPins { pins: 10, standing: 4 }),
        ([10, 5, 6], Cause::TooManyPins { pins: 6, standing: 5 }),
        ([9, 0, 0], Cause::GameOver),
    ] {
        assert_eq!(score_game(&after_misses(18, &rolls)).unwrap_err().cause(), cause);
    }
}

#[test]
fn the_next_ball_knows_what_it_faces() {
    let faces = |rolls: &[i32]| {
        ten_pin(rolls).next_ball().map(|next| (next.frame(), next.ball(), next.pins_standing(), next.clearing_mark()))
    };
    assert_eq!(faces(&[]), Some((1, 1, 10, Mark::Strike)));
    assert_eq!(faces(&[10, 3]), Some((2, 2, 7, Mark::Spare)));
    assert_eq!(faces(&after_misses(18, &[3, 7])), Some((10, 3, 10, Mark::Strike)));
    assert_eq!(faces(&[0; 20]), None);
}

#[test]
fn no_tap_scores_a_strike_and_keeps_the_pinfall() {
    let no_tap = |pins, rolls: &[i32]| Game::from_rolls(Rules::default().with_no_tap(pins).unwrap(), rolls).unwrap();
    let nines = no_tap(9, &[9; 12]);
    assert_eq!((nines.total(), nines.is_perfect()), (300, false));
    assert!(nines.frames().flat_map(|frame| frame.balls).all(|ball| (ball.pins, ball.mark) == (9, Mark::Strike)));
    assert!(no_tap(9, &[10; 12]).is_perfect());
    assert_eq!(no_tap(7, &[7, 0, 9, 6, 4, 8]).notation(), "X -9 6/ X");
    assert_eq!(no_tap(8, &[5, 5, 8]).total(), 20);
    for pins in [-9, 0, 6, 10, 265] {
        assert_eq!(Rules::default().with_no_tap(pins).unwrap_err().cause(), Cause::InvalidNoTap { pins });
    }
}

#[test]
fn current_frame_needs_no_later_ball() {
    let read = |marks| Game::from_marks(Rules::new(Discipline::CurrentFrame), marks).unwrap();
    assert_eq!(read("X").total(), 30);
    assert_eq!(read("X 9/ 8/ 7/ 6/ 5/ 4/ 3/ 2/ X").total(), 184);
    assert_eq!(read("F/").total(), 10);
    let strikes = read("XXXXXXXXXX");
    assert_eq!((strikes.total(), strikes.is_perfect(), last_frame(&strikes).0.as_str()), (300, true, "[X]"));
}

#[test]
fn candlepin_and_duckpin_have_three_balls() {
    for discipline in [Discipline::Candlepin, Discipline::Duckpin] {
        let game = |rolls: &[i32]| Game::from_rolls(Rules::new(discipline), rolls).unwrap();
        for (rolls, text, total) in [
            (&[10, 3, 4, 2][..], "[X], [3, 4, 2]", 26),
            (&[7, 3, 5, 2, 1], "[7, /], [5, 2, 1]", 23),
            (&[3, 3, 4, 2, 1, 0], "[3, 3, 4], [2, 1, -]", 13),
            (&[0, 0, 10, 1], "[-, -, 10], [1, _, _]", 10),
        ] {
            assert_eq!((game(rolls).text().as_str(), game(rolls).total()), (text, total));
        }
        for (rolls, text, score) in [
            (&[3, 3][..], "[3, 3, _]", None),
            (&[3, 3, 4], "[3, 3, 4]", Some(10)),
            (&[3, 7, 10], "[3, /, X]", Some(20)),
            (&[10, 3, 7], "[X, 3, /]", Some(20)),
        ] {
            assert_eq!(last_frame(&game(&after_misses(27, rolls))), (text.into(), score));
        }
    }
}
