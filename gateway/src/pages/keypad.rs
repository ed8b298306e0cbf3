//! The keypad of a party.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::{
    lane::v1::{ChangeKind, Session, Step},
    scoring::v1::Layout,
};

use super::{
    countdown::Countdown,
    lane::open_session,
    pair::{self, Pair},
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
    lane: i32,
    pair: Option<Pair>,
    follows: Follows,
    time_is_up: bool,
}

/// A lane from party to party, or a party from lane to lane.
pub(super) enum Follows {
    Lane,
    Party,
}

/// Which lane of a match's pair. It stays right when the match is moved.
#[derive(serde::Deserialize)]
pub(super) struct Half {
    #[serde(default)]
    even: bool,
}

pub(super) async fn of_party(visit: Visit, Path(id): Path<String>, Query(Half { even }): Query<Half>) -> Page {
    let session = open_session(&visit, id).await?;
    let lane = session.lane + i32::from(even && session.fixture.is_some());
    render(&Keypad::new(visit, session, lane, Follows::Party).await)
}

impl Keypad {
    pub(super) async fn new(visit: Visit, mut session: Session, lane: i32, follows: Follows) -> Self {
        pair::narrow(&mut session, lane);
        let time_is_up = Countdown::of(&session.clock).is_some_and(Countdown::is_up);
        let (pair, layout) = (Pair::of(&visit, &session, lane).await, session.layout.clone().unwrap_or_default());
        Self { visit, sheet: Sheet::current(&session).ranked(), layout, session, lane, pair, follows, time_is_up }
    }

    fn watch(&self) -> String {
        let own = match self.follows {
            Follows::Lane => format!("lane {}", self.lane),
            Follows::Party => format!("session {}", self.session.id),
        };
        self.pair.iter().fold(own, |own, pair| format!("{own} {}", pair.subject))
    }

    fn address_of(&self, lane: &i32) -> String {
        match self.follows {
            Follows::Lane => format!("/lanes/{lane}/keypad"),
            Follows::Party => format!("?even={}", *lane != self.session.lane),
        }
    }

    fn is_practice(&self) -> bool {
        self.pair.as_ref().is_some_and(|pair| pair.practice)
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
