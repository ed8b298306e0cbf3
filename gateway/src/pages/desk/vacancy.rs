//! The free lanes that a panel offers.

use std::collections::HashMap;

use boliche_proto::{lane::v1::Session, venue::v1::Venue};
use prost_types::Timestamp;

use super::stage::Stage;

pub(in crate::pages) struct Vacancy {
    pub(in crate::pages) lane: i32,
    /// When its next reservation begins.
    pub(in crate::pages) reserved: Option<Timestamp>,
}

impl Vacancy {
    pub(in crate::pages) fn all(venue: &Venue) -> Vec<Self> {
        let reserved = venue.notices.iter().flat_map(|notices| &notices.reserved_lanes);
        let reserved = HashMap::<_, _>::from_iter(reserved.filter_map(|next| Some((next.lane, next.start_time?))));
        let free = venue.lanes.iter().filter(|lane| Stage::of(lane) == Stage::Free);
        free.map(|lane| Self { lane: lane.number, reserved: reserved.get(&lane.number).copied() }).collect()
    }

    /// Where a party could go.
    pub(in crate::pages) fn for_party(venue: &Venue, session: &Session) -> Vec<Self> {
        if session.fixture.is_some() { Self::pairs(venue) } else { Self::all(venue) }
    }

    /// The odd lane of each pair that is free.
    pub(in crate::pages) fn pairs(venue: &Venue) -> Vec<Self> {
        let mut free = Self::all(venue).into_iter().peekable();
        let mut pairs = Vec::new();
        while let Some(odd) = free.next() {
            let even = free.next_if(|even| odd.lane % 2 == 1 && even.lane == odd.lane + 1);
            pairs.extend(even.map(|even| Self { reserved: odd.reserved.or(even.reserved), ..odd }));
        }
        pairs
    }
}
