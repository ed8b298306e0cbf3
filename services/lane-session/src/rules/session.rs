//! A party's stay on the lanes, as its events leave it, and what follows from that.

use std::{cmp::Reverse, sync::Arc};

use super::{
    error::Error,
    game::Game,
    line::{Ball, Line, Moment, Progress},
    numbers::{Discipline, FrameNumber, GameNumber, LaneNumber, PlayerId},
    player::{HandicapBasis, Player},
};

#[derive(Clone, Debug)]
pub(crate) struct Session {
    pub(crate) discipline: Discipline,
    pub(crate) basis: HandicapBasis,
    /// 0 if left open.
    pub(crate) games_bought: i32,
    pub(crate) demo: bool,
    pub(crate) closed: bool,
    /// Its first event.
    pub(crate) opened: Moment,
    /// Its latest event.
    pub(crate) latest: Moment,
    /// Everyone who has ever joined, by id.
    pub(super) everyone: Arc<Vec<Player>>,
    /// Those who have not left, in bowling order.
    pub(super) party: Vec<PlayerId>,
    pub(super) games: Vec<Arc<Game>>,
    /// The balls and corrections of the current game that still stand, the latest last.
    pub(super) steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) player: PlayerId,
    pub(super) frame: FrameNumber,
    /// What a correction replaced; `None` for a ball.
    pub(super) replaced: Option<Arc<[Ball]>>,
    /// The line is known to have been finished before it.
    pub(super) was_finished: bool,
}

impl Session {
    pub(crate) fn lane(&self) -> LaneNumber {
        self.latest.lane
    }

    pub(crate) fn current_game(&self) -> GameNumber {
        GameNumber::after(self.games.len().saturating_sub(1))
    }

    pub(crate) fn game(&self, asked: GameNumber) -> Result<&Game, Error> {
        let game = asked.index().and_then(|index| self.games.get(index));
        game.map(Arc::as_ref).ok_or(Error::NoSuchGame { asked, games: self.current_game() })
    }

    pub(crate) fn line(&self, game: GameNumber, player: PlayerId) -> Result<&Line, Error> {
        self.game(game)?.line(player).ok_or(Error::NoSuchPlayer)
    }

    pub(super) fn game_mut(&mut self, number: GameNumber) -> Option<&mut Game> {
        self.games.get_mut(number.index()?).map(Arc::make_mut)
    }

    /// Every line, each with its game.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (GameNumber, &Line)> {
        let games = self.games.iter().enumerate();
        games.flat_map(|(index, game)| game.lines.iter().map(move |line| (GameNumber::after(index), line.as_ref())))
    }

    /// The lines of the current game.
    pub(crate) fn current_lines(&self) -> impl Iterator<Item = &Line> {
        self.games.last().into_iter().flat_map(|game| &game.lines).map(Arc::as_ref)
    }

    /// The lines whose balls have changed since they were scored.
    pub(crate) fn unscored(&self) -> impl Iterator<Item = (GameNumber, &Line)> {
        self.lines().filter(|(_, line)| line.scored.is_none())
    }

    pub(crate) fn set_progress(&mut self, game: GameNumber, player: PlayerId, progress: Progress) {
        if let Some(line) = self.game_mut(game).and_then(|game| game.line_mut(player)) {
            line.scored = Some(progress);
        }
    }

    pub(crate) fn party(&self) -> impl Iterator<Item = &Player> {
        self.party.iter().filter_map(|&id| self.player(id))
    }

    /// Anyone who has ever joined.
    pub(crate) fn player(&self, id: PlayerId) -> Option<&Player> {
        self.everyone.get(id.index()?)
    }

    pub(crate) fn name(&self, id: PlayerId) -> &str {
        self.player(id).map_or("", |player| &player.name)
    }

    pub(crate) fn is_passed_over(&self, id: PlayerId) -> bool {
        !self.party().any(|player| player.id == id && !player.away)
    }

    /// The lines of the current game that wait for a ball.
    pub(super) fn in_play(&self) -> impl Iterator<Item = &Line> {
        self.current_lines().filter(|line| !line.is_finished() && !self.is_passed_over(line.player))
    }

    /// Whose turn it is; `None` once the game is complete.
    pub(crate) fn up(&self) -> Option<&Line> {
        let last_ball = |id| self.steps.iter().rposition(|step| step.player == id && step.replaced.is_none());
        let mid_frame = self.in_play().filter(|line| line.progress().mid_frame);
        let finishing = mid_frame.min_by_key(|line| Reverse(last_ball(line.player)));
        finishing.or_else(|| self.in_play().min_by_key(|line| line.progress().finished_frames))
    }

    /// A player's totals up to a game, added up.
    pub(crate) fn series_total(&self, player: PlayerId, up_to: GameNumber) -> i32 {
        let bowled =
            self.lines().filter(|(game, line)| *game <= up_to && line.player == player && !line.frames.is_empty());
        bowled.map(|(_, line)| line.total()).fold(0, i32::saturating_add)
    }
}
