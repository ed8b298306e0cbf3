//! The lanes at a glance, with the best games.

use std::{collections::HashMap, sync::Arc};

use boliche_journal::{Record, Store, Time};
use boliche_proto::lane::v1::{BestGame, Lane, Overview};
use boliche_runtime::check_reply_size;
use tonic::Status;

use crate::{
    evening::Evening,
    scorer::Scorer,
    wire::{request::Selection, summary},
};

const BEST_GAMES: u8 = 10;

/// One caller's view. It reads the best games again only when a score has changed.
pub(crate) struct Overseer {
    store: Arc<Store<Scorer>>,
    lanes: Selection,
    best_since: Option<Time>,
    best_games: Vec<BestGame>,
    best_version: Option<u64>,
}

impl Overseer {
    pub(crate) fn new(store: Arc<Store<Scorer>>, lanes: Selection, best_since: Option<Time>) -> Self {
        Self { store, lanes, best_since, best_games: Vec::new(), best_version: None }
    }

    pub(crate) async fn look(&mut self, open: &[Arc<Record<Evening>>]) -> Result<Overview, Status> {
        let version = Some(self.store.scores_version());
        if let Some(since) = self.best_since.filter(|_| version != self.best_version) {
            (self.best_games, self.best_version) = (self.store.best(since, BEST_GAMES).await?, version);
        }
        let by_lane: HashMap<_, _> = open.iter().map(|record| (record.state.session.lane, record)).collect();
        let mut numbers = self.lanes.numbers.clone();
        if self.lanes.is_all {
            // After --lanes is lowered, the desk must still see a party that it has to move or close.
            numbers.extend(by_lane.keys());
        }
        let lane =
            |&number| by_lane.get(&number).map_or(Lane { number, ..Lane::default() }, |record| summary::lane(record));
        let overview = Overview { lanes: numbers.iter().map(lane).collect(), best_games: self.best_games.clone() };
        check_reply_size(overview, "name fewer lanes")
    }
}
