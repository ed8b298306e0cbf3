//! A party's evening, as its events leave it.

use std::{cmp::Reverse, sync::Arc};

use super::{
    Ball, Bowled, Event, HandicapBasis, Line, MAX_PLAYERS, Opening, Player, PlayerId, Progress, Replacement, count,
    game::Game, index, nth,
};

#[derive(Clone, Debug)]
pub(crate) struct Session {
    pub(crate) lane: i32,
    pub(crate) discipline: i32,
    pub(crate) basis: HandicapBasis,
    pub(crate) games_bought: i32,
    pub(crate) demo: bool,
    pub(crate) closed: bool,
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
    pub(super) frame: i32,
    /// What a correction replaced; `None` for a ball.
    pub(super) replaced: Option<Arc<[Ball]>>,
}

impl Session {
    /// `None`, here and in `apply`, means that the event cannot follow those before it.
    pub(crate) fn open(opening: &Opening, time: i64) -> Option<Self> {
        let Opening { lane, discipline, basis, games_bought, demo, .. } = *opening;
        let mut session = Self {
            lane,
            discipline,
            basis,
            games_bought,
            demo,
            closed: false,
            everyone: Arc::new(opening.players.clone()),
            party: opening.players.iter().map(|player| player.id).collect(),
            games: Vec::new(),
            steps: Vec::new(),
        };
        session.start_game();
        opening.balls.iter().try_for_each(|bowled| session.bowl(bowled, time))?;
        Some(session)
    }

    pub(crate) fn apply(&mut self, event: &Event, time: i64) -> Option<()> {
        match event {
            Event::Opened(_) => return None,
            Event::Bowled(bowled) => self.bowl(bowled, time)?,
            Event::Corrected(change) => {
                self.replace(change)?;
                if change.game == self.game_number() {
                    let replaced = Some(change.before.as_slice().into());
                    self.steps.push(Step { player: change.player, frame: change.frame, replaced });
                }
            }
            Event::Undone(change) => self.steps.pop().and(self.replace(change))?,
            Event::PlayerAdded(player) => self.add(player)?,
            Event::PlayerUpdated(player) => self.update(player)?,
            Event::PlayerRemoved { player, keeps_line } => {
                self.party.retain(|id| id != player);
                self.steps.retain(|step| *keeps_line || step.player != *player);
                self.game_mut(self.game_number())?.lines.retain(|line| *keeps_line || line.player != *player);
            }
            Event::GameStarted(_) => self.start_game(),
            Event::GamesBought(games) => self.games_bought = *games,
            Event::Moved(lane) => self.lane = *lane,
            Event::Closed => self.closed = true,
        }
        Some(())
    }

    fn start_game(&mut self) {
        let lines = self.party().map(Line::new).collect();
        self.games.push(Arc::new(Game { lines }));
        self.steps.clear();
    }

    fn bowl(&mut self, bowled: &Bowled, time: i64) -> Option<()> {
        self.steps.push(Step { player: bowled.player, frame: bowled.frame, replaced: None });
        let line = self.game_mut(bowled.game)?.line_mut(bowled.player)?;
        line.last_ball_at = time;
        line.change_frame(bowled.frame, |balls| balls.push(bowled.ball.clone()))
    }

    fn replace(&mut self, change: &Replacement) -> Option<()> {
        let line = self.game_mut(change.game)?.line_mut(change.player)?;
        line.change_frame(change.frame, |balls| balls.clone_from(&change.after))
    }

    fn add(&mut self, player: &Player) -> Option<()> {
        Arc::make_mut(&mut self.everyone).push(player.clone());
        self.party.push(player.id);
        // Finished lines of players who have left may fill the sheet. The newcomer then starts with the next game.
        let game = self.game_mut(self.game_number())?;
        if game.lines.len() < MAX_PLAYERS {
            game.lines.push(Line::new(player));
        }
        Some(())
    }

    fn update(&mut self, player: &Player) -> Option<()> {
        Arc::make_mut(&mut self.everyone).get_mut(index(player.id)?)?.clone_from(player);
        // Another no-tap would cut the balls already bowled into other frames.
        let has_bowled = self.steps.iter().any(|step| step.player == player.id);
        if let Some(line) = self.game_mut(self.game_number())?.line_mut(player.id) {
            line.handicap = player.handicap;
            line.no_tap = if has_bowled { line.no_tap } else { player.no_tap };
            line.scored = None;
        }
        Some(())
    }

    fn game_mut(&mut self, number: i32) -> Option<&mut Game> {
        self.games.get_mut(index(number)?).map(Arc::make_mut)
    }

    /// The lines whose balls have changed, each with its game.
    pub(crate) fn unscored(&self) -> impl Iterator<Item = (i32, &Line)> {
        self.lines().filter(|(_, line)| line.scored.is_none())
    }

    pub(crate) fn set_progress(&mut self, game: i32, player: PlayerId, progress: Progress) {
        if let Some(line) = self.game_mut(game).and_then(|game| game.line_mut(player)) {
            line.scored = Some(progress);
        }
    }

    /// The number of the current game.
    pub(crate) fn game_number(&self) -> i32 {
        count(&self.games)
    }

    /// Every line of the evening, each with its game.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (i32, &Line)> {
        (1..).zip(&self.games).flat_map(|(number, game)| game.lines.iter().map(move |line| (number, line.as_ref())))
    }

    pub(crate) fn party(&self) -> impl Iterator<Item = &Player> {
        self.party.iter().filter_map(|&id| self.player(id))
    }

    /// Anyone who has ever joined.
    pub(crate) fn player(&self, id: PlayerId) -> Option<&Player> {
        nth(&self.everyone, id)
    }

    pub(crate) fn name(&self, id: PlayerId) -> &str {
        self.player(id).map_or("", |player| &player.name)
    }

    pub(crate) fn is_passed_over(&self, id: PlayerId) -> bool {
        !self.party().any(|player| player.id == id && !player.away)
    }

    /// The lines of the current game that wait for a ball.
    pub(super) fn in_play(&self) -> impl Iterator<Item = &Line> {
        let lines = self.games.last().into_iter().flat_map(|game| &game.lines).map(Arc::as_ref);
        lines.filter(|line| !line.progress().complete && !self.is_passed_over(line.player))
    }

    /// Whose turn it is; `None` once the game is complete.
    pub(crate) fn up(&self) -> Option<&Line> {
        let last_ball = |id| self.steps.iter().rposition(|step| step.player == id && step.replaced.is_none());
        let mid_frame = self.in_play().filter(|line| line.progress().mid_frame);
        let finishing = mid_frame.min_by_key(|line| Reverse(last_ball(line.player)));
        finishing.or_else(|| self.in_play().min_by_key(|line| line.progress().finished_frames))
    }

    /// A player's totals up to a game, added up.
    pub(crate) fn series_total(&self, player: PlayerId, up_to: i32) -> i32 {
        let bowled =
            self.lines().filter(|(game, line)| *game <= up_to && line.player == player && !line.frames.is_empty());
        bowled.map(|(_, line)| line.total()).fold(0, i32::saturating_add)
    }
}
