//! How a simulated player bowls.

use boliche_proto::scoring::v1::{Ball, NextBall};
use rand::{random_bool, seq::IndexedRandom};

/// What a ball near the pocket leaves, and what a wild one does.
const GOOD_LEAVES: [&[i32]; 9] = [&[10], &[7], &[4], &[6, 10], &[2, 8], &[4, 7], &[3, 6, 10], &[3, 10], &[7, 10]];
const POOR_LEAVES: [&[i32]; 5] =
    [&[1, 2, 4, 7], &[1, 3, 6, 10], &[1, 2, 4, 5, 7, 8], &[4, 6, 7, 10], &[1, 2, 3, 4, 5, 7, 8]];

/// From a beginner's 0.1 to a league bowler's 0.9. It follows from the name, so a player keeps it from ball to ball.
#[derive(Clone, Copy)]
pub(super) struct Skill(f64);

impl Skill {
    pub(super) fn of(name: &str) -> Self {
        Self(f64::from(name.bytes().map(u32::from).sum::<u32>() % 9 + 1) / 10.0)
    }

    /// About what [`bowl`](Self::bowl) comes to.
    #[expect(clippy::cast_possible_truncation, reason = "a skill is below 1")]
    pub(super) fn average(self) -> i32 {
        85 + (self.0 * 120.0) as i32
    }

    pub(super) fn bowl(self, next: &NextBall) -> Ball {
        let pins = next.pins_standing;
        match (pins == 10, next.standing.as_slice()) {
            (true, _) if random_bool(self.0 * 0.6) => count(pins),
            (true, _) => {
                let leaves = if random_bool(0.3 + self.0 * 0.7) { &GOOD_LEAVES[..] } else { &POOR_LEAVES[..] };
                leaving(leaves.choose(&mut rand::rng()).copied().unwrap_or(&[10]))
            }
            (false, _) if random_bool(self.0 / (0.8 + f64::from(pins.max(1)) * 0.2)) => count(pins),
            (false, []) => count(rand::random_range(0..pins.max(1))),
            (false, standing) => leaving(standing.get(rand::random_range(0..standing.len())..).unwrap_or(standing)),
        }
    }

    /// The pin counts of one early frame.
    pub(super) fn frame(self) -> Vec<i32> {
        let first = if random_bool(self.0 * 0.6) { 10 } else { rand::random_range(5..10) };
        let second = if random_bool(self.0) { 10 - first } else { rand::random_range(0..=(9 - first).max(0)) };
        if first == 10 { vec![first] } else { vec![first, second] }
    }
}

fn count(pins: i32) -> Ball {
    Ball { pins: Some(pins), ..Ball::default() }
}

fn leaving(standing: &[i32]) -> Ball {
    Ball { standing: standing.to_vec(), ..Ball::default() }
}
