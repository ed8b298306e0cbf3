//! The front desk.

mod bills;
mod input;
mod outages;
mod privacy;
mod races;
mod report;
mod reservations;
mod seating;
mod upkeep;
mod waiting;

use std::ops::Deref;

use boliche_proto::{desk::v1::*, lane::v1 as lane};
use prost_types::Timestamp;
use tonic::Status;
use tonic_types::StatusExt;

use crate::support::{Clocked, Data, eventually, players};

/// Makes a call with the fields given, and gives its reply.
macro_rules! call {
    ($client:expr, $method:ident, $request:path $(, $field:ident $(: $value:expr)?)* $(,)?) => {{
        #[allow(clippy::needless_update)]
        let request = { use $request as Request; Request { $($field $(: $value)?,)* ..Default::default() } };
        $client.$method(request).await.map(tonic::Response::into_inner)
    }};
}
use call;

/// A Friday, at noon in Lisbon, whose clocks show UTC in winter.
const FRIDAY: &str = "2026-03-13T12:00Z";

/// Four lanes in Lisbon, on a clock of the test's own.
struct House {
    venue: Clocked,
    data: Data,
}

impl Deref for House {
    type Target = Clocked;

    fn deref(&self) -> &Clocked {
        &self.venue
    }
}

impl House {
    async fn at(now: &str) -> Self {
        Self::on(Data::sqlite(), now).await
    }

    async fn on(data: Data, now: &str) -> Self {
        Self { venue: Clocked::start(&data, 4, "Europe/Lisbon", now.parse().unwrap()).await, data }
    }

    async fn restart_at(self, now: &str) -> Self {
        self.storage.close().await;
        Self::on(self.data, now).await
    }

    /// With 20.00 a game and 90.00 an hour, since a minute ago.
    async fn with_prices(now: &str, bands: Vec<Band>) -> Self {
        let house = Self::at(now).await;
        house.pass_minutes(-1);
        let extras = vec![Extra { name: "Shoes".into(), cents: 800 }];
        let prices = Some(Prices { game_cents: 2000, hour_cents: 9000, bands, extras });
        call!(house.desk(), set_prices, SetPricesRequest, prices).unwrap();
        house.pass_minutes(1);
        house
    }

    fn go_to(&self, now: &str) {
        self.set(now.parse().unwrap());
    }

    async fn open(&self, lane: i32, minutes_bought: i32, rolls: &[i32]) -> String {
        let players = players(&["Ana"]);
        let opened = call!(
            self.lanes(), open_session, lane::OpenSessionRequest, lane, minutes_bought, players, rolls: rolls.into()
        );
        opened.unwrap().session.unwrap().id
    }

    async fn close(&self, id: &str) {
        call!(self.lanes(), close_session, lane::CloseSessionRequest, session_id: id.into()).unwrap();
    }

    async fn reserve(&self, request: CreateReservationRequest) -> Result<Reservation, Status> {
        Ok(self.desk().create_reservation(request).await?.into_inner().reservation.unwrap())
    }

    async fn bill(&self, id: &str) -> Bill {
        call!(self.desk(), get_bill, GetBillRequest, session_id: id.into()).unwrap().bill.unwrap()
    }

    async fn board(&self) -> Board {
        call!(self.desk(), get_board, GetBoardRequest).unwrap().board.unwrap()
    }

    async fn timeline(&self, date: &str) -> Timeline {
        call!(self.desk(), get_timeline, GetTimelineRequest, date: date.into()).unwrap().timeline.unwrap()
    }

    /// Once it has caught up with so many parties.
    async fn report(&self, date: &str, parties: i32) -> DayReport {
        eventually("the report has caught up", async || {
            let reply = call!(self.desk(), get_day_report, GetDayReportRequest, date: date.into());
            reply.unwrap().report.filter(|report| report.party_count == parties)
        })
        .await
    }
}

/// For four people on each lane.
fn reservation(local_start: &str, minutes: i32, lane_count: i32) -> CreateReservationRequest {
    let (name, local_start, players) = ("Silva".into(), local_start.into(), 4 * lane_count);
    CreateReservationRequest { name, players, lane_count, local_start, minutes, ..Default::default() }
}

fn time(text: &str) -> Option<Timestamp> {
    Some(Timestamp { seconds: text.parse::<jiff::Timestamp>().unwrap().as_second(), nanos: 0 })
}

/// By the system's clock, on the minute.
fn in_minutes(minutes: i64) -> Option<Timestamp> {
    Some(Timestamp { seconds: (jiff::Timestamp::now().as_second() / 60 + minutes) * 60, nanos: 0 })
}

/// One figure of a refusal.
fn figure<T: std::fmt::Debug>(outcome: Result<T, Status>, name: &str) -> String {
    outcome.unwrap_err().get_details_error_info().unwrap().metadata.remove(name).unwrap()
}
