//! Tells which way a game is written: in frames, or ball by ball.

use super::{
    balls,
    frames::{self, Refusal},
    sheet::Sheet,
    spelling::{cell_separator, has, is, list, without_nesting, without_score, words},
};
use crate::{Cause, Error};

/// Several times the longest game, however it is spaced.
pub(crate) const MAX_BYTES: usize = 1024;

pub(crate) fn marks_first<S: Sheet>(blank: &S, text: &str) -> Result<S, Error> {
    if text.len() > blank.max_bytes() {
        return Err(Cause::MarksTooLong.into());
    }
    frames::read(blank, text).or_else(|_| in_any_form(blank, without_nesting(without_score(text))))
}

pub(crate) fn counts_first<S: Sheet>(blank: &S, text: &str) -> Result<S, Error> {
    match list(text).filter(|(items, _)| text.len() <= blank.max_bytes() && balls::is_counts(items)) {
        Some((counts, _)) => {
            let whole_game = || frames::read(blank, counts).ok().filter(|sheet| sheet.up().is_complete());
            match balls::read(blank, counts) {
                // Twenty zeros in a row are a number too.
                Ok(sheet) => Ok(words(counts).nth(1).map_or_else(whole_game, |_| None).unwrap_or(sheet)),
                Err(error) => whole_game().ok_or(error),
            }
        }
        None => marks_first(blank, text),
    }
}

#[cold]
fn in_any_form<S: Sheet>(blank: &S, text: &str) -> Result<S, Error> {
    let refusal = match frames::read(blank, text) {
        Ok(sheet) => return Ok(sheet),
        Err(refusal) => refusal,
    };
    let Some((items, bracketed)) = list(text) else { return Err(refusal.into()) };
    let counts = balls::is_counts(items);
    let as_written = Error::from(refusal);
    let as_frames = match if bracketed { frames::read(blank, items) } else { Err(refusal) } {
        Ok(sheet) => return Ok(sheet),
        // In a list, or among plain numbers, a 10 is a count. Among marks it could be either.
        Err(Refusal::Ambiguous(error)) if counts || bracketed => return balls::read(blank, items).map_err(|_| error),
        Err(Refusal::Ambiguous(error)) => return Err(error),
        Err(Refusal::Invalid(error)) => further(as_written, error),
    };
    let separator = Some(cell_separator(items)).filter(|&separator| has(items, separator)).unwrap_or(' ');
    let cells = items.split(is(separator));
    if has(items, '/')
        && frames::slash_parts_balls(cells.clone())
        && let Ok(sheet) = frames::cells(blank, cells)
    {
        return Ok(sheet);
    }
    let rack = blank.up().rules().discipline().rack_value();
    balls::read(blank, items).map_err(|as_balls| match as_balls.cause() {
        Cause::NotOneBall => as_frames,
        Cause::TooManyPins { pins, .. } if pins > rack.into() && !counts => as_frames,
        // A ball that the frames miss is there, but cannot be.
        Cause::TooManyPins { .. } | Cause::ImpossibleCount { .. } if as_frames.cause() == Cause::ShortFrame => {
            further(as_balls, as_frames)
        }
        _ => further(as_frames, as_balls),
    })
}

/// The reading that got further is the one that was meant. The first wins a tie.
fn further(one: Error, other: Error) -> Error {
    if other.ball_index() > one.ball_index() { other } else { one }
}
