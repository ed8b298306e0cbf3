//! Every service stores who made each change.

use boliche_proto::lane::v1::RecordRollRequest;
use serde_json::{Value, json};

use super::{TOKEN, get, sign_in};
use crate::support::{Data, KeyFile, Server, ball, http, with_token};

#[tokio::test]
async fn each_change_is_put_down_to_its_key_whatever_the_request_claims() {
    let (keys, data) = (KeyFile::new(), Data::sqlite());
    let (zoe, sensor) = (keys.add("Zoë --role staff"), keys.add("lane-1 --role sensor --lanes 1"));
    let server = Server::start(&[&data.flags()[..], &["--staff-token", TOKEN, "--keys", &keys.path]].concat());
    let call = async |key: &str, method: &str, request: Value| {
        let post = http().post(format!("{}/boliche.{method}", server.url)).header("boliche-actor", "forged");
        let reply = post.bearer_auth(key).json(&request).send().await.unwrap();
        assert_eq!(reply.status(), 200, "{method}: {}", reply.text().await.unwrap());
        reply.json::<Value>().await.unwrap()
    };

    // The desk opens the lane, through the lane service.
    let waiting = call(&zoe, "desk.v1.DeskService/JoinWaitingList", json!({"name": "Ana", "players": 1})).await;
    let seat = json!({"partyId": waiting["party"]["id"], "lanes": [1]});
    call(&zoe, "desk.v1.DeskService/SeatWaitingParty", seat).await;
    let id = call("", "lane.v1.LaneSessionService/GetLane", json!({"lane": 1})).await["session"]["id"].clone();
    let guest = call(TOKEN, "venue.v1.VenueService/GetGuestKey", json!({"sessionId": id})).await["guestKey"].clone();
    call(&sensor, "lane.v1.LaneSessionService/RecordRoll", json!({"lane": 1, "ball": {"pins": 3}})).await;
    call(guest.as_str().unwrap(), "lane.v1.LaneSessionService/UndoRoll", json!({"sessionId": id})).await;
    let mut forged = with_token(TOKEN, RecordRollRequest { lane: 1, ball: Some(ball(1)), ..Default::default() });
    forged.metadata_mut().insert("boliche-actor", "forged".parse().unwrap());
    server.lanes().record_roll(forged).await.unwrap();
    let history = call(TOKEN, "lane.v1.LaneSessionService/ListChanges", json!({"sessionId": id})).await;
    let actors = Vec::from_iter(history["changes"].as_array().unwrap().iter().map(|change| &change["actor"]));
    assert_eq!(actors, ["Zoë", "lane-1", "guest", "staff"]);

    call(&zoe, "desk.v1.DeskService/SetDiscount", json!({"sessionId": id, "percent": 10, "reason": "Rain"})).await;
    let paid = call(&zoe, "desk.v1.DeskService/RecordPayment", json!({"sessionId": id, "cents": 100})).await;
    assert_eq!([&paid["bill"]["discount"]["actor"], &paid["bill"]["payments"][0]["actor"]], ["Zoë"; 2]);
    let league = call(&zoe, "league.v1.LeagueService/CreateLeague", json!({"season": {"name": "Mondays"}})).await;
    call(&zoe, "bowler.v1.BowlerService/CreateBowler", json!({"name": "Ana"})).await;
    call(&zoe, "boardgame.v1.BoardGameService/CreateTable", json!({"players": [{"name": "A"}, {"name": "B"}]})).await;
    for journal in ["booking", "league", "bowler", "table"] {
        let count =
            async |which| data.number(&format!("SELECT COUNT(*) FROM {journal}_events WHERE actor {which}")).await;
        assert!(count("= 'Zoë'").await > 0 && count("<> 'Zoë'").await == 0, "{journal}");
    }

    let (cookie, id, league) =
        (sign_in(&server, TOKEN).await, id.as_str().unwrap(), league["league"]["id"].as_str().unwrap());
    for path in [format!("/sessions/{id}/history"), format!("/panels/bill/{id}"), format!("/leagues/{league}/history")]
    {
        assert!(get(&server, &path, &cookie).await.text().await.unwrap().contains("<bdi>Zoë</bdi>"), "{path}");
    }
}
