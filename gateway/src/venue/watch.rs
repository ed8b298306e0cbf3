//! One stream made of a watch on each service. It outlives any of them.

use std::{
    collections::{BTreeSet, HashMap},
    future::ready,
    pin::pin,
    time::Duration,
};

use async_stream::try_stream;
use boliche_proto::{
    boardgame::v1::{self as board, OpenTable, board_game_service_client::BoardGameServiceClient},
    desk::v1::Notices,
    lane::v1::{self as lane, Overview, lane_session_service_client::LaneSessionServiceClient},
    venue::v1::{Venue, WatchVenueRequest},
};
use boliche_runtime::{Channel, without_repeats};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use jiff::{Timestamp, tz::TimeZone};
use tokio::time::sleep;
use tonic::{Response, Status};

use super::{
    answers::{Answers, ask, has_overview, is_mistake},
    day::Day,
    health, notices,
};
use crate::upstream::Channels;

const SEND_EVERY: Duration = Duration::from_millis(100);
const RECONNECT_EVERY: Duration = Duration::from_millis(250);
const MAX_GATHERED: usize = 32;

enum Update {
    Lanes(Option<Overview>),
    Tables(Option<Vec<OpenTable>>),
    Notices(Option<Notices>),
    Health(&'static str, bool),
}

pub(super) fn venues(
    channels: Channels,
    wanted: WatchVenueRequest,
    zone: TimeZone,
) -> impl Stream<Item = Result<Venue, Status>> {
    let numbers = BTreeSet::from_iter(wanted.lanes.iter().copied());
    let mut sources =
        vec![lane_updates(channels.lanes.clone(), wanted, zone).boxed(), table_updates(channels.board.clone()).boxed()];
    let wanted_notices = move |all: Option<_>| Update::Notices(all.map(|all| notices::of_lanes(all, &numbers)));
    sources.push(match channels.desk.clone() {
        Some(desk) => notices::updates(desk).map_ok(wanted_notices).boxed(),
        None => stream::iter([Ok(Update::Notices(None))]).boxed(),
    });
    for channel in &channels.all {
        let (name, health) = (channel.service(), health::watch(channel.clone(), has_overview(channel, &channels)));
        sources.push(health.map(move |healthy| Ok(Update::Health(name, healthy))).boxed());
    }
    let (mut lanes, mut tables, mut notices, mut health) = (None, None, None, HashMap::new());
    let mut gather = move |updates: Vec<Result<Update, Status>>| {
        for update in updates {
            match update? {
                Update::Lanes(overview) => lanes = Some(overview),
                Update::Tables(open) => tables = Some(open),
                Update::Notices(latest) => notices = Some(latest),
                Update::Health(name, healthy) => health.extend([(name, healthy)]),
            }
        }
        // The first state waits until every source has answered, or failed to.
        let healthy = channels.all.iter().map(|channel| health.get(channel.service()).copied()).collect();
        let (Some(lanes), Some(tables), Some(notices), Some(healthy)) =
            (lanes.clone(), tables.clone(), notices.clone(), healthy)
        else {
            return Ok(None);
        };
        Answers { lanes, tables, notices, healthy }.compose(&channels).map(Some)
    };
    let batches = stream::select_all(sources).ready_chunks(MAX_GATHERED);
    let venues = batches.filter_map(move |updates| ready(gather(updates).transpose()));
    tokio_stream::StreamExt::throttle(without_repeats(venues), SEND_EVERY)
}

fn lane_updates(
    channel: Channel,
    wanted: WatchVenueRequest,
    zone: TimeZone,
) -> impl Stream<Item = Result<Update, Status>> {
    let connect = move || {
        let day = Day::around(Timestamp::now(), &zone);
        let WatchVenueRequest { lanes, omit_players } = wanted.clone();
        let request = lane::WatchOverviewRequest { lanes, best_since: day.map(Day::start), omit_players };
        let mut client = LaneSessionServiceClient::new(channel.clone());
        // Ending at midnight brings a new watch, with the new day's best.
        let midnight = sleep(day.map_or(Duration::MAX, |day| day.left));
        async move { Ok(client.watch_overview(request).await?.map(|states| states.take_until(midnight))) }
    };
    reconnecting(connect).map_ok(|state| Update::Lanes(state.and_then(|state| state.overview)))
}

fn table_updates(channel: Channel) -> impl Stream<Item = Result<Update, Status>> {
    let connect = move || {
        let mut client = BoardGameServiceClient::new(channel.clone());
        async move { client.watch_overview(board::WatchOverviewRequest {}).await }
    };
    reconnecting(connect).map_ok(|state| Update::Tables(state.map(|state| state.tables)))
}

/// A watch that is opened again whenever it ends. `None` means that the service does not answer.
pub(super) fn reconnecting<T, S, F>(connect: impl Fn() -> F) -> impl Stream<Item = Result<Option<T>, Status>>
where
    S: Stream<Item = Result<T, Status>>,
    F: Future<Output = Result<Response<S>, Status>>,
{
    try_stream! {
        loop {
            let mut answered = false;
            if let Some(states) = ask(connect()).await? {
                let mut states = pin!(states.take_while(|state| ready(state.as_ref().err().is_none_or(is_mistake))));
                while let Some(state) = states.try_next().await? {
                    answered = true;
                    yield Some(state);
                }
            }
            // A watch that worked may only have lost its replica, so another is tried before anyone is told.
            if !answered {
                yield None;
            }
            sleep(RECONNECT_EVERY).await;
        }
    }
}
