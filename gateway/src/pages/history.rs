//! A session's history, with each run of balls folded away, so that the other changes stand out.

use std::collections::BTreeSet;

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::lane::v1::{Change, ChangeKind, ListChangesRequest, Session};
use boliche_proto::scoring::v1::Ball;

use super::{
    records::Paging,
    visit::{Page, Visit, render},
};

/// The most that the API gives, and four games of six players.
const CHANGES_A_PAGE: i32 = 500;

#[derive(Template)]
#[template(path = "history.html")]
struct History {
    visit: Visit,
    session: Session,
    changes: Vec<Change>,
    next_page: String,
}

pub(super) async fn page(visit: Visit, Path(id): Path<String>, Query(Paging { page }): Query<Paging>) -> Page {
    let request = ListChangesRequest { session_id: id.clone(), page_size: CHANGES_A_PAGE, page_token: page };
    let found = visit.api().lanes().list_changes(request).await?.into_inner();
    let session = visit.session(id).await?;
    render(&History { visit, session, changes: found.changes, next_page: found.next_page_token })
}

/// Those who recorded some balls.
fn actors(balls: &[Change]) -> BTreeSet<&str> {
    balls.iter().map(|ball| ball.actor.as_str()).filter(|actor| !actor.is_empty()).collect()
}

impl History {
    /// Balls that follow each other, or one other change.
    fn runs(&self) -> impl Iterator<Item = (&Change, &[Change])> {
        let runs = self.changes.chunk_by(|a, b| [a.kind(), b.kind()] == [ChangeKind::RollRecorded; 2]);
        runs.filter_map(|run| Some((run.first()?, run)))
    }

    fn kind(&self, change: &Change) -> String {
        let lang = self.visit.lang;
        match change.kind() {
            ChangeKind::Opened => lang.lane_opened(),
            ChangeKind::RollRecorded => lang.ball_recorded(),
            ChangeKind::Undone => lang.undone(),
            ChangeKind::FrameCorrected => lang.frame_corrected(),
            ChangeKind::PlayerAdded => lang.player_added(),
            ChangeKind::PlayerUpdated => lang.player_updated(),
            ChangeKind::PlayerRemoved => lang.player_removed(),
            ChangeKind::GameStarted => lang.game_started(),
            ChangeKind::GamesBought => lang.games_bought(),
            ChangeKind::Moved => lang.moved(),
            ChangeKind::Closed => lang.lane_closed(),
            ChangeKind::MinutesAdded if change.minutes < 0 => lang.minutes_taken_off(),
            ChangeKind::MinutesAdded => lang.minutes_added(),
            ChangeKind::ClockStopped => lang.clock_was_stopped(),
            ChangeKind::ClockStarted => lang.clock_was_started(),
            ChangeKind::Parked => lang.party_was_parked(),
            ChangeKind::Resumed => lang.session_was_resumed(),
            ChangeKind::PlayersReordered => lang.order_changed(),
            ChangeKind::PlayerPutUp => lang.player_put_up(),
            ChangeKind::FrameHandedOver => lang.frame_handed_over(),
            ChangeKind::PlayerSubstituted => lang.player_substituted(),
            ChangeKind::OptionsUpdated => lang.options_changed(),
            ChangeKind::PracticeBegun => lang.practice(),
            ChangeKind::PracticeEnded => lang.practice_ended(),
            ChangeKind::PracticeBall => lang.practice_ball(),
            ChangeKind::TermsSet => lang.terms_set(),
            ChangeKind::Unspecified => lang.other_change(),
        }
    }

    fn counts(&self, balls: &[Ball]) -> String {
        let count = |ball: &Ball| {
            let foul = if ball.foul { "F" } else { "" };
            match ball.pins {
                Some(pins @ 1..) => format!("{pins}{foul}"),
                None if ball.cleared => format!("{} {foul}", self.visit.lang.all_down().to_lowercase()),
                None if !ball.standing.is_empty() => {
                    let left = Vec::from_iter(ball.standing.iter().map(i32::to_string)).join("-");
                    format!("{} {foul}", self.visit.lang.left_standing(left))
                }
                _ if ball.foul => foul.to_owned(),
                _ => "0".to_owned(),
            }
            .trim_end()
            .to_owned()
        };
        if balls.is_empty() { "∅".to_owned() } else { Vec::from_iter(balls.iter().map(count)).join(", ") }
    }
}
