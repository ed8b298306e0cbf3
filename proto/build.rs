//! Generates the messages, clients and servers. protox does the work of `protoc`, so none has to be installed.

use std::{env, error::Error, fs, path::PathBuf};

/// The API. Reflection serves these files and what they import.
const API: [&str; 12] = [
    "boliche/scoring/v1/scoring.proto",
    "boliche/lane/v1/lane.proto",
    "boliche/lane/v1/control.proto",
    "boliche/lane/v1/feed.proto",
    "boliche/lane/v1/match.proto",
    "boliche/lane/v1/sensor.proto",
    "boliche/boardgame/v1/boardgame.proto",
    "boliche/desk/v1/desk.proto",
    "boliche/league/v1/league.proto",
    "boliche/bowler/v1/bowler.proto",
    "boliche/erasure/v1/erasure.proto",
    "boliche/venue/v1/venue.proto",
];

/// The stored formats, which stay out of reflection.
const EVENTS: [&str; 5] = [
    "boliche/bowler/events/v1/events.proto",
    "boliche/desk/events/v1/events.proto",
    "boliche/league/events/v1/events.proto",
    "boliche/lane/events/v1/events.proto",
    "boliche/boardgame/events/v1/events.proto",
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=boliche");
    let mut compiler = protox::Compiler::new(["."])?;
    compiler.include_imports(true).include_source_info(true).open_files(API)?;
    // Encoded by protox, since prost's own descriptor types would drop the `access` option.
    let descriptors = PathBuf::from(env::var("OUT_DIR")?).join("api.binpb");
    fs::write(&descriptors, compiler.encode_file_descriptor_set())?;
    println!("cargo::metadata=descriptors={}", descriptors.display());

    compiler.open_files(EVENTS)?;
    let mut config = tonic_prost_build::Config::new();
    config.enable_type_names();
    tonic_prost_build::configure().compile_fds_with_config(compiler.file_descriptor_set(), config)?;
    Ok(())
}
