//! What a party has used, and has left.

use std::{collections::BTreeMap, sync::Arc};

use boliche_journal::Time;

use super::{
    numbers::{FRAMES_IN_A_GAME, LaneNumber},
    session::Session,
};

/// These keep a party's usage small, however long it stays. The last entry takes in all that would come after it.
const MAX_STAYS: usize = 100;
const MAX_FRAME_COUNTS: usize = 200;

const MICROS_IN_A_QUARTER: i64 = 15 * 60_000_000;

/// A stretch of time on one lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stay {
    pub(crate) lane: LaneNumber,
    pub(crate) start: Time,
    pub(crate) end: Option<Time>,
}

impl Session {
    /// With those of players who were removed.
    pub(crate) fn frames_begun(&self) -> usize {
        self.lines().map(|(_, line)| line.frames.len()).sum::<usize>() + self.dropped_frames.len()
    }

    /// The frames begun, by quarter of an hour and lane.
    pub(crate) fn frame_counts(&self) -> Vec<((Time, LaneNumber), usize)> {
        let mut counts = BTreeMap::new();
        for begun in self.lines().flat_map(|(_, line)| &line.begun).chain(&*self.dropped_frames) {
            let quarter = Time(begun.time.0.saturating_sub(begun.time.0.rem_euclid(MICROS_IN_A_QUARTER)));
            *counts.entry((quarter, begun.lane)).or_insert(0) += 1;
        }
        let mut counts = Vec::from_iter(counts);
        let rest: usize = counts.drain(MAX_FRAME_COUNTS.min(counts.len())..).map(|(_, frames)| frames).sum();
        counts.last_mut().into_iter().for_each(|(_, frames)| *frames += rest);
        counts
    }

    /// What those who are not away have yet to finish on each lane: of the games bought, or else of the current one.
    pub(crate) fn frames_left(&self) -> usize {
        let in_this_game = self.in_play().map(|line| FRAMES_IN_A_GAME.saturating_sub(line.progress().finished_frames));
        let later_games = usize::try_from(self.games_bought).unwrap_or(0).saturating_sub(self.games.len());
        let players = self.party().filter(|player| !player.away).count();
        (in_this_game.sum::<usize>() + later_games * players * FRAMES_IN_A_GAME).div_ceil(self.lanes().count())
    }

    pub(crate) fn lanes_visited(&self) -> impl Iterator<Item = LaneNumber> {
        self.stays_by_lane().map(|stay| stay.lane).chain(self.lanes())
    }

    /// A match's stay is one on each lane of its pair.
    pub(crate) fn stays_by_lane(&self) -> impl Iterator<Item = Stay> {
        let on_pair = |&stay: &Stay| [stay, Stay { lane: stay.lane.next(), ..stay }].into_iter();
        self.stays.iter().flat_map(move |stay| on_pair(stay).take(self.lanes().count()))
    }

    /// Without the last entry of a full list, whose lane may be wrong.
    pub(super) fn ended_stays(&self) -> impl DoubleEndedIterator<Item = Stay> {
        self.stays.iter().take(MAX_STAYS - 1).copied().filter(|stay| stay.end.is_some())
    }

    /// Ends the stay on a lane that it has just left, and begins one on a lane that it has come to.
    pub(super) fn note_stay(&mut self) {
        let (held, now) = (self.held_lane(), self.latest.time);
        if self.stays.last().filter(|stay| stay.end.is_none()).map(|stay| stay.lane) == held {
            return;
        }
        let stays = Arc::make_mut(&mut self.stays);
        let is_full = stays.len() >= MAX_STAYS;
        if let Some(last) = stays.last_mut() {
            last.end = if is_full && held.is_some() { None } else { last.end.or(Some(now.max(last.start))) };
        }
        stays.extend(held.filter(|_| !is_full).map(|lane| Stay { lane, start: now, end: None }));
    }
}
