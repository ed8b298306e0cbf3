//! Starts matches on the lanes, and tells their screens the points.
//!
//! A start is one commit of the lanes', which claims the pair and the match. If this service stops just after it, the
//! feed brings the match in, so there is no intent to store.

use boliche_journal::{Current, Record};
use boliche_journal_grpc::conditions;
use boliche_proto::{lane::v1::OpenMatchRequest, league::v1::*};
use boliche_runtime::{Caller, Reply, ReplyStream, is_retryable, reason, refusal, without_repeats};
use futures_util::{StreamExt, TryStreamExt};
use sha2::{Digest, Sha256};
use tonic::Code;

use super::{Service, league, reading::permit, work_on};
use crate::{
    model::{Leagues, State},
    rules::{self, Error, NightKey, SUBSTITUTES},
    wire::{
        lanes::{self, Reference},
        status::status,
        view,
    },
};

const MAX_SUBSTITUTES: usize = 100;

enum Start {
    /// It has been bowled, or is being bowled, in this session.
    Known(StartMatchResponse),
    Open(OpenMatchRequest),
}

impl Service {
    pub(super) async fn start_match(&self, asked: StartMatchRequest) -> Reply<StartMatchResponse> {
        conditions(&asked, &asked.request_id, None)?;
        let StartMatchRequest { week, lane, on_lane, practice, .. } = asked;
        let start = self.plan(&asked.league_id, week, move |each| each.lane == lane).await?.pop();
        let (_, start) = start.ok_or(Error::NoSuchMatch { week, lane })?;
        let lane = if on_lane == 0 { lane } else { on_lane };
        self.start(start?, lane, practice, &asked.request_id).await
    }

    pub(super) async fn start_week(&self, asked: StartWeekRequest) -> Reply<StartWeekResponse> {
        conditions(&asked, &asked.request_id, None)?;
        let mut results = Vec::new();
        for (lane, start) in self.plan(&asked.league_id, asked.week, |each| !each.postponed).await? {
            let request_id =
                if asked.request_id.is_empty() { String::new() } else { format!("{}/{lane}", asked.request_id) };
            let started = match start {
                Ok(start) => self.start(start, lane, asked.practice, &request_id).await,
                Err(Error::AlreadyEntered(_) | Error::NobodyToBowl) => continue,
                Err(error) => Err(error.into()),
            };
            let outcome = match started {
                Ok(started) => start_result::Outcome::SessionId(started.session_id),
                Err(status) if is_retryable(&status) => return Err(status),
                Err(status) => start_result::Outcome::Error(StartError {
                    reason: reason(&status),
                    message: status.message().to_owned(),
                }),
            };
            results.push(StartResult { lane, outcome: Some(outcome) });
        }
        Ok(StartWeekResponse { results })
    }

    /// How each of the wanted matches of a week starts, by its lane.
    async fn plan(
        &self,
        league_id: &str,
        week: i32,
        is_wanted: impl Fn(&rules::Match) -> bool + Send + 'static,
    ) -> Reply<Vec<(i32, Result<Start, Error>)>> {
        let plan = move |record: &Record<State>| {
            let league = Some(league(record)?).filter(|league| !league.archived).ok_or(Error::Archived)?;
            let season = &league.season;
            season.week(week).ok_or(Error::NoSuchWeek(week))?;
            let start = |entered: rules::Match| {
                let reference = Reference { league_id: record.id.clone(), key: NightKey::of(week, &entered) };
                match season.nights.get(&reference.key) {
                    Some(night) if entered.has_games() && (night.has_games() || !night.closed) => {
                        let (session_id, reference) = (night.session_id.clone(), reference.to_string());
                        Ok(Start::Known(StartMatchResponse { session_id, reference }))
                    }
                    _ => Ok(Start::Open(lanes::opening(league, &reference, &season.line_ups(week, entered)?))),
                }
            };
            Ok(season.pairings(week).into_iter().filter(is_wanted).map(|each| (each.lane, start(each))).collect())
        };
        work_on(&Caller::Staff, self.get(league_id).await?, 0, plan).await
    }

    async fn start(&self, start: Start, lane: i32, practice: bool, request_id: &str) -> Reply<StartMatchResponse> {
        let opening = match start {
            Start::Known(started) => return Ok(started),
            Start::Open(opening) => opening,
        };
        // The caller's id is unique only among this service's, and may be as long as the lanes allow.
        let derived = (!request_id.is_empty()).then(|| format!("league/{}", hex::encode(Sha256::digest(request_id))));
        let sheet = self
            .lanes
            .open(OpenMatchRequest { lane, practice, request_id: derived.unwrap_or_default(), ..opening })
            .await?;
        self.take_sheet(&sheet).await?;
        Ok(StartMatchResponse { session_id: sheet.session_id, reference: sheet.reference })
    }

    pub(super) async fn get_match_points(
        &self,
        caller: Caller,
        asked: GetMatchPointsRequest,
    ) -> Reply<GetMatchPointsResponse> {
        let Reference { league_id, key } = reference(&asked.reference)?;
        show(caller, self.get(&league_id).await?, key).await
    }

    pub(super) async fn watch_match_points(
        &self,
        caller: Caller,
        asked: WatchMatchPointsRequest,
    ) -> Reply<ReplyStream<WatchMatchPointsResponse>> {
        let Reference { league_id, key } = reference(&asked.reference)?;
        let records = self.store.watch(&league_id).await.map_err(status)?.map_err(status);
        let states = records.and_then(move |record| show(caller.clone(), record, key));
        Ok(without_repeats(states.map_ok(|state| WatchMatchPointsResponse { result: state.result }).boxed()))
    }
}

pub(super) fn reference(text: &str) -> Reply<Reference> {
    text.parse().map_err(|()| unknown())
}

fn unknown() -> tonic::Status {
    refusal(Code::NotFound, "MATCH_NOT_FOUND", "no league has a match on the lanes with that reference")
}

async fn show(caller: Caller, record: Current<Leagues>, key: NightKey) -> Reply<GetMatchPointsResponse> {
    let permitted = permit(&caller, &record);
    if league(&record)?.season.nights.get(&key).is_none_or(|night| night.closed) {
        permitted.clone()?;
    }
    let show = move |record: &Record<State>| {
        let season = &league(record)?.season;
        let results = season.results(Some(key.week));
        let found = results.of_night(key).ok_or_else(unknown)?;
        let mut result = MatchResult { night: None, ..view::match_result(found, season, Detail::Awards) };
        result.sides.iter_mut().for_each(|side| side.lines.clear());
        let lines = || found.entered.sides.iter().flat_map(|side| &side.lines);
        let teams = found.sides.iter().map(|side| side.team).chain([SUBSTITUTES]).filter(|_| permitted.is_ok());
        let spare = teams.flat_map(|team| season.roster(team)).filter(|it| lines().all(|line| line.bowler != it.key));
        let substitute_names = spare.take(MAX_SUBSTITUTES).map(|bowler| bowler.name.clone()).collect();
        Ok(GetMatchPointsResponse { league_id: record.id.clone(), result: Some(result), substitute_names })
    };
    work_on(&caller, record, 0, show).await
}
