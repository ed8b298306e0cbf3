//! A secretary's changes. Each leaves the season possible and in order, or refuses; it may then be half made.

use std::sync::Arc;

use jiff::civil::Date;

use super::{
    Bowler, Error, Fault, MAX_BOWLERS, MAX_TEAMS, MAX_WEEKS, Match, Rules, SUBSTITUTES, Season, Team, Week, season::put,
};

type Edited = Result<(), Error>;

fn at_most(what: &'static str, count: usize, limit: usize) -> Edited {
    if count > limit { Err(Error::Full { what, limit }) } else { Ok(()) }
}

impl Season {
    pub(crate) fn set_rules(&mut self, rules: Rules) -> Edited {
        rules.check().map_err(|fault| fault.within("rules"))?;
        // In the first week it can still be a slip of the set-up. Later it would take all the points away.
        if self.weeks.iter().filter(|week| week.has_scores()).count() > 1 {
            let (was, problem) = (self.rules, "is more than the weeks that were bowled have");
            let grown = [("team_size", rules.team_size > was.team_size), ("games", rules.games > was.games)];
            if let Some((field, _)) = grown.into_iter().find(|&(_, is_more)| is_more) {
                return Err(Error::RulesDoNotFit(Fault::new(field, "INVALID_RULE", problem).within("rules")));
            }
        }
        self.rules = rules;
        self.check().map_err(Error::RulesDoNotFit)
    }

    pub(crate) fn set_team(&mut self, team: Team) -> Edited {
        team.check().map_err(|fault| fault.within("team"))?;
        put(&mut self.teams, team, |team| team.number);
        at_most("teams", self.teams.len(), MAX_TEAMS)
    }

    pub(crate) fn remove_team(&mut self, number: i32) -> Edited {
        self.team(number).ok_or(Error::NoSuchTeam(number))?;
        self.teams.retain(|team| team.number != number);
        for bowler in self.bowlers.iter_mut().filter(|bowler| bowler.team == number) {
            (bowler.team, bowler.position) = (SUBSTITUTES, 0);
        }
        for week in self.weeks.iter_mut().filter(|week| week.sides().any(|side| side.team == number)) {
            // Its opponent's points would change too.
            let is_bowled = |each: &Match| each.has_scores() && each.sides.iter().any(|side| side.team == number);
            if week.matches.iter().any(is_bowled) {
                return Err(Error::HasScores(week.number));
            }
            Arc::make_mut(week).take_out(number);
        }
        Ok(())
    }

    pub(crate) fn set_bowler(&mut self, bowler: Bowler) -> Edited {
        self.checker().bowler(&bowler).map_err(|fault| fault.within("bowler"))?;
        let seat = |bowler: &Bowler| (bowler.team, bowler.position);
        if bowler.position > 0 && self.bowler(&bowler.key).map(seat) != Some(seat(&bowler)) {
            self.make_room(&bowler);
        }
        self.put_bowler(bowler);
        at_most("bowlers", self.bowlers.len(), MAX_BOWLERS)
    }

    /// Numbers the rest of a roster around the position of `mover`.
    fn make_room(&mut self, mover: &Bowler) {
        let others = self.roster(mover.team).into_iter().filter(|other| other.key != mover.key);
        let others = Vec::from_iter(others.map(|other| other.key.clone()));
        for (key, position) in others.iter().zip((1..=99).filter(|&position| position != mover.position)) {
            self.bowlers.iter_mut().filter(|other| other.key == *key).for_each(|other| other.position = position);
        }
    }

    /// The bowler must have been checked.
    pub(crate) fn put_bowler(&mut self, bowler: Bowler) {
        match self.bowlers.iter_mut().find(|known| known.key == bowler.key) {
            Some(known) => *known = bowler,
            None => self.bowlers.push(bowler),
        }
    }

    pub(crate) fn remove_bowler(&mut self, key: &str) -> Edited {
        self.bowler(key).ok_or(Error::NoSuchBowler)?;
        if let Some(week) = self.weeks.iter().find(|week| week.has_bowler(key)) {
            return Err(Error::OnALine(week.number));
        }
        self.bowlers.retain(|bowler| bowler.key != key);
        Ok(())
    }

    pub(crate) fn merge_bowlers(&mut self, key: &str, into: &str) -> Edited {
        let (gone, kept) = self.bowler(key).cloned().zip(self.bowler(into).cloned()).ok_or(Error::NoSuchBowler)?;
        if key == into {
            return Err(Fault::new("into_bowler", "INVALID_BOWLER", "must be another bowler").into());
        }
        for week in self.weeks.iter_mut().filter(|week| week.has_bowler(key)) {
            let sides = Arc::make_mut(week).matches.iter_mut().flat_map(|each| &mut each.sides);
            let lines = sides.flat_map(|side| &mut side.lines).filter(|line| line.bowler == key);
            lines.for_each(|line| into.clone_into(&mut line.bowler));
        }
        self.remove_bowler(key)?;
        let seated = if kept.team == SUBSTITUTES { &gone } else { &kept };
        let merged = Bowler {
            team: seated.team,
            position: seated.position,
            entering_average: kept.entering_average.or(gone.entering_average),
            carried_pins: kept.carried_pins + gone.carried_pins,
            carried_games: kept.carried_games + gone.carried_games,
            bowler_id: kept.bowler_id.or(gone.bowler_id),
            ..kept
        };
        merged.check(&self.rules).map_err(|fault| fault.within("into_bowler"))?;
        self.put_bowler(merged);
        Ok(())
    }

    pub(crate) fn set_week(&mut self, mut week: Week) -> Edited {
        self.checker().week(&week).map_err(|fault| fault.within("week"))?;
        week.matches.sort_by_key(|each| each.lane);
        self.put_week(week)
    }

    fn put_week(&mut self, week: Week) -> Edited {
        put(&mut self.weeks, Arc::new(week), |week| week.number);
        at_most("weeks", self.weeks.len(), MAX_WEEKS)
    }

    pub(crate) fn remove_week(&mut self, number: i32) -> Edited {
        if self.week(number).ok_or(Error::NoSuchWeek(number))?.has_scores() {
            return Err(Error::HasScores(number));
        }
        self.weeks.retain(|week| week.number != number);
        Ok(())
    }

    /// A copy of a week, or an empty one with that number.
    pub(crate) fn week_to_edit(&self, number: i32) -> Week {
        self.week(number).cloned().unwrap_or(Week { number, ..Week::default() })
    }

    pub(crate) fn record_match(&mut self, number: i32, entered: Match) -> Edited {
        Week::check_number("week", number)?;
        let mut week = self.week_to_edit(number);
        let others = week.matches.iter().filter(|other| other.lane != entered.lane).flat_map(|other| &other.sides);
        let mut paired = others.map(|side| side.team).collect();
        self.checker().one_match(&entered, week.position_round, &mut paired).map_err(|fault| fault.within("match"))?;
        put(&mut week.matches, entered, |each| each.lane);
        at_most("matches in a week", week.matches.len(), MAX_TEAMS)?;
        self.put_week(week)
    }

    pub(crate) fn postpone_match(&mut self, week: i32, lane: i32, date: Option<Date>) -> Edited {
        let entered = self.week(week).ok_or(Error::NoSuchWeek(week))?.on_lane(lane);
        let entered = entered.cloned().ok_or(Error::NoSuchMatch { week, lane })?;
        self.record_match(week, Match { postponed: true, date, ..entered })
    }

    /// The same teams and rules with no weeks, in which each bowler enters with the average that they have now.
    pub(crate) fn next_season(&self, name: String) -> Result<Self, Fault> {
        Self::check_name(&name)?;
        let bowlers = self.results(None).bowlers.into_iter().map(|result| {
            let entering_average = result.average.map(|(average, _)| average).filter(|&average| average > 0);
            Bowler { entering_average, carried_pins: 0, carried_games: 0, ..result.bowler.clone() }
        });
        Ok(Self { name, rules: self.rules, teams: self.teams.clone(), bowlers: bowlers.collect(), ..Self::default() })
    }
}

impl Week {
    fn has_bowler(&self, key: &str) -> bool {
        self.sides().flat_map(|side| &side.lines).any(|line| line.bowler == key)
    }

    /// Takes a team out of its match, which goes too if nobody is left in it.
    pub(crate) fn take_out(&mut self, team: i32) {
        self.matches.iter_mut().for_each(|each| each.sides.retain(|side| side.team != team));
        self.matches.retain(|each| !each.sides.is_empty());
    }
}
