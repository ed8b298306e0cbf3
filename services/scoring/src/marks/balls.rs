//! Reads text whose every word is one ball.

use super::{
    mark::{Written, skip, why_not},
    sheet::Sheet,
    spelling::{cell_separator, has, integer, is, is_separator, words},
};
use crate::{Ball, Cause, Error, Mark, ScoredBall, rules::FRAMES};

/// Whether the list has nothing but whole numbers.
pub(super) fn is_counts(list: &str) -> bool {
    words(list).all(|word| integer(word).is_some())
}

pub(super) fn read<S: Sheet>(blank: &S, list: &str) -> Result<S, Error> {
    let mut sheet = blank.clone();
    match read_into(&mut sheet, list) {
        Ok(()) => Ok(sheet),
        Err(cause) => Err(sheet.blame(cause)),
    }
}

fn read_into(sheet: &mut impl Sheet, list: &str) -> Result<(), Cause> {
    let counts = is_counts(list);
    // Between counts, a bar is mere white space.
    let separator = if counts && !has(list, ',') { '\t' } else { cell_separator(list) };
    let (mut may_be_empty, mut empty) = (usize::MAX, 0);
    for cell in list.split(is(separator)) {
        empty += usize::from(words(cell).next().is_none());
        for word in words(cell) {
            if word == "_" {
                empty += 1;
                may_be_empty = if may_be_empty == usize::MAX { 0 } else { may_be_empty };
                continue;
            }
            if empty > may_be_empty && !sheet.up().is_complete() {
                return Err(Cause::EmptyCell);
            }
            // Among marks, `06` and `-6` are frames.
            if !counts && word.len() > 1 && word.starts_with(['0', '-']) && integer(word).is_some() && word != "0.0" {
                return Err(Cause::NotOneBall);
            }
            let ball = one_ball(sheet, word)?;
            // A sheet leaves a box empty after a strike or spare. Any other might stand for a miss.
            let boxes = usize::from(sheet.up().rules().discipline().balls_per_frame());
            may_be_empty = match ball.mark {
                Mark::Strike | Mark::Spare if counts => usize::MAX,
                Mark::Strike => boxes - 1,
                Mark::Spare if ball.frame == FRAMES => 1,
                Mark::Spare => boxes - 2,
                _ => 0,
            };
            empty = 0;
        }
    }
    Ok(())
}

pub(crate) fn one_ball(sheet: &mut impl Sheet, word: &str) -> Result<ScoredBall, Cause> {
    add(sheet, word.trim_matches(is_separator))?;
    sheet.last().copied().ok_or(Cause::NotOneBall)
}

fn add(sheet: &mut impl Sheet, word: &str) -> Result<(), Cause> {
    match integer(word) {
        Some(pins) if pins.abs() == i64::MAX => return Err(Cause::NotOneBall),
        Some(pins) => return sheet.add(Ball::new(pins)),
        None => {}
    }
    let mut rest = word.chars();
    let found = rest.next().ok_or(Cause::NotOneBall)?;
    let written = Written::read(sheet.up().rules().discipline(), found, &mut rest).ok_or_else(|| why_not(found))?;
    if written == Written::of(Mark::Strike) {
        skip(&mut rest, '_');
    }
    if rest.next().is_some() { Err(Cause::NotOneBall) } else { written.add_to(sheet) }
}
