//! Reads a request's one message, and refuses it if unpacking or decoding it would take too much memory.

use std::io::Read;

use bytes::{Buf, Bytes, BytesMut};
use flate2::bufread::GzDecoder;
use http::{HeaderName, header::CONTENT_LENGTH};
use http_body_util::BodyExt;
use prost::encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field};
use prost_reflect::{Kind, MessageDescriptor};
use tonic::{Status, body::Body};

use crate::{
    Caller, MAX_MESSAGE_BYTES, MAX_NESTED_MESSAGES, Request, Ticket,
    framing::{self, HEADER_BYTES},
    heavy, status,
};

const ENCODING: HeaderName = HeaderName::from_static("grpc-encoding");

/// Deflate packs about this many bytes into one at best.
const BEST_PACKING: usize = 1_032;

/// Gives the message with its header, uncompressed. It is read whole, so that a slow sender holds up nothing behind this
/// server.
pub(super) async fn read(
    request: Request,
    kind: &MessageDescriptor,
    ticket: &Ticket,
) -> Result<http::Request<Bytes>, Status> {
    let (mut head, body) = request.into_parts();
    head.headers.remove(CONTENT_LENGTH);
    let encoding = head.headers.remove(ENCODING);
    let (compressed, mut framed) = receive(body).await?;
    // A client may name an encoding and then leave a message as it is, so only a compressed one is refused.
    if compressed && encoding.is_some_and(|encoding| encoding != "gzip" && encoding != "identity") {
        return Err(status::unsupported_encoding());
    }
    let caller = Caller::named_in(&head.headers);
    if compressed {
        // Most are small, and must not wait behind heavy work to show it.
        framed = match inflate(&framed, heavy::LIGHT_BYTES)? {
            Some(plain) => plain,
            None => {
                let weight = framed.len().saturating_mul(BEST_PACKING);
                let whole = move || inflate(&framed, MAX_MESSAGE_BYTES)?.ok_or_else(status::too_large);
                heavy::run(&caller, weight, whole).await?
            }
        };
        ticket.hold_request(framed.len())?;
    }
    // A nested message takes two bytes at the least.
    if framed.len() > 2 * MAX_NESTED_MESSAGES {
        let (message, kind) = (framing::payload(&framed), kind.clone());
        if heavy::run(&caller, framed.len(), move || Ok(count_nested(&message, &kind))).await? > MAX_NESTED_MESSAGES {
            return Err(status::too_intricate());
        }
    }
    Ok(http::Request::from_parts(head, framed))
}

/// Whether it is compressed, and its bytes. It reads to the end of the request, or HTTP/2 would reset the stream.
async fn receive(mut body: Body) -> Result<(bool, Bytes), Status> {
    let mut framed = BytesMut::new();
    loop {
        let data = body.frame().await.transpose()?.and_then(|frame| frame.into_data().ok());
        framed.extend_from_slice(data.as_deref().unwrap_or_default());
        match (framing::header(&framed), data.is_none()) {
            (Some((_, length)), _) if length > MAX_MESSAGE_BYTES => return Err(status::too_large()),
            (Some((compressed, length)), true) if framed.len() == HEADER_BYTES + length => {
                return Ok((compressed, framed.freeze()));
            }
            (Some((_, length)), ended) if ended || framed.len() > HEADER_BYTES + length => {
                return Err(status::malformed("its length is not the one in its header"));
            }
            (None, true) => return Err(status::malformed("it ends early")),
            _ => {}
        }
    }
}

/// `None` if it comes to more than `limit`.
fn inflate(framed: &Bytes, limit: usize) -> Result<Option<Bytes>, Status> {
    let mut plain = Vec::new();
    let read = GzDecoder::new(framing::payload(framed).reader()).take(limit as u64 + 1).read_to_end(&mut plain);
    read.map_err(|_| status::malformed("it is compressed, but not with gzip"))?;
    (plain.len() <= limit).then(|| framing::frame(&plain)).transpose()
}

/// Counts up to the first malformed byte, where decoding stops too. No request type is recursive, so this ends.
fn count_nested(mut bytes: &[u8], kind: &MessageDescriptor) -> usize {
    let mut count = 0;
    while let Ok((number, wire_type)) = decode_key(&mut bytes) {
        let mut value = bytes;
        if skip_field(wire_type, number, &mut bytes, DecodeContext::default()).is_err() {
            break;
        }
        if let (WireType::LengthDelimited, Some(Kind::Message(inner))) =
            (wire_type, kind.get_field(number).map(|field| field.kind()))
        {
            decode_varint(&mut value).ok();
            count += 1 + count_nested(value.get(..value.remaining() - bytes.remaining()).unwrap_or_default(), &inner);
        }
    }
    count
}
