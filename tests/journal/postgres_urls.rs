//! The ways to reach PostgreSQL: a pooler, a list of hosts, and a Unix socket.

use std::{fs, net::TcpStream};

use boliche_proto::lane::v1::WatchSessionRequest;
use futures_util::future::join_all;
use serde_json::json;
use tokio::process::Command;

use crate::support::{Party, Postgres, Server, becomes_healthy, free_port, http, next, until};

/// Bowls by way of `url`. A replica that connects straight to `postgres` must then have the ball.
async fn bowl_through(url: &str, postgres: &Postgres) -> (Server, Party) {
    let server = Server::start(&["--database-url", url]);
    becomes_healthy(&server).await;
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    party.bowl(&[7]).await;
    let direct = Server::start(&["--database-url", &postgres.url]);
    assert_eq!(Party { client: direct.lanes(), session: party.session.clone() }.read().await.unwrap(), party.session);
    (server, party)
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn pgbouncer_works_with_its_default_settings() {
    let (postgres, port) = (Postgres::new(), free_port());
    let settings = format!(
        "[databases]\npostgres = host=127.0.0.1 port={0}\nsecond = host=127.0.0.1 port={0} dbname=postgres\n\
         [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
         auth_type = trust\nauth_file = users\n",
        postgres.port
    );
    fs::write(postgres.folder().join("pgbouncer.ini"), settings).unwrap();
    fs::write(postgres.folder().join("users"), "\"boliche\" \"\"\n").unwrap();
    let mut pgbouncer = Command::from(postgres.command("pgbouncer"));
    let _pgbouncer = pgbouncer.args(["--quiet", "pgbouncer.ini"]).kill_on_drop(true).spawn().expect("no pgbouncer");
    until("PgBouncer listens", async || TcpStream::connect(("127.0.0.1", port)).is_ok()).await;

    let url = Postgres::url_at(&format!("127.0.0.1:{port}"));
    let (mut server, mut party) = bowl_through(&url, &postgres).await;
    // The new process gets the connections that the pooler kept from the old one.
    server.restart();
    party.client = server.lanes();
    // A pool has 20 connections. They are enough for one venue however busy it is, and another needs its own.
    let lists = [
        "lane.v1.LaneSessionService/ListSessions",
        "league.v1.LeagueService/ListLeagues",
        "bowler.v1.BowlerService/ListBowlers",
    ];
    let client = http();
    let read = |list| client.post(format!("{}/boliche.{list}", server.url)).json(&json!({})).send();
    for reply in join_all(lists.repeat(30).into_iter().map(read)).await {
        assert_eq!(reply.unwrap().status(), 200);
    }
    let other =
        Server::start(&["--database-url", &url.replace(&format!("{port}/postgres"), &format!("{port}/second"))]);
    let watch = WatchSessionRequest { session_id: party.id() };
    let mut states = other.lanes().watch_session(watch).await.unwrap().into_inner();
    party.bowl(&[2]).await;
    while next(&mut states).await.session.unwrap() != party.session {}
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn of_several_hosts_the_first_that_can_be_written_is_taken() {
    let (primary, last) = (Postgres::new(), Postgres::new());
    let (dead, standby) = (format!("127.0.0.1:{}", free_port()), primary.standby());
    let hosts = [&dead, &standby.address, &primary.address, &last.address].map(String::as_str).join(",");
    let (_server, mut party) = bowl_through(&Postgres::url_at(&hosts), &primary).await;
    assert_eq!(last.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), ["0"]);

    // After a failover the same list leads to the new primary. A clean stop sends the standby all that there is.
    last.stop();
    primary.stop_cleanly();
    standby.run("pg_ctl", &["promote", "--wait"]);
    party.bowl_with_retries(2).await;
    assert_eq!((party.session.revision, party.game().lines[0].total), (3, 9));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_unix_socket_can_be_named_in_the_query() {
    let postgres = Postgres::new();
    let url = format!("postgres://boliche@/postgres?host={}&port={}", postgres.folder().display(), postgres.port);
    let _running = bowl_through(&url, &postgres).await;
    let clients = "SELECT DISTINCT client_port = -1 FROM pg_stat_activity WHERE query LIKE 'LISTEN%'";
    until("only connections by the socket listen", async || postgres.sql(clients) == ["t"]).await;
}
