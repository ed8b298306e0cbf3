//! A session together with the scorecards of its lines.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use boliche_journal::Time;
use boliche_proto::scoring::v1::ScoreFramesRequest;

use crate::{
    rules::{Event, GameNumber, Line, Misfit, PlayerId, Session},
    scorer::{self, Detail, ScoreError, Scorer},
    wire::encoded::{Card, Encoded, SheetLayout},
};

/// Scorecards are shared between revisions, by game, so that a ball copies little.
#[derive(Clone)]
pub(crate) struct ScoredSession {
    pub(crate) session: Session,
    /// Comes with the first scorecard.
    pub(crate) layout: Option<SheetLayout>,
    cards: BTreeMap<GameNumber, Arc<BTreeMap<PlayerId, Card>>>,
    /// Lines whose progress is known, but whose scorecards are behind. Only within a batch of balls.
    behind: BTreeSet<(GameNumber, PlayerId)>,
}

impl ScoredSession {
    /// Its lines are yet to be [scored](Self::score).
    pub(crate) fn new(session: Session) -> Self {
        Self { session, layout: None, cards: BTreeMap::new(), behind: BTreeSet::new() }
    }

    pub(crate) fn card(&self, game: GameNumber, player: PlayerId) -> Option<&Card> {
        self.cards.get(&game)?.get(&player)
    }

    /// Lines whose balls the event changes are yet to be [scored](Self::score).
    pub(crate) fn after(&self, event: &Event, now: Time) -> Result<Self, Misfit> {
        let mut after = self.clone();
        after.session.apply(event, now).map(|()| after)
    }

    /// Scores every line whose balls have changed, in one call.
    pub(crate) async fn score(mut self, scorer: &Scorer, detail: Detail) -> Result<Self, ScoreError> {
        let mut due = BTreeSet::from_iter(self.session.unscored().map(|(game, line)| (game, line.player)));
        match detail {
            Detail::Whole => due.append(&mut self.behind),
            Detail::Progress => self.behind.extend(&due),
        }
        let lines = due.into_iter().filter_map(|(game, player)| Some((game, self.session.line(game, player).ok()?)));
        let (keys, mut requests): (Vec<_>, Vec<_>) =
            lines.map(|(game, line)| ((game, line.player, line.frames.len()), self.request(line))).unzip();
        if let Some(first) = requests.first_mut() {
            first.with_layout = self.layout.is_none();
        }
        for ((game, player, frames), mut card) in keys.into_iter().zip(scorer.score(requests, detail).await?) {
            self.layout = self.layout.or(card.layout.take().map(Encoded::new));
            self.session.set_progress(game, player, scorer::progress(&card, frames));
            if detail == Detail::Whole {
                Arc::make_mut(self.cards.entry(game).or_default()).insert(player, Encoded::new(card));
            }
        }
        Ok(self)
    }

    fn request(&self, line: &Line) -> ScoreFramesRequest {
        ScoreFramesRequest {
            with_statistics: self.session.player(line.player).is_some_and(|player| !player.bowler_id.is_empty()),
            with_min_possible: self.session.fixture.is_some(),
            ..scorer::request(self.session.discipline, line.no_tap, line.frames.iter().flatten())
        }
    }
}
