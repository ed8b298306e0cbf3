//! The peer of a durable ball: a put into etcd, which is also a gRPC call that is on disk before it is answered.

use prost::Message;
use uuid::Uuid;

use crate::{client::Client, peers::Peer, support::framed};

/// About what a ball's event takes, with its request's digest.
const VALUE_BYTES: usize = 64;

#[derive(Message)]
struct PutRequest {
    #[prost(string, tag = 1)]
    key: String,
    #[prost(bytes, tag = 2)]
    value: Vec<u8>,
}

#[derive(Message)]
struct PutResponse {
    #[prost(message, required, tag = 1)]
    header: Header,
}

#[derive(Message)]
struct Header {
    #[prost(int64, tag = 3)]
    revision: i64,
}

pub(crate) struct Putter {
    client: Client,
    revision: i64,
}

impl Putter {
    pub(crate) async fn many(etcd: &Peer, connections: usize, streams: usize) -> Vec<Self> {
        let clients = Client::many(&etcd.address, "etcdserverpb.KV/Put", connections, streams).await;
        clients.into_iter().map(|client| Self { client, revision: 0 }).collect()
    }

    /// Its key is random, as a ball's request id is.
    pub(crate) async fn put(&mut self) {
        let put = PutRequest { key: Uuid::new_v4().to_string(), value: vec![4; VALUE_BYTES] };
        let revision = PutResponse::decode(self.client.call(framed(&put)).await).unwrap().header.revision;
        assert!(revision > self.revision);
        self.revision = revision;
    }
}
