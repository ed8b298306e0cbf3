//! Keeps the handicaps on the lanes equal to the league's, as a substitute comes in, a newcomer sets an average, or the
//! secretary corrects something.

use std::{collections::HashSet, sync::Arc, time::Duration};

use boliche_journal::Record;
use boliche_proto::lane::v1::SetMatchTermsRequest;
use boliche_runtime::{Caller, Reply, is_retryable};
use parking_lot::Mutex;
use tokio::{sync::Notify, time::timeout};
use tonic::Code;

use super::{Service, change::Change, league, work_on};
use crate::{model::State, rules::League, wire::lanes};

const RETRY_AFTER: Duration = Duration::from_millis(500);

/// The leagues that have changed while they have a match open. The lanes bound their number.
#[derive(Default)]
pub(super) struct Unsent {
    ids: Mutex<HashSet<String>>,
    noted: Notify,
}

impl Unsent {
    pub(super) fn note(&self, record: &Record<State>) {
        if league(record).is_ok_and(|league| league.season.open_nights().next().is_some()) {
            self.ids.lock().insert(record.id.clone());
            self.noted.notify_one();
        }
    }
}

impl Service {
    pub(super) async fn send_terms(self: Arc<Self>) {
        let mut again = HashSet::new();
        loop {
            let noted = self.unsent.noted.notified();
            if again.is_empty() {
                noted.await
            } else {
                timeout(RETRY_AFTER, noted).await.unwrap_or(())
            }
            again.extend(std::mem::take(&mut *self.unsent.ids.lock()));
            for id in std::mem::take(&mut again) {
                if self.see_to(&id).await.unwrap_or_else(|status| is_retryable(&status)) {
                    again.insert(id);
                }
            }
        }
    }

    /// True if the league needs another look soon.
    async fn see_to(&self, id: &str) -> Reply<bool> {
        let (record, mut sheets) = (self.get(id).await?, Vec::new());
        let known = league(&record)?;
        for (key, night) in known.season.open_nights() {
            match self.lanes.sheet(&night.session_id).await {
                Ok((sheet, revision)) => sheets.push((key, sheet, revision)),
                Err(status) if is_retryable(&status) => return Err(status),
                Err(_) => {
                    let close = move |league: &mut League| {
                        league.season.close_night(key);
                        Ok(())
                    };
                    self.change(Change::unasked(id), close).await?;
                }
            }
        }
        // The feed leaves demos out, so theirs are read here for as long as they are open.
        let mut needs_another = known.demo && !sheets.is_empty();
        for (_, sheet, _) in sheets.iter().filter(|_| known.demo) {
            self.take_sheet(sheet).await?;
        }
        let requests = work_on(&Caller::Staff, record.clone(), 0, move |record| {
            let season = &league(record)?.season;
            let results = season.results(None);
            let requests = sheets.iter().filter(|(_, sheet, _)| !sheet.closed).filter_map(|(key, sheet, revision)| {
                let request = lanes::new_terms(sheet, &season.present_terms(&results, *key, &lanes::sheet(sheet))?)?;
                Some(SetMatchTermsRequest { expected_revision: Some(*revision), ..request })
            });
            Ok(Vec::from_iter(requests))
        });
        for request in requests.await? {
            let refusal = self.lanes.set_terms(request).await.err();
            needs_another |= refusal.is_some_and(|status| is_retryable(&status) || status.code() == Code::Aborted);
        }
        Ok(needs_another)
    }
}
