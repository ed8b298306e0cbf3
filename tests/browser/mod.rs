//! The pages in real browsers: `cargo test -p boliche --test e2e browser -- --ignored`.

mod access;
mod bills;
mod bookings;
mod bowlers;
mod countdown;
mod damage;
mod desk;
mod driver;
mod erasing;
mod faults;
mod five_pin;
mod friday;
mod keypad;
mod layout;
mod league;
mod live;
mod managing;
mod match_night;
mod names;
mod old;
mod process;
mod table;
mod turns;
