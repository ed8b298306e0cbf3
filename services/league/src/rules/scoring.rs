//! Works through a season, week by week.

use std::collections::HashMap;

use super::{
    Bowler, BowlerResult, Line, Match, MatchResult, OPEN, Results, Rules, Season, Side, SideResult, Standing, Week,
    averages::{Form, Tally, score_line},
    highs::Highs,
    standings::{Part, Table},
};

/// What the weeks so far add up to.
struct Scorer<'a> {
    season: &'a Season,
    /// Where each key is in the season's bowlers, and so in `forms`.
    index: HashMap<&'a str, usize>,
    forms: Vec<Form>,
    year: Table,
    /// Each with its first week.
    parts: Vec<(i32, Table)>,
}

impl Season {
    /// The results after a week, or after all. The season must have been checked.
    pub(crate) fn results(&self, as_of: Option<i32>) -> Results<'_> {
        let (mut scorer, sheet_week) = (Scorer::new(self), as_of.unwrap_or_else(|| self.present_week()));
        let counted = self.weeks.iter().take_while(|week| as_of.is_none_or(|last| week.number <= last));
        let next_week = self.weeks.iter().find(|week| week.number > sheet_week);
        let (mut matches, mut highs) = (Vec::new(), Highs::new(self, sheet_week));
        for week in counted {
            let results = scorer.week(week);
            results.iter().for_each(|result| highs.add(result));
            matches.extend(results);
        }
        let next_matches = match (next_week, as_of) {
            (None, _) => Vec::new(),
            (Some(next), Some(_)) => scorer.matches(next),
            (Some(next), None) => matches.iter().filter(|result| result.week.number == next.number).cloned().collect(),
        };

        let bowlers = scorer.bowlers(&highs);
        let (week_highs, season_highs) = highs.lists(&bowlers);
        let strengths = HashMap::<_, _>::from_iter(self.teams.iter().map(|it| (it.number, scorer.strength(it.number))));
        let ranked = |table: &Table| {
            let strong = |row: Standing| {
                let (average, handicap) = strengths.get(&row.team).copied().unwrap_or_default();
                Standing { average, handicap, ..row }
            };
            table.ranked().into_iter().map(strong).collect()
        };
        let is_split = self.weeks.iter().skip(1).any(|week| week.starts_part);
        let parts = scorer.parts.iter().filter(|_| is_split);
        let parts = parts.filter(|(first, table)| *first <= sheet_week || table.has_begun());
        let parts = parts.map(|(first_week, table)| Part { first_week: *first_week, standings: ranked(table) });
        let (standings, parts) = (ranked(&scorer.year), parts.collect());
        Results { matches, standings, parts, bowlers, week: sheet_week, next_matches, week_highs, season_highs }
    }

    /// One pre-bowled match must not make its week the present one.
    fn present_week(&self) -> i32 {
        let begun = |week: &Week| week.matches.iter().filter(|each| each.has_scores()).count();
        let half_begun = self.weeks.iter().rfind(|week| week.has_scores() && 2 * begun(week) >= week.matches.len());
        half_begun.or_else(|| self.weeks.iter().find(|week| week.has_scores())).map_or(0, |week| week.number)
    }
}

impl<'a> Scorer<'a> {
    fn new(season: &'a Season) -> Self {
        let forms = season.bowlers.iter().map(|bowler| Form {
            entering_average: bowler.entering_average,
            tally: Tally { pins: bowler.carried_pins, games: bowler.carried_games },
        });
        let index = season.bowlers.iter().map(|bowler| bowler.key.as_str()).zip(0..).collect();
        Self { season, index, forms: forms.collect(), year: Table::new(&season.teams), parts: Vec::new() }
    }

    fn form(&self, key: &str) -> Form {
        self.index.get(key).and_then(|&index| self.forms.get(index)).copied().unwrap_or_default()
    }

    /// Scores a week, and then counts it.
    fn week(&mut self, week: &'a Week) -> Vec<MatchResult<'a>> {
        let mut results = self.matches(week);
        if week.starts_part || self.parts.is_empty() {
            self.parts.push((week.number, Table::new(&self.season.teams)));
        }
        for side in results.iter().flat_map(|result| &result.sides) {
            self.year.add(side);
            self.parts.last_mut().into_iter().for_each(|(_, part)| part.add(side));
            for result in &side.lines {
                if let Some(form) = result.bowler.and_then(|index| self.forms.get_mut(index)) {
                    form.tally = form.tally.with(result.line);
                }
            }
        }
        for line in results.iter_mut().flat_map(|result| &mut result.sides).flat_map(|side| &mut side.lines) {
            line.new_average = line.bowler.and_then(|index| self.forms.get(index)?.tally.average());
        }
        results
    }

    fn matches(&self, week: &'a Week) -> Vec<MatchResult<'a>> {
        let mut unpaired = self.unpaired(week).into_iter();
        let score = |entered: &'a Match| {
            let sides = entered.sides.iter().map(|side| {
                let seed = if side.team == OPEN { unpaired.next() } else { None };
                self.side(side, seed)
            });
            let mut result = MatchResult { week, entered, sides: sides.collect() };
            give_team_handicap(&self.season.rules, &mut result.sides);
            result.give_points(&self.season.rules);
            result
        };
        week.matches.iter().map(score).collect()
    }

    /// The places and teams that a week's open sides go to.
    fn unpaired(&self, week: &Week) -> Vec<(i32, i32)> {
        if !week.position_round {
            return Vec::new();
        }
        let ranked = self.parts.last().map_or(&self.year, |(_, part)| part).ranked();
        let teams = (1..).zip(ranked.iter().map(|row| row.team));
        teams.filter(|&(_, team)| week.sides().all(|side| side.team != team)).collect()
    }

    fn side(&self, entered: &'a Side, seed: Option<(i32, i32)>) -> SideResult<'a> {
        let rules = &self.season.rules;
        let score =
            |line: &'a Line| score_line(rules, line, self.index.get(line.bowler.as_str()).copied(), &self.forms);
        let lines = Vec::from_iter(entered.lines.iter().map(score));
        let (handicaps, scratch_totals, won, lost, unearned) = Default::default();
        let (by_place, team) = seed.map_or((None, entered.team), |(place, team)| (Some(place), team));
        let mut side = SideResult { entered, team, by_place, lines, handicaps, scratch_totals, won, lost, unearned };
        side.handicaps = std::array::from_fn(|game| {
            side.in_game(game).take_while(|_| game < rules.game_count()).map(|(line, _)| line.handicap).sum()
        });
        let games = 0..if counts(rules, &side) { rules.game_count() } else { 0 };
        side.scratch_totals = games.map_while(|game| side.in_game(game).map(|(_, pins)| pins).sum()).collect();
        side
    }

    fn bowlers(&self, highs: &Highs) -> Vec<BowlerResult<'a>> {
        let rules = &self.season.rules;
        let bowlers = self.season.bowlers.iter().zip(&self.forms).enumerate().map(|(index, (bowler, form))| {
            let (average, (high_game, high_series)) = (form.average(rules), highs.of_bowler(index));
            let handicap = average.map_or(0, |(average, _)| rules.handicap.of_bowler(average));
            let series_to_move = form.tally.series_to_move(rules.games);
            BowlerResult { bowler, tally: form.tally, average, handicap, series_to_move, high_game, high_series }
        });
        bowlers.collect()
    }

    /// The sums of the averages and of the handicaps of a team's usual line-up.
    fn strength(&self, team: i32) -> (i32, i32) {
        let (rules, roster) = (&self.season.rules, self.season.roster(team));
        let average = |place| roster.get(place).and_then(|bowler: &&Bowler| self.form(&bowler.key).average(rules));
        let averages = (0..rules.places()).map(|place| average(place).map_or(rules.vacancy_score, |known| known.0));
        averages.fold((0, 0), |sums, average| (sums.0 + average, sums.1 + rules.handicap.of_bowler(average)))
    }
}

fn counts(rules: &Rules, side: &SideResult) -> bool {
    !side.entered.forfeit && side.entered.starters() == rules.places()
}

fn give_team_handicap(rules: &Rules, sides: &mut [SideResult]) {
    let [first, second] = sides else { return };
    if !(rules.handicap.by_team && counts(rules, first) && counts(rules, second)) {
        return;
    }
    let averages = |side: &SideResult, game| side.in_game(game).map(|(line, _)| line.average).sum();
    for game in 0..rules.game_count() {
        let (a, b) = (averages(first, game), averages(second, game));
        first.handicaps.get_mut(game).into_iter().for_each(|it| *it += rules.handicap.of_team(a, b));
        second.handicaps.get_mut(game).into_iter().for_each(|it| *it += rules.handicap.of_team(b, a));
    }
}
