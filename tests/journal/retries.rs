//! Retries, stale writes and races.

use boliche_proto::lane::v1::*;
use futures_util::future::join_all;
use tonic::Code;

use crate::support::{Party, Server, ball, blamed, players, refused, rolls_of};

on_both_databases!(
    a_retry_lands_once_even_after_a_restart,
    a_late_retry_never_lands_on_the_next_party,
    copies_of_a_request_that_race_land_once,
    of_many_who_race_for_a_lane_one_gets_it,
    a_conflict_fails_only_its_own_command,
);

fn roll(pins: i32, request_id: &str) -> RecordRollRequest {
    RecordRollRequest { ball: Some(ball(pins)), request_id: request_id.into(), ..Default::default() }
}

async fn a_retry_lands_once_even_after_a_restart(mut server: Server) {
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let first = RecordRollRequest { expected_revision: Some(1), ..roll(3, "first") };
    party.record_roll(first.clone()).await.unwrap();
    party.bowl(&[4]).await;
    server.restart();
    party.client = server.lanes();

    party.record_roll(first).await.unwrap();
    assert_eq!((party.session.revision, rolls_of(party.game())), (3, vec![vec![vec![3, 4]]]));
    assert_eq!(refused(party.record_roll(roll(5, "first")).await), (Code::AlreadyExists, "REQUEST_ID_REUSED".into()));
    let undo = UndoRollRequest { request_id: "first".into(), ..Default::default() };
    assert_eq!(refused(party.undo_roll(undo).await).0, Code::AlreadyExists);
    let stale = RecordRollRequest { expected_revision: Some(1), ..roll(3, "second") };
    assert_eq!(refused(party.record_roll(stale).await), (Code::Aborted, "STALE_REVISION".into()));
    assert_eq!(blamed(party.record_roll(roll(1, &"x".repeat(129))).await), "request_id");
    // A refused call did not use up its id.
    party.record_roll(roll(1, "second")).await.unwrap();
    assert_eq!(party.session.revision, 4);
}

async fn a_late_retry_never_lands_on_the_next_party(server: Server) {
    let sensor = async || server.lanes().record_roll(RecordRollRequest { lane: 1, ..roll(7, "late") }).await.unwrap();
    let mut first = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    sensor().await;
    first.close_session(Default::default()).await.unwrap();
    assert_eq!(sensor().await.into_inner().session.unwrap(), first.session);
    let mut second = Party::open(server.lanes(), 1, &["Bob"], &[]).await;
    assert_eq!(sensor().await.into_inner().session.unwrap(), first.session);
    assert_eq!(second.read().await.unwrap().revision, 1);
}

async fn copies_of_a_request_that_race_land_once(server: Server) {
    let open =
        OpenSessionRequest { lane: 1, players: players(&["Ana"]), request_id: "open".into(), ..Default::default() };
    let parties = join_all((0..16).map(|_| Party::open_with(server.lanes(), open.clone()))).await;
    let mut parties: Vec<_> = parties.into_iter().map(Result::unwrap).collect();
    join_all(parties.iter_mut().map(|party| async { party.record_roll(roll(3, "roll")).await.unwrap() })).await;
    assert!(parties.iter().all(|party| party.session == parties[0].session));
    assert_eq!(rolls_of(parties[0].game()), [[[3]]]);
}

async fn of_many_who_race_for_a_lane_one_gets_it(server: Server) {
    let mut movers = join_all((2..10).map(|lane| Party::open(server.lanes(), lane, &["Mover"], &[]))).await;
    let moves = movers.iter_mut().map(|party| party.move_session(MoveSessionRequest { lane: 1, ..Default::default() }));
    let open = OpenSessionRequest { lane: 1, players: players(&["Opener"]), ..Default::default() };
    let opens = (0..8).map(|_| async { Party::open_with(server.lanes(), open.clone()).await.map(drop) });
    let (moves, opens) = tokio::join!(join_all(moves), join_all(opens));
    let losers: Vec<_> = moves.into_iter().chain(opens).filter(Result::is_err).map(|lost| refused(lost).1).collect();
    assert_eq!(losers, ["LANE_TAKEN"; 15]);
}

async fn a_conflict_fails_only_its_own_command(server: Server) {
    let mut parties = join_all((1..=20).map(|lane| Party::open(server.lanes(), lane, &["Ana"], &[]))).await;
    let evenings = parties.iter_mut().map(async |party| {
        for _ in 0..10 {
            let taken =
                OpenSessionRequest { lane: party.session.lane, players: players(&["Bob"]), ..Default::default() };
            let (conflict, ()) = tokio::join!(Party::open_with(party.client.clone(), taken), party.bowl(&[1]));
            assert_eq!(refused(conflict.map(drop)).1, "LANE_TAKEN");
        }
        assert_eq!(party.game().lines[0].total, 10);
    });
    join_all(evenings).await;
}
