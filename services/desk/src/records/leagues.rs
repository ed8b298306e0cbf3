//! The lanes that leagues hold, as their feed tells of them. So they stay held while the league service is away.

use boliche_journal::{Batch, Consumer, Entry};
use boliche_proto::league::v1::{LeagueDate, WatchDatesResponse};
use jiff::civil::DateTime;
use prost::Message;
use tonic::Status;

use super::{Booked, Records};
use crate::{
    rules::{Booking, Kind, Opening, Party, Slot, Span, Stage, nearest_to_local, to_local},
    wire::status::status,
};

impl Records {
    pub(crate) fn leagues(&self) -> Consumer {
        self.store.consumer("leagues")
    }

    /// Keyed by date, so that some days are one range.
    pub(crate) fn league_batch(WatchDatesResponse { dates, cursor }: WatchDatesResponse) -> Batch {
        let entry = |held: LeagueDate| {
            let value = (!held.lanes.is_empty()).then(|| held.encode_to_vec());
            Entry { key: format!("{}/{}", held.date, held.league_id), revision: 0, value }
        };
        Batch { entries: dates.into_iter().map(entry).collect(), cursor }
    }

    /// Those that may touch `span`, each as a reservation.
    pub(super) async fn league_dates(&self, span: Span) -> Result<Vec<Booked>, Status> {
        let date = |moment| to_local(&self.zone, moment).date();
        // "~" comes after every id.
        let (after, before) = (date(span.start.plus_hours(-24)).to_string(), format!("{}/~", date(span.end)));
        let all = self.leagues().all_entries(&after, &before).await.map_err(status)?;
        Ok(all.iter().filter_map(|(_, value)| self.as_reservation(LeagueDate::decode(&**value).ok()?)).collect())
    }

    fn as_reservation(&self, held: LeagueDate) -> Option<Booked> {
        let start = format!("{}T{}", held.date, held.start_time_of_day).parse::<DateTime>().ok()?;
        let start = nearest_to_local(&self.zone, start);
        let party = Party { name: held.name, players: held.players, ..Party::default() };
        let kind = Kind::Reservation(Slot { start, minutes: held.minutes, lanes: held.lanes });
        let mut booking = Booking::open(Opening { party, kind, demo: false, turns: Vec::new(), plan: None }, start);
        // Unlike a party that is seated, a match has bought no time, so its date goes on holding the lanes.
        booking.stage = if held.started { Stage::Seating } else { Stage::Expected };
        Some(Booked { id: held.league_id, made: start, booking, league_week: Some(held.week) })
    }
}
