//! A lane on the desk: the lanes' overview, joined with what the desk service lets this visitor know.

use std::collections::HashMap;

use boliche_proto::{
    desk::v1::{BillSummary, Board, Group, NextReservation},
    lane::v1::Lane,
    venue::v1::Venue,
};

use super::stage::Stage;
use crate::pages::countdown::Countdown;

pub(super) struct Tile<'a> {
    pub(super) lane: &'a Lane,
    pub(super) stage: Stage,
    pub(super) group: Option<&'a Group>,
    pub(super) bill: Option<&'a BillSummary>,
    /// It has a name only for staff.
    pub(super) next: Option<NextReservation>,
}

impl<'a> Tile<'a> {
    pub(super) fn has_time_left(&self) -> bool {
        Countdown::of(&self.lane.clock).is_some_and(|time| !time.is_up())
    }

    /// A match is closed once, by the tile of its odd lane.
    pub(super) fn is_to_close(&self) -> bool {
        self.stage.is_over() && (self.lane.fixture.is_none() || self.lane.number % 2 == 1)
    }

    /// The tiles of the lanes, and those of the parked parties.
    pub(super) fn all(venue: &'a Venue, board: &'a Board) -> (Vec<Self>, Vec<Self>) {
        let bills = HashMap::<_, _>::from_iter(board.open_bills.iter().map(|bill| (&bill.session_id, bill)));
        let members = board.groups.iter().flat_map(|group| group.session_ids.iter().map(move |id| (id, group)));
        let groups = HashMap::<_, _>::from_iter(members);
        let nameless = venue.notices.iter().flat_map(|notices| &notices.reserved_lanes).map(|reserved| {
            NextReservation { lane: reserved.lane, start_time: reserved.start_time, ..Default::default() }
        });
        let next = nameless.chain(board.next_reservations.iter().cloned()).map(|next| (next.lane, next));
        let mut next = HashMap::<_, _>::from_iter(next);

        let tile = |lane: &'a Lane, next| {
            let bill = bills.get(&lane.session_id).copied();
            let group = groups.get(bill.map_or(&lane.session_id, |bill| &bill.first_session_id)).copied();
            Self { lane, stage: Stage::of(lane), group, bill, next }
        };
        let lanes = venue.lanes.iter().map(|lane| tile(lane, next.remove(&lane.number))).collect();
        (lanes, venue.parked.iter().map(|lane| tile(lane, None)).collect())
    }
}
