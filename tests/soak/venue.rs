//! The processes of a soak. Every connection between two of them passes through a proxy.

use crate::support::{Postgres, Proxy, Server, becomes_healthy, run};

pub(super) struct Venue {
    pub(super) gateway: Server,
    pub(super) scoring: Service,
    /// Two on PostgreSQL. On SQLite only one process may hold the files.
    pub(super) lane_sessions: Vec<Service>,
    pub(super) league: Service,
    pub(super) desk: Service,
    pub(super) bowlers: Service,
    /// Between each lane-session replica and the services that follow it. Its own proxy has only the gateway's calls.
    pub(super) follower_proxies: Vec<Proxy>,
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
        let follower_proxies = Vec::from_iter(lane_sessions.iter().map(|it: &Service| Proxy::to(&it.server.address)));
        let followed = Vec::from_iter(follower_proxies.iter().map(|it| format!("http://{}", it.address))).join(",");
        let storage = Vec::from_iter(postgres.iter().flat_map(|postgres| ["--database-url", &postgres.url]));
        let follower = |args: &[&str]| Service::start(&[args, &["--lane-session", &followed], &storage].concat());
        let (league, bowlers) = (follower(&["league"]), follower(&["bowlers"]));
        let desk = follower(&["desk", "--league", &league.url()]);
        let mut args = vec!["gateway".to_owned(), format!("--lane-session={urls}")];
        let others = [("scoring", &scoring), ("league", &league), ("desk", &desk), ("bowlers", &bowlers)];
        args.extend(others.map(|(name, service)| format!("--{name}={}", service.url())));
        let gateway = Server::start(&Vec::from_iter(args.iter().map(String::as_str)));
        let venue = Self {
            gateway,
            scoring,
            lane_sessions,
            league,
            desk,
            bowlers,
            follower_proxies,
            database_proxies,
            postgres,
        };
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
        let mut folders = Vec::new();
        for service in [&mut self.desk, &mut self.league, &mut self.bowlers].into_iter().chain(&mut self.lane_sessions)
        {
            service.server.stop().await;
            folders.push(format!("--data={}", service.server.data().display()));
        }
        for storage in self.postgres.as_ref().map_or(folders, |it| vec![format!("--database-url={}", it.url)]) {
            let ran = run(&["check", &storage]);
            assert_eq!(ran.code, Some(0), "{ran:?}");
        }
    }
}
