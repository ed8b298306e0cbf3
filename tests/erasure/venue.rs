//! A venue that has one person in every place that can hold a name, and all that it then answers.

use boliche_proto::league::v1::{Line, Season};
use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

use crate::{
    match_night::{OnPair, doubles},
    support::{Party, Server, eventually, http},
};

pub(super) const NAME: &str = "Zuleíka Quaresma";
pub(super) const PHONE: &str = "(11) 98765-4321";

/// As typed, as folded for searching, as a key, and the phone's two forms.
pub(super) const SPELLINGS: [&str; 5] = ["zuleíka", "zuleika", "quaresma", "98765-4321", "11987654321"];

const LANES: &str = "lane.v1.LaneSessionService";
const CONTROL: &str = "lane.v1.LaneControlService";
const BOARD: &str = "boardgame.v1.BoardGameService";
const DESK: &str = "desk.v1.DeskService";
const LEAGUES: &str = "league.v1.LeagueService";
const BOWLERS: &str = "bowler.v1.BowlerService";

pub(super) async fn call(server: &Server, service: &str, method: &str, request: Value) -> Value {
    let url = format!("{}/boliche.{service}/{method}", server.url);
    let reply = http().post(url).json(&request).send().await.unwrap();
    let (status, reply) = (reply.status(), reply.json().await.unwrap());
    assert_eq!(status, 200, "{method}: {reply}");
    reply
}

/// Her key is made of her name, a team is named after her, and so is the league.
pub(super) fn her_season() -> Season {
    let mut season = doubles(1);
    (season.bowlers[0].name, season.bowlers[0].key) = (NAME.into(), "zquaresma".into());
    (season.name, season.teams[0].name) = (format!("{NAME} Cup"), NAME.into());
    season
}

/// The reads that show every record: each one's service, method and request.
pub(super) struct Reads(Vec<(&'static str, &'static str, Value)>);

impl Reads {
    /// Fills a venue whose zone is UTC.
    pub(super) async fn of_new_venue(server: &Server) -> Self {
        let mut reads = Self(Vec::new());
        let day = (Timestamp::now() + 72.hours()).strftime("%F").to_string();
        reads.add_bowler_and_table(server).await;
        reads.add_bookings(server, &day).await;
        reads.add_sessions(server).await;
        reads.add_league(server, &day).await;
        eventually("the desk has read the feeds", async || {
            let bills = call(server, DESK, "ListBills", json!({})).await["bills"].as_array().unwrap().len();
            let timeline = call(server, DESK, "GetTimeline", json!({"date": day})).await.to_string();
            (bills == 2 && timeline.contains(" Cup")).then_some(())
        })
        .await;
        reads
    }

    pub(super) async fn answers(&self, server: &Server) -> Value {
        let mut answers = Vec::new();
        for (service, method, request) in &self.0 {
            answers.push(call(server, service, method, request.clone()).await);
        }
        answers.into()
    }

    async fn add_bowler_and_table(&mut self, server: &Server) {
        let bowler = call(server, BOWLERS, "CreateBowler", json!({"name": "ZULEIKA QUARESMA"})).await;
        let bowler = json!({"bowlerId": bowler["bowler"]["id"]});
        call(server, BOWLERS, "UpdateBowler", with(&bowler, json!({"name": NAME}))).await;
        self.0.extend([(BOWLERS, "GetBowler", bowler), (BOWLERS, "ListBowlers", json!({}))]);

        let table = call(server, BOARD, "CreateTable", json!({"players": [{"name": "Rui"}, {"name": NAME}]})).await;
        let table = json!({"tableId": table["table"]["id"]});
        call(server, BOARD, "RollDie", with(&table, json!({"die": 3}))).await;
        self.0.extend([(BOARD, "GetTable", table), (BOARD, "ListTables", json!({}))]);
    }

    async fn add_bookings(&mut self, server: &Server, day: &str) {
        call(server, DESK, "SetPrices", json!({"prices": {"gameCents": 1500}})).await;
        let slot = json!({"players": 2, "localStart": format!("{day}T12:00"), "minutes": 60});
        for party in [
            json!({"name": NAME, "phone": "11987654321"}),
            json!({"name": "Rui", "phone": format!("+55 {PHONE}"), "note": "A cake for zuleika quaresma."}),
        ] {
            let made = call(server, DESK, "CreateReservation", with(&slot, party)).await;
            let reservation = json!({"reservationId": made["reservation"]["id"]});
            call(server, DESK, "UpdateReservation", with(&reservation, json!({"minutes": 90}))).await;
            self.0.push((DESK, "GetReservation", reservation));
        }
        let waiting = call(server, DESK, "JoinWaitingList", json!({"name": NAME, "phone": PHONE, "players": 1})).await;
        call(server, DESK, "LeaveWaitingList", json!({"partyId": waiting["party"]["id"]})).await;

        let group = json!({"name": format!("{NAME}'s party"), "players": 1, "playerNames": [NAME], "lanes": [5]});
        let group = call(server, DESK, "OpenGroup", group).await;
        let session = json!({"sessionId": group["group"]["sessionIds"][0]});
        call(server, LANES, "RecordRoll", with(&session, json!({"ball": {"pins": 4}}))).await;
        call(server, DESK, "SetDiscount", with(&session, json!({"percent": 10, "reason": NAME}))).await;
        call(server, DESK, "RecordPayment", with(&session, json!({"cents": 100, "note": format!("Pix {PHONE}")})))
            .await;
        call(server, LANES, "CloseSession", session.clone()).await;
        self.0.extend([
            (DESK, "GetGroup", json!({"groupId": group["group"]["id"]})),
            (DESK, "GetBill", session),
            (DESK, "ListBills", json!({})),
            (DESK, "GetDayReport", json!({})),
        ]);
        self.0.push((DESK, "GetTimeline", json!({"date": day})));
    }

    /// A party that closes, is resumed and closes again, and one that stays open.
    async fn add_sessions(&mut self, server: &Server) {
        let mut first = Party::open(server.lanes(), 6, &[NAME, "Rui"], &[10; 24]).await;
        first.close_session(Default::default()).await.unwrap();
        let resumed = call(server, CONTROL, "ResumeSession", json!({"sessionId": first.id(), "lane": 6})).await;
        let resumed = json!({"sessionId": resumed["session"]["id"]});
        call(server, LANES, "CloseSession", resumed.clone()).await;

        let open = json!({"sessionId": Party::open(server.lanes(), 7, &["Rui", NAME], &[3, 4, 5]).await.id()});
        let correction =
            json!({"playerId": "p1", "frame": 1, "balls": [{"pins": 10}], "reason": format!("{NAME} saw it")});
        call(server, LANES, "CorrectFrame", with(&open, correction)).await;
        call(server, LANES, "UpdatePlayer", with(&open, json!({"playerId": "p2", "name": "Bia"}))).await;
        call(server, LANES, "AddPlayer", with(&open, json!({"player": {"name": "zuleika  quaresma"}}))).await;
        call(server, CONTROL, "BlockLane", json!({"lane": 8, "note": format!("Kept for {NAME}")})).await;
        for session in [json!({"sessionId": first.id()}), resumed, open] {
            self.0.extend([(LANES, "GetSession", session.clone()), (LANES, "ListChanges", session)]);
        }
        let overview = json!({"bestSince": "2000-01-01T00:00:00Z"});
        self.0.extend([(LANES, "GetOverview", overview), (LANES, "ListSessions", json!({}))]);
    }

    /// Its match is on the lanes, and her line in it has a typed average.
    async fn add_league(&mut self, server: &Server, day: &str) {
        let mut season = her_season();
        season.weeks[0].date = day.into();
        season.weeks[0].matches[0].sides[0].lines =
            vec![Line { bowler: "zquaresma".into(), average: Some(150), ..Default::default() }];
        let pair = OnPair::start(server, season).await;
        let session = json!({"sessionId": pair.id});
        pair.finish_game(5).await;
        pair.comes_to(&[&[300], &[300], &[50], &[50]]).await;
        let league = json!({"leagueId": pair.league.id});
        let team = json!({"team": {"number": 1, "name": "North"}, "author": NAME, "reason": format!("{NAME} asked")});
        call(server, LEAGUES, "SetTeam", with(&league, team)).await;
        self.0.extend([(LEAGUES, "GetLeague", league.clone()), (LEAGUES, "ListChanges", league)]);
        self.0.extend([(LEAGUES, "ListLeagues", json!({})), (LANES, "GetSession", session)]);
    }
}

fn with(fields: &Value, mut more: Value) -> Value {
    more.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    more
}
