//! Reads jogadas.txt, playing each move as it comes.

use std::fmt;

use super::{
    amount, clean,
    error::{Fault, FileError},
    heading,
    lines::{Input, Line, Lines},
    row::{self, Row, is_dump},
};
use crate::rules::{Bankruptcy, Board, Die, Game, Money};

const MAX_PLAYERS: usize = 1_000;

/// Takes a line of text for each move.
type Trace<'a> = &'a mut dyn FnMut(fmt::Arguments);

struct Header {
    instructions: usize,
    players: usize,
    cash: Money,
}

pub(crate) fn read_plays(
    input: Input,
    board: Board,
    bankruptcy: Bankruptcy,
    mut trace: Option<Trace>,
    warnings: &mut Vec<String>,
) -> Result<Game, FileError> {
    let mut lines = Lines::open(input, warnings)?;
    let (header_line, header) = heading::header(&mut lines, "instructions%players%cash", parse_header)?;
    let mut game = Game::new(board, header.players, header.cash, bankruptcy);
    if game.is_over() {
        lines.warn(header_line, "a single player has won before any move");
        return Ok(game);
    }

    let mut moves = 0;
    let mut next = heading::first_row(&mut lines)?;
    let separator = next.as_ref().map_or(b';', |line| row::separator(&line.text));
    while let Some(line) = next.take_if(|line| !game.is_over() && !is_dump(&line.text)) {
        play(&line, separator, &mut game, &mut trace).map_err(|fault| lines.error(line.number, fault))?;
        moves += 1;
        if trace.is_none() {
            moves += clean::play_buffered(&mut lines, separator, &mut game)?;
        }
        next = if game.is_over() { after_the_end(&mut lines)? } else { lines.next()? };
    }

    let dumped = next.as_ref().is_some_and(|line| is_dump(&line.text));
    let unplayed = if dumped { after_the_end(&mut lines)? } else { next };
    let counted = u64::try_from(header.instructions).unwrap_or(u64::MAX);
    if let Some(line) = unplayed {
        let cause = if dumped { "the game ended at DUMP" } else { "only one player is left" };
        lines.warn(line.number, format_args!("{cause}, so the file is ignored from here on"));
    } else if counted != moves + 1 && (dumped || counted != moves) {
        let found = moves + u64::from(dumped);
        lines
            .warn(header_line, format_args!("the header's count of instructions is wrong; going by the {found} found"));
    }
    Ok(game)
}

/// The next line once the game has ended, when even an endless one is no error.
fn after_the_end(lines: &mut Lines) -> Result<Option<Line>, FileError> {
    match lines.next() {
        Err(FileError { line, fault: Fault::LineTooLong, .. }) => Ok(Some(Line { number: line, text: String::new() })),
        other => other,
    }
}

fn play(line: &Line, separator: u8, game: &mut Game, trace: &mut Option<Trace>) -> Result<(), Fault> {
    let (seat, die) = parse_move(&Row::split(&line.text, separator), game.players().len())?;
    match (game.play(seat, die)?, trace) {
        (Some(played), Some(trace)) => trace(format_args!("line {}: {}", line.number, game.narrate(&played))),
        (None, Some(trace)) => trace(format_args!("line {}: player {} is out; ignored", line.number, seat + 1)),
        (_, None) => {}
    }
    Ok(())
}

fn parse_header(text: &str) -> Result<Option<Header>, Fault> {
    let separator = if text.contains('%') { b'%' } else { row::separator(text) };
    let row = Row::split(text, separator);
    if is_dump(text) || (separator != b'%' && parse_move(&row, MAX_PLAYERS).is_ok()) {
        return Ok(None);
    }
    let [instructions, players, cash] = row.fields.as_slice() else {
        return Err(row.lacks(&["instructions", "players", "cash"]));
    };
    let allowed = format_args!("1 to the limit of {MAX_PLAYERS}");
    Ok(Some(Header {
        instructions: row::value("number of instructions", instructions, "a whole number", Some)?,
        players: row::value("number of players", players, allowed, |n| (1..=MAX_PLAYERS).contains(&n).then_some(n))?,
        cash: amount::money("cash", cash)?,
    }))
}

/// Gives the seat and the die.
pub(super) fn parse_move(row: &Row, players: usize) -> Result<(usize, Die), Fault> {
    let [id, player, die] = row.fields.as_slice() else {
        return Err(row.lacks(&["id", "player", "die"]));
    };
    row::value("id", id, "a whole number", Some)?;
    let seat = |number: usize| number.checked_sub(1).filter(|seat| *seat < players);
    let seat = row::value("player", player, format_args!("1 to {players}"), seat)?;
    Ok((seat, row::value("die", die, "1 to 6", Die::new)?))
}
