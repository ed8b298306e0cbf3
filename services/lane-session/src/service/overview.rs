//! The lanes at a glance, with the best games.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use boliche_journal::{Record, Store, Time};
use boliche_proto::lane::v1::{BestGame, Overview};
use boliche_runtime::check_reply_size;
use tonic::Status;

use super::status::status;
use crate::{
    model::Sessions,
    scored::ScoredSession,
    wire::{
        projection::{PINS_IN_A_GAME, lane_of_key, score_list},
        request::Selection,
        summary,
    },
};

const BEST_GAMES: u16 = 10;

static SCORE_LISTS: LazyLock<Vec<String>> = LazyLock::new(|| PINS_IN_A_GAME.map(score_list).collect());

/// Makes the overviews that one caller asks for. It reads the best games again only when a row has changed.
pub(super) struct OverviewMaker {
    store: Arc<Store<Sessions>>,
    lanes: Selection,
    best_since: Option<Time>,
    best_games: Vec<BestGame>,
    rows_version: Option<u64>,
}

impl OverviewMaker {
    pub(super) fn new(store: Arc<Store<Sessions>>, lanes: Selection, best_since: Option<Time>) -> Self {
        Self { store, lanes, best_since, best_games: Vec::new(), rows_version: None }
    }

    pub(super) async fn make(&mut self, open: &[Arc<Record<ScoredSession>>]) -> Result<Overview, Status> {
        let version = Some(self.store.rows_version());
        if let Some(Time(since)) = self.best_since.filter(|_| version != self.rows_version) {
            self.best_games = self.store.first_rows(&SCORE_LISTS, since, BEST_GAMES).await.map_err(status)?;
            self.rows_version = version;
        }
        let mut holders = HashMap::new();
        for record in open.iter().map(Arc::as_ref) {
            for lane in record.projection.claims.iter().filter_map(|key| lane_of_key(key)) {
                // A replica may hear of a lane's next party before it hears that the last one left.
                let holder = holders.entry(lane).or_insert(record);
                *holder = std::cmp::max_by_key(*holder, record, |record| record.changed);
            }
        }
        let mut numbers = self.lanes.numbers.clone();
        if self.lanes.is_all {
            // After --lanes is lowered, the desk must still see a party that it has to move or close.
            numbers.extend(holders.keys());
        }
        let lanes = numbers.into_iter().map(|lane| summary::lane(lane, holders.get(&lane).copied())).collect();
        check_reply_size(Overview { lanes, best_games: self.best_games.clone() }, "name fewer lanes")
    }
}
