//! Who held a lane when a ball was bowled.

use super::{matches::doubles, *};

fn move_to(lane: i32) -> Command {
    Command::Move(LaneNumber::new(lane))
}

impl Session {
    fn held(&self, lane: i32, at: i64) -> bool {
        self.hold_on(LaneNumber::new(lane), minute(at)).is_some()
    }

    fn late(&self, lane: i32, at: i64) -> Event {
        let hold = self.hold_on(LaneNumber::new(lane), minute(at)).unwrap();
        self.decide(self.late_roll(hold, minute(at), ball(3)).unwrap()).unwrap()
    }
}

#[test]
fn a_party_answers_for_each_lane_while_it_was_there_and_after_it_is_resumed() {
    let mut session = open(&["Ana"], &[]);
    for (at, command) in [(10, move_to(2)), (20, Command::Park), (30, move_to(1)), (40, Command::Close)] {
        session.run_at(minute(at), command).unwrap();
    }
    let session = session.resumed(minute(50), Some(3));
    let lane_at = |at| (1..=4).find(|&lane| session.held(lane, at)).unwrap_or(0);
    assert_eq!([-1, 0, 9, 10, 19, 20, 30, 40, 49, 50, 999].map(lane_at), [0, 1, 1, 2, 2, 0, 1, 0, 0, 3, 3]);
}

#[test]
fn a_party_that_has_moved_too_often_claims_no_lane_that_it_did_not_have() {
    let mut session = open(&["Ana"], &[]);
    (1..=150).for_each(|at| session.run_at(minute(at.into()), move_to(at + 1)).unwrap());
    assert!(session.held(99, 98) && session.held(151, 150));
    assert!(!session.held(100, 120) && !session.held(151, 149));
}

#[test]
fn a_match_takes_a_ball_on_the_same_side_of_its_new_pair_and_counts_none_from_practice() {
    let mut session = doubles();
    for (at, command) in [(0, Command::SetPractice(true)), (10, Command::SetPractice(false)), (20, move_to(5))] {
        session.run_at(minute(at), command).unwrap();
    }
    assert_eq!(session.late(2, 9), Event::Practised(LaneNumber::new(6)));
    let bowler = |lane, at| if let Event::Bowled(it) = session.late(lane, at) { session.name(it.player) } else { "" };
    assert_eq!([bowler(1, 10), bowler(2, 19), bowler(5, 20), bowler(6, 20)], ["Ana", "Caio", "Ana", "Caio"]);
    assert!(!session.held(2, 20) && !session.held(6, 19));
}

#[test]
fn a_ball_of_one_game_never_lands_in_the_next() {
    let mut session = open(&["Ana"], &[10; 12]);
    session.run_at(minute(10), Command::StartNextGame).unwrap();
    let hold = session.hold_on(LaneNumber::new(1), minute(9)).unwrap();
    assert!(matches!(session.late_roll(hold, minute(9), ball(3)), Err(Error::EarlierGame)));
    assert!(matches!(session.late(1, 10), Event::Bowled(_)));
}
