use prost::Message;
use prost_reflect::{Kind, Value};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{DynamicMessage, MessageDescriptor, SerializeOptions, descriptors, encoded_to_json};

fn any_value(kind: &Kind, random: &mut StdRng) -> Value {
    match kind {
        Kind::Bool => Value::Bool(random.random()),
        Kind::Int32 => Value::I32(*[0, 7, -1, i32::MIN, i32::MAX].choose(random).unwrap()),
        Kind::Int64 => Value::I64(*[0, 7, -1, i64::MIN, i64::MAX].choose(random).unwrap()),
        Kind::Enum(_) => Value::EnumNumber(random.random_range(-1..12)),
        Kind::String => Value::String(["", "Ana", "\"美\\咲\n"].choose(random).unwrap().to_string()),
        Kind::Message(kind) if kind.package_name() != "google.protobuf" => Value::Message(any_message(kind, random)),
        other => Value::default_value(other),
    }
}

fn any_message(kind: &MessageDescriptor, random: &mut StdRng) -> DynamicMessage {
    let mut message = DynamicMessage::new(kind.clone());
    for field in kind.fields() {
        match random.random_range(0..3) {
            0 => {}
            count if field.is_list() => {
                message.set_field(&field, Value::List((0..count).map(|_| any_value(&field.kind(), random)).collect()));
            }
            _ => message.set_field(&field, any_value(&field.kind(), random)),
        }
    }
    message
}

#[test]
fn every_message_of_the_api_is_written_as_the_reference_writes_it() {
    let mut random = StdRng::seed_from_u64(300);
    let kinds: Vec<_> = descriptors().all_messages().filter(|kind| kind.full_name().starts_with("boliche.")).collect();
    assert!(kinds.len() > 100);
    for kind in kinds.iter().cycle().take(kinds.len() * 20) {
        let message = any_message(kind, &mut random);
        let mut reference = serde_json::Serializer::new(Vec::new());
        message.serialize_with_options(&mut reference, &SerializeOptions::new().skip_default_fields(false)).unwrap();

        // A newer service may send fields that this gateway does not know: here 1000, of three wire types.
        let unknown = [0xc0, 0x3e, 1, 0xc2, 0x3e, 1, 0, 0xc5, 0x3e, 0, 0, 0, 0];
        let written = encoded_to_json(kind, &[&message.encode_to_vec()[..], &unknown].concat()).unwrap();
        assert_eq!(written, String::from_utf8(reference.into_inner()).unwrap(), "{}", kind.full_name());
    }
}

#[test]
fn bytes_that_are_no_such_message_are_an_error() {
    let kind = descriptors().get_message_by_name("boliche.scoring.v1.ScoreFramesResponse").unwrap();
    for bytes in [&[0x0a][..], &[0x0a, 9, 0], &[0x08, 1], &[0xff; 12]] {
        assert!(encoded_to_json(&kind, bytes).is_err(), "{bytes:?}");
    }
}
