//! Times on the venue's clocks, as text.

use jiff::civil::DateTime;

/// How the API writes a time on the venue's clocks.
pub(super) const LOCAL_FORMAT: &str = "%Y-%m-%dT%H:%M";

pub(super) fn local_text(time: DateTime) -> String {
    time.strftime(LOCAL_FORMAT).to_string()
}
