//! How pages reach the desk service, which a venue may lack and which lanes must never wait for.

use std::{collections::HashMap, time::Duration};

use boliche_proto::desk::v1::{
    Board, GetBoardRequest, GetSettingsRequest, Settings, desk_service_client::DeskServiceClient,
};
use tokio::time::timeout;
use tonic::{Response, Status};

use crate::{
    api::Transport,
    pages::{problem::Problem, visit::Visit},
};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);

type Desk = DeskServiceClient<Transport>;

impl Visit {
    /// For a page that is nothing without the desk.
    pub(in crate::pages) fn desk(&self) -> Result<Desk, Problem> {
        if !self.site.has_desk {
            return Err(Problem::NotFound);
        }
        self.require_reader()?;
        Ok(self.api().desk())
    }

    /// For a page that can do without. `None` if there is no desk for this visitor, or it is slow or refuses.
    pub(in crate::pages) async fn ask_desk<T, F>(&self, call: impl FnOnce(Desk) -> F) -> Option<T>
    where
        F: Future<Output = Result<Response<T>, Status>>,
    {
        Some(timeout(ANSWER_TIMEOUT, call(self.desk().ok()?)).await.ok()?.ok()?.into_inner())
    }

    /// `None` as for [`ask_desk`](Self::ask_desk).
    pub(super) async fn desk_board(&self) -> Option<Board> {
        self.ask_desk(async |mut desk| desk.get_board(GetBoardRequest {}).await).await?.board
    }

    /// The name that each seated party booked or waited under, by its session's id. Its players may be mere numbers.
    pub(in crate::pages) async fn party_names(&self) -> HashMap<String, String> {
        let groups = self.desk_board().await.into_iter().flat_map(|board| board.groups);
        groups.flat_map(|group| group.session_ids.into_iter().map(move |id| (id, group.name.clone()))).collect()
    }

    pub(in crate::pages) async fn settings(&self) -> Result<Settings, Problem> {
        Ok(self.desk()?.get_settings(GetSettingsRequest {}).await?.into_inner().settings.unwrap_or_default())
    }
}
