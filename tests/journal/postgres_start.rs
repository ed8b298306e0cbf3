//! Starting on a PostgreSQL that is not up yet, or that will never let the server in.

use std::fs;

use boliche_proto::lane::v1::*;
use tokio::{process::Command, time::timeout};
use tonic::Code;
use tonic_health::pb::health_check_response::ServingStatus;

use crate::support::{Party, Postgres, Server, WAIT_LIMIT, becomes_healthy, boliche, health, http, refused, until};

const PASSWORD: &str = "hunter2";

/// What `serve` says as it exits with 1.
async fn complaint(url: &str) -> String {
    let mut serve = Command::from(boliche());
    serve.args(["serve", "--listen", "127.0.0.1:0", "--database-url", url]).kill_on_drop(true);
    let output = timeout(WAIT_LIMIT, serve.output()).await.expect("the server did not exit").unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && !complaint.contains(PASSWORD), "{}: {complaint}", output.status);
    complaint
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_server_waits_for_a_database_that_is_not_up_yet() {
    let postgres = Postgres::prepare();
    let url = format!("postgres://boliche:{PASSWORD}@{}/postgres", postgres.address);
    let mut server = Server::start(&["--database-url", &url]);
    assert_eq!(health(&server).await, ServingStatus::NotServing);
    let probe = async |path| http().get(format!("{}/{path}", server.url)).send().await.unwrap().status().as_u16();
    assert_eq!([probe("livez").await, probe("readyz").await], [200, 503]);
    let listed = server.lanes().list_sessions(ListSessionsRequest::default()).await;
    assert_eq!(refused(listed), (Code::Unavailable, "DATABASE_UNAVAILABLE".into()));
    let says_why = |line: &str| line.contains("PostgreSQL") && line.contains("refused");
    until("the log says why", async || server.log().lines().any(says_why)).await;
    server.stop().await;

    server.restart();
    postgres.start();
    becomes_healthy(&server).await;
    Party::open(server.lanes(), 1, &["Ana"], &[]).await.bowl(&[7]).await;
    assert!(!server.log().contains(PASSWORD));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_wrong_password_or_a_missing_database_stops_the_start() {
    let postgres = Postgres::prepare();
    let rules = "host all desk 127.0.0.1/32 scram-sha-256\nhost all boliche 127.0.0.1/32 trust\n";
    fs::write(postgres.folder().join("data/pg_hba.conf"), rules).unwrap();
    postgres.start();
    postgres.sql("CREATE ROLE desk LOGIN SUPERUSER PASSWORD 'right'");
    let url = |password, database| format!("postgres://desk:{password}@{}/{database}", postgres.address);

    assert!(complaint(&url(PASSWORD, "postgres")).await.contains("password authentication failed"));
    assert!(complaint(&url("right", "nowhere")).await.contains(r#""nowhere" does not exist"#));
    becomes_healthy(&Server::start(&["--database-url", &url("right", "postgres")])).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_version_1_certificate_is_refused_with_advice_that_works() {
    let postgres = Postgres::prepare();
    let openssl = |args: &str| postgres.run("openssl", &args.split(' ').collect::<Vec<_>>());
    openssl("req -new -newkey rsa:2048 -nodes -subj /CN=localhost -keyout data/server.key -out request");
    // With no extensions it is version 1. Since OpenSSL 3.2 that takes an option, which earlier ones lack.
    let option = if openssl("version").as_str() < "OpenSSL 3.2" { "" } else { " -x509v1" };
    openssl(&format!("req -x509{option} -config /dev/null -in request -key data/server.key -out data/server.crt"));
    assert!(openssl("x509 -noout -text -in data/server.crt").contains("Version: 1"));
    postgres.configure("ssl = on");
    postgres.start();

    let with_tls = format!("{}?sslmode=require", postgres.url);
    for url in [&postgres.url, &with_tls] {
        let complaint = complaint(url).await;
        assert!(
            complaint.contains("X.509") && (complaint.contains("v3") || complaint.contains("version 3")),
            "{complaint}"
        );
    }

    postgres.stop_cleanly();
    openssl("req -x509 -in request -key data/server.key -addext subjectAltName=DNS:localhost -out data/server.crt");
    postgres.start();
    becomes_healthy(&Server::start(&["--database-url", &with_tls])).await;
}
