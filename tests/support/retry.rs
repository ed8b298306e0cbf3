//! Calls that outlast a fault, by retrying as the manual says.

use boliche_proto::lane::v1::RecordRollRequest;
use tokio::time::timeout;
use tonic::{Code, Status};
use uuid::Uuid;

use super::{Party, WAIT_LIMIT, ball, eventually};

/// The first outcome of a call that does not ask for a retry.
pub(crate) async fn retried<T>(mut call: impl AsyncFnMut() -> Result<T, Status>) -> Result<T, Status> {
    let is_final = |outcome: &Result<T, Status>| {
        !matches!(outcome.as_ref().map_err(Status::code), Err(Code::Unavailable | Code::DeadlineExceeded))
    };
    let attempt = async || Some(timeout(WAIT_LIMIT, call()).await.expect("a call hangs")).filter(is_final);
    eventually("the server is available", attempt).await
}

impl Party {
    pub(crate) async fn bowl_with_retries(&mut self, pins: i32) {
        let request_id = Uuid::new_v4().to_string();
        let roll = RecordRollRequest { ball: Some(ball(pins)), request_id, ..Default::default() };
        retried(async || self.record_roll(roll.clone()).await).await.unwrap();
    }
}
