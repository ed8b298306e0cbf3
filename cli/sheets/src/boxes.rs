//! Reads a row that has a box for each ball.

use boliche_scoring::{Cause, Game, Rules};

use crate::text::number;

/// The column at fault, and why.
pub(crate) type Fault = (usize, String);

/// Each of `frames` lists the columns of its boxes.
pub(crate) fn by_frame(rules: Rules, frames: &[Vec<usize>], cells: &[&str]) -> Result<Game, Fault> {
    let (mut game, mut skipped) = (Game::new(rules), None);
    for (columns, frame) in frames.iter().zip(1..) {
        let boxes = Vec::from_iter(columns.iter().map(|&at| (at, cells.get(at).copied().unwrap_or_default())));
        // On paper, a strike is marked in the frame's last box.
        let is_late_strike = matches!(boxes.as_slice(), [(_, ""), (_, "X" | "x")]);
        for &(column, cell) in boxes.iter().skip(is_late_strike.into()) {
            match game.next_ball().is_some_and(|next| next.frame() <= frame) {
                false if is_padding(cell) => {}
                false if !game.is_complete() => return Err((column, format!("frame {frame} is over before this box"))),
                _ => roll(&mut game, &mut skipped, column, cell)?,
            }
        }
        if game.next_ball().is_some_and(|next| next.frame() == frame)
            && skipped.is_none()
            && frames.len() > frame.into()
        {
            let last = columns.last().copied().unwrap_or_default();
            return Err((last, format!("frame {frame} needs another ball, but has no more columns")));
        }
    }
    Ok(game)
}

/// Reads boxes whose names do not say where the frames end. They are either a sheet's, with one to spare after each
/// strike, or just the balls in order.
pub(crate) fn run(rules: Rules, columns: &[usize], cells: &[&str]) -> Result<Game, Fault> {
    let boxes = usize::from(rules.discipline().balls_per_frame());
    let (early, tenth) = columns.split_at(columns.len().min(9 * boxes));
    let frames = Vec::from_iter(early.chunks(boxes).chain([tenth]).filter(|frame| !frame.is_empty()).map(Vec::from));
    match (by_frame(rules, &frames, cells), in_order(rules, columns, cells)) {
        (Ok(sheet), Ok(balls)) if balls.is_complete() && !sheet.is_complete() => Ok(balls),
        (Ok(game), _) | (_, Ok(game)) => Ok(game),
        (Err(one), Err(other)) => Err(if other.0 > one.0 { other } else { one }),
    }
}

fn in_order(rules: Rules, columns: &[usize], cells: &[&str]) -> Result<Game, Fault> {
    let (mut game, mut skipped) = (Game::new(rules), None);
    for &column in columns {
        let cell = cells.get(column).copied().unwrap_or_default();
        if !(game.is_complete() && is_padding(cell)) {
            roll(&mut game, &mut skipped, column, cell)?;
        }
    }
    Ok(game)
}

/// An empty box ends the game so far, and `skipped` remembers it.
fn roll(game: &mut Game, skipped: &mut Option<usize>, column: usize, cell: &str) -> Result<(), Fault> {
    match (cell, *skipped) {
        ("" | "_", _) => *skipped = skipped.or(Some(column)),
        (_, Some(empty)) => return Err((empty, "a later box has a ball; write 0 for a miss".into())),
        (_, None) => {
            let mark = number(cell).map_or(cell.into(), |count| count.to_string());
            game.roll_mark(&mark).map_err(|error| match error.cause() {
                Cause::GameOver => (column, "the game is over before this box".into()),
                _ => (column, error.to_string()),
            })?;
        }
    }
    Ok(())
}

fn is_padding(cell: &str) -> bool {
    matches!(cell, "" | "-" | "_") || number(cell) == Some(0)
}
