//! PostgreSQL goes back in time under a running replica.

mod database;

use std::fmt::Debug;

use boliche_proto::lane::v1::*;
use futures_util::future::join_all;
use tokio::time::timeout;
use tonic::{Code, Streaming};

use self::database::{Backup, Database};
use crate::support::{Party, WAIT_LIMIT, next, players, refused, retried, rolls_of};

/// Makes two tests of each `async fn(Database)`, one for each kind of backup.
macro_rules! from_both_backups {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use super::{Backup, Database};

            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn from_a_dump() {
                super::$test(Database::new(Backup::Dump)).await;
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn from_a_copied_folder() {
                super::$test(Database::new(Backup::Folder)).await;
            }
        }
    )*};
}

from_both_backups!(
    the_next_ball_follows_the_restored_revision,
    a_replica_that_missed_the_restore_takes_up_the_new_history,
    watches_end_and_the_lanes_are_as_they_were,
    a_cursor_from_after_the_backup_is_out_of_range,
);

async fn the_next_ball_follows_the_restored_revision(database: Database) {
    let mut server = database.replica();
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    party.bowl(&[1, 2]).await;
    database.back_up();
    party.bowl(&[4; 6]).await;
    database.restore().await;

    party.bowl_with_retries(3).await;
    assert_eq!((party.session.revision, rolls_of(party.game())), (4, vec![vec![vec![1, 2], vec![3]]]));
    server.restart();
    party.client = server.lanes();
    assert_eq!(party.read().await.unwrap(), party.session);
    let history = party.client.list_changes(ListChangesRequest { session_id: party.id(), ..Default::default() }).await;
    assert_eq!(
        history.unwrap().get_ref().changes.iter().map(|change| change.revision).collect::<Vec<_>>(),
        [1, 2, 3, 4]
    );
}

async fn a_replica_that_missed_the_restore_takes_up_the_new_history(database: Database) {
    let (paused, other) = (database.replica(), database.replica());
    let mut parties = join_all((1..=4).map(|lane| Party::open(paused.lanes(), lane, &["Ana"], &[]))).await;
    database.back_up();
    join_all(parties.iter_mut().map(|party| party.bowl(&[1, 1]))).await;
    paused.signal("STOP");
    database.restore().await;

    // The new histories end at the revision that the paused replica remembers, or beyond it.
    let mut rewritten = Vec::new();
    for (party, balls) in parties.iter().zip([2, 4, 2, 4]) {
        let mut party = Party { client: other.lanes(), session: party.session.clone() };
        for _ in 0..balls {
            party.bowl_with_retries(2).await;
        }
        assert_eq!(party.session.revision, 1 + balls);
        rewritten.push(party);
    }

    // The calls are already waiting when it wakes, so that they can come before it notices by itself.
    let calls = parties.iter_mut().zip(&mut rewritten).map(async |(party, rewritten)| {
        if party.session.lane <= 2 {
            assert_eq!(retried(async || party.read().await).await.unwrap(), rewritten.session);
        }
        party.bowl_with_retries(3).await;
        let frames = [rolls_of(rewritten.game()).remove(0), vec![vec![3]]].concat();
        assert_eq!((party.session.revision, rolls_of(party.game())), (rewritten.session.revision + 1, vec![frames]));
        assert_eq!(retried(async || rewritten.read().await).await.unwrap(), party.session);
    });
    let wake = async {
        tokio::task::yield_now().await;
        paused.signal("CONT");
    };
    tokio::join!(join_all(calls), wake);
}

async fn watches_end_and_the_lanes_are_as_they_were(database: Database) {
    let server = database.replica();
    let mut bowling = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let mut closed_later = Party::open(server.lanes(), 2, &["Bob"], &[]).await;
    let backed_up = [bowling.session.clone(), closed_later.session.clone()];
    database.back_up();
    bowling.bowl(&[1, 2]).await;
    closed_later.close_session(Default::default()).await.unwrap();
    let mut opened_later = Party::open(server.lanes(), 3, &["Caio"], &[]).await;
    let mut lanes = server.lanes();
    let mut session = lanes.watch_session(WatchSessionRequest { session_id: bowling.id() }).await.unwrap().into_inner();
    let mut lost =
        lanes.watch_session(WatchSessionRequest { session_id: opened_later.id() }).await.unwrap().into_inner();
    let mut lane = lanes.watch_lane(WatchLaneRequest { lane: 1 }).await.unwrap().into_inner();
    tokio::join!(next(&mut session), next(&mut lost), next(&mut lane));
    database.restore().await;

    assert_eq!(tokio::join!(end(session), end(lost), end(lane)), [Code::Unavailable; 3].into());
    assert_eq!(refused(retried(async || opened_later.read().await).await).0, Code::NotFound);
    for (lane, expected) in (1..).zip([backed_up.first(), backed_up.last(), None]) {
        let found = retried(async || lanes.get_lane(GetLaneRequest { lane }).await).await.unwrap();
        assert_eq!(found.get_ref().session.as_ref(), expected, "lane {lane}");
    }
    let open = |lane| OpenSessionRequest { lane, players: players(&["Dani"]), ..Default::default() };
    assert_eq!(refused(retried(async || lanes.open_session(open(2)).await).await).1, "LANE_TAKEN");
    lanes.open_session(open(3)).await.unwrap();
    closed_later.bowl_with_retries(1).await;
    assert_eq!(closed_later.session.revision, 2);
}

async fn a_cursor_from_after_the_backup_is_out_of_range(database: Database) {
    let server = database.replica();
    let list = async |after: &str| {
        let request = ListEventsRequest { after: after.into(), ..Default::default() };
        retried(async || server.feed().list_events(request.clone()).await).await.map(|page| page.into_inner())
    };
    Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let early = list("").await.unwrap().cursor;
    database.back_up();
    Party::open(server.lanes(), 2, &["Bob"], &[]).await;
    let late = list(&early).await.unwrap().cursor;
    let watch = async || server.feed().watch_events(WatchEventsRequest { after: late.clone() }).await;
    let mut open_watch = watch().await.unwrap().into_inner();
    next(&mut open_watch).await;
    database.restore().await;

    assert_eq!(refused(list(&late).await).0, Code::OutOfRange);
    // Other events now take the lost one's position, and the next.
    let mut opened = Vec::new();
    for lane in [2, 3] {
        let players = players(&["Caio"]);
        let open = OpenSessionRequest { lane, players, request_id: lane.to_string(), ..Default::default() };
        opened.push(retried(async || Party::open_with(server.lanes(), open.clone()).await).await.unwrap().id());
    }
    assert_eq!(refused(list(&late).await).0, Code::OutOfRange);
    assert_eq!(refused(retried(async || watch().await?.into_inner().message().await).await).0, Code::OutOfRange);
    assert!(matches!(end(open_watch).await, Code::OutOfRange | Code::Unavailable));
    assert_eq!(
        list(&early).await.unwrap().events.into_iter().map(|event| event.session_id).collect::<Vec<_>>(),
        opened
    );
}

/// The code with which a stream ends. It may send nothing before that.
async fn end<T: Debug>(mut stream: Streaming<T>) -> Code {
    refused(timeout(WAIT_LIMIT, stream.message()).await.expect("the watch did not end")).0
}
