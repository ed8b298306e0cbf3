//! Who gets which lanes, given the parties on them and the reservations.

use boliche_journal::Time;
use jiff::tz::TimeZone;

use super::{Day, Error, Floor, Lane, LaneState, Occupant, Span, Wanted, schedule::Schedule, to_local};

const MAX_HOURS_AHEAD: i16 = 731 * 24;

/// How far a refusal looks for a start that would fit.
const SEARCH_HOURS: i16 = 7 * 24;

/// A wait that would be longer is not estimated.
const MAX_WAIT_HOURS: i16 = 12;

/// How long a party that bought no minutes may well go on after its frames.
const ENCORE_MINUTES: i32 = 60;

const OFFER_EVERY_MINUTES: i32 = 15;

/// What a reservation keeps from others.
#[derive(Clone, Debug)]
pub(crate) struct Hold {
    pub(crate) span: Span,
    pub(crate) lanes: Vec<Lane>,
    pub(crate) demo: bool,
}

impl Hold {
    pub(crate) fn clashes_with(&self, other: &Self) -> bool {
        self.span.overlaps(other.span) && self.lanes.iter().any(|lane| other.lanes.contains(lane))
    }
}

/// A party on the waiting list.
pub(crate) struct Wait {
    pub(crate) lane_count: i32,
    /// How long it should bowl.
    pub(crate) minutes: i32,
    pub(crate) demo: bool,
}

pub(crate) struct Planner<'a> {
    pub(crate) floor: &'a Floor,
    /// Those of others, during the times that are asked about.
    pub(crate) holds: &'a [Hold],
    pub(crate) now: Time,
    pub(crate) zone: &'a TimeZone,
}

impl Planner<'_> {
    pub(crate) fn check_start(start: Time, now: Time) -> Result<(), Error> {
        if start < now.start_of_minute() {
            return Err(Error::StartPassed);
        }
        if start > now.plus_hours(MAX_HOURS_AHEAD) { Err(Error::StartTooFar) } else { Ok(()) }
    }

    /// The times whose holds [`next_start`](Self::next_start) needs.
    pub(crate) fn search_from(start: Time, minutes: i32) -> Span {
        Span { start, end: start.plus_hours(SEARCH_HOURS).plus_minutes(minutes) }
    }

    /// The times whose holds [`waits`](Self::waits) needs.
    pub(crate) fn wait_from(now: Time) -> Span {
        Span { start: now, end: now.plus_hours(MAX_WAIT_HOURS + 24) }
    }

    /// Lanes for a reservation, if there are any.
    pub(crate) fn reserve(&self, span: Span, wanted: &Wanted, demo: bool) -> Result<Option<Vec<Lane>>, Error> {
        self.check(wanted)?;
        Ok(self.choices(demo).iter().find_map(|schedule| schedule.free_at(span.start, span.minutes_begun(), wanted)))
    }

    /// The first whole minute from `start` on at which a reservation would be granted.
    pub(crate) fn next_start(&self, start: Time, minutes: i32, wanted: &Wanted, demo: bool) -> Option<Time> {
        let (schedule, end) = (self.promised(demo), start.plus_hours(SEARCH_HOURS));
        let mut start = start.max(self.now);
        loop {
            (start, _) = schedule.earliest(Span { start: start.next_whole_minute(), end }, minutes, wanted)?;
            if start == start.next_whole_minute() {
                return Some(start);
            }
        }
    }

    /// The quarters of an hour at which a reservation could begin, each with the first lane that it would get.
    pub(crate) fn free_times(&self, day: Day, minutes: i32, wanted: &Wanted) -> Result<Vec<(Time, Lane)>, Error> {
        let schedules = self.choices(false);
        self.check(wanted)?;
        let offer =
            |start| Some((start, *schedules.iter().find_map(|it| it.free_at(start, minutes, wanted))?.first()?));
        let starts = day.every(OFFER_EVERY_MINUTES).filter(|&start| Self::check_start(start, self.now).is_ok());
        Ok(starts.filter_map(offer).collect())
    }

    /// Lanes to open now. Those that staff name need only be free; others must not be reserved for `minutes`.
    pub(crate) fn seat(&self, wanted: &Wanted, minutes: i32, demo: bool) -> Result<Vec<Lane>, Error> {
        self.check(wanted)?;
        if let Wanted::Named(lanes) = wanted {
            return self.floor.require_free(lanes).map(|()| lanes.clone());
        }
        match self.expected(demo).earliest(self.waiting_time(), minutes, wanted) {
            Some((start, lanes)) if start == self.now => Ok(lanes),
            later => Err(self.no_lane_free(later.map(|(start, _)| start.next_whole_minute()))),
        }
    }

    /// The lanes wanted, unless they are not free, or are reserved within `minutes` while as many others are not.
    pub(crate) fn seat_anywhere(&self, wanted: &Wanted, minutes: i32, demo: bool) -> Result<Vec<Lane>, Error> {
        let others = || self.seat(&Wanted::Adjacent(wanted.count()), minutes, demo);
        match self.seat(wanted, minutes, demo) {
            Ok(lanes) if lanes.iter().any(|&lane| self.is_reserved(lane, minutes)) => others().or(Ok(lanes)),
            own => own.or_else(|_| others()),
        }
    }

    /// The free lane that is nearest to one that was lost, and best not reserved for `minutes`.
    pub(crate) fn instead_of(&self, lost: Lane, planned: &[Lane], minutes: i32) -> Option<Lane> {
        let free =
            self.floor.0.iter().filter(|(lane, state)| matches!(state, LaneState::Free) && !planned.contains(lane));
        free.map(|(&lane, _)| lane).min_by_key(|&lane| (self.is_reserved(lane, minutes), lane.abs_diff(lost)))
    }

    /// The minutes that each party will wait, and its lanes. None delays one that came before it.
    pub(crate) fn waits(&self, queue: &[Wait]) -> Vec<Option<(i32, Vec<Lane>)>> {
        let (mut real, mut simulated) = (self.expected(false), self.expected(true));
        let estimate = |&Wait { lane_count, minutes, demo }: &Wait| {
            let schedule = if demo { &simulated } else { &real };
            let (start, lanes) = schedule.earliest(self.waiting_time(), minutes, &Wanted::Adjacent(lane_count))?;
            simulated.add(&lanes, Span::of_minutes(start, minutes));
            if !demo {
                real.add(&lanes, Span::of_minutes(start, minutes));
            }
            Some((Span { start: self.now, end: start }.minutes_begun(), lanes))
        };
        queue.iter().map(estimate).collect()
    }

    pub(crate) fn no_lane_free(&self, next: Option<Time>) -> Error {
        Error::NoLaneFree(next.map(|start| (start, to_local(self.zone, start))))
    }

    /// For real, within `minutes` from now.
    fn is_reserved(&self, lane: Lane, minutes: i32) -> bool {
        let stay = Span::of_minutes(self.now, minutes);
        self.holds.iter().any(|it| !it.demo && it.span.overlaps(stay) && it.lanes.contains(&lane))
    }

    fn waiting_time(&self) -> Span {
        Span { start: self.now, end: self.now.plus_hours(MAX_WAIT_HOURS) }
    }

    fn check(&self, wanted: &Wanted) -> Result<(), Error> {
        match wanted {
            Wanted::Named(lanes) => lanes.iter().try_for_each(|&lane| self.floor.state(lane).map(drop)),
            &Wanted::Adjacent(count) => self.floor.require_room_for(count),
        }
    }

    /// Where to look for a reservation's lanes, in turn. Those whose party may still be there are a last resort.
    fn choices(&self, demo: bool) -> [Schedule; 3] {
        let encore = |party: &Occupant| if party.has_bought_time() { 0 } else { ENCORE_MINUTES };
        let safe = self.schedule(true, |party| Some(self.expected_end(party).plus_minutes(encore(party))));
        [safe, self.expected(true), self.promised(demo)]
    }

    /// What has been sold or reserved. Demos count only against a demo.
    fn promised(&self, demo: bool) -> Schedule {
        self.schedule(demo, |party| {
            (party.has_bought_time() && (demo || !party.demo)).then(|| party.stay(self.now).end)
        })
    }

    /// With every party now on a lane.
    fn expected(&self, demo: bool) -> Schedule {
        self.schedule(demo, |party| Some(self.expected_end(party)))
    }

    /// A party that should be done is given another minute, since its lane is not yet free.
    fn expected_end(&self, party: &Occupant) -> Time {
        party.stay(self.now).end.max(self.now.plus_minutes(1))
    }

    fn schedule(&self, demo: bool, stays_until: impl Fn(&Occupant) -> Option<Time>) -> Schedule {
        let in_service = self.floor.0.iter().filter(|(_, state)| !matches!(state, LaneState::Blocked));
        let mut schedule = Schedule::new(in_service.map(|(&lane, _)| lane));
        for &lane in self.floor.0.keys() {
            if let Some(end) = self.floor.occupant(lane).and_then(&stays_until) {
                schedule.add(&[lane], Span { start: self.now, end });
            }
        }
        self.holds.iter().filter(|hold| demo || !hold.demo).for_each(|hold| schedule.add(&hold.lanes, hold.span));
        schedule
    }
}
