//! The data of a whole house, from format 2 on: what a release wrote is read back as that release answered.
//!
//! A format's folder has its SQLite files, a dump of PostgreSQL, and `answers.json`: reads, each with its answer.

use std::{fs, path::Path};

use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

use super::released::{FOLDER, have_every_kind_of_lane_event, last_ball};
use crate::{
    match_night::{OnPair, doubles},
    support::{Data, Server, becomes_healthy, http, refused, until},
};

on_both_kinds_of_data!(format_2_opens_whole);

async fn format_2_opens_whole(data: Data) {
    opens_whole(data, &Path::new(FOLDER).join("format-2")).await;
}

/// With `BOLICHE_WRITE_FIXTURE`, it keeps what it writes, in the folder of that name.
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_present_format_makes_a_fixture() {
    let (data, temporary) = (Data::sqlite(), tempfile::tempdir().unwrap());
    let kept = std::env::var("BOLICHE_WRITE_FIXTURE").map(|name| Path::new(FOLDER).join(name));
    let folder = kept.unwrap_or(temporary.path().join("fixture"));
    let mut house = House { server: serve(&data), reads: Vec::new() };
    have_every_kind_of_lane_event(&house.server).await;
    house.take_bookings().await;
    house.bill_a_regular().await;
    house.run_a_league().await;
    house.read_the_lanes().await;

    let mut answers = Vec::new();
    for (method, request) in &house.reads {
        answers.push(json!([method, request, without_the_present(house.call(method, request.clone()).await)]));
    }
    assert_eq!(data.run(&["backup", folder.to_str().unwrap()]).code, Some(0));
    let lines = Vec::from_iter(answers.iter().map(Value::to_string));
    fs::write(folder.join("answers.json"), format!("[\n{}\n]\n", lines.join(",\n"))).unwrap();

    house.server.stop().await;
    let copy = Data::postgres();
    assert_eq!(data.run(&[&["copy"], &copy.flags()[..]].concat()).code, Some(0));
    let Data::Postgres(postgres) = &copy else { unreachable!() };
    let dump = postgres.run("pg_dump", &["--inserts", "--no-owner", &postgres.url]);
    let statements = dump.lines().filter(|line| !line.is_empty() && !line.starts_with(['\\', '-']));
    fs::write(folder.join("postgres.sql"), statements.map(|line| format!("{line}\n")).collect::<String>()).unwrap();

    opens_whole(Data::sqlite(), &folder).await;
    opens_whole(Data::postgres(), &folder).await;
}

async fn opens_whole(data: Data, folder: &Path) {
    let data = data.with_fixture(folder).await;
    assert_eq!(data.run(&["check"]).code, Some(0));
    let house = House { server: serve(&data), reads: Vec::new() };
    becomes_healthy(&house.server).await;
    let answers: Vec<(String, Value, Value)> =
        serde_json::from_slice(&fs::read(folder.join("answers.json")).unwrap()).unwrap();
    assert!(answers.len() > 40);
    for (method, request, released) in answers {
        assert_has(&house.call(&method, request).await, &released, &method);
    }

    // Its request ids still hold, and its lanes are still taken.
    let repeated = house.server.lanes().record_roll(last_ball()).await.unwrap().into_inner().session.unwrap();
    assert_eq!(repeated.revision, 21);
    let block = boliche_proto::lane::v1::BlockLaneRequest { lane: 2, ..Default::default() };
    assert_eq!(refused(house.server.control().block_lane(block).await).1, "LANE_TAKEN");
    assert_eq!(data.run(&["check"]).code, Some(0));
}

/// A later release may add fields.
fn assert_has(found: &Value, released: &Value, at: &str) {
    match (found, released) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().for_each(|(name, field)| assert_has(&found[name], field, &format!("{at}.{name}")));
        }
        (Value::Array(found), Value::Array(items)) if found.len() == items.len() => {
            found.iter().zip(items).for_each(|(found, item)| assert_has(found, item, at));
        }
        _ => assert_eq!(found, released, "{at}"),
    }
}

/// Leaves out what depends on the day on which it is read.
fn without_the_present(answer: Value) -> Value {
    match answer {
        Value::Object(fields) => {
            let lasting = fields.into_iter().filter(|(name, _)| !["present", "trend"].contains(&name.as_str()));
            lasting.map(|(name, field)| (name, without_the_present(field))).collect()
        }
        Value::Array(items) => items.into_iter().map(without_the_present).collect(),
        other => other,
    }
}

fn serve(data: &Data) -> Server {
    Server::prepare(&data.flags()).env("BOLICHE_TIME_ZONE", "UTC").started()
}

struct House {
    server: Server,
    /// To be made once all has happened.
    reads: Vec<(String, Value)>,
}

impl House {
    /// `method` is such as `desk/GetBill`.
    async fn call(&self, method: &str, request: Value) -> Value {
        let (service, name) = method.split_once('/').unwrap();
        let service = match service {
            "lanes" => "lane.v1.LaneSessionService",
            "feed" => "lane.v1.FeedService",
            "tables" => "boardgame.v1.BoardGameService",
            "desk" => "desk.v1.DeskService",
            "leagues" => "league.v1.LeagueService",
            _ => "bowler.v1.BowlerService",
        };
        let reply = http().post(format!("{}/boliche.{service}/{name}", self.server.url)).json(&request).send();
        let answer: Value = reply.await.unwrap().json().await.unwrap();
        assert!(answer.get("error").is_none() && answer.get("code").is_none(), "{method}: {answer}");
        answer
    }

    fn will_read(&mut self, method: &str, request: Value) {
        self.reads.push((method.into(), request));
    }

    async fn take_bookings(&mut self) {
        let band = json!({"name": "Late", "weekdays": [5, 6], "startTimeOfDay": "22:00", "endTimeOfDay": "02:00", "hourCents": 9900});
        let prices =
            json!({"gameCents": 1500, "hourCents": 8000, "bands": [band], "extras": [{"name": "Shoes", "cents": 450}]});
        self.call("desk/SetPrices", json!({"prices": prices})).await;
        self.call("desk/UpdateSettings", json!({"name": "Boliche São Jorge", "currency": "BRL", "defaultGames": 2}))
            .await;
        self.will_read("desk/GetPrices", json!({}));
        self.will_read("desk/GetSettings", json!({}));

        let mut ids = Vec::new();
        for (lane, hours) in [(9, 48), (10, 48), (11, 0), (12, 0)] {
            let start = (Timestamp::now() + hours.hours()).to_string();
            let request = json!({"name": "Lúcia", "phone": "11 5555-0100", "players": 3, "lanes": [lane], "startTime": start, "minutes": 60});
            ids.push(json!({"reservationId": self.call("desk/CreateReservation", request).await["reservation"]["id"]}));
        }
        self.call(
            "desk/UpdateReservation",
            json!({"reservationId": ids[0]["reservationId"], "minutes": 90, "note": "cake"}),
        )
        .await;
        self.call("desk/CancelReservation", ids[1].clone()).await;
        self.call("desk/MarkNoShow", ids[2].clone()).await;
        self.call("desk/SeatReservation", ids[3].clone()).await;
        ids.into_iter().for_each(|id| self.will_read("desk/GetReservation", id));

        let waiting = self.call("desk/JoinWaitingList", json!({"name": "Mário", "players": 2})).await;
        self.call("desk/SeatWaitingParty", json!({"partyId": waiting["party"]["id"], "lanes": [13]})).await;
        let group = self.call("desk/OpenGroup", json!({"name": "Firma", "players": 8, "lanes": [15, 16]})).await;
        self.will_read("desk/GetGroup", json!({"groupId": group["group"]["id"]}));
    }

    async fn bill_a_regular(&mut self) {
        let mut ids = Vec::new();
        for name in ["Nina", "Nina S."] {
            ids.push(self.call("bowlers/CreateBowler", json!({"name": name})).await["bowler"]["id"].clone());
        }
        let open = json!({"lane": 17, "players": [{"name": "Nina", "bowlerId": ids[1]}], "rolls": vec![5; 21]});
        let id = self.call("lanes/OpenSession", open).await["session"]["id"].clone();
        self.call("bowlers/UpdateBowler", json!({"bowlerId": ids[0], "name": "Nina Souza"})).await;
        self.call("bowlers/MergeBowlers", json!({"bowlerId": ids[1], "intoBowlerId": ids[0]})).await;
        let nina = json!({"bowlerId": ids[0]});
        until("Nina has her game", async || {
            self.call("bowlers/GetBowler", nina.clone()).await["bowler"]["average"] == 150
        })
        .await;
        for method in ["bowlers/GetBowler", "bowlers/GetFigures", "bowlers/ListGames"] {
            self.will_read(method, nina.clone());
        }
        self.will_read("bowlers/ListBowlers", json!({"query": "souza"}));

        for (method, mut request) in [
            ("desk/AddExtra", json!({"name": "Shoes", "quantity": 2})),
            ("desk/AddExtra", json!({"name": "Soda", "quantity": 1, "cents": 600})),
            ("desk/RemoveExtra", json!({"number": 2})),
            ("desk/SetDiscount", json!({"percent": 10, "reason": "birthday"})),
            ("desk/RecordPayment", json!({"cents": 2000, "method": "PAYMENT_METHOD_CARD"})),
            ("desk/RecordRefund", json!({"cents": 100, "method": "PAYMENT_METHOD_CARD", "reason": "cold soda"})),
            ("lanes/CloseSession", json!({})),
        ] {
            request["sessionId"] = id.clone();
            self.call(method, request).await;
        }
        let bill = self.call("desk/GetBill", json!({"sessionId": id})).await["bill"].clone();
        assert_eq!((&bill["totalCents"], &bill["paidCents"]), (&json!("2160"), &json!("1900")));
        let day = json!({"date": bill["date"]});
        until("the report has the bill", async || {
            self.call("desk/GetDayReport", day.clone()).await["report"]["paidCents"] == "1900"
        })
        .await;
        self.will_read("desk/GetBill", json!({"sessionId": id}));
        self.will_read("desk/ListBills", day.clone());
        self.will_read("desk/GetDayReport", day);
    }

    async fn run_a_league(&mut self) {
        let pair = OnPair::start_on(&self.server, doubles(1), 19).await;
        pair.finish_game(8).await;
        pair.comes_to(&[&[300], &[300], &[80], &[80]]).await;
        let id = self.call("leagues/ListLeagues", json!({})).await["leagues"][0]["id"].clone();
        for (method, mut request) in [
            ("leagues/UpdateLeague", json!({"name": "Duplas", "published": true, "startTimeOfDay": "19:30"})),
            ("leagues/SetTeam", json!({"team": {"number": 3, "name": "East"}})),
            ("leagues/RemoveTeam", json!({"team": 3})),
            ("leagues/RemoveBowler", json!({"bowler": "rui", "author": "Sara", "reason": "moved away"})),
            ("leagues/SetWeek", json!({"week": {"number": 2, "positionRound": true}})),
        ] {
            request["leagueId"] = id.clone();
            self.call(method, request).await;
        }
        for league in self.call("leagues/ListLeagues", json!({})).await["leagues"].as_array().unwrap() {
            self.will_read("leagues/GetLeague", json!({"leagueId": league["id"]}));
            self.will_read("leagues/ListChanges", json!({"leagueId": league["id"]}));
        }
        self.will_read("leagues/ListLeagues", json!({}));
    }

    async fn read_the_lanes(&mut self) {
        for session in self.call("lanes/ListSessions", json!({})).await["sessions"].as_array().unwrap() {
            self.will_read("lanes/GetSession", json!({"sessionId": session["id"]}));
            self.will_read("lanes/ListChanges", json!({"sessionId": session["id"], "pageSize": 25}));
        }
        for table in self.call("tables/ListTables", json!({})).await["tables"].as_array().unwrap() {
            self.will_read("tables/GetTable", json!({"tableId": table["id"]}));
        }
        self.will_read("lanes/ListSessions", json!({"playerName": "joao"}));
        self.will_read("lanes/GetLane", json!({"lane": 3}));
        self.will_read("feed/ListEvents", json!({}));
    }
}
