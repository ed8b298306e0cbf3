//! The flag that says what time it is at the venue. Every server that takes it must be given the same.

use clap::{Args, Command};
use jiff::tz::TimeZone;

#[derive(Args)]
pub(crate) struct ZoneArgs {
    /// The venue's time zone, such as America/Sao_Paulo [default: the system's]
    #[arg(long, env = "BOLICHE_TIME_ZONE", value_name = "ZONE", value_parser = TimeZone::get)]
    time_zone: Option<TimeZone>,
}

impl ZoneArgs {
    /// The services of one process share the flag.
    pub(crate) fn add_once(command: Command) -> Command {
        let has_it = command.get_arguments().any(|flag| flag.get_id() == "time_zone");
        if has_it { command } else { Self::augment_args(command) }
    }

    pub(crate) fn zone(self) -> TimeZone {
        self.time_zone.unwrap_or_else(|| TimeZone::try_system().unwrap_or(TimeZone::UTC))
    }
}
