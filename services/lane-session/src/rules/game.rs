//! One game: a line for each player, and their standings.

use std::sync::Arc;

use super::{line::Line, numbers::PlayerId};

/// Lines are shared between revisions, so that a ball copies only its own.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) lines: Vec<Arc<Line>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Title {
    Winner,
    Perfect,
    Loser,
}

impl Game {
    pub(crate) fn line(&self, player: PlayerId) -> Option<&Line> {
        self.lines.iter().map(Arc::as_ref).find(|line| line.player == player)
    }

    pub(super) fn line_mut(&mut self, player: PlayerId) -> Option<&mut Line> {
        self.lines.iter_mut().find(|line| line.player == player).map(Arc::make_mut)
    }

    /// A line's rank and title among the finished ones, if it is finished itself.
    pub(crate) fn standing(&self, line: &Line) -> Option<(i32, Option<Title>)> {
        let totals = || self.lines.iter().filter(|other| other.is_finished()).map(|other| other.total());
        let rank = 1 + totals().map(|total| i32::from(total > line.total())).sum::<i32>();
        let title = if line.progress().perfect {
            Some(Title::Perfect)
        } else if rank == 1 {
            Some(Title::Winner)
        } else {
            (totals().min() == Some(line.total())).then_some(Title::Loser)
        };
        line.is_finished().then_some((rank, title))
    }
}
