//! Asks the services, and makes one venue of what they answer.

use std::time::Duration;

use boliche_proto::{boardgame::v1::OpenTable, desk::v1::Notices, lane::v1::Overview, venue::v1::Venue};
use boliche_runtime::{Channel, check_reply_size};
use tokio::time::timeout;
use tonic::{Code, Response, Status};

use crate::upstream::Channels;

/// How long a service may take before the venue is shown without it.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);

/// What the services said. An overview is `None` if its service did not answer.
pub(super) struct Answers {
    pub(super) lanes: Option<Overview>,
    pub(super) tables: Option<Vec<OpenTable>>,
    pub(super) notices: Option<Notices>,
    /// For each of `Channels::all`.
    pub(super) healthy: Vec<bool>,
}

impl Answers {
    pub(super) fn compose(self, channels: &Channels) -> Result<Venue, Status> {
        let (mut unavailable, mut read_only) = (Vec::new(), Vec::new());
        for (name, healthy) in channels.all.iter().map(Channel::service).zip(self.healthy) {
            let answered = match name {
                _ if name == channels.lanes.service() => self.lanes.is_some(),
                _ if name == channels.board.service() => self.tables.is_some(),
                _ if is_desk(name, channels) => self.notices.is_some(),
                _ => healthy,
            };
            if !answered {
                unavailable.push(name.to_owned());
            } else if !healthy {
                read_only.push(name.to_owned());
            }
        }
        let Overview { lanes, best_games, parked, best_five_pin_games } = self.lanes.unwrap_or_default();
        let (tables, notices) = (self.tables.unwrap_or_default(), self.notices);
        let venue = Venue { lanes, tables, unavailable, best_games, read_only, parked, notices, best_five_pin_games };
        check_reply_size(venue, "name fewer lanes, read with page_size, or watch with omit_players")
    }
}

/// Whether the venue shows this service's overview, which then also tells whether it answers.
pub(super) fn has_overview(channel: &Channel, channels: &Channels) -> bool {
    [channels.lanes.service(), channels.board.service()].contains(&channel.service())
        || is_desk(channel.service(), channels)
}

fn is_desk(service: &str, channels: &Channels) -> bool {
    channels.desk.as_ref().is_some_and(|desk| desk.service() == service)
}

/// `None` if the service does not answer. Only the caller's own mistake is an error.
pub(super) async fn ask<T>(call: impl Future<Output = Result<Response<T>, Status>>) -> Result<Option<T>, Status> {
    match timeout(ANSWER_TIMEOUT, call).await {
        Ok(Ok(response)) => Ok(Some(response.into_inner())),
        Ok(Err(status)) if is_mistake(&status) => Err(status),
        _ => Ok(None),
    }
}

pub(super) fn is_mistake(status: &Status) -> bool {
    matches!(status.code(), Code::InvalidArgument | Code::NotFound)
}
