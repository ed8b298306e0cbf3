//! gRPC messages as bytes, for code that passes them on without knowing their type.

use async_stream::try_stream;
use bytes::{BufMut, Bytes, BytesMut};
use futures_util::{StreamExt, TryStreamExt};
use http::{
    HeaderMap, HeaderValue, Method, Uri, Version,
    header::{CONTENT_TYPE, TE},
};
use http_body_util::{BodyExt, Full};
use tonic::{Code, Status, body::Body};

use crate::{Channel, MAX_MESSAGE_BYTES, ReplyStream, Request, status};

/// A compression flag and a length.
pub(crate) const HEADER_BYTES: usize = 5;

/// Whether the message is compressed, and its length. `None` until the whole header is there.
pub(crate) fn header(framed: &[u8]) -> Option<(bool, usize)> {
    let &[flag, ref length @ ..] = framed.first_chunk::<HEADER_BYTES>()?;
    Some((flag != 0, u32::from_be_bytes(*length) as usize))
}

pub(crate) fn payload(framed: &Bytes) -> Bytes {
    framed.slice(HEADER_BYTES.min(framed.len())..)
}

pub(crate) fn frame(message: &[u8]) -> Result<Bytes, Status> {
    let length = u32::try_from(message.len()).ok().filter(|_| message.len() <= MAX_MESSAGE_BYTES);
    let mut framed = BytesMut::with_capacity(HEADER_BYTES + message.len());
    framed.put_u8(0);
    framed.put_u32(length.ok_or_else(status::too_large)?);
    framed.put_slice(message);
    Ok(framed.freeze())
}

pub(crate) fn request(path: Uri, framed: Bytes) -> Request {
    let mut request = Request::new(Body::new(Full::new(framed)));
    (*request.method_mut(), *request.uri_mut(), *request.version_mut()) = (Method::POST, path, Version::HTTP_2);
    request.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
    request.headers_mut().insert(TE, HeaderValue::from_static("trailers"));
    request
}

/// Makes a call with an encoded request, and gives the encoded replies.
pub async fn call_encoded(
    channel: &Channel,
    path: Uri,
    headers: HeaderMap,
    message: &[u8],
) -> Result<ReplyStream<Bytes>, Status> {
    let mut request = request(path, frame(message)?);
    request.headers_mut().extend(headers);
    let Ok(response) = channel.send(request).await;
    match Status::from_header_map(response.headers()) {
        Some(status) => Err(status),
        None => Ok(messages(response.into_body()).map_ok(|framed| payload(&framed)).boxed()),
    }
}

/// The messages of a reply, each with its header. One that came in one piece is not copied.
pub(crate) fn messages(mut body: Body) -> ReplyStream<Bytes> {
    let messages = try_stream! {
        let mut begun = BytesMut::new();
        let trailers = loop {
            let mut data = match body.frame().await.ok_or_else(status::cut_short)??.into_data() {
                Ok(data) => data,
                Err(frame) => break frame.into_trailers().unwrap_or_default(),
            };
            if !begun.is_empty() {
                begun.extend_from_slice(&data);
                if whole_length(&begun).is_none() {
                    continue;
                }
                data = std::mem::take(&mut begun).freeze();
            }
            while let Some(length) = whole_length(&data) {
                yield data.split_to(length);
            }
            begun.extend_from_slice(&data);
        };
        let status = Status::from_header_map(&trailers).unwrap_or_else(status::cut_short);
        if status.code() != Code::Ok {
            Err(status)?;
        }
    };
    messages.boxed()
}

/// The length of the first message with its header, if all of it is there.
fn whole_length(framed: &[u8]) -> Option<usize> {
    header(framed).map(|(_, length)| HEADER_BYTES.saturating_add(length)).filter(|&length| length <= framed.len())
}

#[cfg(test)]
mod tests {
    use futures_util::stream;
    use http_body::Frame;
    use http_body_util::StreamBody;

    use super::*;

    #[tokio::test]
    async fn messages_come_whole_however_they_were_cut_and_a_reply_with_no_status_is_an_error() {
        let sent = [&b"one"[..], b"", b"a longer one"].map(|message| frame(message).unwrap());
        let all = sent.concat();
        for size in 1..=all.len() {
            let frames: Vec<_> = all.chunks(size).map(|chunk| Frame::data(Bytes::copy_from_slice(chunk))).collect();
            let body = Body::new(StreamBody::new(stream::iter(frames).map(Ok::<_, Status>)));
            let got: Vec<_> = messages(body).map(|message| message.map_err(|status| status.code())).collect().await;
            assert_eq!(got, sent.iter().cloned().map(Ok).chain([Err(Code::Unavailable)]).collect::<Vec<_>>());
        }
    }
}
