//! An erasure that cannot do it all says so.

use boliche_proto::erasure::v1::{ErasePersonRequest, RecordKind};
use serde_json::json;
use tonic::Code;

use super::{erase, files_with, named, venue::call};
use crate::support::{Apart, Party, Server, retried};

#[tokio::test]
async fn a_repeat_finishes_what_an_outage_cut_short() {
    let mut parts = Apart::start();
    let mut party = Party::open(parts.lanes.lanes(), 1, &["Zuleika"], &[]).await;
    let table = json!({"players": [{"name": "Zuleika"}, {"name": "Rui"}]});
    call(&parts.gateway, "boardgame.v1.BoardGameService", "CreateTable", table).await;
    parts.board.kill();

    let request = ErasePersonRequest { request_id: "hers".into(), ..named("Zuleika") };
    assert_eq!(erase(&parts.gateway, request.clone()).await.unwrap_err().code(), Code::Unavailable);
    parts.board.restart();
    let rest = retried(async || erase(&parts.gateway, request.clone()).await).await.unwrap();
    let alias = party.read().await.unwrap().players.remove(0).name;
    assert_eq!(Vec::from_iter(rest.iter().map(|it| (it.kind(), &it.alias))), [(RecordKind::Table, &alias)]);
    for service in [&parts.lanes, &parts.board] {
        assert_eq!(files_with(&service.data(), &["zuleika"]), [""; 0]);
    }
}

#[tokio::test]
async fn a_damaged_record_is_named_and_holds_up_no_other() {
    let mut server = Server::start(&[]);
    Party::open(server.lanes(), 1, &["Ana"], &[]).await.bowl(&[1]).await;
    Party::open(server.lanes(), 2, &["Ana"], &[]).await;
    server.damage_sessions().await;
    let records = erase(&server, named("Ana")).await.unwrap();
    assert_eq!(
        Vec::from_iter(records.iter().map(|it| (it.damaged, it.alias.is_empty()))),
        [(true, true), (false, false)]
    );
}
