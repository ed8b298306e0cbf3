//! What a party has used, as the desk is told it.

use boliche_runtime::count;

use crate::{
    api,
    rules::{Clock, Session, Stay},
};

/// Of the session with the id `id`.
pub(crate) fn usage(id: &str, session: &Session) -> api::Usage {
    let stay = |Stay { lane, start, end }| api::Stay {
        lane: lane.get(),
        start_time: Some(start.into()),
        end_time: end.map(Into::into),
    };
    let counts = session.frame_counts().into_iter().map(|((start, lane), frames)| api::FrameCount {
        lane: lane.get(),
        start_time: Some(start.into()),
        frames: count(frames),
    });
    api::Usage {
        stays: session.stays_by_lane().map(stay).collect(),
        frame_counts: counts.collect(),
        ..totals(id, session)
    }
}

/// Without where and when.
pub(crate) fn totals(id: &str, session: &Session) -> api::Usage {
    let (first, first_opened) = session.first(id);
    api::Usage {
        session_id: id.to_owned(),
        first_session_id: first.to_owned(),
        first_open_time: Some(first_opened.into()),
        close_time: session.closed.then(|| session.latest.time.into()),
        lane: session.lane().get(),
        player_names: session.names(),
        clock: Some(session.clock.into()),
        frames_begun: count(session.frames_begun()),
        games_finished: count(session.finished_lines().count()),
        demo: session.demo,
        is_match: session.fixture.is_some(),
        ..Default::default()
    }
}

impl From<Clock> for api::Clock {
    fn from(clock: Clock) -> Self {
        Self {
            minutes_bought: clock.minutes_bought,
            used: clock.used().try_into().ok(),
            run_start_time: clock.running_since.map(Into::into),
            stopped: clock.stopped,
        }
    }
}
