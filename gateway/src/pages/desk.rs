//! The front desk, and the panels that it opens.

use askama::Template;
use axum::extract::Path;
use boliche_proto::lane::v1::Session;
use boliche_proto::venue::v1::{Venue, get_guest_key_request::Subject};
use boliche_runtime::heavy;
use prost::Message;

use super::{
    invitation::Invitation,
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "desk.html")]
struct Desk {
    visit: Visit,
    venue: Venue,
}

impl Desk {
    fn lanes_in_play(&self) -> usize {
        self.venue.lanes.iter().filter(|lane| !lane.session_id.is_empty() && !lane.damaged).count()
    }

    fn service_name(&self, service: &str) -> String {
        match service.split('.').nth(1) {
            Some("lane") => self.visit.lang.lane_service(),
            Some("scoring") => self.visit.lang.scoring_service(),
            Some("boardgame") => self.visit.lang.board_service(),
            _ => service.to_owned(),
        }
    }
}

pub(super) async fn page(visit: Visit) -> Page {
    let (venue, caller) = (visit.venue(Vec::new()).await?, visit.site.keys.caller(&visit.headers));
    heavy::run(&caller, venue.encoded_len(), || Ok(render(&Desk { venue, visit }))).await?
}

#[derive(Template)]
#[template(path = "panels/open_lane.html")]
struct OpenLane {
    visit: Visit,
    lane: i32,
}

pub(super) async fn open_lane(visit: Visit, Path(lane): Path<i32>) -> Page {
    visit.require_staff()?;
    render(&OpenLane { visit, lane })
}

#[derive(Template)]
#[template(path = "panels/start_table.html")]
struct StartTable {
    visit: Visit,
}

pub(super) async fn start_table(visit: Visit) -> Page {
    visit.require_staff()?;
    render(&StartTable { visit })
}

#[derive(Template)]
#[template(path = "panels/manage.html")]
struct Manage {
    visit: Visit,
    session: Session,
    game: i32,
    free_lanes: Vec<i32>,
    invitation: Invitation,
}

pub(super) async fn manage(visit: Visit, Path(id): Path<String>) -> Page {
    let session = visit.session(id.clone()).await?;
    let invitation = Invitation::to(Subject::SessionId(id), &visit).await?;
    let lanes = visit.venue(Vec::new()).await?.lanes;
    let free_lanes = lanes.iter().filter(|lane| lane.session_id.is_empty()).map(|lane| lane.number).collect();
    let game = session.game.as_ref().map_or(1, |game| game.number);
    render(&Manage { visit, session, game, free_lanes, invitation })
}
