//! Phones, the names on bookings and money reach only staff.

use boliche_proto::desk::v1::*;
use serde_json::json;

use super::{in_minutes, reservation};
use crate::support::{Server, http, with_token};

const TOKEN: &str = "a-token-for-this-test";

#[tokio::test]
async fn no_open_call_or_screen_shows_what_is_private() {
    let server = Server::start(&["--staff-token", TOKEN, "--lanes", "4"]);
    let (mut desk, name, phone) = (server.desk(), || "Segredo".to_owned(), || "+55 11 91234-5678".to_owned());
    let prices = Some(Prices { hour_cents: 987_654_321, ..Default::default() });
    desk.set_prices(with_token(TOKEN, SetPricesRequest { prices, ..Default::default() })).await.unwrap();
    let settings = UpdateSettingsRequest { name: Some("Pino de Ouro".into()), ..Default::default() };
    desk.update_settings(with_token(TOKEN, settings)).await.unwrap();
    let party = JoinWaitingListRequest { name: name(), phone: phone(), players: 2, ..Default::default() };
    desk.join_waiting_list(with_token(TOKEN, party)).await.unwrap();
    let mut reservation_id = String::new();
    for start in [120, 30] {
        let request = CreateReservationRequest {
            name: name(),
            phone: phone(),
            note: name(),
            start_time: in_minutes(start),
            ..reservation("", 60, 1)
        };
        reservation_id =
            desk.create_reservation(with_token(TOKEN, request)).await.unwrap().into_inner().reservation.unwrap().id;
    }
    let seated =
        desk.seat_reservation(with_token(TOKEN, SeatReservationRequest { reservation_id, ..Default::default() }));
    let session_id = seated.await.unwrap().into_inner().session_ids.remove(0);

    let mut seen = String::new();
    for service in
        boliche_runtime::descriptors().services().filter(|service| service.full_name().starts_with("boliche."))
    {
        for method in service.methods() {
            let mut request = json!({ "session_id": session_id, "lane": 1 });
            request.as_object_mut().unwrap().retain(|field, _| method.input().get_field_by_name(field).is_some());
            let url = format!("{}/{}/{}", server.url, service.full_name(), method.name());
            let mut reply = http().post(url).json(&request).send().await.unwrap();
            let mut body = Vec::new();
            // A watch has said all once its first event is whole.
            while !body.ends_with(b"}\n\n")
                && let Some(chunk) = reply.chunk().await.unwrap()
            {
                body.extend(chunk);
            }
            seen += &String::from_utf8(body).unwrap();
        }
    }
    for path in ["/", "/lanes/1", "/lanes/2", "/lanes/1/keypad", &format!("/sessions/{session_id}")] {
        seen += &http().get(format!("{}{path}", server.url)).send().await.unwrap().text().await.unwrap();
    }
    for public in
        [r#""houseName":"Pino de Ouro","reservedLanes":[{"lane":1,"#, r#""waitingCount":1"#, r##""name":"#4""##]
    {
        assert!(seen.contains(public), "{public}");
    }
    for private in ["Segredo", "91234-5678", "987654321", "876,543", "876.543"] {
        assert!(!seen.contains(private) && !server.log().contains(private), "{private}");
    }
}
