//! The clock, and what a party has used.

use super::*;

fn timed(names: &[&str], rolls: &[i32], minutes: i32) -> Session {
    let mut session = open(names, rolls);
    session.run(Command::AddMinutes(minutes)).unwrap();
    session
}

fn guest_rolls(session: &mut Session, now: Time) -> usize {
    std::iter::repeat_with(|| session.as_guest(now, Command::Roll(ball(1)))).take_while(Result::is_ok).count()
}

#[test]
fn the_clock_stands_while_it_is_stopped_and_while_the_party_is_parked_or_closed() {
    let mut session = timed(&["Ana"], &[], 60);
    assert_eq!(session.clock.end(), Some(minute(60)));
    session.run_at(minute(10), Command::SetClock { stopped: true }).unwrap();
    assert_eq!(session.run(Command::SetClock { stopped: true }), Err(Error::ClockStopped));
    session.run_at(minute(12), Command::Park).unwrap();
    session.run_at(minute(15), Command::SetClock { stopped: false }).unwrap();
    assert_eq!(session.clock.end(), None);
    session.run_at(minute(20), Command::Move(LaneNumber::new(1))).unwrap();
    assert_eq!(session.clock.end(), Some(minute(70)));
    session.run_at(minute(30), Command::Close).unwrap();
    assert_eq!(session.clock.used().as_secs(), 20 * 60);
    assert_eq!(session.resumed(minute(100), None).clock.end(), None);

    let resumed = session.resumed(minute(100), Some(2));
    assert_eq!((resumed.clock.end(), resumed.first("new")), (Some(minute(140)), ("closed", minute(0))));
    let stays = Vec::from_iter(resumed.stays.iter().map(|stay| (stay.lane.get(), stay.start, stay.end)));
    assert_eq!(stays, [(1, minute(0), Some(minute(12))), (1, minute(20), Some(minute(30))), (2, minute(100), None)]);
}

#[test]
fn minutes_stay_within_a_day() {
    let mut session = timed(&["Ana"], &[], 60);
    for minutes in [0, -61, 1_381, i32::MAX, i32::MIN] {
        assert_eq!(session.run(Command::AddMinutes(minutes)), Err(Error::MinutesAdded { bought: 60 }));
    }
    session.run(Command::AddMinutes(-60)).unwrap();
    assert_eq!((session.clock.end(), guest_rolls(&mut session, minute(9_999))), (None, 20));
}

#[test]
fn when_time_is_up_guests_finish_the_round_and_no_more() {
    for (bowled, may_bowl) in [(0, 0), (1, 5), (2, 4), (5, 1), (6, 0), (7, 5), (55, 5)] {
        let mut session = timed(&["Ana", "Bob", "Cleo"], &vec![1; bowled], 30);
        assert_eq!(guest_rolls(&mut session, minute(30)), may_bowl, "after {bowled} balls");
        let next = if session.up().is_some() { Command::Roll(ball(1)) } else { Command::StartNextGame };
        assert_eq!(session.as_guest(minute(31), next), Err(Error::TimeUp));
    }
    assert_eq!(guest_rolls(&mut timed(&["Ana"], &[], 30), Time(minute(30).0 - 1)), 20);
}

#[test]
fn a_ball_from_staff_opens_no_new_round_for_guests_but_more_minutes_do() {
    let mut session = timed(&["Ana", "Bob"], &[1; 4], 30);
    session.run_at(minute(35), Command::Roll(ball(1))).unwrap();
    assert_eq!(guest_rolls(&mut session, minute(36)), 0);
    session.run_at(minute(37), Command::AddMinutes(15)).unwrap();
    assert_eq!((session.clock.end(), guest_rolls(&mut session, minute(45))), (Some(minute(45)), 3));
}

#[test]
fn nobody_catches_up_a_whole_game_in_overtime() {
    let mut session = timed(&["Ana"], &[1; 18], 30);
    session.run(Command::AddPlayer(newcomer("Bob"))).unwrap();
    assert_eq!(guest_rolls(&mut session, minute(30)), 2);

    let mut session = timed(&["Ana"], &[1; 18], 30);
    session.as_guest(minute(30), Command::AddPlayer(newcomer("Bob"))).unwrap();
    assert_eq!(guest_rolls(&mut session, minute(30)), 0);
}

#[test]
fn a_latecomer_does_not_cost_the_others_the_last_round() {
    let mut session = timed(&["Ana", "Bob", "Cleo"], &[1; 26], 30);
    session.run(Command::AddPlayer(newcomer("Davi"))).unwrap();
    assert_eq!(guest_rolls(&mut session, minute(30)), 6);
    assert_eq!(Vec::from_iter(session.current_lines().map(|line| line.frames.len())), [5, 5, 5, 1]);
}

#[test]
fn frames_count_where_and_when_they_were_begun_even_if_their_player_has_left() {
    let mut session = open(&["Ana", "Bob"], &[1; 7]);
    session.run_at(minute(16), Command::Move(LaneNumber::new(4))).unwrap();
    session.roll(&[1, 1, 1, 1]);
    session.run(Command::Undo).unwrap();
    session.run(Command::RemovePlayer(BOB)).unwrap();
    let counts = [((minute(0), LaneNumber::new(1)), 4), ((minute(15), LaneNumber::new(4)), 1)];
    assert_eq!((session.frames_begun(), session.frame_counts()), (5, counts.into()));
    session.run(Command::SetGamesBought(2)).unwrap();
    assert_eq!(session.frames_left(), 17);
}

#[test]
fn the_usage_of_an_endless_stay_is_small_and_still_adds_up() {
    let mut session = open(&["Ana"], &[]);
    for frame in 1..=300 {
        session.run_at(minute((frame * 15).into()), Command::Move(LaneNumber::new(1 + frame % 2))).unwrap();
        session.run(Command::StartNextGame).ok();
        session.roll(&[1, 1]);
    }
    session.run(Command::Close).unwrap();
    let counts = session.frame_counts();
    assert_eq!((counts.len(), counts.iter().map(|(_, frames)| frames).sum()), (200, 300));
    let held: i64 = session.stays.iter().map(|stay| stay.end.unwrap().0 - stay.start.0).sum();
    assert_eq!((session.stays.len(), Time(held)), (100, minute(300 * 15)));
}

#[test]
fn handing_frames_over_wins_no_time() {
    let mut session = timed(&["Ana", "Bob"], &[10], 30);
    assert_eq!(guest_rolls(&mut session, minute(30)), 2);
    let hand = Command::HandOver { game: None, from: BOB, frame: None, to: ANA, exchange: false };
    assert_eq!(session.as_guest(minute(30), hand), Err(Error::TimeUp));
}
