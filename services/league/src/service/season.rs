//! Changes to a season: its teams, bowlers, weeks and matches.

use boliche_journal::Record;
use boliche_proto::league::v1::*;
use boliche_runtime::{Caller, Reply};

use super::{
    Service,
    change::{Change, change_of},
    league, work_on,
};
use crate::{
    model::State,
    rules::{self, Error},
    wire::{
        request::{self, required},
        view,
    },
};

impl Service {
    /// Gives the league's revision, and what `show` finds in the season after the edit.
    async fn edit<T>(
        &self,
        change: Change,
        edit: impl FnOnce(&mut rules::Season) -> Result<(), Error> + Clone + Send + Sync + 'static,
        show: impl FnOnce(&rules::Season) -> T,
    ) -> Reply<(i64, T)> {
        let record = self.change(change, |league| Ok(edit(&mut league.season)?)).await?;
        Ok((record.revision, show(&league(&record)?.season)))
    }

    pub(super) async fn set_team(&self, asked: SetTeamRequest) -> Reply<SetTeamResponse> {
        let (change, team) = (change_of!(asked), required("team", asked.team, |team| Ok(request::team(team)))?);
        let number = team.number;
        let (revision, team) = self.edit(change, |it| it.set_team(team), |it| it.team(number).map(view::team)).await?;
        Ok(SetTeamResponse { revision, team })
    }

    pub(super) async fn remove_team(&self, asked: RemoveTeamRequest) -> Reply<RemoveTeamResponse> {
        let (revision, ()) = self.edit(change_of!(asked), move |it| it.remove_team(asked.team), |_| ()).await?;
        Ok(RemoveTeamResponse { revision })
    }

    pub(super) async fn set_bowler(&self, asked: SetBowlerRequest) -> Reply<SetBowlerResponse> {
        let (change, bowler) = (change_of!(asked), required("bowler", asked.bowler, |it| Ok(request::bowler(it)))?);
        let key = bowler.key.clone();
        let (revision, bowler) =
            self.edit(change, |it| it.set_bowler(bowler), |it| it.bowler(&key).map(view::bowler)).await?;
        Ok(SetBowlerResponse { revision, bowler })
    }

    pub(super) async fn remove_bowler(&self, asked: RemoveBowlerRequest) -> Reply<RemoveBowlerResponse> {
        let (revision, ()) = self.edit(change_of!(asked), move |it| it.remove_bowler(&asked.bowler), |_| ()).await?;
        Ok(RemoveBowlerResponse { revision })
    }

    pub(super) async fn merge_bowlers(&self, asked: MergeBowlersRequest) -> Reply<MergeBowlersResponse> {
        let (change, kept) = (change_of!(asked), asked.into_bowler.clone());
        let merge = move |season: &mut rules::Season| season.merge_bowlers(&asked.bowler, &asked.into_bowler);
        let (revision, bowler) = self.edit(change, merge, |it| it.bowler(&kept).map(view::bowler)).await?;
        Ok(MergeBowlersResponse { revision, bowler })
    }

    pub(super) async fn make_schedule(&self, asked: MakeScheduleRequest) -> Reply<MakeScheduleResponse> {
        // The league is still small, and its schedule need not be.
        let (change, plan) = (Change { weight: usize::MAX, ..change_of!(asked) }, request::plan(asked)?);
        let show = |season: &rules::Season| season.weeks.iter().map(|week| view::week(week, false)).collect();
        let (revision, weeks) = self.edit(change, move |it| it.make_schedule(&plan), show).await?;
        Ok(MakeScheduleResponse { revision, weeks })
    }

    pub(super) async fn skip_date(&self, asked: SkipDateRequest) -> Reply<SkipDateResponse> {
        let show = |season: &rules::Season| season.weeks.iter().map(|it| view::week(&it.heading(), false)).collect();
        let (revision, weeks) = self.edit(change_of!(asked), move |it| it.skip_date(asked.week), show).await?;
        Ok(SkipDateResponse { revision, weeks })
    }

    pub(super) async fn set_week(&self, asked: SetWeekRequest) -> Reply<SetWeekResponse> {
        let (change, mut week) = (change_of!(asked), required("week", asked.week, request::week)?);
        let number = week.number;
        let set = move |season: &mut rules::Season| {
            if asked.keep_matches {
                week.matches = season.week_to_edit(number).matches;
            }
            season.set_week(week)
        };
        let (revision, week) = self.edit(change, set, |it| it.week(number).map(|week| view::week(week, false))).await?;
        Ok(SetWeekResponse { revision, week })
    }

    pub(super) async fn remove_week(&self, asked: RemoveWeekRequest) -> Reply<RemoveWeekResponse> {
        let (revision, ()) = self.edit(change_of!(asked), move |it| it.remove_week(asked.week), |_| ()).await?;
        Ok(RemoveWeekResponse { revision })
    }

    pub(super) async fn record_match(&self, asked: RecordMatchRequest) -> Reply<RecordMatchResponse> {
        let (change, entered) = (change_of!(asked), required("match", asked.r#match, request::one_match)?);
        let (week, lane) = (asked.week, entered.lane);
        let (revision, r#match) = self.edit_match(change, week, lane, move |it| it.type_match(week, entered)).await?;
        Ok(RecordMatchResponse { revision, r#match })
    }

    pub(super) async fn postpone_match(&self, asked: PostponeMatchRequest) -> Reply<PostponeMatchResponse> {
        let (change, week, lane, date) =
            (change_of!(asked), asked.week, asked.lane, request::date("date", &asked.date)?);
        let (revision, r#match) =
            self.edit_match(change, week, lane, move |it| it.postpone_match(week, lane, date)).await?;
        Ok(PostponeMatchResponse { revision, r#match })
    }

    async fn edit_match(
        &self,
        change: Change,
        week: i32,
        lane: i32,
        edit: impl FnOnce(&mut rules::Season) -> Result<(), Error> + Clone + Send + Sync + 'static,
    ) -> Reply<(i64, Option<Match>)> {
        let show = |season: &rules::Season| Some(view::one_match(season.week(week)?.on_lane(lane)?, true));
        self.edit(Change { of_match: Some((week, lane)), ..change }, edit, show).await
    }

    pub(super) async fn preview_match(&self, asked: PreviewMatchRequest) -> Reply<PreviewMatchResponse> {
        let (week, entered) = (asked.week, required("match", asked.r#match, request::one_match)?);
        let preview = move |record: &Record<State>| {
            let (mut season, lane) = (league(record)?.season.clone(), entered.lane);
            season.type_match(week, entered)?;
            let results = season.results(Some(week));
            let result = results.matches.iter().find(|it| (it.week.number, it.entered.lane) == (week, lane));
            Ok(PreviewMatchResponse { result: result.map(|it| view::match_result(it, &season, Detail::Awards)) })
        };
        work_on(&Caller::Staff, self.get(&asked.league_id).await?, 0, preview).await
    }
}
