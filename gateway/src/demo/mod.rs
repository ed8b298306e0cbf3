//! Simulated parties, who play through the public API. Their sessions, tables, bookings and bowlers are marked as
//! demos, which keeps them out of the venue's records and takings, and has them deleted after they close.

mod bowler;
mod desk;
mod league;
mod party;
mod regulars;
mod table;

use std::time::Duration;

use boliche_proto::{
    boardgame::v1::{self as board, board_game_service_client::BoardGameServiceClient},
    desk::v1::desk_service_client::DeskServiceClient,
    lane::v1::{self as lane, lane_session_service_client::LaneSessionServiceClient},
};
use boliche_runtime::{Channel, is_retryable};
use futures_util::future::join_all;
use rand::seq::IndexedRandom;
use tokio::time::sleep;
use tonic::Status;

use crate::upstream::Channels;

type Lanes = LaneSessionServiceClient<Channel>;
type Board = BoardGameServiceClient<Channel>;
type Desk = DeskServiceClient<Channel>;

const MAX_PARTIES: usize = 8;

const NAMES: [&str; 24] = [
    "Alice", "Beatriz", "Bento", "Caio", "Cecília", "Davi", "Duda", "Enzo", "Fernanda", "Gael", "Helena", "Iara",
    "João", "Kenji", "Lívia", "Malu", "Noah", "Otávio", "Pedro", "Raquel", "Sofia", "Tainá", "Vicente", "Yasmin",
];

/// Closes what an earlier run left open, so that no lane stays taken; then plays, if `playing`.
pub(crate) async fn run(channels: Channels, playing: bool) {
    let bowl = async {
        let lanes = Lanes::new(channels.lanes);
        let count = retry(|| clear_lanes(lanes.clone())).await.unwrap_or(0);
        // Every third lane, which leaves the first for the visitor.
        let taken = (2..=count).step_by(3).take(if playing { MAX_PARTIES } else { 0 });
        let parties = taken.zip(party::MINUTES.into_iter().cycle());
        let parties = join_all(parties.map(|(lane, minutes)| party::keep_busy(lanes.clone(), lane, minutes)));
        tokio::join!(parties, league::renew(channels.leagues, &lanes, playing));
    };
    let roll = async {
        let board = Board::new(channels.board);
        retry(|| clear_tables(board.clone())).await.ok();
        if playing {
            table::keep_busy(board).await;
        }
    };
    let book = async {
        let Some(desk) = channels.desk.map(Desk::new) else { return };
        retry(|| desk::clear(desk.clone())).await.ok();
        if playing {
            desk::keep_busy(desk).await;
        }
    };
    let remember = async {
        let Some(bowlers) = channels.bowlers else { return };
        regulars::renew(bowlers, channels.scoring, playing).await;
    };
    tokio::join!(bowl, roll, book, remember);
}

/// Returns the number of lanes.
async fn clear_lanes(mut lanes: Lanes) -> Result<i32, Status> {
    let overview =
        lanes.get_overview(lane::GetOverviewRequest::default()).await?.into_inner().overview.unwrap_or_default();
    let count = overview.lanes.last().map_or(0, |lane| lane.number);
    for lane in overview.lanes.into_iter().chain(overview.parked).filter(|lane| lane.demo) {
        party::close(&lanes, &lane.session_id).await;
    }
    Ok(count)
}

async fn clear_tables(mut board: Board) -> Result<(), Status> {
    let tables = board.get_overview(board::GetOverviewRequest {}).await?.into_inner().tables;
    for table in tables.into_iter().filter(|table| table.demo) {
        table::end(&board, &table.id).await;
    }
    Ok(())
}

/// Repeats a call for as long as its service is away.
async fn retry<T, F: Future<Output = Result<T, Status>>>(call: impl Fn() -> F) -> Result<T, Status> {
    loop {
        match call().await {
            Err(status) if is_retryable(&status) => pause(1.0).await,
            outcome => return outcome,
        }
    }
}

/// About this many seconds.
async fn pause(seconds: f64) {
    sleep(Duration::from_secs_f64(seconds * rand::random_range(0.7..1.3))).await;
}

fn names(count: usize) -> Vec<String> {
    NAMES.sample(&mut rand::rng(), count).map(|&name| name.to_owned()).collect()
}

fn request_id() -> String {
    uuid::Uuid::now_v7().to_string()
}
