//! What a newcomer finds after `docker compose up`.

use std::process::Command;

use boliche_proto::{
    lane::v1::OpenSessionRequest,
    venue::v1::{GetVenueRequest, venue_service_client::VenueServiceClient},
};
use serde_json::{Value, json};
use tonic::Code;

use super::{stack::Stack, stdout};
use crate::support::{Lanes, players, run_with, until, with_token};

const SCORE_FRAMES: &str = "boliche.scoring.v1.ScoringService/ScoreFrames";

#[test]
#[ignore = "needs Docker and grpcurl"]
fn grpcurl_scores_describes_and_reads_errors() {
    let stack = Stack::new().up();
    let grpcurl = |options: &[&str], words: &[&str]| {
        let mut command = Command::new("grpcurl");
        command.arg("-plaintext").args(options).arg(format!("localhost:{}", stack.ports[0])).args(words);
        command
    };

    let reply = stdout(&mut grpcurl(&["-d", r#"{"rolls":[1,9,2,8,10,0,7,4]}"#], &[SCORE_FRAMES]));
    assert_eq!(serde_json::from_str::<Value>(&reply).unwrap()["scorecard"]["total"], 56);

    let described = stdout(&mut grpcurl(&[], &["describe", "boliche.scoring.v1.ScoreFramesRequest"]));
    assert!(described.contains("// The pins that each ball knocked down"), "{described}");

    let refused = grpcurl(&["-d", r#"{"rolls":[2,9]}"#], &[SCORE_FRAMES]).output().unwrap();
    let error = String::from_utf8(refused.stderr).unwrap();
    for part in ["InvalidArgument", "but only 8 are standing", r#""domain": "boliche""#, r#""field": "rolls[1]""#] {
        assert!(error.contains(part), "{part} is not in {error}");
    }
}

#[test]
#[ignore = "needs Docker"]
fn containers_are_confined_and_only_gateways_are_published() {
    let stack = Stack::new().with_postgres().up();
    let containers = stack.containers(&[]);
    assert_eq!(containers.len(), 15);
    for container in containers {
        assert_ne!(container.shell("id -u").trim(), "0", "{container:?}");
        assert_eq!(container.shell("grep CapBnd /proc/1/status").trim(), "CapBnd:\t0000000000000000", "{container:?}");
        let details = container.inspect();
        assert_eq!(details["HostConfig"]["ReadonlyRootfs"], true, "{container:?}");
        assert_eq!(details["State"]["Health"]["Status"], "healthy", "{container:?}");

        let on = |port: u16| json!({ "8080/tcp": [{ "HostIp": "127.0.0.1", "HostPort": port.to_string() }] });
        let published = match details["Config"]["Labels"]["com.docker.compose.service"].as_str() {
            Some("gateway") => on(stack.ports[0]),
            Some("second-gateway") => on(stack.ports[1]),
            _ => json!({}),
        };
        assert_eq!(details["HostConfig"]["PortBindings"], published, "{container:?}");
    }
}

#[tokio::test]
#[ignore = "needs Docker"]
async fn the_demo_runs_by_default_and_leaves_lanes_free() {
    let stack = Stack::new().up();
    let mut client = VenueServiceClient::new(stack.gateway(0));
    until("simulated parties bowl and a table plays", async || {
        let venue = client.get_venue(GetVenueRequest::default()).await.unwrap().into_inner().venue.unwrap();
        venue.lanes.iter().any(|lane| lane.demo && lane.revision > 2)
            && venue.lanes.iter().any(|lane| lane.session_id.is_empty())
            && !venue.tables.is_empty()
            && venue.unavailable.is_empty()
    })
    .await;
}

#[tokio::test]
#[ignore = "needs Docker"]
async fn settings_reach_the_containers_only_when_they_are_set() {
    const TOKEN: &str = "a-token-for-the-front-desk";
    let stack = Stack::new().set("BOLICHE_DEMO", false).set("BOLICHE_STAFF_TOKEN", TOKEN).set("BOLICHE_LANES", 3).up();
    let variables = stack.containers(&["gateway"])[0].shell("env");
    assert!(!variables.lines().any(|line| line.ends_with('=')), "{variables}");

    let mut lanes = Lanes::new(stack.gateway(0));
    let open = OpenSessionRequest { lane: 3, players: players(&["Ana"]), ..Default::default() };
    assert_eq!(lanes.open_session(open.clone()).await.unwrap_err().code(), Code::Unauthenticated);
    lanes.open_session(with_token(TOKEN, open.clone())).await.unwrap();
    let key = stack.compose(&["exec", "-T", "gateway", "boliche", "key", "add", "bia", "--role", "staff"]);
    let open = OpenSessionRequest { lane: 2, ..open };
    until("the new key holds", async || lanes.open_session(with_token(key.trim(), open.clone())).await.is_ok()).await;

    let venue = VenueServiceClient::new(stack.gateway(0)).get_venue(GetVenueRequest::default()).await.unwrap();
    assert_eq!(venue.into_inner().venue.unwrap().lanes.len(), 3);
}

#[test]
#[ignore = "needs Docker"]
fn a_chosen_address_needs_a_staff_token() {
    let stack = Stack::new().set("BOLICHE_ADDRESS", "127.0.0.1");
    let started = run_with(&mut stack.command(&["up", "--wait", "--no-deps", "gateway"]), "");
    assert_ne!(started.code, Some(0));
    let log = stack.compose(&["logs", "gateway"]);
    assert!(log.contains("give --staff-token"), "{log}");
}
