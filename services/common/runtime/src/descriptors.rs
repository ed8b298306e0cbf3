//! The API as data, for routing, reflection and JSON.

use std::sync::LazyLock;

use boliche_proto::scoring::v1::Discipline;
use prost_reflect::DescriptorPool;

/// With google.rpc, so that grpcurl can print an error's details.
pub(crate) const SETS: [&[u8]; 5] = [
    boliche_proto::FILE_DESCRIPTOR_SET,
    tonic_types::pb::FILE_DESCRIPTOR_SET,
    include_bytes!(concat!(env!("OUT_DIR"), "/health.binpb")),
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

/// Every discipline that the API has, which prost does not list.
pub fn disciplines() -> impl Iterator<Item = Discipline> {
    (1..).map_while(|number| Discipline::try_from(number).ok())
}
