//! Writes a table as the two files.

use crate::rules::{Board, Square, Table};

pub(crate) fn write_board(board: &Board) -> String {
    let line = |(position, (_, square))| match square {
        Square::Start => format!("{position};{position};1\n"),
        Square::Skip => format!("{position};{position};2\n"),
        Square::Property(it) => format!("{position};{position};3;{};{:#};{:#}\n", it.kind as u8, it.price, it.percent),
    };
    let lines: Vec<_> = (1..).zip(board.squares()).map(line).collect();
    format!("{}\n{}", lines.len(), lines.concat())
}

pub(crate) fn write_plays(table: &Table) -> String {
    let at_first = table.history().next().and_then(|(_, game)| game.players().first());
    let cash = at_first.map(|player| player.cash).unwrap_or_default();
    let moves: String = (1..)
        .zip(table.moves())
        .map(|(id, (seat, die))| format!("{id};{};{}\n", usize::from(seat) + 1, die.pips()))
        .collect();
    format!("{}%{}%{cash:#}\n{moves}DUMP\n", table.move_count() + 1, table.game().players().len())
}
