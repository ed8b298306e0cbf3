//! Makes replies of the rules' types.

mod report;
mod results;
mod season;

pub(crate) use self::{
    report::{change, report},
    results::{match_result, results_without_matches},
    season::{bowler, one_match, rules, season, season_without_matches, team, week},
};

/// Empty for none.
pub(super) fn date(date: Option<jiff::civil::Date>) -> String {
    date.map(|date| date.to_string()).unwrap_or_default()
}
