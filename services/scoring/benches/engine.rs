//! The cost of scoring one full game, with no network.

use std::hint::black_box;

use boliche_scoring::{Error, Game, Rules, score_game};
use criterion::Criterion;

const ROLLS: [u8; 17] = [10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1];

fn main() -> Result<(), Error> {
    let game = Game::from_rolls(Rules::default(), &ROLLS)?;
    let marks = game.notation();
    Criterion::default()
        .configure_from_args()
        .bench_function("total a game", |b| b.iter(|| score_game(black_box(&ROLLS))))
        .bench_function("read marks", |b| b.iter(|| Game::from_marks(Rules::default(), black_box(&marks))))
        .bench_function("write text", |b| b.iter(|| black_box(&game).text()))
        .final_summary();
    Ok(())
}
