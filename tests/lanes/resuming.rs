//! A closed session that goes on in a new one.

use boliche_proto::{lane::v1::*, venue::v1::GetVenueRequest};
use futures_util::future::join_all;
use tonic::{Code, Status};

use crate::support::{Contents, Data, Party, Server, ball, lines_in_feed, read_feed, refused};

async fn resume(server: &Server, closed: &Party, lane: i32, request_id: &str) -> Result<Party, Status> {
    let request =
        ResumeSessionRequest { session_id: closed.id(), lane, request_id: request_id.into(), ..Default::default() };
    let session = server.control().resume_session(request).await?.into_inner().session.unwrap();
    Ok(Party { client: server.lanes(), session })
}

/// The feed, the lists and the day's best agree, and have these games.
async fn assert_counted_once(server: &Server, scores: &[i32]) {
    let lines = lines_in_feed(&read_feed(server, "").await.0);
    assert_eq!(lines, Contents::of(server).await.finished_lines());
    assert_eq!(Vec::from_iter(lines.values().map(|line| line.total)), scores);
    let venue = server.venue().get_venue(GetVenueRequest::default()).await.unwrap().into_inner().venue.unwrap();
    assert_eq!(Vec::from_iter(venue.best_games.iter().map(|game| game.scratch)), scores);
}

async fn a_resumed_party_goes_on_and_counts_once(data: Data) {
    let server = &mut data.serve();
    let mut first = Party::open(server.lanes(), 1, &["Ana"], &[10; 12]).await;
    first.start_next_game(Default::default()).await.unwrap();
    first.bowl(&[7]).await;
    assert_eq!(refused(resume(server, &first, 3, "").await.map(drop)).1, "SESSION_OPEN");
    first.close_session(Default::default()).await.unwrap();

    let mut racers = join_all((2..8).map(|lane| resume(server, &first, lane, ""))).await;
    let mut second = racers.remove(racers.iter().position(Result::is_ok).unwrap()).unwrap();
    for loser in racers {
        assert_eq!(refused(loser.map(drop)), (Code::FailedPrecondition, "ALREADY_RESUMED".into()));
    }
    assert_eq!((second.session.revision, &second.session.previous_session_id), (1, &first.id()));
    assert_eq!(first.read().await.unwrap(), Session { next_session_id: second.id(), ..first.session.clone() });
    second.undo_roll(Default::default()).await.unwrap();
    second.bowl(&[8, 1]).await;
    assert_eq!(second.game().lines[0].series_total, 309);
    assert_counted_once(server, &[300]).await;
    second.close_session(Default::default()).await.unwrap();

    // As staff put a closed sheet right.
    let mut third = resume(server, &second, 0, "again").await.unwrap();
    let balls = vec![ball(10), ball(10), ball(9)];
    third
        .correct_frame(CorrectFrameRequest {
            player_id: third.player_id(0),
            game: 1,
            frame: 10,
            balls,
            ..Default::default()
        })
        .await
        .unwrap();
    assert!(third.session.parked);
    third.close_session(Default::default()).await.unwrap();
    server.restart();
    assert_eq!(resume(server, &second, 0, "again").await.unwrap().session, third.session);
    assert_counted_once(server, &[299]).await;

    let usage = server
        .control()
        .get_usage(GetUsageRequest { session_id: first.id() })
        .await
        .unwrap()
        .into_inner()
        .usage
        .unwrap();
    assert_eq!(
        (&usage.session_id, &usage.first_session_id, usage.first_open_time),
        (&third.id(), &first.id(), first.session.open_time)
    );
    assert_eq!((usage.frames_begun, usage.games_finished, usage.stays.len()), (11, 1, 2));
    assert_eq!(read_feed(server, "").await.0.pop().unwrap().usage, Some(usage));

    server.stop().await;
    assert_eq!(data.run(&["check"]).code, Some(0));
    data.edit("DELETE FROM session_facts; DELETE FROM session_claims").await;
    data.run(&["check", "--repair"]);
    server.restart();
    assert_counted_once(server, &[299]).await;
}

#[tokio::test]
async fn on_sqlite() {
    a_resumed_party_goes_on_and_counts_once(Data::sqlite()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres() {
    a_resumed_party_goes_on_and_counts_once(Data::postgres()).await;
}
