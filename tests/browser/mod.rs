//! The pages in a real Chromium: `cargo test -p boliche --test e2e browser -- --ignored`.

mod access;
mod chromium;
mod damage;
mod desk;
mod keypad;
mod layout;
mod live;
mod table;
