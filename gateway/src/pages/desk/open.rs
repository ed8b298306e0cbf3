//! The panels of a lane with no party: opening it, and putting it back in service.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::{
    desk::v1::{CheckStayRequest, CheckStayResponse, GetSettingsRequest, Reservation, Settings},
    lane::v1::Block,
};
use prost_types::Timestamp;
use serde::Deserialize;

use super::{stage::Stage, vacancy::Vacancy};
use crate::pages::visit::{Page, Visit, render};

const LANES_OFFERED: usize = 4;

/// What is typed so far. A field that is absent has the house's default, and one that is no number counts as blank.
#[derive(Deserialize)]
pub(super) struct Typed {
    players: Option<String>,
    games: Option<String>,
    minutes: Option<String>,
}

#[derive(Template)]
#[template(path = "desk/open_lane.html")]
struct OpenLane {
    visit: Visit,
    lane: i32,
    settings: Settings,
    party: CheckStayRequest,
    stay: CheckStayResponse,
    /// When the lane's next reservation begins.
    reserved: Option<Timestamp>,
    /// Other lanes, if this one is no longer free.
    instead: Option<Vec<Vacancy>>,
}

impl OpenLane {
    fn clash(&self) -> Option<&Reservation> {
        self.stay.reservations.first().filter(|_| self.instead.is_none())
    }
}

pub(super) async fn panel(visit: Visit, Path(lane): Path<i32>, Query(typed): Query<Typed>) -> Page {
    visit.require_staff()?;
    let (venue, (settings, party, stay)) = tokio::join!(visit.venue(vec![lane]), plan(&visit, lane, &typed));
    let (venue, mut instead) = (venue?, None);
    let reserved = Vacancy::all(&venue).pop().and_then(|free| free.reserved);
    if venue.lanes.iter().any(|lane| Stage::of(lane) != Stage::Free) {
        let mut free = Vacancy::all(&visit.venue(Vec::new()).await?);
        // The nearest, but first those that nobody has reserved within the party's stay.
        let end = stay.end_time.map_or(i64::MAX, |end| end.seconds);
        free.sort_by_key(|free| (free.reserved.is_some_and(|start| start.seconds < end), free.lane.abs_diff(lane)));
        free.truncate(LANES_OFFERED);
        instead = Some(free);
    }
    render(&OpenLane { visit, lane, settings, party, stay, reserved, instead })
}

/// The house's defaults, the party as typed, and the reservations in its way. Lanes open without the desk too.
async fn plan(visit: &Visit, lane: i32, typed: &Typed) -> (Settings, CheckStayRequest, CheckStayResponse) {
    let house = visit.ask_desk(async |mut desk| desk.get_settings(GetSettingsRequest {}).await).await;
    let answered = house.is_some();
    let settings = house.and_then(|house| house.settings);
    let settings = settings.unwrap_or_else(|| Settings { limited_guests: true, ..Settings::default() });
    let number = |text: &Option<String>, default| text.as_ref().map_or(default, |text| text.parse().unwrap_or(0));
    let party = CheckStayRequest {
        lane,
        players: number(&typed.players, 1),
        minutes_bought: number(&typed.minutes, settings.default_minutes),
        games_bought: number(&typed.games, settings.default_games),
    };
    let stay = if answered { visit.ask_desk(async |mut desk| desk.check_stay(party).await).await } else { None };
    (settings, party, stay.unwrap_or_default())
}

#[derive(Template)]
#[template(path = "desk/blocked.html")]
struct Blocked {
    visit: Visit,
    lane: i32,
    block: Option<Block>,
}

pub(super) async fn blocked(visit: Visit, Path(lane): Path<i32>) -> Page {
    visit.require_staff()?;
    let block = visit.venue(vec![lane]).await?.lanes.pop().and_then(|lane| lane.block);
    render(&Blocked { visit, lane, block })
}
