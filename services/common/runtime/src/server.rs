//! Puts an app on a port: accepts connections, bounds them, and drains them at the end.

use std::{
    convert::Infallible,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use futures_util::{FutureExt, future::BoxFuture};
use http::{
    StatusCode, Version,
    header::{CONTENT_TYPE, ORIGIN},
};
use http_body_util::BodyExt;
use hyper::{body::Incoming, service::service_fn};
use hyper_util::{
    rt::{TokioExecutor, TokioIo, TokioTimer},
    server::conn::auto,
};
use tokio::{
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};
use tokio_util::{either::Either, sync::CancellationToken, task::TaskTracker};
use tonic::body::Body;

use crate::{App, Request, Response, TlsIdentity, socket::Socket, telemetry};

const MAX_CONNECTIONS: usize = 10_000;

/// Above the app's own bounds, so that one call too many is refused, not left to wait at its caller.
const MAX_STREAMS_PER_CONNECTION: u32 = 16_384;
const MAX_HEAD_BYTES: u32 = 16 << 10;
const MAX_UNSENT_BYTES_PER_STREAM: usize = 64 << 10;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
const IDLE_TIMEOUT: Duration = Duration::from_secs(60);
const PING_EVERY: Duration = Duration::from_secs(30);
const DRAIN_TIMEOUT: Duration = Duration::from_secs(3);

type Http = Box<dyn Fn(Request) -> BoxFuture<'static, Response> + Send + Sync>;

/// An [`App`], and what else its port answers.
pub struct Server {
    app: App,
    http: Http,
    tls: Option<TlsIdentity>,
    idle_timeout: Duration,
}

impl Server {
    /// Serves the app's gRPC, and `/metrics`.
    pub fn new(app: App) -> Self {
        Self::with_http(app, |request| async move {
            if request.uri().path() == "/metrics" {
                return telemetry::metrics_page();
            }
            let mut response = Response::default();
            *response.status_mut() = StatusCode::NOT_FOUND;
            response
        })
    }

    /// Serves the app's gRPC, and gives every other request to `http`.
    pub fn with_http<F>(app: App, http: impl Fn(Request) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Response> + Send + 'static,
    {
        Self { app, http: Box::new(move |request| http(request).boxed()), tls: None, idle_timeout: IDLE_TIMEOUT }
    }

    /// Accepts only TLS, if there is an identity.
    pub fn tls(self, tls: Option<TlsIdentity>) -> Self {
        Self { tls, ..self }
    }

    /// Whether it accepts only TLS.
    pub fn is_tls(&self) -> bool {
        self.tls.is_some()
    }

    /// Serves until `stop`. Then it reports `NOT_SERVING`, ends the streams, and gives other calls a few seconds.
    pub async fn run(self, listener: TcpListener, stop: impl Future<Output = ()>) {
        let (server, connections, draining) = (Arc::new(self), TaskTracker::new(), CancellationToken::new());
        let accept = async {
            loop {
                match listener.accept().await {
                    Ok((tcp, _)) if connections.len() < MAX_CONNECTIONS => {
                        connections.spawn(server.clone().serve_connection(tcp, draining.clone()));
                    }
                    Ok(_) => tracing::debug!("refused a connection: {MAX_CONNECTIONS} are open"),
                    Err(error) => {
                        // Mostly a lack of file descriptors, which passes as connections close.
                        tracing::warn!(%error, "cannot accept a connection");
                        sleep(Duration::from_millis(250)).await;
                    }
                }
            }
        };
        tokio::select! { () = stop => {}, () = accept => {} }
        drop(listener);
        server.app.stop();
        draining.cancel();
        connections.close();
        timeout(DRAIN_TIMEOUT, connections.wait()).await.ok();
    }

    async fn serve_connection(self: Arc<Self>, tcp: TcpStream, draining: CancellationToken) -> Option<()> {
        tcp.set_nodelay(true).ok()?;
        let stream = match &self.tls {
            Some(tls) => Either::Left(Box::new(timeout(HANDSHAKE_TIMEOUT, tls.0.accept(tcp)).await.ok()?.ok()?)),
            None => Either::Right(tcp),
        };
        let activity = Activity::default();
        let service = service_fn(|request: http::Request<Incoming>| {
            let busy = activity.begin();
            // The body holds `busy`, so that a connection with a long stream is not closed as idle.
            let mark = |body: Body| body.map_err(move |error| (error, &busy).0);
            self.answer(request.map(Body::new)).map(|response| Ok::<_, Infallible>(response.map(mark)))
        });
        let builder = protocol();
        let mut connection = pin!(builder.serve_connection(TokioIo::new(Socket::new(stream)), service));
        tokio::select! {
            outcome = &mut connection => return outcome.ok(),
            () = draining.cancelled() => {}
            () = activity.until_idle(self.idle_timeout) => {}
        }
        connection.as_mut().graceful_shutdown();
        timeout(DRAIN_TIMEOUT, connection).await.ok()?.ok()
    }

    fn answer(&self, request: Request) -> BoxFuture<'static, Response> {
        let content_type = request.headers().get(CONTENT_TYPE).map(|value| value.as_bytes());
        let is_grpc = matches!(content_type, Some(b"application/grpc" | b"application/grpc+proto"));
        // A browser names its origin in every POST. It must not get round the HTTP side's guards by claiming gRPC.
        if is_grpc && request.version() == Version::HTTP_2 && !request.headers().contains_key(ORIGIN) {
            self.app.clone().call(request).boxed()
        } else {
            (self.http)(request)
        }
    }
}

fn protocol() -> auto::Builder<TokioExecutor> {
    let mut builder = auto::Builder::new(TokioExecutor::new());
    builder
        .http1()
        .timer(TokioTimer::new())
        .header_read_timeout(IDLE_TIMEOUT)
        .max_buf_size(MAX_UNSENT_BYTES_PER_STREAM);
    builder
        .http2()
        .timer(TokioTimer::new())
        .keep_alive_interval(PING_EVERY)
        .max_concurrent_streams(MAX_STREAMS_PER_CONNECTION)
        // A gateway cancels all of a lost client's calls at once, which must not pass for an attack.
        .max_pending_accept_reset_streams(MAX_STREAMS_PER_CONNECTION as usize)
        .max_header_list_size(MAX_HEAD_BYTES)
        .max_send_buf_size(MAX_UNSENT_BYTES_PER_STREAM);
    builder
}

/// Whether a connection is in use. Each request holds a clone until it is answered.
#[derive(Default)]
struct Activity(Arc<AtomicBool>);

impl Activity {
    fn begin(&self) -> Self {
        self.0.store(true, Ordering::Relaxed);
        Self(self.0.clone())
    }

    async fn until_idle(&self, period: Duration) {
        loop {
            sleep(period).await;
            if !self.0.swap(false, Ordering::Relaxed) && Arc::strong_count(&self.0) == 1 {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    #[tokio::test]
    async fn a_connection_that_asks_nothing_is_closed() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let server = Server { idle_timeout: Duration::from_millis(20), ..Server::new(App::builder("idle").build()) };
        tokio::spawn(server.run(listener, std::future::pending()));
        for opening in ["", "GET /metrics HTTP/1.1\r\n", "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"] {
            let mut tcp = TcpStream::connect(address).await.unwrap();
            tcp.write_all(opening.as_bytes()).await.unwrap();
            let closed = timeout(PING_EVERY, tcp.read_to_end(&mut Vec::new())).await;
            assert!(closed.is_ok(), "{opening:?}");
        }
    }
}
