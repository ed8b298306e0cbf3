//! The lanes that a tablet's or a sensor's key is for.

use std::{fmt, ops::RangeInclusive, str::FromStr, sync::Arc};

/// They travel in a header of each call.
const MAX_PARTS: usize = 100;

/// One or more lanes, written as `7`, `7,8` or `1-12,20`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LaneSet(Arc<[RangeInclusive<i32>]>);

impl LaneSet {
    /// Whether `lane` is one of them.
    pub fn contains(&self, lane: i32) -> bool {
        self.0.iter().any(|part| part.contains(&lane))
    }

    /// The one that was written first.
    pub fn first(&self) -> i32 {
        self.0.first().map_or(1, |part| *part.start())
    }
}

impl FromStr for LaneSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lane = |text: &str| text.trim().parse().ok().filter(|&lane| lane > 0);
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            Some(lane(first)?..=lane(last)?).filter(|range| !range.is_empty())
        };
        let parts: Option<Arc<[_]>> = text.split([',', ';']).map(range).collect();
        let parts = parts.filter(|parts| parts.len() <= MAX_PARTS);
        parts.map(Self).ok_or_else(|| format!("lanes are written as 7, as 7,8 or as 1-12, in up to {MAX_PARTS} parts"))
    }
}

impl fmt::Display for LaneSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |part: &RangeInclusive<i32>| match (part.start(), part.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        f.pad(&Vec::from_iter(self.0.iter().map(part)).join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_are_read_as_people_write_them() {
        let lanes: LaneSet = "7, 2 - 4;09".parse().unwrap();
        assert_eq!((lanes.to_string().as_str(), lanes.first()), ("7,2-4,9", 7));
        assert_eq!(Vec::from_iter((0..12).filter(|&lane| lanes.contains(lane))), [2, 3, 4, 7, 9]);
        for text in ["", "0", "-1", "4-2", "7,", "7 8", "seven", "1-2-3", &["1"; 101].join(",")] {
            assert!(text.parse::<LaneSet>().is_err(), "{text}");
        }
    }
}
