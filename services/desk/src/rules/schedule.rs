//! When lanes are busy, and the first gap that fits.

use std::collections::BTreeMap;

use boliche_journal::Time;

use super::{Lane, Span, Wanted};

/// The lanes that can be had at all, each with the times at which it cannot, by their starts.
#[derive(Clone)]
pub(super) struct Schedule(BTreeMap<Lane, Vec<Span>>);

impl Schedule {
    pub(super) fn new(lanes: impl Iterator<Item = Lane>) -> Self {
        Self(lanes.map(|lane| (lane, Vec::new())).collect())
    }

    pub(super) fn add(&mut self, lanes: &[Lane], span: Span) {
        for lane in lanes {
            if let Some(busy) = self.0.get_mut(lane).filter(|_| span.micros() > 0) {
                busy.insert(busy.partition_point(|other| *other < span), span);
            }
        }
    }

    /// The lowest lanes that are free for `minutes` from `start`.
    pub(super) fn free_at(&self, start: Time, minutes: i32, wanted: &Wanted) -> Option<Vec<Lane>> {
        self.not_before(start, minutes, wanted).filter(|(bound, _)| *bound == start).map(|(_, lanes)| lanes)
    }

    /// The first start within `within` at which the lanes are free for `minutes`, and which they are.
    pub(super) fn earliest(&self, within: Span, minutes: i32, wanted: &Wanted) -> Option<(Time, Vec<Lane>)> {
        let mut start = within.start;
        while start < within.end {
            match self.not_before(start, minutes, wanted)? {
                (bound, lanes) if bound == start => return Some((start, lanes)),
                (bound, _) => start = bound,
            }
        }
        None
    }

    /// A time before which nothing fits, and the lanes that come closest. They fit if it is `from` itself.
    fn not_before(&self, from: Time, minutes: i32, wanted: &Wanted) -> Option<(Time, Vec<Lane>)> {
        let first_gap = |busy: &Vec<Span>| {
            busy.iter().fold(from, |start, span| match span.overlaps(Span::of_minutes(start, minutes)) {
                true => span.end,
                false => start,
            })
        };
        match wanted {
            Wanted::Named(lanes) => {
                let bound = lanes.iter().try_fold(from, |bound, lane| Some(first_gap(self.0.get(lane)?).max(bound)))?;
                Some((bound, lanes.clone()))
            }
            &Wanted::Adjacent(count) => {
                let gaps = Vec::from_iter(self.0.iter().map(|(&lane, busy)| (lane, first_gap(busy))));
                let rows = gaps.windows(usize::try_from(count).ok().filter(|&count| count > 0)?).filter_map(|row| {
                    let (first, last) = (row.first()?.0, row.last()?.0);
                    (last - first + 1 == count).then_some((row.iter().map(|&(_, gap)| gap).max()?, first, last))
                });
                rows.min().map(|(bound, first, last)| (bound, (first..=last).collect()))
            }
        }
    }
}
