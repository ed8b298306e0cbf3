//! The panels in which a party sorts out who bowls, and whose frame was whose.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::lane::v1::{GetGameRequest, Player, Session};
use serde::Deserialize;

use super::{
    lane::open_session,
    line_ups,
    problem::Problem,
    sheet::{Row, Sheet},
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "panels/players.html")]
struct Players {
    visit: Visit,
    session: Session,
    sheet: Sheet,
    /// The visitor is a limited guest.
    limited: bool,
}

pub(super) async fn panel(visit: Visit, Path(id): Path<String>) -> Page {
    let session = open_session(&visit, id).await?;
    if let Some(fixture) = session.fixture.clone() {
        return line_ups::panel(visit, session, fixture).await;
    }
    render(&Players {
        limited: (session.limited_guests && !visit.staff) || visit.is_tablet_of(&session),
        sheet: Sheet::current(&session),
        visit,
        session,
    })
}

/// The ids as JSON, with this player one place earlier; `None` for the first.
pub(super) fn order_with_earlier(session: &Session, player: &Player) -> Option<String> {
    let mut ids = Vec::from_iter(session.players.iter().map(|player| player.id.as_str()));
    let place = ids.iter().position(|&id| id == player.id)?;
    ids.swap(place.checked_sub(1)?, place);
    Some(serde_json::Value::from(ids).to_string())
}

pub(super) fn substitute_for<'a>(session: &'a Session, player: &Player) -> Option<&'a Player> {
    session.substitutes.iter().find(|waiting| waiting.player_id == player.id)?.substitute.as_ref()
}

impl Players {
    fn can_be_put_up(&self, player: &Player) -> bool {
        let waits = |row: &Row| row.line.player_id == player.id && !row.card.complete && row.turn.is_none();
        !player.away && self.sheet.rows.iter().any(waits)
    }

    fn allows_no_tap(&self) -> bool {
        self.session.layout.as_ref().is_some_and(|layout| layout.allows_no_tap)
    }
}

#[derive(Deserialize)]
pub(super) struct Misplaced {
    game: i32,
    player: String,
    frame: i32,
}

#[derive(Template)]
#[template(path = "panels/wrong_turn.html")]
struct WrongTurn {
    visit: Visit,
    session: Session,
    game: i32,
    frame: i32,
    /// The line that has the frame.
    holder: Row,
    others: Vec<Row>,
}

pub(super) async fn wrong_turn(visit: Visit, Path(id): Path<String>, Query(asked): Query<Misplaced>) -> Page {
    let (session, Misplaced { game, player, frame }) = (open_session(&visit, id.clone()).await?, asked);
    let found = visit.api().lanes().get_game(GetGameRequest { session_id: id, game }).await?.into_inner();
    let mut others = Sheet::new(found.game.unwrap_or_default(), &session).rows;
    let place = others.iter().position(|row| row.line.player_id == player && row.begun(frame).is_some());
    let holder = others.remove(place.ok_or(Problem::NotFound)?);
    render(&WrongTurn { visit, session, game, frame, holder, others })
}

impl WrongTurn {
    /// Only the latest frame of a line can leave it, and only for a line that is between two frames.
    fn can_take(&self, row: &Row) -> bool {
        let is_latest = self.holder.begun(self.frame.saturating_add(1)).is_none();
        is_latest && row.card.next_ball.as_ref().is_some_and(|next| next.ball == 1)
    }
}
