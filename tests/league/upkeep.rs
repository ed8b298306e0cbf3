//! Leagues on both databases: people at once, kills, backups and damage.

use futures_util::future::join_all;
use tonic::Code;

use super::*;
use crate::support::{Data, refused, run};

/// `servers` are one, or replicas.
async fn people_enter_matches_at_once(servers: &mut [Server]) {
    let league = Stored::create(&servers[0], singles()).await;
    let clients = [league.at(&servers[0]), league.at(servers.last().unwrap())];
    // All of them saw revision 1.
    let entries = (1..=6).flat_map(|week| {
        [
            clients[0].record(week, played(1, [(1, 200), (2, 100)]), Some(1)),
            clients[1].record(week, played(3, [(3, 100), (4, 150)]), Some(1)),
        ]
    });
    assert!(join_all(entries).await.iter().all(Result::is_ok));
    let same_match =
        [(0, 101), (1, 102)].map(|(index, pins)| clients[index].record(1, played(1, [(1, 200), (2, pins)]), Some(13)));
    let (stored, stale): (Vec<_>, Vec<_>) = join_all(same_match).await.into_iter().partition(Result::is_ok);
    assert_eq!(stored.len(), 1);
    assert_eq!(refused(stale[0].clone()), (Code::Aborted, "STALE_REVISION".into()));

    let before = clients[1].get().await;
    servers[0].restart();
    let league = league.at(&servers[0]);
    assert_eq!(league.get().await, before);
    assert_eq!(league.standings().await, [(1, 6.0), (4, 6.0), (2, 0.0), (3, 0.0)]);
    assert_eq!(refused(league.record(1, played(1, [(1, 1), (2, 1)]), Some(13)).await).1, "STALE_REVISION");
    let scored = servers[0].leagues().score_season(ScoreSeasonRequest { season: before.season, view: None }).await;
    assert_eq!(scored.unwrap().into_inner().results, before.results);
}

#[tokio::test]
async fn two_people_enter_matches_at_once_on_sqlite() {
    people_enter_matches_at_once(&mut [Server::start(&[])]).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_people_enter_matches_at_once_on_replicas() {
    let data = Data::postgres();
    people_enter_matches_at_once(&mut [data.serve(), data.serve()]).await;
}

#[tokio::test]
async fn a_league_that_runs_apart_is_backed_up_and_a_damaged_one_can_be_put_away() {
    let (data, backup) = (Data::sqlite(), tempfile::tempdir().unwrap());
    let mut service = Server::start(&[&["league"][..], &data.flags()].concat());
    let gateway = Server::start(&["gateway", "--league", &service.url]);
    let league = Stored::create(&gateway, singles()).await;
    league.record(1, played(1, [(1, 200), (2, 100)]), None).await.unwrap();
    let (before, copy) = (league.get().await, backup.path().join("copy"));
    assert_eq!(data.run(&["backup", copy.to_str().unwrap()]).code, Some(0));
    assert!(run(&["check", "--data", copy.to_str().unwrap()]).stdout.contains("leagues checked: 1, damaged: 0"));
    assert_eq!(league.at(&Server::start(&["league", "--data", copy.to_str().unwrap()])).get().await, before);

    service.stop().await;
    data.edit("DELETE FROM league_events WHERE revision = 1").await;
    service.restart();
    let league = league.at(&service);
    assert_eq!(refused(call!(league, get_league, GetLeagueRequest {})).0, Code::DataLoss);
    call!(league, update_league, UpdateLeagueRequest { archived: Some(true) }).unwrap();
    assert_eq!(service.leagues().list_leagues(ListLeaguesRequest::default()).await.unwrap().into_inner().leagues, []);
}

#[tokio::test]
async fn a_league_service_without_lanes_starts_no_match_and_takes_typed_ones() {
    let data = Data::sqlite();
    let service = Server::start(&[&["league"][..], &data.flags()].concat());
    let league = Stored::create(&service, singles()).await;
    call!(league, make_schedule, MakeScheduleRequest { weeks: 1 }).unwrap();
    let started = call!(league, start_match, StartMatchRequest { week: 1, lane: 1 });
    assert_eq!(refused(started), (Code::FailedPrecondition, "LANES_NOT_CONFIGURED".into()));
    league.record(1, played(1, [(1, 200), (4, 100)]), None).await.unwrap();
    assert_eq!(league.standings().await[0], (1, 1.0));
}
