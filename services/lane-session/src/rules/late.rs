//! Balls that arrive after they were bowled, when the party may have moved on.

use boliche_journal::Time;

use super::{command::Command, error::Error, line::Ball, numbers::LaneNumber, session::Session, usage::Stay};

/// A party's hold on a lane at some time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hold {
    pub(crate) since: Time,
    /// It was the even lane of a match's pair.
    pub(crate) is_second: bool,
}

impl Session {
    /// `None` unless it had the lane at that time. A resumed session answers for those that it carries on.
    pub(crate) fn hold_on(&self, lane: LaneNumber, time: Time) -> Option<Hold> {
        let present = self.held_lane().map(|lane| Stay { lane, start: self.arrived, end: None });
        let mut stays = present.into_iter().chain(self.ended_stays().rev());
        let stay = stays.find(|stay| stay.start <= time && stay.end.is_none_or(|end| time < end))?;
        let is_second = self.fixture.is_some() && lane == stay.lane.next();
        (lane == stay.lane || is_second).then_some(Hold { since: stay.start, is_second })
    }

    /// The command for a ball that was bowled at `time`, on the lane of `hold`.
    pub(crate) fn late_roll(&self, hold: Hold, time: Time, ball: Ball) -> Result<Command, Error> {
        let lane = if hold.is_second { self.lane().next() } else { self.lane() };
        if self.practice_ended.is_some_and(|end| time < end) {
            Ok(Command::Practise(lane))
        } else if self.game_started.is_some_and(|start| time < start) {
            Err(Error::EarlierGame)
        } else {
            Ok(Command::RollOn(lane, ball))
        }
    }
}
