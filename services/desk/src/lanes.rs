//! The lane service, as the desk calls it. Every such call is made for staff.

use std::time::Duration;

use boliche_journal_grpc::lane_answer as answer;
use boliche_proto::lane::v1::{
    lane_control_service_client::LaneControlServiceClient, lane_session_service_client::LaneSessionServiceClient, *,
};
use boliche_runtime::Channel;
use tokio::time::timeout;
use tonic::{Status, Streaming};

use crate::{
    rules::{self, Floor},
    wire::lanes::lane_state,
};

const PAGE_SIZE: i32 = 500;
const MAX_OPEN_PARTIES: usize = 2_000;

#[derive(Clone)]
pub(crate) struct Lanes(pub(crate) Channel);

impl Lanes {
    pub(crate) async fn floor(&self) -> Result<Floor, Status> {
        let (mut floor, mut request) =
            (Floor::default(), GetOverviewRequest { page_size: PAGE_SIZE, ..Default::default() });
        loop {
            let page = answer(self.sessions().get_overview(request.clone())).await?;
            floor.0.extend(page.overview.unwrap_or_default().lanes.into_iter().map(lane_state));
            if page.next_page_token.is_empty() {
                return Ok(floor);
            }
            request.page_token = page.next_page_token;
        }
    }

    pub(crate) async fn usage(&self, session_id: &str) -> Result<rules::Usage, Status> {
        let reply = answer(self.control().get_usage(GetUsageRequest { session_id: session_id.into() })).await?;
        Ok(reply.usage.unwrap_or_default().into())
    }

    /// Without where and when.
    pub(crate) async fn open_usages(&self) -> Result<Vec<rules::Usage>, Status> {
        let (mut usages, mut page_token) = (Vec::new(), String::new());
        loop {
            let page = answer(self.control().list_usage(ListUsageRequest { page_size: PAGE_SIZE, page_token })).await?;
            usages.extend(page.usages.into_iter().map(Into::into));
            if page.next_page_token.is_empty() || usages.len() >= MAX_OPEN_PARTIES {
                return Ok(usages);
            }
            page_token = page.next_page_token;
        }
    }

    /// A session, or the latest of those that carry it on.
    pub(crate) async fn latest_session(&self, session_id: &str) -> Result<Session, Status> {
        let session_id = self.usage(session_id).await?.session_id;
        Ok(answer(self.sessions().get_session(GetSessionRequest { session_id })).await?.session.unwrap_or_default())
    }

    pub(crate) async fn game(&self, session_id: &str, game: i32) -> Result<Game, Status> {
        let request = GetGameRequest { session_id: session_id.into(), game };
        Ok(answer(self.sessions().get_game(request)).await?.game.unwrap_or_default())
    }

    /// The new session's id.
    pub(crate) async fn open(&self, request: OpenSessionRequest) -> Result<String, Status> {
        Ok(answer(self.sessions().open_session(request)).await?.session.unwrap_or_default().id)
    }

    /// Closes a session that should not have been opened, with nothing to pay.
    pub(crate) async fn withdraw(&self, session_id: &str, minutes_bought: i32) -> Result<(), Status> {
        if minutes_bought > 0 {
            let request =
                AddMinutesRequest { session_id: session_id.into(), minutes: -minutes_bought, ..Default::default() };
            answer(self.control().add_minutes(request)).await?;
        }
        let request = CloseSessionRequest { session_id: session_id.into(), ..Default::default() };
        answer(self.sessions().close_session(request)).await.map(drop)
    }

    pub(crate) async fn watch_overview(&self) -> Result<Streaming<WatchOverviewResponse>, Status> {
        answer(self.sessions().watch_overview(WatchOverviewRequest { omit_players: true, ..Default::default() })).await
    }

    fn sessions(&self) -> LaneSessionServiceClient<Channel> {
        LaneSessionServiceClient::new(self.0.clone())
    }

    fn control(&self) -> LaneControlServiceClient<Channel> {
        LaneControlServiceClient::new(self.0.clone())
    }
}

/// For a view that can do without the lanes, and should not wait long for them.
pub(crate) async fn if_prompt<T>(call: impl Future<Output = Result<T, Status>>) -> Option<T> {
    timeout(Duration::from_secs(2), call).await.ok()?.ok()
}
