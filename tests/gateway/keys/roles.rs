//! What tablets and sensors may do as parties come, move and go.

use std::time::SystemTime;

use boliche_proto::lane::v1::*;
use serde_json::json;
use tonic::Code;

use super::{TOKEN, get, open, serve, sign_in};
use crate::support::{KeyFile, ball, http, players, refused, with_token};

fn roll(session_id: &str) -> RecordRollRequest {
    RecordRollRequest { session_id: session_id.into(), ball: Some(ball(1)), ..Default::default() }
}

#[tokio::test]
async fn a_key_with_lanes_serves_whichever_party_is_on_them() {
    let keys = KeyFile::new();
    let both = [keys.add("tablet --role tablet --lanes 1"), keys.add("sensor --role sensor --lanes 1")];
    let server = serve(&keys);
    let bowl = async |key: &str, id: &str| server.lanes().record_roll(with_token(key, roll(id))).await;
    let other_lane = (Code::PermissionDenied, "OTHER_LANE".to_owned());

    let first = open(&server, TOKEN, 1).await;
    let bowl_time = Some(SystemTime::now().into());
    let moved = MoveSessionRequest { session_id: first.clone(), lane: 2, ..Default::default() };
    server.lanes().move_session(with_token(TOKEN, moved)).await.unwrap();
    let second = open(&server, TOKEN, 1).await;
    for key in &both {
        assert_eq!(refused(bowl(key, &first).await), other_lane);
        bowl(key, &second).await.unwrap();
    }
    // A sensor's late ball follows its party, and a tablet cannot reach that party in the same way.
    let late = RecordRollRequest { lane: 1, bowl_time, ..roll("") };
    assert_eq!(refused(server.lanes().record_roll(with_token(&both[0], late.clone())).await), other_lane);
    let placed = server.lanes().record_roll(with_token(&both[1], late)).await.unwrap().into_inner();
    assert_eq!(placed.session.unwrap().id, first);

    let parked = ParkSessionRequest { session_id: second.clone(), ..Default::default() };
    server.control().park_session(with_token(TOKEN, parked)).await.unwrap();
    for key in &both {
        assert_eq!(refused(bowl(key, &second).await), other_lane);
    }
}

/// An erased event's request id matches any request, so here it is one that was meant for another lane.
#[tokio::test]
async fn a_repeat_shows_a_key_no_session_of_another_lane() {
    let keys = KeyFile::new();
    let sensor = keys.add("sensor --role sensor --lanes 1");
    let server = serve(&keys);
    let request =
        OpenSessionRequest { lane: 7, players: players(&["Ana"]), request_id: "7".into(), ..Default::default() };
    server.lanes().open_session(with_token(TOKEN, request)).await.unwrap();
    let erase = http().post(format!("{}/boliche.erasure.v1.ErasureService/ErasePerson", server.url));
    assert_eq!(erase.bearer_auth(TOKEN).json(&json!({"name": "Ana"})).send().await.unwrap().status(), 200);
    for bowl_time in [None, Some(SystemTime::now().into())] {
        let request = RecordRollRequest { lane: 1, bowl_time, request_id: "7".into(), ..roll("") };
        assert_eq!(refused(server.lanes().record_roll(with_token(&sensor, request)).await).1, "OTHER_LANE");
    }
}

#[tokio::test]
async fn a_tablet_is_limited_even_where_the_guests_are_not() {
    let keys = KeyFile::new();
    let (tablet, sensor) = (keys.add("tablet --role tablet --lanes 3,4"), keys.add("sensor --role sensor --lanes 3"));
    let server = serve(&keys);
    let session_id = open(&server, TOKEN, 3).await;
    let player = Some(NewPlayer { name: "Bia".into(), ..Default::default() });
    let added = server
        .lanes()
        .add_player(with_token(&tablet, AddPlayerRequest { session_id, player, ..Default::default() }))
        .await;
    assert_eq!(refused(added), (Code::PermissionDenied, "GUEST_LIMITED".into()));

    let cookie = sign_in(&server, &tablet).await;
    let keypad = get(&server, "/lanes/3/keypad", &cookie).await;
    assert!(keypad.headers()["set-cookie"].to_str().unwrap().starts_with(&format!("{cookie}; Max-Age=34560000;")));
    assert!(keypad.text().await.unwrap().contains("guest-link/"));
    let form = http().post(format!("{}/sign-in", server.url));
    let form = form.header("content-type", "application/x-www-form-urlencoded").body(format!("token={sensor}"));
    assert_eq!(form.send().await.unwrap().status(), 403);
}
