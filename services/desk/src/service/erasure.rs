//! `ErasureService`. The desk also keeps names that the feeds gave it, and only their own news replaces those.

use std::sync::Arc;

use boliche_journal::Failure;
use boliche_journal_grpc::Erasures;
use boliche_proto::erasure::v1::{ErasePersonRequest, ErasePersonResponse, erasure_service_server::ErasureService};
use boliche_runtime::{Channel, Reply, refusal};
use tonic::{Code, Request, Response, Status};

use super::{Running, Service};
use crate::wire::status::status;

pub(crate) struct DeskErasures {
    service: Arc<Service>,
    leagues: Option<Channel>,
}

impl Running {
    pub(crate) fn erasures(&self, leagues: Option<Channel>) -> DeskErasures {
        DeskErasures { service: self.service.clone(), leagues }
    }
}

#[tonic::async_trait]
impl ErasureService for DeskErasures {
    async fn erase_person(&self, request: Request<ErasePersonRequest>) -> Reply<Response<ErasePersonResponse>> {
        let service = &self.service;
        if !request.get_ref().preview {
            service.takings().catch_up(|after| service.batches(after)).await.map_err(cannot_follow)?;
            if let Some(leagues) = &self.leagues {
                let dates = |after| service.dates(leagues.clone(), after);
                service.records.leagues().catch_up(dates).await.map_err(cannot_follow)?;
            }
        }
        Erasures(service.records.store.clone()).erase_person(request).await
    }
}

fn cannot_follow(failure: Failure<String>) -> Status {
    match failure {
        Failure::Refused(cause) => {
            refusal(Code::Unavailable, "SERVICE_UNAVAILABLE", format!("the desk cannot read a feed: {cause}"))
        }
        Failure::Journal(error) => status(error),
    }
}
