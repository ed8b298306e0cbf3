//! The panel of a party, on a lane or parked.

use std::collections::HashMap;

use askama::Template;
use axum::extract::Path;
use boliche_proto::{
    lane::v1::{Clock, Lane, Session},
    venue::v1::get_guest_key_request::Subject,
};

use super::{stage::Stage, vacancy::Vacancy};
use crate::pages::{
    invitation::Invitation,
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "desk/manage.html")]
struct Manage {
    visit: Visit,
    session: Session,
    game: i32,
    clock: Clock,
    /// `None` once the session is closed, as by another desk while the panel is open.
    invitation: Option<Invitation>,
    vacancies: Vec<Vacancy>,
    /// The parties that it could change lanes with.
    others: Vec<Lane>,
    party_names: HashMap<String, String>,
}

impl Manage {
    fn name_on<'a>(&'a self, lane: &'a Lane) -> Option<&'a String> {
        self.party_names.get(&lane.session_id).or(lane.players.first().map(|first| &first.name))
    }
}

pub(super) async fn panel(visit: Visit, Path(id): Path<String>) -> Page {
    visit.require_staff()?;
    let session = visit.session(id.clone()).await?;
    let invitation = match session.close_time {
        None => Some(Invitation::to(Subject::SessionId(id), &visit).await?),
        Some(_) => None,
    };
    let (venue, party_names) = tokio::join!(visit.venue(Vec::new()), visit.party_names());
    let (venue, is_match) = (venue?, session.fixture.is_some());
    let (vacancies, mut others) = (Vacancy::for_party(&venue, &session), venue.lanes);
    others.retain(|lane| lane.fixture.is_some() == is_match && (!is_match || lane.number % 2 == 1));
    others.retain(|lane| Stage::of(lane).has_party() && lane.session_id != session.id);
    let (game, clock) = (session.game.as_ref().map_or(1, |game| game.number), session.clock.unwrap_or_default());
    render(&Manage { visit, session, game, clock, invitation, vacancies, others, party_names })
}
