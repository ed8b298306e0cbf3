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

use boliche_journal::Store;

use crate::{model::Sessions, wire::request::LaneCount};

/// `LaneSessionService`, `LaneControlService`, `MatchService`, `SensorService` and `FeedService`.
pub(crate) struct Service {
    pub(crate) store: Store<Sessions>,
    pub(crate) lanes: LaneCount,
}
