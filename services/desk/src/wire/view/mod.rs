//! What callers are shown.

mod booking;
mod house;
mod money;

pub(crate) use self::{
    booking::{free_time, group, reservation, session_ids, stay, waiting_party},
    house::{day, prices, settings},
    money::{bill, report, summary},
};
