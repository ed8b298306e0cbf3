//! The processes of a soak. Every connection between two of them passes through a proxy.

use crate::support::{Postgres, Proxy, Server, becomes_healthy, run};

pub(super) struct Venue {
    pub(super) gateway: Server,
    pub(super) scoring: Service,
    /// Two on PostgreSQL. On SQLite only one process may hold the files.
    pub(super) lane_sessions: Vec<Service>,
    /// Between each lane-session replica and PostgreSQL.
    pub(super) database_proxies: Vec<Proxy>,
    pub(super) postgres: Option<Postgres>,
}

pub(super) struct Service {
    pub(super) server: Server,
    /// Between the server and its callers.
    pub(super) proxy: Proxy,
}

impl Service {
    fn start(args: &[&str]) -> Self {
        let server = Server::start(args);
        Self { proxy: Proxy::to(&server.address), server }
    }

    fn url(&self) -> String {
        format!("http://{}", self.proxy.address)
    }
}

impl Venue {
    pub(super) async fn start(postgres: Option<Postgres>) -> Self {
        let scoring = Service::start(&["scoring"]);
        let lane_session =
            |storage: &[&str]| Service::start(&[&["lane-session", "--scoring", &scoring.url()], storage].concat());
        let database_proxies: Vec<_> =
            postgres.iter().flat_map(|postgres| [postgres.proxy(), postgres.proxy()]).collect();
        let replica = |proxy: &Proxy| lane_session(&["--database-url", &Postgres::url_at(&proxy.address)]);
        let lane_sessions =
            if postgres.is_some() { database_proxies.iter().map(replica).collect() } else { vec![lane_session(&[])] };
        let urls = lane_sessions.iter().map(Service::url).collect::<Vec<_>>().join(",");
        let gateway = Server::start(&["gateway", "--scoring", &scoring.url(), "--lane-session", &urls]);
        let venue = Self { gateway, scoring, lane_sessions, database_proxies, postgres };
        venue.is_healthy_again().await;
        venue
    }

    /// Waits for each replica, since the crowd would get by with one of them.
    pub(super) async fn is_healthy_again(&self) {
        for Service { server, .. } in &self.lane_sessions {
            becomes_healthy(server).await;
        }
    }

    pub(super) async fn stop_and_check_the_data(mut self) {
        for service in &mut self.lane_sessions {
            service.server.stop().await;
        }
        let ran = match &self.postgres {
            Some(postgres) => run(&["check", "--database-url", &postgres.url]),
            None => run(&["check", "--data", self.lane_sessions[0].server.data().to_str().unwrap()]),
        };
        assert_eq!(ran.code, Some(0), "{ran:?}");
    }
}
