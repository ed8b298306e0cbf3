//! Each player's cash over the game, as curves in a plot of 400 by 160 units.

use boliche_proto::boardgame::v1::CashPoint;

const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 160.0;

pub(super) struct Chart {
    /// The points of an SVG polyline for each player, by number.
    pub(super) curves: Vec<String>,
    /// The amount, in cents, and the height of each grid line.
    pub(super) grid: Vec<(i64, f64)>,
}

impl Chart {
    pub(super) fn new(history: &[CashPoint]) -> Self {
        let amounts = || history.iter().flat_map(|point| point.cash_cents.iter().copied());
        let (least, most) = (amounts().min().unwrap_or(0).min(0), amounts().max().unwrap_or(0).max(100));
        let step = round_step(most.saturating_sub(least) / 4);
        let top = most.saturating_add(step - 1) / step;
        let (bottom, ceiling) = (least as f64, top as f64 * step as f64);
        let y = |cents: i64| HEIGHT * (ceiling - cents as f64) / (ceiling - bottom);

        let moves = history.last().map_or(1, |point| point.move_count.max(1));
        let curve = |player: usize| {
            let points = history.iter().filter_map(|point| {
                let x = WIDTH * f64::from(point.move_count) / f64::from(moves);
                Some(format!("{x:.1},{:.1} ", y(*point.cash_cents.get(player)?)))
            });
            points.collect()
        };
        Self {
            curves: (0..history.first().map_or(0, |point| point.cash_cents.len())).map(curve).collect(),
            grid: (least / step..=top).map(|index| index * step).map(|cents| (cents, y(cents))).collect(),
        }
    }
}

/// The least of 1, 2, 5, 10, 20, 50… whole units of money that is at least `cents`.
pub(super) fn round_step(cents: i64) -> i64 {
    let mut steps = (2..=18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    steps.find(|&step| step >= cents).unwrap_or(i64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart(amounts: &[i64]) -> Chart {
        let points = (0..).zip(amounts).map(|(moves, &cents)| CashPoint { move_count: moves, cash_cents: vec![cents] });
        Chart::new(&Vec::from_iter(points))
    }

    #[test]
    fn cash_is_plotted_against_round_amounts() {
        let chart = chart(&[300_000, 350_000, 0]);
        assert_eq!(chart.curves, ["0.0,40.0 200.0,20.0 400.0,160.0 "]);
        assert_eq!(chart.grid, [(0, 160.0), (100_000, 120.0), (200_000, 80.0), (300_000, 40.0), (400_000, 0.0)]);
    }

    #[test]
    fn any_amounts_give_a_few_finite_grid_lines() {
        for amounts in [&[][..], &[0], &[1, -1], &[i64::MAX, i64::MIN], &[0, i64::MIN]] {
            let grid = chart(amounts).grid;
            assert!((1..=8).contains(&grid.len()) && grid.iter().all(|(_, y)| y.is_finite()), "{amounts:?}");
        }
    }
}
