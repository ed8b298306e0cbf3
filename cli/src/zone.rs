//! The flag that says what time it is at the venue. The gateway and the desk must be given the same.

use jiff::tz::TimeZone;

#[derive(clap::Args)]
pub(crate) struct ZoneArgs {
    /// The venue's time zone, such as America/Sao_Paulo [default: the system's]
    #[arg(long, env = "BOLICHE_TIME_ZONE", value_name = "ZONE", value_parser = TimeZone::get)]
    time_zone: Option<TimeZone>,
}

impl ZoneArgs {
    pub(crate) fn zone(self) -> TimeZone {
        self.time_zone.unwrap_or_else(|| TimeZone::try_system().unwrap_or(TimeZone::UTC))
    }
}
