//! Why a game cannot be scored.

use std::fmt;

use crate::{Mark, marks::MAX_BYTES};

/// Why a game cannot be scored, and at which ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    cause: Cause,
    /// The ball's index in the game, and its frame.
    place: Option<(usize, u8)>,
}

impl Error {
    pub(crate) fn at(index: usize, frame: u8, cause: Cause) -> Self {
        Self { cause, place: Some((index, frame)) }
    }

    /// What was wrong.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// The index in the game, from 0, of the ball at fault, if one is.
    pub fn ball_index(&self) -> Option<usize> {
        self.place.map(|(index, _)| index)
    }

    /// The frame, from 1, of the ball at fault, if one is.
    pub fn frame(&self) -> Option<u8> {
        self.place.map(|(_, frame)| frame)
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self { cause, place: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.place, self.cause) {
            (Some((index, frame)), cause) => write!(f, "roll {} (frame {frame}) {cause}", index + 1),
            (None, cause @ (Cause::InvalidNoTap { .. } | Cause::NoTapInFivePin | Cause::MarksTooLong)) => cause.fmt(f),
            (None, cause) => write!(f, "a ball {cause}"),
        }
    }
}

impl std::error::Error for Error {}

/// What was wrong. [`Error`] makes a sentence of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Cause {
    #[error("knocks down {pins} pins, but only {standing} {} standing", if *standing == 1 { "is" } else { "are" })]
    TooManyPins { pins: i64, standing: u8 },
    #[error("has a count of {pins}, but it must be from 0 to {standing}")]
    NegativePins { pins: i64, standing: u8 },
    #[error("comes after the game's last ball; start a new game for it")]
    GameOver,
    #[error("is missing, so the game is not finished")]
    Unfinished,
    #[error("is empty; give pins (0 for a miss), standing, cleared or foul")]
    EmptyBall,

    #[error("leaves pin {number} standing, but the pins are numbered 1 to 10")]
    NoSuchPin { number: i64 },
    #[error("lists pin {pin} twice; list each standing pin once")]
    RepeatedPin { pin: u8 },
    #[error("leaves pin {pin} standing, but an earlier ball knocked it down")]
    PinAlreadyDown { pin: u8 },
    #[error("leaves {left} pins standing, but only {standing} stood before it")]
    TooManyLeft { left: u8, standing: u8 },
    #[error("has a count of {pins}, but the pins it leaves standing make that {implied}")]
    CountDisagrees { pins: u8, implied: u8 },
    #[error("cannot be a split, which takes a fresh rack, the head pin down and a gap among the pins left")]
    NotASplit,

    #[error("is {found:?} (U+{:04X}), which is not a mark; use X, /, -, F or a digit", u32::from(*found))]
    UnknownMark { found: char },
    #[error("is marked {found}, but knocking down all that stands there is marked {expected}")]
    WrongMark { found: Mark, expected: Mark },
    #[error("is a lone 10, which is ambiguous; write X for a strike, or 1- for a 1 and a miss")]
    AmbiguousTen,
    #[error("is missing before the next frame; write a frame's marks together, with - for a miss")]
    ShortFrame,
    #[error("comes after a _, which stands for a ball not yet bowled; write - for a miss")]
    BallAfterBlank,
    #[error("has a malformed split; write S8, (8), 8* or ⑧")]
    MalformedSplit,
    #[error("is outside its frame's brackets, or one too many in them; give each frame a pair, as in [X], [7, /]")]
    MisplacedBracket,
    #[error("the marks are longer than {MAX_BYTES} bytes; give one game")]
    MarksTooLong,

    #[error("no-tap must be 7, 8 or 9, not {pins}")]
    InvalidNoTap { pins: i64 },
    #[error("five-pin has no no-tap")]
    NoTapInFivePin,

    #[error("counts {pins}, which the standing pins cannot make; a full rack's are worth 2, 3, 5, 3 and 2")]
    ImpossibleCount { pins: u8 },
    #[error("leaves pins standing that cannot all have stood after the earlier balls")]
    ImpossibleLeave,
    #[error("leaves pin {number} standing, but five-pin's are numbered 1 to 5")]
    NoSuchFivePin { number: i64 },
    #[error("cannot be a split, which in five-pin is a first ball that takes only pin 3 with pin 2 or 4")]
    NotAFivePinSplit,
    #[error("is marked {found}, which only a ball at a fresh rack can be; write its count")]
    LateLetter { found: Mark },
    #[error("is said to clear the rack and to leave pins standing; give one of the two")]
    ClearedButStanding,

    #[error("is an empty cell; write 0 for a miss, or remove the cell")]
    EmptyCell,
    #[error("is missing, since its frame is empty and a later one is not; write - for each miss")]
    EmptyFrame,
    #[error("is not one ball; give one count, or one mark such as X, /, - or F")]
    NotOneBall,
    #[error("comes after the end of its cell's frame; give each cell one frame")]
    FullFrame,
}
