//! What `buf breaking` lets pass, but would break a program in Rust.

use prost::Message;
use prost_types::FileDescriptorSet;

fn methods(descriptors: &[u8]) -> Vec<(String, Vec<String>)> {
    let files = FileDescriptorSet::decode(descriptors).unwrap().file;
    let services = files.iter().flat_map(|file| file.service.iter().map(move |service| (file, service)));
    let names = services.map(|(file, service)| {
        let methods = service.method.iter().map(|method| method.name().to_owned());
        (format!("{}.{}", file.package(), service.name()), methods.collect())
    });
    names.collect()
}

/// Whoever implements its server trait would no longer compile. A new RPC goes into a new service.
#[test]
fn no_released_service_gains_an_rpc() {
    let (released, present) =
        (methods(include_bytes!("../../proto/released.binpb")), methods(boliche_proto::FILE_DESCRIPTOR_SET));
    assert!(!released.is_empty());
    for service in released {
        assert!(present.contains(&service), "{} has other RPCs than it was released with", service.0);
    }
}
