//! The replicas of one service: finds them, keeps a link to each, and rotates among the healthy ones.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use futures_util::future::join_all;
use http::StatusCode;
use http_body_util::BodyExt;
use parking_lot::Mutex;
use tokio::{
    net::lookup_host,
    sync::{Notify, watch},
    time::{Instant, sleep, timeout},
};
use tokio_util::task::AbortOnDropHandle;
use tonic::body::Body;

use super::{
    Address,
    address::Origin,
    link::Link,
    replica::Replica,
    status::{LOST, from_proxy, unavailable},
};
use crate::{Request, Response, TlsTrust};

/// How often names are resolved again, and the least time between two searches that calls ask for.
const SEARCH_EVERY: Duration = Duration::from_secs(1);
const SEARCH_PAUSE: Duration = Duration::from_millis(25);

const RESOLVE_TIMEOUT: Duration = Duration::from_secs(2);

/// How long a call waits for a search when no replica is connected.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) struct Pool {
    members: Arc<Members>,
    /// Counts the calls, for round robin.
    calls: AtomicUsize,
    _search: AbortOnDropHandle<()>,
}

struct Members {
    service: &'static str,
    /// Each connected replica, and whether it is healthy.
    links: Mutex<Vec<(Link, bool)>>,
    healthy: watch::Sender<bool>,
    search_wanted: Notify,
    last_search: watch::Sender<Search>,
}

struct Search {
    began: Option<Instant>,
    failure: String,
}

impl Pool {
    pub(super) fn start(service: &'static str, address: Address, trust: TlsTrust) -> Arc<Self> {
        let members = Arc::new(Members {
            service,
            links: Mutex::default(),
            healthy: watch::Sender::new(false),
            search_wanted: Notify::new(),
            last_search: watch::Sender::new(Search { began: None, failure: "no answer".into() }),
        });
        let search = AbortOnDropHandle::new(tokio::spawn(members.clone().search(address, trust)));
        Arc::new(Self { members, calls: AtomicUsize::new(0), _search: search })
    }

    pub(super) fn health(&self) -> watch::Receiver<bool> {
        self.members.healthy.subscribe()
    }

    pub(super) async fn call(self: Arc<Self>, request: Request) -> Response {
        let service = self.members.service;
        let link = match self.pick() {
            Some(link) => Some(link),
            None => Box::pin(self.pick_after_search()).await,
        };
        let Some(link) = link else {
            return unavailable(service, &self.members.last_search.borrow().failure).into_http();
        };
        match link.send(request).await {
            Ok(response) if response.status() != StatusCode::OK => from_proxy(service, response.status()).into_http(),
            Ok(response) => response.map(|body| Body::new(body.map_err(move |_| unavailable(service, LOST)))),
            Err(error) => {
                tracing::debug!(service, %error, "a call to a replica failed");
                unavailable(service, LOST).into_http()
            }
        }
    }

    /// With no healthy replica, an unhealthy one can at least say what is wrong.
    fn pick(&self) -> Option<Link> {
        let links = self.members.links.lock();
        let healthy = || links.iter().filter(|(_, healthy)| *healthy);
        let index = self.calls.fetch_add(1, Ordering::Relaxed).checked_rem(healthy().count());
        index.and_then(|index| healthy().nth(index)).or(links.first()).map(|(link, _)| link.clone())
    }

    /// Searches at once, so that the first call after a service's restart reaches it.
    async fn pick_after_search(&self) -> Option<Link> {
        let (asked, mut searches, mut health) = (Instant::now(), self.members.last_search.subscribe(), self.health());
        self.members.search_wanted.notify_one();
        tokio::select! {
            _ = searches.wait_for(|search| search.began >= Some(asked)) => {}
            _ = health.wait_for(|healthy| *healthy) => {}
            () = sleep(SEARCH_TIMEOUT) => {}
        }
        self.pick()
    }
}

impl Members {
    async fn search(self: Arc<Self>, Address(origins): Address, trust: TlsTrust) {
        let otherwise = if origins.is_empty() { "no address is set for it" } else { LOST };
        let mut followed: Vec<_> = origins.into_iter().map(|origin| (origin, HashMap::new())).collect();
        loop {
            let began = Some(Instant::now());
            let searches = followed.iter_mut().map(|(origin, replicas)| self.follow(origin, &trust, replicas));
            let failure = join_all(searches).await.into_iter().find_map(Result::err);
            self.last_search.send_replace(Search { began, failure: failure.unwrap_or_else(|| otherwise.into()) });
            sleep(SEARCH_PAUSE).await;
            timeout(SEARCH_EVERY, self.search_wanted.notified()).await.ok();
        }
    }

    /// Connects to the replicas that are new behind a name, and lets go of those no longer there.
    async fn follow(
        self: &Arc<Self>,
        origin: &Origin,
        trust: &TlsTrust,
        replicas: &mut HashMap<SocketAddr, AbortOnDropHandle<()>>,
    ) -> Result<(), String> {
        let Ok(Ok(found)) = timeout(RESOLVE_TIMEOUT, lookup_host((origin.host(), origin.port()))).await else {
            return Err("its name does not resolve".into());
        };
        let found: Vec<_> = found.collect();
        replicas.retain(|address, task| found.contains(address) && !task.is_finished());
        let new = found.into_iter().filter(|address| !replicas.contains_key(address));
        let joined = join_all(new.map(|address| async move {
            let (mut replica, healthy) = Replica::connect(self.service, origin, address, trust).await?;
            let membership = Membership { members: self.clone(), link: replica.link() };
            membership.report(Some(healthy));
            let task = tokio::spawn(async move {
                while let Some(healthy) = replica.next_health().await {
                    membership.report(Some(healthy));
                }
            });
            Ok((address, AbortOnDropHandle::new(task)))
        }));
        let mut outcome = Ok(());
        for replica in joined.await {
            match replica {
                Ok(replica) => replicas.extend([replica]),
                Err(failure) => outcome = Err(failure),
            }
        }
        outcome
    }
}

/// Keeps a replica in the pool until it is dropped.
struct Membership {
    members: Arc<Members>,
    link: Link,
}

impl Membership {
    fn report(&self, healthy: Option<bool>) {
        let mut links = self.members.links.lock();
        links.retain(|(link, _)| !link.is(&self.link));
        links.extend(healthy.map(|healthy| (self.link.clone(), healthy)));
        self.members.healthy.send_replace(links.iter().any(|(_, healthy)| *healthy));
        let state = healthy.map_or("gone", |healthy| if healthy { "healthy" } else { "unhealthy" });
        tracing::info!(service = self.members.service, address = %self.link.address(), "replica is {state}");
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.report(None);
    }
}
