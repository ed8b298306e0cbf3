//! Whether a service counts as healthy, now and as it changes.
//!
//! A service with an overview is unhealthy only when it says so itself, since the venue then calls it read-only, which
//! a connection that is being made or lost must not cause. Any other is also unhealthy when it does not answer.

use std::time::Duration;

use async_stream::stream;
use boliche_runtime::Channel;
use futures_util::{Stream, StreamExt, stream};
use tokio::time::sleep;
use tokio_stream::wrappers::WatchStream;
use tonic_health::pb::{HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient};

use super::answers::ask;

/// Also how long a report of bad health must last, since a server that is stopping sends one just before it goes.
const RECHECK_EVERY: Duration = Duration::from_millis(500);

pub(super) async fn check(channel: &Channel, has_overview: bool) -> bool {
    if has_overview {
        last_reported(channel) || ask_service(channel).await != Some(false)
    } else {
        ask_service(channel).await == Some(true)
    }
}

/// The health at once, and again whenever it may have changed.
pub(super) fn watch(channel: Channel, has_overview: bool) -> impl Stream<Item = bool> {
    let mut changes = stream::select_all(channel.health().into_iter().map(WatchStream::from_changes));
    stream! {
        loop {
            yield if has_overview { check(&channel, has_overview).await } else { last_reported(&channel) };
            // A channel reports no change between having no replica and having an unhealthy one, so that is polled.
            let polling = has_overview && !last_reported(&channel);
            if !polling && changes.next().await.is_none() {
                break;
            }
            if has_overview {
                sleep(RECHECK_EVERY).await;
            }
        }
    }
}

/// What the channel knows without a call: false while it has no healthy replica, or none at all.
fn last_reported(channel: &Channel) -> bool {
    channel.health().iter().all(|signal| *signal.borrow())
}

/// Whether it says `SERVING`, if it answers.
async fn ask_service(channel: &Channel) -> Option<bool> {
    let request = HealthCheckRequest { service: channel.service().to_owned() };
    let reply = ask(HealthClient::new(channel.clone()).check(request)).await.ok()??;
    Some(reply.status() == ServingStatus::Serving)
}
