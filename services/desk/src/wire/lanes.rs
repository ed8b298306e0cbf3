//! What the lanes say, and what they are asked.

use std::time::Duration;

use boliche_journal::Time;
use boliche_proto::lane::v1 as api;

use crate::rules::{Booking, Clock, Lane, LaneState, Occupant, Seating, Span, Usage};

pub(crate) fn lane_state(lane: api::Lane) -> (Lane, LaneState) {
    let state = match lane.block {
        Some(_) => LaneState::Blocked,
        None if lane.session_id.is_empty() => LaneState::Free,
        None => LaneState::Taken(Occupant {
            session_id: lane.session_id,
            player_names: match lane.fixture {
                Some(fixture) => vec![fixture.name],
                None => lane.players.into_iter().map(|player| player.name).collect(),
            },
            clock: lane.clock.unwrap_or_default().into(),
            frames_left: lane.frames_left,
            demo: lane.demo,
        }),
    };
    (lane.number, state)
}

impl From<api::Clock> for Clock {
    fn from(clock: api::Clock) -> Self {
        let used = clock.used.and_then(|used| Duration::try_from(used).ok()).unwrap_or_default();
        Self {
            minutes_bought: clock.minutes_bought,
            used_micros: used.as_micros().try_into().unwrap_or(i64::MAX),
            running_since: clock.run_start_time.map(Into::into),
        }
    }
}

impl From<api::Usage> for Usage {
    fn from(usage: api::Usage) -> Self {
        let stay =
            |stay: api::Stay| Some((stay.lane, Span { start: stay.start_time?.into(), end: stay.end_time?.into() }));
        let frames = |count: api::FrameCount| Some((count.lane, count.start_time?.into(), count.frames));
        Self {
            session_id: usage.session_id,
            first_session_id: usage.first_session_id,
            opened: usage.first_open_time.map(Time::from).unwrap_or_default(),
            closed: usage.close_time.map(Into::into),
            lane: usage.lane,
            player_names: usage.player_names,
            clock: usage.clock.unwrap_or_default().into(),
            frames_begun: usage.frames_begun,
            games_finished: usage.games_finished,
            stays: usage.stays.into_iter().filter_map(stay).collect(),
            frames: usage.frame_counts.into_iter().filter_map(frames).collect(),
            demo: usage.demo,
            is_match: usage.is_match,
        }
    }
}

/// Opens a seating's next lane. It is made only of what is stored, so whoever takes this step sends the same request, and
/// the lanes open one session. The time is in its id since a restored database gives revisions out again.
pub(crate) fn opening(id: &str, booking: &Booking, seating: &Seating) -> api::OpenSessionRequest {
    let player = |(name, bumpers)| api::NewPlayer { name, bumpers, ..Default::default() };
    api::OpenSessionRequest {
        lane: seating.next_lane().unwrap_or_default(),
        players: seating.next_players(booking.party.players).into_iter().map(player).collect(),
        minutes_bought: seating.plan.purchase.minutes,
        games_bought: seating.plan.purchase.games,
        limited_guests: seating.plan.options.limited_guests,
        no_last_place: seating.plan.options.no_last_place,
        demo: booking.demo,
        request_id: format!("desk/{id}/{}/{}", seating.begun.0, booking.revision),
        ..Default::default()
    }
}
