//! Scoring, by the service and by the command.

mod command;
mod service;
