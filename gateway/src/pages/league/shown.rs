//! A league as its pages have it, with the words for its teams, lanes, dates and points.

use std::{borrow::Borrow, collections::HashMap};

use axum::response::{IntoResponse, Redirect, Response};
use boliche_proto::league::v1::*;
use jiff::civil::Date;

use crate::pages::{problem::Problem, text::Lang, visit::Visit};

pub(super) struct Shown {
    pub(super) id: String,
    pub(super) revision: i64,
    pub(super) published: bool,
    pub(super) archived: bool,
    pub(super) demo: bool,
    pub(super) start_time_of_day: String,
    pub(super) minutes: i32,
    pub(super) perfect_game: i32,
    pub(super) season: Season,
    pub(super) rules: Rules,
    pub(super) results: Results,
    lang: Lang,
    /// Where each key is among the season's bowlers, and so among the results'.
    index: HashMap<String, usize>,
}

impl Shown {
    pub(super) async fn get(visit: &Visit, league_id: String, view: View) -> Result<Self, Problem> {
        let reply = visit.leagues()?.get_league(GetLeagueRequest { league_id, view: Some(view) }).await?;
        let League {
            id,
            season,
            results,
            revision,
            published,
            archived,
            start_time_of_day,
            minutes,
            demo,
            perfect_game,
        } = reply.into_inner().league.unwrap_or_default();
        let (season, results, lang) = (season.unwrap_or_default(), results.unwrap_or_default(), visit.lang);
        let index = season.bowlers.iter().map(|bowler| bowler.key.clone()).zip(0..).collect();
        Ok(Self {
            id,
            revision,
            published,
            archived,
            demo,
            start_time_of_day,
            minutes,
            perfect_game,
            rules: season.rules.unwrap_or_default(),
            season,
            results,
            lang,
            index,
        })
    }

    /// With no matches, as of a week or of now.
    pub(super) async fn standings(visit: &Visit, id: String, as_of_week: i32) -> Result<Self, Problem> {
        Self::get(visit, id, View { as_of_week, detail: Detail::Standings.into(), ..Default::default() }).await
    }

    /// With one week's matches.
    pub(super) async fn week_of(visit: &Visit, id: String, week: i32, detail: Detail) -> Result<Self, Problem> {
        Self::get(visit, id, View { as_of_week: week, from_week: week, detail: detail.into(), ..Default::default() })
            .await
    }

    pub(super) async fn for_staff(visit: &Visit, id: String) -> Result<Self, Problem> {
        visit.require_staff()?;
        Self::standings(visit, id, 0).await
    }

    /// Leads to a page of the week that is being bowled, or else of the next. It goes by the week's own address, or the
    /// page would move on as the last match came in.
    pub(super) async fn to_week_in_hand(visit: &Visit, id: String, page: &str) -> Result<Response, Problem> {
        let league = Self::standings(visit, id, 0).await?;
        let Self { id, results, season, .. } = &league;
        let is_over =
            |result: &MatchResult| (result.finished || result.postponed) && league.bowling_on(result).is_none();
        let next = season.weeks.iter().map(|week| week.number).find(|&week| week > results.week);
        let week = next.filter(|_| results.last_matches.iter().all(is_over)).unwrap_or(results.week.max(1));
        Ok(Redirect::to(&format!("/leagues/{id}/{page}?week={week}")).into_response())
    }

    /// The odd lane that a match is on, while its session is open.
    pub(super) fn bowling_on(&self, result: &MatchResult) -> Option<i32> {
        result.night.as_ref().filter(|night| !night.closed).map(|night| night.lane)
    }

    /// Whether the visit is to this page of the league.
    pub(super) fn is_at(&self, visit: &Visit, page: &str) -> bool {
        visit.is_at(&format!("/leagues/{}{page}", self.id))
    }

    pub(super) fn title(&self) -> String {
        if self.season.name.is_empty() { self.lang.unnamed_league() } else { self.season.name.clone() }
    }

    pub(super) fn team(&self, number: impl Borrow<i32>) -> String {
        match self.season.teams.iter().find(|team| team.number == *number.borrow()) {
            Some(team) if !team.name.is_empty() => team.name.clone(),
            _ if *number.borrow() == 0 => self.lang.substitutes(),
            _ => self.lang.team_number(number.borrow()),
        }
    }

    pub(super) fn bowler(&self, key: &str) -> Option<(&Bowler, &BowlerResult)> {
        self.index.get(key).and_then(|&index| self.season.bowlers.get(index).zip(self.results.bowlers.get(index)))
    }

    pub(super) fn name(&self, key: &str) -> String {
        self.bowler(key).map_or_else(|| self.lang.vacant(), |(bowler, _)| bowler.name.clone())
    }

    /// The teams' numbers, and last the substitutes' 0.
    pub(super) fn squads(&self) -> Vec<i32> {
        self.season.teams.iter().map(|team| team.number).chain([0]).collect()
    }

    pub(super) fn roster(&self, team: impl Borrow<i32>) -> Vec<(&Bowler, &BowlerResult)> {
        let all = self.season.bowlers.iter().zip(&self.results.bowlers);
        let mut roster = Vec::from_iter(all.filter(|(bowler, _)| bowler.team == *team.borrow()));
        roster.sort_by_key(|(bowler, _)| (bowler.position == 0, bowler.position));
        roster
    }

    /// The first of a team's roster, one for each place.
    pub(super) fn line_up(&self, team: impl Borrow<i32>) -> Vec<(&Bowler, &BowlerResult)> {
        let places = if *team.borrow() == 0 { 0 } else { self.rules.team_size() };
        self.roster(team).into_iter().take(places.try_into().unwrap_or(0)).collect()
    }

    /// `None` for the team's own award.
    pub(super) fn line_of<'a>(&self, side: &'a SideResult, award: &Award) -> Option<&'a LineResult> {
        let has_come_in = |it: Relief| it.place == award.place && it.first_game <= award.game;
        let relief = side.lines.iter().rfind(|line| line.relief.is_some_and(has_come_in));
        relief.or(side.lines.get(usize::try_from(award.place - 1).ok()?))
    }

    pub(super) fn week(&self, number: impl Borrow<i32>) -> Option<&Week> {
        self.season.weeks.iter().find(|week| week.number == *number.borrow())
    }

    /// Such as "Week 3 · 14 Jan 2027".
    pub(super) fn week_title(&self, number: impl Borrow<i32>) -> String {
        let date = self.week(number.borrow()).map(|week| self.date(&week.date)).filter(|date| !date.is_empty());
        Vec::from_iter([self.lang.week_number(number.borrow())].into_iter().chain(date)).join(" · ")
    }

    pub(super) fn date(&self, date: &str) -> String {
        date.parse::<Date>().map(|date| date.strftime(self.lang.date_format()).to_string()).unwrap_or_default()
    }

    pub(super) fn pair(&self, lane: impl Borrow<i32>) -> String {
        format!("{}–{}", lane.borrow(), lane.borrow() + 1)
    }

    pub(super) fn points(&self, points: impl Borrow<f64>) -> String {
        self.lang.points(*points.borrow())
    }

    /// Such as "3 × 1", or a bare "×" before any point is decided.
    pub(super) fn score(&self, result: &MatchResult) -> String {
        let is_begun = result.sides.iter().any(|side| side.points_won + side.points_lost > 0.0);
        let won = result.sides.iter().map(|side| if is_begun { self.points(side.points_won) } else { String::new() });
        Vec::from_iter(won).join(" × ")
    }

    pub(super) fn percentage(&self, row: &Standing) -> String {
        self.lang.with_decimal_mark(&format!("{:.1}", row.percentage))
    }

    pub(super) fn game_numbers(&self) -> std::ops::RangeInclusive<i32> {
        1..=self.rules.games()
    }

    /// One cell for each game of a match, with blanks for those not yet there.
    pub(super) fn cells(&self, figures: &[i32]) -> Vec<String> {
        self.padded(figures.iter().map(i32::to_string))
    }

    /// Likewise, with the letters of the games that were not bowled.
    pub(super) fn games(&self, line: &LineResult) -> Vec<String> {
        let games = line.kinds().zip(&line.games).map(|(kind, pins)| format!("{}{pins}", letter(kind, &line.bowler)));
        self.padded(skipped(line.relief).chain(games))
    }

    /// A game as a secretary types it.
    pub(super) fn written(&self, game: &Score, bowler: &str) -> String {
        match (letter(game.kind(), bowler), game.kind()) {
            (letter, ScoreKind::Absent) => letter.to_owned(),
            (letter, _) => format!("{letter}{}", game.pins),
        }
    }

    pub(super) fn padded(&self, cells: impl Iterator<Item = String>) -> Vec<String> {
        self.game_numbers().zip(cells.chain(std::iter::repeat(String::new()))).map(|(_, cell)| cell).collect()
    }

    /// Blank if there is nothing to add.
    pub(super) fn sum(&self, figures: &[i32], each_gains: impl Borrow<i32>) -> String {
        let sum = figures.iter().map(|figure| figure + each_gains.borrow()).reduce(|sum, figure| sum + figure);
        sum.map(|sum| sum.to_string()).unwrap_or_default()
    }

    /// What a side won in each game and in the series, its bowlers' points included.
    pub(super) fn won(&self, side: &SideResult) -> Vec<String> {
        self.game_numbers().chain([0]).map(|game| self.lang.won_in(side, game).unwrap_or_default()).collect()
    }

    /// With `bk` before an entering one, as on the sheets that bowlers know.
    pub(super) fn average(&self, result: &BowlerResult) -> String {
        match result.average_source() {
            AverageSource::Unspecified => "–".to_owned(),
            AverageSource::Entering => format!("bk{}", result.average),
            _ => result.average.to_string(),
        }
    }

    pub(super) fn why(&self, line: &LineResult) -> String {
        let source = line.average_source().as_str_name();
        self.lang.why_average(source, line.earlier_games, line.earlier_pins)
    }

    /// Whether the week before a match is over, so that a position round's pairings will stay as they are.
    pub(super) fn is_settled(&self, result: &MatchResult) -> bool {
        let Results { week, last_matches, .. } = &self.results;
        let is_next = self.season.weeks.iter().all(|between| !(week + 1..result.week).contains(&between.number));
        result.week <= *week || is_next && last_matches.iter().all(|last| last.finished)
    }

    /// One side of a difference.
    pub(super) fn value(&self, value: &str) -> String {
        if value == "yes" { self.lang.yes() } else { value.to_owned() }
    }

    pub(super) fn has_bowler_points(&self) -> bool {
        self.rules.points.is_some_and(|points| points.bowler_game() + points.bowler_series() > 0.0)
    }

    /// Whether a series of this many pins can be bowled.
    pub(super) fn is_possible(&self, result: &BowlerResult, series: impl Borrow<i32>) -> bool {
        result.games > 0 && (0..=self.perfect_game * self.rules.games()).contains(series.borrow())
    }
}

/// A blank for each game before a substitute comes in.
pub(super) fn skipped(relief: Option<Relief>) -> impl Iterator<Item = String> {
    (1..relief.map_or(1, |relief| relief.first_game)).map(|_| String::new())
}

/// What a secretary writes before a game of this kind.
fn letter(kind: ScoreKind, bowler: &str) -> &'static str {
    match kind {
        ScoreKind::Absent if bowler.is_empty() => "v",
        ScoreKind::Absent => "a",
        ScoreKind::Partial => "i",
        ScoreKind::Bowled | ScoreKind::Unspecified => "",
    }
}
