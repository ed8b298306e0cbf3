//! The lane service, as the leagues call it. Every such call is made for staff.

use boliche_journal_grpc::lane_answer as answer;
use boliche_proto::lane::v1::{match_service_client::MatchServiceClient, *};
use boliche_runtime::{Channel, refusal};
use tonic::{Code, Status};

pub(crate) struct Lanes(pub(crate) Option<Channel>);

impl Lanes {
    pub(crate) async fn open(&self, request: OpenMatchRequest) -> Result<MatchSheet, Status> {
        Ok(answer(self.matches()?.open_match(request)).await?.sheet.unwrap_or_default())
    }

    /// With its session's revision.
    pub(crate) async fn sheet(&self, session_id: &str) -> Result<(MatchSheet, i64), Status> {
        let reply =
            answer(self.matches()?.get_match_sheet(GetMatchSheetRequest { session_id: session_id.into() })).await?;
        Ok((reply.sheet.unwrap_or_default(), reply.revision))
    }

    pub(crate) async fn set_terms(&self, request: SetMatchTermsRequest) -> Result<(), Status> {
        answer(self.matches()?.set_match_terms(request)).await.map(drop)
    }

    fn matches(&self) -> Result<MatchServiceClient<Channel>, Status> {
        let message = "this league service runs without lanes; start it with --lane-session";
        self.0
            .clone()
            .map(MatchServiceClient::new)
            .ok_or_else(|| refusal(Code::FailedPrecondition, "LANES_NOT_CONFIGURED", message))
    }
}
