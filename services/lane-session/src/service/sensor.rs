//! `SensorService`.

use boliche_runtime::{Caller, Reply};
use tonic::{Request, Response};

use super::Service;
use crate::{
    api::{sensor_service_server::SensorService, *},
    wire::late,
};

#[tonic::async_trait]
impl SensorService for Service {
    async fn batch_record_rolls(
        &self,
        request: Request<BatchRecordRollsRequest>,
    ) -> Reply<Response<BatchRecordRollsResponse>> {
        let (caller, lane) = (Caller::of(&request), self.lanes.check("lane", request.get_ref().lane)?);
        let balls = late::balls(request.into_inner(), self.store.now())?;
        let results = self.record_late(&caller, lane, &balls).await?.into_iter().map(late::result).collect();
        Ok(Response::new(BatchRecordRollsResponse { results, time: Some(self.store.now().into()) }))
    }
}
