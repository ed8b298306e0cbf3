//! What each command refuses, and which events do not fit.

use super::*;

#[test]
fn a_correction_moves_no_other_ball_and_must_fit_its_frame() {
    let mut session = open(&["Ana"], &[9, 0, 4, 5, 3]);
    let frame = FrameNumber::new;
    assert_eq!(session.correct_frame(ANA, 1, &[5]), Err(Error::FrameUnfinished(frame(1))));
    assert_eq!(session.correct_frame(ANA, 1, &[]), Err(Error::FrameUnfinished(frame(1))));
    assert_eq!(session.correct_frame(ANA, 1, &[10, 3]), Err(Error::FrameOverrun(frame(1))));
    assert_eq!(session.correct_frame(ANA, 4, &[1]), Err(Error::FrameNotBegun { asked: frame(4), begun: 3 }));
    assert_eq!(session.correct_frame(BOB, 1, &[1]), Err(Error::NoSuchPlayer));
    session.correct_frame(ANA, 1, &[10]).unwrap();
    session.correct_frame(ANA, 3, &[]).unwrap();
    assert_eq!(session.rolls(ANA), [10, 4, 5]);
}

#[test]
fn a_line_that_nobody_can_bowl_on_stays_finished() {
    let mut session = open(&["Ana", "Bob"], &[1; 40]);
    session.run(Command::RemovePlayer(BOB)).unwrap();
    assert_eq!(session.correct_frame(BOB, 10, &[1, 9]), Err(Error::FrameUnfinished(FrameNumber::new(10))));
    session.run(Command::StartNextGame).unwrap();
    assert_eq!(session.correct_frame(ANA, 10, &[1, 9]), Err(Error::FrameUnfinished(FrameNumber::new(10))));
    session.correct_frame(ANA, 10, &[1, 9, 5]).unwrap();
    assert_eq!(session.series_total(ANA, session.current_game()), 33);
}

#[test]
fn the_next_game_needs_this_one_over_and_one_bought() {
    let mut session = open(&["Ana"], &[1; 19]);
    session.run(Command::SetGamesBought(1)).unwrap();
    assert_eq!(session.run(Command::StartNextGame), Err(Error::GameNotOver));
    session.roll(&[1]);
    assert_eq!(session.run(Command::StartNextGame), Err(Error::NoGamesLeft(1)));
    session.run(Command::SetGamesBought(0)).unwrap();
    for _ in 1..100 {
        session.run(Command::StartNextGame).unwrap();
        session.roll(&[10; 12]);
    }
    assert_eq!(session.run(Command::StartNextGame), Err(Error::TooManyGames));
    assert_eq!(session.run(Command::SetGamesBought(99)), Err(Error::GamesBought { least: GameNumber::new(100) }));
}

#[test]
fn a_party_has_one_to_six_players_and_a_hundred_in_all() {
    let mut session = open(&["Ana"], &[]);
    assert_eq!(session.run(Command::RemovePlayer(ANA)), Err(Error::LastPlayer));
    for id in 2..=95 {
        session.run(Command::AddPlayer(newcomer("Guest"))).unwrap();
        session.run(Command::RemovePlayer(PlayerId::new(id))).unwrap();
    }
    assert_eq!(session.run(Command::RemovePlayer(BOB)), Err(Error::NoSuchPlayer));
    (0..5).for_each(|_| session.run(Command::AddPlayer(newcomer("Guest"))).unwrap());
    assert_eq!(session.run(Command::AddPlayer(newcomer("Guest"))), Err(Error::LaneFull));
    session.run(Command::RemovePlayer(ANA)).unwrap();
    assert_eq!(session.run(Command::AddPlayer(newcomer("Guest"))), Err(Error::TooManyPlayers));
}

#[test]
fn an_event_that_cannot_follow_is_named() {
    let bowled = |game, player, frame| {
        Event::Bowled(Bowled { game: GameNumber::new(game), player, frame: FrameNumber::new(frame), ball: ball(1) })
    };
    let undone = open(&["Ana"], &[1]).decide(Command::Undo).unwrap();
    for (event, misfit) in [
        (bowled(2, ANA, 1), Misfit::NoLine(GameNumber::new(2), ANA)),
        (bowled(1, BOB, 1), Misfit::NoLine(FIRST_GAME, BOB)),
        (bowled(1, ANA, 2), Misfit::NoFrame(FrameNumber::new(2))),
        (bowled(1, ANA, i32::MIN), Misfit::NoFrame(FrameNumber::new(i32::MIN))),
        (Event::PlayerUpdated(newcomer("Bob").admit(BOB, HandicapBasis::default())), Misfit::NoPlayer(BOB)),
        (undone, Misfit::NothingToUndo(ANA)),
    ] {
        assert_eq!(open(&["Ana"], &[]).apply(&event, Time(0)), Err(misfit));
    }
}
