//! Time that runs out, on a clock that the test sets.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering::Relaxed},
};

use boliche_journal::{Database, Storage, Time};
use boliche_proto::{
    lane::v1::{
        lane_control_service_client::LaneControlServiceClient, lane_session_service_client::LaneSessionServiceClient, *,
    },
    scoring::v1::scoring_service_server::SERVICE_NAME as SCORING,
};
use boliche_runtime::{Caller, Channel};
use tonic::Code;

use crate::support::{ball, blamed, players, refused};

#[tokio::test]
async fn time_runs_out_for_guests_through_a_pause_and_a_restart() {
    let (folder, minute) = (tempfile::tempdir().unwrap(), Arc::new(AtomicI64::new(0)));
    let start = async || {
        let minute = minute.clone();
        let storage = Storage::new(Database::Sqlite(folder.path().into()))
            .with_clock(move || Time(minute.load(Relaxed) * 60_000_000));
        let app =
            boliche_lane_session::app(&storage, Channel::local(SCORING, boliche_scoring::app()), 2).await.unwrap();
        (storage, Channel::local(lane_session_service_server::SERVICE_NAME, app))
    };
    let (storage, staff) = start().await;
    let open = |minutes_bought| OpenSessionRequest {
        lane: 1,
        players: players(&["Ana", "Bob"]),
        rolls: vec![10],
        minutes_bought,
        ..Default::default()
    };
    let mut lanes = LaneSessionServiceClient::new(staff.clone());
    for minutes in [-1, 1_441] {
        assert_eq!(blamed(lanes.open_session(open(minutes)).await), "minutes_bought");
    }
    let id = lanes.open_session(open(30)).await.unwrap().into_inner().session.unwrap().id;
    minute.store(20, Relaxed);
    let stop = StopClockRequest { session_id: id.clone(), ..Default::default() };
    let stopped = LaneControlServiceClient::new(staff).stop_clock(stop).await.unwrap().into_inner().session.unwrap();
    assert_eq!((stopped.end_time, stopped.clock.unwrap().used.unwrap().seconds), (None, 20 * 60));
    storage.close().await;

    minute.store(50, Relaxed);
    let (storage, staff) = start().await;
    let mut control = LaneControlServiceClient::new(staff.clone());
    let started = control.start_clock(StartClockRequest { session_id: id.clone(), ..Default::default() }).await;
    assert_eq!(started.unwrap().into_inner().session.unwrap().end_time.unwrap().seconds, 60 * 60);

    minute.store(60, Relaxed);
    let roll = async |caller: &Caller| {
        let mut request =
            tonic::Request::new(RecordRollRequest { lane: 1, ball: Some(ball(10)), ..Default::default() });
        caller.stamp(request.metadata_mut().as_mut());
        LaneSessionServiceClient::new(staff.clone()).record_roll(request).await
    };
    let guest = Caller::Guest(id.clone());
    roll(&guest).await.unwrap();
    assert_eq!(refused(roll(&guest).await), (Code::FailedPrecondition, "TIME_UP".into()));
    roll(&Caller::Staff).await.unwrap();
    control.add_minutes(AddMinutesRequest { session_id: id, minutes: 15, ..Default::default() }).await.unwrap();
    roll(&guest).await.unwrap();

    let usage = control.list_usage(ListUsageRequest::default()).await.unwrap().into_inner().usages.remove(0);
    assert_eq!((usage.frames_begun, usage.clock.unwrap().minutes_bought), (4, 45));
    storage.close().await;
}
