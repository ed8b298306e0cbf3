//! The staff's page, without a browser.

use boliche_proto::lane::v1::*;

use crate::support::{Server, http, players, with_token};

const TOKEN: &str = "a-token-for-this-test";

#[tokio::test]
async fn the_page_is_for_staff_and_with_no_record_ticked_erases_none() {
    let server = Server::start(&["--staff-token", TOKEN]);
    let opening = OpenSessionRequest { lane: 1, players: players(&["<Zed>"]), ..Default::default() };
    let id = server.lanes().open_session(with_token(TOKEN, opening)).await.unwrap().into_inner().session.unwrap().id;
    let post = async |token: &str, form: String| {
        let request = http().post(format!("{}/erase", server.url)).bearer_auth(token).body(form);
        let reply = request.header("content-type", "application/x-www-form-urlencoded").send().await.unwrap();
        (reply.status(), reply.text().await.unwrap())
    };
    let erasure = format!("name=zed&erase=1&record={id}");
    assert_eq!(post("nobody", erasure.clone()).await.0, 403);
    assert!(post(TOKEN, "name=zed&erase=1".into()).await.1.contains("No record was ticked"));
    assert!(post(TOKEN, "name=&phone=12".into()).await.1.contains("at least 4 digits"));

    let (_, found) = post(TOKEN, "name=zed".into()).await;
    assert!(found.contains(&id) && found.contains("Zed") && !found.contains("<Zed>"), "{found}");
    let (_, done) = post(TOKEN, erasure).await;
    assert!(done.contains("Now shown as") && !done.to_lowercase().contains("zed"), "{done}");
    assert!(post(TOKEN, "name=zed".into()).await.1.contains("No record has that name"));
}
