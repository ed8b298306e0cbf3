//! Who meets whom, on which lanes and dates.

use std::{collections::HashMap, iter, mem, sync::Arc};

use jiff::{ToSpan, civil::Date};

use super::{Error, Fault, MAX_WEEKS, Match, OPEN, Season, Side, Week, season::put};

const INVALID: &str = "INVALID_SCHEDULE";
const MOST_TIMES_ON_A_PAIR: usize = 3;

/// How a season is to run.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) weeks: i32,
    pub(crate) first_lane: i32,
    pub(crate) first_date: Option<Date>,
    pub(crate) days_apart: i32,
    pub(crate) skipped_dates: Vec<Date>,
    pub(crate) position_rounds: Vec<i32>,
    pub(crate) part_starts: Vec<i32>,
}

/// For each pair of lanes, the indexes of the teams on its odd and its even lane.
type Pairings = Vec<[usize; 2]>;

impl Season {
    /// A week that has scores or a postponed match keeps its matches.
    pub(crate) fn make_schedule(&mut self, plan: &Plan) -> Result<(), Error> {
        let teams = Vec::from_iter(self.teams.iter().map(|team| team.number));
        if teams.len() < 2 {
            return Err(Error::TooFewTeams);
        }
        plan.check(teams.len())?;
        let is_begun = |week: &Week| week.has_scores() || week.matches.iter().any(|each| each.postponed);
        self.weeks.retain(|week| is_begun(week));
        let (round, mut dates) = (round(teams.len().next_multiple_of(2)), plan.dates()?.into_iter());
        let mut rotation = (0..).flat_map(|lap| round.iter().map(move |pairings| varied(pairings, lap)));
        for number in 1..=plan.weeks {
            let mut position_round = plan.position_rounds.contains(&number);
            let sides = if position_round {
                teams.chunks(2).map(|pair| vec![Side::of(OPEN); pair.len()]).collect()
            } else {
                // With an odd number of teams the last index is nobody's, which makes the bye.
                let sides =
                    |pair: [usize; 2]| pair.iter().filter_map(|&at| teams.get(at).copied()).map(Side::of).collect();
                Vec::from_iter(rotation.next().into_iter().flatten().map(sides))
            };
            let on_lanes = (plan.first_lane..).step_by(2).zip(sides);
            let mut matches = on_lanes.map(|(lane, sides)| Match { lane, sides, ..Match::default() }).collect();
            if let Some(begun) = self.week(number) {
                (matches, position_round) = (begun.matches.clone(), begun.position_round);
            }
            let starts_part = plan.part_starts.contains(&number);
            let week = Week { number, date: dates.next(), position_round, starts_part, matches };
            put(&mut self.weeks, Arc::new(week), |week| week.number);
        }
        if self.weeks.len() > MAX_WEEKS { Err(Error::Full { what: "weeks", limit: MAX_WEEKS }) } else { Ok(()) }
    }

    /// The week and each later one take the next one's date. The last is as far on as most weeks are apart.
    pub(crate) fn skip_date(&mut self, number: i32) -> Result<(), Error> {
        let undated = || Fault::new("week", "INVALID_WEEK", "has no date to skip");
        self.week(number).ok_or(Error::NoSuchWeek(number))?.date.ok_or_else(undated)?;
        let dates = Vec::from_iter(self.weeks.iter().filter_map(|week| week.date));
        let mut gaps = Vec::from_iter(dates.iter().zip(dates.iter().skip(1)).map(|(&a, &b)| (b - a).get_days()));
        gaps.sort_unstable();
        let usual = gaps.get(gaps.len().saturating_sub(1) / 2).copied().unwrap_or(7).clamp(1, 31);
        let mut next = dates.last().map(|last| last.saturating_add(usual.days()));
        for week in self.weeks.iter_mut().rev().filter(|week| week.number >= number && week.date.is_some()) {
            next = mem::replace(&mut Arc::make_mut(week).date, next);
        }
        Ok(())
    }
}

impl Plan {
    fn check(&self, teams: usize) -> Result<(), Fault> {
        Fault::unless_within("weeks", INVALID, self.weeks, 1..=MAX_WEEKS.try_into().unwrap_or(0))?;
        Fault::unless_odd_lane("first_lane", self.first_lane)?;
        let last_first_lane = 10_001 - i32::try_from(teams.next_multiple_of(2)).unwrap_or(0);
        Fault::unless_within("first_lane", "INVALID_LANE", self.first_lane, 1..=last_first_lane)?;
        Fault::unless_within("days_apart", INVALID, self.days_apart, 1..=31)?;
        Fault::unless_at_most("skipped_dates", INVALID, self.skipped_dates.len(), MAX_WEEKS)?;
        for (field, weeks) in [("position_rounds", &self.position_rounds), ("part_starts", &self.part_starts)] {
            Fault::unless_at_most(field, INVALID, weeks.len(), MAX_WEEKS)?;
            weeks.iter().try_for_each(|&week| Fault::unless_within(field, INVALID, week, 1..=self.weeks))?;
        }
        Ok(())
    }

    /// More than enough for the weeks, or none if there is no first.
    fn dates(&self) -> Result<Vec<Date>, Fault> {
        let all = iter::successors(self.first_date, |date| date.checked_add(self.days_apart.days()).ok());
        let mut dates = Vec::from_iter(all.take(2 * MAX_WEEKS));
        // A mistyped one would leave the league bowling on a holiday.
        if let Some(stray) = self.skipped_dates.iter().find(|date| !dates.contains(date)) {
            return Err(Fault::new("skipped_dates", "INVALID_DATE", format!("has {stray}, which is not a league day")));
        }
        dates.retain(|date| !self.skipped_dates.contains(date));
        Ok(dates)
    }
}

/// The weeks in which each of an even number of teams meets every other.
///
/// This is the circle method: the last team stands apart, and in week `w` meets team `w`, while `w + p` meets `w - p`
/// on pair `p`. That puts every other team on each pair twice, once on either lane, and would leave the last on pair 0
/// for ever. So each week its match changes places with another. Pair `2w` keeps everyone to twice a pair (Haselgrove
/// and Leech) unless the circle is a multiple of three, where a pair that is not yet full is taken instead.
fn round(teams: usize) -> Vec<Pairings> {
    let (circle, pairs) = (teams - 1, teams / 2);
    let mut visits = HashMap::<(usize, usize), usize>::new();
    let week = |week: usize| {
        let meeting = |pair: usize| match pair {
            0 => turned([week, circle], week),
            _ => turned([(week + pair) % circle, (week + circle - pair) % circle], pair),
        };
        let mut pairings = Vec::from_iter((0..pairs).map(meeting));
        let moves = |pair: usize| {
            let displaced = meeting(pair).into_iter().filter(move |&team| team != circle);
            displaced.map(|team| (team, 0)).chain([(circle, pair)])
        };
        let is_full = |pair| moves(pair).any(|visit| visits.get(&visit) >= Some(&MOST_TIMES_ON_A_PAIR));
        let wanted = (2 * week % circle).min(circle - 2 * week % circle);
        let pair = (0..pairs).map(|step| (wanted + step) % pairs).find(|&pair| !is_full(pair)).unwrap_or(wanted);
        moves(pair).for_each(|visit| *visits.entry(visit).or_default() += 1);
        pairings.swap(0, pair);
        pairings
    };
    (0..circle).map(week).collect()
}

fn turned([odd, even]: [usize; 2], times: usize) -> [usize; 2] {
    if times.is_multiple_of(2) { [odd, even] } else { [even, odd] }
}

/// When two teams meet again, it is on the next pair and the other way round.
fn varied(pairings: &Pairings, lap: usize) -> Pairings {
    let mut varied = Vec::from_iter(pairings.iter().map(|&pair| turned(pair, lap)));
    varied.rotate_right(lap % pairings.len().max(1));
    varied
}
