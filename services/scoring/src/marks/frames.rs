//! Reads marks that run together, or that separators, brackets or cells cut into frames.

use std::{mem, str::Chars};

use super::{
    mark::{Written, why_not},
    read::MAX_BYTES,
    sheet::Sheet,
    spelling::{cell_separator, has, integer, is, plain, words},
};
use crate::{
    Cause, Discipline, Error, Mark, NextBall,
    rules::{FRAMES, PINS},
};

/// Why text is not frames.
#[derive(Clone, Copy)]
pub(super) enum Refusal {
    /// It would be, if each lone `10` were a 1 and a miss.
    Ambiguous(Error),
    Invalid(Error),
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let (Refusal::Ambiguous(error) | Refusal::Invalid(error)) = refusal;
        error
    }
}

#[inline]
pub(super) fn read<S: Sheet>(blank: &S, text: &str) -> Result<S, Refusal> {
    let mut sheet = blank.clone();
    let mut reader = Reader::new(&mut sheet, text);
    match (reader.read_all(), reader.lone_ten) {
        (Ok(()), None) => Ok(sheet),
        (Ok(()), Some(error)) => Err(Refusal::Ambiguous(error)),
        (Err(cause), error) => Err(Refusal::Invalid(error.unwrap_or_else(|| sheet.blame(cause)))),
    }
}

/// Reads a frame from each cell.
pub(crate) fn cells<'text, S: Sheet>(blank: &S, cells: impl Iterator<Item = &'text str> + Clone) -> Result<S, Error> {
    if cells.clone().any(|cell| cell.len() > MAX_BYTES) {
        return Err(Cause::MarksTooLong.into());
    }
    let slash_is_gap = slash_parts_balls(cells.clone());
    let mut sheet = blank.clone();
    let mut reader = Reader { in_cells: true, ..Reader::new(&mut sheet, "") };
    for cell in cells {
        let cell = cell.trim().trim_start_matches(is('[')).trim_end_matches(is(']'));
        let mut parts = cell.split(|found| slash_is_gap && plain(found) == '/');
        reader.cross_bracket();
        parts.try_for_each(|part| reader.read_part(part)).map_err(|cause| reader.sheet.blame(cause))?;
        reader.cross_bracket();
    }
    Ok(sheet)
}

/// Whether these cells write two balls as `7 / 3`: none has an `X`, and every slash stands between two counts.
pub(super) fn slash_parts_balls<'text>(mut cells: impl Iterator<Item = &'text str> + Clone) -> bool {
    let is_count = |part: &str| {
        let mut words = words(part);
        words.next().is_some_and(|word| word == "-" || integer(word) >= Some(0)) && words.next().is_none()
    };
    let is_parted = |cell: &str| !has(cell, 'X') && (!has(cell, '/') || cell.split(is('/')).all(is_count));
    // After nine frames such as `81`, a tenth of `7/2` is a spare and its fill ball.
    let mut early = cells.clone().take(usize::from(FRAMES) - 1);
    let is_usual =
        early.clone().any(|cell| has(cell, '/')) || early.all(|cell| integer(cell.trim()) == Some(PINS.into()));
    is_usual && cells.all(is_parted)
}

/// What lies between two marks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    /// A separator within brackets.
    Ball,
    /// A bracket, or a separator outside them.
    Frame,
}

struct Reader<'text, S> {
    sheet: &'text mut S,
    text: &'text str,
    rest: Chars<'text>,
    in_cells: bool,
    in_brackets: bool,
    /// What has come since the last ball: the widest gap, and outside brackets the tabs and the other separators.
    gap: Gap,
    tabs: usize,
    separators: usize,
    /// The boxes after the last ball that a `_` or a 0 has filled.
    padding: u8,
    seen_blank: bool,
    seen_empty_frame: bool,
    lone_ten: Option<Error>,
}

impl<'text, S: Sheet> Reader<'text, S> {
    fn new(sheet: &'text mut S, text: &'text str) -> Self {
        Self {
            sheet,
            text,
            rest: text.chars(),
            in_cells: false,
            in_brackets: false,
            gap: Gap::Frame,
            tabs: 0,
            separators: 0,
            padding: 0,
            seen_blank: false,
            seen_empty_frame: false,
            lone_ten: None,
        }
    }

    fn read_all(&mut self) -> Result<(), Cause> {
        self.read_rest()?;
        if self.in_brackets { Err(Cause::MisplacedBracket) } else { Ok(()) }
    }

    fn read_part(&mut self, part: &'text str) -> Result<(), Cause> {
        self.rest = part.strip_suffix(".0").unwrap_or(part).chars();
        self.gap = self.gap.max(Gap::Ball);
        self.read_rest()
    }

    fn read_rest(&mut self) -> Result<(), Cause> {
        while let Some(found) = self.rest.next() {
            match plain(found) {
                bracket @ ('[' | ']') if self.in_cells || self.in_brackets == (bracket == '[') => {
                    return Err(Cause::MisplacedBracket);
                }
                '[' | ']' => self.cross_bracket(),
                ' ' | '\t' | ',' | '|' if self.in_brackets => self.gap = self.gap.max(Gap::Ball),
                ' ' => self.gap = Gap::Frame,
                '\t' => (self.gap, self.tabs) = (Gap::Frame, self.tabs + 1),
                ',' | '|' => (self.gap, self.separators) = (Gap::Frame, self.separators + 1),
                '_' if self.gap < Gap::Frame && self.use_box() => {}
                '_' => self.seen_blank = true,
                _ => self.read_ball(found)?,
            }
        }
        Ok(())
    }

    fn cross_bracket(&mut self) {
        self.seen_empty_frame |= self.in_brackets && self.gap == Gap::Frame;
        (self.in_brackets, self.gap) = (!self.in_brackets, Gap::Frame);
    }

    #[inline(always)]
    fn read_ball(&mut self, found: char) -> Result<(), Cause> {
        let (gap, discipline) = (mem::replace(&mut self.gap, Gap::None), self.sheet.up().rules().discipline());
        let written = match plain(found) {
            '1' if discipline != Discipline::FivePin && self.at_closing_zero() => self.read_one_or_ten(gap),
            _ => Written::read(discipline, found, &mut self.rest).ok_or_else(|| why_not(found))?,
        };
        if self.in_brackets && gap < Gap::Frame && written == Written::MISS && self.is_padding(gap) {
            return Ok(());
        }
        self.check_place(self.sheet.up().next_ball().ok_or(Cause::GameOver)?, gap)?;
        written.add_to(self.sheet)?;
        (self.tabs, self.separators, self.padding) = (0, 0, 0);
        Ok(())
    }

    /// Whether a 0 only fills a box that its frame did not need, as in `[10, 0], [7, 2]`. One pair of brackets may be a
    /// list of balls, in which it counts.
    #[cold]
    fn is_padding(&mut self, gap: Gap) -> bool {
        let next = self.sheet.up().next_ball();
        next.is_none_or(|next| next.ball() == 1)
            && (self.in_cells || self.text.matches(is('[')).nth(1).is_some())
            && (self.use_box() || next.is_none() && self.in_cells && gap == Gap::Ball)
    }

    fn use_box(&mut self) -> bool {
        let is_free = self.unused_boxes() > Some(0);
        self.padding += u8::from(is_free);
        is_free
    }

    /// Those that the last ball left by being a strike; `None` before the first ball.
    fn unused_boxes(&self) -> Option<u8> {
        let boxes = self.sheet.up().rules().discipline().balls_per_frame() - 1;
        self.sheet.last().map(|ball| if ball.mark == Mark::Strike { boxes - self.padding } else { 0 })
    }

    /// Checks that the text cuts the frames where the balls do.
    #[inline(always)]
    fn check_place(&self, next: NextBall, gap: Gap) -> Result<(), Cause> {
        match (next.ball(), gap) {
            (2.., Gap::Frame) if next.frame() < FRAMES => Err(Cause::ShortFrame),
            (1, Gap::None | Gap::Ball) if self.in_cells => Err(Cause::FullFrame),
            (1, Gap::None | Gap::Ball) if self.in_brackets => Err(Cause::MisplacedBracket),
            (1, _) if self.tabs + self.separators > 1 && self.skipped_a_cell() => Err(Cause::EmptyFrame),
            _ if self.seen_blank => Err(Cause::BallAfterBlank),
            _ if self.seen_empty_frame => Err(Cause::EmptyFrame),
            _ => Ok(()),
        }
    }

    #[cold]
    fn skipped_a_cell(&self) -> bool {
        let tabs_cut = || self.tabs > 1 && cell_separator(self.text) == '\t';
        let cuts = if tabs_cut() { self.tabs } else { self.separators };
        self.unused_boxes().is_some_and(|boxes| cuts > 1 + usize::from(boxes))
    }

    /// Whether a `0` comes next, and no mark touches it on the right.
    fn at_closing_zero(&self) -> bool {
        let mut ahead = self.rest.clone().map(plain);
        ahead.next() == Some('0') && matches!(ahead.next(), None | Some(' ' | '\t' | ',' | '|' | '[' | ']'))
    }

    /// `10` is a count where it stands apart in brackets, and for a third ball at a full rack, which has no other mark.
    fn read_one_or_ten(&mut self, gap: Gap) -> Written {
        let ten = Mark::Count(PINS);
        let is_apart = gap > Gap::None;
        if (is_apart && self.in_brackets) || self.sheet.up().next_ball().is_some_and(|next| next.clearing_mark() == ten)
        {
            self.rest.next();
            return Written::of(ten);
        }
        if is_apart {
            self.lone_ten.get_or_insert(self.sheet.blame(Cause::AmbiguousTen));
        }
        Written::of(Mark::Count(1))
    }
}
