//! What the desk does unasked: it finishes seatings that were cut short, and ends what has lapsed.

use std::{future::ready, sync::Arc, time::Duration};

use boliche_journal::{Conditions, Target};
use boliche_runtime::Reply;
use tokio::time::sleep;

use super::{Service, bookings::Noun};
use crate::{
    model::State,
    rules::BookingEvent,
    wire::{projection, status::status},
};

const LOOK_EVERY: Duration = Duration::from_secs(1);

impl Service {
    pub(super) async fn do_chores(self: Arc<Self>) {
        let mut is_zone_checked = false;
        loop {
            is_zone_checked = is_zone_checked || self.warn_of_a_changed_zone().await.is_ok();
            for id in self.records.due().await.unwrap_or_default() {
                if let Err(refusal) = self.see_to(&id).await {
                    tracing::debug!(id, "a booking stays to be seen to: {}", refusal.message());
                }
            }
            sleep(LOOK_EVERY).await;
        }
    }

    async fn see_to(&self, id: &str) -> Reply<()> {
        let _lock = self.seating_lock.lock().await;
        let record = self.records.store.get(id).await.map_err(status)?;
        match &record.state {
            Ok(State::Booking(booking)) if booking.pending().is_some() => {
                self.finish_seating(Noun::Group, Noun::Group.read(&record)?).await.map(drop)
            }
            // The call that was seating it has finished meanwhile.
            Ok(_) if !projection::is_due(&record.projection, self.records.now()) => Ok(()),
            _ => {
                let unchanged = Conditions { expected_revision: Some(record.revision), ..Conditions::default() };
                let end = |_, _| ready(Ok(BookingEvent::Ended { no_show: false }.into()));
                self.records.change(&unchanged, Target::Id(id), end).await.map(drop).map_err(status)
            }
        }
    }
}
