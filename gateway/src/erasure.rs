//! `ErasureService`: asks each service that stores anything, one after another.

use boliche_proto::erasure::v1::{
    ErasePersonRequest, ErasePersonResponse, erasure_service_client::ErasureServiceClient,
    erasure_service_server::ErasureService,
};
use boliche_runtime::{Caller, invalid};
use tonic::{Request, Response, Status};
use uuid::Uuid;

use crate::upstream::Channels;

pub(crate) struct Service(pub(crate) Channels);

#[tonic::async_trait]
impl ErasureService for Service {
    async fn erase_person(
        &self,
        request: Request<ErasePersonRequest>,
    ) -> Result<Response<ErasePersonResponse>, Status> {
        let Channels { leagues, lanes, board, bowlers, desk, .. } = self.0.on_behalf_of(&Caller::of(&request));
        // A league would give a name back to its open match. The desk waits for the feeds of both.
        let services = [leagues, Some(lanes), Some(board), bowlers, desk];

        let mut asked = request.into_inner();
        let (first, spare_id, token) = read_token(&asked.page_token, services.len())?;
        asked.page_token = token;
        if asked.request_id.is_empty() {
            asked.request_id = spare_id.to_string();
        }
        let mut records = Vec::new();
        for (index, channel) in services.into_iter().enumerate().skip(first) {
            let Some(channel) = channel else { continue };
            let page = ErasureServiceClient::new(channel).erase_person(asked.clone()).await?.into_inner();
            records.extend(page.records);
            if !page.next_page_token.is_empty() {
                let next_page_token = format!("{index}_{spare_id}_{}", page.next_page_token);
                return Ok(Response::new(ErasePersonResponse { records, next_page_token }));
            }
            asked.page_token.clear();
        }
        Ok(Response::new(ErasePersonResponse { records, next_page_token: String::new() }))
    }
}

/// The service to go on with, the id of a request that has none, and that service's own token.
fn read_token(token: &str, services: usize) -> Result<(usize, Uuid, String), Status> {
    if token.is_empty() {
        return Ok((0, Uuid::new_v4(), String::new()));
    }
    let read = || {
        let [index, id, own] = token.splitn(3, '_').collect::<Vec<_>>()[..] else { return None };
        Some((index.parse().ok().filter(|&index| index < services)?, id.parse().ok()?, own.to_owned()))
    };
    let message = "page_token is not one that this call gave; pass next_page_token as it came, or none";
    read().ok_or_else(|| invalid("page_token", "INVALID_PAGE_TOKEN", message))
}
