//! `boliche.lane.v1`, as this service writes it: its replies share each scorecard's bytes. See `build.rs`.

#![allow(dead_code, unreachable_pub, clippy::enum_variant_names, clippy::large_enum_variant)]

include!(concat!(env!("OUT_DIR"), "/boliche.lane.v1.rs"));
