//! The lanes at a glance, with the best games.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use boliche_journal::{Current, Record, Store, Time};
use boliche_journal_grpc::Paging;
use boliche_runtime::check_reply_size;
use tonic::Status;

use crate::{
    api::{BestGame, Lane, Overview},
    model::{self, Sessions, State, party},
    rules::LaneNumber,
    wire::{
        projection::{FIVE_PIN_LIST, lane_key, lane_of_key, score_list},
        request::Selection,
        scale::Scale,
        status::status,
        summary,
    },
};

const BEST_GAMES: u16 = 10;
const ADVICE: &str = "name fewer lanes, read with page_size, or watch with omit_players";

static SCORE_LISTS: LazyLock<Vec<String>> = LazyLock::new(|| score_lists(Scale::TenPins));
static FIVE_PIN_SCORE_LISTS: LazyLock<Vec<String>> = LazyLock::new(|| score_lists(Scale::FivePins));

fn score_lists(scale: Scale) -> Vec<String> {
    (0..=scale.perfect_game()).map(|scratch| score_list(scale, scratch)).collect()
}

/// Up to this many lanes are looked up one by one. With a shared database, each costs a query.
const FEW_LANES: usize = 8;

pub(super) const MAX_PARKED: usize = 100;

/// The parked parties, each with the lane that it was last on.
pub(super) fn parked(open: &[Current<Sessions>]) -> impl Iterator<Item = (LaneNumber, &Record<State>)> {
    open.iter().filter_map(|record| {
        let session = &party(record).ok()?.session;
        session.parked.then_some((session.lane(), record.as_ref()))
    })
}

/// Makes the overviews that one caller asks for. It reads the best games again only when a row has changed.
pub(super) struct OverviewMaker {
    store: Store<Sessions>,
    lanes: Selection,
    best_since: Option<Time>,
    best_games: Vec<BestGame>,
    best_five_pin_games: Vec<BestGame>,
    rows_version: Option<u64>,
}

impl OverviewMaker {
    pub(super) fn new(store: Store<Sessions>, lanes: Selection, best_since: Option<Time>) -> Self {
        Self { store, lanes, best_since, best_games: Vec::new(), best_five_pin_games: Vec::new(), rows_version: None }
    }

    /// The open sessions, or at least those on the lanes asked for.
    pub(super) async fn read_open(&self) -> Result<Vec<Current<Sessions>>, Status> {
        if self.lanes.is_all || self.lanes.numbers.len() > FEW_LANES {
            return self.store.all_open().await.map_err(status);
        }
        let mut open = Vec::new();
        for &lane in &self.lanes.numbers {
            open.extend(self.store.holder(&lane_key(lane)).await.map_err(status)?);
        }
        Ok(open)
    }

    /// One page of the lanes, and the token of the next.
    pub(super) async fn page(
        &mut self,
        open: &[Current<Sessions>],
        paging: Paging<'_>,
    ) -> Result<(Overview, String), Status> {
        let (lanes, next_token) = self.lanes(open, paging)?;
        Ok((self.with_best_games(lanes, self.parked(open)).await?, next_token))
    }

    /// All the lanes, as a watch sends them.
    pub(super) async fn state(&mut self, open: &[Current<Sessions>], omit_players: bool) -> Result<Overview, Status> {
        let ((mut lanes, _), mut parked) = (self.lanes(open, Paging::default())?, self.parked(open));
        if omit_players {
            lanes.iter_mut().chain(&mut parked).for_each(|lane| (lane.players, lane.fixture) = (Vec::new(), None));
        }
        self.with_best_games(lanes, parked).await
    }

    fn parked(&self, open: &[Current<Sessions>]) -> Vec<Lane> {
        let mut parked = Vec::from_iter(parked(if self.lanes.is_all { open } else { &[] }));
        parked.sort_by(|(_, a), (_, b)| b.id.cmp(&a.id));
        parked.into_iter().take(MAX_PARKED).map(|(lane, record)| summary::lane(lane, Some(record))).collect()
    }

    fn lanes(&self, open: &[Current<Sessions>], paging: Paging<'_>) -> Result<(Vec<Lane>, String), Status> {
        let mut holders = HashMap::new();
        for record in open.iter().map(Arc::as_ref) {
            // After --lanes is lowered, the desk must still see a party that it has to move or close.
            let is_wanted =
                |lane: &_| (self.lanes.is_all && model::block(record).is_none()) || self.lanes.numbers.contains(lane);
            for lane in record.projection.claims.iter().filter_map(|key| lane_of_key(key)).filter(is_wanted) {
                // A replica may hear of a lane's next party before it hears that the last one left.
                let holder = holders.entry(lane).or_insert(record);
                *holder = std::cmp::max_by_key(*holder, record, |record| record.changed);
            }
        }
        let page = paging.numbers(self.lanes.numbers.iter().chain(holders.keys()).map(|lane| lane.get()).collect())?;
        let numbers = page.items.into_iter().map(LaneNumber::new);
        Ok((numbers.map(|lane| summary::lane(lane, holders.get(&lane).copied())).collect(), page.next_token))
    }

    async fn with_best_games(&mut self, lanes: Vec<Lane>, parked: Vec<Lane>) -> Result<Overview, Status> {
        let version = Some(self.store.rows_version());
        if let Some(Time(since)) = self.best_since.filter(|_| version != self.rows_version) {
            let first =
                async |lists: &[String], limit| self.store.first_rows(lists, since, limit).await.map_err(status);
            self.best_games = first(&SCORE_LISTS, BEST_GAMES).await?;
            self.best_five_pin_games = match first(&[FIVE_PIN_LIST.to_owned()], 1).await?.as_slice() {
                [] => Vec::new(),
                _ => first(&FIVE_PIN_SCORE_LISTS, BEST_GAMES).await?,
            };
            self.rows_version = version;
        }
        let (best_games, best_five_pin_games) = (self.best_games.clone(), self.best_five_pin_games.clone());
        check_reply_size(Overview { lanes, best_games, parked, best_five_pin_games }, ADVICE)
    }
}
