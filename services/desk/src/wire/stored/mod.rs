//! Events and rows, to and from their stored form.

mod account;
mod booking;
mod house;
mod party;
