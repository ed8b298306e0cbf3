//! Limited guests.

use super::*;

fn limited(names: &[&str], rolls: &[i32]) -> Session {
    Session { limited_guests: true, ..open(names, rolls) }
}

fn is_refused(session: &mut Session, command: Command) -> bool {
    let (is_offered, outcome) = (session.allows_guests(command.clone()), session.as_guest(Time(0), command));
    assert_eq!(is_offered, outcome.is_ok());
    assert!(matches!(outcome, Ok(()) | Err(Error::GuestLimited(_))), "{outcome:?}");
    outcome.is_err()
}

#[test]
fn they_fill_only_the_places_that_were_sold() {
    let (mut session, add) = (limited(&["Ana", "Bob"], &[]), || Command::AddPlayer(newcomer("Cleo")));
    assert!(is_refused(&mut session, add()));
    session.run(add()).unwrap();
    assert!(!is_refused(&mut session, Command::RemovePlayer(BOB)) && !is_refused(&mut session, add()));

    session.roll(&[10; 36]);
    assert!(!is_refused(&mut session, Command::RemovePlayer(ANA)) && is_refused(&mut session, add()));
    assert!(!is_refused(&mut session, Command::StartNextGame) && !is_refused(&mut session, add()));
}

#[test]
fn they_cannot_begin_a_game_again_by_leaving_and_coming_back() {
    let (mut session, add) = (limited(&["Ana", "Bob"], &[1; 10]), || Command::AddPlayer(newcomer("Bob")));
    assert!(!is_refused(&mut session, Command::RemovePlayer(BOB)) && is_refused(&mut session, add()));
    session.roll(&[1; 14]);
    assert!(!is_refused(&mut session, Command::StartNextGame) && !is_refused(&mut session, add()));
}

#[test]
fn they_give_nobody_a_handicap_or_no_tap() {
    let mut session = limited(&["Ana", "Bob"], &[]);
    let handicap = |pins| PlayerChange { handicap: Some(Handicap::Pins(pins)), ..Default::default() };
    session.run(Command::UpdatePlayer(ANA, handicap(20))).unwrap();
    assert!(is_refused(&mut session, Command::UpdatePlayer(ANA, handicap(21))));
    assert!(is_refused(
        &mut session,
        Command::UpdatePlayer(ANA, PlayerChange { no_tap: Some(NoTap::new(9)), ..handicap(20) })
    ));
    assert!(!is_refused(
        &mut session,
        Command::UpdatePlayer(ANA, PlayerChange { name: Some("Bia".into()), ..handicap(20) })
    ));

    let helped = NewPlayer { handicap: Handicap::Pins(20), ..newcomer("Cleo") };
    let instead_of = |player| Command::Substitute { player, substitute: helped.clone(), from_next_game: true };
    assert!(is_refused(&mut session, instead_of(BOB)) && !is_refused(&mut session, instead_of(ANA)));
    assert!(is_refused(
        &mut session,
        Command::Substitute { player: ANA, substitute: newcomer("Bia"), from_next_game: false }
    ));
    session.run(Command::RemovePlayer(BOB)).unwrap();
    assert!(is_refused(&mut session, Command::AddPlayer(helped)));
}

#[test]
fn they_never_get_more_than_three_steps_back() {
    let mut session = limited(&["Ana"], &[1; 10]);
    let undos = |session: &mut Session| (0..10).take_while(|_| !is_refused(session, Command::Undo)).count();
    assert_eq!(undos(&mut session), 3);
    session.roll(&[1]);
    assert_eq!(undos(&mut session), 1);
    assert!(is_refused(
        &mut session,
        Command::Correct { game: None, player: ANA, frame: FrameNumber::new(4), balls: Vec::new() }
    ));

    session.run(Command::UpdateOptions(Options { limited_guests: Some(false), ..Default::default() })).unwrap();
    assert!(!is_refused(&mut session, Command::Undo));
}

#[test]
fn only_staff_bowl_for_a_parked_party() {
    let mut session = open(&["Ana"], &[]);
    session.run(Command::Park).unwrap();
    assert_eq!(session.as_guest(Time(0), Command::Roll(ball(1))), Err(Error::Parked));
    assert_eq!(session.run(Command::Roll(ball(1))), Ok(()));
}

#[test]
fn the_steps_of_a_player_who_leaves_buy_them_no_more_undo() {
    let mut session = limited(&["Ana"], &[1; 10]);
    session.run(Command::AddPlayer(newcomer("Bob"))).unwrap();
    session.roll(&[1; 3]);
    session.run(Command::RemovePlayer(BOB)).unwrap();
    assert!(is_refused(&mut session, Command::Undo));
    session.roll(&[1]);
    assert!(!is_refused(&mut session, Command::Undo) && is_refused(&mut session, Command::Undo));
}
