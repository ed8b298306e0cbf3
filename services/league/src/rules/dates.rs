//! The lanes that a league needs on each of its dates.

use std::collections::BTreeMap;

use jiff::civil::{Date, Time};

use super::{Fault, League, NightKey, Side};

const MINUTES_A_GAME: i32 = 10;
const PRACTICE_MINUTES: i32 = 15;

/// When a league's nights are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hours {
    pub(crate) start: Time,
    /// If absent, what its matches should take.
    pub(crate) minutes: Option<i32>,
}

/// The matches of one day that are still to be bowled, or under way.
#[derive(Debug, PartialEq)]
pub(crate) struct LeagueDate {
    pub(crate) week: i32,
    pub(crate) lanes: Vec<i32>,
    pub(crate) players: i32,
    /// They are all on the lanes.
    pub(crate) started: bool,
}

impl Default for Hours {
    fn default() -> Self {
        Self { start: Time::constant(19, 0, 0, 0), minutes: None }
    }
}

impl Hours {
    pub(crate) fn written_start(&self) -> String {
        self.start.strftime("%H:%M").to_string()
    }

    /// What is `None` stays as it is.
    pub(crate) fn changed(self, start: Option<&str>, minutes: Option<i32>) -> Result<Self, Fault> {
        let unreadable = |_| Fault::new("start_time_of_day", "INVALID_TIME", "must be a time of day, written as 19:30");
        let start = start.map_or(Ok(self.start), |text| Time::strptime("%H:%M", text.trim()).map_err(unreadable))?;
        Fault::unless_within("minutes", "INVALID_MINUTES", minutes.unwrap_or(0), 0..=24 * 60)?;
        Ok(Self { start, minutes: minutes.or(self.minutes).filter(|&minutes| minutes > 0) })
    }
}

impl League {
    pub(crate) fn minutes(&self) -> i32 {
        let rules = &self.season.rules;
        self.hours.minutes.unwrap_or(PRACTICE_MINUTES + rules.team_size * rules.games * MINUTES_A_GAME)
    }

    pub(crate) fn dates(&self) -> BTreeMap<Date, LeagueDate> {
        let (season, mut dates) = (&self.season, BTreeMap::new());
        for week in season.weeks.iter().filter(|_| !self.archived && !self.demo) {
            for each in &week.matches {
                let Some(date) = each.date.or(week.date.filter(|_| !each.postponed)) else { continue };
                let open = season.nights.get(&NightKey::of(week.number, each)).filter(|night| !night.closed);
                if open.is_none() && each.sides.iter().all(Side::has_scores) {
                    continue;
                }
                let empty = || LeagueDate { week: week.number, lanes: Vec::new(), players: 0, started: true };
                let (held, lane) = (dates.entry(date).or_insert_with(empty), open.map_or(each.lane, |it| it.lane));
                held.lanes.extend([lane, lane + 1]);
                held.players += each.sides.iter().map(|_| season.rules.team_size).sum::<i32>();
                held.started &= open.is_some();
            }
        }
        for held in dates.values_mut() {
            held.lanes.sort_unstable();
            held.lanes.dedup();
        }
        dates
    }
}
