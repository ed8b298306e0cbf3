use super::*;

fn being_seated(players: i32, lanes: Vec<Lane>) -> Booking {
    let (party, kind) =
        (Party { players, ..Party::default() }, Kind::Waiting { lane_count: 1, purchase: Purchase::default() });
    Booking::open(
        Opening { party, kind, demo: false, turns: Vec::new(), plan: Some(Plan { lanes, ..Plan::default() }) },
        Time(0),
    )
}

fn opened() -> BookingEvent {
    BookingEvent::LaneOpened { session_id: String::new() }
}

#[test]
fn every_head_count_is_dealt_out_evenly_and_once() {
    for players in 1..=120 {
        for lanes in [Party::lanes_for(players), players.min(24)] {
            let (mut booking, mut dealt) = (being_seated(players, (1..=lanes).collect()), Vec::new());
            booking.party.check_lanes(lanes).unwrap();
            while let Some(seating) = booking.pending() {
                dealt.push(seating.next_players(players));
                booking.apply(opened(), Time(0)).unwrap();
            }
            let (most, fewest) = (dealt[0].len(), dealt[dealt.len() - 1].len());
            assert!(most <= 6 && fewest >= 1 && most - fewest <= 1);
            assert!(
                dealt.concat().into_iter().map(|(name, _)| name).eq((1..=players).map(|place| format!("#{place}")))
            );
        }
    }
}

#[test]
fn a_lost_lane_undoes_the_seating_only_while_nothing_is_open() {
    let after = |events: &[BookingEvent]| {
        let mut booking = being_seated(9, vec![1, 2, 3]);
        events.iter().for_each(|event| booking.apply(event.clone(), Time(0)).unwrap());
        (booking.stage, Vec::from_iter(booking.seats.iter().map(|seat| seat.lane)))
    };
    let lost = |instead| BookingEvent::LaneLost { instead };
    assert_eq!(after(&[lost(None)]), (Stage::Expected, vec![]));
    assert_eq!(after(&[opened(), lost(Some(7)), opened(), opened()]), (Stage::Seated, vec![1, 7, 3]));
    assert_eq!(after(&[opened(), lost(None), opened()]), (Stage::Seated, vec![1, 3]));
    assert_eq!(being_seated(1, vec![1]).end(false, Time(0)).unwrap_err(), Error::BeingSeated);
}
