//! How a player bowled, counted by racks.

use std::ops::AddAssign;

use crate::{Game, Mark, ScoredBall};

/// The figures of a game so far, or with `+=` of several. They count racks, so a last frame can give three strikes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The balls at a fresh rack.
    pub racks: u64,
    /// Those that took every pin. A no-tap strike is none.
    pub strikes: u64,
    /// Their pinfall.
    pub first_ball_pins: u64,
    /// The racks that got a second ball.
    pub spare_chances: u64,
    /// Those that it cleared.
    pub spares: u64,
    /// The spare chances at which one pin is known to have stood.
    pub single_pin_chances: u64,
    /// Those that became spares.
    pub single_pin_spares: u64,
    /// The spare chances at which a split stood.
    pub split_chances: u64,
    /// Those that became spares.
    pub split_spares: u64,
    /// The finished frames with no strike or spare in their first two balls.
    pub open_frames: u64,
}

impl Statistics {
    pub(crate) fn of(game: &Game) -> Self {
        let mut figures = Self::default();
        let clears = |ball: &ScoredBall| matches!(ball.mark, Mark::Strike | Mark::Spare);
        for frame in game.frames() {
            frame.balls.split_inclusive(clears).for_each(|balls| figures.add_rack(game, balls));
            // An open frame waits for no bonus, so it has a score as soon as it is finished.
            figures.open_frames += u64::from(frame.score.is_some() && !frame.balls.iter().take(2).any(clears));
        }
        figures
    }

    fn add_rack(&mut self, game: &Game, balls: &[ScoredBall]) {
        let Some((first, later)) = balls.split_first() else { return };
        let discipline = game.rules().discipline();
        let left = discipline.rack_value() - first.pins;
        self.racks += 1;
        self.strikes += u64::from(left == 0);
        self.first_ball_pins += u64::from(first.pins);

        let Some(second) = later.first() else { return };
        let spare = second.mark == Mark::Spare;
        let is_less_than_two = || discipline.rack().iter().all(|pin| left < 2 * pin.value);
        let single = first.standing.map_or_else(is_less_than_two, |pins| pins.count() == 1);
        self.spare_chances += 1;
        self.spares += u64::from(spare);
        self.single_pin_chances += u64::from(single);
        self.single_pin_spares += u64::from(single && spare);
        self.split_chances += u64::from(first.split);
        self.split_spares += u64::from(first.split && spare);
    }
}

impl AddAssign for Statistics {
    fn add_assign(&mut self, other: Self) {
        self.racks += other.racks;
        self.strikes += other.strikes;
        self.first_ball_pins += other.first_ball_pins;
        self.spare_chances += other.spare_chances;
        self.spares += other.spares;
        self.single_pin_chances += other.single_pin_chances;
        self.single_pin_spares += other.single_pin_spares;
        self.split_chances += other.split_chances;
        self.split_spares += other.split_spares;
        self.open_frames += other.open_frames;
    }
}
