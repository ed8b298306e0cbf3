//! What a change leaves different. That is what is stored, so a replay needs no rule, and no later rule can alter it.

use std::{collections::HashMap, sync::Arc};

use super::{Bowler, Hours, League, Night, NightKey, Rules, Team, Week, season::put};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Patch {
    pub(crate) name: Option<String>,
    pub(crate) published: Option<bool>,
    pub(crate) archived: Option<bool>,
    pub(crate) hours: Option<Hours>,
    pub(crate) demo: bool,
    pub(crate) rules: Option<Rules>,
    pub(crate) teams: Vec<Team>,
    pub(crate) removed_teams: Vec<i32>,
    pub(crate) bowlers: Vec<Bowler>,
    pub(crate) removed_bowlers: Vec<String>,
    pub(crate) weeks: Vec<WeekPatch>,
    pub(crate) removed_weeks: Vec<i32>,
    pub(crate) nights: Vec<(NightKey, Arc<Night>)>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct WeekPatch {
    /// With only the matches that are new or changed.
    pub(crate) week: Week,
    pub(crate) removed_lanes: Vec<i32>,
}

/// What is new or changed, and the keys of what is gone.
fn compare<T: Clone + PartialEq, K: Eq + std::hash::Hash>(
    before: &[T],
    after: &[T],
    key: fn(&T) -> K,
) -> (Vec<T>, Vec<K>) {
    let mut known = HashMap::<K, &T>::from_iter(before.iter().map(|item| (key(item), item)));
    let changed = after.iter().filter(|&item| known.remove(&key(item)) != Some(item)).cloned().collect();
    (changed, before.iter().map(key).filter(|key| known.contains_key(key)).collect())
}

impl Patch {
    /// What makes a league from nothing. It has all the rules, so that later defaults cannot change them.
    pub(crate) fn whole(league: &League) -> Self {
        Self {
            rules: Some(league.season.rules),
            hours: Some(league.hours),
            demo: league.demo,
            ..Self::between(&League::default(), league)
        }
    }

    pub(crate) fn between(before: &League, after: &League) -> Self {
        let (old, new) = (&before.season, &after.season);
        let (teams, removed_teams) = compare(&old.teams, &new.teams, |team| team.number);
        let (bowlers, removed_bowlers) = compare(&old.bowlers, &new.bowlers, |bowler| bowler.key.clone());
        let (weeks, removed_weeks) = compare(&old.weeks, &new.weeks, |week| week.number);
        let week = |week: &Arc<Week>| {
            let known = old.week(week.number).map_or(&[][..], |known| &known.matches);
            let (matches, removed_lanes) = compare(known, &week.matches, |each| each.lane);
            WeekPatch { week: Week { matches, ..week.heading() }, removed_lanes }
        };
        let nights = new.nights.iter().filter(|&(key, night)| old.nights.get(key) != Some(night));
        Self {
            name: (old.name != new.name).then(|| new.name.clone()),
            published: (before.published != after.published).then_some(after.published),
            archived: (before.archived != after.archived).then_some(after.archived),
            hours: (before.hours != after.hours).then_some(after.hours),
            demo: false,
            rules: (old.rules != new.rules).then_some(new.rules),
            teams,
            removed_teams,
            bowlers,
            removed_bowlers,
            weeks: weeks.iter().map(week).collect(),
            removed_weeks,
            nights: nights.map(|(&key, night)| (key, night.clone())).collect(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether an archived league may take it.
    pub(crate) fn leaves_season_alone(&self) -> bool {
        *self == Self { published: self.published, archived: self.archived, ..Self::default() }
    }

    pub(crate) fn apply(self, league: &mut League) {
        league.published = self.published.unwrap_or(league.published);
        league.archived = self.archived.unwrap_or(league.archived);
        (league.hours, league.demo) = (self.hours.unwrap_or(league.hours), league.demo || self.demo);
        let season = &mut league.season;
        season.nights.extend(self.nights);
        season.rules = self.rules.unwrap_or(season.rules);
        self.name.into_iter().for_each(|name| season.name = name);

        season.teams.retain(|team| !self.removed_teams.contains(&team.number));
        self.teams.into_iter().for_each(|team| put(&mut season.teams, team, |team| team.number));

        season.bowlers.retain(|bowler| !self.removed_bowlers.contains(&bowler.key));
        self.bowlers.into_iter().for_each(|bowler| season.put_bowler(bowler));

        season.weeks.retain(|week| !self.removed_weeks.contains(&week.number));
        for WeekPatch { week, removed_lanes } in self.weeks {
            // Taken out, so that a replay changes it in place.
            let known = season.weeks.extract_if(.., |known| known.number == week.number).next();
            let mut whole = Week { matches: known.map(Arc::unwrap_or_clone).unwrap_or_default().matches, ..week };
            whole.matches.retain(|each| !removed_lanes.contains(&each.lane));
            week.matches.into_iter().for_each(|entered| put(&mut whole.matches, entered, |each| each.lane));
            put(&mut season.weeks, Arc::new(whole), |week| week.number);
        }
    }
}
