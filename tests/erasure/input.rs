//! Bad requests, and long ones.

use boliche_proto::erasure::v1::{ErasePersonRequest, erasure_service_client::ErasureServiceClient};
use futures_util::future::join_all;

use super::{erase, named, preview};
use crate::support::{Party, Server, blamed};

#[tokio::test]
async fn bad_requests_change_nothing_and_pages_share_an_alias() {
    let server = Server::start(&["--lanes", "101"]);
    let lanes = server.lanes();
    join_all((1..=101).map(|lane| Party::open(lanes.clone(), lane, &["Ana"], &[]))).await;
    let ana = || named("Ana");
    for (request, field) in [
        (named(" "), "name"),
        (named("A\0"), "name"),
        (named(&"a".repeat(61)), "name"),
        (ErasePersonRequest { phone: "1-2-3".into(), ..ana() }, "phone"),
        (ErasePersonRequest { record_ids: vec![String::new()], ..ana() }, "record_ids[0]"),
        (ErasePersonRequest { record_ids: vec![String::new(); 1_001], ..ana() }, "record_ids"),
        (ErasePersonRequest { page_token: "1_2_3".into(), ..ana() }, "page_token"),
    ] {
        assert_eq!(blamed(erase(&server, request).await), field);
    }
    let unknown = ErasePersonRequest { record_ids: vec![uuid::Uuid::nil().to_string()], ..ana() };
    assert_eq!(preview(&server, unknown).await, []);

    let first = ErasureServiceClient::new(server.channel()).erase_person(ana()).await.unwrap().into_inner();
    assert!(!first.next_page_token.is_empty());
    let rest = erase(&server, ErasePersonRequest { page_token: first.next_page_token, ..ana() }).await.unwrap();
    assert_eq!(first.records.len() + rest.len(), 101);
    assert!(rest.iter().all(|record| record.alias == first.records[0].alias));
}
