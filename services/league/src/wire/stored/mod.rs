//! A patch as it is stored, and back.

mod sides;

use boliche_journal::Damage;
use boliche_proto::{
    league::{events::v1 as stored, v1::Subject},
    scoring::v1::Discipline,
};

use self::sides::{night_to_store, stored_night};
use super::{enums, view};
use crate::rules::{
    Bowler, Difference, Handicap, Hours, Match, Patch, PointSystem, Points, Rules, Team, Week, WeekPatch,
};

impl From<&Patch> for stored::Event {
    fn from(patch: &Patch) -> Self {
        let team = |team: &Team| stored::Team { number: team.number, name: team.name.clone() };
        let bowler =
            |Bowler { key, name, team, position, entering_average, carried_pins, carried_games, bowler_id }| {
                stored::Bowler { key, name, team, position, entering_average, carried_pins, carried_games, bowler_id }
            };
        Self {
            name: patch.name.clone(),
            published: patch.published,
            archived: patch.archived,
            start_time: patch.hours.map(|hours| hours.written_start()),
            minutes: patch.hours.and_then(|hours| hours.minutes),
            demo: patch.demo,
            nights: patch.nights.iter().map(|(key, night)| night_to_store(*key, night)).collect(),
            rules: patch.rules.map(Into::into),
            teams: patch.teams.iter().map(team).collect(),
            removed_teams: patch.removed_teams.clone(),
            bowlers: patch.bowlers.iter().cloned().map(bowler).collect(),
            removed_bowlers: patch.removed_bowlers.clone(),
            weeks: patch.weeks.iter().map(Into::into).collect(),
            removed_weeks: patch.removed_weeks.clone(),
            ..Self::default()
        }
    }
}

impl TryFrom<stored::Event> for Patch {
    type Error = Damage;

    fn try_from(event: stored::Event) -> Result<Self, Damage> {
        let bowler =
            |stored::Bowler { key, name, team, position, entering_average, carried_pins, carried_games, bowler_id }| {
                Bowler { key, name, team, position, entering_average, carried_pins, carried_games, bowler_id }
            };
        let hours = event.start_time.map(|start| Hours::default().changed(Some(&start), event.minutes));
        Ok(Self {
            name: event.name,
            published: event.published,
            archived: event.archived,
            hours: hours.transpose().map_err(Damage::new)?,
            demo: event.demo,
            nights: event.nights.into_iter().map(stored_night).collect(),
            rules: event.rules.map(TryInto::try_into).transpose()?,
            teams: event.teams.into_iter().map(|stored::Team { number, name }| Team { number, name }).collect(),
            removed_teams: event.removed_teams,
            bowlers: event.bowlers.into_iter().map(bowler).collect(),
            removed_bowlers: event.removed_bowlers,
            weeks: event.weeks.into_iter().map(TryInto::try_into).collect::<Result<_, _>>()?,
            removed_weeks: event.removed_weeks,
        })
    }
}

impl From<Rules> for stored::Rules {
    fn from(rules: Rules) -> Self {
        let Rules { team_size, games, entering_games, absent_penalty, vacancy_score, forfeit_margin, points, .. } =
            rules;
        let Handicap { base, percent, cap, negative, by_team } = rules.handicap;
        Self {
            team_size,
            games,
            base,
            percent,
            cap,
            negative,
            by_team,
            entering_games,
            absent_penalty,
            vacancy_score,
            forfeit_margin,
            team_game: points.team_game.0,
            team_series: points.team_series.0,
            bowler_game: points.bowler_game.0,
            bowler_series: points.bowler_series.0,
            discipline: Discipline::from(rules.discipline).into(),
        }
    }
}

impl TryFrom<stored::Rules> for Rules {
    type Error = Damage;

    fn try_from(rules: stored::Rules) -> Result<Self, Damage> {
        let stored::Rules { base, percent, cap, negative, by_team, .. } = rules;
        Ok(Self {
            discipline: enums::discipline(rules.discipline).ok_or_else(|| Damage::new("its discipline is unknown"))?,
            team_size: rules.team_size,
            games: rules.games,
            handicap: Handicap { base, percent, cap, negative, by_team },
            entering_games: rules.entering_games,
            absent_penalty: rules.absent_penalty,
            vacancy_score: rules.vacancy_score,
            forfeit_margin: rules.forfeit_margin,
            points: PointSystem {
                team_game: Points(rules.team_game),
                team_series: Points(rules.team_series),
                bowler_game: Points(rules.bowler_game),
                bowler_series: Points(rules.bowler_series),
            },
        })
    }
}

impl From<&WeekPatch> for stored::Week {
    fn from(WeekPatch { week, removed_lanes }: &WeekPatch) -> Self {
        let matches = week.matches.iter().map(|&Match { lane, ref sides, postponed, date }| stored::Match {
            lane,
            sides: sides.iter().map(Into::into).collect(),
            postponed,
            date: view::date(date),
        });
        let (&Week { number, position_round, starts_part, .. }, date) = (week, view::date(week.date));
        Self {
            number,
            date,
            position_round,
            starts_part,
            matches: matches.collect(),
            removed_lanes: removed_lanes.clone(),
        }
    }
}

impl TryFrom<stored::Week> for WeekPatch {
    type Error = Damage;

    fn try_from(week: stored::Week) -> Result<Self, Damage> {
        let date = |text: &str| (!text.is_empty()).then(|| text.parse().map_err(Damage::new)).transpose();
        let matches = week.matches.into_iter().map(|each| {
            let sides = each.sides.into_iter().map(Into::into).collect();
            Ok(Match { lane: each.lane, sides, postponed: each.postponed, date: date(&each.date)? })
        });
        let (date, matches) = (date(&week.date)?, matches.collect::<Result<_, Damage>>()?);
        let stored::Week { number, position_round, starts_part, removed_lanes, .. } = week;
        Ok(Self { week: Week { number, date, position_round, starts_part, matches }, removed_lanes })
    }
}

impl From<Difference> for stored::Difference {
    fn from(Difference { subject, name, week, lane, team, place, before, after }: Difference) -> Self {
        Self { subject: Subject::from(subject).into(), name, week, lane, team, place, before, after }
    }
}
