//! A business day's bills, added up.

use std::collections::BTreeMap;

use boliche_journal::Time;

use super::{Bill, Cents, Day, Lane, Method, Span, Usage, account::add, time::nearest_minutes};

pub(crate) struct Report {
    /// The last goes on for ever, since a party may outlast its day.
    hours: Vec<Span>,
    pub(crate) whole: Takings,
    /// By the hour in which each party first opened.
    pub(crate) by_hour: Vec<Takings>,
    pub(crate) games: i32,
    pub(crate) bowling: Cents,
    pub(crate) extras: Cents,
    pub(crate) discounts: Cents,
    pub(crate) owing: Cents,
    pub(crate) owing_count: i32,
    pub(crate) methods: BTreeMap<Method, Cents>,
    pub(crate) lanes: BTreeMap<Lane, Vec<LaneUse>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Takings {
    pub(crate) parties: i32,
    pub(crate) billed: Cents,
    pub(crate) paid: Cents,
}

/// One lane in one hour.
#[derive(Clone, Copy, Default)]
pub(crate) struct LaneUse {
    micros: i64,
    pub(crate) frames: i32,
}

impl Report {
    pub(crate) fn new(day: Day) -> Self {
        let mut hours = Vec::from_iter(day.every(60).map(|start| Span::of_minutes(start, 60)));
        if let Some(last) = hours.last_mut() {
            last.end = Time(i64::MAX);
        }
        Self {
            whole: Takings::default(),
            by_hour: vec![Takings::default(); hours.len()],
            hours,
            games: 0,
            bowling: 0,
            extras: 0,
            discounts: 0,
            owing: 0,
            owing_count: 0,
            methods: BTreeMap::new(),
            lanes: BTreeMap::new(),
        }
    }

    pub(crate) fn add(&mut self, usage: &Usage, bill: &Bill) {
        let hour = self.hour_of(usage.opened);
        for takings in self.by_hour.get_mut(hour).into_iter().chain([&mut self.whole]) {
            takings.parties = takings.parties.saturating_add(1);
            add(&mut takings.billed, bill.total());
            add(&mut takings.paid, bill.paid());
        }
        self.games = self.games.saturating_add(usage.games_finished);
        add(&mut self.bowling, bill.bowling);
        add(&mut self.extras, bill.balance.extras);
        add(&mut self.discounts, bill.discount());
        add(&mut self.owing, bill.due().max(0));
        self.owing_count = self.owing_count.saturating_add((bill.due() > 0).into());
        for (&method, &cents) in &bill.balance.paid {
            add(self.methods.entry(method).or_default(), cents);
        }
        self.add_lane_use(usage);
    }

    fn add_lane_use(&mut self, usage: &Usage) {
        let unused = vec![LaneUse::default(); self.hours.len()];
        for &(lane, stay) in &usage.stays {
            let used = self.lanes.entry(lane).or_insert_with(|| unused.clone());
            for (used, hour) in used.iter_mut().zip(&self.hours) {
                used.micros = used.micros.saturating_add(hour.shared_micros(stay));
            }
        }
        for &(lane, time, frames) in &usage.frames {
            let hour = self.hour_of(time);
            if let Some(used) = self.lanes.entry(lane).or_insert_with(|| unused.clone()).get_mut(hour) {
                used.frames = used.frames.saturating_add(frames);
            }
        }
    }

    fn hour_of(&self, moment: Time) -> usize {
        self.hours.partition_point(|hour| hour.end <= moment)
    }
}

impl LaneUse {
    pub(crate) fn minutes(self) -> i32 {
        nearest_minutes(self.micros)
    }
}
