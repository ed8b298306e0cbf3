//! Bad input names its field, and stores nothing.

use serde_json::{Value, json};

use crate::support::{Data, Party, http};

#[tokio::test]
async fn is_refused_by_its_fields_name_and_stores_nothing() {
    let data = Data::sqlite();
    let server = data.serve();
    let id = Party::open(server.lanes(), 1, &["Ana"], &[]).await.id();
    let booking = |changes: Value| {
        let start = super::in_minutes(60).unwrap().to_string();
        let mut request = json!({ "name": "Silva", "players": 4, "minutes": 60, "start_time": start });
        request.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        ("CreateReservation", request)
    };
    let band = |end: &str, weekday: i32| {
        let band =
            json!({ "start_time_of_day": "18:00", "end_time_of_day": end, "game_cents": 1, "weekdays": [weekday] });
        ("SetPrices", json!({ "prices": { "bands": [band] } }))
    };
    let cases = [
        ("name", booking(json!({ "name": " " }))),
        ("phone", booking(json!({ "phone": "1\n2" }))),
        ("players", booking(json!({ "players": 7, "lane_count": 1 }))),
        ("players", booking(json!({ "players": i32::MIN }))),
        ("lane_count", booking(json!({ "players": 100, "lane_count": 25 }))),
        ("lanes", booking(json!({ "lanes": [2, 2] }))),
        ("minutes", booking(json!({ "minutes": 1441 }))),
        ("start_time", booking(json!({ "start_time": "2020-01-01T00:00:00Z" }))),
        ("start_time", booking(json!({ "start_time": "9999-12-31T23:59:59Z" }))),
        ("start_time", booking(json!({ "start_time": null }))),
        ("local_start", booking(json!({ "start_time": null, "local_start": "2020-01-01T19:00" }))),
        ("local_start", booking(json!({ "start_time": null, "local_start": "9999-12-31T23:59" }))),
        ("local_start", booking(json!({ "start_time": null, "local_start": "2030-02-30T19:00" }))),
        ("reservation_id", ("SeatReservation", json!({}))),
        ("players", ("OpenGroup", json!({ "name": "Acme", "players": 121 }))),
        ("player_names", ("OpenGroup", json!({ "name": "Acme", "players": 1, "player_names": ["A", "B"] }))),
        ("games_bought", ("JoinWaitingList", json!({ "name": "Lima", "players": 2, "games_bought": -1 }))),
        ("prices.game_cents", ("SetPrices", json!({ "prices": { "game_cents": -1 } }))),
        ("prices.bands[0].end_time_of_day", band("25:00", 1)),
        ("prices.bands[0].weekdays", band("24:00", 0)),
        ("currency", ("UpdateSettings", json!({ "currency": "R$" }))),
        ("day_start_hour", ("UpdateSettings", json!({ "day_start_hour": 24 }))),
        ("cents", ("RecordPayment", json!({ "session_id": id, "cents": i64::MAX.to_string() }))),
        ("cents", ("RecordRefund", json!({ "session_id": id, "cents": i64::MIN.to_string() }))),
        ("reason", ("SetDiscount", json!({ "session_id": id, "percent": 10 }))),
        ("cents", ("SetDiscount", json!({ "session_id": id, "reason": "Birthday" }))),
        ("name", ("AddExtra", json!({ "session_id": id, "name": "Caviar" }))),
        ("date", ("GetDayReport", json!({ "date": "9999-12-31" }))),
        ("page_token", ("ListBills", json!({ "page_token": "1_\u{0}" }))),
    ];
    for (field, (method, request)) in cases {
        let reply =
            http().post(format!("{}/boliche.desk.v1.DeskService/{method}", server.url)).json(&request).send().await;
        let error: Value = reply.unwrap().json().await.unwrap();
        let blamed =
            error["details"].as_array().into_iter().flatten().find_map(|it| it["fieldViolations"][0]["field"].as_str());
        assert_eq!(blamed, Some(field), "{method} {request}: {error}");
    }
    assert_eq!(data.number("SELECT count(*) FROM booking_events").await, 0);
}
