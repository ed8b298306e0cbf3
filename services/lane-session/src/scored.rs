//! A session together with the scorecards of its lines.

use std::{collections::BTreeMap, sync::Arc};

use boliche_journal::Time;
use boliche_proto::scoring::v1::{Layout, Scorecard};

use crate::{
    rules::{Event, GameNumber, Misfit, PlayerId, Session},
    scorer::{self, ScoreError, Scorer},
};

/// Scorecards are shared between revisions, by game, so that a ball copies little.
#[derive(Clone)]
pub(crate) struct ScoredSession {
    pub(crate) session: Session,
    /// Comes with the first scorecard.
    pub(crate) layout: Option<Arc<Layout>>,
    cards: BTreeMap<GameNumber, Arc<BTreeMap<PlayerId, Arc<Scorecard>>>>,
}

impl ScoredSession {
    /// Its lines are yet to be [scored](Self::score).
    pub(crate) fn new(session: Session) -> Self {
        Self { session, layout: None, cards: BTreeMap::new() }
    }

    pub(crate) fn card(&self, game: GameNumber, player: PlayerId) -> Option<&Scorecard> {
        self.cards.get(&game)?.get(&player).map(Arc::as_ref)
    }

    /// Lines whose balls the event changes are yet to be [scored](Self::score).
    pub(crate) fn after(&self, event: &Event, now: Time) -> Result<Self, Misfit> {
        let mut after = self.clone();
        after.session.apply(event, now).map(|()| after)
    }

    /// Scores every line whose balls have changed, in one call.
    pub(crate) async fn score(mut self, scorer: &Scorer) -> Result<Self, ScoreError> {
        let discipline = self.session.discipline;
        let unscored = self.session.unscored().map(|(game, line)| {
            let mut request = scorer::request(discipline, line.no_tap, line.frames.iter().flatten());
            request.with_statistics = self.session.player(line.player).is_some_and(|it| !it.bowler_id.is_empty());
            request.with_min_possible = self.session.fixture.is_some();
            ((game, line.player), request)
        });
        let (keys, mut requests): (Vec<_>, Vec<_>) = unscored.unzip();
        if let Some(first) = requests.first_mut() {
            first.with_layout = self.layout.is_none();
        }
        for ((game, player), mut card) in keys.into_iter().zip(scorer.score(requests).await?) {
            self.layout = self.layout.or(card.layout.take().map(Arc::new));
            self.session.set_progress(game, player, (&card).into());
            Arc::make_mut(self.cards.entry(game).or_default()).insert(player, Arc::new(card));
        }
        Ok(self)
    }
}
