//! One stream made of a watch on each service. It outlives any of them.

use std::{future::ready, pin::pin, time::Duration};

use async_stream::try_stream;
use boliche_proto::{
    boardgame::v1::{self as board, OpenTable, board_game_service_client::BoardGameServiceClient},
    lane::v1::{self as lane, Overview, lane_session_service_client::LaneSessionServiceClient},
    venue::v1::Venue,
};
use boliche_runtime::{Channel, without_repeats};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use jiff::{Timestamp, tz::TimeZone};
use tokio::time::sleep;
use tokio_stream::wrappers::WatchStream;
use tonic::{Response, Status};

use super::{Answers, Day, ask, is_mistake};
use crate::Services;

const SEND_EVERY: Duration = Duration::from_millis(100);
const RECONNECT_EVERY: Duration = Duration::from_millis(250);
const MAX_GATHERED: usize = 32;

enum News {
    Scoring(bool),
    Lanes(Option<Overview>),
    Tables(Option<Vec<OpenTable>>),
}

pub(super) fn venues(services: Services, lanes: Vec<i32>, zone: TimeZone) -> impl Stream<Item = Result<Venue, Status>> {
    let sources = [
        scoring_news(&services.scoring).boxed(),
        lane_news(services.lanes.clone(), lanes, zone).boxed(),
        table_news(services.board.clone()).boxed(),
    ];
    let (mut scoring, mut lanes, mut tables) = (true, None, None);
    let mut gather = move |gathered: Vec<Result<News, Status>>| {
        for news in gathered {
            match news? {
                News::Scoring(serving) => scoring = serving,
                News::Lanes(overview) => lanes = Some(overview),
                News::Tables(open) => tables = Some(open),
            }
        }
        // The first state waits until both have answered, or failed to.
        let answers = lanes.clone().zip(tables.clone()).map(|(lanes, tables)| Answers { scoring, lanes, tables });
        answers.map(|answers| answers.compose(&services)).transpose()
    };
    let venues =
        stream::select_all(sources).ready_chunks(MAX_GATHERED).filter_map(move |news| ready(gather(news).transpose()));
    tokio_stream::StreamExt::throttle(without_repeats(venues), SEND_EVERY)
}

fn scoring_news(scoring: &Channel) -> impl Stream<Item = Result<News, Status>> + use<> {
    stream::select_all(scoring.health().into_iter().map(WatchStream::new)).map(|serving| Ok(News::Scoring(serving)))
}

fn lane_news(channel: Channel, lanes: Vec<i32>, zone: TimeZone) -> impl Stream<Item = Result<News, Status>> {
    let connect = move || {
        let day = Day::around(Timestamp::now(), &zone);
        let request = lane::WatchOverviewRequest { lanes: lanes.clone(), best_since: day.map(Day::start) };
        let mut client = LaneSessionServiceClient::new(channel.clone());
        // Ending at midnight brings a new watch, with the new day's best.
        let midnight = sleep(day.map_or(Duration::MAX, |day| day.left));
        async move { Ok(client.watch_overview(request).await?.map(|states| states.take_until(midnight))) }
    };
    persist(connect).map_ok(|state| News::Lanes(state.and_then(|state| state.overview)))
}

fn table_news(channel: Channel) -> impl Stream<Item = Result<News, Status>> {
    let connect = move || {
        let mut client = BoardGameServiceClient::new(channel.clone());
        async move { client.watch_overview(board::WatchOverviewRequest {}).await }
    };
    persist(connect).map_ok(|state| News::Tables(state.map(|state| state.tables)))
}

/// A watch that is opened again whenever it ends. `None` means that the service does not answer.
fn persist<T, S, F>(connect: impl Fn() -> F) -> impl Stream<Item = Result<Option<T>, Status>>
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
