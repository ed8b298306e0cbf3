//! A party's stay on the lanes, as its events leave it, and what follows from that.

use std::{cmp::Reverse, sync::Arc};

use boliche_journal::Time;

use super::{
    clock::Clock,
    error::Error,
    event::Resumption,
    game::Game,
    guests::LastRound,
    line::{Line, Moment, Progress},
    matches::Fixture,
    numbers::{Discipline, FrameNumber, GameNumber, LaneNumber, PlayerId},
    player::{HandicapBasis, Player},
    undo::Step,
    usage::Stay,
};

#[derive(Clone, Debug)]
pub(crate) struct Session {
    pub(crate) discipline: Discipline,
    pub(crate) basis: HandicapBasis,
    /// 0 if left open.
    pub(crate) games_bought: i32,
    pub(crate) clock: Clock,
    pub(crate) limited_guests: bool,
    pub(crate) no_last_place: bool,
    pub(crate) demo: bool,
    pub(crate) parked: bool,
    pub(crate) closed: bool,
    pub(crate) origin: Option<Arc<Origin>>,
    /// Only a match has one.
    pub(crate) fixture: Option<Arc<Fixture>>,
    /// Counts its events, with those of the sessions that it carries on.
    pub(crate) sequence: i64,
    /// The same count, at the latest event that was not a ball.
    pub(super) last_not_a_ball: i64,
    /// For each of its lanes, the latest revision that bore on it.
    pub(super) lane_revisions: [i64; 2],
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
    /// The most players that the party has had at once.
    pub(super) players_sold: usize,
    /// Who has been put up, until they bowl.
    pub(super) put_up: Option<PlayerId>,
    /// Players, each with whoever takes their place in the next game.
    pub(super) substitutes: Vec<(PlayerId, PlayerId)>,
    /// Fixed by the first event after the time is up.
    pub(super) last_round: Option<LastRound>,
    pub(crate) stays: Arc<Vec<Stay>>,
    /// When it came to its latest lane.
    pub(super) arrived: Time,
    /// When a match last went from practice to play.
    pub(super) practice_ended: Option<Time>,
    /// When the current game began, unless it is the first.
    pub(super) game_started: Option<Time>,
    /// The begun lines of the current game that went with their players.
    pub(super) dropped_lines: usize,
    /// When the frames were begun that went with their players.
    pub(super) dropped_frames: Arc<Vec<Moment>>,
}

/// Where a resumed session comes from.
#[derive(Debug)]
pub(crate) struct Origin {
    pub(crate) resumption: Resumption,
    /// The last revision of the session before.
    pub(crate) revision: i64,
    /// The id of the party's first session.
    pub(crate) first: String,
    pub(crate) first_opened: Time,
}

impl Session {
    /// The lane that it is on, or was last on; of a match, the odd one.
    pub(crate) fn lane(&self) -> LaneNumber {
        self.latest.lane
    }

    pub(crate) fn held_lane(&self) -> Option<LaneNumber> {
        (!self.closed && !self.parked).then_some(self.lane())
    }

    /// The id of the party's first session, given this one's, and when that was opened.
    pub(crate) fn first<'a>(&'a self, id: &'a str) -> (&'a str, Time) {
        self.origin.as_ref().map_or((id, self.opened.time), |origin| (&origin.first, origin.first_opened))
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

    pub(crate) fn finished_lines(&self) -> impl Iterator<Item = (GameNumber, &Line)> {
        self.lines().filter(|(_, line)| line.is_finished())
    }

    /// The lines of the current game.
    pub(crate) fn current_lines(&self) -> impl Iterator<Item = &Line> {
        self.games.last().into_iter().flat_map(|game| &game.lines).map(Arc::as_ref)
    }

    /// Whether all that has happened since `before` is balls that finished no line, as most do.
    pub(crate) fn only_bowled_on_since(&self, before: &Self) -> bool {
        let finished = |session: &Self| session.current_lines().filter(|line| line.is_finished()).count();
        self.last_not_a_ball <= before.sequence && finished(self) == finished(before)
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

    /// The lines of the current game that wait for a ball.
    pub(super) fn in_play(&self) -> impl Iterator<Item = &Line> {
        self.current_lines().filter(|line| !line.is_finished() && !self.is_passed_over(line.player))
    }

    /// Someone who joins between two games need not bowl the first one alone.
    pub(super) fn is_game_over(&self) -> bool {
        let has_a_finisher = self.current_lines().any(|line| line.is_finished());
        self.in_play().all(|line| has_a_finisher && line.frames.is_empty())
    }

    /// Whose turn it is; `None` once the game is complete.
    pub(crate) fn up(&self) -> Option<&Line> {
        self.up_among(|_| true)
    }

    pub(super) fn up_among(&self, is_here: impl Fn(&Line) -> bool) -> Option<&Line> {
        let here = || self.in_play().filter(|line| is_here(line));
        let last_ball = |id| self.steps.iter().rposition(|step| step.player == id && step.is_ball());
        let mid_frame = here().filter(|line| line.progress().mid_frame);
        let finishing = mid_frame.min_by_key(|line| Reverse(last_ball(line.player)));
        let put_up = || here().find(|line| Some(line.player) == self.put_up);
        // Someone who is far behind must not keep the others from the last round.
        let turn = |line: &&Line| {
            let next = FrameNumber::after(line.frames.len());
            let must_wait = self.last_round.as_ref().is_some_and(|round| !round.includes(line.player, next));
            (must_wait, line.progress().finished_frames)
        };
        finishing.or_else(put_up).or_else(|| here().min_by_key(turn))
    }

    /// A player's totals up to a game, added up.
    pub(crate) fn series_total(&self, player: PlayerId, up_to: GameNumber) -> i32 {
        let bowled =
            self.lines().filter(|(game, line)| *game <= up_to && line.player == player && !line.frames.is_empty());
        bowled.map(|(_, line)| line.total()).fold(0, i32::saturating_add)
    }
}
