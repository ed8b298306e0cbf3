//! A game played in turns, whose moves can be taken back.

use std::sync::Arc;

use super::{Die, Error, Game, Move};

pub(super) const MAX_MOVES: usize = 10_000;
const MAX_STRETCHES: usize = 200;

/// Some moves in a row, and the game before them.
#[derive(Clone, Debug)]
struct Stretch {
    before: Game,
    moves: Vec<(u8, Die)>,
}

/// The past is kept as a bounded number of equal stretches, so neither a roll, an undo nor a clone goes through all
/// of it. Their beginnings are the points of the cash history.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    game: Game,
    last_move: Option<Move>,
    /// None is empty, and all but the last have `stride` moves.
    stretches: Vec<Arc<Stretch>>,
    stride: usize,
}

impl Table {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, last_move: None, stretches: Vec::new(), stride: 1 }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    pub(crate) fn move_count(&self) -> usize {
        self.stretches.split_last().map_or(0, |(last, full)| full.len() * self.stride + last.moves.len())
    }

    /// The seat and the die of each move that stands.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (u8, Die)> {
        self.stretches.iter().flat_map(|stretch| stretch.moves.iter().copied())
    }

    /// The game after evenly spaced numbers of moves, and as it is now.
    pub(crate) fn history(&self) -> impl Iterator<Item = (usize, &Game)> {
        let past = self.stretches.iter().map(|stretch| &stretch.before);
        (0..).step_by(self.stride).zip(past).chain([(self.move_count(), &self.game)])
    }

    /// The seat that rolls next, unless the game is over.
    pub(crate) fn up(&self) -> Option<u8> {
        let seats = (0..=u8::MAX).zip(self.game.players());
        let next = self.last_move.map_or(0, |last| last.seat + 1);
        let (seat, _) = seats.clone().skip(next).chain(seats).find(|(_, player)| !player.is_out())?;
        (!self.game.is_over()).then_some(seat)
    }

    /// Moves the player who is up. An error changes nothing.
    pub(crate) fn roll(&mut self, die: Die) -> Result<(), Error> {
        let seat = self.up().ok_or(Error::GameOver)?;
        if self.move_count() >= MAX_MOVES {
            return Err(Error::TooManyMoves);
        }
        let mut game = self.game.clone();
        self.last_move = game.play(seat.into(), die)?;
        let before = std::mem::replace(&mut self.game, game);
        if self.move_count() == MAX_STRETCHES * self.stride {
            self.join_stretches();
        }
        match self.stretches.last_mut().filter(|last| last.moves.len() < self.stride) {
            Some(last) => Arc::make_mut(last).moves.push((seat, die)),
            None => self.stretches.push(Arc::new(Stretch { before, moves: vec![(seat, die)] })),
        }
        Ok(())
    }

    /// Takes back the latest move, by playing the last stretch again without it.
    pub(crate) fn undo(&mut self) -> Result<(), Error> {
        let mut last = Arc::unwrap_or_clone(self.stretches.pop().ok_or(Error::NothingToUndo)?);
        last.moves.pop();
        (self.game, self.last_move) = (last.before.clone(), None);
        if !last.moves.is_empty() {
            self.stretches.push(Arc::new(last));
        }
        if let Some(last) = self.stretches.last() {
            self.game = last.before.clone();
            for &(seat, die) in &last.moves {
                self.last_move = self.game.play(seat.into(), die)?;
            }
        }
        Ok(())
    }

    fn join_stretches(&mut self) {
        let join = |[first, second]: &[Arc<Stretch>; 2]| {
            Arc::new(Stretch { before: first.before.clone(), moves: [&*first.moves, &*second.moves].concat() })
        };
        self.stretches = self.stretches.as_chunks().0.iter().map(join).collect();
        self.stride *= 2;
    }
}
