//! The rules of a league. They are pure: a season goes in, and results or another season come out.

mod averages;
mod check;
mod dates;
mod difference;
mod edit;
mod error;
mod highs;
mod night;
mod patch;
mod points;
mod results;
mod schedule;
mod scoring;
mod season;
mod settings;
mod standings;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use self::{
    averages::AverageSource,
    check::{Fault, MAX_BOWLERS, MAX_TEAMS, MAX_WEEKS},
    dates::{Hours, LeagueDate},
    difference::{Difference, Differences, Subject},
    error::Error,
    highs::{HighKind, HighList},
    night::{Night, NightKey, Override, PlayerTerms, Sheet, SheetPlayer, SheetSide, SideTerms},
    patch::{Patch, WeekPatch},
    points::{Award, Outcome, Points},
    results::{BowlerResult, LineResult, MatchResult, Results, SideResult},
    schedule::Plan,
    season::{Bowler, League, Line, Match, OPEN, Relief, SUBSTITUTES, Score, Season, Side, Team, Week},
    settings::{Discipline, Handicap, PointSystem, Rules, Setting},
    standings::Standing,
};
