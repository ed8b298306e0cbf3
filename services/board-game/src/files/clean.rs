//! A shortcut for moves written exactly as `id;player;die`, which are read where they lie in the buffer.
//!
//! It never refuses a line: what it does not recognise is left to the tolerant parser.

use super::{error::FileError, lines::Lines};
use crate::rules::{Die, Game};

/// Plays the clean moves that come next in the buffer, and counts them.
pub(super) fn play_buffered(lines: &mut Lines, separator: u8, game: &mut Game) -> Result<u64, FileError> {
    let (buffered, players) = (lines.raw.buffered(), game.players().len());
    let (mut rest, mut moves, mut outcome) = (buffered, 0, Ok(()));
    while !game.is_over()
        && let Some((seat, die, after)) = clean_move(rest, separator, players)
    {
        (rest, moves) = (after, moves + 1);
        if let Err(overflow) = game.play(seat, die) {
            outcome = Err(overflow);
            break;
        }
    }
    lines.raw.consume(buffered.len() - rest.len(), moves);
    outcome.map(|()| moves).map_err(|overflow| lines.error(lines.raw.number(), overflow))
}

/// Gives the seat, the die, and the bytes after the line's end.
#[inline]
pub(super) fn clean_move(bytes: &[u8], separator: u8, players: usize) -> Option<(usize, Die, &[u8])> {
    let id_length = bytes.first_chunk::<20>()?.iter().position(|byte| !byte.is_ascii_digit()).filter(|n| *n > 0)?;
    let digit = |byte: u8| usize::from(byte - b'0');
    let (player, rest) = match *bytes.get(id_length..)?.strip_prefix(&[separator])? {
        [a @ b'0'..=b'9', s, ref rest @ ..] if s == separator => (digit(a), rest),
        [a @ b'0'..=b'9', b @ b'0'..=b'9', s, ref rest @ ..] if s == separator => (10 * digit(a) + digit(b), rest),
        [a @ b'0'..=b'9', b @ b'0'..=b'9', c @ b'0'..=b'9', s, ref rest @ ..] if s == separator => {
            (100 * digit(a) + 10 * digit(b) + digit(c), rest)
        }
        _ => return None,
    };
    let (die, rest) = match rest {
        [die, b'\n', rest @ ..] | [die, b'\r', b'\n', rest @ ..] => (die, rest),
        // A CR at the buffer's end may be half of a CRLF.
        [die, b'\r', rest @ ..] if !rest.is_empty() => (die, rest),
        _ => return None,
    };
    let seat = player.checked_sub(1).filter(|seat| *seat < players)?;
    Some((seat, Die::new(die.wrapping_sub(b'0'))?, rest))
}
