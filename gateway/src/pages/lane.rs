//! A lane's overhead screen and keypad.

use askama::Template;
use axum::{extract::Path, response::IntoResponse};
use boliche_proto::{
    lane::v1::{BestGame, Block, GetLaneRequest, GetLaneResponse, Session},
    scoring::v1::Layout,
    venue::v1::Venue,
};
use http::header::SET_COOKIE;
use prost_types::Timestamp;

use super::{
    keypad::{Follows, Keypad},
    name_width,
    pair::{self, Pair},
    problem::Problem,
    sheet::Sheet,
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "overhead.html")]
struct Overhead {
    visit: Visit,
    session: Session,
    sheet: Sheet,
    layout: Layout,
    lane: i32,
    pair: Option<Pair>,
}

#[derive(Template)]
#[template(path = "free_lane.html")]
struct FreeLane {
    visit: Visit,
    lane: i32,
    reserved_from: Option<Timestamp>,
    best_games: Vec<BestGame>,
    best_five_pin_games: Vec<BestGame>,
    /// The page is a keypad, where staff can open the lane.
    keypad: bool,
}

#[derive(Template)]
#[template(path = "blocked_lane.html")]
struct BlockedLane {
    visit: Visit,
    lane: i32,
    block: Block,
}

#[derive(Template)]
#[template(path = "damaged_lane.html")]
struct DamagedLane {
    visit: Visit,
    lane: i32,
    /// The page is a keypad, where staff can close the lane.
    keypad: bool,
}

pub(super) async fn overhead(visit: Visit, Path(lane): Path<i32>) -> Page {
    show(visit, lane, false).await
}

pub(super) async fn keypad(visit: Visit, Path(lane): Path<i32>) -> impl IntoResponse {
    let pairing = visit.site.keys.renewed_pairing(&visit.headers);
    (pairing.map(|cookie| [(SET_COOKIE, cookie)]), show(visit, lane, true).await)
}

async fn show(visit: Visit, lane: i32, keypad: bool) -> Page {
    let state = match visit.api().lanes().get_lane(GetLaneRequest { lane }).await.map_err(Problem::from) {
        Err(Problem::Damaged) => return render(&DamagedLane { visit, lane, keypad }),
        state => state?.into_inner(),
    };
    match state {
        GetLaneResponse { session: Some(session), .. } if keypad => {
            render(&Keypad::new(visit, session, lane, Follows::Lane).await)
        }
        GetLaneResponse { session: Some(mut session), .. } => {
            let (pair, layout) = (Pair::of(&visit, &session, lane).await, session.layout.clone().unwrap_or_default());
            pair::narrow(&mut session, lane);
            render(&Overhead { visit, sheet: Sheet::current(&session).ranked(), layout, session, lane, pair })
        }
        GetLaneResponse { block: Some(block), .. } => render(&BlockedLane { visit, lane, block }),
        GetLaneResponse { .. } => {
            let Venue { best_games, best_five_pin_games, .. } =
                if keypad { Venue::default() } else { visit.venue(vec![lane]).await? };
            let reserved_from = visit.site.notices.reserved_from(lane);
            render(&FreeLane { reserved_from, visit, lane, best_games, best_five_pin_games, keypad })
        }
    }
}

pub(super) async fn open_session(visit: &Visit, id: String) -> Result<Session, Problem> {
    let session = visit.session(id).await.map_err(Problem::of_live_screen)?;
    if session.close_time.is_some() { Err(Problem::Ended) } else { Ok(session) }
}
