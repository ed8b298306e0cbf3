//! The API as data, for routing, reflection and JSON.

use std::{io, sync::LazyLock};

use prost_reflect::{DescriptorPool, DynamicMessage, SerializeOptions};

/// With google.rpc, so that grpcurl can print an error's details.
pub(crate) const SETS: [&[u8]; 5] = [
    boliche_proto::FILE_DESCRIPTOR_SET,
    tonic_types::pb::FILE_DESCRIPTOR_SET,
    tonic_health::pb::FILE_DESCRIPTOR_SET,
    tonic_reflection::pb::v1::FILE_DESCRIPTOR_SET,
    tonic_reflection::pb::v1alpha::FILE_DESCRIPTOR_SET,
];

/// Every service and message that a Boliche server can speak.
pub fn descriptors() -> &'static DescriptorPool {
    #[expect(clippy::expect_used, reason = "the sets are compiled in")]
    static POOL: LazyLock<DescriptorPool> = LazyLock::new(|| {
        let mut pool = DescriptorPool::new();
        for set in SETS {
            pool.decode_file_descriptor_set(set).expect("a valid descriptor set");
        }
        pool
    });
    &POOL
}

/// Writes a message of the API as protobuf's canonical JSON.
pub fn to_json<M: prost::Name>(message: &M) -> io::Result<String> {
    let kind = descriptors().get_message_by_name(&M::full_name()).ok_or(io::ErrorKind::Unsupported)?;
    let mut dynamic = DynamicMessage::new(kind);
    dynamic.transcode_from(message)?;
    dynamic_to_json(&dynamic)
}

/// Likewise, when its type is known only at run time. Zero values are written too, since a gutter ball is a 0.
pub fn dynamic_to_json(message: &DynamicMessage) -> io::Result<String> {
    let mut serializer = serde_json::Serializer::new(Vec::new());
    message.serialize_with_options(&mut serializer, &SerializeOptions::new().skip_default_fields(false))?;
    String::from_utf8(serializer.into_inner()).map_err(io::Error::other)
}
