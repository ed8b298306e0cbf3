//! How far a lane has got, which decides how the desk draws it.

use boliche_proto::lane::v1::Lane;

use crate::pages::countdown::Countdown;

/// In this many last frames of its last game, a party is about to leave.
const FINISHING_FRAMES: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Free,
    Blocked,
    Damaged,
    Playing,
    Finishing,
    /// Its time is up in the middle of a game.
    Overtime,
    /// Its game is over, and it has bought no more.
    Finished,
}

impl Stage {
    pub(super) fn of(lane: &Lane) -> Self {
        let time = Countdown::of(&lane.clock);
        let time_up = time.is_some_and(Countdown::is_up);
        let last_game = if lane.games_bought > 0 { lane.game >= lane.games_bought } else { time.is_none() };
        match lane.frame {
            _ if lane.block.is_some() => Self::Blocked,
            _ if lane.session_id.is_empty() => Self::Free,
            _ if lane.damaged => Self::Damaged,
            0 if last_game || time_up => Self::Finished,
            _ if time_up => Self::Overtime,
            frame if last_game && frame + FINISHING_FRAMES > lane.frames_in_game => Self::Finishing,
            _ if time.is_some_and(|time| time.phase() == "ending") => Self::Finishing,
            _ => Self::Playing,
        }
    }

    pub(super) fn has_party(self) -> bool {
        !matches!(self, Self::Free | Self::Blocked | Self::Damaged)
    }

    pub(super) fn is_over(self) -> bool {
        matches!(self, Self::Overtime | Self::Finished)
    }

    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Blocked => "blocked",
            Self::Damaged => "damaged",
            Self::Playing => "playing",
            Self::Finishing => "playing finishing",
            Self::Overtime => "playing overtime",
            Self::Finished => "playing finished",
        }
    }
}

#[cfg(test)]
mod tests {
    use boliche_proto::lane::v1::Clock;

    use super::*;

    /// The party bought `games`, and an hour of which it has used `minutes`, if those are given.
    fn stage(game: i32, games_bought: i32, frame: i32, minutes: Option<i64>) -> Stage {
        let clock = minutes.map(|minutes| Clock {
            minutes_bought: 60,
            used: Some(prost_types::Duration { seconds: minutes * 60, nanos: 0 }),
            run_start_time: Some(std::time::SystemTime::now().into()),
            stopped: false,
        });
        let lane = Lane { session_id: "id".into(), frames_in_game: 10, ..Default::default() };
        Stage::of(&Lane { game, games_bought, frame, clock, ..lane })
    }

    #[test]
    fn a_party_with_games_finishes_with_its_last() {
        assert_eq!([stage(1, 2, 10, None), stage(1, 2, 0, None), stage(2, 2, 8, None)], [Stage::Playing; 3]);
        assert_eq!([stage(2, 2, 9, None), stage(3, 0, 10, None)], [Stage::Finishing; 2]);
        assert_eq!([stage(2, 2, 0, None), stage(1, 0, 0, None), stage(1, 1, 0, Some(5))], [Stage::Finished; 3]);
    }

    #[test]
    fn a_party_with_minutes_finishes_with_its_time() {
        assert_eq!([stage(1, 0, 10, Some(30)), stage(1, 0, 0, Some(30))], [Stage::Playing; 2]);
        assert_eq!(stage(1, 0, 2, Some(56)), Stage::Finishing);
        assert_eq!((stage(1, 0, 2, Some(61)), stage(1, 2, 0, Some(61))), (Stage::Overtime, Stage::Finished));
    }
}
