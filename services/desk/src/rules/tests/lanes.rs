use proptest::{collection::vec, prelude::*};

use super::*;

const NOW: Time = Time(1_000 * 60_000_000);
static ZONE: TimeZone = TimeZone::UTC;

fn taken(minutes_bought: i32, frames_left: i32) -> LaneState {
    let clock = Clock { minutes_bought, used_micros: 0, running_since: Some(NOW.plus_minutes(-10)) };
    LaneState::Taken(Occupant { clock, frames_left, ..Occupant::default() })
}

fn floor<const N: usize>(lanes: [LaneState; N]) -> Floor {
    Floor((1..).zip(lanes).collect())
}

fn planner<'a>(floor: &'a Floor, holds: &'a [Hold]) -> Planner<'a> {
    Planner { floor, holds, now: NOW, zone: &ZONE }
}

fn span(from_now: i32, minutes: i32) -> Span {
    Span::of_minutes(NOW.plus_minutes(from_now), minutes)
}

#[test]
fn a_reservation_may_begin_as_another_ends() {
    let (floor, holds) = (floor([LaneState::Free]), [Hold { span: span(60, 60), lanes: vec![1], demo: false }]);
    let fits = |start| planner(&floor, &holds).reserve(span(start, 60), &Wanted::Adjacent(1), false).unwrap().is_some();
    assert_eq!([0, 1, 119, 120].map(fits), [true, false, false, true]);
}

#[test]
fn a_lane_with_only_frames_left_is_reserved_last_and_one_with_bought_time_not_at_all() {
    let floor = floor([taken(60, 0), taken(0, 90), LaneState::Free, LaneState::Blocked, LaneState::Free]);
    let lanes = |count| planner(&floor, &[]).reserve(span(30, 60), &Wanted::Adjacent(count), false).unwrap();
    assert_eq!([1, 2, 3].map(lanes), [Some(vec![3]), Some(vec![2, 3]), None]);
    assert_eq!(planner(&floor, &[]).next_start(NOW, 60, &Wanted::Adjacent(3), false), Some(NOW.plus_minutes(50)));
    assert_eq!(planner(&floor, &[]).next_start(NOW, 60, &Wanted::Adjacent(4), false), None);
}

#[test]
fn a_party_with_no_minutes_is_left_room_for_another_game() {
    let floor = floor([taken(0, 19), LaneState::Free]);
    let lanes = |start| planner(&floor, &[]).reserve(span(start, 60), &Wanted::Adjacent(1), false).unwrap();
    assert_eq!([25, 78, 79].map(lanes), [Some(vec![2]), Some(vec![2]), Some(vec![1])]);
}

#[test]
fn nobody_is_told_that_a_lane_in_overtime_is_free() {
    let (floor, wait) = (floor([taken(5, 0)]), |lane_count| Wait { lane_count, minutes: 40, demo: false });
    assert_eq!(
        planner(&floor, &[]).waits(&[wait(1), wait(2), wait(1)]),
        [Some((1, vec![1])), None, Some((41, vec![1]))]
    );
}

#[test]
fn a_players_game_is_taken_to_last_ten_minutes() {
    let minutes = |minutes, games, players, lanes| Purchase { minutes, games }.expected_minutes(players, lanes);
    assert_eq!([minutes(0, 0, 4, 1), minutes(0, 2, 7, 2), minutes(45, 2, 6, 1)], [40, 80, 45]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn reservations_never_overlap_and_a_refusal_gives_the_first_start_that_fits(
        asked in vec((0..120, 1..45, 1..=3_usize), 1..20),
    ) {
        let floor = floor([taken(40, 0), LaneState::Free, LaneState::Free, LaneState::Blocked, LaneState::Free]);
        let mut holds = Vec::<Hold>::new();
        for (start, minutes, count) in asked {
            let is_free = |lane: &Lane, start| {
                let hold = Hold { span: span(start, minutes), lanes: vec![*lane], demo: false };
                *lane != 4 && (*lane != 1 || start >= 30) && !holds.iter().any(|other| other.clashes_with(&hold))
            };
            let fits = |&start: &i32| [1, 2, 3, 4, 5].windows(count).any(|row| row.iter().all(|it| is_free(it, start)));
            let (first, wanted) = ((start..).find(fits).unwrap(), Wanted::Adjacent(count.try_into().unwrap()));
            let planner = planner(&floor, &holds);
            prop_assert_eq!(planner.next_start(span(start, 0).start, minutes, &wanted, false), Some(span(first, 0).start));
            let granted = planner.reserve(span(start, minutes), &wanted, false).unwrap();
            prop_assert_eq!(granted.is_some(), first == start);
            if let Some(lanes) = granted {
                prop_assert!(lanes.len() == count && lanes.iter().all(|lane| is_free(lane, start)));
                holds.push(Hold { span: span(start, minutes), lanes, demo: false });
            }
        }
    }
}
