//! One message in gzip, as gRPC and Connect send it.

use std::io::Read;

use bytes::Bytes;
use flate2::{
    Compression,
    bufread::{GzDecoder, GzEncoder},
};
use tonic::Status;

use crate::{Caller, MAX_MESSAGE_BYTES, Ticket, heavy, status};

/// Nearly as small as the default level, in half the time.
pub const LEVEL: u8 = 3;

/// Deflate packs about this many bytes into one at best.
const BEST_PACKING: usize = 1_032;

/// Unpacks a request, up to the limit of one, and counts the result against its ticket.
pub async fn unpack(packed: Bytes, caller: &Caller, ticket: &Ticket) -> Result<Vec<u8>, Status> {
    // Most are small, and must not wait behind heavy work to show it.
    if let Some(plain) = inflate(&packed, heavy::LIGHT_BYTES)? {
        return Ok(plain);
    }
    let weight = packed.len().saturating_mul(BEST_PACKING);
    let work = move || inflate(&packed, MAX_MESSAGE_BYTES)?.ok_or_else(status::too_large);
    let plain = heavy::run(caller, weight, work).await?;
    ticket.hold_request(plain.len()).map(|()| plain)
}

/// Packs a reply.
pub fn pack(plain: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    GzEncoder::new(plain, Compression::new(LEVEL.into())).read_to_end(&mut packed).map(|_| packed)
}

/// `None` if it comes to more than `limit`.
fn inflate(packed: &[u8], limit: usize) -> Result<Option<Vec<u8>>, Status> {
    let mut plain = Vec::new();
    let read = GzDecoder::new(packed).take(limit as u64 + 1).read_to_end(&mut plain);
    read.map_err(|_| status::malformed("it is compressed, but not with gzip"))?;
    Ok((plain.len() <= limit).then_some(plain))
}
