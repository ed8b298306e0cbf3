//! The rules, through the library's public API.

#![cfg(test)]

mod balls;
mod census;
mod five_pin;
mod forms;
mod marks;
mod properties;
mod scores;
mod statistics;

use boliche_scoring::{Ball, Discipline, Error, Game, Rules};

const DISCIPLINES: [Discipline; 5] =
    [Discipline::TenPin, Discipline::CurrentFrame, Discipline::Candlepin, Discipline::Duckpin, Discipline::FivePin];

fn play(rules: Rules, balls: &[Ball]) -> Result<Game, Error> {
    let mut game = Game::new(rules);
    balls.iter().try_for_each(|&ball| game.roll(ball))?;
    Ok(game)
}

/// Every discipline, with and without each no-tap that it allows.
fn all_rules() -> Vec<Rules> {
    let with_no_taps = |plain: Rules| (7..=9).flat_map(move |pins| plain.with_no_tap(pins)).chain([plain]);
    DISCIPLINES.into_iter().map(Rules::new).flat_map(with_no_taps).collect()
}
