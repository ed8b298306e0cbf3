//! Who sees a bowler's page, and the demo's regulars.

use boliche_proto::lane::v1::{CloseSessionRequest, GetSessionRequest};
use tonic::Code;

use super::*;
use crate::support::{eventually, http, until, with_token};

const TOKEN: &str = "a-token-for-this-test";

async fn page(server: &Server, path: &str, token: &str) -> (u16, String) {
    let reply = http().get(format!("{}{path}", server.url)).bearer_auth(token).send().await.unwrap();
    (reply.status().as_u16(), reply.text().await.unwrap())
}

async fn key_in(server: &Server, panel: &str) -> String {
    page(server, panel, TOKEN).await.1.split_once("?key=").unwrap().1.chars().take(32).collect()
}

#[tokio::test]
async fn a_private_link_opens_one_bowlers_page_and_nothing_else() {
    let server = Server::start(&["--staff-token", TOKEN]);
    let create = async |name: &str| {
        let request = with_token(TOKEN, CreateBowlerRequest { name: name.into(), ..Default::default() });
        server.bowlers().create_bowler(request).await.unwrap().into_inner().bowler.unwrap().id
    };
    let (own, other) = (create("<b>Ana</b>").await, create("Bia").await);
    let opened = server.lanes().open_session(with_token(TOKEN, alone(1, &own, &PERFECT))).await.unwrap();
    let session_id = opened.into_inner().session.unwrap().id;
    let key = key_in(&server, &format!("/panels/bowler-link/{own}")).await;
    let sheet_key = key_in(&server, &format!("/panels/share/{session_id}")).await;
    let close = CloseSessionRequest { session_id: session_id.clone(), ..Default::default() };
    server.lanes().close_session(with_token(TOKEN, close)).await.unwrap();

    let link = format!("/bowlers/{own}?key={key}&lang=pt");
    let shown = async || Some(page(&server, &link, "").await.1).filter(|text| text.contains("<dd>300</dd>"));
    let text = eventually("the game is on the page", shown).await;
    assert!(text.contains("Maior jogo") && text.contains(&format!("name=\"key\" value=\"{key}\"")), "{text}");
    assert!(!text.contains("<b>Ana") && !text.contains("data-panel") && !text.contains(&session_id), "{text}");

    let bearer = format!("{own}.{key}");
    for (path, token) in [
        (format!("/bowlers/{own}"), ""),
        (format!("/bowlers/{other}?key={key}"), ""),
        (format!("/bowlers/{own}?key={sheet_key}"), ""),
        (format!("/bowlers/{session_id}?key={sheet_key}"), ""),
        (format!("/sessions/{own}?key={key}"), ""),
        (format!("/bowlers/{other}"), &bearer),
        (format!("/panels/bowler-link/{own}"), &bearer),
        (format!("/panels/merge-bowler/{own}"), &bearer),
        ("/bowlers".into(), &bearer),
    ] {
        let status = page(&server, &path, token).await.0;
        assert_eq!(status, if path.starts_with("/sessions") { 404 } else { 403 }, "{path}");
    }
    let session = server.lanes().get_session(with_token(&bearer, GetSessionRequest { session_id })).await;
    assert_eq!(refused(session).0, Code::PermissionDenied);
    let rename = UpdateBowlerRequest { bowler_id: own.clone(), name: Some("Me".into()), ..Default::default() };
    assert_eq!(refused(server.bowlers().update_bowler(with_token(&bearer, rename)).await).0, Code::PermissionDenied);

    let merge = MergeBowlersRequest { bowler_id: own, into_bowler_id: other, ..Default::default() };
    server.bowlers().merge_bowlers(with_token(TOKEN, merge)).await.unwrap();
    assert!(page(&server, &link, "").await.1.contains("<h1><bdi>Bia</bdi>"));
}

#[tokio::test]
async fn a_gateway_without_the_service_offers_no_bowlers() {
    let gateway = Server::start(&["gateway"]);
    assert_eq!(page(&gateway, "/bowlers", "").await.0, 404);
    assert!(!page(&gateway, "/sign-in", "").await.1.contains("/bowlers"));
}

#[tokio::test]
async fn the_demos_regulars_have_a_history_and_go_with_it() {
    let mut demo = Server::start(&["--demo", "--lanes", "1"]);
    let real = new_bowler(&demo.bowlers(), "Célia").await;
    let regular = eventually("a regular has come", async || find(&demo.bowlers(), "célia prado").await.pop()).await;
    assert!(regular.demo && regular.games == 78 && regular.average > 0, "{regular:?}");
    let text = page(&demo, &format!("/bowlers/{}", regular.id), "").await.1;
    assert!(text.contains("Each dot is a month’s average") && text.contains("data-pin=\"10\""), "{text}");
    assert_eq!(refused(merge(&demo.bowlers(), &regular.id, &real, "").await).1, "DEMO_BOWLER");
    let since = jiff::Timestamp::now() - jiff::SignedDuration::from_hours(18 * 7 * 24 - 84);
    let filter = Some(Filter { first_date: since.strftime("%F").to_string(), ..Default::default() });
    let recent =
        demo.bowlers().get_figures(GetFiguresRequest { bowler_id: regular.id.clone(), filter, max_leaves: 1 }).await;
    let recent = recent.unwrap().into_inner().figures.unwrap();
    assert_eq!((recent.games, recent.leaves.len()), (51, 1));

    demo.kill();
    let server = Server::start(&["--data", demo.data().to_str().unwrap()]);
    until("only the real one is left", async || find(&server.bowlers(), "").await.len() == 1).await;
    assert_eq!(refused(get(&server.bowlers(), &regular.id).await).0, Code::NotFound);
    assert_eq!(get(&server.bowlers(), &real).await.unwrap().games, 0);
}
