//! A service that answers but cannot store changes.

use boliche_proto::{lane::v1::RecordRollRequest, venue::v1::*};

use super::LANES;
use crate::support::{Apart, Party, Server, ball, eventually, http, next};

const SMALL_DISK: &str = "trap '' XFSZ; ulimit -f 500";

async fn venue(server: &Server) -> Venue {
    server.venue().get_venue(GetVenueRequest::default()).await.unwrap().into_inner().venue.unwrap()
}

async fn a_full_disk_is_reported(gateway: &Server) {
    let mut party = Party::open(gateway.lanes(), 1, &["A"; 6], &[]).await;
    let mut states = gateway.venue().watch_venue(WatchVenueRequest::default()).await.unwrap().into_inner();
    assert_eq!(next(&mut states).await.venue.unwrap().read_only, [""; 0]);
    while party.record_roll(RecordRollRequest { ball: Some(ball(1)), ..Default::default() }).await.is_ok() {}

    while next(&mut states).await.venue.unwrap().read_only != [LANES] {}
    let full = eventually("GetVenue says so too", async || {
        Some(venue(gateway).await).filter(|venue| venue.read_only == [LANES])
    })
    .await;
    assert!(!full.unavailable.contains(&LANES.into()) && full.lanes[0].revision == party.session.revision);
    for (lang, notice) in [("en", "The lane service cannot store changes."), ("pt", "não consegue gravar alterações")]
    {
        let desk = http().get(format!("{}/?lang={lang}", gateway.url)).send().await.unwrap().text().await.unwrap();
        assert!(desk.contains(notice), "{desk}");
    }
}

#[tokio::test]
async fn a_full_disk_shows_in_one_process() {
    a_full_disk_is_reported(&Server::prepare(&[]).after_shell(SMALL_DISK).started()).await;
}

#[tokio::test]
async fn a_full_disk_shows_behind_a_gateway_until_there_is_room() {
    let parts = Apart::prepare();
    let mut parts = Apart { lanes: parts.lanes.after_shell(SMALL_DISK), ..parts }.map(Server::started);
    a_full_disk_is_reported(&parts.gateway).await;

    let mut states = parts.gateway.venue().watch_venue(WatchVenueRequest::default()).await.unwrap().into_inner();
    assert_eq!(next(&mut states).await.venue.unwrap().read_only, [LANES]);
    parts.lanes.kill();
    let roomy = Server::prepare(&["lane-session", "--scoring", &parts.scoring.url]);
    let _roomy = roomy
        .env("BOLICHE_LISTEN", &parts.lanes.address)
        .env("BOLICHE_DATA", parts.lanes.data().to_str().unwrap())
        .started();
    while next(&mut states).await.venue.is_some_and(|venue| venue.lanes.is_empty() || !venue.read_only.is_empty()) {}
    assert_eq!(venue(&parts.gateway).await.read_only, [""; 0]);
}

#[tokio::test]
async fn a_service_that_comes_and_goes_is_never_read_only() {
    let mut parts = Apart::start();
    let mut states = parts.gateway.venue().watch_venue(WatchVenueRequest::default()).await.unwrap().into_inner();
    let mut until_answering = async |answering: bool| loop {
        let state = next(&mut states).await.venue.unwrap();
        assert_eq!([state.read_only, venue(&parts.gateway).await.read_only].concat(), [""; 0]);
        if state.unavailable.contains(&LANES.into()) != answering {
            break;
        }
    };
    for signal in ["TERM", "KILL", "TERM"] {
        until_answering(true).await;
        parts.lanes.signal(signal);
        until_answering(false).await;
        parts.lanes.restart();
    }
    until_answering(true).await;
}
