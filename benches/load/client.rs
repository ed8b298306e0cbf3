//! A bare client over HTTP/2, so that the load takes as little of the machine as it can.

use bytes::{Bytes, BytesMut};
use h2::{RecvStream, client::SendRequest};
use http::{HeaderValue, Request, Uri, request::Builder, response::Parts};
use tokio::net::TcpStream;

#[derive(Clone)]
pub(crate) struct Client {
    sender: SendRequest<Bytes>,
    uri: Uri,
}

impl Client {
    /// `streams` callers on each of `connections` connections, for the method at `path`.
    pub(crate) async fn many(address: &str, path: &str, connections: usize, streams: usize) -> Vec<Self> {
        let mut clients = Vec::new();
        for _ in 0..connections {
            let tcp = TcpStream::connect(address).await.unwrap();
            tcp.set_nodelay(true).unwrap();
            let mut builder = h2::client::Builder::new();
            builder.initial_window_size(1 << 30).initial_connection_window_size(1 << 30);
            let (sender, connection) = builder.handshake(tcp).await.unwrap();
            tokio::spawn(connection);
            clients.extend(vec![Self { sender, uri: format!("http://{address}/{path}").parse().unwrap() }; streams]);
        }
        clients
    }

    /// Returns the reply's message, and fails unless the status is OK.
    pub(crate) async fn call(&self, framed: Bytes) -> Bytes {
        let head = self.post("application/grpc").header("te", HeaderValue::from_static("trailers"));
        let (head, reply, mut body) = self.exchange(head, framed).await;
        let trailers = body.trailers().await.unwrap().unwrap_or(head.headers);
        assert!(trailers.get("grpc-status").is_some_and(|status| status == "0"), "{trailers:?}");
        reply.slice(5..)
    }

    /// The same with JSON both ways.
    pub(crate) async fn call_json(&self, json: Bytes) -> Bytes {
        let (head, reply, _) = self.exchange(self.post("application/json"), json).await;
        assert_eq!(head.status, 200, "{reply:?}");
        reply
    }

    fn post(&self, content_type: &'static str) -> Builder {
        Request::post(self.uri.clone()).header("content-type", HeaderValue::from_static(content_type))
    }

    async fn exchange(&self, head: Builder, message: Bytes) -> (Parts, Bytes, RecvStream) {
        let mut sender = self.sender.clone().ready().await.unwrap();
        let (response, mut request) = sender.send_request(head.body(()).unwrap(), false).unwrap();
        request.send_data(message, true).unwrap();

        let (head, mut body) = response.await.unwrap().into_parts();
        let mut reply = BytesMut::new();
        while let Some(chunk) = body.data().await.transpose().unwrap() {
            body.flow_control().release_capacity(chunk.len()).unwrap();
            reply.extend_from_slice(&chunk);
        }
        (head, reply.freeze(), body)
    }
}
