//! Generates the lanes' API again, with the same bytes on the wire, but with `Encoded` scorecards and layouts.

use std::{env, error::Error, fs};

use prost::Message;
use tonic_prost_build::{Config, FileDescriptorSet};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::var("DEP_BOLICHE_PROTO_DESCRIPTORS")?;
    println!("cargo::rerun-if-changed={path}");
    let mut descriptors = FileDescriptorSet::decode(fs::read(path)?.as_slice())?;
    descriptors
        .file
        .retain(|file| ["boliche.lane.v1", "boliche.scoring.v1", "google.protobuf"].contains(&file.package()));

    let mut config = Config::new();
    config.enable_type_names();
    tonic_prost_build::configure()
        .build_client(false)
        .extern_path(".boliche.scoring.v1", "::boliche_proto::scoring::v1")
        .extern_path(".boliche.scoring.v1.Scorecard", "crate::wire::encoded::Card")
        .extern_path(".boliche.scoring.v1.Layout", "crate::wire::encoded::SheetLayout")
        .compile_fds_with_config(descriptors, config)?;
    Ok(())
}
