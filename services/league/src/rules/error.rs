//! Why a season cannot change as asked.

use super::Fault;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Invalid(#[from] Fault),
    #[error("the league is archived; take it out of the archive to change it")]
    Archived,
    #[error("the league has no team {0}")]
    NoSuchTeam(i32),
    #[error("the league has no bowler with that key")]
    NoSuchBowler,
    #[error("the league has no week {0}")]
    NoSuchWeek(i32),
    #[error("week {week} has no match on lane {lane}")]
    NoSuchMatch { week: i32, lane: i32 },
    #[error("that would lose the scores of week {0}; clear them first")]
    HasScores(i32),
    #[error("that bowler is on a line in week {0}; make them a substitute, or merge them into another")]
    OnALine(i32),
    #[error("the league has its limit of {limit} {what}")]
    Full { what: &'static str, limit: usize },
    #[error("a schedule needs two teams or more")]
    TooFewTeams,
    #[error("what the league already has does not fit these rules: {0}")]
    RulesDoNotFit(Fault),
    #[error("a match on the lanes has teams of up to six, and this league's have {0}; type its scores in")]
    TooLargeForLanes(i32),
    #[error("that match of week {0} has scores already; clear them, or type in the rest")]
    AlreadyEntered(i32),
    #[error("that match has nobody to bowl it")]
    NobodyToBowl,
    #[error("a match of week {0} is on the lanes; close it there first")]
    OnTheLanes(i32),
}
