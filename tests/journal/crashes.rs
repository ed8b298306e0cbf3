//! Processes that die, and callers who hang up.

use std::{task::Poll, time::Duration};

use boliche_proto::lane::v1::*;
use futures_util::future::join_all;
use tokio::sync::watch;
use tonic::{Code, Request};

use crate::support::{Party, Server, ball, eventually, next, rolls_of};

on_both_databases!(each_acknowledged_ball_survives_sigkill_once, a_cancelled_write_leaves_memory_and_disk_agreeing);

async fn each_acknowledged_ball_survives_sigkill_once(mut server: Server) {
    let parties = join_all((1..=8).map(|lane| Party::open(server.lanes(), lane, &["A"; 6], &[]))).await;
    let (acknowledged, mut progress) = watch::channel(0);
    // No frame is a strike or a spare, so each party has 120 balls, and a ball lost or doubled shifts the rest.
    let plan: Vec<i32> = (0..120).map(|index| index % 5).collect();
    let bowl = |mut party: Party| {
        let (plan, acknowledged) = (plan.clone(), acknowledged.clone());
        tokio::spawn(async move {
            for (index, pins) in plan.into_iter().enumerate() {
                let request_id = format!("{} {index}", party.id());
                let roll = RecordRollRequest { ball: Some(ball(pins)), request_id, ..Default::default() };
                while let Err(status) = party.record_roll(roll.clone()).await {
                    // tonic's client calls a broken connection any of these.
                    assert!(matches!(status.code(), Code::Unavailable | Code::Unknown | Code::Cancelled), "{status:?}");
                    tokio::time::sleep(Duration::from_millis(10)).await;
                }
                acknowledged.send_modify(|count| *count += 1);
            }
            party
        })
    };
    let mut bowling = Box::pin(join_all(parties.into_iter().map(bowl)));
    for kill in 1..=12 {
        tokio::select! {
            biased;
            reached = progress.wait_for(|&count| count >= kill * 70) => drop(reached),
            ended = &mut bowling => panic!("the bowlers stopped early: {:?}", ended.into_iter().find_map(Result::err)),
        }
        server.restart();
    }
    let parties = bowling.await;

    server.restart();
    for party in parties {
        let session = Party { client: server.lanes(), ..party.unwrap() }.read().await.unwrap();
        let lines = rolls_of(&session.game.unwrap());
        let stored: Vec<i32> =
            (0..10).flat_map(|frame| lines.iter().flat_map(move |line| line[frame].clone())).collect();
        assert_eq!((session.revision, stored), (121, plan.clone()));
    }
}

async fn a_cancelled_write_leaves_memory_and_disk_agreeing(mut server: Server) {
    let mut party = Party::open(server.lanes(), 1, &["A"; 6], &[]).await;
    let mut states =
        server.lanes().watch_session(WatchSessionRequest { session_id: party.id() }).await.unwrap().into_inner();
    // Ever longer patience moves the hang-up through every stage of the write, until writes get through.
    let (mut patience, mut cancelled) = (Duration::from_micros(100), 0);
    while party.read().await.unwrap().revision < 100 {
        let roll = RecordRollRequest { session_id: party.id(), ball: Some(ball(1)), ..Default::default() };
        let (mut client, began) = (party.client.clone(), std::time::Instant::now());
        let mut call = Box::pin(client.record_roll(Request::new(roll)));
        let mut outcome = Poll::Pending;
        while outcome.is_pending() && began.elapsed() < patience {
            outcome = futures_util::poll!(&mut call);
            tokio::task::yield_now().await;
        }
        cancelled += usize::from(outcome.is_pending());
        patience = if outcome.is_pending() { patience * 5 / 4 } else { patience / 2 };
    }
    assert!(cancelled > 20, "only {cancelled} calls were cancelled");

    let on_disk = async |party: &Party| {
        let request = ListChangesRequest { session_id: party.id(), page_size: 500, ..Default::default() };
        party.client.clone().list_changes(request).await.unwrap().into_inner().changes.last().unwrap().revision
    };
    let in_memory = eventually("memory has all that the disk has", async || {
        let session = party.read().await.unwrap();
        (session.revision == on_disk(&party).await).then_some(session)
    });
    let revision = in_memory.await.revision;
    while next(&mut states).await.session.unwrap().revision < revision {}
    party.close_session(Default::default()).await.unwrap();
    server.restart();
    party.client = server.lanes();
    assert_eq!(party.read().await.unwrap(), party.session);
}
