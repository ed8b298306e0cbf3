//! Bowlers, their figures and their games.

use boliche_journal::Record;
use boliche_journal_grpc::{Page, Paging, page_size};
use boliche_proto::{
    bowler::{events::v1::Listing, v1::*},
    scoring::v1::Discipline,
};
use boliche_runtime::{Caller, Reply};

use super::{Service, state};
use crate::{
    ledger::{Games, briefs},
    model::State,
    rules::Span,
    wire::{request, search, status::status, view},
};

const TEN_PIN: i32 = Discipline::TenPin as i32;
const MAX_TOKEN_BYTES: usize = 200;

fn real_games(id: &str, merged_ids: &[String]) -> Games {
    Games::Real([&[id.to_owned()], merged_ids].concat())
}

fn games_of(record: &Record<State>) -> Reply<Games> {
    let State { bowler, demo } = state(record)?;
    Ok(demo.clone().map_or_else(|| real_games(&record.id, &bowler.merged_ids), Games::Demo))
}

impl Service {
    pub(super) async fn show(&self, id: &str) -> Reply<Bowler> {
        let record = self.kept(id).await?;
        let ten_pin = games_of(&record)?.tally(&self.ledger, TEN_PIN, Span::EVER).await.map_err(status)?;
        Ok(view::bowler(&record, &state(&record)?.bowler, &ten_pin))
    }

    pub(super) async fn get_bowler(&self, caller: Caller, asked: GetBowlerRequest) -> Reply<GetBowlerResponse> {
        caller.require_bowler(&asked.bowler_id)?;
        Ok(GetBowlerResponse { bowler: Some(self.show(&asked.bowler_id).await?) })
    }

    pub(super) async fn list_bowlers(&self, asked: ListBowlersRequest) -> Reply<ListBowlersResponse> {
        let discipline = request::discipline("discipline", asked.discipline)?.unwrap_or(TEN_PIN);
        let size = page_size(asked.page_size)?;
        let found = self.store.find::<Listing>(&search::query(&asked, size + 1)?).await.map_err(status)?;
        let page = Page::cut(found, size, search::page_token);

        let mut everyone = Vec::new();
        for found in &page.items {
            // One that is damaged, or just gone, is still listed, with no games.
            let demo = if found.value.demo { self.store.get(&found.id).await.ok() } else { None };
            let demo = demo.and_then(|record| games_of(&record).ok());
            everyone.push(demo.unwrap_or_else(|| real_games(&found.id, &found.value.merged_ids)));
        }
        let wanted = Vec::from_iter(everyone.iter().map(|games| (games, discipline)));
        let briefs = briefs(&self.ledger, &wanted).await.map_err(status)?;
        let bowlers = page.items.into_iter().zip(briefs).map(view::summary).collect();
        Ok(ListBowlersResponse { bowlers, next_page_token: page.next_token })
    }

    pub(super) async fn get_figures(&self, caller: Caller, asked: GetFiguresRequest) -> Reply<GetFiguresResponse> {
        caller.require_bowler(&asked.bowler_id)?;
        let ((discipline, span), max_leaves) = (request::filter(asked.filter)?, request::max_leaves(asked.max_leaves)?);
        let games = games_of(&*self.kept(&asked.bowler_id).await?)?;
        let disciplines = games.disciplines(&self.ledger).await.map_err(status)?;
        let discipline = discipline.or(disciplines.first().copied()).unwrap_or(TEN_PIN);
        let tally = games.tally(&self.ledger, discipline, span).await.map_err(status)?;
        let trend = games.trend(&self.ledger, discipline, span, &tally).await.map_err(status)?;
        Ok(GetFiguresResponse { figures: Some(view::figures(discipline, &tally, trend, max_leaves)), disciplines })
    }

    pub(super) async fn list_games(&self, caller: Caller, asked: ListGamesRequest) -> Reply<ListGamesResponse> {
        caller.require_bowler(&asked.bowler_id)?;
        let ((discipline, span), size) = (request::filter(asked.filter)?, page_size(asked.page_size)?);
        let after = Paging { size: asked.page_size, token: &asked.page_token }.after(|token| {
            let is_plain = token.len() <= MAX_TOKEN_BYTES && token.bytes().all(|byte| byte.is_ascii_graphic());
            (is_plain && token.starts_with("game/")).then(|| token.to_owned())
        })?;
        let games = games_of(&*self.kept(&asked.bowler_id).await?)?;
        let discipline = match discipline {
            Some(discipline) => discipline,
            None => games.disciplines(&self.ledger).await.map_err(status)?.first().copied().unwrap_or(TEN_PIN),
        };
        let listed = games.games(&self.ledger, discipline, span, after, size + 1).await.map_err(status)?;
        let page = Page::cut(listed, size, |(key, _)| key.clone());
        let games = page.items.into_iter().map(|(_, game)| game.into()).collect();
        Ok(ListGamesResponse { games, next_page_token: page.next_token })
    }
}
