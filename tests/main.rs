//! End-to-end tests: the real binary, over real sockets. They are one program, so that they link once.

#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

mod board_game_replay;
mod board_game_tables;
mod bowlers;
mod browser;
mod compose;
mod console;
mod crowd;
mod damage_pages;
mod desk;
mod erasure;
mod exporter;
mod gateway;
mod install;
mod journal;
mod lane_pages;
mod lanes;
mod league;
mod manual;
mod match_night;
mod pages;
mod proxy;
mod scoring;
mod screens;
mod sensor;
mod soak;
mod staff_pages;
mod support;
