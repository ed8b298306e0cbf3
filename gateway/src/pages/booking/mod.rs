//! Who is to come: reservations and their timeline, the waiting list, and groups.

mod axis;
mod form;
mod group;
mod reservation;
mod timeline;
mod waiting;

use axum::{Router, routing::get};
use boliche_proto::desk::v1::Reservation;
use jiff::civil::Date;
use serde::Deserialize;

use super::{Site, text::Lang};

pub(super) fn routes() -> Router<Site> {
    Router::new()
        .route("/reservations", get(timeline::page))
        .route("/groups/{id}", get(group::page))
        .route("/panels/book", get(form::book))
        .route("/panels/reservation/{id}", get(reservation::panel))
        .route("/panels/move-reservation/{id}", get(form::change))
        .route("/panels/join", get(waiting::join))
        .route("/panels/waiting/{id}", get(waiting::party))
        .route("/panels/open-group", get(group::open))
}

/// The panel that a reservation opens.
pub(super) fn panel_of(Reservation { id, league_id, league_week, .. }: &Reservation) -> String {
    if *league_week > 0 { format!("league-date/{league_id}?week={league_week}") } else { format!("reservation/{id}") }
}

/// `?date=`, which is a business day; blank for the present one.
#[derive(Deserialize)]
pub(super) struct OnDay {
    #[serde(default)]
    pub(super) date: String,
}

/// Such as "3–6, 9".
pub(super) fn lane_list(lanes: &[i32]) -> String {
    let runs = lanes.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        lone => lone.iter().map(i32::to_string).collect(),
    });
    Vec::from_iter(runs).join(", ")
}

impl Lang {
    /// A date of the API, with its day of the week.
    pub(super) fn long_date(self, date: &str) -> String {
        let Ok(date) = date.parse::<Date>() else { return date.to_owned() };
        format!("{}, {}", self.weekday(date.weekday().to_monday_one_offset()), date.strftime(self.date_format()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adjacent_lanes_are_written_as_a_range() {
        assert_eq!(lane_list(&[1, 3, 4, 5, 9, 10]), "1, 3–5, 9–10");
        assert_eq!(lane_list(&[]), "");
    }

    #[test]
    fn a_date_has_its_weekday() {
        assert_eq!(Lang::English.long_date("2026-03-13"), "Friday, 13 Mar 2026");
        assert_eq!(Lang::Portuguese.long_date("2026-03-15"), "Domingo, 15/03/2026");
    }
}
