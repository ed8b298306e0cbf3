//! A lane's overhead screen and keypad.

use askama::Template;
use axum::extract::Path;
use boliche_proto::lane::v1::{BestGame, Session};

use super::{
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
}

#[derive(Template)]
#[template(path = "keypad.html")]
struct Keypad {
    visit: Visit,
    session: Session,
    sheet: Sheet,
    /// What the page follows: a lane from party to party, or a party from lane to lane.
    watch: String,
}

#[derive(Template)]
#[template(path = "free_lane.html")]
struct FreeLane {
    visit: Visit,
    lane: i32,
    best_games: Vec<BestGame>,
    /// The page is a keypad, where staff can open the lane.
    keypad: bool,
}

#[derive(Template)]
#[template(path = "damaged_lane.html")]
struct DamagedLane {
    visit: Visit,
    lane: i32,
    /// The page is a keypad, where staff can close the lane.
    keypad: bool,
}

#[derive(Template)]
#[template(path = "panels/players.html")]
struct Players {
    visit: Visit,
    session: Session,
}

pub(super) async fn overhead(visit: Visit, Path(lane): Path<i32>) -> Page {
    match visit.session_on(lane).await.map_err(Problem::from) {
        Ok(Some(session)) => render(&Overhead { visit, sheet: Sheet::current(&session).ranked(), session }),
        Ok(None) => {
            render(&FreeLane { best_games: visit.venue(vec![lane]).await?.best_games, visit, lane, keypad: false })
        }
        Err(Problem::Damaged) => render(&DamagedLane { visit, lane, keypad: false }),
        Err(problem) => Err(problem),
    }
}

pub(super) async fn keypad(visit: Visit, Path(lane): Path<i32>) -> Page {
    match visit.session_on(lane).await.map_err(Problem::from) {
        Ok(Some(session)) => keypad_of(session, format!("lane {lane}"), visit),
        Ok(None) => render(&FreeLane { visit, lane, best_games: Vec::new(), keypad: true }),
        Err(Problem::Damaged) => render(&DamagedLane { visit, lane, keypad: true }),
        Err(problem) => Err(problem),
    }
}

pub(super) async fn party_keypad(visit: Visit, Path(id): Path<String>) -> Page {
    let watch = format!("session {id}");
    keypad_of(open_session(&visit, id).await?, watch, visit)
}

pub(super) async fn players(visit: Visit, Path(id): Path<String>) -> Page {
    render(&Players { session: open_session(&visit, id).await?, visit })
}

pub(super) async fn open_session(visit: &Visit, id: String) -> Result<Session, Problem> {
    let session = visit.session(id).await.map_err(Problem::of_live_screen)?;
    if session.close_time.is_some() { Err(Problem::Ended) } else { Ok(session) }
}

fn keypad_of(session: Session, watch: String, visit: Visit) -> Page {
    render(&Keypad { visit, sheet: Sheet::current(&session).ranked(), session, watch })
}
