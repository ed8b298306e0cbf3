//! A bare HTTP/2 client, for what an ordinary one would not do.

use bytes::Bytes;
use h2::{
    SendStream,
    client::{ResponseFuture, SendRequest},
};
use tokio::net::TcpStream;

use super::Server;

/// One connection.
pub(crate) struct Http2 {
    sender: SendRequest<Bytes>,
    url: String,
}

/// A message with its gRPC header.
pub(crate) fn framed(message: &impl prost::Message) -> Bytes {
    [&[0][..], &u32::try_from(message.encoded_len()).unwrap().to_be_bytes(), &message.encode_to_vec()].concat().into()
}

impl Http2 {
    /// The server may send `window` bytes of each reply, and more only as they are released.
    pub(crate) async fn connect(server: &Server, window: u32) -> Self {
        let tcp = TcpStream::connect(&server.address).await.unwrap();
        tcp.set_nodelay(true).unwrap();
        let mut builder = h2::client::Builder::new();
        builder.initial_window_size(window).initial_connection_window_size(1 << 30);
        let (sender, connection) = builder.handshake(tcp).await.unwrap();
        tokio::spawn(connection);
        Self { sender, url: server.url.clone() }
    }

    /// Sends the head of a POST, and leaves its body to the caller.
    pub(crate) async fn begin(&self, path: &str, headers: &[(&str, &str)]) -> (ResponseFuture, SendStream<Bytes>) {
        let head = http::Request::post(format!("{}/{path}", self.url));
        let head = headers.iter().fold(head, |head, (name, value)| head.header(*name, *value));
        self.sender.clone().ready().await.unwrap().send_request(head.body(()).unwrap(), false).unwrap()
    }

    pub(crate) async fn post(&self, path: &str, headers: &[(&str, &str)], body: Bytes) -> ResponseFuture {
        let (response, mut request) = self.begin(path, headers).await;
        // The server may have refused it already.
        request.send_data(body, true).ok();
        response
    }
}
