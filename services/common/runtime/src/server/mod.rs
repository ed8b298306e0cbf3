//! Puts an app on a port: accepts connections, hands out their requests, and drains them at the end.

mod probes;
mod protocol;

use std::{convert::Infallible, pin::pin, sync::Arc, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use http::{
    StatusCode, Version,
    header::{CONTENT_TYPE, ORIGIN},
};
use hyper::{body::Incoming, service::service_fn};
use hyper_util::rt::TokioIo;
use tokio::{
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};
use tokio_util::{either::Either, sync::CancellationToken, task::TaskTracker};
use tonic::body::Body;

use crate::{
    App, Request, Response, Ticket, TlsIdentity,
    admission::{Admission, Connection, Connections, Cutoff, Download, Upload},
    socket::{Socket, after_others},
    telemetry,
};

const MAX_CONNECTIONS: usize = 10_000;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
const IDLE_TIMEOUT: Duration = Duration::from_secs(60);
const DRAIN_TIMEOUT: Duration = Duration::from_secs(3);

type Http = Box<dyn Fn(Request) -> BoxFuture<'static, Response> + Send + Sync>;

/// An [`App`], and what else its port answers.
pub struct Server {
    app: App,
    http: Http,
    tls: Option<TlsIdentity>,
    admission: Arc<Admission>,
    idle_timeout: Duration,
}

impl Server {
    /// Serves the app's gRPC, the probes, and `/metrics`.
    pub fn new(app: App) -> Self {
        Self::with_http(app, |request| async move {
            match request.uri().path() {
                "/metrics" => telemetry::metrics_page().await,
                _ => probes::plain(StatusCode::NOT_FOUND),
            }
        })
    }

    /// Serves the app's gRPC and the probes. Every other request goes to `http`, which must admit it by its [`Ticket`].
    pub fn with_http<F>(app: App, http: impl Fn(Request) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Response> + Send + 'static,
    {
        let (http, admission) = (Box::new(move |request| http(request).boxed()), Admission::new(app.is_public()));
        Self { app, http, tls: None, admission, idle_timeout: IDLE_TIMEOUT }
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
    pub fn run(self, listener: TcpListener, stop: BoxFuture<'_, ()>) -> BoxFuture<'_, ()> {
        // Boxed, so that HTTP is compiled in this crate, as optimized as it is, and not in each that calls this.
        self.run_until(listener, stop).boxed()
    }

    async fn run_until(self, listener: TcpListener, stop: BoxFuture<'_, ()>) {
        let (server, tasks, draining) = (Arc::new(self), TaskTracker::new(), CancellationToken::new());
        let connections = Connections::new(MAX_CONNECTIONS);
        let accept = async {
            loop {
                match listener.accept().await {
                    Ok((tcp, _)) => {
                        let cutoff = Arc::<Cutoff>::default();
                        let serve = server.clone().serve(tcp, connections.open(cutoff.clone()), draining.clone());
                        tasks.spawn(cutoff.supervise(Box::pin(serve)));
                    }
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
        tasks.close();
        timeout(DRAIN_TIMEOUT, tasks.wait()).await.ok();
    }

    async fn serve(
        self: Arc<Self>,
        tcp: TcpStream,
        connection: Arc<Connection>,
        draining: CancellationToken,
    ) -> Option<()> {
        protocol::tune(&tcp).ok()?;
        let stream = match &self.tls {
            Some(tls) => {
                Either::Left(Box::new(timeout(HANDSHAKE_TIMEOUT, tls.acceptor().accept(tcp)).await.ok()?.ok()?))
            }
            None => Either::Right(tcp),
        };
        let service = service_fn(|request| self.clone().exchange(request, connection.clone()));
        let builder = protocol::http();
        let mut http = pin!(builder.serve_connection(TokioIo::new(Socket::new(stream)), service));
        tokio::select! {
            outcome = after_others(&mut http) => return outcome.ok(),
            () = draining.cancelled() => {}
            () = connection.until_idle(self.idle_timeout) => {}
        }
        http.as_mut().graceful_shutdown();
        timeout(DRAIN_TIMEOUT, http).await.ok()?.ok()
    }

    async fn exchange(
        self: Arc<Self>,
        request: http::Request<Incoming>,
        connection: Arc<Connection>,
    ) -> Result<http::Response<Download>, Infallible> {
        let ticket = Ticket::new(self.admission.clone(), connection);
        let reply = self.answer(request.map(|body| Body::new(Upload::new(body, ticket.clone()))), ticket.clone());
        Ok(reply.await.map(|body| Download::new(body, ticket)))
    }

    fn answer(&self, mut request: Request, ticket: Ticket) -> BoxFuture<'static, Response> {
        let content_type = request.headers().get(CONTENT_TYPE).map(|value| value.as_bytes());
        let is_grpc = matches!(content_type, Some(b"application/grpc" | b"application/grpc+proto"));
        // A browser names its origin in every POST. It must not get round the HTTP side's guards by claiming gRPC.
        if is_grpc && request.version() == Version::HTTP_2 && !request.headers().contains_key(ORIGIN) {
            self.app.clone().call(request, ticket).boxed()
        } else if let Some(response) = probes::answer(&request, &self.app) {
            std::future::ready(response).boxed()
        } else {
            request.extensions_mut().insert(ticket);
            (self.http)(request)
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
        tokio::spawn(server.run(listener, std::future::pending().boxed()));
        for opening in ["", "GET /metrics HTTP/1.1\r\n", "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"] {
            let mut tcp = TcpStream::connect(address).await.unwrap();
            tcp.write_all(opening.as_bytes()).await.unwrap();
            let closed = timeout(IDLE_TIMEOUT / 2, tcp.read_to_end(&mut Vec::new())).await;
            assert!(closed.is_ok(), "{opening:?}");
        }
    }
}
