//! Opening a booking's lanes, one at a time. Each step is stored, so whoever finds the job half done can go on with it.

use boliche_journal::Time;

use super::{Booking, Error, Kind, Lane, Misfit, Options, Party, Purchase, Stage, Wanted};

/// All that the sessions are opened with.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Plan {
    pub(crate) lanes: Vec<Lane>,
    /// Those of the first players.
    pub(crate) names: Vec<String>,
    /// Players, by their places from 1.
    pub(crate) bumpers: Vec<i32>,
    pub(crate) purchase: Purchase,
    pub(crate) options: Options,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Seating {
    pub(crate) plan: Plan,
    pub(crate) begun: Time,
    /// How many of the plan's lanes are opened or given up.
    done: usize,
    /// The lanes that could not be had.
    pub(crate) lost: Vec<Lane>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Seat {
    pub(crate) lane: Lane,
    pub(crate) session_id: String,
}

impl Plan {
    pub(crate) fn check(party: &Party, wanted: &Wanted, names: &[String]) -> Result<(), Error> {
        party.check_lanes(wanted.count())?;
        let are_too_many = i32::try_from(names.len()).map_or(true, |names| names > party.players);
        if are_too_many { Err(Error::TooManyNames(party.players)) } else { Ok(()) }
    }
}

impl Seating {
    pub(super) fn new(plan: Plan, begun: Time) -> Self {
        Self { plan, begun, done: 0, lost: Vec::new() }
    }

    pub(crate) fn next_lane(&self) -> Option<Lane> {
        self.plan.lanes.get(self.done).copied()
    }

    /// The next lane's share of `players`: each one's name, and whether they have bumpers. The first lanes get any odd
    /// ones. Anyone may see a name, so a placeholder tells nothing of the booking.
    pub(crate) fn next_players(&self, players: i32) -> Vec<(String, bool)> {
        let (count, lanes) = (usize::try_from(players).unwrap_or(0), self.plan.lanes.len().max(1));
        let before = |lane: usize| lane * (count / lanes) + lane.min(count % lanes);
        let player = |(index, place): (usize, i32)| {
            let name = self.plan.names.get(index).cloned().unwrap_or_else(|| format!("#{place}"));
            (name, self.plan.bumpers.contains(&place))
        };
        (1..=players).enumerate().take(before(self.done + 1)).skip(before(self.done)).map(player).collect()
    }
}

impl Booking {
    /// The seating that is under way.
    pub(crate) fn pending(&self) -> Option<&Seating> {
        self.seating.as_ref().filter(|_| self.stage == Stage::Seating)
    }

    /// Whether a lane that is lost should be replaced. While nothing is open, staff can as well choose again.
    pub(crate) fn must_go_on(&self) -> bool {
        !self.seats.is_empty()
    }

    pub(super) fn lane_opened(&mut self, session_id: String) -> Result<(), Misfit> {
        let lane = self.seating.as_ref().and_then(Seating::next_lane).ok_or(Misfit::OutOfPlace)?;
        self.seats.push(Seat { lane, session_id });
        self.pass_lane();
        Ok(())
    }

    pub(super) fn lane_lost(&mut self, instead: Option<Lane>) -> Result<(), Misfit> {
        let must_go_on = self.must_go_on();
        let seating = self.seating.as_mut().ok_or(Misfit::OutOfPlace)?;
        let lane = seating.plan.lanes.get_mut(seating.done).ok_or(Misfit::OutOfPlace)?;
        seating.lost.push(*lane);
        match instead {
            Some(instead) => *lane = instead,
            None if must_go_on => {
                let players = seating.next_players(self.party.players).len();
                self.unseated = self.unseated.saturating_add(players.try_into().unwrap_or(0));
                self.pass_lane();
            }
            None => self.stage = if self.kind == Kind::Group { Stage::Cancelled } else { Stage::Expected },
        }
        Ok(())
    }

    fn pass_lane(&mut self) {
        let Some(seating) = &mut self.seating else { return };
        seating.done += 1;
        if seating.next_lane().is_none() {
            self.stage = Stage::Seated;
        }
    }
}
