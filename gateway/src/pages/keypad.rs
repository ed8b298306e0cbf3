//! The keypad of a party.

use askama::Template;
use axum::extract::Path;
use boliche_proto::{
    lane::v1::{ChangeKind, Session, Step},
    scoring::v1::Layout,
};

use super::{
    countdown::Countdown,
    lane::open_session,
    sheet::Sheet,
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "keypad.html")]
pub(super) struct Keypad {
    visit: Visit,
    session: Session,
    sheet: Sheet,
    layout: Layout,
    /// What the page follows: a lane from party to party, or a party from lane to lane.
    watch: String,
    time_is_up: bool,
}

pub(super) async fn of_party(visit: Visit, Path(id): Path<String>) -> Page {
    let (watch, session) = (format!("session {id}"), open_session(&visit, id).await?);
    render(&Keypad::new(visit, session, watch))
}

impl Keypad {
    pub(super) fn new(visit: Visit, session: Session, watch: String) -> Self {
        let time_is_up = Countdown::of(&session.clock).is_some_and(Countdown::is_up);
        let layout = session.layout.clone().unwrap_or_default();
        Self { visit, sheet: Sheet::current(&session).ranked(), layout, session, watch, time_is_up }
    }

    fn offers_next_game(&self) -> bool {
        self.session.can_start_next_game && (self.visit.staff || !self.time_is_up)
    }

    fn offers_undo(&self) -> bool {
        if self.visit.staff { self.session.can_undo } else { self.session.guests_can_undo }
    }

    /// A correction may have wiped it.
    fn has_frame(&self, step: &Step) -> bool {
        self.sheet.rows.iter().any(|row| row.line.player_id == step.player_id && row.begun(step.frame).is_some())
    }

    fn describe(&self, step: &Step) -> String {
        let (lang, frame) = (self.visit.lang, step.frame);
        let pins_have_values = self.layout.pins.iter().any(|pin| pin.value > 1);
        match (step.kind(), step.mark.as_str()) {
            (ChangeKind::FrameCorrected, _) => lang.undo_correction(frame),
            (ChangeKind::FrameHandedOver, _) => lang.undo_hand_over(frame),
            (_, "X") => lang.undo_strike(frame),
            (_, "/") => lang.undo_spare(frame),
            (_, mark) if mark.ends_with('F') => lang.undo_foul(frame),
            _ if step.pins > 0 && pins_have_values => lang.undo_points(step.pins, frame),
            _ => lang.undo_pins(step.pins, frame),
        }
    }
}
