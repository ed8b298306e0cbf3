//! The gRPC face of the lanes. Each method reads its request, asks the rules or the store, and shows the answer.

mod blocks;
mod change;
mod control;
mod feed;
mod late;
mod matches;
mod overview;
mod permit;
mod resume;
mod sensor;
mod sessions;

use std::sync::Arc;

use boliche_journal::Store;
use tonic::{Response, Status};

pub(crate) use self::feed::Feed;
use crate::{model::Sessions, wire::request::LaneCount};

type Reply<T> = Result<Response<T>, Status>;

/// `LaneSessionService`, `LaneControlService`, `MatchService` and `SensorService`.
#[derive(Clone)]
pub(crate) struct Service {
    pub(crate) store: Arc<Store<Sessions>>,
    pub(crate) lanes: LaneCount,
}
