//! Named keys, and replacing secrets while the gateway runs.

mod actors;
mod file;
mod renewal;
mod roles;

use boliche_proto::lane::v1::*;
use tonic::{Code, Streaming};

use crate::support::{KeyFile, Server, WAIT_LIMIT, http, players, refused, with_token};

const TOKEN: &str = "a-token-for-this-test";

fn serve(keys: &KeyFile) -> Server {
    Server::start(&["--staff-token", TOKEN, "--keys", &keys.path])
}

async fn open(server: &Server, key: &str, lane: i32) -> String {
    let request = OpenSessionRequest { lane, players: players(&["Ana"]), ..Default::default() };
    server.lanes().open_session(with_token(key, request)).await.unwrap().into_inner().session.unwrap().id
}

async fn reads(server: &Server, key: &str) -> bool {
    server.lanes().list_sessions(with_token(key, ListSessionsRequest::default())).await.is_ok()
}

/// The cookie that a browser would then send.
async fn sign_in(server: &Server, secret: &str) -> String {
    let form =
        http().post(format!("{}/sign-in", server.url)).header("content-type", "application/x-www-form-urlencoded");
    let reply = form.body(format!("token={secret}")).send().await.unwrap();
    reply.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap().to_owned()
}

async fn get(server: &Server, path: &str, cookie: &str) -> reqwest::Response {
    http().get(format!("{}{path}", server.url)).header("cookie", cookie).send().await.unwrap()
}

async fn ends_as_revoked<T: std::fmt::Debug>(mut stream: Streaming<T>) {
    let end = async {
        while stream.message().await?.is_some() {}
        Ok(())
    };
    let end = tokio::time::timeout(WAIT_LIMIT, end).await.expect("the stream goes on");
    assert_eq!(refused(end), (Code::Unauthenticated, "TOKEN_REQUIRED".into()));
}
