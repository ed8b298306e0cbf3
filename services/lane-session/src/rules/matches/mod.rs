//! A match: two sides on a pair of lanes, whose bowlers change lane after every frame.

mod line_up;
mod results;

use std::sync::Arc;

pub(crate) use self::results::Score;
use super::{
    error::Error,
    event::{Bowled, Event},
    line::{Ball, Line},
    numbers::{FrameNumber, GameNumber, LaneNumber, PlayerId},
    player::Player,
    session::Session,
};

/// What makes a party a match. Its players are those of the first side, and then those of the second.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fixture {
    pub(crate) name: String,
    /// What its organiser knows it by.
    pub(crate) reference: String,
    pub(crate) sides: Vec<Side>,
    pub(crate) practice: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Side {
    pub(crate) name: String,
    pub(crate) key: String,
    pub(crate) places: usize,
    pub(crate) terms: SideTerms,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SideTerms {
    pub(crate) forfeit: bool,
    /// For each game, beside those of its bowlers.
    pub(crate) handicaps: Vec<i32>,
}

/// What a match knows of a player.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    pub(crate) key: String,
    /// Only handed on to the organiser.
    pub(crate) average: Option<i32>,
    pub(crate) absent_score: i32,
    pub(crate) vacant: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Terms {
    pub(crate) sides: Vec<SideTerms>,
    pub(crate) players: Vec<Player>,
}

impl Fixture {
    /// Which side has a place, counted through both from 0.
    fn side_of(&self, place: usize) -> usize {
        self.sides.first().is_some_and(|first| place >= first.places).into()
    }

    pub(crate) fn places_of(&self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.sides.iter().map(|side| side.places).sum()).filter(move |&place| self.side_of(place) == side)
    }
}

pub(crate) fn check_pair(lane: LaneNumber) -> Result<(), Error> {
    if lane.get() % 2 == 1 { Ok(()) } else { Err(Error::EvenLane(lane)) }
}

impl Session {
    /// The lanes that it is on, or was last on.
    pub(crate) fn lanes(&self) -> impl Iterator<Item = LaneNumber> + use<> {
        [self.lane()].into_iter().chain(self.fixture.as_ref().map(|_| self.lane().next()))
    }

    /// Where a frame is bowled. A game has an even number of frames, so each starts where the last one ended.
    pub(crate) fn lane_of(&self, game: GameNumber, player: PlayerId, frame: FrameNumber) -> LaneNumber {
        let crossings = || {
            let (fixture, lines) = (self.fixture.as_ref()?, &self.game(game).ok()?.lines);
            let side = fixture.side_of(lines.iter().position(|line| line.player == player)?);
            Some(side + game.index()? + frame.index()?)
        };
        if crossings().is_some_and(|count| count % 2 == 1) { self.lane().next() } else { self.lane() }
    }

    pub(crate) fn up_on(&self, lane: LaneNumber) -> Option<&Line> {
        self.up_among(|line| self.lane_of(self.current_game(), line.player, line.frame_in_play()) == lane)
    }

    /// The revision at which what a keypad on this lane asks for last changed.
    pub(crate) fn revision_on(&self, lane: LaneNumber) -> i64 {
        let [odd, even] = self.lane_revisions;
        if lane == self.lane() { odd } else { even }
    }

    /// Notes the lanes that an event, which has just been applied, bears on.
    pub(super) fn note_lanes(&mut self, event: &Event) {
        let only = match event {
            _ if self.fixture.is_none() => None,
            Event::Practised(_) | Event::TermsSet(_) => return,
            Event::Bowled(ball) => Some(self.lane_of(ball.game, ball.player, ball.frame)),
            Event::Corrected(it) | Event::Undone(it) => Some(self.lane_of(it.game, it.player, it.frame)),
            _ => None,
        };
        for (lane, revision) in self.lanes().zip(&mut self.lane_revisions) {
            if only.is_none_or(|only| only == lane) {
                *revision = self.latest.revision;
            }
        }
    }

    /// Gives a ball to whoever is up on a lane.
    pub(super) fn deal_on(&self, lane: LaneNumber, ball: Ball) -> Result<Event, Error> {
        self.check_on(lane)?;
        match &self.fixture {
            None => self.deal(ball).map(Event::Bowled),
            Some(fixture) if fixture.practice => Ok(Event::Practised(lane)),
            Some(_) => {
                let (game, line) = (self.current_game(), self.up_on(lane).ok_or(Error::NobodyUp(lane))?);
                Ok(Event::Bowled(Bowled { game, player: line.player, frame: line.frame_in_play(), ball }))
            }
        }
    }

    pub(super) fn check_on(&self, lane: LaneNumber) -> Result<(), Error> {
        if self.lanes().any(|own| own == lane) { Ok(()) } else { Err(Error::NotOnLane(lane)) }
    }

    pub(super) fn check_practice(&self, practice: bool) -> Result<(), Error> {
        self.fixture.as_ref().ok_or(Error::NotAMatch)?;
        if practice && self.frames_begun() > 0 { Err(Error::MatchBegun) } else { Ok(()) }
    }

    pub(super) fn fixture_mut(&mut self) -> Option<&mut Fixture> {
        self.fixture.as_mut().map(Arc::make_mut)
    }
}
