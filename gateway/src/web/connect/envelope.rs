//! How a stream carries each message: a byte of flags, its length in four bytes, and then the message.

use async_stream::try_stream;
use axum::body::Body;
use boliche_runtime::{MAX_MESSAGE_BYTES, refusal, too_large};
use bytes::{Bytes, BytesMut};
use futures_util::Stream;
use http_body_util::Limited;
use tonic::{Code, Status};

use crate::web::json::unread;

pub(super) const COMPRESSED: u8 = 1;
pub(super) const END_OF_STREAM: u8 = 2;

const HEADER_BYTES: usize = 5;

pub(super) fn wrap(flags: u8, message: &[u8]) -> Bytes {
    // A reply is far below 4 GiB, even as JSON.
    let length = u32::try_from(message.len()).unwrap_or(u32::MAX);
    [&[flags][..], &length.to_be_bytes(), message].concat().into()
}

/// Each message of a request as it comes, with its flags. Together they may be as large as one.
pub(super) fn unwrap_all(body: Body) -> impl Stream<Item = Result<(u8, Bytes), Status>> {
    try_stream! {
        let mut begun = BytesMut::new();
        for await data in Body::new(Limited::new(body, HEADER_BYTES + MAX_MESSAGE_BYTES)).into_data_stream() {
            begun.extend_from_slice(&data.map_err(unread)?);
            while let Some(message) = take_first(&mut begun)? {
                yield message;
            }
        }
        if !begun.is_empty() {
            Err(malformed("it ends early"))?;
        }
    }
}

/// `None` until all of it is there.
fn take_first(begun: &mut BytesMut) -> Result<Option<(u8, Bytes)>, Status> {
    let Some(&[flags, ref length @ ..]) = begun.first_chunk::<HEADER_BYTES>() else { return Ok(None) };
    let length = u32::from_be_bytes(*length) as usize;
    if flags > COMPRESSED {
        return Err(malformed("its first byte is neither 0 nor 1"));
    }
    if length > MAX_MESSAGE_BYTES {
        return Err(too_large());
    }
    let whole = HEADER_BYTES + length;
    Ok((begun.len() >= whole).then(|| (flags, begun.split_to(whole).freeze().slice(HEADER_BYTES..))))
}

pub(super) fn malformed(cause: &str) -> Status {
    let message = format!("the request is not one message in Connect's envelope: {cause}");
    refusal(Code::InvalidArgument, "MALFORMED_REQUEST", message)
}

#[cfg(test)]
mod tests {
    use futures_util::{TryStreamExt, stream};

    use super::*;

    #[tokio::test]
    async fn messages_come_whole_however_they_were_cut() {
        let sent =
            [(0, &b"one"[..]), (0, b""), (COMPRESSED, b"a longer one")].map(|(flags, it)| (flags, Bytes::from(it)));
        let all = sent.each_ref().map(|(flags, message)| wrap(*flags, message)).concat();
        for size in 1..=all.len() {
            let pieces: Vec<_> = all.chunks(size).map(|piece| Ok::<_, Status>(piece.to_vec())).collect();
            let got: Vec<_> = unwrap_all(Body::from_stream(stream::iter(pieces))).try_collect().await.unwrap();
            assert_eq!(got, sent);
        }
    }
}
