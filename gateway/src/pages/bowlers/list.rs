//! The list of bowlers, and its search.

use askama::Template;
use axum::extract::Query;
use boliche_proto::{
    bowler::v1::{ListBowlersRequest, ListBowlersResponse},
    scoring::v1::Discipline,
};

use super::Asked;
use crate::pages::visit::{Page, Visit, render};

#[derive(Template)]
#[template(path = "bowlers/list.html")]
struct List {
    visit: Visit,
    asked: Asked,
    disciplines: Vec<Discipline>,
    found: ListBowlersResponse,
}

pub(super) async fn page(visit: Visit, Query(asked): Query<Asked>) -> Page {
    let request = ListBowlersRequest {
        query: asked.name.trim().to_owned(),
        discipline: asked.discipline().into(),
        page_token: asked.page.clone(),
        ..Default::default()
    };
    let found = visit.bowlers()?.list_bowlers(request).await?.into_inner();
    let disciplines = (1..).map_while(|number| Discipline::try_from(number).ok()).collect();
    render(&List { visit, asked, disciplines, found })
}
