//! Calls `ScoreFrames` as another service would. Start `boliche serve`, then run:
//!
//! ```text
//! cargo run --example score_frames [URL]
//! ```

use std::{
    env,
    error::Error,
    io::{self, Write},
    time::Duration,
};

use boliche_proto::scoring::v1::{ScoreFramesRequest, scoring_service_client::ScoringServiceClient};
use tonic::{Code, Request};
use tonic_types::StatusExt;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let url = env::args().nth(1).unwrap_or_else(|| "http://localhost:8080".into());
    let mut scoring = ScoringServiceClient::connect(url.clone())
        .await
        .map_err(|error| format!("cannot reach {url} ({error}); is `boliche serve` running?"))?;

    for rolls in [vec![1, 9, 2, 8, 10, 0, 7, 4], vec![2, 9]] {
        let mut request = Request::new(ScoreFramesRequest { rolls, ..Default::default() });
        request.set_timeout(Duration::from_secs(2));
        match scoring.score_frames(request).await {
            Ok(response) => {
                let scorecard = response.into_inner().scorecard.unwrap_or_default();
                writeln!(io::stdout(), "{} -> {}", scorecard.text, scorecard.total)?;
            }
            // The message is for people. A program goes by the reason, which never changes.
            Err(status) if status.code() == Code::InvalidArgument => {
                let reason = status.get_details_error_info().map(|info| info.reason).unwrap_or_default();
                writeln!(io::stdout(), "{reason}: {}", status.message())?;
            }
            Err(status) => return Err(status.into()),
        }
    }
    Ok(())
}
