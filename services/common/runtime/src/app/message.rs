//! Reads a request's one message, and refuses it if unpacking or decoding it would take too much memory.

use std::io::Read;

use bytes::{Buf, BufMut, Bytes, BytesMut};
use flate2::bufread::GzDecoder;
use http_body_util::BodyExt;
use prost::encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field};
use prost_reflect::{Kind, MessageDescriptor};
use tonic::{Status, body::Body};

use crate::{MAX_MESSAGE_BYTES, MAX_NESTED_MESSAGES, status};

/// A compression flag and a length.
const HEADER_BYTES: usize = 5;

/// A message whose header has been read.
pub(super) struct Incoming {
    body: Body,
    buffer: BytesMut,
    compressed: bool,
    length: usize,
}

impl Incoming {
    pub(super) async fn begin(body: Body) -> Result<Self, Status> {
        let mut this = Self { body, buffer: BytesMut::new(), compressed: false, length: 0 };
        loop {
            if let Some(&[flag, ref length @ ..]) = this.buffer.first_chunk::<HEADER_BYTES>() {
                (this.compressed, this.length) = (flag != 0, u32::from_be_bytes(*length) as usize);
                return if this.length > MAX_MESSAGE_BYTES { Err(status::too_large()) } else { Ok(this) };
            }
            this.read_more().await.ok_or_else(|| status::malformed("it ends early"))?;
        }
    }

    /// The most bytes that it can come to. Deflate packs about 1,000 into one at best.
    pub(super) fn weight(&self) -> usize {
        if self.compressed { self.length.saturating_mul(1_032).min(MAX_MESSAGE_BYTES) } else { self.length }
    }

    /// The whole message with its header, uncompressed.
    pub(super) async fn finish(mut self, kind: &MessageDescriptor) -> Result<Bytes, Status> {
        // Reads to the end of the request, or HTTP/2 would reset the stream.
        while self.buffer.len() <= HEADER_BYTES + self.length && self.read_more().await.is_some() {}
        if self.buffer.len() != HEADER_BYTES + self.length {
            return Err(status::malformed("its length is not the one in its header"));
        }
        let framed = if self.compressed { inflate(payload(&self.buffer))? } else { self.buffer.freeze() };
        // A nested message takes two bytes at the least.
        if framed.len() > 2 * MAX_NESTED_MESSAGES && count_nested(payload(&framed), kind) > MAX_NESTED_MESSAGES {
            return Err(status::too_intricate());
        }
        Ok(framed)
    }

    async fn read_more(&mut self) -> Option<()> {
        let frame = self.body.frame().await?.ok()?;
        self.buffer.extend_from_slice(frame.data_ref()?);
        Some(())
    }
}

fn payload(framed: &[u8]) -> &[u8] {
    framed.get(HEADER_BYTES..).unwrap_or_default()
}

fn inflate(packed: &[u8]) -> Result<Bytes, Status> {
    let mut plain = Vec::new();
    let read = GzDecoder::new(packed).take(MAX_MESSAGE_BYTES as u64 + 1).read_to_end(&mut plain);
    read.map_err(|_| status::malformed("it is compressed, but not with gzip"))?;
    let length = u32::try_from(plain.len()).ok().filter(|_| plain.len() <= MAX_MESSAGE_BYTES);
    let mut framed = BytesMut::with_capacity(HEADER_BYTES + plain.len());
    framed.put_u8(0);
    framed.put_u32(length.ok_or_else(status::too_large)?);
    framed.put_slice(&plain);
    Ok(framed.freeze())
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
