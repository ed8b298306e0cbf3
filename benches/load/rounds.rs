//! Equal runs vary widely on a shared machine, so contenders take turns, and ratios are taken within a round.

use std::time::{Duration, Instant};

use futures_util::future::join_all;

const ROUNDS: usize = 7;
const ROUND: Duration = Duration::from_secs(2);

/// Each contender's figure in each round.
pub(crate) struct Rounds<const N: usize> {
    names: [&'static str; N],
    figures: Vec<[f64; N]>,
}

impl<const N: usize> Rounds<N> {
    /// Measures each contender, by its index, in every round, after one round to warm up. Prints their medians.
    pub(crate) async fn run(names: [&'static str; N], unit: &str, mut measure: impl AsyncFnMut(usize) -> f64) -> Self {
        let mut figures = vec![[0.0; N]; 1 + ROUNDS];
        for (round, figures) in figures.iter_mut().enumerate() {
            for contender in (0..N).map(|turn| (round + turn) % N) {
                figures[contender] = measure(contender).await;
            }
        }
        figures.remove(0);
        for (contender, name) in names.iter().enumerate() {
            println!("  {name}: {} {unit}", spread(figures.iter().map(|round| round[contender]), 0));
        }
        Self { names, figures }
    }

    pub(crate) fn print_ratio(&self, of: usize, to: usize) {
        let ratios = self.figures.iter().map(|round| round[of] / round[to]);
        println!("  {} / {}: {}", self.names[of], self.names[to], spread(ratios, 2));
    }
}

/// The median, and the least and the greatest.
fn spread(figures: impl Iterator<Item = f64>, decimals: usize) -> String {
    let mut sorted: Vec<_> = figures.collect();
    sorted.sort_by(f64::total_cmp);
    let [least, median, greatest] = [0, sorted.len() / 2, sorted.len() - 1].map(|index| sorted[index]);
    format!("{median:.decimals$} ({least:.decimals$} to {greatest:.decimals$})")
}

/// Has all the callers call again and again for one round. Returns the calls a second.
pub(crate) async fn rate<C>(callers: &mut [C], call: impl AsyncFn(&mut C)) -> f64 {
    let began = Instant::now();
    let counts = join_all(callers.iter_mut().map(async |caller| {
        let mut count = 0;
        while began.elapsed() < ROUND {
            call(caller).await;
            count += 1;
        }
        count
    }));
    f64::from(counts.await.into_iter().sum::<u32>()) / began.elapsed().as_secs_f64()
}
