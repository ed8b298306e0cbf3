//! A bowler's page: their figures, trend, leaves and games. Staff see it, and whoever has its private link.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::{
    bowler::v1::{Bowler, Figures, Filter, GetFiguresRequest, ListGamesRequest, ListGamesResponse},
    scoring::v1::{Discipline, Pin, Rules, ScoreFramesRequest, Statistics},
};

use super::{Asked, chart::chart};
use crate::pages::{
    problem::Problem,
    score_sheet::ReadOnly,
    trend::TrendChart,
    visit::{Page, Visit, render},
};

const LEAVES_AT_FIRST: i32 = 24;
const GAMES_A_PAGE: i32 = 15;

#[derive(Template)]
#[template(path = "bowlers/record.html")]
struct Record {
    visit: Visit,
    asked: Asked,
    /// That of the private link, or empty.
    key: String,
    bowler: Bowler,
    disciplines: Vec<Discipline>,
    figures: Figures,
    sum: Statistics,
    chart: Option<TrendChart>,
    rack: Vec<Pin>,
    games: ListGamesResponse,
}

pub(super) async fn page(
    visit: Visit,
    Path(id): Path<String>,
    Query(link): Query<ReadOnly>,
    Query(asked): Query<Asked>,
) -> Page {
    let visit = link.visit(visit, &id);
    let filter =
        Filter { discipline: asked.discipline().into(), first_date: asked.from.clone(), last_date: asked.to.clone() };
    let max_leaves = if asked.all_leaves { 0 } else { LEAVES_AT_FIRST };
    let request = GetFiguresRequest { bowler_id: id.clone(), filter: Some(filter.clone()), max_leaves };
    let reply = visit.bowlers()?.get_figures(request).await?.into_inner();
    let (mut disciplines, figures) = (Vec::from_iter(reply.disciplines()), reply.figures.unwrap_or_default());
    if !disciplines.contains(&figures.discipline()) {
        disciplines.push(figures.discipline());
    }

    let request = ListGamesRequest {
        bowler_id: id.clone(),
        filter: Some(Filter { discipline: figures.discipline, ..filter }),
        page_size: GAMES_A_PAGE,
        page_token: asked.page.clone(),
    };
    let games = async { Ok::<_, Problem>(visit.bowlers()?.list_games(request).await?.into_inner()) };
    let (bowler, games, rack) = tokio::join!(visit.bowler(id), games, rack(&visit, figures.discipline));
    let chart = figures.trend.as_ref().and_then(|trend| chart(trend, visit.lang));
    let (key, sum, rack) =
        (link.key.unwrap_or_default(), figures.statistics.unwrap_or_default(), rack.unwrap_or_default());
    render(&Record { visit, asked, key, bowler: bowler?, disciplines, figures, sum, chart, rack, games: games? })
}

/// While the scoring service is down, the leaves go by their numbers alone.
async fn rack(visit: &Visit, discipline: i32) -> Option<Vec<Pin>> {
    let request =
        ScoreFramesRequest { rules: Some(Rules { discipline, no_tap: 0 }), with_layout: true, ..Default::default() };
    Some(visit.api().scoring().score_frames(request).await.ok()?.into_inner().scorecard?.layout?.pins)
}
