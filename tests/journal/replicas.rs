//! Several processes on one PostgreSQL database.

use boliche_proto::{lane::v1::*, venue::v1::GetVenueRequest};
use futures_util::future::join_all;
use tonic::Code;

use crate::support::{Data, Party, Postgres, Server, ball, eventually, next, refused, run};

/// They start together, on an empty database.
fn replicas<const N: usize>(postgres: &Postgres) -> [Server; N] {
    let start = || Server::start(&["--database-url", &postgres.url]);
    std::thread::scope(|scope| [(); N].map(|()| scope.spawn(start)).map(|starting| starting.join().unwrap()))
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_acknowledged_write_shows_on_every_replica() {
    let postgres = Postgres::new();
    let [a, b, c] = replicas(&postgres);
    let mut states = c.lanes().watch_lane(WatchLaneRequest { lane: 1 }).await.unwrap().into_inner();
    let mut party = Party::open(a.lanes(), 1, &["Ana"], &[]).await;
    for (writer, reader) in [(&a, &b), (&b, &a)].repeat(8) {
        party.client = writer.lanes();
        let expected_revision = Some(party.session.revision);
        party
            .record_roll(RecordRollRequest { ball: Some(ball(1)), expected_revision, ..Default::default() })
            .await
            .unwrap();
        let venue = reader.venue().get_venue(GetVenueRequest::default()).await.unwrap().into_inner().venue.unwrap();
        assert_eq!(venue.lanes[0].revision, party.session.revision);
        party.client = reader.lanes();
        assert_eq!(party.read().await.unwrap(), party.session);
    }
    while next(&mut states).await.session.as_ref() != Some(&party.session) {}

    party.close_session(Default::default()).await.unwrap();
    let second = Party::open(a.lanes(), 1, &["Bob"], &[]).await.session;
    assert_eq!(b.lanes().get_lane(GetLaneRequest { lane: 1 }).await.unwrap().into_inner().session.unwrap(), second);
    while next(&mut states).await.session.as_ref() != Some(&second) {}
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn balls_that_race_through_two_replicas_all_land() {
    let postgres = Postgres::new();
    let servers: [_; 2] = replicas(&postgres);
    let mut party = Party::open(servers[0].lanes(), 1, &["A"; 6], &[]).await;
    let bowl = async |server: &Server| {
        for index in 0..40 {
            let request_id = format!("{} {index}", server.address);
            let roll = RecordRollRequest { lane: 1, ball: Some(ball(1)), request_id, ..Default::default() };
            while let Err(status) = server.lanes().record_roll(roll.clone()).await {
                assert_eq!(refused::<()>(Err(status)), (Code::Unavailable, "CONTENDED".into()));
            }
        }
    };
    join_all(servers.iter().map(bowl)).await;
    assert_eq!(party.read().await.unwrap().game.unwrap().lines.iter().map(|line| line.total).sum::<i32>(), 80);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn health_and_watches_follow_the_database_down_and_up() {
    let postgres = Postgres::new();
    let [a, b] = replicas(&postgres);
    let mut party = Party::open(a.lanes(), 1, &["Ana"], &[]).await;
    let mut states =
        b.lanes().watch_session(WatchSessionRequest { session_id: party.id() }).await.unwrap().into_inner();
    let health_is = async |code| {
        eventually("health changes", async || (run(&["health", &a.url]).code == Some(code)).then_some(())).await
    };

    postgres.stop();
    health_is(1).await;
    let roll = RecordRollRequest { ball: Some(ball(7)), request_id: "seven".into(), ..Default::default() };
    assert_eq!(refused(party.record_roll(roll.clone()).await), (Code::Unavailable, "DATABASE_UNAVAILABLE".into()));

    assert_eq!(next(&mut states).await.session.unwrap(), party.session);
    assert_eq!(refused(states.message().await), (Code::Unavailable, "DATABASE_UNAVAILABLE".into()));

    postgres.start();
    health_is(0).await;
    let watch = async || b.lanes().watch_session(WatchSessionRequest { session_id: party.id() }).await.ok();
    let mut states = eventually("the other replica is back", watch).await.into_inner();
    party.record_roll(roll).await.unwrap();
    while next(&mut states).await.session.unwrap() != party.session {}
}

#[tokio::test]
async fn a_database_that_cannot_be_reached_is_awaited_and_named_to_nobody() {
    let url = format!("postgres://boliche:hunter2@127.0.0.1:{}/boliche", crate::support::free_port());
    let server = Server::start(&["--database-url", &url]);
    assert_eq!(run(&["health", &server.url]).code, Some(1));
    let status = server.lanes().list_sessions(ListSessionsRequest::default()).await.unwrap_err();
    assert!(!status.message().contains("refused") && server.log().contains("refused"), "{status:?}");
    assert_eq!(refused::<()>(Err(status)), (Code::Unavailable, "DATABASE_UNAVAILABLE".into()));
    assert!(server.log().contains("PostgreSQL") && !server.log().contains("hunter2"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nothing_is_stored_while_a_restore_has_yet_to_add_the_keys() {
    let data = Data::postgres();
    let server = data.serve();
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let roll = RecordRollRequest { ball: Some(ball(3)), request_id: "once".into(), ..Default::default() };
    party.record_roll(roll.clone()).await.unwrap();
    data.execute("DROP INDEX session_events_by_request").await.unwrap();
    party.record_roll(roll).await.unwrap();
    let another = RecordRollRequest { ball: Some(ball(4)), ..Default::default() };
    assert_eq!((party.session.revision, refused(party.record_roll(another).await).0), (2, Code::Unavailable));
    assert!(run(&["health", &server.url]).code == Some(1) && data.run(&["check"]).stderr.contains("lack their keys"));

    data.execute("CREATE UNIQUE INDEX ON session_events (request_id)").await.unwrap();
    party.bowl(&[4]).await;
    assert_eq!(party.session.revision, 3);
}
