//! The league service, through the gateway.

mod changes;
mod command;
mod files;
mod limits;
mod pages;
mod upkeep;

use boliche_proto::league::v1::{league_service_client::LeagueServiceClient, *};
use tonic::{Status, transport::Channel};

use crate::support::Server;

pub(crate) const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/league");

/// Four teams of one, who bowl one scratch game for one point. Bowler `b1` is on team 1, and so on.
pub(crate) fn singles() -> Season {
    let handicap = Some(Handicap { percent: Some(0), ..Default::default() });
    let points = Some(Points { team_series: Some(0.0), ..Default::default() });
    let bowler =
        |(team, name): (i32, &str)| Bowler { key: format!("b{team}"), name: name.into(), team, ..Default::default() };
    Season {
        name: "Singles".into(),
        rules: Some(Rules { team_size: Some(1), games: Some(1), handicap, points, ..Default::default() }),
        teams: (1..=4).map(|number| Team { number, name: format!("T{number}") }).collect(),
        bowlers: (1..).zip(["Ana", "Bia", "Caio", "Davi"]).map(bowler).collect(),
        weeks: Vec::new(),
    }
}

/// Each side is a team and its game.
pub(crate) fn played(lane: i32, sides: [(i32, i32); 2]) -> Match {
    let side = |(team, pins)| {
        let line = Line {
            bowler: format!("b{team}"),
            average: None,
            relief: None,
            games: vec![Score { pins, ..Default::default() }],
        };
        Side { team, forfeit: false, lines: vec![line] }
    };
    Match { lane, sides: sides.map(side).into(), ..Default::default() }
}

#[derive(Clone)]
pub(crate) struct Stored {
    pub(crate) client: LeagueServiceClient<Channel>,
    pub(crate) id: String,
}

/// Calls a method of a [`Stored`] league with these fields, and gives the reply.
macro_rules! call {
    ($league:expr, $method:ident, $request:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        #[allow(clippy::needless_update)]
        let request = $request { league_id: $league.id.clone(), $($field: $value,)* ..Default::default() };
        $league.client.clone().$method(request).await.map(tonic::Response::into_inner)
    }};
}
pub(crate) use call;

impl Stored {
    pub(crate) async fn create(server: &Server, season: Season) -> Self {
        let mut client = server.leagues();
        let reply = client.create_league(CreateLeagueRequest { season: Some(season), ..Default::default() }).await;
        Self { client, id: reply.unwrap().into_inner().league.unwrap().id }
    }

    pub(crate) fn at(&self, server: &Server) -> Self {
        Self { client: server.leagues(), id: self.id.clone() }
    }

    pub(crate) async fn get(&self) -> League {
        self.view(View::default()).await
    }

    pub(crate) async fn view(&self, view: View) -> League {
        call!(self, get_league, GetLeagueRequest { view: Some(view) }).unwrap().league.unwrap()
    }

    pub(crate) async fn record(&self, week: i32, entered: Match, since: Option<i64>) -> Result<i64, Status> {
        Ok(call!(
            self,
            record_match,
            RecordMatchRequest { week: week, r#match: Some(entered), expected_revision: since }
        )?
        .revision)
    }

    /// The teams from first to last, with their points.
    pub(crate) async fn standings(&self) -> Vec<(i32, f64)> {
        self.get().await.results.unwrap().standings.iter().map(|row| (row.team, row.points_won)).collect()
    }
}
