//! The order of the teams.

use std::cmp::Reverse;

use super::{Points, SideResult, Team};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Standing {
    pub(crate) team: i32,
    pub(crate) won: Points,
    pub(crate) lost: Points,
    pub(crate) unearned: Points,
    pub(crate) scratch_pins: i32,
    pub(crate) handicap_pins: i32,
    /// Of its usual line-up, for the next week.
    pub(crate) average: i32,
    pub(crate) handicap: i32,
}

pub(crate) struct Part {
    pub(crate) first_week: i32,
    pub(crate) standings: Vec<Standing>,
}

/// The teams' sums over some weeks, in order of number.
pub(super) struct Table(Vec<Standing>);

impl Standing {
    pub(crate) fn percentage(&self) -> f64 {
        let decided = f64::from(self.won + self.lost);
        if decided > 0.0 { 100.0 * f64::from(self.won) / decided } else { 0.0 }
    }
}

impl Table {
    pub(super) fn new(teams: &[Team]) -> Self {
        Self(teams.iter().map(|team| Standing { team: team.number, ..Standing::default() }).collect())
    }

    pub(super) fn add(&mut self, side: &SideResult) {
        let index = self.0.binary_search_by_key(&side.team, |row| row.team);
        let Some(row) = index.ok().and_then(|index| self.0.get_mut(index)) else { return };
        row.won += side.won;
        row.lost += side.lost;
        row.unearned += side.unearned;
        row.scratch_pins += side.scratch_totals.iter().sum::<i32>();
        row.handicap_pins += side.totals().sum::<i32>();
    }

    pub(super) fn has_begun(&self) -> bool {
        self.0.iter().any(|row| row.won + row.lost != Points::default())
    }

    /// From first to last.
    pub(super) fn ranked(&self) -> Vec<Standing> {
        let mut rows = self.0.clone();
        rows.sort_by_key(|row| (Reverse(row.won), Reverse(row.handicap_pins), row.team));
        rows
    }
}
