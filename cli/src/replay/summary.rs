//! The statistics as a table for people.

use boliche_board_game::Money;
use boliche_proto::boardgame::v1::{PlayerStatistics, Statistics};

const HEADINGS: [&str; 9] = ["Player", "Laps", "Cash", "Rent received", "Rent paid", "Purchases", "Skips", "Rank", ""];

pub(super) fn render(statistics: &Statistics, drop_zero_cents: bool) -> String {
    let money = |cents| match Money::from_cents(cents) {
        amount if drop_zero_cents => format!("{amount:#}"),
        amount => amount.to_string(),
    };
    let row = |player: &PlayerStatistics| {
        [
            player.player.to_string(),
            player.laps.to_string(),
            money(player.cash_cents),
            money(player.rent_received_cents),
            money(player.rent_paid_cents),
            money(player.purchases_cents),
            player.skips.to_string(),
            player.rank.to_string(),
            if player.out { "out" } else { "" }.to_owned(),
        ]
    };
    let rows: Vec<_> = [HEADINGS.map(String::from)].into_iter().chain(statistics.players.iter().map(row)).collect();
    format!("{}\nRounds: {}\n{}\n", aligned(&rows), statistics.rounds, winners(statistics))
}

fn aligned<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> String {
    let mut widths = [0; COLUMNS];
    for row in rows {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.len().max(*width));
    }
    let line = |row: &[String; COLUMNS]| {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

fn winners(statistics: &Statistics) -> String {
    let first = statistics.players.iter().filter(|player| player.rank == 1);
    match first.map(|player| player.player.to_string()).collect::<Vec<_>>().as_slice() {
        [winner] => format!("Winner: player {winner}"),
        tied => format!("Winners, tied: players {}", tied.join(", ")),
    }
}
