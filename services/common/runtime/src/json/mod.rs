//! Protobuf's canonical JSON, with zero values written too, since a gutter ball is a 0.
//!
//! It is written straight from the encoded message. Decoding into a `DynamicMessage` first takes some seventy times the
//! message's size in memory, so that is left to the rare types that have no [`Layout`].

mod layout;
#[cfg(test)]
mod tests;

use std::io;

use prost::encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field};
use prost_reflect::{DynamicMessage, MessageDescriptor, SerializeOptions};
use serde::{
    Serialize, Serializer,
    ser::{Error, SerializeMap, SerializeSeq},
};

use self::layout::{Field, Kind, Layout, Presence};
use crate::descriptors;

/// Above what the API's large replies swell by, so that their text is not moved as it grows.
const SWELLING: usize = 6;

/// Writes a message of the API.
pub fn to_json<M: prost::Name>(message: &M) -> io::Result<String> {
    let kind = descriptors().get_message_by_name(&M::full_name()).ok_or(io::ErrorKind::Unsupported)?;
    encoded_to_json(&kind, &message.encode_to_vec())
}

/// Likewise from its bytes, when its type is known only at run time.
pub fn encoded_to_json(kind: &MessageDescriptor, bytes: &[u8]) -> io::Result<String> {
    let mut text = Vec::with_capacity(bytes.len().saturating_mul(SWELLING));
    serde_json::to_writer(&mut text, &Value(&Kind::of_message(kind), Encoded::Bytes(bytes)))?;
    String::from_utf8(text).map_err(io::Error::other)
}

#[derive(Clone, Copy)]
enum Encoded<'a> {
    Varint(u64),
    Bytes(&'a [u8]),
}

/// A message's values in the order sent, each with its field's number. No layout has a field of a fixed width.
fn split(mut bytes: &[u8]) -> Option<Vec<(u32, Encoded<'_>)>> {
    let mut values = Vec::new();
    while !bytes.is_empty() {
        match decode_key(&mut bytes).ok()? {
            (number, WireType::Varint) => values.push((number, Encoded::Varint(decode_varint(&mut bytes).ok()?))),
            (number, WireType::LengthDelimited) => {
                let length = usize::try_from(decode_varint(&mut bytes).ok()?).ok()?;
                values.push((number, Encoded::Bytes(bytes.split_off(..length)?)));
            }
            (number, other) => skip_field(other, number, &mut bytes, DecodeContext::default()).ok()?,
        }
    }
    Some(values)
}

struct Value<'a>(&'a Kind, Encoded<'a>);

impl Serialize for Value<'_> {
    #[expect(clippy::cast_possible_truncation, reason = "protobuf defines an int32 as a varint's low bits")]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (self.0, self.1) {
            (Kind::Bool, Encoded::Varint(value)) => out.serialize_bool(value != 0),
            (Kind::Int32, Encoded::Varint(value)) => out.serialize_i32(value as i32),
            (Kind::Int64, Encoded::Varint(value)) => out.collect_str(&value.cast_signed()),
            (Kind::Enum(names), Encoded::Varint(value)) => match names.get_value(value as i32) {
                Some(named) => out.serialize_str(named.name()),
                None => out.serialize_i32(value as i32),
            },
            (Kind::String, Encoded::Bytes(text)) => out.serialize_str(str::from_utf8(text).map_err(Error::custom)?),
            (Kind::Message(layout), Encoded::Bytes(bytes)) => write_message(layout, bytes, out),
            (Kind::Dynamic(kind), Encoded::Bytes(bytes)) => DynamicMessage::decode(kind.clone(), bytes)
                .map_err(Error::custom)?
                .serialize_with_options(out, &SerializeOptions::new().skip_default_fields(false)),
            _ => Err(Error::custom("a field has the wrong wire type")),
        }
    }
}

fn write_message<S: Serializer>(Layout(fields): &Layout, bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
    let values = split(bytes).ok_or_else(|| Error::custom("a message is malformed"))?;
    let mut object = out.serialize_map(None)?;
    for field in fields {
        let last = || values.iter().rfind(|(number, _)| *number == field.number).map(|&(_, value)| value);
        let zero = if field.kind.is_varint() { Encoded::Varint(0) } else { Encoded::Bytes(&[]) };
        let value = match field.presence {
            Presence::Always => last().or(Some(zero)),
            Presence::Optional => last(),
            Presence::List => object.serialize_entry(&field.name, &List(field, &values)).map(|()| None)?,
        };
        if let Some(value) = value {
            object.serialize_entry(&field.name, &Value(&field.kind, value))?;
        }
    }
    object.end()
}

/// The values of one repeated field, among all those of a message.
struct List<'a>(&'a Field, &'a [(u32, Encoded<'a>)]);

impl Serialize for List<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (Self(Field { number, kind, .. }, values), mut list) = (self, out.serialize_seq(None)?);
        for &(_, value) in values.iter().filter(|(other, _)| other == number) {
            match value {
                Encoded::Bytes(mut packed) if kind.is_varint() => {
                    while !packed.is_empty() {
                        let value = decode_varint(&mut packed).map_err(Error::custom)?;
                        list.serialize_element(&Value(kind, Encoded::Varint(value)))?;
                    }
                }
                value => list.serialize_element(&Value(kind, value))?,
            }
        }
        list.end()
    }
}
