//! What a match's games come to, and its sides' totals.

use super::Fixture;
use crate::rules::{
    line::Line,
    numbers::{FRAMES_IN_A_GAME, GameNumber, PlayerId},
    session::Session,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Score {
    Bowled(i32),
    Absent,
    /// A substitute finished it, or nobody did.
    Partial(i32),
}

impl Session {
    /// For each game of the match, whose a place is, and what it has come to if anything.
    pub(crate) fn games_of(&self, place: usize) -> impl Iterator<Item = (PlayerId, Option<Score>)> {
        let present = self.party.get(place).copied();
        let next = self.substitutes.iter().find(|(id, _)| Some(*id) == present).map(|(_, id)| *id).or(present);
        (1..=self.games_bought).map(GameNumber::new).filter_map(move |game| match self.line_at(game, place) {
            Some(line) => Some((line.owner(), self.outcome(game, line))),
            None => Some((next?, None)),
        })
    }

    /// Whether the games that are not finished will stay so, unless someone comes back.
    pub(in crate::rules) fn is_settled(&self, game: GameNumber) -> bool {
        game < self.current_game() || (self.is_game_over() && self.current_lines().any(|line| !line.frames.is_empty()))
    }

    fn outcome(&self, game: GameNumber, line: &Line) -> Option<Score> {
        match line.progress() {
            done if done.complete && line.begun_by.is_none() => Some(Score::Bowled(done.scratch)),
            done if done.complete => Some(Score::Partial(done.scratch)),
            _ if !self.is_settled(game) => None,
            _ if line.frames.is_empty() => Some(Score::Absent),
            begun => Some(Score::Partial(begun.min_possible)),
        }
    }

    /// A side's lines in a game.
    pub(crate) fn lines_of(&self, fixture: &Fixture, side: usize, game: GameNumber) -> impl Iterator<Item = &Line> {
        fixture.places_of(side).filter_map(move |place| self.line_at(game, place))
    }

    pub(crate) fn side_handicap(&self, fixture: &Fixture, side: usize, game: GameNumber) -> i32 {
        let own = fixture.sides.get(side).and_then(|side| side.terms.handicaps.get(game.index()?));
        self.lines_of(fixture, side, game).map(|line| line.handicap).chain(own.copied()).sum()
    }

    /// With handicap.
    pub(crate) fn side_total(&self, fixture: &Fixture, side: usize, game: GameNumber) -> i32 {
        let pins = self.lines_of(fixture, side, game).map(|line| self.pins_so_far(game, line));
        pins.sum::<i32>() + self.side_handicap(fixture, side, game)
    }

    /// So that the margin means something on the way, strikes count before they have their bonus, and an absent score
    /// comes in with the frames of the leading bowler.
    fn pins_so_far(&self, game: GameNumber, line: &Line) -> i32 {
        let absent_score =
            || self.player(line.owner()).and_then(|it| it.entry.as_ref()).map_or(0, |it| it.absent_score);
        match self.outcome(game, line) {
            Some(Score::Bowled(pins) | Score::Partial(pins)) => pins,
            Some(Score::Absent) => absent_score(),
            None if line.frames.is_empty() && self.is_passed_over(line.player) => {
                let frames = self.current_lines().map(|line| line.progress().finished_frames).max().unwrap_or(0);
                let share = usize::try_from(absent_score()).unwrap_or(0) * frames / FRAMES_IN_A_GAME;
                share.try_into().unwrap_or(0)
            }
            None => line.progress().min_possible,
        }
    }

    fn line_at(&self, game: GameNumber, place: usize) -> Option<&Line> {
        self.game(game).ok()?.lines.get(place).map(AsRef::as_ref)
    }
}
