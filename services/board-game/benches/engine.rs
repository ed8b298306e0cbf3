//! Replays a million moves from memory: clean lines, which take the shortcut, and padded ones, which do not.

use std::hint::black_box;

use boliche_board_game::{Input, Replay};
use criterion::{Criterion, Throughput, criterion_main};
use rand::{RngExt, SeedableRng, rngs::StdRng};

const BOARD: &str = include_str!("../src/wire/board.txt");
const MOVES: u64 = 1_000_000;

/// Four players, rich enough to last.
fn plays(separator: &str) -> String {
    let mut dice = StdRng::seed_from_u64(1);
    let line = |id| format!("{id}{separator}{}{separator}{}\n", id % 4 + 1, dice.random_range(1..=6));
    format!("{}%4%1000000000000\n{}DUMP\n", MOVES + 1, (1..=MOVES).map(line).collect::<String>())
}

fn replay() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("replay");
    group.throughput(Throughput::Elements(MOVES));
    for (name, plays) in [("clean", plays(";")), ("padded", plays(" ; "))] {
        let run = || {
            let plays = Input::new("jogadas.txt", black_box(plays.as_bytes()));
            Replay::default().run(Input::new("tabuleiro.txt", BOARD.as_bytes()), plays)
        };
        assert!(run().is_ok_and(|replayed| replayed.warnings.is_empty()), "every move must be played");
        group.bench_function(name, |bencher| bencher.iter(run));
    }
    group.finish();
}

criterion_main!(replay);
