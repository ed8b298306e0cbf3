//! A league, as the journal keeps it.

use std::collections::HashMap;

use boliche_journal::{Damage, Fact, Model, Projection, Record, Row, RowKey, Stored, Time};
use boliche_journal_grpc::DEMO_RETENTION;
use boliche_proto::league::{events::v1 as stored, v1::LeagueDate};
use prost::Message;

use crate::{
    rules::{League, Patch},
    wire::facts,
};

pub(crate) struct Leagues;

#[derive(Clone, Default)]
pub(crate) struct State {
    pub(crate) league: League,
    /// The revision at which the match of each week and lane last changed, or went.
    match_revisions: HashMap<(i32, i32), i64>,
}

impl State {
    pub(crate) fn apply(mut self, patch: Patch, revision: i64) -> Self {
        let removed = patch.removed_weeks.iter().filter_map(|&number| self.league.season.week(number));
        for week in removed.chain(patch.weeks.iter().map(|changed| &changed.week)) {
            self.match_revisions.extend(week.matches.iter().map(|each| ((week.number, each.lane), revision)));
        }
        for changed in &patch.weeks {
            self.match_revisions
                .extend(changed.removed_lanes.iter().map(|&lane| ((changed.week.number, lane), revision)));
        }
        patch.apply(&mut self.league);
        self
    }

    pub(crate) fn match_revision(&self, week: i32, lane: i32) -> i64 {
        self.match_revisions.get(&(week, lane)).copied().unwrap_or(0)
    }
}

/// The name of a list of leagues.
pub(crate) fn list(archived: Option<bool>, only_published: bool) -> String {
    let age = match archived {
        Some(true) => "archived",
        Some(false) => "current",
        None => "any",
    };
    format!("{age}/{}", if only_published { "published" } else { "all" })
}

impl Model for Leagues {
    const NAME: &'static str = "league";
    const ON_DEMAND: bool = true;
    // One event can hold a season of several MiB, so no more than 40 stay in memory.
    const LEAST_WEIGHT: i64 = 1_500;

    type Event = stored::Event;
    type State = State;
    type Fact = LeagueDate;

    fn fold(state: Option<State>, stored: Stored<stored::Event>) -> Result<State, Damage> {
        if state.is_none() && stored.event.rules.is_none() {
            return Err(Damage::new("it has no rules"));
        }
        Ok(state.unwrap_or_default().apply(stored.event.try_into()?, stored.revision))
    }

    fn project(state: &State, opened: Time) -> Projection {
        let League { ref season, published, archived, demo, .. } = state.league;
        let row = Row {
            sort: opened.0,
            value: stored::Listing { name: season.name.clone(), published, demo, archived }.encode_to_vec(),
        };
        let lists =
            [Some(archived), None].into_iter().flat_map(|archived| [list(archived, false), list(archived, published)]);
        let rows = lists.map(|list| (RowKey { list, part: 0 }, row.clone())).collect();
        let retention = demo.then_some(DEMO_RETENTION);
        Projection { rows, closed: demo && archived, retention, ..Projection::default() }
    }

    fn facts(before: Option<&Record<State>>, after: &Record<State>) -> Vec<Fact<LeagueDate>> {
        let [old, new] = [before, Some(after)].map(|record| Some(&record?.state.as_ref().ok()?.league));
        facts::between(&after.id, old, new).into_iter().map(|message| Fact { time: after.changed, message }).collect()
    }
}
