//! Five-pin.

use boliche_scoring::{Ball, Cause, Discipline, Error, Game, Mark, Pins, Rules};

use crate::play;

fn rules() -> Rules {
    Rules::new(Discipline::FivePin)
}

fn read(marks: &str) -> Result<Game, Error> {
    Game::from_marks(rules(), marks)
}

fn leaving(numbers: &[u8]) -> Ball {
    Ball::leaving(Pins::new(numbers.iter().copied()).unwrap())
}

#[test]
fn frames_and_bonuses_are_candlepins_with_15_for_a_rack() {
    let perfect = Game::from_rolls(rules(), &[15; 12]).unwrap();
    assert_eq!((perfect.total(), perfect.is_perfect(), Game::new(rules()).max_possible()), (450, true, 450));
    for (rolls, total) in [(&[15, 5, 3, 2][..], 33), (&[13, 2, 5, 5, 0], 30), (&[5, 5, 5, 2, 0, 0], 17)] {
        assert_eq!(Game::from_rolls(rules(), rolls).unwrap().total(), total);
    }
}

#[test]
fn a_first_ball_has_a_letter_where_its_pins_are_known() {
    for (ball, text) in [
        (leaving(&[1, 2, 4, 5]), "H"),
        (leaving(&[1, 4, 5]), "S"),
        (leaving(&[1, 2, 5]), "S"),
        (leaving(&[4, 5]), "C"),
        (leaving(&[1, 2]), "C"),
        (leaving(&[1, 5]), "A"),
        (leaving(&[1]), "L"),
        (leaving(&[5]), "R"),
        (leaving(&[3]), "10"),
        (Ball::new(5), "5"),
        (Ball::new(13), "13"),
        (Ball::new(11), "A"),
    ] {
        assert_eq!(play(rules(), &[ball]).unwrap().notation(), format!("[{text}, _, _]"));
    }
    let late = [Ball::new(0), leaving(&[1, 2, 4, 5]), Ball::cleared()];
    assert_eq!(play(rules(), &late).unwrap().text(), "[-, 5, 10]");
}

#[test]
fn a_count_that_the_standing_pins_cannot_make_is_refused() {
    // After a 2 and a 3, the ten that stand are a 2, a 3 and the 5, and never both twos.
    for rolls in [&[1][..], &[14], &[11, 3], &[13, 1], &[2, 4], &[2, 3, 4], &[2, 3, 6]] {
        let pins = *rolls.last().unwrap();
        assert_eq!(Game::from_rolls(rules(), rolls).unwrap_err().cause(), Cause::ImpossibleCount { pins });
    }
    for (marks, pins) in [("[H, 9]", 9), ("[S, 6]", 6), ("[C, 4]", 4)] {
        assert_eq!(read(marks).unwrap_err().cause(), Cause::ImpossibleCount { pins });
    }
    for (balls, cause) in [
        (&[leaving(&[6])][..], Cause::NoSuchFivePin { number: 6 }),
        (&[leaving(&[1, 2]), leaving(&[3])], Cause::PinAlreadyDown { pin: 3 }),
        (&[Ball::new(2), leaving(&[1, 5])], Cause::ImpossibleLeave),
    ] {
        assert_eq!(play(rules(), balls).unwrap_err().cause(), cause);
    }
    assert_eq!(rules().with_no_tap(9).unwrap_err().to_string(), "five-pin has no no-tap");
}

#[test]
fn a_foul_keeps_its_pins_and_costs_15_and_a_deficit_is_carried_on() {
    let game = read("[H, 5F, 2], [XF], [-, -, -], [13, /], [F, 2F, 3], [X], [X], [X]").unwrap();
    let frames =
        Vec::from_iter(game.frames().map_while(|frame| Some((frame.score?, frame.deficit, frame.cumulative?))));
    assert_eq!(frames, [(0, 3, 0), (0, 0, 0), (0, 0, 0), (15, 0, 12), (0, 25, 0), (45, 0, 32)]);
    assert_eq!(game.text(), "[H, 5F, 2], [XF], [-, -, -], [13, /], [-F, 2F, 3], [X], [X], [X]");

    let fouled = read(&format!("XF{}", " X".repeat(11))).unwrap();
    assert_eq!((fouled.total(), fouled.is_perfect()), (435, false));
}

#[test]
fn marks_are_read_in_frames_or_ball_by_ball_but_counts_never_run_together() {
    for marks in ["[H, 5F, 2], [X], [10, /]", "h 5f 2 x 10 5", "H5F2 X 10/", "H,5F,2,X,,,10,/"] {
        assert_eq!(read(marks).unwrap().text(), "[H, 5F, 2], [X], [10, /]", "{marks}");
    }
    assert_eq!(read("[H, 52]").unwrap_err().cause(), Cause::TooManyPins { pins: 52, standing: 10 });
    assert_eq!(read("[H05]").unwrap_err().cause(), Cause::NotOneBall);
    assert_eq!(read("[2, H]").unwrap_err().cause(), Cause::LateLetter { found: Mark::HeadPin });
}
