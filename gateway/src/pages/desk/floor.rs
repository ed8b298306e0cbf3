//! The desk's own page: every lane, and beside them whoever waits, is due or owes.

use askama::Template;
use boliche_proto::{
    desk::v1::{Board, Group, Reservation, desk_service_server::SERVICE_NAME as DESK},
    venue::v1::Venue,
};
use boliche_runtime::heavy;
use jiff::Timestamp;
use prost::Message;

use super::{stage::Stage, tile::Tile};
use crate::pages::{
    booking::lane_list,
    money::Currency,
    visit::{Page, Visit, render},
};

const ARRIVALS_SHOWN: usize = 3;
/// A reservation that begins this soon can be seated in one tap.
const DUE_SECONDS: i64 = 30 * 60;

#[derive(Template)]
#[template(path = "desk/floor.html")]
struct Floor<'a> {
    visit: &'a Visit,
    venue: &'a Venue,
    /// Empty unless `booking`.
    board: &'a Board,
    /// The visitor is staff, and the desk service has answered.
    booking: bool,
    tiles: Vec<Tile<'a>>,
    parked: Vec<Tile<'a>>,
    currency: Currency,
    now: i64,
}

impl Floor<'_> {
    fn lanes_in_play(&self) -> usize {
        self.tiles.iter().filter(|tile| tile.stage.has_party()).count()
    }

    fn lanes_over(&self) -> usize {
        self.tiles.iter().filter(|tile| tile.is_to_close()).count()
    }

    fn arrivals(&self) -> impl Iterator<Item = &Reservation> {
        self.board.reservations.iter().take(ARRIVALS_SHOWN)
    }

    /// A party on one lane needs no ranking beyond its own screen's.
    fn groups(&self) -> impl Iterator<Item = &Group> {
        self.board.groups.iter().filter(|group| group.lanes.len() > 1)
    }

    fn is_due(&self, reservation: &Reservation) -> bool {
        reservation.start_time.is_some_and(|start| start.seconds <= self.now + DUE_SECONDS)
    }

    fn is_late(&self, reservation: &Reservation) -> bool {
        reservation.start_time.is_some_and(|start| start.seconds + 60 <= self.now)
    }

    fn service_name(&self, service: &str) -> String {
        match service.split('.').nth(1) {
            Some("lane") => self.visit.lang.lane_service(),
            Some("scoring") => self.visit.lang.scoring_service(),
            Some("boardgame") => self.visit.lang.board_service(),
            Some("desk") => self.visit.lang.desk_service(),
            Some("league") => self.visit.lang.league_service(),
            Some("bowler") => self.visit.lang.bowler_service(),
            _ => service.to_owned(),
        }
    }

    fn desk_is_down(&self) -> bool {
        self.venue.unavailable.iter().any(|service| service == DESK)
    }
}

pub(super) async fn page(visit: Visit) -> Page {
    let (venue, board) = tokio::join!(visit.venue(Vec::new()), visit.desk_board());
    let mut venue = venue?;
    // The board may fail where the notices did not, and missing bills must not pass for none.
    if board.is_none() && visit.desk().is_ok() && !venue.unavailable.iter().any(|service| service == DESK) {
        venue.unavailable.push(DESK.to_owned());
    }
    let caller = visit.site.keys.caller(&visit.headers);
    heavy::run(&caller, venue.encoded_len(), move || {
        let (booking, board) = (board.is_some(), &board.unwrap_or_default());
        let (tiles, parked) = Tile::all(&venue, board);
        let currency = Currency::new(visit.lang, board.settings.as_ref().map_or("", |settings| &settings.currency));
        let now = Timestamp::now().as_second();
        Ok(render(&Floor { visit: &visit, venue: &venue, board, booking, tiles, parked, currency, now }))
    })
    .await?
}
