//! `/openapi.json`.

use std::{collections::BTreeSet, process::Command};

use boliche_runtime::descriptors;
use serde_json::{Value, json};

use super::{FEED, LANES, SCORE_FRAMES};
use crate::support::{Apart, Server, http, run_with};

async fn document(server: &Server) -> Value {
    http().get(format!("{}/openapi.json", server.url)).send().await.unwrap().json().await.unwrap()
}

#[tokio::test]
async fn it_has_every_rpc_that_the_gateway_serves_with_its_comment_access_and_errors() {
    let gateway = Apart::prepare().gateway.env("BOLICHE_STAFF_TOKEN", "a-token-that-nobody-shows").started();
    let document = document(&gateway).await;
    let served = [
        "boliche.scoring.",
        "boliche.lane.",
        "boliche.boardgame.",
        "boliche.venue.",
        "boliche.erasure.",
        "grpc.health.",
    ];
    let services =
        descriptors().services().filter(|it| served.iter().any(|package| it.full_name().starts_with(package)));
    let paths =
        services.flat_map(|it| Vec::from_iter(it.methods().map(|rpc| format!("/{}/{}", it.full_name(), rpc.name()))));
    assert_eq!(BTreeSet::from_iter(document["paths"].as_object().unwrap().keys().cloned()), paths.collect());

    let item = |path: &str| &document["paths"][format!("/{path}")];
    let (score, watch) = (&item(SCORE_FRAMES)["post"], &item(&format!("{FEED}/WatchEvents"))["get"]);
    assert_eq!(score["security"], json!([{}, {"bearer": []}]));
    assert_eq!(watch["security"], json!([{"bearer": []}]));
    let described = watch["description"].as_str().unwrap();
    assert!(
        ["Sends a page at once", "Staff only", "A reader's key"].iter().all(|it| described.contains(it)),
        "{described}"
    );
    assert!(watch["responses"]["200"]["content"]["text/event-stream"].is_object());

    let roll = &item(&format!("{LANES}/RecordRoll"))["post"];
    assert_eq!((&roll["parameters"][0]["name"], &score["parameters"]), (&json!("Idempotency-Key"), &json!([])));
    let conflict =
        document.pointer(roll["responses"]["409"]["$ref"].as_str().unwrap().trim_start_matches('#')).unwrap();
    assert!(conflict["description"].as_str().unwrap().contains("`ALREADY_EXISTS` (6)"));
    assert_eq!(
        document["components"]["schemas"]["boliche.lane.v1.Event"]["properties"]["sessionId"],
        json!({"type": "string", "description": "The session."})
    );
}

#[tokio::test]
async fn a_bowlers_figures_are_not_published_as_open() {
    let document = document(&Server::start(&[])).await;
    for method in ["GetBowler", "GetFigures", "ListGames"] {
        let read = &document["paths"][format!("/boliche.bowler.v1.BowlerService/{method}")]["post"];
        assert_eq!(read["security"], json!([{"bearer": []}]), "{method}");
        assert_eq!(read["x-access"], json!(["ACCESS_UNSPECIFIED", "ROLE_READER_OR_BOWLER"]), "{method}");
    }
}

/// Checks a document, and then each body against the schema whose name goes with it.
const VALIDATE: &str = "
import json, sys
import openapi_schema_validator as schemas, openapi_spec_validator
document, bodies = json.load(sys.stdin)
openapi_spec_validator.validate(document)
for name, body in bodies:
    schemas.OAS30Validator({**document, '$ref': '#/components/schemas/' + name}).validate(body)
";

#[tokio::test]
#[ignore = "needs Python with openapi-spec-validator"]
async fn it_is_valid_and_real_replies_fit_its_schemas() {
    let server = Server::start(&[]);
    let mut bodies = Vec::new();
    for (path, request, schema) in [
        (
            format!("{LANES}/OpenSession"),
            json!({"lane": 2, "players": [{"name": "Ana"}], "rolls": [10, 3]}),
            "boliche.lane.v1.OpenSessionResponse",
        ),
        (format!("{FEED}/ListEvents"), json!({}), "boliche.lane.v1.ListEventsResponse"),
        ("boliche.venue.v1.VenueService/GetVenue".into(), json!({}), "boliche.venue.v1.GetVenueResponse"),
        (SCORE_FRAMES.into(), json!({"rolls": [2, 9]}), "google.rpc.Status"),
    ] {
        let reply = http().post(format!("{}/{path}", server.url)).json(&request).send().await.unwrap();
        assert_eq!(reply.status() == 200, schema.ends_with("Response"), "{path}");
        bodies.push((schema, reply.json::<Value>().await.unwrap()));
    }
    let input = json!([document(&server).await, bodies]).to_string();
    let ran = run_with(Command::new("python3").args(["-c", VALIDATE]), input);
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
}
