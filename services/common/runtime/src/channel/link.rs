//! The connections to one replica. There is one, unless a proxy in between limits how many calls each may carry.

use std::{mem, net::SocketAddr, sync::Arc, time::Duration};

use futures_util::TryFutureExt;
use http::{Uri, Version};
use http_body_util::BodyExt;
use parking_lot::Mutex;
use tokio::time::timeout;

use super::{
    address::Origin,
    connection::{Connection, Failure, Replies, SendError, Slot},
};
use crate::{Request, TlsTrust};

pub(super) const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

/// Of those that take new calls. At nginx's 128 streams each, they carry all that a gateway admits.
const MAX_CONNECTIONS: usize = 128;

/// How often a call is sent while the peer keeps turning it away unprocessed.
const MAX_ATTEMPTS: usize = 20;

#[derive(Clone)]
pub(super) struct Link(Arc<Shared>);

struct Shared {
    address: SocketAddr,
    origin: Origin,
    trust: TlsTrust,
    connections: Mutex<Connections>,
    /// Held while a connection opens, so that the calls that need one share it.
    opening: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Connections {
    open: Vec<Connection>,
    /// Whether any was retired since the last sweep.
    retired: bool,
}

impl Connections {
    fn retire_spent(&mut self) {
        let before = self.open.len();
        self.open.retain_mut(Connection::takes_calls);
        self.retired |= self.open.len() < before;
    }
}

impl Link {
    pub(super) fn new(origin: Origin, address: SocketAddr, trust: TlsTrust) -> Self {
        Self(Arc::new(Shared { address, origin, trust, connections: Mutex::default(), opening: Default::default() }))
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.0.address
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Retires the connections that take no more calls, and tells whether any has been retired since the last sweep.
    pub(super) fn sweep(&self) -> bool {
        let mut connections = self.0.connections.lock();
        connections.retire_spent();
        mem::take(&mut connections.retired)
    }

    /// No method takes a stream of requests, so each is sent whole, and can be sent again.
    pub(super) async fn send(self, request: Request) -> Result<http::Response<Replies>, Failure> {
        let (mut head, body) = request.into_parts();
        let message = body.collect().await?.to_bytes();
        let mut uri = head.uri.into_parts();
        (uri.scheme, uri.authority) = (Some(self.0.origin.scheme.clone()), Some(self.0.origin.authority.clone()));
        (head.uri, head.version, head.extensions) = (Uri::from_parts(uri)?, Version::HTTP_2, Default::default());
        for _ in 0..MAX_ATTEMPTS {
            let slot = match self.reserve() {
                Some(slot) => slot,
                None => Box::pin(timeout(CONNECT_TIMEOUT, self.open())).await.map_err(|_| "no answer")??,
            };
            match slot.send(http::Request::from_parts(head.clone(), ()), message.clone()).await {
                Ok(response) => return Ok(response),
                Err(SendError::Failed(error)) => return Err(error.into()),
                Err(SendError::Unprocessed) => self.0.connections.lock().retire_spent(),
            }
        }
        Err("it refuses every call".into())
    }

    fn reserve(&self) -> Option<Slot> {
        self.0.connections.lock().open.iter().find_map(Connection::reserve)
    }

    /// Room on a new connection, or on the one that another call has opened meanwhile.
    pub(super) async fn open(&self) -> Result<Slot, Failure> {
        let Shared { address, origin, trust, connections, opening } = &*self.0;
        let _turn = opening.lock().await;
        if let Some(slot) = self.reserve() {
            return Ok(slot);
        }
        if connections.lock().open.len() >= MAX_CONNECTIONS {
            return Err("all connections to it are full".into());
        }
        // Twice, since a proxy that reloads hangs up on those that it has only just accepted.
        let connect = || Connection::open(origin, *address, trust);
        let connection = connect().or_else(|_| connect()).await?;
        let slot = connection.reserve().ok_or("it takes no calls")?;
        connections.lock().open.push(connection);
        Ok(slot)
    }
}
