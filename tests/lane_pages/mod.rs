//! The pages of a lane and of its records, as the server sends them.

mod kept_sheets;
mod records;
mod screens;

use boliche_proto::lane::v1::*;

use crate::support::{Party, Server, http, players};

const TOKEN: &str = "the-staff-token-of-this-test";

/// The status and the text.
async fn get(server: &Server, path: &str, token: &str) -> (u16, String) {
    let response = http().get(format!("{}{path}", server.url)).bearer_auth(token).send().await.unwrap();
    (response.status().as_u16(), response.text().await.unwrap())
}

/// What staff are shown, without the words that every page carries for its scripts.
async fn page(server: &Server, path: &str) -> String {
    page_for(server, path, TOKEN).await
}

async fn page_for(server: &Server, path: &str, token: &str) -> String {
    let (status, text) = get(server, path, token).await;
    assert_eq!(status, 200, "{path}");
    text.split("<template").next().unwrap().to_owned()
}

/// Each piece of `text` that lies between `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

/// On lane 1.
fn party_of(names: &[&str], rolls: &[i32]) -> OpenSessionRequest {
    OpenSessionRequest { lane: 1, players: players(names), rolls: rolls.into(), ..Default::default() }
}

async fn open(server: &Server, request: OpenSessionRequest) -> Party {
    Party::open_with(server.lanes(), request).await.unwrap()
}
