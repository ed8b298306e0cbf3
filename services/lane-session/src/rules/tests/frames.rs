//! Frames that went to the wrong player.

use super::*;

#[test]
fn a_frame_goes_to_whoever_bowled_it_and_comes_back_by_one_undo() {
    let mut session = open(&["Ana", "Bob"], &[1, 2, 3, 4, 5, 5]);
    session.hand(ANA, None, BOB, false).unwrap();
    assert_eq!(
        (session.rolls(ANA), session.rolls(BOB), session.name_up()),
        (vec![1, 2], vec![3, 4, 5, 5], Some("Ana"))
    );
    session.run(Command::Undo).unwrap();
    assert_eq!(
        (session.rolls(ANA), session.rolls(BOB), session.name_up()),
        (vec![1, 2, 5, 5], vec![3, 4], Some("Bob"))
    );
}

#[test]
fn half_a_frame_is_finished_by_the_player_who_gets_it() {
    let mut session = open(&["Ana", "Bob"], &[7]);
    session.hand(ANA, None, BOB, false).unwrap();
    session.roll(&[2]);
    assert_eq!((session.rolls(ANA), session.rolls(BOB), session.name_up()), (vec![], vec![7, 2], Some("Ana")));
}

#[test]
fn two_who_bowled_in_each_others_place_exchange_any_frame() {
    let mut session = open(&["Ana", "Bob"], &[10, 3, 4, 1, 1, 2]);
    assert_eq!(session.hand(ANA, Some(1), BOB, false), Err(Error::FrameNotLatest(FrameNumber::new(1))));
    assert_eq!(session.hand(ANA, None, BOB, false), Err(Error::CannotTakeFrame));
    assert_eq!(session.hand(ANA, None, ANA, true), Err(Error::SamePlayer));
    session.hand(ANA, Some(1), BOB, true).unwrap();
    assert_eq!((session.rolls(ANA), session.rolls(BOB)), (vec![3, 4, 1, 1], vec![10, 2]));
}

#[test]
fn a_tenth_frame_does_not_fit_an_earlier_one() {
    let mut session = open(&["Ana"], &[10; 12]);
    session.run(Command::AddPlayer(newcomer("Bob"))).unwrap();
    assert_eq!(session.hand(ANA, None, BOB, false), Err(Error::FrameOverrun(FrameNumber::new(1))));
}

#[test]
fn a_frame_stays_where_it_was_handed_once_either_player_has_left() {
    let mut session = open(&["Ana", "Bob"], &[3, 4]);
    session.hand(ANA, None, BOB, false).unwrap();
    session.run(Command::RemovePlayer(BOB)).unwrap();
    assert_eq!((session.run(Command::Undo), session.frames_begun()), (Err(Error::NothingToUndo), 1));

    let mut session = open(&["Ana", "Bob"], &[[3, 4].as_slice(), &[1; 38]].concat());
    session.hand(ANA, Some(1), BOB, true).unwrap();
    session.run(Command::RemovePlayer(BOB)).unwrap();
    assert_eq!((session.run(Command::Undo), session.rolls(ANA)), (Err(Error::NothingToUndo), vec![1; 20]));
}
