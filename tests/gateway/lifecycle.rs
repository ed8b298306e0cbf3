//! Starting in any order, failing apart, and stopping.

use std::time::Duration;

use boliche_proto::lane::v1::*;
use tonic::{Code, Request};
use tonic_health::pb::{HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient};

use super::{LANES, a_game};
use crate::support::{Apart, Party, Server, ball, eventually, http, next, refused, run};

async fn health(server: &Server, service: &str) -> Result<ServingStatus, tonic::Status> {
    Ok(HealthClient::new(server.channel())
        .check(HealthCheckRequest { service: service.into() })
        .await?
        .get_ref()
        .status())
}

#[tokio::test]
async fn a_service_that_is_down_is_named_and_works_from_the_first_call_after_its_return() {
    let Apart { mut scoring, lanes, gateway, .. } = Apart::prepare();
    let gateway = gateway.started();
    for _ in 0..2 {
        let status = gateway.scoring().score_frames(a_game()).await.unwrap_err();
        assert!(status.message().starts_with("boliche.scoring.v1.ScoringService is unavailable"), "{status:?}");
        assert_eq!(refused::<()>(Err(status)), (Code::Unavailable, "SERVICE_UNAVAILABLE".into()));
        scoring.restart();
        gateway.scoring().score_frames(a_game()).await.unwrap();
        scoring.kill();
    }
    assert_eq!(health(&gateway, "").await.unwrap(), ServingStatus::Serving);
    assert_eq!(health(&gateway, LANES).await.unwrap(), ServingStatus::NotServing);
    assert_eq!(refused(health(&gateway, "nothing").await).0, Code::NotFound);
    let _lanes = lanes.started();
    eventually("the lanes are seen", async || {
        (health(&gateway, LANES).await.unwrap() == ServingStatus::Serving).then_some(())
    })
    .await;
}

#[tokio::test]
async fn lanes_that_start_before_scoring_find_their_sessions_when_it_comes() {
    let mut venue = Apart::start();
    let mut party = Party::open(venue.gateway.lanes(), 1, &["Ana"], &[7]).await;
    venue.scoring.kill();
    venue.lanes.restart();
    let by_lane = RecordRollRequest { lane: 1, ball: Some(ball(2)), ..Default::default() };
    assert_eq!(refused(party.client.record_roll(by_lane.clone()).await).0, Code::Unavailable);
    venue.scoring.restart();
    party.client.record_roll(by_lane).await.unwrap();
    assert_eq!(party.read().await.unwrap().game.unwrap().lines[0].total, 9);
}

#[tokio::test]
async fn calls_are_spread_over_a_list_of_replicas_and_follow_those_left() {
    let (mut first, second) = (Server::start(&["scoring"]), Server::start(&["scoring"]));
    let gateway = Server::start(&["gateway", "--scoring", &format!("{},{}", first.url, second.url)]);
    let has_scored = async |replica: &Server| {
        let metrics = http().get(format!("{}/metrics", replica.url)).send().await.unwrap().text().await.unwrap();
        !metrics.contains("/ScoreFrames\",code=\"Ok\"} 0")
    };
    eventually("both have scored", async || {
        gateway.scoring().score_frames(a_game()).await.unwrap();
        (has_scored(&first).await && has_scored(&second).await).then_some(())
    })
    .await;
    first.kill();
    eventually("it is dropped", async || gateway.log().contains("replica is gone").then_some(())).await;
    for _ in 0..4 {
        gateway.scoring().score_frames(a_game()).await.unwrap();
    }
}

#[tokio::test]
async fn a_deadline_passes_through_and_a_paused_service_is_given_up() {
    let venue = Apart::start();
    let party = Party::open(venue.gateway.lanes(), 1, &["Ana"], &[]).await;
    venue.scoring.signal("STOP");
    // Over JSON, since a gRPC client would end the call itself, before the server could.
    let call = http().post(format!("{}/{LANES}/RecordRoll", venue.gateway.url)).header("grpc-timeout", "200m");
    let reply = call.json(&serde_json::json!({"lane": 1, "ball": {"pins": 1}})).send().await.unwrap();
    assert_eq!(reply.status(), 504);

    let mut patient =
        Request::new(RecordRollRequest { session_id: party.id(), ball: Some(ball(1)), ..Default::default() });
    patient.set_timeout(Duration::from_secs(50));
    assert_eq!(
        refused(venue.gateway.lanes().record_roll(patient).await),
        (Code::Unavailable, "SERVICE_UNAVAILABLE".into())
    );
}

#[tokio::test]
async fn a_signal_ends_the_streams_and_the_process() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::start(&[]);
        let mut lane = server.lanes().watch_lane(WatchLaneRequest { lane: 1 }).await.unwrap().into_inner();
        let mut health =
            HealthClient::new(server.channel()).watch(HealthCheckRequest::default()).await.unwrap().into_inner();
        next(&mut lane).await;
        assert_eq!(next(&mut health).await.status(), ServingStatus::Serving);
        let _silent = tokio::net::TcpStream::connect(&server.address).await.unwrap();

        server.signal(signal);
        assert_eq!(next(&mut health).await.status(), ServingStatus::NotServing);
        assert_eq!(refused(lane.message().await), (Code::Unavailable, "SHUTTING_DOWN".into()));
        assert!(server.exit().await.success());
        assert_eq!(run(&["health", &server.url]).code, Some(1));
    }
}

#[test]
fn a_taken_port_or_a_bad_setting_gives_one_clear_line() {
    let server = Server::start(&["scoring"]);
    let cases: [(&[&str], &str); 5] = [
        (&[], "cannot listen on 127.0.0.1"),
        (&["--staff-token", "hunter2"], "at least 16"),
        (&["--staff-token-file", "/no/such/file"], "cannot read the staff token from /no/such/file"),
        (&["--tls-cert", "/no/such/file", "--tls-key", "/no/such/key"], "cannot use /no/such/file for TLS"),
        (&["--allow-host", "http://desk.lan"], "a bare name"),
    ];
    for (args, cause) in cases {
        let ran = run(&[&["serve", "gateway", "--listen", &server.address], args].concat());
        assert_eq!((ran.code, ran.stderr.lines().count()), (Some(1), 1), "{ran:?}");
        assert!(ran.stderr.contains(cause) && !ran.stderr.contains("hunter2"), "{ran:?}");
    }
    for usage in [["--lanes", "10001"], ["--listen", "8080"], ["--time-zone", "Mars/Olympus"]] {
        assert_eq!(run(&[&["serve"], &usage[..]].concat()).code, Some(2));
    }
    let exposed = run(&["serve", "gateway", "--listen", "0.0.0.0:0"]);
    assert!(exposed.code == Some(1) && exposed.stderr.contains("give --staff-token, or --open"), "{exposed:?}");
}

#[tokio::test]
async fn an_address_of_the_wrong_service_is_said_to_be_one() {
    let board = Server::start(&["board-game"]);
    let gateway = Server::start(&["gateway", "--scoring", &board.url]);
    let status = gateway.scoring().score_frames(a_game()).await.unwrap_err();
    assert!(status.code() == Code::Unavailable && status.message().contains("does not have it"), "{status:?}");
}
