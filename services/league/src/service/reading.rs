//! Leagues, their lists and their histories, for whoever may see them.

use boliche_journal::{Current, Record, WATCH_PAGE_SIZE};
use boliche_journal_grpc::{Page, Paging, page_size};
use boliche_proto::league::{events::v1::Listing, v1::*};
use boliche_runtime::{Caller, Reply, ReplyStream};
use futures_util::{StreamExt, TryStreamExt};

use super::{Service, league, work_on};
use crate::{
    model::{self, Leagues, State},
    wire::{self, status::status, view},
};

/// Each lists up to 100 differences, and a page must fit in a reply.
const MAX_CHANGES: u16 = 50;
const MAX_PASSED_OVER: u16 = 5_000;

pub(super) fn permit(caller: &Caller, record: &Record<State>) -> Reply<()> {
    if league(record).is_ok_and(|league| league.published) { Ok(()) } else { caller.require_reader() }
}

async fn show(caller: Caller, record: Current<Leagues>, view: wire::View) -> Reply<Option<League>> {
    permit(&caller, &record)?;
    let reads_all = caller.reads_all();
    let show = move |record: &Record<State>| {
        let league = league(record)?;
        let (mut season, results) = view.season_and_results(&league.season);
        season.bowlers.iter_mut().filter(|_| !reads_all).for_each(|bowler| bowler.bowler_id = None);
        Ok(Some(League {
            id: record.id.clone(),
            season: Some(season),
            results: Some(results),
            revision: record.revision,
            published: league.published,
            archived: league.archived,
            start_time_of_day: league.hours.written_start(),
            minutes: league.minutes(),
            demo: league.demo,
            perfect_game: league.season.rules.discipline.perfect_game(),
        }))
    };
    work_on(&caller, record, 0, show).await
}

impl Service {
    pub(super) async fn score_season(&self, asked: ScoreSeasonRequest) -> Reply<ScoreSeasonResponse> {
        Ok(ScoreSeasonResponse { results: Some(crate::score_season(asked)?) })
    }

    pub(super) async fn get_league(&self, caller: Caller, asked: GetLeagueRequest) -> Reply<GetLeagueResponse> {
        let view = wire::View::new(asked.view)?;
        Ok(GetLeagueResponse { league: show(caller, self.get(&asked.league_id).await?, view).await? })
    }

    pub(super) async fn watch_league(
        &self,
        caller: Caller,
        asked: WatchLeagueRequest,
    ) -> Reply<ReplyStream<WatchLeagueResponse>> {
        let view = wire::View::new(asked.view)?;
        permit(&caller, &*self.get(&asked.league_id).await?)?;
        let records = self.store.watch(&asked.league_id).await.map_err(status)?.map_err(status);
        let leagues = records.and_then(move |record| show(caller.clone(), record, view.clone()));
        Ok(leagues.map_ok(|league| WatchLeagueResponse { league }).boxed())
    }

    pub(super) async fn list_leagues(&self, caller: Caller, asked: ListLeaguesRequest) -> Reply<ListLeaguesResponse> {
        let paging = Paging { size: asked.page_size, token: &asked.page_token };
        let list = model::list(asked.archived, !caller.reads_all());
        let page = paging.list::<_, Listing>(&self.store, list, Some(false), i64::MIN..i64::MAX).await?;
        let leagues = page.items.into_iter().map(|row| {
            let (Listing { name, published, demo, archived }, create_time) = (row.value, Some(row.opened.into()));
            LeagueSummary { id: row.id, name, published, archived, create_time, revision: None, demo }
        });
        Ok(ListLeaguesResponse { leagues: leagues.collect(), next_page_token: page.next_token })
    }

    pub(super) async fn watch_dates(&self, asked: WatchDatesRequest) -> Reply<ReplyStream<WatchDatesResponse>> {
        let pages = self.store.watch_feed(&asked.after, WATCH_PAGE_SIZE).await.map_err(status)?;
        Ok(pages.map_ok(|page| WatchDatesResponse { dates: page.facts, cursor: page.cursor }).map_err(status).boxed())
    }

    pub(super) async fn list_changes(&self, asked: ListChangesRequest) -> Reply<ListChangesResponse> {
        let paging = Paging { size: asked.page_size, token: &asked.page_token };
        let (size, shown) =
            (page_size(asked.page_size)?.min(MAX_CHANGES), paging.after(|token| token.parse::<u16>().ok())?);
        let latest = u16::try_from(self.get(&asked.league_id).await?.revision).unwrap_or(u16::MAX);
        let mut unread = shown.map_or(latest, |shown| shown.saturating_sub(1).min(latest));
        let (floor, mut changes) = (unread.saturating_sub(MAX_PASSED_OVER), Vec::new());
        while unread > floor && changes.len() <= size.into() {
            let count = (unread - floor).min(MAX_CHANGES + 1);
            unread -= count;
            let events = self.store.history(&asked.league_id, unread.into(), count).await.map_err(status)?;
            let read = events.into_iter().rev().map(view::change);
            changes.extend(read.filter(|change| !(asked.omit_from_lanes && change.from_lanes)));
        }
        let mut page = Page::cut(changes, size, |it| it.revision.to_string());
        if page.next_token.is_empty() && unread > 0 {
            page.next_token = (unread + 1).to_string();
        }
        Ok(ListChangesResponse { changes: page.items, next_page_token: page.next_token })
    }
}
