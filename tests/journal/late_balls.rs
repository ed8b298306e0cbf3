//! Balls that say when they were bowled, alone and in batches.

use std::time::{Duration, SystemTime};

use boliche_proto::lane::v1::{roll_result::Outcome, *};
use futures_util::future::join_all;
use prost_types::Timestamp;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tonic::{Code, Status};

use crate::support::{Data, Party, Server, ball, blamed, lines_in_feed, players, read_feed, refused, rolls_of};

on_both_databases!(a_late_ball_finds_the_party_that_bowled_it);
on_both_kinds_of_data!(a_batch_lands_once_and_in_order_however_it_is_repeated);

fn now() -> Option<Timestamp> {
    Some(SystemTime::now().into())
}

fn roll(pins: i32, bowl_time: Option<Timestamp>, request_id: &str) -> SensedRoll {
    SensedRoll { ball: Some(ball(pins)), bowl_time, request_id: request_id.into(), ..Default::default() }
}

/// For each ball of lane 1, its session or the reason why it has none.
async fn send(server: &Server, rolls: &[SensedRoll]) -> Result<Vec<String>, Status> {
    let reply = server
        .sensors()
        .batch_record_rolls(BatchRecordRollsRequest { lane: 1, rolls: rolls.into(), ..Default::default() })
        .await?;
    let told = |result: RollResult| match result.outcome.unwrap() {
        Outcome::SessionId(id) => id,
        Outcome::Error(error) => error.reason,
    };
    Ok(reply.into_inner().results.into_iter().map(told).collect())
}

async fn a_late_ball_finds_the_party_that_bowled_it(server: Server) {
    let late = async |bowl_time, id: &str| {
        let request =
            RecordRollRequest { lane: 1, ball: Some(ball(3)), bowl_time, request_id: id.into(), ..Default::default() };
        server.lanes().record_roll(request).await.map(|reply| reply.into_inner().session.unwrap())
    };
    let changed_hands = (Code::FailedPrecondition, "LANE_CHANGED_HANDS".to_owned());
    let before = now();
    let mut old = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let during = now();
    old.move_session(MoveSessionRequest { lane: 2, ..Default::default() }).await.unwrap();
    let between = now();
    let mut new = Party::open(server.lanes(), 1, &["Bob"], &[]).await;
    assert_eq!(late(during, "stored").await.unwrap().id, old.id());
    for time in [before, between] {
        assert_eq!(refused(late(time, "nobody's").await), changed_hands);
    }

    old.close_session(Default::default()).await.unwrap();
    assert_eq!(late(during, "stored").await.unwrap(), old.session);
    assert_eq!(refused(late(during, "second").await), changed_hands);
    let resume = ResumeSessionRequest { session_id: old.id(), lane: 3, ..Default::default() };
    server.control().resume_session(resume).await.unwrap();
    let resumed = late(during, "second").await.unwrap();
    assert_eq!((resumed.lane, rolls_of(&resumed.game.unwrap())), (3, vec![vec![vec![3, 3]]]));

    assert_eq!(blamed(late(Some((SystemTime::now() + Duration::from_secs(3600)).into()), "").await), "bowl_time");
    assert_eq!(
        blamed(new.record_roll(RecordRollRequest { bowl_time: now(), ..Default::default() }).await),
        "bowl_time"
    );
    assert_eq!(new.read().await.unwrap().revision, 1);
    assert_eq!(late(now(), "").await.unwrap().id, new.id());
}

async fn a_batch_lands_once_and_in_order_however_it_is_repeated(data: Data) {
    let mut server = data.serve();
    let before = now();
    let mut old = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let first = now();
    old.move_session(MoveSessionRequest { lane: 2, ..Default::default() }).await.unwrap();
    let mut new = Party::open(server.lanes(), 1, &["Bob"], &[]).await;
    let (ana, bob) = (&*old.id(), &*new.id());

    let unsure = SensedRoll { earliest_bowl_time: first, ..roll(1, None, "unsure") };
    let spare = SensedRoll { mark: "/".into(), ..roll(10, None, "spare") };
    let mut rolls = vec![roll(1, before, "early"), roll(7, first, "a"), roll(8, first, "too many"), unsure];
    rolls.extend([roll(2, first, "b"), spare, roll(10, None, "c")]);
    let mut told = ["LANE_CHANGED_HANDS", ana, "TOO_MANY_PINS", "LANE_CHANGED_HANDS", ana, "INVALID_NOTATION", bob];
    assert_eq!(send(&server, &rolls[..2]).await.unwrap(), told[..2]);
    assert_eq!(send(&server, &rolls).await.unwrap(), told);
    // Ana's pins have been set up again, so that her 8 would now fit.
    server.restart();
    (told[2], told[5]) = ("BALL_OVERTAKEN", "BALL_OVERTAKEN");
    assert_eq!(send(&server, &rolls).await.unwrap(), told);
    assert_eq!(send(&server, &[roll(2, None, "b"), roll(3, None, "c")]).await.unwrap(), [ana, "REQUEST_ID_REUSED"]);

    let strikes = Vec::from_iter((0..11).map(|index| roll(10, None, &index.to_string())));
    let replica = matches!(data, Data::Postgres(_)).then(|| data.serve());
    let servers = [&server, replica.as_ref().unwrap_or(&server)].repeat(4);
    for told in join_all(servers.into_iter().map(|server| send(server, &strikes))).await {
        assert_eq!(told.unwrap(), [bob; 11]);
    }
    assert_eq!(send(&server, &[roll(1, None, "over")]).await.unwrap(), ["GAME_OVER"]);
    (old.client, new.client) = (server.lanes(), server.lanes());
    assert_eq!(rolls_of(&old.read().await.unwrap().game.unwrap()), [[[7, 2]]]);
    let session = new.read().await.unwrap();
    assert_eq!((session.revision, session.game.unwrap().lines[0].total), (13, 300));
    assert_eq!(lines_in_feed(&read_feed(&server, "").await.0).len(), 1);

    assert_eq!(blamed(send(&server, &vec![roll(1, None, ""); 51]).await), "rolls");
    assert_eq!(blamed(send(&server, &vec![roll(1, None, "twice"); 2]).await), "rolls[1].request_id");
    server.stop().await;
    assert_eq!(data.run(&["check"]).code, Some(0));
}

/// Within a batch, whose turn it is comes from less than a whole scorecard. Many of these balls are impossible.
#[tokio::test]
async fn batches_make_the_same_game_as_single_balls_in_every_discipline() {
    let (server, mut random) = (Server::start(&[]), StdRng::seed_from_u64(7));
    for discipline in (1..).take_while(|&number| boliche_proto::scoring::v1::Discipline::try_from(number).is_ok()) {
        let open =
            |lane| OpenSessionRequest { lane, discipline, players: players(&["Ana", "Bob"]), ..Default::default() };
        let mut batched = Party::open_with(server.lanes(), open(1)).await.unwrap();
        let mut single = Party::open_with(server.lanes(), open(2)).await.unwrap();
        while !single.game().complete {
            let pins =
                Vec::from_iter((0..random.random_range(1..12)).map(|_| [0, 2, 3, 5, 5, 10][random.random_range(0..6)]));
            let told = send(&server, &Vec::from_iter(pins.iter().map(|&pins| roll(pins, None, "")))).await.unwrap();
            for (pins, told) in pins.into_iter().zip(told) {
                let alone =
                    single.record_roll(RecordRollRequest { ball: Some(ball(pins)), ..Default::default() }).await;
                assert_eq!(told, if alone.is_ok() { batched.id() } else { refused(alone).1 });
            }
            assert_eq!(batched.read().await.unwrap().game.as_ref(), Some(single.game()));
        }
        batched.close_session(Default::default()).await.unwrap();
        single.close_session(Default::default()).await.unwrap();
    }
}
