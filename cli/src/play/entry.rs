//! What a typed line means.

use boliche_proto::scoring::v1::{Ball, NextBall};

pub(super) enum Entry {
    Ball(Ball),
    Undo,
}

impl Entry {
    pub(super) fn read(line: &str, next: &NextBall) -> Result<Self, String> {
        let pins = |pins| Ok(Self::Ball(Ball { pins: Some(pins), ..Ball::default() }));
        let (standing, clearing) = (next.pins_standing, next.clearing_mark.as_str());
        match line.to_uppercase().as_str() {
            "UNDO" | "DESFAZER" => Ok(Self::Undo),
            "-" | "G" => pins(0),
            "F" => Ok(Self::Ball(Ball { foul: true, ..Ball::default() })),
            mark if mark == clearing => pins(standing),
            mark @ ("X" | "/") => {
                Err(format!("this ball cannot be {mark}; knocking down all {standing} pins is {clearing}"))
            }
            count => count.parse().map_or_else(
                |_| Err(format!("type a count from 0 to {standing}, {clearing}, -, F or undo; Ctrl-D ends the game")),
                pins,
            ),
        }
    }
}

/// `None` if the line is neither empty nor in braces, and so is a name.
pub(super) fn first_rolls(line: &str) -> Option<Result<Vec<i32>, String>> {
    let list = if line.is_empty() { Some("") } else { line.strip_prefix('{')?.strip_suffix('}') };
    let counts = list.map(|list| list.split([',', ' ', '\t']).filter(|count| !count.is_empty()).map(str::parse));
    let rolls = counts.and_then(|counts| counts.collect::<Result<_, _>>().ok());
    Some(rolls.ok_or_else(|| "give the first rolls as pin counts in braces, such as {1, 9, 4}".into()))
}
