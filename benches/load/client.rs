//! A bare gRPC client, so that the load takes as little of the machine as it can.

use bytes::{Bytes, BytesMut};
use h2::client::SendRequest;
use http::{HeaderValue, Request, Uri};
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
        let head = Request::post(self.uri.clone())
            .header("content-type", HeaderValue::from_static("application/grpc"))
            .header("te", HeaderValue::from_static("trailers"));
        let mut sender = self.sender.clone().ready().await.unwrap();
        let (response, mut request) = sender.send_request(head.body(()).unwrap(), false).unwrap();
        request.send_data(framed, true).unwrap();

        let (head, mut body) = response.await.unwrap().into_parts();
        let mut reply = BytesMut::new();
        while let Some(chunk) = body.data().await.transpose().unwrap() {
            body.flow_control().release_capacity(chunk.len()).unwrap();
            reply.extend_from_slice(&chunk);
        }
        let trailers = body.trailers().await.unwrap().unwrap_or(head.headers);
        assert!(trailers.get("grpc-status").is_some_and(|status| status == "0"), "{trailers:?}");
        reply.freeze().slice(5..)
    }
}
