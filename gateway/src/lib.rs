//! Boliche's one port: gRPC, JSON and the venue's screens.
