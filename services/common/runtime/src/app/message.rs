//! Reads a request's one message, and refuses it if unpacking or decoding it would take too much memory.

use bytes::{Buf, Bytes, BytesMut};
use http::{HeaderName, header::CONTENT_LENGTH};
use http_body_util::BodyExt;
use prost::encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field};
use prost_reflect::{Kind, MessageDescriptor};
use tonic::{Status, body::Body};

use crate::{
    Caller, MAX_MESSAGE_BYTES, MAX_NESTED_MESSAGES, Request, Ticket,
    framing::{self, HEADER_BYTES},
    gzip, heavy, status,
};

const ENCODING: HeaderName = HeaderName::from_static("grpc-encoding");

/// The size of a full game in a batch.
const ENTRY_BYTES: usize = 24;

/// Gives the message with its header, uncompressed. It is read whole, so that a slow sender holds up nothing behind this
/// server.
pub(super) async fn read(request: &mut Request, kind: &MessageDescriptor, ticket: &Ticket) -> Result<Bytes, Status> {
    let (compressed, mut framed) = receive(request.body_mut()).await?;
    let headers = request.headers_mut();
    headers.remove(CONTENT_LENGTH);
    let encoding = headers.remove(ENCODING);
    // These two are rare, and boxed so that they do not make every call's future larger.
    if compressed {
        // A client may name an encoding and then leave a message as it is, so only a compressed one is refused.
        if encoding.is_some_and(|encoding| encoding != "gzip" && encoding != "identity") {
            return Err(status::unsupported_encoding());
        }
        framed = Box::pin(unpack(framed, Caller::named_in(headers), ticket)).await?;
    }
    // A nested message takes two bytes at the least.
    if framed.len() > 2 * MAX_NESTED_MESSAGES {
        Box::pin(check_nesting(framing::payload(&framed), kind.clone(), Caller::named_in(headers))).await?;
    }
    Ok(framed)
}

async fn unpack(framed: Bytes, caller: Caller, ticket: &Ticket) -> Result<Bytes, Status> {
    framing::frame(&gzip::unpack(framing::payload(&framed), &caller, ticket).await?)
}

async fn check_nesting(message: Bytes, kind: MessageDescriptor, caller: Caller) -> Result<(), Status> {
    let count = heavy::run(&caller, message.len(), move || Ok(count_nested(&message, &kind))).await?;
    if count > MAX_NESTED_MESSAGES { Err(status::too_intricate()) } else { Ok(()) }
}

/// A measure of the work that a request asks for, in bytes. An entry of a batch costs much the same even if it is empty.
pub(super) fn weight(framed: &[u8]) -> usize {
    let (mut rest, mut entries) = (framed.get(HEADER_BYTES..).unwrap_or_default(), 0);
    while framed.len() <= heavy::LIGHT_BYTES
        && let Ok((number, wire_type)) = decode_key(&mut rest)
        && skip_field(wire_type, number, &mut rest, DecodeContext::default()).is_ok()
    {
        entries += 1;
    }
    framed.len().max(entries * ENTRY_BYTES)
}

/// Whether it is compressed, and its bytes. It reads to the end of the request, or HTTP/2 would reset the stream.
async fn receive(body: &mut Body) -> Result<(bool, Bytes), Status> {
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

#[cfg(test)]
mod tests {
    use boliche_proto::scoring::v1::BatchScoreFramesRequest;
    use prost::Message;

    use super::*;

    #[test]
    fn many_empty_games_are_heavy_though_their_bytes_are_few() {
        for (games, is_heavy) in [(100, false), (8_000, true)] {
            let batch = BatchScoreFramesRequest { games: vec![Default::default(); games], totals_only: false };
            assert_eq!(weight(&framing::frame(&batch.encode_to_vec()).unwrap()) > heavy::LIGHT_BYTES, is_heavy);
        }
    }
}
