//! A group: the panel that opens its lanes, and its combined ranking.

use askama::Template;
use axum::extract::Path;
use boliche_proto::desk::v1::{GetGroupRequest, GetGroupResponse, Group, Settings, Standing};

use crate::pages::{
    desk::vacancy::Vacancy,
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "booking/open_group.html")]
struct OpenGroup {
    visit: Visit,
    settings: Settings,
    vacancies: Vec<Vacancy>,
}

pub(super) async fn open(visit: Visit) -> Page {
    let settings = visit.settings().await?;
    let vacancies = Vacancy::all(&visit.venue(Vec::new()).await?);
    render(&OpenGroup { visit, settings, vacancies })
}

#[derive(Template)]
#[template(path = "booking/group.html")]
struct Ranking {
    visit: Visit,
    group: Group,
    standings: Vec<Standing>,
}

impl Ranking {
    /// Its lanes as they are now, each with its session.
    fn lanes(&self) -> Vec<(i32, &str)> {
        let mut lanes = Vec::from_iter(self.standings.iter().map(|player| (player.lane, player.session_id.as_str())));
        lanes.sort_unstable();
        lanes.dedup();
        lanes
    }
}

pub(super) async fn page(visit: Visit, Path(group_id): Path<String>) -> Page {
    let GetGroupResponse { group, standings } =
        visit.desk()?.get_group(GetGroupRequest { group_id }).await?.into_inner();
    render(&Ranking { visit, group: group.unwrap_or_default(), standings })
}
