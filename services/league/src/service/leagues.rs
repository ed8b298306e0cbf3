//! Changes to a league as a whole.

use std::future::ready;

use boliche_journal::{Decision, Record, Target};
use boliche_journal_grpc::conditions;
use boliche_proto::league::v1::*;
use boliche_runtime::{Caller, Reply};

use super::{
    Service,
    change::{Change, change_of, signature},
    league, work_on,
};
use crate::{
    model::State,
    rules,
    wire::{request, status::status, view},
};

fn summary(record: &Record<State>) -> Reply<Option<LeagueSummary>> {
    let rules::League { ref season, published, archived, demo, .. } = *league(record)?;
    let (id, name, create_time) = (record.id.clone(), season.name.clone(), Some(record.opened.into()));
    Ok(Some(LeagueSummary { id, name, published, archived, create_time, revision: Some(record.revision), demo }))
}

impl Service {
    pub(super) async fn create_league(&self, asked: CreateLeagueRequest) -> Reply<CreateLeagueResponse> {
        let (conditions, signature) = (conditions(&asked, &asked.request_id, None)?, signature(&asked.author, "")?);
        let made = request::season(asked.season).map_err(Into::into);
        let made = made.map(|season| rules::League { season, demo: asked.demo, ..Default::default() });
        Ok(CreateLeagueResponse { league: summary(&*self.create(conditions, signature, made).await?)? })
    }

    pub(super) async fn start_next_season(&self, asked: StartNextSeasonRequest) -> Reply<StartNextSeasonResponse> {
        let (conditions, signature) = (conditions(&asked, &asked.request_id, None)?, signature(&asked.author, "")?);
        let next = move |last: &Record<State>| {
            let rules::League { ref season, hours, demo, .. } = *league(last)?;
            Ok(rules::League {
                season: season.next_season(asked.name.trim().to_owned())?,
                hours,
                demo,
                ..Default::default()
            })
        };
        let made = work_on(&Caller::Staff, self.get(&asked.league_id).await?, 0, next).await;
        Ok(StartNextSeasonResponse { league: summary(&*self.create(conditions, signature, made).await?)? })
    }

    pub(super) async fn update_league(&self, asked: UpdateLeagueRequest) -> Reply<UpdateLeagueResponse> {
        let change = change_of!(asked);
        if asked.archived == Some(true) && self.get(&asked.league_id).await?.state.is_err() {
            return self.close_damaged(change).await;
        }
        let edit = move |league: &mut rules::League| {
            if let Some(name) = asked.name {
                rules::Season::check_name(name.trim())?;
                name.trim().clone_into(&mut league.season.name);
            }
            if asked.rules.is_some() {
                league.season.set_rules(request::required("rules", asked.rules, request::rules)?)?;
            }
            league.hours = league.hours.changed(asked.start_time_of_day.as_deref(), asked.minutes)?;
            league.published = asked.published.unwrap_or(league.published);
            league.archived = asked.archived.unwrap_or(league.archived);
            Ok(())
        };
        let record = self.change(change, edit).await?;
        Ok(UpdateLeagueResponse { league: summary(&record)?, rules: Some(view::rules(&league(&record)?.season.rules)) })
    }

    /// Takes a league that cannot be read out of the lists, for good.
    async fn close_damaged(&self, change: Change) -> Reply<UpdateLeagueResponse> {
        let decide = |_, _| ready(Ok(Decision::CloseDamaged(change.signature.clone())));
        let closing = self.store.change(&change.conditions, Target::Id(&change.league_id), |_| Ok(()), decide);
        let record = closing.await.map_err(status)?;
        let closed = LeagueSummary {
            id: change.league_id,
            archived: true,
            revision: Some(record.revision),
            ..Default::default()
        };
        Ok(UpdateLeagueResponse { league: Some(closed), rules: None })
    }
}
