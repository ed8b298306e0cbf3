//! Follows the lanes' feed, and takes each match's sheet into its league.
//!
//! A league stores the sheet's sequence with its games, so a sheet counts once however often it is read. The cursor
//! moves only after that.

use std::{collections::HashSet, sync::Arc};

use async_stream::try_stream;
use boliche_journal::{Batch, Consumer, Current, Entry, FeedError};
use boliche_journal_grpc::lane_feed;
use boliche_proto::lane::v1::MatchSheet;
use boliche_runtime::{Channel, Reply, is_retryable};
use futures_util::Stream;
use tonic::Status;

use super::{Service, change::Change, night::reference};
use crate::{
    model::Leagues,
    rules::League,
    wire::{
        lanes::{self, Reference},
        status::status,
    },
};

impl Service {
    pub(super) async fn follow_feed(self: Arc<Self>) {
        if let Some(lanes) = &self.lanes.0 {
            self.consumer().follow(|after| self.batches(lanes.clone(), after)).await;
        }
    }

    pub(super) async fn take_sheet(&self, sheet: &MatchSheet) -> Reply<Current<Leagues>> {
        let Reference { league_id, key } = reference(&sheet.reference)?;
        let sheet = lanes::sheet(sheet);
        let take = move |league: &mut League| Ok(league.season.take_sheet(key, &sheet)?);
        self.change(Change::unasked(&league_id), take).await
    }

    fn batches(&self, lanes: Channel, after: String) -> impl Stream<Item = Result<Batch, FeedError<String>>> {
        let trouble = |status: Status| FeedError::Unavailable(status.message().to_owned());
        try_stream! {
            for await page in lane_feed(lanes, after) {
                // The feed has gone back in time, so the leagues first give up all that it told them.
                if let Err(FeedError::OutOfRange) = page {
                    self.forget_lanes().await.map_err(trouble)?;
                }
                let page = page?;
                let entries = self.take_sheets(page.events.into_iter().filter_map(|event| event.sheet).collect()).await;
                yield Batch { entries: entries.map_err(trouble)?, cursor: page.cursor };
            }
        }
    }

    /// Gives an entry for each league that may now have games from the feed.
    async fn take_sheets(&self, mut sheets: Vec<MatchSheet>) -> Reply<Vec<Entry>> {
        // Each is a whole state, so a session's last will do.
        let (mut seen, mut entries) = (HashSet::new(), Vec::new());
        sheets.reverse();
        sheets.retain(|sheet| seen.insert(sheet.first_session_id.clone()));
        for sheet in sheets.iter().rev() {
            let Ok(Reference { league_id, .. }) = sheet.reference.parse() else { continue };
            // A sheet that changes no score may still have a player whose figures are out of date.
            unless_refused(self.take_sheet(sheet).await.map(|record| self.unsent.note(&record)), &league_id)?;
            entries.push(Entry { key: league_id, revision: 0, value: Some(Vec::new()) });
        }
        Ok(entries)
    }

    async fn forget_lanes(&self) -> Reply<()> {
        let forget = |league: &mut League| {
            league.season.forget_lanes();
            Ok(())
        };
        // "~" comes after every id.
        for (id, _) in self.consumer().all_entries("", "~").await.map_err(status)? {
            unless_refused(self.change(Change::unasked(&id), forget).await.map(drop), &id)?;
        }
        Ok(())
    }

    fn consumer(&self) -> Consumer {
        self.store.consumer("matches")
    }
}

/// A league that is archived, damaged or gone must not hold up the others.
fn unless_refused(outcome: Reply<()>, league_id: &str) -> Reply<()> {
    match outcome {
        Err(status) if !is_retryable(&status) => {
            tracing::warn!(league_id, "a league did not take what the lanes said: {}", status.message());
            Ok(())
        }
        outcome => outcome,
    }
}
