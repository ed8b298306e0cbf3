//! `GET /live?follow=lane:7,best`: server-sent events that each name a subject which may have changed.
//!
//! An event holds no state, since the page then fetches itself. So a screen pays only for what it shows.

mod subject;

use std::{collections::BTreeSet, convert::Infallible, future::ready, time::Duration};

use async_stream::stream;
use axum::{
    Extension,
    extract::Query,
    response::{
        IntoResponse, Sse,
        sse::{Event, KeepAlive},
    },
};
use boliche_runtime::{Ticket, is_retryable};
use futures_util::{Stream, StreamExt, stream};
use http::header::CACHE_CONTROL;
use tokio::time::{sleep, timeout};
use tonic::Status;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

pub(super) use self::subject::Subject;
use super::{problem::Problem, visit::Visit};

/// `feed.js` keeps to the same bound.
const MAX_SUBJECTS: usize = 32;

/// A script cannot see an event stream's comments, so the sign of life is an event.
const PING_EVERY: Duration = Duration::from_secs(10);
/// Shorter than a page waits for its first event, so that a service that hangs does not pass for a lost connection.
const OPEN_TIMEOUT: Duration = Duration::from_secs(4);
const RETRY_OUTAGE: Duration = Duration::from_secs(1);
/// For what is unlikely to pass soon, such as a damaged or closed record.
const RETRY_REFUSAL: Duration = Duration::from_secs(5);

#[derive(serde::Deserialize)]
pub(super) struct Wanted {
    follow: String,
}

pub(super) async fn wake_ups(
    visit: Visit,
    Extension(ticket): Extension<Ticket>,
    Query(wanted): Query<Wanted>,
) -> Result<impl IntoResponse, Problem> {
    let names = BTreeSet::from_iter(wanted.follow.split(','));
    let watches = names.len();
    if watches > MAX_SUBJECTS {
        return Err(Problem::BadRequest(format!("one stream can follow at most {MAX_SUBJECTS} subjects")));
    }
    ticket.watch(watches)?;
    let mut sources = Vec::new();
    for name in names {
        let subject = Subject::parse(name).ok_or(Problem::NotFound)?;
        let event = Event::default().data(name);
        // `None` ends the whole stream as soon as one subject finds that the gateway is stopping.
        sources.push(
            follow(visit.clone(), subject).map(move |()| Some(event.clone())).chain(stream::iter([None])).boxed(),
        );
    }
    let events = stream::select_all(sources).scan((), |(), event| ready(event.map(Ok::<_, Infallible>)));
    // The page then opens another, with whatever rights it has left.
    let events = events.take_until(visit.identity.revoked.unwrap_or_default().cancelled_owned());
    let pings = KeepAlive::new().interval(PING_EVERY).event(Event::default().data("ping"));
    // The events are too short to gain from a compressor, which would hold memory for as long as the screen is on.
    Ok(([(CACHE_CONTROL, "no-store, no-transform")], Sse::new(events).keep_alive(pings)))
}

/// Yields once the watch is open, and at each change or failure, until the gateway stops.
///
/// It is for the page to say what a failure means. One that can be read but not watched is thus polled.
fn follow(visit: Visit, subject: Subject) -> impl Stream<Item = ()> {
    stream! {
        loop {
            let opened = timeout(OPEN_TIMEOUT, subject.watch(&visit)).await;
            let opened = opened.unwrap_or_else(|_| Err(Status::unavailable("the watch did not open in time")));
            let mut changes = opened.unwrap_or_else(|status| stream::iter([Err(status)]).boxed());
            let pause = loop {
                let Some(change) = changes.next().await else { break RETRY_REFUSAL };
                yield;
                if let Err(status) = change {
                    break if is_retryable(&status) { RETRY_OUTAGE } else { RETRY_REFUSAL };
                }
            };
            drop(changes);
            if timeout(pause, gateway_stops(&visit)).await.is_ok() {
                break;
            }
        }
    }
}

/// A service's watch fails alike whether that service or the gateway is stopping. The gateway's own health watch ends
/// only in the second case.
async fn gateway_stops(visit: &Visit) {
    let mut health = HealthClient::new(visit.site.api.channel());
    loop {
        match health.watch(HealthCheckRequest::default()).await {
            Ok(reports) => return reports.into_inner().for_each(|_| ready(())).await,
            Err(_) => sleep(RETRY_REFUSAL).await,
        }
    }
}
