//! Who is up, and the standings.

use super::*;

#[test]
fn a_list_of_rolls_is_dealt_out_a_frame_each() {
    let session = open(&["Ana", "Bob"], &[1, 9, 4, 6, 3]);
    assert_eq!((session.rolls(ANA), session.rolls(BOB), session.name_up()), (vec![1, 9, 3], vec![4, 6], Some("Ana")));
}

#[test]
fn someone_who_comes_late_or_comes_back_catches_up() {
    let mut session = open(&["Ana", "Bob"], &[10, 10]);
    session.set_away(BOB, true);
    session.roll(&[10, 10, 3]);
    session.set_away(BOB, false);
    session.run(Command::AddPlayer(newcomer("Cleo"))).unwrap();
    let turns = [4, 10, 10, 10, 10, 10, 10, 10, 10]
        .map(|pins| (session.name_up().unwrap().to_owned(), session.roll(&[pins])).0);
    assert_eq!(turns, ["Ana", "Cleo", "Bob", "Cleo", "Bob", "Cleo", "Bob", "Cleo", "Ana"]);
}

#[test]
fn of_two_in_mid_frame_the_one_who_bowled_last_goes_first() {
    let mut session = open(&["Ana", "Bob"], &[10, 3]);
    session.correct_frame(ANA, 1, &[9]).unwrap();
    assert_eq!(session.name_up(), Some("Bob"));
    session.roll(&[4]);
    assert_eq!(session.name_up(), Some("Ana"));
}

#[test]
fn a_game_is_complete_without_those_who_are_away() {
    let mut session = open(&["Ana", "Bob"], &[]);
    session.set_away(BOB, true);
    session.roll(&[1; 20]);
    assert_eq!(session.run(Command::Roll(ball(1))), Err(Error::GameOver));
    let game = session.game(FIRST_GAME).unwrap();
    assert_eq!(
        Vec::from_iter(game.lines.iter().map(|line| game.standing(line))),
        [Some((1, Some(Title::Winner))), None]
    );
}

#[test]
fn ranks_include_the_handicap_and_ties_share_a_rank_and_a_title() {
    let mut session = open(&["Ana", "Bob", "Cleo"], &[1, 1, 1, 1, 2, 2].repeat(10));
    let standings = |session: &Session| {
        let game = session.game(FIRST_GAME).unwrap();
        Vec::from_iter(game.lines.iter().filter_map(|line| game.standing(line)))
    };
    assert_eq!(standings(&session), [(2, Some(Title::Loser)), (2, Some(Title::Loser)), (1, Some(Title::Winner))]);
    let change = PlayerChange { handicap: Some(Handicap::Pins(21)), ..Default::default() };
    session.run(Command::UpdatePlayer(ANA, change)).unwrap();
    assert_eq!(standings(&session), [(1, Some(Title::Winner)), (3, Some(Title::Loser)), (2, None)]);
}

#[test]
fn a_new_order_holds_at_once_and_in_later_games() {
    let mut session = open(&["Ana", "Bob"], &[10, 10]);
    for order in [vec![ANA], vec![ANA, ANA], vec![BOB, ANA, BOB], vec![BOB, PlayerId::new(3)]] {
        assert_eq!(session.run(Command::Reorder(order)), Err(Error::NotAnOrder));
    }
    session.run(Command::Reorder(vec![BOB, ANA])).unwrap();
    assert_eq!(session.name_up(), Some("Bob"));
    session.roll(&[10; 22]);
    session.run(Command::StartNextGame).unwrap();
    assert_eq!(session.name_up(), Some("Bob"));
}

#[test]
fn whoever_is_put_up_bowls_one_frame_after_any_that_is_begun() {
    let mut session = open(&["Ana", "Bob", "Cleo"], &[1]);
    session.run(Command::PutUp(PlayerId::new(3))).unwrap();
    for name in ["Ana", "Cleo", "Cleo", "Bob"] {
        assert_eq!(session.name_up(), Some(name));
        session.roll(&[1]);
    }
    (0..3).for_each(|_| session.run(Command::Undo).unwrap());
    assert_eq!(session.name_up(), Some("Cleo"));
    session.set_away(BOB, true);
    assert_eq!(session.run(Command::PutUp(BOB)), Err(Error::CannotBeUp));
}
