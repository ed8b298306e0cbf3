//! Undo, above all once someone has left.

use super::*;

#[test]
fn undo_takes_back_balls_and_corrections_but_no_earlier_game() {
    let mut session = open(&["Ana"], &[9, 0]);
    session.correct_frame(ANA, 1, &[10]).unwrap();
    session.roll(&[3]);
    for left in [&[10][..], &[9, 0], &[9], &[]] {
        session.run(Command::Undo).unwrap();
        assert_eq!(session.rolls(ANA), left);
    }
    session.roll(&[10; 12]);
    session.run(Command::StartNextGame).unwrap();
    assert_eq!(session.run(Command::Undo), Err(Error::NothingToUndo));
}

#[test]
fn undo_passes_over_the_300_of_a_player_who_has_left() {
    let mut session = open(&["Ana", "Bob"], &[10; 21]);
    session.run(Command::RemovePlayer(ANA)).unwrap();
    (0..9).for_each(|_| session.run(Command::Undo).unwrap());
    assert_eq!(session.run(Command::Undo), Err(Error::NothingToUndo));
    assert_eq!((session.rolls(ANA), session.rolls(BOB)), (vec![10; 12], vec![]));
}

#[test]
fn a_correction_to_the_line_of_one_who_has_left_is_undone_unless_it_finished_that_line() {
    let mut session = open(&["Ana", "Bob"], &[1; 39]);
    session.correct_frame(BOB, 10, &[2, 2]).unwrap();
    session.correct_frame(BOB, 10, &[3, 3]).unwrap();
    session.run(Command::RemovePlayer(BOB)).unwrap();
    session.correct_frame(BOB, 10, &[4, 4]).unwrap();
    for (tenth, balls_of_ana) in [(3, 20), (2, 20), (2, 19)] {
        session.run(Command::Undo).unwrap();
        assert_eq!((&session.rolls(BOB)[18..], session.rolls(ANA).len()), (&[tenth; 2][..], balls_of_ana));
    }
}

#[test]
fn a_correction_that_reopened_a_line_is_not_undone_past_the_ball_that_finished_it_again() {
    let mut session = open(&["Ana", "Bob"], &[1; 40]);
    session.correct_frame(BOB, 10, &[1, 9]).unwrap();
    session.roll(&[5]);
    session.run(Command::RemovePlayer(BOB)).unwrap();
    session.run(Command::Undo).unwrap();
    assert_eq!((&session.rolls(BOB)[18..], session.rolls(ANA).len()), (&[1, 9, 5][..], 19));
}
